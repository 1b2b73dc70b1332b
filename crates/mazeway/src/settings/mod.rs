//! Options that are declared once and then serve every interface.
//!
//! [`settings!`](crate::settings!) declares a struct of options. The command makes its flags from the struct's
//! [`Spec`]s, and Python its keywords and their types. Each turns what the user gave into a [`Value`], and leaves the
//! parsing and the checks to [`Settings::set`].

mod value;

use crate::Error;
pub use value::{Form, Setting, Value, row_and_col};

/// One option, as an interface shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// In snake case.
    pub name: &'static str,
    /// The options that it is listed with.
    pub heading: &'static str,
    /// What stands for its value in the help.
    pub placeholder: &'static str,
    /// The lines of its documentation.
    pub doc: &'static [&'static str],
    /// What it takes.
    pub form: Form,
    /// What it is set to.
    pub value: Value,
}

impl Spec {
    /// The first paragraph of its documentation. The others are for Rust alone.
    pub fn help(&self) -> String {
        self.doc.iter().map(|line| line.trim()).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// A struct of options.
pub trait Settings: Default {
    /// Its options, in the order of their declaration.
    fn specs(&self) -> Vec<Spec>;

    /// Whether one of its options is called `name`.
    fn has(name: &str) -> bool;

    /// Parses, checks and stores the value of the option `name`. False if there is no such option.
    fn set(&mut self, name: &str, value: &Value) -> Result<bool, Error>;

    /// Refuses the first option whose value fails its check.
    fn check_values(&self) -> Result<(), Error>;

    /// The first option whose value isn't that of `other`, the `ignored` ones aside.
    fn first_difference(&self, other: &Self, ignored: &[&str]) -> Option<&'static str>;

    /// Refuses the first option in use that `job` can't honour. Listing those that it can keeps a new option from
    /// being ignored.
    fn allow_only(&self, honoured: &[&str], job: &'static str) -> Result<(), Error> {
        let in_use = self.first_difference(&Self::default(), honoured);
        in_use.map_or(Ok(()), |option| Err(Error::Conflict { option, with: job }))
    }
}

/// The error for a `value` that the option `name` doesn't take.
#[cold]
pub fn refusal(name: &'static str, value: &Value, expected: impl Into<String>) -> Error {
    Error::BadOption { option: name, value: value.to_string(), expected: expected.into() }
}

/// Declares a struct of options, with its `Default` and its [`Settings`].
///
/// ```
/// use mazeway::settings::{Settings, Value};
///
/// mazeway::settings! {
///     /// How a unit turns.
///     #[derive(Debug, PartialEq)]
///     pub struct Turning under "Turns" {
///         /// Add N for each quarter turn.
///         turn_cost: f64 = 0.0, shown as "N", must be "zero or more": |cost| *cost >= 0.0;
///     }
/// }
///
/// let mut turning = Turning::default();
/// assert_eq!(turning.set("turn_cost", &Value::Number(2.5)), Ok(true));
/// assert_eq!(turning.turn_cost, 2.5);
/// let refusal = turning.set("turn_cost", &Value::Whole(-1)).unwrap_err();
/// assert_eq!(refusal.to_string(), r#"turn_cost must be zero or more, not "-1""#);
/// ```
///
/// `field as "name"` gives an option another name than its field's. Two blocks may follow the options: `includes`, of
/// fields that are such structs themselves, and `besides`, of fields that are no options.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $struct:ident under $heading:literal {$(
            $(#[doc = $doc:literal])+
            $field:ident $(as $name:literal)?: $type:ty = $default:expr
            $(, shown as $placeholder:literal)?
            $(, must be $expected:literal: $holds:expr)?;
        )*}
        $(includes {$($(#[$group_doc:meta])+ $group:ident: $group_type:ty;)+})?
        $(besides {$($(#[$other_doc:meta])+ $other:ident: $other_type:ty = $other_default:expr;)+})?
    ) => {
        $(#[$attribute])*
        $visibility struct $struct {
            $($($(#[$other_doc])+ pub $other: $other_type,)+)?
            $($(#[doc = $doc])+ pub $field: $type,)*
            $($($(#[$group_doc])+ pub $group: $group_type,)+)?
        }

        impl Default for $struct {
            #[inline]
            fn default() -> Self {
                Self { $($($other: $other_default,)+)? $($field: $default,)* $($($group: Default::default(),)+)? }
            }
        }

        const _: () = {
            use $crate::settings::{Setting, Settings, Spec, Value, refusal};

            impl Settings for $struct {
                fn specs(&self) -> Vec<Spec> {
                    let own = vec![$(Spec {
                        name: [$($name,)? stringify!($field)][0],
                        heading: $heading,
                        placeholder: [$($placeholder,)? ""][0],
                        doc: &[$($doc),+],
                        form: <$type>::form(),
                        value: self.$field.value(),
                    }),*];
                    [own $($(, self.$group.specs())+)?].concat()
                }

                fn has(name: &str) -> bool {
                    [$([$($name,)? stringify!($field)][0]),*].contains(&name) $($(|| <$group_type>::has(name))+)?
                }

                fn set(&mut self, name: &str, value: &Value) -> Result<bool, $crate::Error> {
                    $(if let own = [$($name,)? stringify!($field)][0] && own == name {
                        let parsed = <$type as Setting>::parse(value);
                        self.$field = parsed.ok_or_else(|| refusal(own, value, <$type>::expected()))?;
                        return self.check_values().map(|()| true);
                    })*
                    Ok(false $($(|| self.$group.set(name, value)?)+)?)
                }

                #[inline]
                fn first_difference(&self, other: &Self, ignored: &[&str]) -> Option<&'static str> {
                    $(if let own = [$($name,)? stringify!($field)][0]
                        && self.$field != other.$field
                        && !ignored.contains(&own)
                    {
                        return Some(own);
                    })*
                    None $($(.or_else(|| self.$group.first_difference(&other.$group, ignored)))+)?
                }

                #[inline]
                fn check_values(&self) -> Result<(), $crate::Error> {
                    $($(
                        let holds: fn(&$type) -> bool = $holds;
                        if !holds(&self.$field) {
                            return Err(refusal(stringify!($field), &self.$field.value(), $expected));
                        }
                    )?)*
                    $($(self.$group.check_values()?;)+)?
                    Ok(())
                }
            }
        };
    };
}
