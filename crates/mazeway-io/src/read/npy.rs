//! NumPy's `.npy`, read by npyz.

use std::fmt::{Display, Write};
use std::io::Cursor;

use mazeway::Cell;
use mazeway::internal::Grow;
use npyz::{DType, Deserialize, NpyFile, TypeChar, half::f16};

use super::foreign::{damaged, guarded};
use super::{entries, text};
use crate::{Error, Maze, Offer, ReadOptions};

const ARRAY: &str = "the array";
const MAX_CELLS: usize = 50_000_000;
/// A plain array's header is some 128 bytes with two brackets. npyz would parse one of any length and depth.
const LONGEST_HEADER: usize = 4096;
const MOST_BRACKETS: usize = 8;
/// A last axis that is no longer than this holds colours, or a room's sides, and is no row of a maze.
const MOST_CHANNELS: u64 = 4;

type File<'a> = NpyFile<Cursor<&'a [u8]>>;

/// Where one grid lies among the array's items.
struct Slice {
    size: Cell,
    first: u64,
    /// The items from one row to the next, and from one column.
    strides: [u64; 2],
    /// How many such grids follow one another, and the items from each to the next.
    floors: (u64, u64),
}

pub(super) fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Maze, Error> {
    options.check_no_parts("an array")?;
    check_header(&bytes)?;
    let (csv, is_stack) = guarded(ARRAY, || {
        let file = NpyFile::new(Cursor::new(&bytes[..])).map_err(|why| damaged(ARRAY, why))?;
        let is_stack = file.shape().iter().filter(|&&length| length != 1).count() > 2;
        Ok((as_csv(file, bytes.len(), options)?, is_stack))
    })?;
    drop(bytes);
    text::read(csv, &ReadOptions { maze: options.maze.filter(|_| !is_stack), ..options.clone() })
}

fn check_header(bytes: &[u8]) -> Result<(), Error> {
    let (length, rest) = match bytes.get(6..).unwrap_or_default() {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => (u32::MAX, bytes),
    };
    let header = rest.get(..length as usize).ok_or_else(|| damaged(ARRAY, "its header has no end"))?;
    let brackets = header.iter().filter(|byte| b"([{".contains(byte)).count();
    if header.len() > LONGEST_HEADER || brackets > MOST_BRACKETS { Err(holds("records")) } else { Ok(()) }
}

fn holds(what: &str) -> Error {
    Error::unsupported(format!("the array holds {what}; save one of numbers, booleans or characters"))
}

fn as_csv(file: File, file_size: usize, options: &ReadOptions) -> Result<Vec<u8>, Error> {
    let DType::Plain(kind) = file.dtype() else { return Err(holds("records")) };
    let item_size = kind.num_bytes().filter(|_| !kind.uses_pickled_array());
    let item_size = item_size.ok_or_else(|| holds("Python objects, which could run code if they were unpickled"))?;
    if file.shape().iter().fold(item_size as u64, |size, &length| size.saturating_mul(length)) > file_size as u64 {
        return Err(damaged(ARRAY, format!("{file_size} bytes can't hold the shape {:?}", file.shape())));
    }
    let is_text = matches!(kind.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr);
    let slice = &slice(&file, is_text, options)?;
    match (kind.type_char(), item_size) {
        (TypeChar::Bool, _) => write(file, slice, |flag: bool| u8::from(flag)),
        (TypeChar::Int, 1) => write(file, slice, |number: i8| number),
        (TypeChar::Int, 2) => write(file, slice, |number: i16| number),
        (TypeChar::Int, 4) => write(file, slice, |number: i32| number),
        (TypeChar::Int, 8) => write(file, slice, |number: i64| number),
        (TypeChar::Uint, 1) => write(file, slice, |number: u8| number),
        (TypeChar::Uint, 2) => write(file, slice, |number: u16| number),
        (TypeChar::Uint, 4) => write(file, slice, |number: u32| number),
        (TypeChar::Uint, 8) => write(file, slice, |number: u64| number),
        (TypeChar::Float, 2) => write(file, slice, |number: f16| number),
        (TypeChar::Float, 4) => write(file, slice, |number: f32| number),
        (TypeChar::Float, 8) => write(file, slice, |number: f64| number),
        (TypeChar::UnicodeStr, _) => write(file, slice, |text: String| text),
        (TypeChar::ByteStr, _) => write(file, slice, |text: Vec<u8>| String::from_utf8_lossy(&text).into_owned()),
        _ => Err(holds(&format!("items of the type {kind}"))),
    }
}

