//! Reading queries from a Moving AI scenario or a CSV.

use std::io::Read;

use mazeway::{Cell, Position};
use mazeway_io::{Error, ErrorKind};

use super::header::Header;
use super::records::{Line, Records, SEPARATORS};

/// How far down a header may stand, below a title and notes.
const HEAD_LINES: usize = 16;
const FIELD_NAMES: [&str; 4] = ["start_row", "start_col", "goal_row", "goal_col"];
const FLOOR_FIELDS: &str = "start_floor,start_row,start_col,goal_floor,goal_row,goal_col";
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
/// The most characters of a bad field that its message shows.
const SHOWN: usize = 40;

/// The start and the goal, or what is wrong with them.
type Ends<End = Position> = Result<(End, End), String>;

pub struct Query<End> {
    /// Where it begins in the file.
    pub line: u64,
    pub ends: Ends<End>,
}

#[derive(Clone, Copy)]
enum Layout {
    /// `bucket map width height x y x y cost`, or in version 0 the same without the width and the height.
    Scenario { has_size: bool },
    /// Four numbers and nothing else.
    Bare,
    /// A header of `width` fields puts the [`FIELD_NAMES`] in these `places`.
    Named { places: [usize; 4], width: usize, separator: char },
}

pub struct Queries<R> {
    records: Records<R>,
    layout: Layout,
    /// The map's rows and columns, which a scenario must agree with.
    size: Cell,
    /// A query is then six numbers, with a floor before each row.
    has_floors: bool,
}

impl<R: Read> Queries<R> {
    /// Reads as far as the first query. What stands above a header is a title; without one, it is bad queries.
    pub fn new(source: R, Position { floor, cell: size }: Position) -> Result<Self, Error> {
        let (mut queries, mut head) = (
            Self { records: Records::new(source), layout: Layout::Bare, size, has_floors: floor.is_some() },
            Vec::new(),
        );
        while head.len() < HEAD_LINES
            && let Some(line) = queries.records.line()?
        {
            if let Some(declared) = queries.declared_by(&line)? {
                (queries.layout, head) = (declared, Vec::new());
            } else if !queries.is_filler(&line.text) {
                let is_query = queries.begins_with(&line)?;
                head.push(line);
                if is_query {
                    break;
                }
            }
        }
        queries.records.put_back(head);
        Ok(queries)
    }

    pub fn next(&mut self) -> Result<Option<Query<Position>>, Error> {
        while let Some(Line { number, text }) = self.records.line()? {
            if !self.is_filler(&text) {
                return Ok(Some(Query { line: number, ends: self.parse(&text)? }));
            }
        }
        Ok(None)
    }

    /// Whether a line is empty, a comment, or a spreadsheet's note of its separator.
    fn is_filler(&mut self, line: &str) -> bool {
        // A quote that stands alone opens a field.
        let is_empty = line.trim_start_matches([' ', '\t', ',', ';', '"', '\x1a']).is_empty()
            && line.matches('"').count().is_multiple_of(2);
        is_empty || line.starts_with("sep=") || line.trim_start().starts_with('#') && !self.is_row(line)
    }

    /// Whether the `#` that a line begins with is part of a field: a spreadsheet's error, or a name such as `#1`.
    fn is_row(&mut self, line: &str) -> bool {
        let (layout, fields) = (self.layout, self.records.fields(line, self.separator(line)).unwrap_or_default());
        let begins_with_name = || match layout {
            Layout::Named { places, width, .. } if fields.len() == width && !places.contains(&0) => {
                !line.starts_with("# ") && ends(places.map(|place| fields[place])).is_ok()
            }
            _ => false,
        };
        fields.first().is_some_and(|first| SPREADSHEET_ERRORS.contains(first)) || begins_with_name()
    }

    fn declared_by(&mut self, line: &Line) -> Result<Option<Layout>, Error> {
        // NumPy writes a header as a comment.
        let text = line.text.trim_start_matches(['#', ' ']);
        if let Some(version) = text.to_lowercase().strip_prefix("version") {
            return Ok(Some(Layout::Scenario { has_size: version.trim().parse() != Ok(0.0) }));
        }
        let separator = separator_in(text);
        let names = self.records.fields(text, separator).unwrap_or_default();
        match Header::of(&names) {
            Header::Columns(places) if self.has_floors && places != [1, 2, 4, 5] => {
                let cause = format!("on a map with floors, the columns of the queries must be {FLOOR_FIELDS}");
                Err(Error::new(ErrorKind::Ambiguous, cause))
            }
            Header::Columns(places) => Ok(Some(Layout::Named { places, width: names.len(), separator })),
            Header::Unclear if text.len() == line.text.len() || separator != ' ' => {
                let (number, names) = (line.number, FIELD_NAMES.join(", "));
                let cause =
                    format!("line {number} of the queries doesn't tell which columns are {names}; name them so");
                Err(Error::new(ErrorKind::Ambiguous, cause))
            }
            Header::Unclear | Header::None => Ok(None),
        }
    }

