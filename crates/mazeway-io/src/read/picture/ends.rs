//! Where a picture's route begins and ends: the two likeliest places, if no third comes near them.

use mazeway::Cell;

use super::landmarks;
use super::markers::{Hue, Marker};
use super::outline::Layout;
use super::sheet::Sheet;
use crate::Error;
use crate::maze::bits::Mask;
use crate::maze::footing::footings;
use crate::maze::{Ends, Guess};

/// How much each sign says that an end is there.
mod evidence {
    /// Two signs that agree outrank any one.
    pub const MARKED_OPENING: f32 = MARKER + LEAD;
    /// A marker within the maze, in a colour of its own, is there for no other reason.
    pub const MARKER: f32 = 6.0;
    /// A word may be a label for a marker beside it, and a marker in the margin a part of the caption.
    pub const LABEL: f32 = 4.5;
    /// Markers of one colour may be things to collect.
    pub const ONE_OF_A_KIND: f32 = 4.0;
    /// An opening, a badge, or a centre that looks like a goal.
    pub const FEATURE: f32 = 3.0;
    /// Less than a feature, but enough to ask about: a marker beside the wall or in the key to a plot.
    pub const HINT: f32 = 2.0;
    /// A corridor that juts out, which the outline may do by chance.
    pub const BUMP: f32 = 1.5;
    /// One of many markers, or just where ends often are.
    pub const CUSTOM: f32 = 1.0;
    /// How far the second place must be ahead of the third.
    pub const LEAD: f32 = 1.5;
}

/// More markers than this are decoration.
const MAX_MEANT: usize = 4;

/// One for each end.
const MAX_STUBS: usize = 2;

/// More places than this are no help to choose from.
const MAX_CANDIDATES: usize = 12;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sign {
    Opening,
    Marker,
    Badge,
    Stub,
    Corner,
    Centre,
}

/// A place that may be an end.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub evidence: f32,
    sign: Sign,
    /// That of the marker on it or by it.
    hue: Option<Hue>,
}

impl Candidate {
    fn new(cell: Cell, sign: Sign, evidence: f32) -> Self {
        Self { cell, evidence, sign, hue: None }
    }

    pub fn name(&self) -> String {
        let plain = ["opening", "marker", "badge", "stub", "corner", "centre"][self.sign as usize];
        self.hue.map_or(plain.into(), |hue| format!("{} marker", hue.name()))
    }
}

/// The likeliest first. Subtler signs are sought only while plainer ones leave an end missing.
pub(super) fn candidates(sheet: &Sheet, layout: &Layout) -> Result<Vec<Candidate>, Error> {
    let is_missing = |found: &[Candidate]| found.iter().filter(|it| it.evidence >= evidence::FEATURE).count() < 2;
    let add = |found: &mut Vec<Candidate>, cell, sign, evidence| {
        if found.iter().all(|other| other.cell.manhattan(cell) > layout.widths.pitch()) {
            found.push(Candidate::new(cell, sign, evidence));
        }
    };
    let (mut found, beside) = marked(layout, &sheet.markers.all)?;
    for &opening in layout.openings.iter().take(MAX_CANDIDATES) {
        match found.iter_mut().find(|marker| marker.sign == Sign::Marker && layout.is_by(marker.cell, opening)) {
            Some(marker) if marker.evidence == evidence::MARKER => marker.evidence = evidence::MARKED_OPENING,
            Some(marker) => marker.evidence = marker.evidence.max(evidence::FEATURE),
            None => found.push(Candidate::new(opening, Sign::Opening, evidence::FEATURE)),
        }
    }
    if is_missing(&found) || found.len() == 2 && found[0].sign != found[1].sign {
        landmarks::badges(layout)?.into_iter().for_each(|cell| add(&mut found, cell, Sign::Badge, evidence::FEATURE));
    }
    for marker in &beside {
        // Around a photographed sheet lie all sorts of things.
        let is_needed = is_missing(&found) && !sheet.tones.shaded;
        point_from_margin(layout, &sheet.markers.all, marker, is_needed, &mut found);
    }
    let has_many_ways_in = found.len() > 2 && found.iter().all(|it| it.sign == Sign::Opening);
    if (is_missing(&found) || has_many_ways_in)
        && let Some((cell, is_goal)) = landmarks::centre(layout, sheet.tones.crisp)
    {
        let evidence = match (is_goal, layout.openings.len()) {
            (false, _) => evidence::CUSTOM,
            (true, 0) => evidence::HINT,
            (true, _) => evidence::FEATURE,
        };
        add(&mut found, cell, Sign::Centre, evidence);
    }
    if is_missing(&found) {
        let stubs = landmarks::stubs(layout)?;
        let is_labelled = |cell| beside.iter().any(|marker| marker.is_by(cell, layout.widths));
        for (rank, cell) in stubs.into_iter().enumerate() {
            if is_labelled(cell) && !sheet.tones.shaded {
                add(&mut found, cell, Sign::Stub, evidence::HINT);
            } else if rank < MAX_STUBS {
                add(&mut found, cell, Sign::Stub, evidence::BUMP);
            }
        }
    }
    if is_missing(&found) {
        landmarks::corners(layout).for_each(|cell| add(&mut found, cell, Sign::Corner, evidence::CUSTOM));
    }
    found.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    Ok(found)
}

