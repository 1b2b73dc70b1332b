//! Reads mazes from text and pictures, and draws their routes.
//!
//! ```
//! use mazeway_io::{Query, ReadOptions};
//!
//! let maze = mazeway_io::parse("#####\n#S.E#\n#####\n", &ReadOptions::default())?;
//! let solution = maze.solve(&Query::default())?;
//! assert_eq!(solution.outcome.route().map(|route| route.moves()), Some(2));
//! # Ok::<(), mazeway_io::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `pictures` (default) | Reading pictures, and drawing PNG, SVG and GIF |
//! | `webp`, `ros` (default) | Reading WebP pictures, and ROS maps |
//! | `svg`, `pdf`, `tiff`, `npy`, `xlsx`, `tiled` | Reading that kind of file; `all-formats` is all eight |
//! | `files` (default) | `read` and `Maze::save`. Nothing else touches a file |
//! | `shapes` (default) | Any-angle routes, turns and clearance |
//! | `rules` (default) | Floors, hexagons, wrapping, links, one-way cells, keys and stops |
//! | `serde` | `Serialize` and `Deserialize` for cells, routes and options |

pub mod draw;
mod error;
#[cfg(feature = "files")]
mod files;
mod generate;
mod interrupt;
mod maze;
mod memory;
mod read;
pub mod report;
mod solve;
mod view;

pub use error::{Error, ErrorKind, Fix, Offer};
#[cfg(feature = "files")]
pub use files::read;
pub use generate::{generate, generate_until, write_generated};
pub use maze::{Frame, Maze, Span, Stroke, Unit};
pub use read::{Costs, Dialect, FileRules, Outside, ReadOptions, Unknown, parse};
pub use solve::{
    Algorithm, Blockers, Distances, Errands, Movement, Place, Query, Reach, Region, Routes, Solution, Stops,
};
pub use view::{FileKind, View};

/// What the command and the bindings share. It is no part of the API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "pictures")]
    pub use crate::draw::picture::scene::{Scene, corridor_width, route_line};
    pub use crate::draw::text::rows::RowWriter;
    #[cfg(feature = "files")]
    pub use crate::files::Output;
    pub use crate::generate::Design;
    pub use crate::maze::Stored;
    pub use crate::memory::check_room;
    pub use crate::read::{needs_all_formats, parse_with};
    pub use crate::report::json::{RouteFields, write_line as write_json_line};
}
