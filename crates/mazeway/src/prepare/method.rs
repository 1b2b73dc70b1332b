//! How a prepared map answers, in words for the user.

use std::fmt;

/// How a [`Prepared`](super::Prepared) map answers. Its `Display` is a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// From the full index.
    Full,
    /// From a lighter index, because the full one would pass the memory budget or hold a route of a million moves.
    Light,
    /// By the ordinary search, because no index fits the memory budget.
    NoRoom,
    /// By the ordinary search, because no index serves terrain costs, `touch`, `always`, turns, a clearance or a
    /// budget of work.
    Unindexed,
    /// By the ordinary search, because on this map it is faster than the index.
    Unneeded,
}

impl Method {
    /// Whether the memory budget made queries slower, which the user should be told.
    pub fn fell_back(self) -> bool {
        matches!(self, Self::Light | Self::NoRoom)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "queries use the full index",
            Self::Light => "the full index would be too large, so queries use a lighter one",
            Self::NoRoom => "no index fits the memory budget, so queries use the ordinary search",
            Self::Unindexed => "no index serves these options or terrain costs, so queries use the ordinary search",
            Self::Unneeded => "the ordinary search is faster on this map than an index, so queries use it",
        })
    }
}