/// The markers within the maze, and those that aren't.
fn marked<'a>(layout: &Layout, markers: &'a [Marker]) -> Result<(Vec<Candidate>, Vec<&'a Marker>), Error> {
    let (mut within, mut beside) = (Vec::new(), Vec::new());
    for marker in markers {
        let (centre, reach) = (marker.bounds.centre(), marker.bounds.extent() / 2 + layout.widths.wall + 2);
        let footing = footings(&layout.floor, centre, reach, layout.widths)?.first().copied();
        match footing.filter(|_| !layout.is_outside(centre)) {
            Some(cell) => within.push((marker, cell)),
            None => beside.push(marker),
        }
    }
    let candidate = |&(marker, cell): &(&Marker, Cell)| {
        let is_alike = |other: &Marker| other.hue == marker.hue && (marker.sparse || !other.sparse);
        let is_outranked = within.iter().filter(|(other, _)| !other.sparse).count() >= 2
            || within.iter().any(|(other, _)| !other.sparse && marker.is_by(other.bounds.centre(), layout.widths));
        let is_next_in_key = |other: &Marker| {
            let gap = other.bounds.centre().manhattan(marker.bounds.centre());
            markers.len() > 2 && other.hue != marker.hue && 2 * gap < layout.widths.pitch()
        };
        let evidence = match within.iter().filter(|(other, _)| is_alike(other)).count() {
            _ if within.len() > MAX_MEANT => evidence::CUSTOM,
            _ if markers.iter().any(is_next_in_key) => evidence::HINT,
            1 if marker.sparse && is_outranked => evidence::LABEL,
            1 => evidence::MARKER,
            // They are of a set with others that lie around the maze.
            _ if beside.iter().any(|other| is_alike(other)) => evidence::HINT,
            _ => evidence::ONE_OF_A_KIND,
        };
        Candidate { hue: Some(marker.hue), ..Candidate::new(cell, Sign::Marker, evidence) }
    };
    let candidates = within.iter().map(candidate).collect();
    Ok((candidates, beside))
}

