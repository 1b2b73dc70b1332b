//! Many queries on one map, on several threads, answered in order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Cell, Error, Grid, Options, Outcome, Prepared, PreparedSearcher, Searcher, Trip};

/// The most queries that a thread answers between two hand-overs.
const BLOCK: usize = 256;
/// The same on one thread, where short blocks keep the routes' memory warm.
const LONE_BLOCK: usize = 16;
/// A block is handed over in parts once its routes have this many runs, which bounds the memory in flight.
const PARCEL_RUNS: usize = 1 << 16;
/// How many parcels a thread may be ahead of the caller.
const AHEAD: usize = 16;
/// The longest that the caller's check waits for the threads.
const POLL: Duration = Duration::from_millis(10);
/// Each thread gets about this many blocks, so that slow queries even out among them.
const BLOCKS_A_THREAD: usize = 64;
/// More threads than this would only cost memory.
const MOST_THREADS_A_CORE: usize = 8;

type Answer = Result<Outcome, Error>;

/// What a [`Batch`] runs on.
#[derive(Clone, Copy)]
pub enum Map<'a> {
    /// A grid, with the rules of every query.
    Live(&'a Grid, &'a Options),
    /// The same with the blockers and the stops of a trip, whose ends each query replaces.
    Trips(&'a Grid, &'a Options, Trip<'a>),
    /// A prepared map.
    Prepared(&'a Prepared),
}

impl<'a> Map<'a> {
    /// The rules of every query.
    pub fn options(self) -> &'a Options {
        match self {
            Self::Live(_, options) | Self::Trips(_, options, _) => options,
            Self::Prepared(prepared) => prepared.options(),
        }
    }
}

crate::settings! {
    /// How the queries of a [`Batch`] are shared out.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sharing under "Batch" {
        /// Search on this many threads, or on one a core. The answers don't depend on it.
        threads: Option<usize> = None, shown as "N";
    }
}

impl From<Sharing> for Batch {
    fn from(sharing: Sharing) -> Self {
        Self::new(sharing.threads.and_then(NonZeroUsize::new))
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self::new(None)
    }
}

/// A searcher for each thread, which is worth keeping between calls. No thread outlives a call, so a process may fork
/// between two.
///
/// ```
/// use mazeway::{Batch, Cell, Error, Grid, Map, Options};
///
/// let grid = Grid::from_rows(&["..#.", "...."], '#')?;
/// let queries = [(Cell::new(0, 0), Cell::new(0, 3)), (Cell::new(1, 0), Cell::new(1, 1))];
/// let mut moves = Vec::new();
/// Batch::new(None).run(Map::Live(&grid, &Options::default()), &queries, &mut || false, |answer| {
///     moves.push(answer?.route().map(|route| route.moves()));
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(moves, [Some(5), Some(1)]);
/// # Ok::<(), Error>(())
/// ```
pub struct Batch {
    threads: usize,
    workers: Vec<Worker>,
}

/// Aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    live: Searcher,
    prepared: PreparedSearcher,
    busy: Duration,
}

