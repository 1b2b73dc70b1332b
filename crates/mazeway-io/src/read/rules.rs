//! What a user can say about the rules of a file's game.

use mazeway::Neighbours;
use mazeway::settings::Settings;

use crate::Error;

mazeway::settings! {
    /// The rules that a file doesn't declare. The default is one flat grid of walls and floor.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct FileRules under "Rules" {
        /// Blocks of one size, parted by blank lines, are floors. A cell is then FLOOR,ROW,COL.
        floors: bool = false;
        /// Change floors only where both cells show one of these.
        stairs: Option<String> = None, shown as "SYMBOLS";
        /// Each of these occurs twice, and its cells are linked.
        portals: Option<String> = None, shown as "SYMBOLS";
        /// A cell that shows ^ v < or > is left only that way.
        arrows: bool = false;
        /// A capital letter is a door, shut until its small letter has been visited.
        keys: bool = false;
        /// Call at every cell that shows one of these, in the best order.
        collect: Option<String> = None, shown as "SYMBOLS";
    }
    includes {
        /// Those that need no symbols.
        neighbours: Neighbours;
    }
}

impl FileRules {
    /// The lists of symbols that they give.
    pub(super) fn lists(&self) -> impl Iterator<Item = &String> {
        [&self.stairs, &self.portals, &self.collect].into_iter().flatten()
    }

    /// Refuses those that need a symbol for each cell, `with` a file that has none.
    pub(super) fn check_no_symbols(&self, with: &'static str) -> Result<(), Error> {
        Ok(self.allow_only(&["hex", "wrap", "link", "jump"], with)?)
    }
}
