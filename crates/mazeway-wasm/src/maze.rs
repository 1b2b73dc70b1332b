//! Mazes that are read or generated, their solutions, and their drawings.

use js_sys::{Function, Uint8Array};
use mazeway::generate::Recipe;
use mazeway::settings::Setting;
use mazeway::{Cell, Choice};
use mazeway_io::internal::{Design, Scene, corridor_width, parse_with, route_line};
use mazeway_io::report::{self, Format};
use mazeway_io::{Error, ErrorKind, FileKind, Frame, ReadOptions, Unit, draw};
use wasm_bindgen::prelude::*;

use crate::answer::{self, each_cell};
use crate::errors::Thrown;
use crate::values::{array, object, settings, to_js};

/// Whether reading these bytes takes the module with all formats.
#[wasm_bindgen(js_name = needsAllFormats)]
pub fn needs_all_formats(bytes: &[u8]) -> bool {
    mazeway_io::internal::needs_all_formats(bytes)
}

#[wasm_bindgen]
pub struct Maze(pub(crate) mazeway_io::Maze);

#[wasm_bindgen]
pub struct Solution(mazeway_io::Solution);

#[wasm_bindgen]
impl Maze {
    /// `open` gives the bytes of a file that a map names, or nothing.
    pub fn read(
        bytes: Vec<u8>,
        options: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "(name: string) => Uint8Array | undefined")] open: &Function,
    ) -> Result<Self, Thrown> {
        let mut open = |name: &str| {
            let bytes = open.call1(&JsValue::NULL, &name.into()).ok().and_then(|it| it.dyn_into::<Uint8Array>().ok());
            let cause = || format!("the map names {name:?}, which must be given with it");
            bytes.map(|bytes| bytes.to_vec()).ok_or_else(|| Error::new(ErrorKind::Unsupported, cause()))
        };
        Ok(Self(parse_with(bytes, &settings(options)?, &mut open)?))
    }

    pub fn generate(rows: usize, cols: usize, options: &JsValue) -> Result<Self, Thrown> {
        let Design { style, recipe } = settings(options)?;
        Ok(Self(mazeway_io::generate(&Recipe { rows, cols, ..recipe }, style)?))
    }

    #[wasm_bindgen(js_name = fromCosts)]
    pub fn from_costs(costs: Vec<f64>, rows: usize, cols: usize) -> Result<Self, Thrown> {
        Ok(Self(mazeway::Grid::from_costs(rows, cols, costs)?.into()))
    }

    /// A copy with the `paint` of some reading options, which saves reading the file again.
    pub fn painted(&self, options: &JsValue) -> Result<Self, Thrown> {
        Ok(Self(self.0.clone().painted(&settings::<ReadOptions>(options)?.paint)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Facts")]
    pub fn facts(&self) -> JsValue {
        let maze = &self.0;
        object([
            ("rows", maze.rows().into()),
            ("cols", maze.cols().into()),
            ("floorRows", maze.grid().floor_rows().into()),
            ("start", to_js(maze.start().value())),
            ("goals", to_js(maze.goals().to_vec().value())),
            ("reading", maze.reading().into()),
            ("remarks", array(maze.remarks())),
            ("isPicture", maze.is_picture().into()),
            ("resolution", maze.frame().map(Frame::resolution).into()),
            ("pose", maze.frame().map(|frame| array(frame.origin())).into()),
            ("hasRooms", (maze.unit() == Unit::Room).into()),
        ])
    }

    /// 1 for each wall of the grid, in which the walls between rooms have cells too.
    pub fn walls(&self) -> Result<Vec<u8>, Thrown> {
        Ok(each_cell(self.0.grid(), |cell| self.0.grid().is_wall(cell).into())?)
    }

    /// What each cell of that grid costs: infinite for a wall.
    pub fn costs(&self) -> Result<Vec<f64>, Thrown> {
        Ok(each_cell(self.0.grid(), |cell| self.0.grid().cost(cell))?)
    }

    #[wasm_bindgen(unchecked_return_type = "[number, number]")]
    pub fn snap(&self, row: usize, col: usize) -> JsValue {
        to_js(self.0.snap(Cell::new(row, col)).value())
    }

    pub fn solve(&self, options: &JsValue) -> Result<Solution, Thrown> {
        Ok(Solution(self.0.solve(&settings(options)?)?))
    }

    /// The puzzle, as a file with that extension holds it.
    pub fn write(&self, extension: &str) -> Result<Vec<u8>, Thrown> {
        self.written(None, extension)
    }

    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(&self, as_understood: bool, longest: usize) -> Result<JsValue, Thrown> {
        let Scene { width, height, rgba, origin, pitch, middles } = Scene::new(&self.0, as_understood, longest)?;
        Ok(object([
            ("width", width.into()),
            ("height", height.into()),
            ("rgba", js_sys::Uint8ClampedArray::from(&rgba[..]).into()),
            ("origin", origin.into()),
            ("pitch", pitch.into()),
            ("middles", js_sys::Float32Array::from(&middles[..]).into()),
            ("corridor", corridor_width(&self.0).into()),
        ]))
    }

    /// `Maze::write` would bring along the animations and the heat maps, which make the module too large.
    fn written(&self, answer: Option<(&mazeway_io::Solution, Format)>, extension: &str) -> Result<Vec<u8>, Thrown> {
        let (maze, solution, mut file) = (&self.0, answer.map(|answer| answer.0), Vec::new());
        match (FileKind::named(extension)?, answer) {
            (FileKind::Png, _) => draw::picture::png(maze, solution, &mut file)?,
            (FileKind::Svg, _) => draw::picture::svg(maze, solution, &mut file)?,
            (_, Some((solution, format))) => report::write(maze, solution, format, false, &mut file)?,
            (_, None) => draw::text::map(maze, None, false, &mut file)?,
        }
        Ok(file)
    }
}

#[wasm_bindgen]
impl Solution {
    pub fn route(&self) -> Result<Vec<f64>, Thrown> {
        Ok(answer::route(&self.0.outcome)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Itinerary | undefined")]
    pub fn itinerary(&self) -> Result<JsValue, Thrown> {
        Ok(crate::itinerary::itinerary(&self.0)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&self, maze: &Maze) -> JsValue {
        object([
            ("start", to_js(self.0.start.value())),
            ("goal", to_js(self.0.goal().value())),
            ("stops", to_js(self.0.outcome.route().map_or(Vec::new(), |route| route.stops().to_vec()).value())),
            ("summary", report::summary(&maze.0, &self.0).into()),
            ("account", report::account(&maze.0, &self.0).into()),
            ("waypoints", self.0.waypoints().map(|points| array(points.map(array))).into()),
            ("remarks", array(report::remarks(&maze.0, &self.0))),
        ])
    }

    /// The `x` and `y` of each point of the line that shows the route.
    pub fn line(&self, maze: &Maze) -> Result<Vec<f64>, Thrown> {
        Ok(route_line(&maze.0, &self.0)?.into_flattened())
    }

    /// The solution, as a file with that extension holds it. Text is in `format`.
    pub fn write(&self, maze: &Maze, extension: &str, format: &str) -> Result<Vec<u8>, Thrown> {
        maze.written(Some((&self.0, Format::named(format)?)), extension)
    }
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Facts {
    rows: number; cols: number; floorRows?: number; start?: [number, number]; goals: [number, number][];
    reading: string; remarks: string[]; isPicture: boolean; hasRooms: boolean;
    resolution?: number; pose?: [number, number, number];
}
export interface Report {
    start: [number, number]; goal: [number, number]; summary: string; account: string; remarks: string[];
    stops: [number, number][]; waypoints?: [number, number][];
}
export interface Scene {
    width: number; height: number; rgba: Uint8ClampedArray<ArrayBuffer>; origin: number; pitch: number; corridor: number;
    middles: Float32Array;
}";
