//! What the corners alone don't tell of a route with leaps, floors or stops.

use js_sys::Int32Array;
use mazeway::Cell;
use mazeway::internal::{OutOfMemory, collected};
use mazeway_io::Solution;
use wasm_bindgen::prelude::*;

use crate::values::object;

/// Undefined for a plain route.
pub fn itinerary(solution: &Solution) -> Result<JsValue, OutOfMemory> {
    let Some(route) = solution.outcome.route().filter(|route| mazeway::internal::StoredCourse::of(route).is_some())
    else {
        return Ok(JsValue::UNDEFINED);
    };
    let flat = |cells: &mut dyn Iterator<Item = Cell>| {
        let numbers = collected(cells.flat_map(|cell| solution.position(cell).numbers()).map(|number| number as i32))?;
        Ok(JsValue::from(Int32Array::from(&numbers[..])))
    };
    Ok(object([
        ("cells", flat(&mut route.cells())?),
        ("corners", flat(&mut route.corners())?),
        ("stops", flat(&mut route.stops().iter().copied())?),
        ("turns", route.turns().into()),
        ("exact", route.is_exact().into()),
    ]))
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Itinerary { cells: Int32Array; corners: Int32Array; stops: Int32Array; turns: number; exact: boolean }";
