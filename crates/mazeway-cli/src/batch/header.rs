//! Which columns of a query file hold the ends, by their names.

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Row,
    Col,
}

/// In the order that the ends have where no name says which is which.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Start,
    Unsaid,
    Goal,
}

/// Pairs of names for the row and the column, the plainest first. Another column may well be called `r` or `i`.
const AXES: [[&[&str]; 2]; 3] = [[&["row", "y"], &["column", "col", "x"]], [&["r"], &["c"]], [&["i"], &["j"]]];

const STARTS: [&str; 9] = ["start", "source", "src", "from", "origin", "begin", "init", "initial", "s"];
const GOALS: [&str; 12] =
    ["goal", "end", "target", "tgt", "to", "destination", "dest", "dst", "finish", "final", "g", "t"];

/// What a line is as a header.
pub enum Header {
    /// Where it puts the start's row and column, then the goal's.
    Columns([usize; 4]),
    /// It names the ends, but not so that the columns can be told, and not in their usual order.
    Unclear,
    None,
}

impl Header {
    pub fn of(names: &[&str]) -> Self {
        let names: Vec<_> = names.iter().map(|name| words(name)).collect();
        let columns = |axis: Axis| AXES.iter().find_map(|axes| ends(&names, axes[axis as usize]));
        let (Some([start_row, goal_row]), Some(cols)) = (columns(Axis::Row), columns(Axis::Col)) else {
            let roles = names.iter().map(|words| role(words)).filter(|&role| role != Role::Unsaid);
            let is_reversed = names.len() >= 4 && roles.clone().count() >= 4 && !roles.is_sorted();
            return if is_reversed { Self::Unclear } else { Self::None };
        };
        // Names such as `x_b, x_a, y_a, y_b` pair up by their labels.
        let [start_col, goal_col] = match cols {
            [first, second] if second.label == start_row.label && first.label != second.label => [second, first],
            in_order => in_order,
        };
        let is_confused = |start: &Column, goal: &Column| start.role == goal.role && start.role != Role::Unsaid;
        if is_confused(&start_row, &goal_row) || is_confused(&start_col, &goal_col) {
            return Self::Unclear;
        }
        Self::Columns([start_row, start_col, goal_row, goal_col].map(|column| column.place))
    }
}

/// A column on one axis.
struct Column {
    place: usize,
    /// Its name without the axis.
    label: Vec<String>,
    role: Role,
}

/// The start's column and the goal's, if just two `names` hold a word for the `axis`.
fn ends(names: &[Vec<String>], axis: &[&str]) -> Option<[Column; 2]> {
    let column = |(place, words): (usize, &Vec<String>)| {
        let (at, rest) = words.iter().enumerate().find_map(|(at, word)| Some((at, without_axis(word, axis)?)))?;
        let mut label = words.clone();
        label.splice(at..=at, (!rest.is_empty()).then(|| rest.into()));
        Some(Column { place, role: role(&label), label })
    };
    let mut columns: Vec<_> = names.iter().enumerate().filter_map(column).collect();
    let number = |column: &Column| column.label.iter().find_map(|word| word.parse::<u32>().ok());
    columns.sort_by_key(|column| (column.role, number(column)));
    columns.try_into().ok()
}

/// What is left of a `word` that is the axis, or the axis and a role written as one, such as `sx` or `rowgoal`.
fn without_axis<'a>(word: &'a str, axis: &[&str]) -> Option<&'a str> {
    let mut rests = axis.iter().flat_map(|axis| [word.strip_prefix(axis), word.strip_suffix(axis)]).flatten();
    rests.find(|rest| rest.is_empty() || STARTS.contains(rest) || GOALS.contains(rest))
}

fn role(words: &[String]) -> Role {
    let has = |names: &[&str]| words.iter().any(|word| names.contains(&word.trim_end_matches("ing")));
    match (has(&STARTS), has(&GOALS)) {
        (true, false) => Role::Start,
        (false, true) => Role::Goal,
        _ => Role::Unsaid,
    }
}

/// The words and numbers of a name in small letters, whether it is `start_x`, `Start X`, `startX` or `x1`.
fn words(name: &str) -> Vec<String> {
    let are_joined = |a: &u8, b: &u8| {
        let begins_word = a.is_ascii_lowercase() && b.is_ascii_uppercase();
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !begins_word || a.is_ascii_digit() && b.is_ascii_digit()
    };
    let words = name.as_bytes().chunk_by(are_joined).filter(|word| word[0].is_ascii_alphanumeric());
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect()
}
