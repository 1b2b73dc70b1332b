//! Picks the level of ink that counts as wall: the one that shows the most wall with the fewest breaks and blots.

use mazeway::Bitmap;

use super::ink::Ink;
use super::mend;
use super::tones::Tones;
use super::walls::Walls;
use crate::Error;
use crate::maze::bits::Mask;
use crate::maze::pieces::{Piece, Pieces};

/// The levels to try, as shares of Otsu's threshold. Earlier ones win ties: a little faint, they leave no pinholes.
const LADDER: [f32; 8] = [0.76, 0.4, 1.0, FAINTER, BOLD, 0.3, 0.22, 0.15];

const FAINTER: f32 = 0.56;
const BOLD: f32 = 1.3;

/// How much better a later level must be.
const MARGIN: f32 = 1.03;

/// In a narrower corridor, a pinhole can't be told from a tight passage.
const ROOM_TO_MEND: usize = 5;

/// In even light, no stroke that is broader than this fades away.
const HAIRLINE: usize = 4;

/// A level that shows this many times the length of wall has found more than a few stray marks.
const MUCH_MORE_WALL: f32 = 1.25;

/// A fainter level that is this many times worse shows grain or shadow, as all below it will.
const SWAMPED: f32 = 4.0;

pub(super) fn best_walls(
    ink: &Ink,
    tones: &Tones,
    unpainted: impl Fn(Bitmap) -> Bitmap,
) -> Result<Option<Walls>, Error> {
    let at = |level| Walls::select(unpainted(ink.above(level)?), tones);
    let mut best: Option<(u8, Walls)> = None;
    // Each level, with its loose pieces.
    let mut tried = Vec::new();
    // The boldest level at which grain or shadow has swamped the walls.
    let mut swamped = 0;
    for level in LADDER.map(|share| ink.level(share)) {
        if level <= swamped || tried.iter().any(|&(seen, _)| seen == level) {
            continue;
        }
        let Some(walls) = at(level)? else { continue };
        if tried.is_empty() && are_blocks(&walls, || at(ink.level(FAINTER)))? {
            return Ok(Some(walls));
        }
        let walls = mended(walls, tones)?;
        tried.push((level, walls.loose));
        let Some((best_level, best_walls)) = &best else {
            best = Some((level, walls));
            continue;
        };
        let adds_little = walls.length as f32 <= MUCH_MORE_WALL * best_walls.length as f32;
        if walls.quality() > MARGIN * best_walls.quality() {
            best = Some((level, walls));
        } else if best_walls.is_flawless() && adds_little {
            break;
        } else if level < *best_level && SWAMPED * walls.quality() < best_walls.quality() {
            swamped = level;
        }
    }
    let Some((level, walls)) = best else { return Ok(None) };
    if walls.is_flawless() || walls.loose == 0 && !tones.shaded {
        return Ok(Some(walls));
    }
    let bridged = mend::bridge(&walls.ink, ink, level / 2, walls.widths.narrow * 2 / 3)?;
    let bridged = bridged
        .map_or(Ok(None), |ink| Walls::select(unpainted(ink), tones))?
        .filter(|bridged| bridged.loose < walls.loose || 20 * bridged.length > 21 * walls.length);
    let steady = tried.iter().any(|&(other, loose)| other != level && loose.abs_diff(walls.loose) <= walls.loose / 16);
    let may_fade = tones.shaded || walls.widths.wall <= HAIRLINE;
    let is_shaky = may_fade && (bridged.is_some() || !steady);
    Ok(Some(bridged.unwrap_or(walls).shaky_if(is_shaky)))
}

/// Whether the walls are as broad as the corridors, and have the same pieces in `fainter` ink. Such walls have no
/// pinholes, and mending their loops would only choke the corridors.
fn are_blocks(walls: &Walls, fainter: impl Fn() -> Result<Option<Walls>, Error>) -> Result<bool, Error> {
    let slack = walls.loose / 32;
    let is_alike = |other: Walls| {
        other.loose.abs_diff(walls.loose) <= slack && (other.faults - walls.faults).abs() < slack as f32 + 1.0
    };
    let has_few_pockets = walls.faults < (walls.loose + walls.loose / 8 + 1) as f32;
    Ok(has_few_pockets && 3 * walls.widths.wall >= 2 * walls.widths.narrow && fainter()?.is_some_and(is_alike))
}

/// The walls without the arrows that blur has run into them, if there are any. In bolder ink these stand apart.
pub(super) fn without_arrows(walls: &Walls, ink: &Ink, tones: &Tones) -> Result<Option<Walls>, Error> {
    let Some(bold) = Walls::select(ink.above(ink.level(BOLD))?, tones)? else { return Ok(None) };
    let is_arrow = |piece: &Piece| {
        let extent = piece.bounds.extent();
        (walls.widths.narrow / 2..6 * walls.widths.corridor).contains(&extent) && 6 * piece.area >= extent * extent
    };
    let arrows = Pieces::of_ink(&bold.ink.without(&bold.maze))?.mask(|_, piece| is_arrow(piece));
    let fused = arrows.grown(2 + walls.widths.narrow / 4).without(&bold.maze.grown(1)).and(&walls.maze);
    if fused.count() > 0 { Walls::select(walls.maze.clone().without(&fused), tones) } else { Ok(None) }
}

/// The walls with their pinholes closed, if that makes them better.
fn mended(walls: Walls, tones: &Tones) -> Result<Walls, Error> {
    if walls.is_flawless() || walls.widths.narrow < ROOM_TO_MEND {
        return Ok(walls);
    }
    let gap = (walls.widths.narrow / 4).min(3 * walls.widths.wall + 2);
    let short = walls.short_pieces();
    let closed = |own: &Bitmap| Walls::select(mend::close_pinholes(own, gap).or(&walls.ink), tones);
    let mut mended = closed(&walls.maze.clone().without(&short))?;
    // A letter that is joined to the walls on both sides plugs its corridor, so short pieces only join others.
    if let Some(loose) = mended.as_ref().map(|mended| mended.loose).filter(|&loose| loose > 0 && short.count() > 0) {
        let with_short = closed(&walls.ink)?;
        mended = with_short.filter(|other| other.loose < loose).or(mended);
    }
    Ok(mended.filter(|mended| mended.quality() > MARGIN * walls.quality()).unwrap_or(walls))
}
