//! The symbols that mark the start and the goals.

use mazeway::Cell;
use mazeway::internal::{OutOfMemory, with_capacity};

use super::census::Census;
use super::symbols::{ARROWS, Symbols, is_among};

/// Starts, with the goals that go with them: those that may repeat, then those that count only if single and alone.
const PAIRS: [(&str, &str, &str); 12] = [
    ("Ss", "EeGgFf", "TtXxDZz$*"),
    ("Aa", "Bb", "Zz"),
    ("Pp", "EeFGg", "TX$"),
    ("@", "EG", "X$>*"),
    ("C", "", "X"),
    ("B", "E", ""),
    ("Ee", "", "Xx"),
    ("I", "", "FOX"),
    ("D", "", "A"),
    ("MmR", "EeG", "CT"),
    ("N", "", "T"),
    ("🚩🟢🟩🐭🐁🚶🏃🤖🙂😀🔵🟦", "🏁🎯🧀🏆🚪", "🔴🟥⭐❌🏠🚩"),
];

/// Those that mark an end even without a partner.
const LONE_STARTS: &str = "SsP@AIi🚩🐭";
const LONE_GOALS: &str = "EeGgFf🏁🎯🧀";

pub(super) fn is_mark(name: &str) -> bool {
    PAIRS.iter().any(|(starts, goals, singles)| [starts, goals, singles].iter().any(|list| is_among(list, name)))
}

/// A symbol that marks an end, and the cells that show it.
pub(super) struct Mark {
    pub name: String,
    pub cells: Vec<Cell>,
}

/// The symbols that may mark each end. More than one leaves doubt.
#[derive(Default)]
pub(super) struct Marks {
    pub starts: Vec<Mark>,
    pub goals: Vec<Mark>,
    /// The other symbols that occur once, and so may be ends as well.
    pub others: Vec<Mark>,
}

impl Marks {
    /// Looks among the `free` symbols, which are neither wall nor terrain. `place` gives the user's cell for a
    /// table's; `pac_man` says that the walls are those of Pac-Man's layouts, where G is a ghost.
    pub fn find(
        census: &Census,
        symbols: &Symbols,
        free: &[u8],
        pac_man: bool,
        place: impl Fn(Cell) -> Cell,
    ) -> Result<Self, OutOfMemory> {
        // A, B, C, D and so on are an axis, or keys and doors.
        let is_in_series = |code: u8| {
            let first = if code.is_ascii_lowercase() { b'a' } else { b'A' };
            let series = (first..first + 18).take_while(|&letter| census.count(letter) > 0).count() as u8;
            series > 3 && (first..first + series).contains(&code) && !(code == first + 4 && series == 5)
        };
        let among = |list: &str| {
            free.iter().copied().filter(|&code| symbols.is(code, list) && !is_in_series(code)).collect::<Vec<_>>()
        };
        let single = |code: &u8| census.count(*code) == 1;
        let pac_man = pac_man && free.contains(&b'P');
        let paired = |&(starts, goals, singles): &(&str, &str, &str)| {
            let mut starts = among(starts);
            // Coloured squares also draw routes.
            starts.retain(|start| start.is_ascii() || single(start));
            let start = *starts.first()?;
            let mut goals = among(goals);
            goals.retain(|&goal| !(pac_man && goal.eq_ignore_ascii_case(&b'G')));
            // Where both cases occur, the ends are in the start's.
            let same_case = |code: &u8| code.is_ascii_lowercase() == start.is_ascii_lowercase();
            starts.retain(same_case);
            if goals.iter().any(same_case) {
                goals.retain(same_case);
            }
            if goals.is_empty() && start == b'P' && (pac_man && census.count(b'.') > 0 || single(&b'.')) {
                goals.push(b'.');
            } else if goals.is_empty() {
                goals = among(singles).into_iter().filter(|goal| single(goal) && starts != [*goal]).collect();
                starts.retain(|start| !goals.contains(start));
            }
            (!goals.is_empty() && !starts.is_empty()).then_some((starts, goals))
        };
        let numbered = || {
            let mut numbers: Vec<_> = free
                .iter()
                .filter(|code| single(code))
                .filter_map(|&code| Some((symbols.value(code)?.abs(), code)))
                .collect();
            numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
            let [(_, start), (_, goal)] = numbers[..] else { return None };
            (among(LONE_STARTS).is_empty() && !among(LONE_GOALS).iter().any(single) && start != b'0')
                .then(|| (vec![start], vec![goal]))
        };
        let lone = || (among(LONE_STARTS), if pac_man { Vec::new() } else { among(LONE_GOALS) });
        let (starts, goals) = PAIRS.iter().find_map(paired).or_else(numbered).unwrap_or_else(lone);
        let mark = |code| {
            let mut cells = with_capacity(census.count(code))?;
            cells.extend(census.cells(code).map(&place));
            cells.dedup();
            Ok(Mark { name: symbols.quoted(code), cells })
        };
        let is_other =
            |code: &u8| single(code) && !symbols.is(*code, ARROWS) && !starts.contains(code) && !goals.contains(code);
        let others = free.iter().copied().filter(is_other).collect();
        let [starts, goals, others] =
            [starts, goals, others].map(|codes| codes.into_iter().map(mark).collect::<Result<_, _>>());
        Ok(Self { starts: starts?, goals: goals?, others: others? })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.starts.iter().chain(&self.goals).flat_map(|mark| mark.cells.iter().copied())
    }
}