    /// Whether `line` is a query. As the first, it tells a scenario that has no header, and one for another map.
    fn begins_with(&mut self, Line { number, text }: &Line) -> Result<bool, Error> {
        let is_row = |has_size| scenario_row(text, has_size).is_some();
        if let (Layout::Bare, Some(has_size)) =
            (self.layout, [true, false].into_iter().find(|&has_size| is_row(has_size)))
        {
            self.layout = Layout::Scenario { has_size };
        }
        if let Layout::Scenario { has_size } = self.layout
            && let Some((size, _)) = scenario_row(text, has_size)
        {
            let refusal = |why| Error::new(ErrorKind::Unsupported, format!("line {number} of the queries: {why}"));
            return self.check_size(size).map(|()| true).map_err(refusal);
        }
        let fields = self.records.fields(text, self.separator(text)).unwrap_or_default();
        Ok(fields.into_iter().filter_map(whole_number).count() >= FIELD_NAMES.len())
    }

    /// The header's, unless the line does without it, as NumPy's rows may.
    fn separator(&self, line: &str) -> char {
        match self.layout {
            Layout::Named { separator, .. } if separator != ' ' && line.contains([separator, '"']) => separator,
            _ => separator_in(line),
        }
    }

    fn parse(&mut self, line: &str) -> Result<Ends, Error> {
        let (places, width) = match self.layout {
            _ if self.has_floors => {
                let fields = self.records.record(line, self.separator(line))?.unwrap_or_default();
                let numbers: Option<Vec<_>> = fields.into_iter().map(whole_number).collect();
                return Ok(match numbers.as_deref() {
                    Some(&[a, b, c, d, e, f]) => Ok(((a, b, c).into(), (d, e, f).into())),
                    _ => Err(format!("expected {FLOOR_FIELDS}")),
                });
            }
            Layout::Scenario { has_size } => {
                let size = if has_size { "width, height, " } else { "" };
                let row = scenario_row(line, has_size)
                    .ok_or_else(|| format!("expected bucket, map, {size}x, y, x, y and cost"));
                return Ok(
                    row.and_then(|(size, (start, goal))| self.check_size(size).map(|()| (start.into(), goal.into())))
                );
            }
            Layout::Bare => ([0, 1, 2, 3], FIELD_NAMES.len()),
            Layout::Named { places, width, .. } => (places, width),
        };
        let is_bare = matches!(self.layout, Layout::Bare);
        Ok(match self.records.record(line, self.separator(line))? {
            None => Err("a quote is never closed".into()),
            // The ends may have been pushed into other columns.
            Some(fields) if fields.iter().skip(width).any(|field| !field.is_empty()) => Err(match is_bare {
                true => format!("more than four fields, and no header to say which are {}", FIELD_NAMES.join(",")),
                false => format!("more fields than the {width} that the header names"),
            }),
            Some(fields) => ends(places.map(|place| fields.get(place).copied().unwrap_or_default())),
        })
    }

    fn check_size(&self, stated: Option<Cell>) -> Result<(), String> {
        let Some(Cell { row: height, col: width }) = stated.filter(|&stated| stated != self.size) else {
            return Ok(());
        };
        let Cell { row: rows, col: cols } = self.size;
        Err(format!(
            "the scenario is for a map {width} wide and {height} high, but this one is {cols} wide and {rows} high"
        ))
    }
}

fn separator_in(line: &str) -> char {
    let outside_quotes = line.split('"').step_by(2).flat_map(str::chars);
    let likeliest = outside_quotes.filter_map(|symbol| SEPARATORS.iter().position(|&other| other == symbol)).min();
    likeliest.map_or(',', |at| SEPARATORS[at])
}

fn ends(fields: [&str; 4]) -> Ends {
    let number = |at: usize| {
        whole_number(fields[at]).ok_or_else(|| {
            match (FIELD_NAMES[at], fields[at].chars().take(SHOWN).collect::<String>()) {
                (name, field) if field.is_empty() => format!("{name} is missing"),
                (name, field) => format!("{name} must be a whole number from 0, not {field:?}"),
            }
        })
    };
    Ok(((number(0)?, number(1)?).into(), (number(2)?, number(3)?).into()))
}

/// The size that a row states, and its ends. Its words are counted from the right, since a map's name may hold spaces.
fn scenario_row(line: &str, has_size: bool) -> Option<(Option<Cell>, (Cell, Cell))> {
    let mut words = line.split_whitespace().rev().skip(1);
    let mut y_then_x = || Some(Cell::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?));
    let (goal, start) = (y_then_x()?, y_then_x()?);
    let size = if has_size { Some(y_then_x()?) } else { None };
    let (name, _bucket) = (words.next()?, words.next()?);
    // With a number for a name, a short row may as well be any seven numbers.
    (has_size || whole_number(name).is_none()).then_some((size, (start, goal)))
}

/// NumPy and spreadsheets write whole numbers as `3.0` or `3.000e+00`.
fn whole_number(field: &str) -> Option<usize> {
    field.parse().ok().or_else(|| {
        let number: f64 = field.parse().ok()?;
        (f64::from(number as u32) == number).then_some(number as usize)
    })
}
