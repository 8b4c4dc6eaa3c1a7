//! Graphs as CSV: a list of edges, and optionally a list of nodes with estimates or positions.

use std::path::Path;

use foldhash::{HashMap, HashMapExt};
use giveway::graph::{Edge, Graph, GraphConfig};
use unicode_normalization::UnicodeNormalization;

use crate::sheet::Sheet;
use crate::{Error, Result, files, quote};

const FROM: &[&str] = &["from", "source", "start", "origin", "src"];
const TO: &[&str] = &["to", "target", "end", "destination", "dst"];
const COST: &[&str] = &["cost", "weight", "distance", "length"];
const NODE: &[&str] = &["node", "name", "id"];
const ESTIMATE: &[&str] = &["estimate", "heuristic", "h"];

/// How to read the files.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// Whether edges are one-way.
    pub directed: bool,
    /// Whether every edge costs 1, whatever the file says.
    pub unweighted: bool,
    /// The heading of the column of costs.
    pub cost_column: Option<String>,
    /// The decimal mark, if the user has said.
    pub decimal: Option<char>,
}

/// A graph whose nodes have names.
pub struct NamedGraph {
    /// The edges, and the positions if there are any.
    pub graph: Graph<f64, Vec<u64>>,
    /// Each node's estimate, if the list of nodes gives them.
    pub estimates: Option<Vec<f64>>,
    names: Names,
}

impl NamedGraph {
    /// Reads a list of edges, and a list of nodes if there is one.
    pub fn read(edges_file: &Path, nodes_file: Option<&Path>, format: &Format) -> Result<Self> {
        let mut names = Names::default();
        let edges = files::read_text(edges_file, |text| read_edges(text, format, &mut names))?;
        let notes = nodes_file.map(|file| files::read_text(file, |text| read_nodes(text, format, &mut names)));
        Self::new(&edges, notes.transpose()?, names, format)
    }

    /// The same, from the files' texts.
    pub fn parse(edges: &str, nodes: Option<&str>, format: &Format) -> Result<Self> {
        let mut names = Names::default();
        let edges = read_edges(edges, format, &mut names)?;
        let notes = nodes.map(|text| read_nodes(text, format, &mut names));
        Self::new(&edges, notes.transpose()?, names, format)
    }

    fn new(edges: &[Edge<f64>], notes: Option<Notes>, names: Names, format: &Format) -> Result<Self> {
        let Notes { estimates, positions } = notes.unwrap_or_default();
        // A file within the size limit has far fewer than 2³² of either.
        let (nodes, max_edges) = (names.list.len() as u32, edges.len() as u32);
        let config = GraphConfig { nodes, max_edges, directed: format.directed, positions: positions.is_some() };
        let mut graph = Graph::new(config)?;
        graph.set_positions(positions.unwrap_or_default())?;
        graph.set_edges(edges.iter().copied())?;
        Ok(Self { graph, estimates, names })
    }

    /// The node with this name.
    pub fn node(&self, name: &str) -> Option<u32> {
        self.names.numbers.get(name.trim()).copied()
    }

    /// Two names that differ only in case, spaces, punctuation or how a letter is encoded, which is often a slip.
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let mut seen = HashMap::new();
        // Case and punctuation do tell short labels and numbers apart, as in a and A, or 1-12 and 11-2.
        self.names.list.iter().filter(|name| name.len() > 3 && !name.contains(char::is_numeric)).find_map(|name| {
            let letters: String = name.to_lowercase().nfkc().filter(|letter| letter.is_alphabetic()).collect();
            seen.insert(letters, name).map(|earlier| [earlier.as_str(), name])
        })
    }

    /// The nodes' names, in order.
    pub fn names(&self) -> &[String] {
        &self.names.list
    }
}

#[derive(Default)]
struct Names {
    list: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let number = self.list.len() as u32;
            self.list.push(name.into());
            self.numbers.insert(name.into(), number);
            number
        })
    }
}

