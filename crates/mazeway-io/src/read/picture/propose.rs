//! The proposers: ways in which a picture may show a maze. None of them judges, since that is for [`super::score`].

use mazeway::Bitmap;

use super::ink::{self, Ink};
use super::outline::Layout;
use super::ruling::Ruling;
use super::sheet::Sheet;
use super::walls::Walls;
use super::{boxed, corridors, level};
use crate::maze::bits::{Mask, Rect};
use crate::maze::pixels::Pixels;
use crate::{Error, Outside};

/// What the user has said, or a rival takes to be so.
#[derive(Clone)]
pub(super) struct Hints {
    pub dark_walls: Option<bool>,
    pub threshold: Option<f64>,
    pub outside: Option<Outside>,
    /// The part of the page to read.
    pub area: Option<Rect>,
}

/// A layout that is yet to be rated.
pub(super) struct Draft {
    pub layout: Layout,
    /// The loose pieces, closed pockets and specks of its walls, for each room.
    pub faults: f32,
    pub is_blotted: bool,
    /// Only its edge was looked at.
    pub is_boxed: bool,
    /// Lines between its cells were erased.
    pub is_ruled: bool,
    /// The pieces that may have broken off faint walls.
    pub loose: Option<Bitmap>,
    /// The ink beside it, if that may be another maze.
    pub neighbours: Option<Bitmap>,
}

type Drafts = Result<Vec<Draft>, Error>;

/// Each is told whether the walls are dark.
pub(super) const PROPOSERS: [fn(&Sheet, &Hints, bool) -> Drafts; 4] = [upright_box, all_ink, wall_colour, even_light];

/// A frame may lie within another, or beside a caption.
const TRIMS: usize = 2;

impl Hints {
    /// Whether the walls are dark, in each way that is left open. The rarer colour is likelier to be theirs.
    pub fn tones(&self, sheet: &Sheet) -> impl Iterator<Item = bool> + use<> {
        let (likelier, given) = (sheet.tones.rarer_is_dark(), self.dark_walls);
        [likelier, !likelier].into_iter().filter(move |&dark| given != Some(!dark))
    }

    pub fn allow(&self, draft: &Draft) -> bool {
        self.outside.is_none_or(|outside| draft.layout.walled == (outside == Outside::Wall))
    }

    fn cropped(&self, ink: Bitmap) -> Bitmap {
        self.area.iter().fold(ink, |ink, area| Rect::of(&ink).mask(area).and(&ink))
    }
}

impl From<Layout> for Draft {
    fn from(layout: Layout) -> Self {
        Self { layout, faults: 0.0, is_blotted: false, is_boxed: false, is_ruled: false, loose: None, neighbours: None }
    }
}

/// A clean, upright rectangle, which may lie within frames.
fn upright_box(sheet: &Sheet, hints: &Hints, dark_walls: bool) -> Drafts {
    if sheet.tones.shaded {
        return Ok(Vec::new());
    }
    let ink = || sheet.halfway(dark_walls).map(|ink| hints.cropped(ink));
    let is_given = hints.dark_walls.is_some();
    let layout = match boxed::read(ink()?, dark_walls, is_given) {
        Some(bare) if bare.openings.len() + sheet.markers.all.len() >= 2 => Some(bare),
        bare => boxed::read_framed(ink()?, dark_walls, is_given).or(bare),
    };
    match layout {
        None => Ok(Vec::new()),
        Some(layout) if sheet.tones.crisp => {
            Ok(vec![Draft { is_boxed: true, is_ruled: sheet.ruling.is_some(), ..layout.into() }])
        }
        Some(layout) => all_ink(sheet, &Hints { area: Some(layout.bounds), ..hints.clone() }, dark_walls),
    }
}

/// All that differs from the floor is wall, from the level of ink that shows the soundest walls.
fn all_ink(sheet: &Sheet, hints: &Hints, dark_walls: bool) -> Drafts {
    if !sheet.is_manageable() {
        return Ok(Vec::new());
    }
    let (Pixels::Colour { cols, rgb }, false) = (&*sheet.pixels, sheet.tones.crisp) else {
        return from_ink(sheet, hints, dark_walls, sheet.halfway(dark_walls)?, sheet.ruling.is_some());
    };
    let ink = Ink::measure(rgb.as_chunks().0, *cols, &sheet.tones, dark_walls)?.within(hints.area.as_ref());
    let unpainted = |ink| sheet.markers.erase_from(ink, dark_walls);
    if let Some(percent) = hints.threshold {
        return from_ink(sheet, hints, dark_walls, unpainted(ink.above(ink.at_percent(percent))?), false);
    }
    let Some(walls) = level::best_walls(&ink, &sheet.tones, unpainted)? else { return Ok(Vec::new()) };
    let mut drafts = from_walls(sheet, hints, dark_walls, &walls, TRIMS)?;
    if drafts.iter().all(|draft| draft.layout.openings.len() < 2)
        && sheet.markers.all.len() < 2
        && let Some(unplugged) = level::without_arrows(&walls, &ink, &sheet.tones)?
    {
        drafts.extend(from_walls(sheet, hints, dark_walls, &unplugged.shaky_if(walls.is_shaky), TRIMS)?);
    }
    Ok(drafts)
}

