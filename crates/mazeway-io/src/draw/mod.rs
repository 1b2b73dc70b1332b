//! Showing a maze and its solution.

pub mod animation;
#[cfg(feature = "pictures")]
pub mod picture;
pub mod text;
