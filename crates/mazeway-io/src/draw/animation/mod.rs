//! A search as it unfolds: its state after each step, and a GIF of it all.
//!
//! ```
//! use mazeway_io::draw::animation::{Playback, Watch};
//!
//! let maze = mazeway_io::parse("#####\n#S.E#\n#####\n", &Default::default())?;
//! let events: Vec<String> = Playback::new(&maze, &Watch::default())?.map(|event| event.to_string()).collect();
//! assert_eq!(events, ["push 1,1 start", "push 1,2 right", "push 1,3 right", "goal 1,3"]);
//! # Ok::<(), mazeway_io::Error>(())
//! ```

#[cfg(feature = "pictures")]
mod canvas;
mod caption;
#[cfg(feature = "pictures")]
mod film;
mod marks;
mod playback;
mod search;

#[cfg(feature = "pictures")]
pub use film::gif;
#[cfg(feature = "pictures")]
pub(crate) use film::gif_until;
pub use marks::{Glance, Mark};
pub use playback::{Counts, Playback};
pub use search::{Entry, Method, Watch};
