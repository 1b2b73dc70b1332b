//! The symbols and words that mazes are usually written with.

/// Walls wherever they appear.
pub const SOLID: &str = "#█▓☺\x01🧱";
/// DOS draws the byte 0x01 as a smiley, so the two are one wall.
pub const SMILEYS: &str = "☺\x01";
pub const WALLS: &str = "■⬛◼▇▉▒%XxWw@";
pub const FLOORS: &str = " .·_-,░□⬜◻▫⋅∙";
/// Mostly floor, but also rocks, and the walls of many a matrix.
pub const NOUGHTS: &str = "0oO";
/// What routes are drawn with.
pub const TRAILS: &str = "*+xXo:•●○◦^v<>d←↑→↓↖↗↘↙|/\\⬛🟩🟨🟦🟥🟢🟡🔵🔴👣";
pub const ARROWS: &str = "^v<>←↑→↓↖↗↘↙";
/// What underlines a title, or parts it from the maze.
pub const RULERS: &str = "=-~_─━═";
/// What games leave lying about to be picked up.
pub const TREASURES: &str = "CcKk$¢💰💎🪙🔑🍒🍎⭐";

/// Starts, with the goals that go with them: those that may repeat, then those that count only if single and alone.
pub const PAIRS: [(&str, &str, &str); 13] = [
    ("Ss", "EeGgFf", "TtXxDZz$*"),
    ("Aa", "Bb", "Zz"),
    ("Pp", "EeFGg", "TX$"),
    ("@", "EG", "X$>*"),
    ("C", "", "X"),
    ("B", "E", ""),
    ("Ee", "", "Xx"),
    ("Ii", "", "FfOXSs"),
    ("Dd", "", "Aa"),
    ("MmR", "EeG", "CT"),
    ("N", "", "T"),
    ("Xx", "", "Yy"),
    ("🚩🟢🟩🐭🐁🚶🏃🤖🙂😀🔵🟦", "🏁🎯🧀🏆🚪", "🔴🟥⭐❌🏠🚩"),
];
/// Those that mark an end even without a partner.
pub const STARTS: &str = "SsP@AIi🚩🐭";
pub const GOALS: &str = "EeGgFf🏁🎯🧀";

/// Whether `name` is one of the characters of `list`.
pub fn is_among(list: &str, name: &str) -> bool {
    let mut symbols = name.chars();
    symbols.next().is_some_and(|symbol| symbols.next().is_none() && list.contains(symbol))
}

pub fn is_mark(name: &str) -> bool {
    PAIRS.iter().any(|(starts, goals, singles)| [starts, goals, singles].iter().any(|list| is_among(list, name)))
}

pub fn is_floor(name: &str) -> bool {
    is_among(FLOORS, name) || is_among(NOUGHTS, name)
}

pub fn is_usual(name: &str) -> bool {
    [SOLID, WALLS, FLOORS, TRAILS, "O"].iter().any(|list| is_among(list, name)) || is_mark(name) || is_error_value(name)
}

/// Whether thin walls are drawn with `name`.
pub fn is_line(name: &str) -> bool {
    is_among("|+", name) || name.ends_with('\u{332}') || name.starts_with(|symbol| ('─'..='╿').contains(&symbol))
}

/// Whether `word` is a value as programs print it.
pub fn is_keyword(word: &str) -> bool {
    ["true", "false", "inf", "infinity", "nan"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// Whether `entry` is what a spreadsheet or a statistics program writes where it has no value.
pub fn is_error_value(entry: &str) -> bool {
    entry.strip_prefix('#').is_some_and(|name| name.starts_with(char::is_uppercase)) || ["NA", "N/A"].contains(&entry)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Goal,
}

impl Role {
    pub fn of_letter(letter: &str) -> Option<Self> {
        is_among("SA", letter).then_some(Self::Start).or(is_among("EGFB", letter).then_some(Self::Goal))
    }

    pub fn of_word(word: &str) -> Option<Self> {
        let is = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let is_start = is(&["start", "entrance", "entry", "enter", "begin", "source", "in", "inicio", "entrada"]);
        let is_goal = is(&["goals", "goal", "end", "exits", "exit", "finish", "target", "destination", "out"])
            || is(&["fin", "fim", "meta", "saida", "sortie", "ziel"]);
        is_start.then_some(Self::Start).or(is_goal.then_some(Self::Goal))
    }
}