/// Axes of length 1 count for nothing. Of three others, the first numbers the mazes or the floors.
fn slice(file: &File, is_text: bool, options: &ReadOptions) -> Result<Slice, Error> {
    let axes = file.shape().iter().copied().zip(file.strides().iter().copied());
    let mut floors = (1, 0);
    let (first, rows, cols) = match axes.filter(|&(length, _)| length != 1).collect::<Vec<_>>()[..] {
        _ if file.len() < 2 => return Err(Error::unsupported("the array has too few items to be a maze")),
        [lines] if is_text => (0, lines, (1, 0)),
        [cols] => (0, (1, 0), cols),
        [rows, cols] => (0, rows, cols),
        [stack, rows, cols] if options.rules.floors => {
            floors = stack;
            (0, rows, cols)
        }
        [(count, stride), rows, cols] if cols.0 > MOST_CHANNELS => (chosen(count, options.maze)? * stride, rows, cols),
        _ => {
            return Err(Error::unsupported(format!(
                "the array's shape is {:?}, which is no grid and no stack of grids; save one channel, or a PNG",
                file.shape()
            )));
        }
    };
    if rows.0.saturating_mul(cols.0).saturating_mul(floors.0) > MAX_CELLS as u64 {
        let (size, limit) = (format!("{}x{}", floors.0 * rows.0, cols.0), MAX_CELLS / 1_000_000);
        return Err(Error::too_large(format!(
            "the array is too large: {size}, where the limit is {limit} million cells"
        )));
    }
    Ok(Slice { size: Cell::new(rows.0 as usize, cols.0 as usize), first, strides: [rows.1, cols.1], floors })
}

/// The place of the wanted one in a stack of `count`.
fn chosen(count: u64, maze: Option<usize>) -> Result<u64, Error> {
    let cause = format!("the array is a stack of {count} grids");
    let offers = (1..=count).take(Error::MAX_OFFERS);
    let offers = offers.map(|number| Offer::new(format!("the maze is grid {number}")).with("maze", number));
    match maze {
        Some(number) if (1..=count).contains(&(number as u64)) => Ok(number as u64 - 1),
        Some(_) => Err(Error::bad_option(cause).offering(offers)),
        None => Err(text::with_floors_offer(Error::ambiguous(cause).offering(offers), std::iter::empty())),
    }
}

fn write<T: Deserialize, D: Display>(file: File, slice: &Slice, show: fn(T) -> D) -> Result<Vec<u8>, Error> {
    let mut items = file.data::<T>().map_err(|why| damaged(ARRAY, why))?;
    let mut csv = Vec::new();
    for first in (0..slice.floors.0).map(|floor| slice.first + floor * slice.floors.1) {
        let floor = entries::csv(slice.size, |cell, text| {
            let at = first + cell.row as u64 * slice.strides[0] + cell.col as u64 * slice.strides[1];
            let item = items.read_at(at).map_err(|why| damaged(ARRAY, why))?;
            write!(text, "{}", show(item)).map_err(|why| damaged(ARRAY, why))
        })?;
        if csv.is_empty() {
            csv = floor;
        } else {
            csv.make_room(floor.len() + 1)?;
            csv.extend(b"\n".iter().chain(&floor));
        }
    }
    Ok(csv)
}
