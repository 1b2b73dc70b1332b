//! Tools that the sibling crates share with the engine. They are no part of the API, and any release may change them.

#[cfg(feature = "threads")]
pub use crate::batch::Sharing;
pub use crate::bits::open_squares;
pub use crate::bucket_queue::{BUCKET_WIDTH, BucketQueue, Entry};
pub use crate::components::{Component, Components, Connectivity, spans};
pub use crate::disjoint_sets::DisjointSets;
pub use crate::flood::Flood;
pub use crate::kernel::Kernel;
pub use crate::memory::{
    Grow, OutOfMemory, collected, copied, filled, lengthen, with_capacity, zeroed, zeroed_if_short,
};
pub use crate::payoff::Payoff;
pub use crate::rules::HAS_RULES;
pub use crate::stored_route::StoredCourse;
