//! The Euclidean distance from each cell to the nearest of a set, row by row (Meijster and others 2000).

use std::ops::Range;

use crate::bits::either_side;
use crate::memory::{Grow, OutOfMemory, filled};

pub(crate) struct DistanceTransform<'a> {
    /// The members among 64 rows of a column, given that column and the number of the word.
    members: &'a dyn Fn(usize, usize) -> u64,
    cols: Range<usize>,
    words: Range<usize>,
    /// For each column, the rows of its last member above the row in hand, and of its first from that row on.
    gaps: Vec<[Option<usize>; 2]>,
    lowest: Vec<Parabola>,
    /// Those of them that lie behind the column in hand.
    passed: usize,
}

impl<'a> DistanceTransform<'a> {
    /// Counts the members in these `cols`, and in these `words` of each.
    pub fn new(
        members: &'a dyn Fn(usize, usize) -> u64,
        cols: Range<usize>,
        words: Range<usize>,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self { members, gaps: filled([None, Some(0)], cols.len())?, cols, words, lowest: Vec::new(), passed: 0 })
    }

    /// Goes on to a later `row`.
    pub fn move_to(&mut self, row: usize) -> Result<(), OutOfMemory> {
        self.lowest.clear();
        self.passed = 0;
        for (col, gap) in self.cols.clone().zip(&mut self.gaps) {
            if gap[1].is_some_and(|below| below <= row) {
                *gap = either_side(row, self.words.clone(), |at| (self.members)(col, at)).0;
            }
            let Some(down) = gap.iter().flatten().map(|member| member.abs_diff(row)).min() else { continue };
            let next = Parabola { col: col as i64, height: (down as i64).pow(2) };
            while self.lowest.last_chunk().is_some_and(|&[a, b]| b.is_hidden_by(a, next)) {
                self.lowest.pop();
            }
            self.lowest.try_push(next)?;
        }
        Ok(())
    }

    /// The squared distance at a later `col` of that row; the largest number if there is no member.
    #[inline]
    pub fn at(&mut self, col: usize) -> i64 {
        while let [first, second, ..] = self.lowest[self.passed..]
            && second.at(col) <= first.at(col)
        {
            self.passed += 1;
        }
        self.lowest.get(self.passed).map_or(i64::MAX, |nearest| nearest.at(col))
    }
}

/// The squared distance from each cell of a row to the nearest member in one column.
#[derive(Clone, Copy)]
struct Parabola {
    col: i64,
    height: i64,
}

impl Parabola {
    fn at(self, col: usize) -> i64 {
        (col as i64 - self.col).pow(2) + self.height
    }

    /// Whether one of those on its `left` and on its `right` is as low everywhere.
    fn is_hidden_by(self, left: Self, right: Self) -> bool {
        let rise = |from: Self, to: Self| i128::from(to.at(0) - from.at(0));
        rise(left, self) * i128::from(right.col - self.col) >= rise(self, right) * i128::from(self.col - left.col)
    }
}
