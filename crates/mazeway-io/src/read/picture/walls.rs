//! Which ink is the maze, as against captions, arrows, specks and the table.

use std::cell::LazyCell;

use mazeway::Bitmap;

use super::hull::Hull;
use super::tones::Tones;
use crate::Error;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::{Piece, Pieces, is_manageable};
use crate::maze::widths::Widths;

/// How often the maze may grow by the pieces beside it.
const MAX_ROUNDS: usize = 24;

/// So many closed pockets are blots or lettering.
const BLOTS: f32 = 4.0;

/// Anything smaller is taken to have so many rooms, lest one speck condemn it.
const MIN_ROOMS: f32 = 16.0;

/// The faults for each room of one intricate figure on open ground, which is likelier a maze, or its paths, than an
/// obstacle to go round.
const LONE_FIGURE: f32 = 0.3;

/// On one page, the smallest maze has at least this share of the walls of the largest.
const NEIGHBOUR_SHARE: usize = 16;

pub(super) struct Walls {
    /// The maze's own walls.
    pub maze: Bitmap,
    /// Those, and whatever else is drawn.
    pub ink: Bitmap,
    pub widths: Widths,
    /// The perimeter of the walls.
    pub length: usize,
    /// The pieces of wall beyond the two that a maze without loops has.
    pub loose: usize,
    /// Whether much that reaches in among these walls was left out, so that they may be only part of a maze.
    partial: bool,
    /// The loose pieces and closed pockets, of which a maze without loops has none. A speck counts a little.
    pub faults: f32,
    /// Whether some of them come and go with the level of ink.
    pub is_shaky: bool,
    pieces: Pieces,
    /// Which of the pieces give the maze its shape.
    major: Vec<bool>,
}

impl Walls {
    /// `None` if there is no ink, or far too much detail.
    pub fn select(ink: Bitmap, tones: &Tones) -> Result<Option<Self>, Error> {
        let pieces = is_manageable(&ink).then(|| Pieces::of_ink(&ink)).transpose()?;
        Ok(pieces.and_then(|pieces| Self::among(pieces, ink, tones)))
    }

    fn among(pieces: Pieces, mut ink: Bitmap, tones: &Tones) -> Option<Self> {
        let grain = if tones.crisp { 0 } else { Rect::of(&ink).breadth() / 300 };
        let is_speck = |piece: &Piece| piece.bounds.extent() <= grain;
        if pieces.all.iter().any(is_speck) {
            ink = pieces.mask(|_, piece| !is_speck(piece));
        }
        let widths = Widths::measure(&ink, &pieces.all[seed(&pieces)?].bounds);
        let major = major_pieces(&pieces, widths, tones.shaded.then_some(&ink))?;
        let areas_within = |margin| Hull::around(&pieces, &major, margin, ink.rows()).areas_within(&pieces);
        let (within, inside) = (areas_within(widths.wall.min(widths.narrow / 2)), LazyCell::new(|| areas_within(0)));
        let is_in_doorway = |at: usize, piece: &Piece| piece.is_letter(widths) && inside[at] < piece.area;
        let belongs = |at: usize, piece: &Piece| major[at] || within[at] == piece.area && !is_in_doorway(at, piece);
        let own = pieces.all.iter().enumerate().filter(|&(at, piece)| belongs(at, piece)).map(|(_, piece)| piece);
        let (long, short): (Vec<_>, Vec<_>) = own.partition(|piece| piece.bounds.extent() >= widths.narrow);
        let length = long.iter().map(|piece| piece.perimeter).sum();
        let neglected = pieces.all.iter().enumerate().filter(|&(at, piece)| within[at] > 0 && !belongs(at, piece));
        let neglected: Vec<_> = neglected.map(|(at, piece)| within[at] * piece.perimeter / piece.area).collect();
        let holes: usize = long.iter().map(|piece| piece.holes).sum();
        let maze = pieces.mask(|at, piece| belongs(at, piece) && !is_speck(piece));
        Some(Self {
            maze,
            loose: long.len().saturating_sub(2),
            partial: 16 * neglected.iter().sum::<usize>() > length,
            length,
            faults: (long.len() + holes).saturating_sub(2) as f32 + (short.len() + neglected.len()) as f32 / 3.0,
            is_shaky: false,
            ink,
            widths,
            pieces,
            major,
        })
    }

    pub fn shaky_if(self, is_shaky: bool) -> Self {
        Self { is_shaky, ..self }
    }

    /// The walls without each of the pieces that may be no part of them: a frame or a caption, which keeps out of
    /// the others' hull.
    pub fn trimmed(&self) -> impl Iterator<Item = Bitmap> {
        let Self { pieces, major, .. } = self;
        let is_apart = move |&suspect: &usize| {
            let others: Vec<_> = (0..major.len()).map(|at| major[at] && at != suspect).collect();
            Hull::around(pieces, &others, 0, self.maze.rows()).areas_within(pieces)[suspect] == 0
        };
        let suspects = (0..major.len()).filter(|&at| major[at] && 4 * pieces.all[at].perimeter <= 3 * self.length);
        suspects
            .take(12)
            .filter(is_apart)
            .take(3)
            .map(|suspect| self.maze.clone().without(&pieces.mask(|at, _| at == suspect)))
    }

