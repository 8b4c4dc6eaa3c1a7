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
use crate::commands::algorithm::Algorithm;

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

    /// The answers, in the order of the queries.
    pub fn answer_all(&mut self, queries: &[Query], bar: &ProgressBar) -> Result<Vec<Answer>> {
        let (method, next) = (&self.method, AtomicUsize::new(0));
        let work = |finder: &mut Scratch| {
            let mut answers = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(query) = queries.get(place) else { return answers };
                answers.push((place, method.answer(finder, query)));
                bar.inc(1);
            }
        };
        let mut answers: Vec<_> = thread::scope(|scope| {
            let mut finders = self.finders.iter_mut();
            let own = finders.next();
            let others: Vec<_> = finders.map(|finder| scope.spawn(|| work(finder))).collect();
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|bug| panic::resume_unwind(bug)));
            own.map(work).into_iter().chain(joined).flatten().collect()
        });
        answers.sort_by_key(|&(place, _)| place);
        answers.into_iter().map(|(_, answer)| answer).collect()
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
