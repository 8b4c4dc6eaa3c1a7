//! `giveway graph`: a path through a graph given as CSV.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use giveway::search::{self, DenseSolver, Problem, Status, Verdict};
use giveway_cli::edges::{Format, NamedGraph};
use giveway_cli::{Error, Result, quote};
use serde_json::json;

use super::Outcome;
use super::algorithm::SearchOptions;
use crate::output;

/// Find a path through a graph given as CSV
#[derive(Args)]
pub struct Options {
    /// One edge a row: from, to, and a cost unless all cost 1
    edges: PathBuf,
    /// The start's name
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    from: String,
    /// The goal's name
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    to: String,
    /// Edges are one-way
    #[arg(long)]
    directed: bool,
    /// One node a row, under a header: node, and its estimate of the cost to the goal or its x, y and z
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// The heading of the column of costs
    #[arg(long, value_name = "HEADING")]
    cost: Option<String>,
    /// Every edge costs 1
    #[arg(long, conflicts_with = "cost")]
    unweighted: bool,
    /// What marks the decimals of numbers
    #[arg(long, value_enum)]
    decimal: Option<Decimal>,
    /// First say where the estimate is too high or inconsistent
    #[arg(long, requires = "nodes")]
    check_estimate: bool,
    /// Print the frontier before each step
    #[arg(long)]
    trace: bool,
    /// Print lines of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

pub fn main(options: &Options) -> Result<Outcome> {
    let (algorithm, budget) = options.search.choice()?;
    let format = Format {
        directed: options.directed,
        unweighted: options.unweighted,
        cost_column: options.cost.clone(),
        decimal: options.decimal.map(|mark| if mark == Decimal::Comma { ',' } else { '.' }),
    };
    let named = NamedGraph::read(&options.edges, options.nodes.as_deref(), &format)?;
    if let Some([one, other]) = named.lookalikes() {
        output::note("warning", format!("{} and {} are different nodes", quote(one), quote(other)));
    }
    let end = |option: &str, name: &str| {
        let unknown = || Error::new(format!("{option} {} is not a node", quote(name))).in_file(&options.edges);
        named.node(name).ok_or_else(unknown)
    };
    let (network, start, goal) = (named.graph.network(), end("--from", &options.from)?, end("--to", &options.to)?);
    let estimate =
        |node| named.estimates.as_ref().map_or_else(|| network.estimate(node, goal), |all| all[node as usize]);
    let trip = network.trip(start, goal)?.guided_by(estimate);

    let solver = DenseSolver::new(network.config().nodes)?;
    let mut job = Job { options, names: named.names(), trip, solver, out: output::stdout() };
    if options.check_estimate {
        job.check_estimate()?;
    }
    let found = job.search(algorithm, start, budget)?;
    job.out.flush()?;
    Ok(Outcome::of(found))
}

struct Job<'a, P, W> {
    options: &'a Options,
    names: &'a [String],
    trip: P,
    solver: DenseSolver<f64, Vec<u64>>,
    out: W,
}

impl<P: Problem<Node = u32, Cost = f64>, W: Write> Job<'_, P, W> {
    fn check_estimate(&mut self) -> Result<()> {
        let (nodes, name) = (0..self.names.len() as u32, |node: u32| &self.names[node as usize]);
        let rounding = 1e-12 * nodes.clone().map(|node| self.trip.estimate(node)).fold(0.0, f64::max);
        let (line, text) = match self.solver.check_estimate(&self.trip, nodes, rounding).map_err(Error::new)? {
            Verdict::Consistent => (json!({"verdict": "consistent"}), "admissible and consistent".into()),
            Verdict::Inconsistent { from, to, step, estimates: [before, after] } => (
                json!({"verdict": "inconsistent", "from": name(from), "to": name(to), "cost": step, "estimates": [before, after]}),
                format!(
                    "admissible but inconsistent: from {} to {} it falls from {before} to {after}, and the edge costs {step}",
                    name(from),
                    name(to)
                ),
            ),
            Verdict::Inadmissible { node, estimate, cost } => (
                json!({"verdict": "inadmissible", "node": name(node), "estimate": estimate, "cost": cost}),
                format!(
                    "inadmissible: it is {estimate} at {}, where the cheapest path costs {}",
                    name(node),
                    tidy(cost)
                ),
            ),
        };
        self.say(&line, &format!("The estimate is {text}."))
    }

    /// Searches, prints the answer, and says whether it is a path.
    fn search(&mut self, algorithm: search::Algorithm, start: u32, budget: u64) -> Result<bool> {
        let clock = Instant::now();
        self.solver.begin(algorithm, &self.trip, start);
        while self.options.trace && self.solver.status() == Status::InProgress && self.solver.work() < budget {
            self.trace()?;
            self.solver.resume(&self.trip, 1);
        }
        let status = self.solver.resume(&self.trip, budget.saturating_sub(self.solver.work()));
        let (time, expanded, cost) = (clock.elapsed(), self.solver.expansions(), self.solver.cost().map(tidy));

        let path: Vec<_> = self.solver.path().iter().map(|&node| self.names[node as usize].as_str()).collect();
        let (status, text) = match status {
            Status::Found => ("found", format!("{}\ncost {}", path.join(" > "), cost.unwrap_or_default())),
            Status::Unreachable => ("unreachable", "unreachable".into()),
            Status::TooDeep => ("too_deep", "no path within --depth".into()),
            Status::InProgress => ("gave_up", "gave up at --max-work".into()),
            status => return Err(Error::new(status).in_file(&self.options.edges)),
        };
        let line =
            json!({"status": status, "path": path, "cost": cost, "expanded": expanded, "nanos": time.as_nanos()});
        self.say(&line, &format!("{text}, {expanded} expanded"))?;
        Ok(cost.is_some())
    }

    fn trace(&mut self) -> Result<()> {
        let (mut entries, mut labels) = (Vec::new(), Vec::new());
        self.solver.frontier_in_order(&self.trip, |node, cost| {
            let (name, cost, estimate) = (&self.names[node as usize], tidy(cost), tidy(self.trip.estimate(node)));
            entries.push(json!({"node": name, "cost": cost, "estimate": estimate}));
            labels.push(if self.options.nodes.is_some() {
                format!("{name} ({cost} + {estimate})")
            } else {
                format!("{name} ({cost})")
            });
        });
        self.say(&json!({"frontier": entries}), &format!("frontier: {}", labels.join(", ")))
    }

    fn say(&mut self, line: &serde_json::Value, text: &str) -> Result<()> {
        Ok(if self.options.json { output::json_line(&mut self.out, line) } else { writeln!(self.out, "{text}") }?)
    }
}

/// Keeps 15 digits, so that 0.1 + 0.2 prints as 0.3.
fn tidy(sum: f64) -> f64 {
    format!("{sum:.14e}").parse().unwrap_or(sum)
}