/// A marker in the margin stands for the opening beside it. Failing that, it may point at one that was missed, or be
/// the place to come from.
fn point_from_margin(layout: &Layout, all: &[Marker], marker: &Marker, is_needed: bool, found: &mut Vec<Candidate>) {
    let (centre, hue) = (marker.bounds.centre(), Some(marker.hue));
    let is_partner = |it: &Candidate| it.sign == Sign::Marker && it.hue != hue && it.evidence >= evidence::MARKER;
    let has_partner = all.len() == 2 && found.iter().any(is_partner);
    let nearest = found.iter_mut().filter(|it| it.sign == Sign::Opening).min_by_key(|it| it.cell.manhattan(centre));
    if let Some(opening) = nearest.filter(|opening| marker.is_by(opening.cell, layout.widths)) {
        (opening.evidence, opening.hue) = (evidence::LABEL, opening.hue.or(hue));
    } else if has_partner && layout.is_outside(centre) && layout.openings.len() > 1 {
        found.push(Candidate { hue, ..Candidate::new(centre, Sign::Marker, evidence::LABEL) });
    } else if let Some((cell, _)) = layout.floor.nearest(centre, marker.reach(layout.widths))
        && all.len() <= MAX_MEANT
    {
        let evidence = if is_needed { evidence::HINT } else { evidence::CUSTOM };
        found.push(Candidate { hue, ..Candidate::new(cell, Sign::Marker, evidence) });
    }
}

/// From 0 for no ends to 1 for two that stand out. Two marked cells of a grid are ends wherever they lie, so a layout
/// that has no place for them gets far less.
pub(super) fn plausibility(markers: &[Marker], layout: &Layout, candidates: &[Candidate]) -> f32 {
    let best = &candidates[..candidates.len().min(2)];
    let is_cell = |marker: &Marker| marker.is_solid && marker.bounds.extent() <= 3 * layout.widths.wall / 2;
    let are_marked = matches!(markers, [a, b] if a.hue != b.hue && is_cell(a) && is_cell(b));
    let is_marker = |it: &Candidate| it.sign == Sign::Marker && it.evidence >= evidence::FEATURE;
    match best.iter().map(|it| (it.evidence / evidence::FEATURE).min(1.0)).sum::<f32>() {
        _ if are_marked && !best.iter().all(is_marker) => -1.0,
        _ if are_clear(candidates) => 1.0,
        shown => shown / 4.0,
    }
}

/// Weakens the openings that a close `rival` reading lacks, and adds its likeliest ends, so that both are asked about.
pub(super) fn hear(rival: &[Candidate], layout: &Layout, own: &mut Vec<Candidate>) {
    let is_among = |all: &[Candidate], end: &Candidate| all.iter().any(|it| layout.is_by(it.cell, end.cell));
    let firm: Vec<_> = rival.iter().copied().filter(|it| it.evidence >= evidence::FEATURE).collect();
    for opening in own.iter_mut().filter(|it| it.sign == Sign::Opening && !is_among(&firm, it)) {
        opening.evidence = evidence::HINT;
    }
    let is_sure = are_clear(own) && !are_clear(rival);
    for end in rival.iter().take(2).filter(|end| !is_sure && end.evidence > evidence::CUSTOM) {
        if !is_among(own, end) {
            own.push(Candidate { evidence: evidence::HINT, ..*end });
        }
    }
    own.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
}

/// Whether the two likeliest are marked or open, and no marker is left over.
pub(super) fn are_plain(candidates: &[Candidate]) -> bool {
    candidates.iter().take(2).all(|it| it.sign <= Sign::Marker) && candidates.iter().skip(2).all(|it| it.hue.is_none())
}

/// What to say of the markers within the maze that are no ends.
pub(super) fn remark(ends: &Ends, candidates: &[Candidate]) -> Option<String> {
    let (start, goals) = (ends.start.as_ref().ok()?, ends.goals.as_ref().ok()?);
    let is_unused = |it: &&Candidate| it.hue.is_some() && it.cell != *start && !goals.contains(&it.cell);
    let unused: Vec<_> = candidates.iter().filter(is_unused).collect();
    Some(match unused[..] {
        [] => return None,
        [only] => format!("the {} at {} was passed over", only.name(), only.cell),
        _ => format!("{} other markers were passed over", unused.len()),
    })
}

fn are_clear(candidates: &[Candidate]) -> bool {
    let evidence = |rank: usize| candidates.get(rank).map_or(0.0, |it| it.evidence);
    evidence(1) >= evidence::FEATURE && evidence(1) - evidence(2) >= evidence::LEAD
}

