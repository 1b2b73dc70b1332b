//! A workbook's cells, read by calamine.

use std::fmt;
use std::io::{self, Cursor, Read};

use calamine::{BorderStyle, Data, FillPattern, Reader, SheetType, Style, Xlsx};
use mazeway::Cell;
use mazeway::internal::Grow;

use crate::Error;
use crate::memory::check_room;
use crate::read::end_names::End;
use crate::read::foreign::{damaged, guarded};

const WORKBOOK: &str = "the workbook";
/// The most cells that a sheet may use, and that the box around them may hold.
const MAX_CELLS: usize = 4_000_000;
/// The most bytes that a workbook may unpack to. calamine itself has no limit.
const MAX_UNPACKED: u64 = 200_000_000;
/// The same for its strings and styles, which are held whole, at up to this many times their size.
const MAX_HELD: u64 = 10_000_000;
const HELD_GAIN: u64 = 50;

pub(super) type Colour = [u8; 3];
pub(super) const BLANK: Colour = [255; 3];

pub(super) struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

pub(super) struct Sheet {
    /// Those that show anything, in reading order.
    pub cells: Vec<Used>,
}

pub(super) struct Used {
    pub place: Cell,
    pub value: Box<str>,
    pub look: Look,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub fill: Colour,
    /// Top, bottom, left and right.
    pub sides: [Weight; 4],
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Weight {
    None,
    Thin,
    Thick,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        guarded(WORKBOOK, || {
            check_unpacked(bytes)?;
            Ok(Self(Xlsx::new(Cursor::new(bytes)).map_err(|why| damaged(WORKBOOK, why))?))
        })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn sheet(&mut self, name: &str) -> Result<Sheet, Error> {
        guarded(WORKBOOK, || {
            let mut reader = self.0.worksheet_cells_reader(name).map_err(|why| damaged(WORKBOOK, why))?;
            let looks: Vec<_> = reader.styles().iter().map(Look::of).collect();
            let (mut cells, mut text_size) = (Vec::new(), 0);
            while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(|why| damaged(WORKBOOK, why))? {
                let (row, col) = cell.get_position();
                let value = Data::from(cell.get_value().clone()).to_string();
                let look = looks.get(style).copied().unwrap_or(Look::PLAIN);
                text_size += value.len() as u64;
                if cells.len() == MAX_CELLS || text_size > MAX_UNPACKED {
                    return Err(too_many_cells());
                }
                if !value.is_empty() || look != Look::PLAIN {
                    cells.try_push(Used { place: Cell::new(row as usize, col as usize), value: value.into(), look })?;
                }
            }
            cells.sort_unstable_by_key(|cell| cell.place);
            cells.dedup_by_key(|cell| cell.place);
            Ok(Sheet { cells })
        })
    }
}

/// Measures each member, since the size that it declares may be false.
fn check_unpacked(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(WORKBOOK, why))?;
    let (mut total, mut held) = (0, 0);
    for at in 0..archive.len() {
        let member = archive.by_index(at).map_err(|why| damaged(WORKBOOK, why))?;
        let is_held = [&b"sharedstrings.xml"[..], b"styles.xml", b"workbook.xml"]
            .iter()
            .any(|name| member.name_raw().to_ascii_lowercase().ends_with(name));
        let size = io::copy(&mut member.take(MAX_UNPACKED + 1 - total), &mut io::sink());
        let size = size.map_err(|why| damaged(WORKBOOK, why))?;
        (total, held) = (total + size, held + if is_held { size } else { 0 });
        if total > MAX_UNPACKED || held > MAX_HELD {
            return Err(Error::too_large(format!(
                "the workbook is too large: it unpacks to over {} MB, or its strings and styles to over {} MB; save \
                 the sheet as CSV",
                MAX_UNPACKED / 1_000_000,
                MAX_HELD / 1_000_000
            )));
        }
    }
    Ok(check_room((2 * total + HELD_GAIN * held) as usize)?)
}

fn too_many_cells() -> Error {
    let limit = MAX_CELLS / 1_000_000;
    Error::too_large(format!("the sheet is too large: it spans over {limit} million cells; save the maze as CSV"))
}

impl Used {
    /// `S` or `G`, if the value names an end.
    pub fn mark(&self) -> Option<u8> {
        End::named(&self.value).map(|end| if end == End::Start { b'S' } else { b'G' })
    }
}

impl Look {
    const PLAIN: Self = Self { fill: BLANK, sides: [Weight::None; 4] };

    fn of(style: &Style) -> Self {
        // A pattern without a colour of its own is black.
        let fill = style.fill.as_ref().filter(|fill| fill.pattern != FillPattern::None);
        let fill =
            fill.map_or(BLANK, |fill| fill.foreground_color.map_or([0; 3], |ink| [ink.red, ink.green, ink.blue]));
        let sides = style.borders.as_ref().map_or(Self::PLAIN.sides, |all| {
            [&all.top, &all.bottom, &all.left, &all.right].map(|side| match side.style {
                _ if side.color.is_some_and(|ink| ink.is_white()) => Weight::None,
                BorderStyle::None => Weight::None,
                BorderStyle::Medium | BorderStyle::Thick | BorderStyle::Double => Weight::Thick,
                _ => Weight::Thin,
            })
        });
        Self { fill, sides }
    }

    pub fn is_painted(self) -> bool {
        self.fill != BLANK
    }
}

/// One layer of a sheet, as text.
pub(super) struct Drawn {
    pub text: Vec<u8>,
    /// The cells that it shows.
    pub area: Area,
    /// What its symbols stand for, in brackets, if they are not the user's.
    pub legend: String,
}

/// A box of cells, shown as a spreadsheet would: `B2:K11`.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub first: Cell,
    pub size: Cell,
}

impl Area {
    pub fn around(places: impl Iterator<Item = Cell>) -> Result<Option<Self>, Error> {
        let corners = places.map(|place| (place, place)).reduce(|(first, last), (place, _)| {
            let least = Cell::new(first.row.min(place.row), first.col.min(place.col));
            (least, Cell::new(last.row.max(place.row), last.col.max(place.col)))
        });
        let Some((first, last)) = corners else { return Ok(None) };
        let size = Cell::new(last.row - first.row + 1, last.col - first.col + 1);
        if size.row.saturating_mul(size.col) > MAX_CELLS {
            Err(too_many_cells())
        } else {
            Ok(Some(Self { first, size }))
        }
    }

    /// A place on the sheet, counted from the first cell, if it lies within.
    pub fn within(self, place: Cell) -> Option<Cell> {
        let cell = Cell::new(place.row.checked_sub(self.first.row)?, place.col.checked_sub(self.first.col)?);
        (cell.row < self.size.row && cell.col < self.size.col).then_some(cell)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(col: usize) -> String {
            let before = (col / 26).checked_sub(1).map(letters).unwrap_or_default();
            format!("{before}{}", char::from(b'A' + (col % 26) as u8))
        }
        let Self { first, size } = self;
        let (left, right) = (letters(first.col), letters(first.col + size.col - 1));
        write!(f, "{left}{}:{right}{}", first.row + 1, first.row + size.row)
    }
}
