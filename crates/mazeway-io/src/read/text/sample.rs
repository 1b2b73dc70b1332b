//! Judging a large input by a few of its parts.

pub const HALF: f32 = 0.5;
/// The share that makes a rule of something, with room for openings, marks and slips.
pub const MOST: f32 = 0.75;

/// Enough lines to tell the usual from the odd one.
const SAMPLE: usize = 24;

/// Some of `items`, evenly spread, with the first and the last.
pub fn sample<T>(items: &[T]) -> impl DoubleEndedIterator<Item = &T> + Clone {
    let count = items.len().min(SAMPLE);
    (0..count).map(move |at| &items[at * (items.len() - 1) / (count - 1).max(1)])
}

/// The most frequent of a few `values`, and the greatest if there is a tie.
pub fn mode(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// `part` as a share of `whole`; 0 of nothing.
pub fn ratio(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// The share of `items` that pass `test`.
pub fn share<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f32 {
    let (passed, all) =
        items.into_iter().fold((0, 0), |(passed, all), item| (passed + usize::from(test(item)), all + 1));
    ratio(passed, all)
}