pub(super) fn choose(layout: &Layout, candidates: &[Candidate]) -> Ends {
    let markers = |hue| candidates.iter().filter(move |it| it.hue == Some(hue)).map(|it| it.cell);
    let (greens, reds): (Vec<_>, Vec<_>) = (markers(Hue::Green).collect(), markers(Hue::Red).collect());
    let are_all_markers = greens.len() + reds.len() == candidates.iter().filter(|it| it.hue.is_some()).count();
    let unknown = Ends::unknown(listing(layout, candidates));
    let ends = match candidates {
        &[first, second, ..] if are_clear(candidates) => {
            let [start, goal] = in_order(first, second);
            Ends::pair(start.cell, goal.cell, both(start, goal), start.hue != Some(Hue::Green))
        }
        _ if greens.len() == 1 && reds.len() > 1 && are_all_markers => {
            Ends { goals: Ok(reds), ..Ends::pair(greens[0], greens[0], "the green and red markers", false) }
        }
        [only, rest @ ..] if rest.iter().all(|other| only.evidence - other.evidence >= evidence::LEAD) => {
            Ends { start: Ok(only.cell), origin: format!("the {}", only.name()), interchangeable: true, ..unknown }
        }
        _ => unknown,
    };
    let shown = &candidates[..candidates.len().min(MAX_CANDIDATES)];
    let cells = shown.iter().map(|it| it.cell).collect();
    Ends { guesses: guesses(layout, shown), openings: layout.openings.clone(), candidates: cells, ..ends }
}

/// Green starts and red ends; otherwise the way leads inward, or in reading order.
fn in_order(a: Candidate, b: Candidate) -> [Candidate; 2] {
    let rank = |it: Candidate| {
        (
            it.hue != Some(Hue::Green),
            it.hue == Some(Hue::Red),
            it.sign != Sign::Opening,
            it.sign == Sign::Centre,
            it.cell,
        )
    };
    if rank(a) <= rank(b) { [a, b] } else { [b, a] }
}

/// Every pair, the likeliest first: ends are well marked, far apart, and often green and red or lead to the centre.
fn guesses(layout: &Layout, candidates: &[Candidate]) -> Vec<Guess> {
    let pairs =
        (0..candidates.len()).flat_map(|later| (0..later).map(move |at| in_order(candidates[at], candidates[later])));
    let likelihood = |[start, goal]: &[Candidate; 2]| {
        let apart =
            start.cell.manhattan(goal.cell) as f32 / (layout.bounds.rows.len() + layout.bounds.cols.len()) as f32;
        let is_usual = [start.hue, goal.hue] == [Some(Hue::Green), Some(Hue::Red)]
            || goal.sign == Sign::Centre && goal.evidence > evidence::CUSTOM;
        start.evidence + goal.evidence + apart + f32::from(is_usual)
    };
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|a, b| likelihood(b).total_cmp(&likelihood(a)));
    let guess = |[start, goal]: [Candidate; 2]| {
        let at = |it: Candidate| {
            format!("the {} {}", it.name(), layout.bounds.whereabouts(it.cell))
                .replace("centre in the middle", "centre")
        };
        Guess { start: start.cell, goal: goal.cell, assumes: format!("it runs from {} to {}", at(start), at(goal)) }
    };
    pairs.into_iter().map(guess).collect()
}

fn both(start: Candidate, goal: Candidate) -> String {
    match (start.hue, goal.hue) {
        _ if start.name() == goal.name() => format!("the two {}s", start.name()),
        (Some(first), Some(second)) => format!("the {} and {} markers", first.name(), second.name()),
        _ => format!("the {} and the {}", start.name(), goal.name()),
    }
}

fn listing(layout: &Layout, candidates: &[Candidate]) -> String {
    let counted = |count, what| match count {
        0 => format!("no {what}s"),
        1 => format!("one {what}"),
        _ => format!("{count} {what}s"),
    };
    let markers = counted(candidates.iter().filter(|it| it.hue.is_some()).count(), "marker");
    let openings = if layout.walled { counted(layout.openings.len(), "opening") } else { "no outer wall".into() };
    format!("can't tell where to start and end: found {markers} and {openings}")
}
