//! The words and letters that name an end.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Start,
    Goal,
}

const ROLES: [(Role, &[&str]); 2] = [
    (Role::Start, &["start", "entrance", "entry", "enter", "begin", "source", "in"]),
    (Role::Goal, &["goals", "goal", "end", "exits", "exit", "finish", "target", "destination", "out"]),
];

impl Role {
    pub fn of_letter(letter: &str) -> Option<Self> {
        match letter {
            "S" | "A" => Some(Self::Start),
            "E" | "G" | "F" | "B" => Some(Self::Goal),
            _ => None,
        }
    }

    pub fn of_word(word: &str) -> Option<Self> {
        ROLES.iter().find(|(_, names)| names.iter().any(|name| word.eq_ignore_ascii_case(name))).map(|&(role, _)| role)
    }
}