/// Only the walls' own colour is wall, and any third one is noise or decoration.
fn wall_colour(sheet: &Sheet, hints: &Hints, dark_walls: bool) -> Drafts {
    if !sheet.is_manageable() || hints.threshold.is_some() || !sheet.tones.has_third_colour {
        return Ok(Vec::new());
    }
    let [floor, wall] = sheet.tones.floor_and_wall(dark_walls);
    let ink = ink::halfway(&sheet.pixels, [wall, floor])?.inverted();
    from_ink(sheet, hints, dark_walls, sheet.markers.erase_from(ink, dark_walls), false)
}

/// In a photo, what is dark throughout is wall and no shadow: broad blocks, or a table that the outer wall runs into.
fn even_light(sheet: &Sheet, hints: &Hints, dark_walls: bool) -> Drafts {
    if !sheet.is_manageable() || hints.threshold.is_some() || !sheet.tones.cluttered {
        return Ok(Vec::new());
    }
    let Pixels::Colour { cols, rgb } = &*sheet.pixels else { return Ok(Vec::new()) };
    let strokes = Ink::measure(rgb.as_chunks().0, *cols, &sheet.tones, dark_walls)?;
    let ink = ink::by_brightness(&sheet.pixels, &sheet.tones, dark_walls)?.or(&strokes.above(strokes.level(1.0))?);
    let ink = sheet.markers.erase_from(ink, dark_walls);
    if let Some(ruling) = Ruling::between(&ink) {
        return from_ink(sheet, hints, dark_walls, ruling.erase_from(ink), true);
    }
    let by_floor = corridors::layout(&hints.cropped(ink.clone().inverted()), dark_walls)?;
    Ok(by_floor.map(Draft::from).into_iter().chain(from_ink(sheet, hints, dark_walls, ink, false)?).collect())
}

fn from_ink(sheet: &Sheet, hints: &Hints, dark_walls: bool, ink: Bitmap, is_ruled: bool) -> Drafts {
    let Some(walls) = Walls::select(hints.cropped(ink), &sheet.tones)? else { return Ok(Vec::new()) };
    Ok(from_walls(sheet, hints, dark_walls, &walls, TRIMS)?
        .into_iter()
        .map(|draft| Draft { is_ruled, ..draft })
        .collect())
}

/// The walls sealed by their outline. If that shows no way in, or too many, they are also proposed without what may be
/// a frame or a caption, and as obstacles on open ground.
fn from_walls(sheet: &Sheet, hints: &Hints, dark_walls: bool, walls: &Walls, trims: usize) -> Drafts {
    let sealed = Layout::seal(walls, dark_walls, sheet.tones.crisp)?;
    let may_be_open = hints.outside == Some(Outside::Floor)
        || sealed.openings.len() > 2
        || sheet.markers.all.iter().any(|marker| sealed.is_outside(marker.bounds.centre()));
    let open = (may_be_open && sealed.walled && trims == TRIMS).then(|| Layout::open(walls.ink.clone(), dark_walls));
    let may_be_framed = trims > 0 && (sealed.openings.is_empty() || !sealed.is_sound());
    let draft = |layout: Layout| Draft {
        faults: walls.faults_a_room(layout.walled),
        is_blotted: walls.is_blotted(),
        loose: walls.is_shaky.then(|| walls.islands()),
        neighbours: walls.neighbours().filter(|_| layout.walled),
        ..layout.into()
    };
    let mut drafts: Vec<_> = [sealed].into_iter().chain(open).map(draft).collect();
    for ink in walls.trimmed().take_while(|_| may_be_framed) {
        if let Some(trimmed) = Walls::select(ink, &sheet.tones)? {
            let within = from_walls(sheet, hints, dark_walls, &trimmed.shaky_if(walls.is_shaky), trims - 1)?;
            drafts.extend(within.into_iter().filter(|draft| draft.layout.is_sound()));
        }
    }
    Ok(drafts)
}
