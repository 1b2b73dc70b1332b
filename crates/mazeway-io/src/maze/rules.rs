//! Adding to the rules of a maze that has been read.

use mazeway::internal::HAS_RULES;
use mazeway::settings::Settings;
use mazeway::{Link, Neighbours, Position};

use super::{Maze, Unit};
use crate::Error;

impl Maze {
    /// The same maze with more `neighbours`, which are given in the user's cells.
    pub(crate) fn with_neighbours(self, neighbours: &Neighbours) -> Result<Self, Error> {
        if !HAS_RULES || *neighbours == Neighbours::default() {
            return Ok(self);
        } else if self.unit == Unit::Room {
            neighbours.allow_only(&["link", "jump"], "a maze of rooms and thin walls")?;
        } else if self.is_picture() {
            neighbours.allow_only(&["wrap", "link", "jump"], "a picture")?;
        }
        let neighbours = neighbours.clone();
        self.with_each_reading(move |mut maze| {
            let mut rules = maze.grid.rules().cloned().unwrap_or_default();
            let Neighbours { hex, wrap, links, jumps } = &mut rules.neighbours;
            (*hex, *wrap) = (neighbours.hex.or(*hex), neighbours.wrap.or(*wrap));
            for (own, given) in [(links, &neighbours.links), (jumps, &neighbours.jumps)] {
                given.iter().try_for_each(|&link| maze.link_on_grid(link).map(|link| own.push(link)))?;
            }
            maze.grid = maze.grid.with_rules(rules)?;
            Ok(maze)
        })
    }

    fn link_on_grid(&self, link: Link) -> Result<Link, Error> {
        if self.unit == Unit::Cell {
            return Ok(link);
        }
        let on_grid = |end| self.cell_at("link's end", end).map(|room| Position::from(self.unit.to_grid(room)));
        let cost = Some(link.cost.unwrap_or(1.0) * self.unit.pitch() as f64);
        Ok(Link { from: on_grid(link.from)?, to: on_grid(link.to)?, cost })
    }
}
