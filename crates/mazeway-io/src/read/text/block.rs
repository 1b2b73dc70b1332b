//! Block mazes and matrices: a character or an entry for each cell.

use mazeway::{Bitmap, Cell};

use super::census::Census;
use super::ends::{Clues, Frame, Stated};
use super::leftovers::Leftovers;
use super::notes::Notes;
use super::symbols::BLANK;
use super::table::Table;
use super::usual::SOLID;
use super::walls::{Terrain, Walls};
use super::{Reading, costs, flaws, is_undeclared};
use crate::maze::{Placement, Source, Split, Standing};
use crate::{Dialect, Error, Maze, Offer, ReadOptions, Unit};

pub(super) fn read(table: &mut Table, notes: Notes, options: &ReadOptions) -> Result<Reading, Error> {
    if table.split == Split::Characters && options.dialect != Some(Dialect::Block) {
        table.drop_spacing()?;
    }
    let priced = costs::of_symbols(table, options)?;
    let (given, declared) = (table.codes_of(options.walls.as_deref()), table.codes_of(options.floor.as_deref()));
    let legend = notes.wall().map(|symbol| table.symbols.code(symbol));
    let (table, census) = (&*table, &Census::take(table)?);
    let is_number = |code| table.symbols.value(code).is_some();
    let is_priced = |code| priced.iter().any(|&(other, _)| other == code) || options.costs.values && is_number(code);
    // In a title such as `Level 2 - obstacles`, the number may happen to be a mark's.
    let legend = legend.filter(|&code| census.count(code) > usize::from(code > b'1' && is_number(code)));
    let stated = Stated::in_notes(notes, Cell::new(table.rows.len(), table.cols));
    let terrain = Terrain {
        census,
        free: census.those(|code| !is_priced(code) && !declared.contains(&code)),
        legend,
        stated: &stated,
    };
    let walls =
        if options.walls.is_some() { Walls { codes: given, ..Walls::default() } } else { terrain.walls(options)? };
    let main_floor = terrain.floor_beside(&walls.codes);
    let blanks_are_floor = !walls.codes.contains(&BLANK) && (main_floor == BLANK || declared.contains(&BLANK));
    let mut others = terrain.those(|code| !walls.codes.contains(&code));
    let as_walls = |more: &[u8]| offer_of_walls(table, &[&walls.codes, more].concat());
    let lacking = if blanks_are_floor || walls.codes.contains(&BLANK) { None } else { flaws::lacking_cell(table) };
    let has_blanks = lacking.is_some() || table.rows.iter().any(|row| row.width() < table.cols || row.get(0) == BLANK);
    let mut floor =
        table.floor(&[&walls.codes[..], if has_blanks && !blanks_are_floor { &[BLANK] } else { &[] }].concat())?;

    // Pac-Man eats the dots on his floor, and flees the G.
    let is_pac_man = walls.codes == *b"%" && others.contains(&b'P');
    others.retain(|&code| !(is_pac_man && b"Ggo".contains(&code)));
    let mut clues = Clues::default();
    let marks: Vec<_> = others.iter().copied().filter(|&code| code != main_floor || is_pac_man).collect();
    clues.add_marks(census, &marks, is_pac_man, |cell| cell)?;
    let openings = Frame::enclose(table, &mut floor, clues.marked_cells())?;
    clues.add_stated(&stated, |cell| floor.get(cell));
    clues.add_labels(table, notes, |cell| cell);
    openings.iter().for_each(|openings| clues.add_openings(openings));
    add_corners(&mut clues, &floor, !blanks_are_floor && !notes.is_long());
    let ends = clues.settle();

    others.retain(|&code| (code != main_floor || table.symbols.is(code, SOLID)) && !clues.explains(code, &ends));
    let leftovers = Leftovers::new(census, &others, &declared);
    flaws::check_entries(census, &leftovers, options, as_walls)?;
    if let Some(cell) = lacking.filter(|_| !table.split.is_packed()) {
        let offer = Offer { assumes: "what is missing is wall".into(), ..as_walls(&[BLANK]) };
        return Err(Error::damaged(format!(
            "{} holds nothing, though the table has {} columns",
            table.place(cell),
            table.cols
        ))
        .offering([offer]));
    }
    let mut rivals = Vec::new();
    if options.walls.is_none() {
        if !options.costs.values && leftovers.may_be_costs() {
            let cause = "the grid holds too many different numbers to be walls and floor";
            let as_maze = [&[], &leftovers.doubtful[..]].map(as_walls).into_iter().filter(|_| walls.codes == *b"1");
            return Err(Error::ambiguous(cause).offering([offer_of_costs()].into_iter().chain(as_maze)));
        }
        if is_undeclared(options) {
            let has_solid_walls = walls.codes.iter().any(|&code| table.symbols.is(code, SOLID));
            let is_vouched_for = openings.is_some() || has_solid_walls && !notes.is_long();
            if !declared.contains(&BLANK) {
                flaws::check_shape(table, !walls.codes.is_empty())?;
            }
            if leftovers.are_many() && !is_vouched_for {
                return Err(table.no_maze("too many different symbols"));
            }
        }
        leftovers.check_for_rules(&ends, |codes| Some(as_walls(codes)))?;
        let offer = |codes: &[u8]| {
            if codes.is_empty() { leftovers.as_floor(&walls.codes) } else { offer_of_walls(table, codes) }
        };
        rivals.extend(walls.rivals.iter().map(|(codes, standing)| (offer(codes), *standing)));
        // An end that the user gives may stand on a single symbol, which says nothing about the repeated ones.
        let (single, repeated): (Vec<u8>, Vec<u8>) =
            leftovers.doubtful.iter().partition(|&&code| census.count(code) == 1);
        let doubts = [repeated, single].into_iter().filter(|codes| !codes.is_empty()).map(|codes| as_walls(&codes));
        let blanks = lacking
            .map(|_| Offer { assumes: "what the short lines lack is floor".into(), ..leftovers.as_floor(&[BLANK]) });
        // 1 is a wall beside 0, but beside other numbers it may as well be a cost.
        let may_be_costs =
            openings.is_none() && is_number(main_floor) && census.count(b'0') == 0 && !options.costs.values;
        rivals.extend(doubts.chain(blanks).map(|offer| (offer, Standing::Close)));
        rivals.splice(..0, may_be_costs.then(|| (offer_of_costs(), Standing::Close)));
    }

    let is_numeric = options.costs.values || walls.codes.iter().any(|&code| is_number(code));
    let reading =
        describe(if table.split.is_packed() && !is_numeric { "block maze" } else { "matrix" }, &walls.codes, table);
    let source = Source::Text(table.drawing(Placement::Cells { pitch: table.pitch })?);
    let mut maze =
        Maze::new(costs::grid(table, floor, &priced, options)?, Unit::Cell, ends, reading + walls.reason, source);
    maze.rivals.own = match walls.codes.is_empty() {
        true => leftovers.as_floor(&terrain.those(|code| !clues.explains(code, &maze.ends))),
        false => Offer { assumes: format!("only {} is wall", table.symbols.listed(&walls.codes)), ..as_walls(&[]) },
    };
    let lacks = lacking.map(|cell| format!("{} is missing, and was taken for wall", table.place(cell)));
    maze.remarks.extend(leftovers.remark().into_iter().chain(lacks).chain(clues.remark));
    Ok((maze, rivals))
}

