//! Letting the caller end a long drawing.

use std::io::{self, Write};

use crate::Error;

/// Tells whether to give up. Work that goes on for long without writing asks it every few milliseconds.
#[derive(Clone, Copy)]
pub(crate) struct Interrupt<'a>(pub &'a dyn Fn() -> bool);

impl Interrupt<'_> {
    #[cfg(feature = "pictures")]
    pub const NEVER: Interrupt<'static> = Interrupt(&|| false);

    #[inline]
    pub fn check(self) -> Result<(), Error> {
        if (self.0)() { Err(mazeway::Error::Interrupted.into()) } else { Ok(()) }
    }

    /// Hands `take` the `items`, each of which is some nanoseconds of work.
    #[cfg(feature = "pictures")]
    #[inline]
    pub fn each<T>(self, items: impl Iterator<Item = T>, mut take: impl FnMut(T)) -> Result<(), Error> {
        const BETWEEN_CHECKS: usize = 1 << 16;
        items.enumerate().try_for_each(|(at, item)| {
            take(item);
            if at % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 { self.check() } else { Ok(()) }
        })
    }

    /// Runs `write` with a stream that asks before each write to `out`.
    pub fn guard(
        self,
        out: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        write(&mut Guarded { out, interrupt: self }).or_else(|error| self.check().and(Err(error)))
    }
}

struct Guarded<'a> {
    out: &'a mut dyn Write,
    interrupt: Interrupt<'a>,
}

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.interrupt.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
