//! Calling on other crates' decoders.

use crate::Error;

/// The refusal of `what`, such as `the picture`, for a reason that a decoder gave.
pub(super) fn damaged(what: &str, why: impl ToString) -> Error {
    Error::damaged(format!("{what} is cut short or damaged: {}", printable(&why.to_string())))
}

/// A library's message may quote the file.
pub(super) fn printable(message: &str) -> String {
    message.trim_end().replace(char::is_control, " ")
}

/// Turns a decoder's panic into an error.
#[cfg(any(feature = "pictures", feature = "npy", feature = "xlsx"))]
pub(super) fn guarded<T>(what: &str, decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(damaged(what, "its decoder gave up")))
}
