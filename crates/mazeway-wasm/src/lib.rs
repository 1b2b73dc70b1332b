//! Mazeway as WebAssembly. `web/library` makes these bindings the npm package, and `web/site` the page.
#![cfg_attr(not(feature = "page"), allow(dead_code, reason = "each module needs only some of the conversions"))]

mod answer;
#[cfg(feature = "full")]
mod board;
mod errors;
#[cfg(feature = "engine")]
mod grid;
#[cfg(any(feature = "full", feature = "page"))]
mod itinerary;
#[cfg(feature = "page")]
mod lesson;
#[cfg(feature = "page")]
mod maze;
#[cfg(feature = "engine")]
mod packed;
#[cfg(feature = "full")]
mod prepared;
#[cfg(feature = "reader")]
mod specs;
mod values;

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

/// Grows the memory so that it holds so many more bytes, without touching them. Growing it by a little for each new
/// grid would take longer than the searches, since each step sets off JavaScript's collector.
#[wasm_bindgen]
pub fn reserve(bytes: usize) {
    // Without it, all is merely slower.
    let _ = mazeway_io::internal::check_room(bytes);
}

/// The bytes that are in use.
#[wasm_bindgen]
pub fn allocated() -> usize {
    MEMORY.allocated()
}
