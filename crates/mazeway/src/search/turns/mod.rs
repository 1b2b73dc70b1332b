//! Routes with few turns.

mod headings;
mod sheet;
mod straightener;

pub(super) use headings::HeadingSearch;
pub(super) use straightener::Straightener;
