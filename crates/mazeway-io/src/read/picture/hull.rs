//! Convex hulls, as a span of columns for each row.

use std::ops::Range;

use crate::maze::pieces::Pieces;

pub(super) struct Hull {
    spans: Vec<Range<usize>>,
}

impl Hull {
    /// Around the pieces that are `chosen`, in a picture of so many `rows`, with `margin` to spare.
    pub fn around(pieces: &Pieces, chosen: &[bool], margin: usize, rows: usize) -> Self {
        let mut extremes = vec![None; rows];
        for (_, row, cols) in pieces.runs().filter(|run| chosen[run.0]) {
            extremes[row].get_or_insert(cols.clone()).end = cols.end;
        }
        let side = |edge: fn(&Range<usize>) -> f64| {
            lower_chain(extremes.iter().enumerate().filter_map(|(row, span)| Some((row, edge(span.as_ref()?)))))
        };
        let (left, right) = (side(|span| span.start as f64), side(|span| -(span.end as f64)));
        let top = extremes.iter().position(Option::is_some).unwrap_or(0);
        let span = |row: usize| {
            // On a convex side, the farthest of the rows within the margin is at either limit, or about here.
            let near =
                (row + margin).checked_sub(top).filter(|_| !left.is_empty() && row < top + left.len() + margin)?;
            let rows = [0, margin, 2 * margin].map(|back| near.saturating_sub(back).min(left.len() - 1));
            let farthest = |side: &[f64]| rows.iter().map(|&at| side[at]).fold(f64::MAX, f64::min) - margin as f64;
            Some(farthest(&left) as usize..(-farthest(&right)).ceil() as usize)
        };
        Self { spans: (0..rows).map(|row| span(row).unwrap_or(0..0)).collect() }
    }

    pub fn area(&self) -> usize {
        self.spans.iter().map(Range::len).sum()
    }

    /// How many pixels of each piece lie within.
    pub fn areas_within(&self, pieces: &Pieces) -> Vec<usize> {
        let mut areas = vec![0; pieces.all.len()];
        for (piece, row, cols) in pieces.runs() {
            areas[piece] += cols.end.min(self.spans[row].end).saturating_sub(cols.start.max(self.spans[row].start));
        }
        areas
    }
}

/// The greatest convex function under some points, at each whole number from the first to the last.
fn lower_chain(points: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
    let mut chain: Vec<(usize, f64)> = Vec::new();
    for point in points {
        while chain.last_chunk().is_some_and(|&[a, b]| slope(a, b) >= slope(b, point)) {
            chain.pop();
        }
        chain.push(point);
    }
    let between = chain.array_windows().flat_map(|&[a, b]| (0..b.0 - a.0).map(move |at| a.1 + at as f64 * slope(a, b)));
    between.chain(chain.last().map(|point| point.1)).collect()
}
