//! Which cells are joined, found out region by region as queries need it.

use super::Map;
use crate::bitmap::{low_bits, ones};
use crate::meter::{Halt, Meter};
use crate::{Bitmap, Cell, Diagonal};

/// Labels for the runs of floor within each word. A region is labelled whole or not at all, so cells whose labels
/// differ aren't joined, also when one has none.
#[derive(Default)]
pub(super) struct Regions {
    /// The floor's stamp, and whether touching corners join.
    valid_for: (u64, bool),
    /// For each word, where the labels of its runs begin; zero until one is needed.
    first: Vec<u32>,
    used_words: Vec<u32>,
    labels: Vec<u32>,
    /// The number of runs in each region, whose label is its position plus one.
    sizes: Vec<usize>,
    /// The start of a search that failed. Its regions are labelled only if another query follows.
    failed: Option<Cell>,
    /// The goals of that search. After an edit, a query for the same ones looks at regions before it searches.
    suspects: Vec<Cell>,
}

impl Regions {
    /// Notes that no route joins `start` to `goals`.
    pub(super) fn note_failure(&mut self, map: Map, start: Cell, goals: &[Cell]) {
        self.adopt(map);
        self.failed = Some(start);
        goals.clone_into(&mut self.suspects);
    }

    /// Whether it is known that no route joins `start` to `goals`.
    #[inline]
    pub(super) fn separate(&mut self, map: Map, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<bool, Halt> {
        if self.valid_for != validity(map) {
            if self.suspects != goals {
                return Ok(false);
            }
            self.note_failure(map, start, goals);
        }
        let floor = map.floor.bits();
        if let Some(start) = self.failed.take() {
            let goals = self.suspects.clone();
            // Whichever side is smaller will do, so try both with ever more patience.
            let mut limit = 256;
            while !(self.label_all(floor, &[start], limit, meter)? || self.label_all(floor, &goals, limit, meter)?) {
                limit *= 8;
            }
        }
        let label = self.label(floor, start);
        let separate = goals.iter().all(|&goal| self.label(floor, goal) != label);
        if !separate && self.suspects == goals {
            self.suspects.clear();
        }
        Ok(separate)
    }

    /// The cells that `start` is joined to, as a function from a word of the floor to those of its bits.
    /// The meter is charged the same whether or not they were known.
    pub(super) fn around<'a>(
        &'a mut self,
        map: Map<'a>,
        start: Cell,
        meter: &mut Meter,
    ) -> Result<impl Fn(usize) -> u64 + 'a, Halt> {
        self.adopt(map);
        let floor = map.floor.bits();
        match self.label(floor, start) {
            0 => _ = self.label_all(floor, &[start], usize::MAX, meter)?,
            label => meter.spend(self.sizes[label as usize - 1])?,
        }
        let label = self.label(floor, start);
        Ok(move |at: usize| {
            let (word, first) = (floor.words()[at], self.first[at] as usize);
            let runs = ones(if first == 0 { 0 } else { run_starts(word) }).zip(&self.labels[first..]);
            runs.filter(|&(_, &known)| known == label).fold(0, |joined, (bit, _)| joined | run_from(word, bit))
        })
    }

    fn adopt(&mut self, map: Map) {
        if self.valid_for != validity(map) {
            let words = map.floor.bits().words().len();
            self.used_words.drain(..).for_each(|at| self.first[at as usize] = 0);
            if self.first.len() < words {
                self.first = vec![0; words];
            }
            self.labels.clear();
            self.labels.push(0);
            self.sizes.clear();
            (self.valid_for, self.failed) = (validity(map), None);
        }
    }

    #[inline]
    fn label(&self, floor: &Bitmap, cell: Cell) -> u32 {
        let index = floor.index(cell);
        match self.first[index / 64] as usize {
            0 => 0,
            first => self.labels[first + runs_up_to(floor.words()[index / 64], index % 64) - 1],
        }
    }

    /// Labels the regions of `cells`, unless that takes more than `limit` runs.
    fn label_all(&mut self, floor: &Bitmap, cells: &[Cell], mut limit: usize, meter: &mut Meter) -> Result<bool, Halt> {
        let mut runs = Vec::new();
        for &cell in cells {
            if self.label(floor, cell) != 0 {
                continue;
            }
            runs.clear();
            let whole = self.flood(floor, cell, limit, &mut runs, meter);
            if whole != Ok(true) {
                runs.iter().for_each(|&index| *self.label_mut(floor, index as usize) = 0);
                return whole;
            }
            self.sizes.push(runs.len());
            limit -= runs.len();
        }
        Ok(true)
    }

    /// Gives the next label to the region of `cell`, and lists where its `runs` begin, as far as `limit` of them.
    fn flood(
        &mut self,
        floor: &Bitmap,
        cell: Cell,
        limit: usize,
        runs: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (words, stride, corners_join) = (floor.words(), floor.stride(), self.valid_for.1);
        let label = self.sizes.len() as u32 + 1;
        let mut reach = |at: usize, bits: u64, runs: &mut Vec<u32>| {
            for bit in ones(run_starts(words[at] & bits)) {
                if std::mem::replace(self.label_mut(floor, at * 64 + bit), label) == 0 {
                    let begin = 63 - (run_starts(words[at]) & low_bits(bit + 1)).leading_zeros() as usize;
                    runs.push((at * 64 + begin) as u32);
                }
            }
        };
        reach(floor.index(cell) / 64, 1 << (cell.col % 64), runs);
        let mut done = 0;
        while let Some(&index) = runs.get(done).filter(|_| done < limit) {
            meter.spend(1)?;
            done += 1;
            let at = index as usize / 64;
            let run = run_from(words[at], index as usize % 64);
            let touched = if corners_join { run | run << 1 | run >> 1 } else { run };
            reach(at - stride, touched, runs);
            reach(at + stride, touched, runs);
            if run & (1 | 1 << 63) != 0 {
                for &at in &[at, at - stride, at + stride][..if corners_join { 3 } else { 1 }] {
                    reach(at - 1, run << 63, runs);
                    reach(at + 1, run >> 63, runs);
                }
            }
        }
        Ok(done == runs.len())
    }

    #[inline]
    fn label_mut(&mut self, floor: &Bitmap, index: usize) -> &mut u32 {
        let (at, word) = (index / 64, floor.words()[index / 64]);
        if self.first[at] == 0 {
            self.first[at] = self.labels.len() as u32;
            self.used_words.push(at as u32);
            self.labels.resize(self.labels.len() + runs_up_to(word, 63), 0);
        }
        &mut self.labels[self.first[at] as usize + runs_up_to(word, index % 64) - 1]
    }
}

/// Under every other rule a diagonal step has a way round by two straight ones.
#[inline]
fn validity(map: Map) -> (u64, bool) {
    (map.floor.stamp(), map.rule == Diagonal::Always)
}

#[inline]
fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

#[inline]
fn runs_up_to(word: u64, bit: usize) -> usize {
    (run_starts(word) << (63 - bit)).count_ones() as usize
}

/// The unbroken set bits of `word` from `bit` upward.
#[inline]
fn run_from(word: u64, bit: usize) -> u64 {
    word & !word.wrapping_add(1 << bit)
}
