//! The formats that have a feature of their own, and those that are named but not read.

mod common;
mod damage;
mod npy;
mod pdf;
mod svg;
mod tiff;
mod tiled;
mod unread;
mod xlsx;
