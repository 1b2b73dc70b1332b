//! The two colours that a maze is drawn in, from a sample of the places where something is drawn.

use mazeway::Cell;

use crate::maze::pixels::{Pixels, Rgb, brightness, difference, distance_from_blends};

/// The most tiles along a side, and the most samples in each.
const TILES: usize = 12;
const SAMPLES: usize = 160;

/// A smaller [`difference`] is grain, not drawing.
const GRAIN: u8 = 14;
/// Where most neighbouring pixels differ, as in a dithered picture, so much may still be grain.
const COARSE_GRAIN: u8 = 36;

/// Less than this share of what is drawn lies between the colours of a crisp picture.
const BLUR_SHARE: usize = 200;

/// A colour that takes up less than this share of what is drawn is a marker's.
const THIRD_COLOUR_SHARE: usize = 25;

pub(super) struct Tones {
    /// The commoner colour, which is usually the floor, and then the other.
    pub pair: [Rgb; 2],
    /// Whether the colours change from place to place, as in a photo.
    pub shaded: bool,
    /// Whether much has neither colour, as in a photo or a screenshot of a window.
    pub cluttered: bool,
    /// Whether next to nothing lies between the two colours.
    pub crisp: bool,
    /// Whether much that is drawn is no blend of the two.
    pub has_third_colour: bool,
    /// The pixels that were looked at.
    pub sample: Vec<Cell>,
}

impl Tones {
    /// `None` if the picture is blank.
    pub fn find(pixels: &Pixels) -> Option<Self> {
        if let Pixels::TwoTone(picture) = pixels {
            let [clear, set] = picture.tones;
            let mostly_set = 2 * picture.bits.count() > pixels.rows() * pixels.cols();
            let pair = if mostly_set { [set, clear] } else { [clear, set] };
            return Some(Self {
                pair,
                shaded: false,
                cluttered: false,
                crisp: true,
                has_third_colour: false,
                sample: Vec::new(),
            });
        }
        // Each tile may lie within one cell of a grid, unless they overlap.
        Self::from_tiles(pixels, 0).or_else(|| Self::from_tiles(pixels, 4))
    }

    fn from_tiles(pixels: &Pixels, overlap: usize) -> Option<Self> {
        let sampled = tiles(pixels, overlap).map(|cells| (cells.iter().map(|&cell| pixels.get(cell)).collect(), cells));
        let is_busy = |tile: &Vec<Rgb>| tile.iter().filter(|&&colour| difference(colour, tile[0]) > GRAIN).count() > 1;
        let (tiles, cells): (Vec<Vec<Rgb>>, Vec<_>) = sampled.filter(|(tile, _)| is_busy(tile)).unzip();
        let (colours, sample) = (tiles.concat(), cells.concat());

        let common = commonest(&tiles, |_| true, SAMPLES)?;
        let grain = grain(pixels, &sample);
        let mut differences: Vec<_> = colours.iter().map(|&c| difference(c, common)).filter(|&d| d > grain).collect();
        differences.sort_unstable();
        let far = differences.get(differences.len() * 3 / 4)? / 3 * 2;
        // Walls are everywhere, while a marker may be large in one place.
        let other = commonest(&tiles, |colour| difference(colour, common) >= far, 3)?;

        let off = |colour: Rgb| difference(colour, common).min(difference(colour, other));
        let is_true = |tile: &Vec<Rgb>| 3 * tile.iter().filter(|&&colour| off(colour) <= 3).count() >= tile.len();
        let most =
            |test: &dyn Fn(&Vec<Rgb>) -> bool| 100 * tiles.iter().filter(|tile| test(tile)).count() >= 85 * tiles.len();
        let cluttered = !most(&is_true);
        if cluttered && !most(&|tile| is_true(tile) || is_flat(tile)) {
            let pair = paper_and_ink(&on_sheet(&tiles));
            return Some(Self { pair, shaded: true, cluttered: true, crisp: false, has_third_colour: false, sample });
        }
        let between = colours.iter().filter(|&&colour| off(colour) > difference(common, other) / 8).count();
        let drawn = colours.iter().filter(|&&colour| difference(colour, common) > GRAIN).count();
        let is_third = |colour: &&Rgb| distance_from_blends(**colour, common, other) > difference(common, other) / 4;
        let has_third_colour = THIRD_COLOUR_SHARE * colours.iter().filter(is_third).count() > drawn;
        let crisp = BLUR_SHARE * between <= drawn;
        Some(Self { pair: [common, other], shaded: false, cluttered, crisp, has_third_colour, sample })
    }

    /// The colours of the floor and of the walls.
    pub fn floor_and_wall(&self, dark_walls: bool) -> [Rgb; 2] {
        let [common, other] = self.pair;
        if dark_walls == self.rarer_is_dark() { [common, other] } else { [other, common] }
    }

