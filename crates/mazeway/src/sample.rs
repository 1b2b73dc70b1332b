//! Where to look when judging a grid from a few of its places.

/// 2³² over the golden ratio.
const GOLDEN_STEP: u32 = 0x9E37_79B9;

/// Places below `count`, without end. Evenly spaced ones could all fall on a maze's walls; multiples of the golden
/// ratio spread evenly whatever the pattern.
pub(crate) fn scattered_places(count: usize) -> impl Iterator<Item = usize> {
    (1u32..).map(move |turn| ((u64::from(turn.wrapping_mul(GOLDEN_STEP)) * count as u64) >> u32::BITS) as usize)
}
