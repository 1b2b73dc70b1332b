//! Counts of a floor's local patterns, which tell what preparing it will take.

use super::geometry::Moves;
use crate::Bitmap;
use crate::bits::{open_squares, right_neighbours};

/// The default budgets in bytes, for each 512² cells and for any smaller grid. With the freed scratch that an
/// allocator holds on to, they come to 64 MB and 256 MB.
const BUDGET: f64 = 50e6;
const SCATTERED_BUDGET: f64 = 216e6;
const LARGEST_BUDGET: f64 = 2e9;
const BUDGET_CELLS: f64 = 512.0 * 512.0;

/// A lone wall has a tip for each side of its outline, and the walls of rooms have far fewer.
const SCATTERED_TIPS_A_SIDE: f64 = 1.0 / 3.0;
/// Open squares for each cell of floor. With fewer the floor is corridors, however jagged its walls are.
const OPEN_GROUND: f64 = 0.1;

/// The seconds of a preparation, as fitted to game maps, cities, rooms, mazes and scattered walls. The terms have
/// reasons; their values are only what fitted best.
mod fit {
    /// For each cell: a forest, and the sight lines of a network.
    pub const FOREST: f64 = 35e-9;
    pub const SIGHT: f64 = 83e-9;
    /// Contracting. Corners have more edges the more there are, the wider the floor and the more jagged its outline.
    pub const GRAPH: f64 = 0.43e-6;
    pub const TIPS_POWER: f64 = 1.28;
    pub const JAGGEDNESS_POWER: f64 = 0.58;
    /// Labelling. Islands in open ground leave no narrow passes to serve as hubs.
    pub const LABELS: f64 = 0.03e-6;
    pub const ISLANDS_POWER: i32 = 2;
    pub const OPENNESS_POWER: i32 = 3;
    /// What is left of each without diagonal steps, where many routes tie and so share their hubs.
    pub const FOUR_WAY_GRAPH: f64 = 0.7;
    pub const FOUR_WAY_LABELS: f64 = 0.15;
    /// At any angle: for each corner, since none is contracted, and as a multiple of the time for eight ways.
    pub const TAUT_CORNER: f64 = 10e-6;
    pub const TAUT: f64 = 2.0;
}

pub(super) struct Census {
    cells: u64,
    floor: u64,
    /// The sides that floor shares with wall.
    outline: u64,
    /// The squares of two by two cells that have no wall, and that have one.
    open_squares: u64,
    tips: u64,
    /// The separate pieces of floor, less the walls that floor goes all round (Euler's number).
    pieces_less_islands: i64,
}

impl Census {
    pub fn new(bitmap: &Bitmap) -> Self {
        let (words, stride) = (bitmap.words(), bitmap.stride());
        let (mut floor, mut pairs, mut tips) = (0, 0, 0);
        let count = |bits: u64| bits.count_ones() as u64;
        let with_next = |words: &[u64]| (words[0], right_neighbours(words[0], words[1]));
        for (above, below) in words.windows(2).zip(words[stride..].windows(2)) {
            // The cells of a square of two by two, in reading order.
            let ((a, b), (c, d)) = (with_next(above), with_next(below));
            floor += count(a);
            pairs += count(a & b) + count(a & c);
            tips += count(a & b & (c ^ d) | c & d & (a ^ b));
        }
        let open_squares = open_squares(words, &words[stride..]) as u64;
        let pieces_less_islands = (floor + open_squares) as i64 - pairs as i64;
        Self {
            cells: (bitmap.rows() * bitmap.cols()) as u64,
            floor,
            outline: 4 * floor - 2 * pairs,
            open_squares,
            tips,
            pieces_less_islands,
        }
    }

    /// False only if the floor has a loop.
    pub fn may_be_forest(&self) -> bool {
        self.open_squares == 0 && self.pieces_less_islands > 0
    }

    /// Whether the floor, which has so many `components`, has no loop.
    pub fn is_forest(&self, components: usize) -> bool {
        self.open_squares == 0 && self.pieces_less_islands == components as i64
    }

    /// The memory that a preparation may take by default. Walls scattered over open ground need the longest labels.
    pub fn budget(&self) -> usize {
        let is_jagged = self.tips as f64 >= SCATTERED_TIPS_A_SIDE * self.outline as f64;
        let is_scattered = is_jagged && self.open_squares as f64 >= OPEN_GROUND * self.floor as f64;
        let squares = (self.cells as f64 / BUDGET_CELLS).max(1.0);
        (squares * if is_scattered { SCATTERED_BUDGET } else { BUDGET }).min(LARGEST_BUDGET) as usize
    }

    /// The time of a preparation for any-angle routes.
    pub fn taut_seconds(&self) -> f64 {
        fit::TAUT_CORNER * self.tips as f64 + fit::TAUT * self.seconds(Moves::Eight)
    }

    /// The time of any other preparation.
    pub fn seconds(&self, moves: Moves) -> f64 {
        let [cells, floor, outline, tips] = [self.cells, self.floor, self.outline, self.tips].map(|n| n.max(1) as f64);
        if self.may_be_forest() {
            return fit::FOREST * cells;
        }
        let (width, jaggedness, openness) = (floor / outline, tips / outline, self.open_squares as f64 / floor);
        let islands = -self.pieces_less_islands.min(0) as f64;
        let contracting = fit::GRAPH * tips.powf(fit::TIPS_POWER) * width * jaggedness.powf(fit::JAGGEDNESS_POWER);
        let graph = fit::SIGHT * cells + contracting;
        let labels = fit::LABELS * islands.powi(fit::ISLANDS_POWER) * width * openness.powi(fit::OPENNESS_POWER);
        if moves == Moves::Four { fit::FOUR_WAY_GRAPH * graph + fit::FOUR_WAY_LABELS * labels } else { graph + labels }
    }
}
