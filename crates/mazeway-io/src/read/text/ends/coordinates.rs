//! The ends that the text around a maze gives as pairs of numbers.

use mazeway::Cell;

use super::{Clue, Clues};
use crate::maze::span;
use crate::read::text::notes::{Notes, tokens};
use crate::read::text::score::Evidence::{self, RowAndCol, XAndY};
use crate::read::text::usual::Role;

pub struct Stated {
    /// The start's two numbers, and those of the goals.
    ends: [Vec<usize>; 2],
    /// Which number comes first, where that is known.
    order: Option<Evidence>,
    /// Words say that the numbers are the ends.
    is_named: bool,
    is_beside_array: bool,
    /// The numbers on lines of their own, other than a size or an axis.
    bare: Vec<usize>,
    has_other_numbers: bool,
    size: Cell,
}

impl Stated {
    /// Ends such as `start: 1,1` or `"goal": {"x": 7, "y": 3}`; or else bare numbers, after any that give the `size`.
    pub fn in_notes(notes: Notes, size: Cell) -> Self {
        let numbers = |line: &str| tokens(line).filter_map(|token| token.parse().ok()).collect::<Vec<usize>>();
        let is_axis = |line: &&str| {
            numbers(line).len() > 2 && numbers(line).windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
        };
        let is_bare = |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;()[]x".contains(&byte));
        let mut bare: Vec<_> = notes.lines().filter(|line| is_bare(line) && !is_axis(line)).flat_map(numbers).collect();
        let is_side = |number: &usize| [size.row, size.col].contains(number);
        bare.drain(..bare.iter().take(2).take_while(|number| is_side(number)).count());
        let others = notes.lines().filter(|line| !is_axis(line)).flat_map(numbers).filter(|number| !is_side(number));
        let (mut ends, order) = named(notes);
        ends[0].truncate(if ends[0].len() == 2 { 2 } else { 0 });
        ends[1].truncate(if ends[1].len().is_multiple_of(2) { usize::MAX } else { 0 });
        let is_named = ends.iter().any(|numbers| !numbers.is_empty());
        match bare[..] {
            [.., a, b, c, d] if !is_named => ends = [vec![a, b], vec![c, d]],
            [a, b] if !is_named => ends[0] = vec![a, b],
            _ => {}
        }
        Self {
            ends,
            order,
            is_named,
            is_beside_array: notes.is_beside_array,
            bare,
            has_other_numbers: others.count() > 1,
            size,
        }
    }

    pub fn take_bare_numbers_as_x_and_y(&mut self) {
        self.order = self.order.or((!self.is_named).then_some(XAndY));
    }

    /// Whether the numbers can be little else than the ends.
    pub fn is_trusted(&self) -> bool {
        self.is_named || self.bare.len() == 4
    }

    pub fn fits(&self, is_floor: impl Fn(Cell) -> bool) -> bool {
        !self.orders(0, &is_floor).is_empty()
    }

    /// The orders that put all the ends on the floor, counted from `first`. An array is indexed by row if that fits.
    fn orders(&self, first: usize, is_floor: impl Fn(Cell) -> bool) -> Vec<Evidence> {
        let is_usable = |&cell: &Cell| cell.row < self.size.row && cell.col < self.size.col && is_floor(cell);
        let fits = |&order: &Evidence| {
            self.order.is_none_or(|known| known == order) && self.cells(order, first).iter().flatten().all(is_usable)
        };
        [RowAndCol, XAndY].into_iter().filter(fits).take(if self.is_beside_array { 1 } else { 2 }).collect()
    }

    /// The start and the goals, if the numbers are in that `order` and count from `first`.
    fn cells(&self, order: Evidence, first: usize) -> [Vec<Cell>; 2] {
        let cell = |pair: &[usize; 2]| {
            let [a, b] = pair.map(|number| number.wrapping_sub(first));
            if order == XAndY { Cell::new(b, a) } else { Cell::new(a, b) }
        };
        self.ends.each_ref().map(|numbers| numbers.as_chunks().0.iter().map(cell).collect())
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
            if word.is_some() {
                (role, depth) = (word, 0);
                continue;
            }
            let Some(numbers) = role.map(|role| &mut ends[role as usize]) else { continue };
            let is_pair_begun = numbers.len() % 2 == 1;
            match token.parse::<usize>() {
                // Named numbers are put in the order row,col.
                Ok(number) if is_pair_begun && column_comes_first.take() == Some(true) => {
                    numbers.insert(numbers.len() - 1, number)
                }
                Ok(number) => numbers.push(number),
                _ if is(&["x", "col", "column", "c", "y", "row", "r"]) => {
                    column_comes_first = column_comes_first.or(Some(!is(&["y", "row", "r"])));
                    order = Some(RowAndCol);
                }
                _ if is(&["[", "{", "("]) => depth += 1,
                _ if is(&["]", "}", ")"]) => depth -= 1,
                _ if token == "\n" && (depth > 0 || numbers.len() < 2) => {}
                _ if is(&["at", "is", "pos", "position", "point", "cell"]) => {}
                _ => role = None,
            }
        }
    }
    (ends, order)
}

impl Clues {
    /// Adds the `stated` ends in each order that puts them on the floor, and as a hint if they do so counted from 1.
    pub fn add_stated(&mut self, stated: &Stated, is_floor: impl Fn(Cell) -> bool) {
        let first = usize::from(!stated.fits(&is_floor));
        let is_trusted = first == 0 && stated.is_trusted();
        if stated.is_named && !is_trusted {
            self.misfit =
                Some("the ends that the file gives are not all on the floor, as row,col or x,y counted from 0".into());
        }
        for order in stated.orders(first, &is_floor) {
            let spelled = if stated.order == Some(RowAndCol) {
                ""
            } else if order == XAndY {
                ", as x,y"
            } else {
                ", as row,col"
            };
            let name =
                format!("the coordinates in the file{spelled}{}", if first == 1 { " counted from 1" } else { "" });
            let evidence = if is_trusted { order } else { Evidence::Hint };
            for (cells, role) in stated
                .cells(order, first)
                .into_iter()
                .zip([Role::Start, Role::Goal])
                .filter(|(cells, _)| !cells.is_empty())
            {
                self.all.push(Clue { cells, ..Clue::new(Cell::default(), Some(role), evidence, &name) });
            }
        }
        self.has_unread_numbers = stated.has_other_numbers;
        let is_unused = !stated.bare.is_empty() && (stated.is_named || !is_trusted);
        self.remark =
            is_unused.then(|| format!("the numbers beside the maze, from {} on, were not used", stated.bare[0]));
    }
}
