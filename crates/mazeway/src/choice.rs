//! Options that are picked from a list by name.

use crate::Error;

/// An option whose values have names, so that the command and Python take the same ones.
///
/// ```
/// use mazeway::{Choice, Diagonal};
///
/// assert_eq!(Diagonal::named("strict"), Ok(Diagonal::Strict));
/// assert_eq!(Diagonal::Touch.name(), "touch");
/// ```
pub trait Choice: Copy + PartialEq + 'static {
    /// What the option is called.
    const OPTION: &'static str;

    /// Every value, with its name.
    const NAMES: &'static [(&'static str, Self)];

    /// The value called `name`, or an error that lists the names.
    fn named(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| value).ok_or_else(|| Error::BadOption {
            option: Self::OPTION,
            value: name.into(),
            expected: format!("one of {}", Self::names().join(", ")),
        })
    }

    /// The name of every value.
    fn names() -> Vec<&'static str> {
        Self::NAMES.iter().map(|&(name, _)| name).collect()
    }

    /// The name of this value.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, value)| *value == self).expect("every value is listed").0
    }
}