impl Batch {
    /// A batch for `threads` threads, or one a core. More than eight a core would only cost memory, and are not used.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            threads: threads.map_or(cores, |threads| threads.get().min(MOST_THREADS_A_CORE * cores)),
            workers: Vec::new(),
        }
    }

    /// Shares the next queries out differently, and keeps the searchers.
    #[doc(hidden)]
    pub fn share(&mut self, sharing: Sharing) -> &mut Self {
        self.threads = Self::from(sharing).threads;
        self
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The time that the busiest thread has spent on searching and on building routes.
    pub fn search_time(&self) -> Duration {
        self.workers.iter().map(|worker| worker.busy).max().unwrap_or_default()
    }

    /// Answers each `(start, goal)` and hands the answers to `each` in order, until it fails. A bad query is an error
    /// for `each` to judge. Both closures run on this thread; `interrupted` is as in [`Searcher::search_until`].
    pub fn run<E: From<Error>>(
        &mut self,
        map: Map,
        queries: &[(Cell, Cell)],
        interrupted: &mut dyn FnMut() -> bool,
        mut each: impl FnMut(Answer) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = self.threads.min(queries.len()).max(1);
        self.workers.resize_with(self.workers.len().max(threads), Worker::default);
        if threads > 1
            && let Some(done) = self.share_out(threads, map, queries, interrupted, &mut each)
        {
            return done;
        }
        let blocks = queries.chunks(LONE_BLOCK);
        self.workers[0].answer(map, blocks, interrupted, |parcel| parcel.into_iter().try_for_each(&mut each))
    }

    /// `None` if the system won't start that many threads, in which case no answer was handed over.
    fn share_out<E: From<Error>>(
        &mut self,
        threads: usize,
        map: Map,
        queries: &[(Cell, Cell)],
        interrupted: &mut dyn FnMut() -> bool,
        mut each: impl FnMut(Answer) -> Result<(), E>,
    ) -> Option<Result<(), E>> {
        // Blocks are dealt in turn, so reading the threads in turn restores the order.
        let blocks = queries.chunks((queries.len() / (BLOCKS_A_THREAD * threads)).clamp(1, BLOCK));
        let abandoned = &AtomicBool::new(false);
        thread::scope(|scope| {
            let started = self.workers[..threads].iter_mut().enumerate().map(|(turn, worker)| {
                let (outbox, inbox) = sync_channel(AHEAD);
                let share = blocks.clone().skip(turn).step_by(threads);
                let send = move |parcel| outbox.send(parcel).map_err(|_| Error::Interrupted);
                let work = move || worker.answer(map, share, &mut || abandoned.load(Relaxed), send);
                thread::Builder::new().spawn_scoped(scope, work).ok().map(|_| inbox)
            });
            let done = started.collect::<Option<Vec<_>>>().map(|inboxes| {
                blocks.zip(inboxes.iter().cycle()).try_for_each(|(block, inbox)| {
                    let mut owed = block.len();
                    while owed > 0 {
                        let parcel = receive(inbox, interrupted)?;
                        owed -= parcel.len();
                        parcel.into_iter().try_for_each(&mut each)?;
                    }
                    Ok(())
                })
            });
            abandoned.store(true, Relaxed);
            done
        })
    }
}

fn receive(inbox: &Receiver<Vec<Answer>>, interrupted: &mut dyn FnMut() -> bool) -> Result<Vec<Answer>, Error> {
    while !interrupted() {
        match inbox.recv_timeout(POLL) {
            Ok(parcel) => return Ok(parcel),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Err(Error::Interrupted)
}

impl Worker {
    fn answer<'a, E: From<Error>>(
        &mut self,
        map: Map,
        blocks: impl Iterator<Item = &'a [(Cell, Cell)]>,
        interrupted: &mut dyn FnMut() -> bool,
        mut hand_over: impl FnMut(Vec<Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        for mut block in blocks {
            while !block.is_empty() {
                let parcel = self.parcel(map, block, interrupted)?;
                block = &block[parcel.len()..];
                hand_over(parcel)?;
            }
        }
        Ok(())
    }

    /// The answers to at least the first of `queries`.
    fn parcel(
        &mut self,
        map: Map,
        queries: &[(Cell, Cell)],
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Answer>, Error> {
        if interrupted() {
            return Err(Error::Interrupted);
        }
        let (clock, mut parcel, mut runs) = (Instant::now(), Vec::with_capacity(queries.len()), 0);
        for &(start, goal) in queries {
            let answer = match map {
                Map::Live(grid, options) => self.live.search_until(grid, start, &[goal], options, interrupted),
                Map::Trips(grid, options, trip) => {
                    self.live.travel(grid, Trip { start, goals: &[goal], ..trip }, options, interrupted)
                }
                Map::Prepared(prepared) => self.prepared.search(prepared, start, goal),
            };
            match &answer {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Ok(outcome) => {
                    runs += outcome
                        .route()
                        .map_or(0, |route| route.line().map_or_else(|| route.runs().len(), |line| line.bends.len()))
                }
                Err(_) => {}
            }
            parcel.push(answer);
            if runs > PARCEL_RUNS {
                break;
            }
        }
        self.busy += clock.elapsed();
        Ok(parcel)
    }
}
