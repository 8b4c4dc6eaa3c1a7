//! Trying many seeds, and reporting every one that fails.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;

use crate::checker::Verdict;

/// The seeds to try: those that `GIVEWAY_SEEDS` names, as `17` or `100..200`, or else `usual` times any `GIVEWAY_SOAK`.
pub fn seeds(usual: u64) -> Range<u64> {
    let number = |text: &str| text.parse::<u64>().expect("a number");
    match std::env::var("GIVEWAY_SEEDS") {
        Ok(text) => match text.split_once("..") {
            Some((first, end)) => number(first)..number(end),
            None => number(&text)..number(&text) + 1,
        },
        Err(_) => 0..usual * std::env::var("GIVEWAY_SOAK").map_or(1, |factor| number(&factor)),
    }
}

/// Checks every seed, on all cores, and gives the results. If any fails or panics, this panics with a line for each,
/// and the `text` of the one whose text is shortest.
#[track_caller]
pub fn check_all<T: Send>(
    seeds: Range<u64>,
    check: impl Fn(u64) -> Verdict<T> + Sync,
    text: impl Fn(u64) -> String,
) -> Vec<T> {
    let (left, results) = (Mutex::new(seeds), Mutex::new(Vec::new()));
    let next = || left.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(seed) = next() {
                    let result = catch_unwind(AssertUnwindSafe(|| check(seed))).unwrap_or_else(|panic| {
                        let words = panic.downcast_ref::<String>().map(String::as_str);
                        Err(format!("panics: {}", words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("")))
                    });
                    results.lock().unwrap().push((seed, result));
                }
            });
        }
    });
    let mut results = results.into_inner().unwrap();
    results.sort_by_key(|&(seed, _)| seed);
    let faults: Vec<_> = results.iter().filter_map(|(seed, result)| Some((*seed, result.as_ref().err()?))).collect();
    if let Some(&(seed, fault)) = faults.iter().min_by_key(|(seed, _)| text(*seed).len()) {
        let lines: String = faults.iter().map(|(seed, fault)| format!("seed {seed}: {fault}\n")).collect();
        let (failed, all) = (faults.len(), results.len());
        panic!("\n{lines}{failed} of {all} fail. The shortest is seed {seed}: {fault}, in:\n{}", text(seed));
    }
    results.into_iter().filter_map(|(_, result)| result.ok()).collect()
}