    /// The area of the walls' convex hull.
    pub fn spread(&self) -> usize {
        Hull::around(&self.pieces, &self.major, 0, self.maze.rows()).area()
    }

    /// The pieces that are shorter than a corridor is wide: letters and badges, or what is left of a faint wall.
    pub fn short_pieces(&self) -> Bitmap {
        self.pieces.mask(|_, piece| piece.bounds.extent() < self.widths.narrow).and(&self.ink)
    }

    /// Obstacles on open ground are loose by nature.
    pub fn faults_a_room(&self, is_walled: bool) -> f32 {
        match is_walled {
            true => self.faults / self.rooms() + f32::from(self.partial),
            false if self.loose == 0 && self.is_mazelike() => LONE_FIGURE,
            false => (self.faults - self.loose as f32) / self.rooms(),
        }
    }

    /// Whether they have more pockets and specks than a few loops account for.
    pub fn is_blotted(&self) -> bool {
        self.faults - self.loose as f32 >= BLOTS
    }

    /// Each room has about two of its four sides walled.
    fn rooms(&self) -> f32 {
        (self.length as f32 / (2 * self.widths.pitch()) as f32).max(MIN_ROOMS)
    }

    /// Whether they enclose enough rooms, and cleanly enough, to be a maze and no drawing or lettering.
    pub fn is_mazelike(&self) -> bool {
        self.rooms() > MIN_ROOMS && !self.is_blotted()
    }

    /// The rest of the ink, if a piece of it is nearly as much like a maze as these walls.
    pub fn neighbours(&self) -> Option<Bitmap> {
        let best = self.pieces.all.iter().map(worth).max()?;
        let is_rival = |(piece, &is_major): (&Piece, &bool)| !is_major && NEIGHBOUR_SHARE * worth(piece) >= best;
        self.pieces.all.iter().zip(&self.major).any(is_rival).then(|| self.ink.clone().without(&self.maze))
    }

    pub fn is_flawless(&self) -> bool {
        self.faults < 1.0
    }

    /// The maze's walls without the two longest pieces.
    pub fn islands(&self) -> Bitmap {
        let mut longest: Vec<_> = (0..self.major.len()).filter(|&at| self.major[at]).collect();
        longest.sort_by_key(|&at| std::cmp::Reverse(self.pieces.all[at].perimeter));
        longest.truncate(2);
        self.pieces
            .mask(|at, piece| !longest.contains(&at) && piece.bounds.extent() >= self.widths.narrow)
            .and(&self.maze)
    }

    /// Highest at the level of ink that shows the most wall with the fewest breaks and blots.
    pub fn quality(&self) -> f32 {
        self.length as f32 / (self.faults + 8.0)
    }
}

/// The perimeter that a piece would have if it were a plain line or ring.
fn plain_perimeter(piece: &Piece) -> usize {
    2 * (piece.bounds.rows.len() + piece.bounds.cols.len()) * (1 + piece.holes.min(1))
}

/// How much a piece is like the wall of a maze: branching, but not a mesh as a texture is.
fn worth(piece: &Piece) -> usize {
    let mesh = 1 + 400 * piece.holes / piece.perimeter.max(1000);
    (piece.perimeter.saturating_sub(plain_perimeter(piece)) + piece.perimeter / 8) / mesh
}

pub(super) fn seed(pieces: &Pieces) -> Option<usize> {
    (0..pieces.all.len()).max_by_key(|&at| worth(&pieces.all[at]))
}

/// The seed, and the long pieces that run alongside it or each other. At the edge of a `photo` lies the table.
fn major_pieces(pieces: &Pieces, widths: Widths, photo: Option<&Bitmap>) -> Option<Vec<bool>> {
    let seed_at = seed(pieces)?;
    let seed = &pieces.all[seed_at];
    let rows = pieces.all.iter().map(|piece| piece.bounds.rows.end).max()?;
    let is_candidate = |piece: &Piece| {
        let at_edge = photo.is_some_and(|photo| piece.bounds.touches_edge(photo));
        let long = 5 * piece.bounds.extent() >= seed.bounds.extent();
        long && piece.thickness() <= 4 * seed.thickness() + 2 && !(at_edge && 6 * worth(piece) < worth(seed))
    };
    let mut major: Vec<_> = (0..pieces.all.len()).map(|at| at == seed_at).collect();
    for _ in 0..MAX_ROUNDS {
        let near = Hull::around(pieces, &major, 2 * widths.corridor + widths.wall, rows).areas_within(pieces);
        let mut grew = false;
        for (at, piece) in pieces.all.iter().enumerate().filter(|&(at, piece)| near[at] > 0 && is_candidate(piece)) {
            let alongside = near[at] * piece.perimeter / piece.area >= piece.bounds.extent();
            if !major[at] && (alongside || 3 * piece.perimeter >= seed.perimeter) {
                (major[at], grew) = (true, true);
            }
        }
        if !grew {
            break;
        }
    }
    Some(major)
}
