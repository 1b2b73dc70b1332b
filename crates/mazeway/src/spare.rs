//! Scratch memory kept beside a map, so that the one-call forms reuse it and it goes when the map does.

use std::any::Any;
use std::sync::Mutex;

/// The map needn't know what it holds.
#[derive(Debug, Default)]
pub(crate) struct Spare(Mutex<Option<Box<dyn Any + Send>>>);

impl Spare {
    /// Never waits: a thread that finds the scratch in use gets a new one.
    #[inline]
    pub fn lend<S: Any + Send + Default, T>(&self, work: impl FnOnce(&mut S) -> T) -> T {
        let mut spare = self.0.try_lock().ok();
        match spare.as_mut().and_then(|spare| spare.get_or_insert_with(|| Box::new(S::default())).downcast_mut()) {
            Some(scratch) => work(scratch),
            None => work(&mut S::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scratch_is_kept_but_never_waited_for() {
        let spare = Spare::default();
        spare.lend(|scratch: &mut u8| *scratch = 7);
        assert_eq!(spare.lend(|outer: &mut u8| (*outer, spare.lend(|inner: &mut u8| *inner))), (7, 0));
    }
}
