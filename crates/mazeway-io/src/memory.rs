//! Asking for memory ahead of work that would abort without it.

use mazeway::internal::{OutOfMemory, with_capacity};

/// A process that can't have this much more can't report it either, so less isn't worth the asking.
const SMALL: usize = 1 << 16;

/// Fails unless `bytes` more can be had. It goes before a decoder, or a stage of many small buffers, whose own
/// allocations can't fail gently. No page is touched, so it takes microseconds.
#[inline]
pub fn check_room(bytes: usize) -> Result<(), OutOfMemory> {
    if bytes < SMALL { Ok(()) } else { with_capacity::<u8>(bytes).map(|room| drop(std::hint::black_box(room))) }
}
