//! How large a grid may be.

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 2_000_000_000;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 30_000_000;

/// The most stops, keys and doors among which an order is planned. Stops in a given order alone have no limit.
pub const MAX_STOPS: usize = 1000;
