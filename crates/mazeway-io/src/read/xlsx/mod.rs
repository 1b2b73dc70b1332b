//! Excel workbooks. A sheet may show its maze in its values, its colours or its borders; each is put as text, and read
//! as any text is.

mod borders;
mod colours;
mod sheet;

use mazeway::Choice;

use super::parts::Parts;
use super::{entries, text};
use crate::maze::{Rival, Standing};
use crate::{Dialect, Error, ErrorKind, Maze, Offer, ReadOptions};
use sheet::{Area, Drawn, Sheet, Workbook};

/// A layer that uses fewer than one cell for this many of another's only annotates it.
const ANNOTATION: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Values,
    Colours,
    Borders,
}

impl Choice for Layer {
    const OPTION: &'static str = "layer";
    const NAMES: &'static [(&'static str, Self)] =
        &[("values", Self::Values), ("colours", Self::Colours), ("borders", Self::Borders)];
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Maze, Error> {
    let rest = ReadOptions { sheet: None, layer: None, ..options.clone() };
    rest.check_no_parts("a workbook")?;
    let layer = options.layer.as_deref().map(Layer::named).transpose()?;
    let mut workbook = Workbook::open(bytes)?;
    let names = &workbook.sheet_names();
    Parts { noun: "sheet", names }.choose(options.sheet.as_deref(), 0..names.len(), |at| {
        let sheet = workbook.sheet(&names[at])?;
        layer.map_or_else(|| read_likeliest(&sheet, &rest), |layer| layer.read(&sheet, &rest))
    })
}

/// Of the layers that make a maze, one that shows its ends wins. The others are its rivals.
fn read_likeliest(sheet: &Sheet, options: &ReadOptions) -> Result<Maze, Error> {
    let used = [
        (Layer::Borders, borders::count(sheet)?),
        (Layer::Values, sheet.cells.iter().filter(|cell| !cell.value.is_empty()).count()),
        (Layer::Colours, sheet.cells.iter().filter(|cell| cell.look.is_painted()).count()),
    ];
    let most = used.iter().map(|&(_, count)| count).fold(1, usize::max);
    let layers = used.into_iter().filter(|&(_, count)| ANNOTATION * count >= most);
    let mut readings: Vec<_> = layers.map(|(layer, _)| (layer, layer.read(sheet, options))).collect();
    readings.sort_by_key(|(_, reading)| match reading {
        Ok(maze) => usize::from(maze.start().is_none()),
        Err(error) => 2 + usize::from(error.kind() == ErrorKind::Unsupported),
    });
    let mut readings = readings.into_iter();
    let (layer, winner) = readings.next().ok_or_else(|| Error::unsupported("the sheet is empty"))?;
    let mut maze = match winner {
        Err(error) if readings.len() > 0 => {
            let own = error.offers().into_iter().map(|offer| layer.offer().and(offer));
            return Err(error.offering(own.chain(readings.map(|(other, _)| other.offer()))));
        }
        winner => winner?,
    };
    for (other, reading) in readings {
        match reading {
            Ok(rival) if rival.grid.floor() == maze.grid.floor() => continue,
            Ok(rival) => {
                maze.rivals.own = layer.offer().and(maze.rivals.own);
                maze.rivals.others.push(Rival::new(other.offer(), Standing::Close, move || Ok(rival.clone())));
            }
            Err(_) => {}
        }
        maze.remarks.push(format!("the sheet's {} were left out", other.name()));
    }
    Ok(maze)
}

impl Layer {
    fn named(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().find(|&&(known, _)| known == name.replace("colors", "colours"));
        found.map(|&(_, layer)| layer).ok_or_else(|| {
            Error::bad_option(format!("a sheet has no layer {name:?}"))
                .offering(Self::NAMES.iter().map(|(_, layer)| layer.offer()))
        })
    }

    fn offer(self) -> Offer {
        Offer::new(format!("the maze is in the sheet's {}", self.name())).with("layer", self.name())
    }

    fn read(self, sheet: &Sheet, options: &ReadOptions) -> Result<Maze, Error> {
        let mut options = options.clone();
        let drawn = match self {
            Self::Values => values(sheet)?,
            Self::Colours => {
                options.dialect.get_or_insert(Dialect::Block);
                options.walls.get_or_insert("#".into());
                colours::draw(sheet)?
            }
            Self::Borders => {
                options.dialect.get_or_insert(Dialect::Lines);
                borders::draw(sheet)?
            }
        };
        let Drawn { text, area, legend } =
            drawn.ok_or_else(|| Error::unsupported(format!("the sheet has no {}", self.name())))?;
        let origin = format!("the {} of {area}{legend}", self.name());
        match text::read(text, &options) {
            Ok(maze) => Ok(Maze { reading: format!("{}, from {origin}", maze.reading), ..maze }),
            Err(Error::Input { kind, cause, offers }) => {
                Err(Error::Input { kind, cause: format!("in {origin}: {cause}"), offers })
            }
            Err(error) => Err(error),
        }
    }
}

fn values(sheet: &Sheet) -> Result<Option<Drawn>, Error> {
    let filled = sheet.cells.iter().filter(|cell| !cell.value.is_empty());
    let Some(area) = Area::around(filled.clone().map(|cell| cell.place))? else { return Ok(None) };
    let mut filled = filled.peekable();
    let text = entries::csv(area.size, |place, text| {
        text.extend(filled.next_if(|cell| area.within(cell.place) == Some(place)).map(|cell| &*cell.value));
        Ok(())
    })?;
    Ok(Some(Drawn { text, area, legend: String::new() }))
}
