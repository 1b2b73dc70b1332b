//! Holds the contest between the readings of a picture, and makes a maze of the winner, with the others as its rivals.

use std::sync::Arc;

use mazeway::Grid;
use mazeway::settings::Settings;

use super::propose::{Hints, PROPOSERS};
use super::score::{CLOSE, PLAUSIBLE, Reading};
use super::sheet::Sheet;
use super::{ends, hazards, page};
use crate::maze::bits::Rect;
use crate::maze::pixels::Pixels;
use crate::maze::{Picture, Rival, Rivals, Source, Span, Standing, Survey};
use crate::{Error, Maze, Offer, Outside, ReadOptions, Unit};

/// The threshold that is tried where there is no way: halfway, with no gap mended.
const FINER_THRESHOLD: f64 = 50.0;

pub(crate) fn maze(pixels: Pixels, is_lossy: bool, options: &ReadOptions) -> Result<Maze, Error> {
    options.allow_only(&["walls", "threshold", "outside", "maze", "crop"], "a picture")?;
    let dark_walls = match options.walls.as_deref() {
        None => None,
        Some(tone @ ("dark" | "light")) => Some(tone == "dark"),
        Some(other) => {
            let cause = format!("a picture's walls are dark or light, not {other:?}");
            return Err(Error::bad_option(cause).offering([true, false].map(tone_offer)));
        }
    };
    let pixels = if let Some(span) = options.crop { crop(&pixels, span)? } else { pixels };
    let sheet = Arc::new(Sheet::new(pixels, is_lossy)?);
    let hints = Hints { dark_walls, threshold: options.threshold, outside: options.outside, area: None };
    let (winner, losers) = contest(&sheet, &hints)?;
    let areas = page::mazes(&sheet, &winner)?;
    let count = areas.len().max(1);
    let hints_for = |number: usize| Hints { area: Some(areas[number - 1].clone()), ..hints.clone() };
    match options.maze {
        Some(number) if number > count => Err(page::no_such_maze(number, count)),
        _ if count == 1 => with_rivals(&sheet, &hints, winner, losers),
        Some(number) => read(&sheet, &hints_for(number)),
        None => {
            let mut first = read(&sheet, &hints_for(1))?;
            first.rivals.others = (1..=count)
                .map(|number| {
                    let (sheet, hints) = (sheet.clone(), hints_for(number));
                    Rival::new(page::offer(number, &areas), Standing::Close, move || read(&sheet, &hints))
                })
                .collect();
            first.ends.withhold(format!("the page holds {count} mazes"));
            first.ends.guesses.clear();
            first.remarks.push(format!("this is maze 1 of {count}"));
            Ok(first)
        }
    }
}

fn crop(pixels: &Pixels, Span(from, to): Span) -> Result<Pixels, Error> {
    let (rows, cols) = (pixels.rows(), pixels.cols());
    match [from, to].into_iter().find(|cell| cell.row >= rows || cell.col >= cols) {
        Some(cell) => Err(mazeway::Error::OffGrid { role: "cell", cell, rows, cols }.into()),
        None => Ok(pixels.cropped(&Rect::at(from).union(&Rect::at(to)))?),
    }
}

fn read(sheet: &Arc<Sheet>, hints: &Hints) -> Result<Maze, Error> {
    let (winner, losers) = contest(sheet, hints)?;
    with_rivals(sheet, hints, winner, losers)
}

/// The best reading, and the best of each other kind that comes close. The cheapest proposers come first, and a
/// convincing reading ends the contest.
fn contest(sheet: &Sheet, hints: &Hints) -> Result<(Reading, Vec<Reading>), Error> {
    let mut field = Vec::<Reading>::new();
    for (proposer, dark_walls) in PROPOSERS.into_iter().flat_map(|it| hints.tones(sheet).map(move |dark| (it, dark))) {
        for draft in proposer(sheet, hints, dark_walls)?.into_iter().filter(|draft| hints.allow(draft)) {
            field.push(Reading::rate(sheet, draft)?);
        }
        if field.iter().any(Reading::is_convincing) {
            break;
        }
    }
    field.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut field = field.into_iter();
    let (mut winner, mut losers) = (field.next().ok_or_else(|| sheet.no_maze())?, Vec::<Reading>::new());
    for reading in field.take_while(move |reading| winner.score - reading.score < CLOSE) {
        // No option tells two readings of one kind apart, except their ends.
        if reading.is_frame_round(&winner) {
            continue;
        } else if reading.kind() == winner.kind() {
            ends::hear(&reading.candidates, &winner.draft.layout, &mut winner.candidates);
        } else if losers.iter().all(|loser| loser.kind() != reading.kind()) {
            losers.push(reading);
        }
    }
    Ok((winner, losers))
}