    pub fn rarer_is_dark(&self) -> bool {
        brightness(self.pair[1]) <= brightness(self.pair[0])
    }
}

/// The usual difference between a pixel and the next.
fn grain(pixels: &Pixels, sample: &[Cell]) -> u8 {
    let step = |&cell: &Cell| difference(pixels.get(cell), pixels.get(Cell::new(cell.row, cell.col.saturating_sub(1))));
    let mut steps: Vec<_> = sample.iter().map(step).collect();
    let usual = *steps.select_nth_unstable(sample.len() / 2).1;
    if usual <= COARSE_GRAIN { usual.max(GRAIN) } else { GRAIN }
}

/// Scattered cells of each tile, or all of a small one.
fn tiles(pixels: &Pixels, overlap: usize) -> impl Iterator<Item = Vec<Cell>> {
    let cuts = move |length: usize| {
        let count = (length / 24).clamp(1, TILES);
        (0..count).map(move |at| at * length / count..((at + 1) * length / count + overlap).min(length))
    };
    cuts(pixels.rows()).flat_map(move |rows| {
        cuts(pixels.cols()).map(move |cols| {
            let area = rows.len() * cols.len();
            // The R2 sequence, which no lattice lines up with.
            let place = |at: usize, step: f64, length: usize| ((at as f64 * step).fract() * length as f64) as usize;
            let offset = |at| match area <= SAMPLES {
                true => (at / cols.len(), at % cols.len()),
                false => (place(at, 0.754_877_666, rows.len()), place(at, 0.569_840_291, cols.len())),
            };
            (0..area.min(SAMPLES))
                .map(offset)
                .map(|(down, right)| Cell::new(rows.start + down, cols.start + right))
                .collect()
        })
    })
}

/// Whether much of a tile is exactly one colour, as the panels of a window are and paper never is.
fn is_flat(tile: &[Rgb]) -> bool {
    let mut colours = tile.to_vec();
    colours.sort_unstable();
    colours.chunk_by(|a, b| a == b).any(|same| 5 * same.len() >= 2 * tile.len())
}

/// The commonest of the colours that pass `test`, where a tile has at most `votes` for each.
fn commonest(tiles: &[Vec<Rgb>], test: impl Fn(Rgb) -> bool, votes: usize) -> Option<Rgb> {
    let mut tally = [0_u16; 1 << 12];
    for tile in tiles {
        let mut bins: Vec<_> = tile.iter().copied().filter(|&colour| test(colour)).map(bin).collect();
        bins.sort_unstable();
        bins.chunk_by(|a, b| a == b).for_each(|same| tally[same[0]] += same.len().min(votes) as u16);
    }
    let best = tiles.iter().flatten().map(|&colour| bin(colour)).max_by_key(|&at| (tally[at], at))?;
    median(tiles.iter().flatten().copied().filter(|&colour| bin(colour) == best).collect())
}

/// One of 4096 classes of similar colours.
fn bin([red, green, blue]: Rgb) -> usize {
    usize::from(red >> 4) << 8 | usize::from(green >> 4) << 4 | usize::from(blue >> 4)
}

fn median(mut colours: Vec<Rgb>) -> Option<Rgb> {
    let middle = colours.len() / 2;
    (!colours.is_empty()).then(|| *colours.select_nth_unstable_by_key(middle, |&colour| brightness(colour)).1)
}

/// The tiles that show a pale sheet, if a darker table around it is as busy; otherwise all.
fn on_sheet(tiles: &[Vec<Rgb>]) -> Vec<Vec<Rgb>> {
    let whiteness = |tile: &Vec<Rgb>| median(tile.clone()).map_or(0, |[red, green, blue]| red.min(green).min(blue));
    let palest = tiles.iter().map(whiteness).max().unwrap_or(0);
    let sheet: Vec<_> = tiles.iter().filter(|tile| whiteness(tile) >= palest / 3 * 2).cloned().collect();
    let [paper, ink] = paper_and_ink(&sheet);
    if 8 * sheet.len() >= tiles.len() && brightness(ink) < brightness(paper) / 2 { sheet } else { tiles.to_vec() }
}

/// In each tile most pixels are paper, and the ink is the extreme that lies farther from it.
fn paper_and_ink(tiles: &[Vec<Rgb>]) -> [Rgb; 2] {
    let (mut darkest, mut middle, mut lightest, mut lean) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for tile in tiles {
        let mut tile = tile.clone();
        tile.sort_unstable_by_key(|&colour| brightness(colour));
        let [dark, usual, light] = [1, tile.len() / 2, tile.len() - 2].map(|at| tile[at]);
        lean += 2 * i32::from(brightness(usual)) - i32::from(brightness(dark)) - i32::from(brightness(light));
        darkest.push(dark);
        middle.push(usual);
        lightest.push(light);
    }
    [middle, if lean >= 0 { darkest } else { lightest }].map(|colours| median(colours).unwrap_or_default())
}
