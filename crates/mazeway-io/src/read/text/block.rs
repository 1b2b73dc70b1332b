//! Block mazes and matrices: a character or an entry for each cell.

use mazeway::Cell;

use super::game::Game;
use super::leftovers::Leftovers;
use super::usual::SOLID;
use super::walls::Terrain;
use super::{BLANK, Census, Clues, Notes, Outline, Reading, Stated, Table, costs, flaws, is_undeclared};
use crate::maze::{Placement, Source, Split, Standing};
use crate::{Dialect, Error, Maze, ReadOptions, Unit};

pub(super) fn read(table: &mut Table, notes: Notes, options: &ReadOptions) -> Result<Reading, Error> {
    if table.split == Split::Characters && options.dialect != Some(Dialect::Block) {
        table.drop_spacing()?;
    }
    let priced = costs::of_symbols(table, options)?;
    let (given, declared) = (table.codes_of(options.walls.as_deref()), table.codes_of(options.floor.as_deref()));
    let legend = notes.wall().map(|symbol| table.symbols.code(symbol));
    let mut game = Game::new(table, &options.rules);
    let (table, census, outline) = (&*table, &Census::take(table)?, Outline::of(table));
    game.take_usual_symbols(census, &options.rules, &[&given[..], &declared].concat());
    let (ruled, portals) = (game.codes(), game.portals(census)?);
    let is_number = |code| table.symbols.value(code).is_some();
    let is_priced = |code| priced.iter().any(|&(other, _)| other == code) || options.costs.values && is_number(code);
    let free = census.those(|code| !is_priced(code) && !declared.contains(&code) && !ruled.contains(&code));
    // In a title such as `Level 2 - obstacles`, the number may happen to be a mark's.
    let legend = legend.filter(|&code| census.count(code) > usize::from(code > b'1' && is_number(code)));
    let stated = &Stated::in_notes(notes, Cell::new(table.rows.len(), table.cols), None);
    let terrain = Terrain { census, outline, free, legend, stated, outermost: table.tally(outline.cells()) };

    let (walls, other_walls) = if options.walls.is_some() { (given, Vec::new()) } else { terrain.walls(options)? };
    let main_floor = terrain.floor_beside(&walls);
    let blanks_are_floor = !walls.contains(&BLANK) && (main_floor == BLANK || declared.contains(&BLANK));
    let lacking = if blanks_are_floor || walls.contains(&BLANK) { None } else { flaws::lacking_cell(table) };
    let has_margin = || table.rows.iter().any(|row| row.width() < table.cols || row.get(0) == BLANK);
    let blanks_are_wall = !blanks_are_floor && (lacking.is_some() || has_margin());
    let mut floor = table.floor(&[&walls[..], if blanks_are_wall { &[BLANK] } else { &[] }].concat())?;

    // Pac-Man eats the dots on his floor, and flees the G. A floor that is drawn solid may be more wall.
    let is_pac_man = walls == *b"%" && census.count(b'P') > 0;
    let is_floor =
        |code| if is_pac_man { b"Ggo".contains(&code) } else { code == main_floor && !table.symbols.is(code, SOLID) };
    let mut others = terrain.those(|code| !walls.contains(&code) && !is_floor(code));
    let (mut clues, openings) =
        (Clues::default(), outline.openings(|cell| floor.get(cell)).filter(|_| table.floors.is_none()));
    clues.add_marks(census, &others, is_pac_man, |cell| cell)?;
    if openings.is_some() {
        outline.close_margin(table, &mut floor, clues.marked_cells())?;
    }
    // Coordinates, labels and corners say nothing of which floor they mean.
    if table.floors.is_none() {
        clues.add_stated(stated, |cell| floor.get(cell));
        clues.add_labels(table, notes, |cell| cell);
        openings.iter().for_each(|openings| clues.add_openings(openings));
        clues.add_corners_of(&floor, !blanks_are_floor && !notes.is_long());
    }
    let mut ends = clues.settle();
    if table.floors.is_some() {
        ends.put_on_floors();
    }

    others.retain(|&code| !clues.marks.contains(&code));
    let keyless = options.rules.keys.then(|| game.take_lone_letters(table, &mut others)).flatten();
    let leftovers = Leftovers::new(census, &others, Some(&walls), &declared);
    flaws::check_entries(&leftovers, lacking, options)?;
    if is_undeclared(options) && !declared.contains(&BLANK) {
        let has_solid_walls = walls.iter().any(|&code| table.symbols.is(code, SOLID));
        flaws::check_shape(&leftovers, &walls, openings.is_some() || has_solid_walls && !notes.is_long())?;
    }
    let mut rivals = Vec::new();
    if options.walls.is_none() {
        leftovers.check_for_rules(&ends, &game)?;
        // 1 is a wall beside 0, but beside other numbers it may as well be a cost.
        let may_be_costs =
            openings.is_none() && is_number(main_floor) && census.count(b'0') == 0 && !options.costs.values;
        rivals.extend(may_be_costs.then(|| (costs::offer(), Standing::Close)));
        rivals.extend(other_walls.iter().map(|(other, standing)| (leftovers.with_only(other), *standing)));
        rivals.extend(leftovers.doubts(lacking.is_some()).map(|offer| (offer, Standing::Close)));
    }

    let is_matrix = !table.split.is_packed() || options.costs.values || walls.iter().any(|&code| is_number(code));
    let reason = if options.walls.is_some() || options.costs.values { "" } else { terrain.reason(&walls) };
    let reading = table.describe(if is_matrix { "matrix" } else { "block maze" }, &walls) + reason;
    let source = Source::Text(table.drawing(Placement::Cells { pitch: table.pitch })?);
    let mut maze = Maze::new(costs::grid(table, floor, &priced, options)?, Unit::Cell, ends, reading, source);
    maze.rivals.own = match walls.is_empty() {
        true => leftovers.as_floor(&terrain.those(|code| !clues.marks.contains(&code))),
        false => leftovers.with_only(&walls),
    };
    let lacks = lacking.map(|cell| format!("{} is missing, and was taken for wall", table.place(cell)));
    maze.remarks.extend(leftovers.remark().into_iter().chain(lacks).chain(clues.remarks).chain(keyless));
    Ok((game.give_to(maze, census, portals)?, rivals))
}
