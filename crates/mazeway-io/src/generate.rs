//! New mazes, as a [`Maze`] and as text.

use std::io::Write;

use mazeway::generate::Recipe;
use mazeway::{Cell, Choice};

use crate::draw::text::rows::RowWriter;
use crate::maze::{Ends, Source, Style};
use crate::{Error, Maze, Unit};

mazeway::settings! {
    /// The arguments of [`generate`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Design under "Maze" {
        /// Draw the walls as # blocks, which are cells, or between rooms as +---+ lines or box drawing.
        style: Style = Style::default(), shown as "STYLE";
    }
    includes {
        /// Which maze to make.
        recipe: Recipe;
    }
}

/// Makes a maze, which is drawn in `style` and counts its cells as that drawing would if it were read: characters for
/// [`Style::Block`], rooms for the others.
///
/// ```
/// use mazeway::generate::Recipe;
/// use mazeway_io::{Query, draw::text::Style};
///
/// let maze = mazeway_io::generate(&Recipe::new(20, 30, 1), Style::Lines)?;
/// assert_eq!(maze.solve(&Query::default())?.goal(), (19, 29).into());
/// # Ok::<(), mazeway_io::Error>(())
/// ```
pub fn generate(recipe: &Recipe, style: Style) -> Result<Maze, Error> {
    generate_until(recipe, style, &mut || false)
}

/// Like [`generate`], with a check as in [`Recipe::grid_until`].
pub fn generate_until(recipe: &Recipe, style: Style, interrupted: &mut dyn FnMut() -> bool) -> Result<Maze, Error> {
    let grid = recipe.grid_until(interrupted)?;
    let (unit, start, goal) = match style {
        Style::Block => (Unit::Cell, recipe.entrance(), recipe.exit()),
        Style::Lines | Style::Box => (Unit::Room, Cell::new(0, 0), Cell::new(recipe.rows - 1, recipe.cols - 1)),
    };
    let ends = Ends::pair(start, goal, "the two openings", true);
    let reading = format!("{} maze from seed {}", recipe.algorithm.name(), recipe.seed);
    Ok(Maze::new(grid, unit, ends, reading, Source::Grid(style)))
}

/// Makes a maze and writes it as text, without keeping its grid. Eller's takes memory proportional to one row.
pub fn write_generated(recipe: &Recipe, style: Style, out: &mut dyn Write) -> Result<(), Error> {
    recipe.check()?;
    let mut writer = RowWriter::new(style, recipe.grid_size().1, out);
    recipe.each_row(&mut || false, |floor| writer.row(floor).map_err(Error::from))?;
    writer.finish()?;
    Ok(())
}
