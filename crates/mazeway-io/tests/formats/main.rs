//! The formats that have a feature of their own, and those that are named but not read.

mod common;
mod pdf;
mod svg;
mod tiff;
mod unread;
