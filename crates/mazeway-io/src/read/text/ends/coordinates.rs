//! The ends that the text around a maze gives as pairs of numbers.

use mazeway::Cell;

use super::{Clue, Clues};
use crate::maze::span;
use crate::read::text::notes::{Notes, tokens};
use crate::read::text::score::Evidence::{self, Hint, RowAndCol, XAndY};
use crate::read::text::usual::Role;

pub struct Stated {
    /// The start's two numbers, and those of the goals.
    ends: [Vec<usize>; 2],
    /// Which number comes first, where that is known.
    order: Option<Evidence>,
    /// Words say that the numbers are the ends.
    is_named: bool,
    /// The numbers can be little else than the ends.
    pub is_trusted: bool,
    is_beside_array: bool,
    /// The numbers on lines of their own, other than a size or an axis.
    bare: Vec<usize>,
    has_other_numbers: bool,
    size: Cell,
}

impl Stated {
    /// Ends such as `start: 1,1` or `"goal": {"x": 7, "y": 3}`; or else bare numbers, after any that give the `size`.
    pub fn in_notes(notes: Notes, size: Cell, order_if_bare: Option<Evidence>) -> Self {
        let numbers = |line: &str| tokens(line).filter_map(|token| token.parse().ok()).collect::<Vec<usize>>();
        let counts_up = |numbers: Vec<usize>| numbers.len() > 2 && numbers.is_sorted_by(|a, b| b.wrapping_sub(*a) == 1);
        let lines = || notes.lines().filter(|line| !counts_up(numbers(line)));
        let is_bare = |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;()[]x".contains(&byte));
        let is_side = |number: &usize| [size.row, size.col].contains(number);
        let mut bare: Vec<_> = lines().filter(is_bare).flat_map(numbers).collect();
        bare.drain(..bare.iter().take(2).take_while(|number| is_side(number)).count());
        let (named, order) = named(notes);
        let is_named = named.iter().any(|numbers| !numbers.is_empty());
        let (ends, order) = match bare[..] {
            [.., a, b, c, d] if !is_named => ([vec![a, b], vec![c, d]], order_if_bare),
            [a, b] if !is_named => ([vec![a, b], Vec::new()], order_if_bare),
            _ => (named, order),
        };
        let has_other_numbers = lines().flat_map(numbers).filter(|number| !is_side(number)).count() > 1;
        let (is_trusted, is_beside_array) = (is_named || bare.len() == 4, notes.is_beside_array);
        Self { ends, order, is_named, is_trusted, is_beside_array, bare, has_other_numbers, size }
    }

    pub fn fits(&self, is_floor: impl Fn(Cell) -> bool) -> bool {
        !self.placings(0, is_floor).is_empty()
    }

    /// The ends in each order that puts them on the floor, counted from `first`. An array is indexed by row if that fits.
    fn placings(&self, first: usize, is_floor: impl Fn(Cell) -> bool) -> Vec<(Evidence, [Vec<Cell>; 2])> {
        let cell = |order, pair: &[usize; 2]| {
            let [a, b] = pair.map(|number| number.wrapping_sub(first));
            if order == XAndY { Cell::new(b, a) } else { Cell::new(a, b) }
        };
        let cells =
            |order, numbers: &Vec<_>| numbers.as_chunks().0.iter().map(|pair| cell(order, pair)).collect::<Vec<_>>();
        let is_usable = |&cell: &Cell| cell.row < self.size.row && cell.col < self.size.col && is_floor(cell);
        let orders = [RowAndCol, XAndY].into_iter().filter(|&order| self.order.is_none_or(|known| known == order));
        let placings = orders.map(|order| (order, self.ends.each_ref().map(|numbers| cells(order, numbers))));
        let fitting = placings.filter(|(_, ends)| ends.iter().flatten().all(is_usable));
        fitting.take(if self.is_beside_array { 1 } else { 2 }).collect()
    }
}

/// The numbers that follow a word for the start, and for a goal; and their order if a word such as `x` gives it.
fn named(notes: Notes) -> ([Vec<usize>; 2], Option<Evidence>) {
    let (mut ends, mut order) = ([Vec::new(), Vec::new()], None);
    for text in [notes.before, notes.after] {
        let (mut role, mut depth, mut column_comes_first) = (None::<Role>, 0, None);
        for token in tokens(text) {
            let is = |names: &[&str]| names.iter().any(|name| token.eq_ignore_ascii_case(name));
            let is_key = |_: &Role| text[span(text, token).end..].trim_start().starts_with([':', '=']);
            let word = Role::of_word(token).filter(|_| !is(&["in", "out"])).or(Role::of_letter(token).filter(is_key));
            let Some(numbers) = word.or(role).map(|role| &mut ends[role as usize]) else { continue };
            match token.parse::<usize>() {
                _ if word.is_some() => (role, depth) = (word, 0),
                // Named numbers are put in the order row,col.
                Ok(number) if numbers.len() % 2 == 1 && column_comes_first.take() == Some(true) => {
                    numbers.insert(numbers.len() - 1, number)
                }
                Ok(number) => numbers.push(number),
                _ if is(&["x", "col", "column", "c", "y", "row", "r"]) => {
                    (column_comes_first, order) =
                        (column_comes_first.or(Some(!is(&["y", "row", "r"]))), Some(RowAndCol))
                }
                _ if is(&["[", "{", "("]) => depth += 1,
                _ if is(&["]", "}", ")"]) => depth -= 1,
                _ if token == "\n" && (depth > 0 || numbers.len() < 2) => {}
                _ if is(&["at", "is", "pos", "position", "point", "cell"]) => {}
                _ => role = None,
            }
        }
    }
    let [start, goals] = ends;
    ([if start.len() == 2 { start } else { Vec::new() }, if goals.len() % 2 == 0 { goals } else { Vec::new() }], order)
}

impl Clues {
    /// Adds the `stated` ends in each order that puts them on the floor, and as a hint if they do so counted from 1.
    pub fn add_stated(&mut self, stated: &Stated, is_floor: impl Fn(Cell) -> bool) {
        let (first, counted) = if stated.fits(&is_floor) { (0, "") } else { (1, " counted from 1") };
        let is_trusted = first == 0 && stated.is_trusted;
        for (order, ends) in stated.placings(first, &is_floor) {
            let spelled = if order == XAndY { ", as x,y" } else { ", as row,col" };
            let spelled = if stated.order == Some(RowAndCol) { "" } else { spelled };
            let (name, evidence) =
                (format!("the coordinates in the file{spelled}{counted}"), if is_trusted { order } else { Hint });
            for (cells, role) in ends.into_iter().zip([Role::Start, Role::Goal]).filter(|(cells, _)| !cells.is_empty())
            {
                self.all.push(Clue::new(cells, Some(role), evidence, &name));
            }
        }
        (self.has_misfit, self.has_other_numbers) = (stated.is_named && !is_trusted, stated.has_other_numbers);
        let unused = stated.bare.first().filter(|_| stated.is_named || !is_trusted);
        self.remarks.extend(unused.map(|first| format!("the numbers beside the maze, from {first} on, were not used")));
    }
}