fn offer_of_walls(table: &Table, walls: &[u8]) -> Offer {
    let verb = if walls.len() == 1 { "is the wall" } else { "are walls" };
    Offer::new(format!("{} {verb}", table.symbols.listed(walls))).with("walls", table.list_of(walls))
}

fn offer_of_costs() -> Offer {
    Offer::new("the numbers are costs").with("cost", "values")
}

/// The first and the last cell of the floor, which by custom are the ends if they are the corners of a bare grid.
fn add_corners(clues: &mut Clues, floor: &Bitmap, is_bare: bool) {
    let corner = Cell::new(floor.rows() - 1, floor.cols() - 1);
    let backwards = (0..floor.rows()).rev().flat_map(|row| (0..floor.cols()).rev().map(move |col| Cell::new(row, col)));
    if let (Some(first), Some(last)) = (floor.cells().next(), { backwards }.find(|&cell| floor.get(cell))) {
        clues.add_corners([first, last], is_bare && (first, last) == (Cell::default(), corner));
    }
}

/// The dialect and its walls, for the summary.
pub(super) fn describe(kind: &str, walls: &[u8], table: &Table) -> String {
    match walls {
        [] => format!("{kind} with no wall symbol"),
        _ => format!("{kind} with {} as wall", table.symbols.listed(walls)),
    }
}