fn with_rivals(sheet: &Arc<Sheet>, hints: &Hints, winner: Reading, losers: Vec<Reading>) -> Result<Maze, Error> {
    let (score, (dark_walls, is_walled)) = (winner.score, winner.kind());
    let mut rivals = Rivals::default();
    for loser in losers {
        let (offer, own) = (loser.offer_against(&winner), winner.offer_against(&loser));
        let maze = build(sheet, loser)?;
        rivals.others.push(Rival::new(offer, Standing::Close, move || Ok(maze.clone())));
        rivals.own = rivals.own.and(own);
    }
    let same_tone = Hints { dark_walls: Some(dark_walls), ..hints.clone() };
    let has_grades = hints.threshold.is_none() && !sheet.tones.crisp;
    let finer = Offer::new("faint marks are no walls").with("threshold", FINER_THRESHOLD);
    let distant = [
        hints
            .dark_walls
            .is_none()
            .then(|| (tone_offer(!dark_walls), Hints { dark_walls: Some(!dark_walls), ..hints.clone() })),
        has_grades.then(|| (finer, Hints { threshold: Some(FINER_THRESHOLD), ..same_tone.clone() })),
        (hints.outside.is_none() && is_walled && winner.draft.layout.openings.len() > 2)
            .then(|| (outside_offer(Outside::Floor), Hints { outside: Some(Outside::Floor), ..same_tone })),
    ];
    for (offer, hints) in distant.into_iter().flatten() {
        let sheet = sheet.clone();
        rivals.others.push(Rival::new(offer, Standing::Distant, move || match contest(&sheet, &hints)?.0 {
            reading if score - reading.score < PLAUSIBLE => build(&sheet, reading),
            _ => Err(sheet.no_maze()),
        }));
    }
    if rivals.own.fixes.is_empty() {
        rivals.own = Offer::new("no way is the answer").with("best_guess", "");
    }
    let mut maze = Maze { rivals, ..build(sheet, winner)? };
    maze.remarks.extend(hints.threshold.map(|percent| format!("lines fainter than {percent}% were taken for floor")));
    Ok(maze)
}

fn build(sheet: &Sheet, reading: Reading) -> Result<Maze, Error> {
    let (is_trusted, Reading { draft, candidates, .. }) = (reading.is_trusted(sheet), reading);
    let mut ends = ends::choose(&draft.layout, &candidates);
    if !is_trusted {
        ends.withhold("can't tell where the maze ends and its surroundings begin".into());
    }
    let survey = Survey {
        widths: draft.layout.widths,
        contrast: (!draft.is_ruled).then(|| sheet.contrast()),
        paint: sheet.markers.paint(draft.layout.dark_walls).cloned(),
        hazards: hazards::find(sheet, &draft)?,
        is_crisp: sheet.tones.crisp,
        is_clean: is_trusted && !draft.is_blotted && sheet.is_sharp_for(draft.layout.widths),
        has_plain_ends: ends::are_plain(&candidates),
    };
    let layout = draft.layout.with_porches();
    let reading = format!("picture with {} walls", tone_name(layout.dark_walls));
    let picture = Picture {
        pixels: sheet.pixels.clone(),
        is_lossy: sheet.is_lossy,
        outside: layout.outside,
        bounds: layout.bounds,
        corridor: layout.widths.narrow,
        survey: Some(survey),
    };
    let remarks = ends::remark(&ends, &candidates).into_iter().collect();
    Ok(Maze {
        remarks,
        ..Maze::new(Grid::from_floor(layout.floor), Unit::Cell, ends, reading, Source::Picture(picture))
    })
}

impl Reading {
    /// What options can choose: whether the walls are dark, and whether they seal the maze.
    fn kind(&self) -> (bool, bool) {
        (self.draft.layout.dark_walls, self.draft.layout.walled)
    }

    /// Whether it only adds a closed ring to the `other`, which hides that one's openings.
    fn is_frame_round(&self, other: &Self) -> bool {
        let (own, within) = (&self.draft.layout, &other.draft.layout);
        self.kind() == other.kind()
            && own.openings.is_empty()
            && own.bounds.breadth() > within.bounds.breadth() + within.widths.pitch()
    }

    /// The options that pick this reading and not the `other`.
    fn offer_against(&self, other: &Self) -> Offer {
        let ((dark_walls, is_walled), others) = (self.kind(), other.kind());
        let tone = (dark_walls != others.0).then(|| tone_offer(dark_walls));
        let outside =
            (is_walled != others.1).then(|| outside_offer(if is_walled { Outside::Wall } else { Outside::Floor }));
        tone.unwrap_or_default().and(outside.unwrap_or_default())
    }
}

fn tone_name(dark: bool) -> &'static str {
    if dark { "dark" } else { "light" }
}

fn tone_offer(dark: bool) -> Offer {
    Offer::new(format!("the walls are {}", tone_name(dark))).with("walls", tone_name(dark))
}

fn outside_offer(outside: Outside) -> Offer {
    match outside {
        Outside::Floor => Offer::new("routes may go round the outside").with("outside", "floor"),
        Outside::Wall => Offer::new("routes stay within the outline").with("outside", "wall"),
    }
}
