//! What people call the ends, in a spreadsheet's cell or on a map's object.

const STARTS: [&str; 7] = ["start", "spawn", "spawnpoint", "player", "entrance", "entry", "begin"];
const GOALS: [&str; 5] = ["goal", "end", "exit", "finish", "target"];
/// Words that may stand beside those. Any other makes it something else, as in `EnemySpawn`.
const FILLERS: [&str; 6] = ["point", "pos", "position", "here", "level", "maze"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Start,
    Goal,
}

impl End {
    /// The end that `name` stands for: `S`, `Exit`, `player_start`, `GoalPoint2`.
    pub fn named(name: &str) -> Option<Self> {
        let letters = name.replace(|symbol: char| !symbol.is_alphabetic(), "").to_lowercase();
        let is_made_of = |words: &[&str]| {
            let longest = |rest: &str| {
                words.iter().chain(&FILLERS).filter(|&word| rest.starts_with(word)).map(|word| word.len()).max()
            };
            let rests = std::iter::successors(Some(&*letters), |rest| Some(&rest[longest(rest)?..]));
            rests.last() == Some("") && words.iter().any(|word| letters.contains(word))
        };
        match name.trim() {
            "S" | "s" => Some(Self::Start),
            "E" | "G" | "F" | "e" | "g" | "f" => Some(Self::Goal),
            _ if is_made_of(&STARTS) => Some(Self::Start),
            _ => is_made_of(&GOALS).then_some(Self::Goal),
        }
    }
}
