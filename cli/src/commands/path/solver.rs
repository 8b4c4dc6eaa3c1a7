//! Answering queries, each timed by itself, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use giveway::grid::{self, Finder, FinderConfig, Map, Tile};
use giveway::search::Status;
use giveway_cli::scenario::Query;
use giveway_cli::{Error, Result};
use indicatif::ProgressBar;
use serde::Serialize;

use super::Options;
use super::classic::Classic;
use super::report::Printer;
use crate::commands::algorithm::Algorithm;

/// Enough that threads finish together, and few enough that they seldom meet.
const SHARES_PER_THREAD: usize = 128;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Found,
    #[default]
    Unreachable,
    StartInWall,
    GoalInWall,
    TooDeep,
    GaveUp,
}

#[derive(Default)]
pub struct Answer {
    pub verdict: Verdict,
    /// The start, each turn, and the goal.
    pub turns: Vec<Tile>,
    /// In straight steps over plain floor.
    pub length: Option<f64>,
    pub expanded: u64,
    pub time: Duration,
}

/// The answers to some queries in a row, and their lines.
pub struct Share {
    pub answers: Vec<Answer>,
    pub text: Vec<u8>,
}

/// What the threads share, and each one's scratch memory.
pub struct Solver<'a> {
    method: Method<'a>,
    finders: Vec<Scratch>,
}

/// One thread's memory.
struct Scratch {
    finder: Finder<Vec<u64>>,
    classic: Option<Classic>,
}

impl<'a> Solver<'a> {
    pub fn new(map: Map<'a>, options: &Options, threads: usize) -> Result<Self> {
        let config = FinderConfig::new(map.config());
        // Zeroed pages cost nothing until a search reaches them.
        let finders = (0..threads).map(|_| {
            Ok(Scratch {
                finder: Finder::new_in(config, giveway_cli::block(config.words())?)?,
                classic: Classic::new(map, &options.search)?,
            })
        });
        Ok(Self {
            method: Method { map, algorithm: options.search.algorithm },
            finders: finders.collect::<Result<_>>()?,
        })
    }

    /// The answers, in the order of the queries. The thread that finds an answer also prints it, to memory.
    pub fn answer_all(&mut self, queries: &[Query], printer: &Printer<'_>, bar: &ProgressBar) -> Result<Vec<Share>> {
        let (method, next) = (&self.method, AtomicUsize::new(0));
        let len = queries.len().div_ceil(SHARES_PER_THREAD * self.finders.len());
        let answer_share = |finder: &mut Scratch, queries: &[Query]| {
            let mut share = Share { answers: Vec::with_capacity(len), text: Vec::new() };
            for query in queries {
                let answer = method.answer(finder, query)?;
                printer.print(&mut share.text, query, &answer)?;
                share.answers.push(answer);
            }
            bar.inc(queries.len() as u64);
            Ok(share)
        };
        let work = |finder: &mut Scratch| {
            let mut shares = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(queries) = queries.chunks(len).nth(place) else { return shares };
                shares.push((place, answer_share(finder, queries)));
            }
        };
        let mut shares: Vec<_> = thread::scope(|scope| {
            let mut finders = self.finders.iter_mut();
            let own = finders.next();
            let others: Vec<_> = finders.map(|finder| scope.spawn(|| work(finder))).collect();
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|bug| panic::resume_unwind(bug)));
            own.map(work).into_iter().chain(joined).flatten().collect()
        });
        shares.sort_by_key(|&(place, _)| place);
        shares.into_iter().map(|(_, share)| share).collect()
    }

    /// About how much work all of `queries` would take, going by an even sample of a sixteenth or less.
    pub fn estimate_work(&mut self, queries: &[Query]) -> Result<u64> {
        let (stride, mut work) = ((queries.len() / 16).max(16), 0);
        for share in queries.chunks_exact(stride) {
            self.method.answer(&mut self.finders[0], &share[stride / 2])?;
            work += self.finders[0].finder.work();
        }
        Ok(work * stride as u64)
    }
}

struct Method<'a> {
    map: Map<'a>,
    algorithm: Algorithm,
}

impl Method<'_> {
    fn answer(&self, Scratch { finder, classic }: &mut Scratch, &Query { start, goal, .. }: &Query) -> Result<Answer> {
        for (end, verdict) in [(start, Verdict::StartInWall), (goal, Verdict::GoalInWall)] {
            if self.map.is_wall(end) {
                return Ok(Answer { verdict, ..Answer::default() });
            }
        }
        if let Some(classic) = classic {
            return classic.answer(self.map, start, goal);
        }
        let query = match self.algorithm {
            Algorithm::Auto => grid::Query::new(start, goal),
            _ => grid::Query::new(start, goal).tile_by_tile(),
        };
        let clock = Instant::now();
        let status = finder.find(self.map, query)?;
        let path = finder.path();
        let time = clock.elapsed();

        let (verdict, length) = match status {
            Status::Found => (Verdict::Found, Some(path.cost() as f64 / f64::from(self.map.rules().straight()))),
            Status::Unreachable => (Verdict::Unreachable, None),
            status => return Err(Error::new(format!("the search from {start} to {goal} ended as {status:?}"))),
        };
        Ok(Answer { verdict, turns: path.turns().to_vec(), length, expanded: finder.expansions(), time })
    }
}
