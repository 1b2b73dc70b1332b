//! The scorer, and every weight that it uses. Whether there is a route is none of its measures.

use super::usual::{FLOORS, NOUGHTS, SOLID, WALLS, is_among, is_line};
use crate::maze::Standing;

/// A rival that is less than this far behind must agree with the winner's answer.
const CLOSE: f32 = 0.75;
/// One that is less than this far behind must agree that there is no way. Custom and an outer wall together exceed it.
const PLAUSIBLE: f32 = 5.5;
/// A row of the right length scores this if half of it is explained, and so does a short one if nearly all is.
const CONVINCING: f32 = 5.0;

/// How well a proposal fits, each from 0 to 1. A measure that says nothing about a choice stays 0 for all.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    /// How usual it is; down to -1 if the opposite is.
    pub convention: f32,
    /// How much of the content it gives a meaning.
    pub explained: f32,
    /// Whether an outer wall goes round corridors.
    pub enclosure: f32,
    /// Whether the rows are of one length, or the floor is of one piece.
    pub regularity: f32,
    /// Whether it has two ends that can be walked from.
    pub ends: f32,
}

impl Measures {
    /// Whether a proposal that has no rival is better than nothing.
    pub fn is_convincing(&self) -> bool {
        self.score() >= CONVINCING
    }

    fn score(&self) -> f32 {
        let weighted = [
            // People draw walls as others do. Nothing outweighs `#` beside `.`, but 1 beside 0 is worth only half.
            (6.0, self.convention),
            // A route through what was overlooked is the worst of mistakes.
            (4.0, self.explained),
            // An outer wall is no accident, and so overturns 1 as the wall.
            (4.0, self.enclosure),
            // Scattered obstacles also break up a floor, so this overturns it only with the ends.
            (3.0, self.regularity),
            // Many files show no ends.
            (2.0, self.ends),
        ];
        weighted.iter().map(|(weight, measure)| weight * measure).sum()
    }
}

/// A winner, and the rivals that have a say, the likeliest first.
pub type Ranked<T> = (T, Vec<(T, Standing)>);

/// The first of `proposals` wins a tie.
pub fn rank<T>(proposals: Vec<(Measures, T)>) -> Option<Ranked<T>> {
    let mut scored: Vec<_> = proposals.into_iter().map(|(measures, proposal)| (measures.score(), proposal)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut scored = scored.into_iter();
    let (best, winner) = scored.next()?;
    let standing = |score| if best - score < CLOSE { Standing::Close } else { Standing::Distant };
    let rivals = scored.filter(|(score, _)| best - score < PLAUSIBLE).map(|(score, rival)| (rival, standing(score)));
    Some((winner, rivals.collect()))
}

/// How much a symbol looks like a wall, from 1 down to -1 for what is plainly floor.
pub fn wall_likeness(name: &str) -> f32 {
    match name {
        _ if is_among(SOLID, name) || name == "inf" => 1.0,
        _ if is_among(WALLS, name) || name == "-1" => 0.8,
        // These are also drawn as routes, or as the floor.
        "+" => 0.2,
        _ if is_among("*1", name) || is_line(name) => 0.4,
        // 255 is white in a picture.
        "0" | "255" => -0.1,
        _ if is_among(NOUGHTS, name) => -0.4,
        " " => -1.0,
        _ if is_among(FLOORS, name) => -0.7,
        _ => 0.0,
    }
}

/// What suggests that a cell is an end.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    PairedMark,
    Mark,
    RowAndCol,
    XAndY,
    Label,
    Symbol,
    Opening,
    Custom,
    Hint,
    Guess,
}

impl Evidence {
    /// What the author wrote on purpose comes before what the maze happens to have.
    fn weight(self) -> u8 {
        match self {
            Self::PairedMark => 12,             // A usual mark such as `S`, beside its usual partner
            Self::Mark => 10,                   // One on its own
            Self::RowAndCol | Self::XAndY => 8, // Coordinates in the file
            Self::Label => 7,                   // A word such as `START` beside an opening
            Self::Symbol | Self::Opening => 5,  // One of at most two symbols that occur once, or gaps in the outer wall
            Self::Custom => 4,                  // Where the ends of such a maze usually are
            Self::Hint => 2,                    // One of more symbols or gaps, or numbers that may mean something else
            Self::Guess => 0,                   // Somewhere to begin, if there is nothing else
        }
    }

    /// Two ends are usually shown in the same way.
    pub fn weight_with(self, other: Self) -> u8 {
        self.weight() + other.weight() + u8::from(self == other)
    }

    /// Whether it settles an end. Less is only offered.
    pub fn is_trusted(self) -> bool {
        self.weight() >= Self::Custom.weight()
    }
}
