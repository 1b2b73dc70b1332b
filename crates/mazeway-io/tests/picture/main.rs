//! Reading pictures, and drawing them.

mod blocks;
mod clutter;
mod damage;
mod drawing;
mod ends;
mod formats;
mod offers;
mod photos;
mod render;
mod ros;