fn read_edges(text: &str, format: &Format, names: &mut Names) -> Result<Vec<Edge<f64>>> {
    let sheet = Sheet::new(text, &[FROM, TO], format.decimal);
    if let Some(first) = sheet.first_row()
        && first.width() == 2
        && first.column(&[FROM, TO].concat()).and(first.column(COST)).is_some()
    {
        return Err(Error::at(first.line, "the header needs columns named from and to"));
    }
    let (from, to) = (sheet.column(FROM).unwrap_or(0), sheet.column(TO).unwrap_or(1));
    let cost = if format.unweighted { None } else { cost_column(&sheet, [from, to], format)? };
    let mut edges = Vec::new();
    sheet.read_rows(|row| {
        let (from, to) = (row.cell(from, "the edge's start")?, row.cell(to, "the edge's end")?);
        let cost = cost.map_or(Ok(1.0), |column| sheet.cost(row, column, "the cost"))?;
        edges.push(Edge { from: names.number(from), to: names.number(to), cost });
        Ok(())
    })?;
    if edges.is_empty() { Err(Error::new("there are no edges; each row is from, to and cost")) } else { Ok(edges) }
}

/// The column asked for, or one with a usual heading, or the only other one.
fn cost_column(sheet: &Sheet<'_>, ends: [usize; 2], format: &Format) -> Result<Option<usize>> {
    if let Some(heading) = &format.cost_column {
        let missing = || Error::new(format!("there is no header with from, to and {}", quote(heading)));
        return sheet.column(&[heading]).ok_or_else(missing).map(Some);
    }
    let Some(header) = &sheet.header else { return Ok(sheet.is_wider_than(2).then_some(2)) };
    let mut others = header.filled().map(|(column, _)| column).filter(|column| !ends.contains(column));
    match (sheet.column(COST), others.next(), others.next()) {
        (Some(column), ..) => Ok(Some(column)),
        (None, only, None) => Ok(only),
        _ => Err(Error::at(header.line, "which column is the cost? Say with --cost, or give --unweighted")),
    }
}

#[derive(Default)]
struct Notes {
    estimates: Option<Vec<f64>>,
    positions: Option<Vec<[f32; 3]>>,
}

fn read_nodes(text: &str, format: &Format, names: &mut Names) -> Result<Notes> {
    let sheet = Sheet::new(text, &[NODE], format.decimal);
    let axes = ["x", "y", "z"].map(|axis| sheet.column(&[axis]));
    let (estimate, placed) = (sheet.column(ESTIMATE), axes[0].and(axes[1]).is_some());
    let Some(name) = sheet.column(NODE).filter(|_| estimate.is_some() || placed) else {
        return Err(Error::new("a list of nodes needs a header with node, and either estimate or x and y"));
    };
    let mut notes = HashMap::new();
    sheet.read_rows(|row| {
        let mut position = [0.0; 3];
        for (value, column) in position.iter_mut().zip(axes).filter(|_| placed) {
            *value = column.map_or(Ok(0.0), |column| sheet.number(row, column, "the position"))? as f32;
        }
        let estimate = estimate.map_or(Ok(0.0), |column| sheet.cost(row, column, "the estimate"))?;
        let name = row.cell(name, "the node's name")?;
        if notes.insert(names.number(name), (estimate, position)).is_some() {
            return Err(Error::at(row.line, format!("{} is listed twice", quote(name))));
        }
        Ok(())
    })?;
    let note = |(node, name): (u32, &String)| {
        notes.get(&node).copied().ok_or_else(|| Error::new(format!("{} has edges but is not listed", quote(name))))
    };
    let (estimates, positions) = (0..).zip(&names.list).map(note).collect::<Result<(Vec<_>, Vec<_>)>>()?;
    Ok(Notes { estimates: estimate.and(Some(estimates)), positions: placed.then_some(positions) })
}
