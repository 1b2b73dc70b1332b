//! A search, stopped after some step.

use mazeway::settings::Setting;
use mazeway_io::draw::animation::{Entry, Mark, Playback};
use wasm_bindgen::prelude::*;

use crate::answer::each_cell;
use crate::errors::Thrown;
use crate::maze::Maze;
use crate::values::{array, object, settings, to_js};

#[wasm_bindgen]
impl Maze {
    /// The search that the options of watching give, after no more than so many `steps`.
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(&self, options: &JsValue, steps: usize, max_entries: usize) -> Result<JsValue, Thrown> {
        let mut playback = Playback::new(&self.0, &settings(options)?)?;
        playback.by_ref().take(steps).for_each(drop);
        // A search that has just popped its last cell learns that it is over only when it looks for another.
        if steps > 0 && playback.entries().next().is_none() && playback.clone().next().is_none() {
            playback.next();
        }
        let (counts, solution) = (playback.counts(), playback.solution()?);
        let marks = each_cell(self.0.grid(), |cell| name(playback.glance(cell, 1).mark))?;
        let route = solution.outcome.route();
        Ok(object([
            ("steps", (counts.steps as f64).into()),
            ("visited", counts.reached.into()),
            ("waiting", (counts.reached - counts.popped).into()),
            ("hasEnded", counts.ended.into()),
            ("moves", counts.moves.into()),
            ("cost", route.map(|route| route.cost()).into()),
            ("route", array(route.iter().flat_map(|route| route.corners()).map(|cell| to_js(cell.value())))),
            ("active", to_js(playback.active().value())),
            ("caption", playback.caption().into()),
            ("marks", marks.into_iter().collect::<String>().into()),
            ("entries", array(playback.entries().take(max_entries).map(entry))),
        ]))
    }
}

fn name(mark: Mark) -> char {
    match mark {
        Mark::Done => 'd',
        Mark::Frontier => 'f',
        Mark::Stack(way) | Mark::Route(way) => way.letters().chars().next().unwrap_or(' '),
        _ => ' ',
    }
}

fn entry(Entry { cell, direction, estimate }: Entry) -> JsValue {
    object([
        ("cell", to_js(cell.value())),
        ("move", direction.map(|way| way.name()).into()),
        ("estimate", estimate.into()),
    ])
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Frame {
    steps: number; visited: number; waiting: number; hasEnded: boolean; moves?: number; cost?: number;
    route: [number, number][]; active: [number, number]; caption: string;
    /** A letter a cell: d if done with, f if waiting, U, R, D or L for the move made from it, else a space. */
    marks: string;
    entries: { cell: [number, number]; move?: string; estimate?: number }[];
}";
