//! Owning and editing a graph.

use core::marker::PhantomData;

use super::config::{Arc, Header};
use super::network::run_of;
use super::{GraphConfig, Network};
use crate::Error;
use crate::memory::{CarverMut, Digest, allocate, check_block};
use crate::search::{Cost, Unsigned, euclidean};

/// A link between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edge<C> {
    /// Where it starts.
    pub from: u32,
    /// Where it ends.
    pub to: u32,
    /// What it costs: finite, and not negative.
    pub cost: C,
}

impl<C> From<(u32, u32, C)> for Edge<C> {
    fn from((from, to, cost): (u32, u32, C)) -> Self {
        Self { from, to, cost }
    }
}

impl<C: Cost> Edge<C> {
    fn check(self, config: GraphConfig) -> Result<(), Error> {
        config.check_node(self.from.max(self.to))?;
        if self.cost.is_valid() && self.cost.plus(C::ZERO).is_some() { Ok(()) } else { Err(Error::BadCost) }
    }

    fn added_to(self, digest: Digest) -> Digest {
        digest.with(self.from).with(self.to).with_word(self.cost.to_bits().widen())
    }

    /// Its one or two directions.
    fn arcs(self, config: GraphConfig) -> impl Iterator<Item = Self> + Clone {
        let back = Self { from: self.to, to: self.from, ..self };
        core::iter::once(self).chain((!config.directed && self.from != self.to).then_some(back))
    }
}

/// A graph with costs `C` in a block `B`: a `Vec<u64>`, an array or a borrowed slice. It starts without edges.
///
/// Loops, parallel edges and several components are all allowed. Each node's edges lie side by side, for speed, so adding
/// or removing one moves those after it: load a graph with [`set_edges`](Self::set_edges).
///
/// ```
/// use giveway::graph::{Edge, Graph, GraphConfig};
///
/// const CONFIG: GraphConfig = GraphConfig::directed(3, 4).with_positions();
/// let mut graph = Graph::new_in(CONFIG, [0; CONFIG.words::<f32>()])?;
/// graph.set_positions([[0.0, 0.0, 0.0], [3.0, 4.0, 0.0], [6.0, 8.0, 0.0]])?;
/// graph.add_edge(Edge { from: 0, to: 1, cost: 10.0f32 })?;
/// assert_eq!(graph.network().cost(1, 0), None);
/// assert_eq!(graph.network().estimate(0, 2), 20.0);
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<C, B> {
    config: GraphConfig,
    block: B,
    cost: PhantomData<C>,
}

impl<C: Cost, B: AsRef<[u64]>> Graph<C, B> {
    /// Takes up a block that already holds a graph of this configuration, such as a copy of [`block`](Self::block).
    ///
    /// # Errors
    /// If the configuration is out of range or the block is too small.
    pub fn attach(config: GraphConfig, block: B) -> Result<Self, Error> {
        config.check()?;
        check_block(block.as_ref(), config.words::<C>())?;
        Ok(Self { config, block, cost: PhantomData })
    }

    /// The view that searches read.
    #[inline]
    pub fn network(&self) -> Network<'_, C> {
        Network::new(self.config, self.block.as_ref())
    }

    /// The memory that holds the whole graph.
    pub fn block(&self) -> &B {
        &self.block
    }
}

impl<C: Cost, B: AsRef<[u64]> + AsMut<[u64]>> Graph<C, B> {
    /// A graph in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// If the configuration is out of range.
    pub fn new(config: GraphConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        config.check()?;
        Self::new_in(config, allocate(config.words::<C>())?)
    }

    /// A graph in a block of at least [`GraphConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// If the configuration is out of range or the block is too small.
    pub fn new_in(config: GraphConfig, block: B) -> Result<Self, Error> {
        let mut graph = Self::attach(config, block)?;
        graph.block.as_mut().iter_mut().take(config.words::<C>()).for_each(|word| *word = 0);
        let flags = u32::from(config.directed) << 1 | u32::from(config.positions);
        graph.edit(Call::New.digest().with(config.nodes).with(flags), Editor::measure_all)?;
        Ok(graph)
    }

    /// Replaces all the edges, in time in proportion to the graph's size. It goes through `edges` three times.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::BadCost`] or [`Error::TooManyEdges`].
    pub fn set_edges(&mut self, edges: impl IntoIterator<Item = Edge<C>, IntoIter: Clone>) -> Result<(), Error> {
        let (config, edges) = (self.config, edges.into_iter());
        let mut call = Call::SetEdges.digest();
        let count = edges.clone().try_fold(0, |count, edge| {
            edge.check(config)?;
            call = edge.added_to(call);
            if count < config.max_edges { Ok(count + 1) } else { Err(Error::TooManyEdges) }
        })?;
        self.edit(call, |editor| {
            editor.header.edges = count.into();
            editor.sort_in(edges.flat_map(move |edge| edge.arcs(config)))?;
            editor.measure_all()
        })
    }

    /// Adds an edge, in time in proportion to the graph's size.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::BadCost`] or [`Error::TooManyEdges`].
    pub fn add_edge(&mut self, edge: Edge<C>) -> Result<(), Error> {
        let config = self.config;
        edge.check(config)?;
        if self.network().edge_count() >= config.max_edges {
            return Err(Error::TooManyEdges);
        }
        self.edit(edge.added_to(Call::AddEdge.digest()), |editor| {
            editor.header.edges += 1;
            editor.measure(edge);
            edge.arcs(config).try_for_each(|arc| editor.insert(arc))
        })
    }

    /// Removes the oldest edge from one node to another, in time in proportion to the graph's size.
    ///
    /// # Errors
    /// [`Error::UnknownNode`] or [`Error::UnknownEdge`].
    pub fn remove_edge(&mut self, from: u32, to: u32) -> Result<(), Error> {
        let (config, edge) = (self.config, Edge { from, to, cost: C::ZERO });
        edge.check(config)?;
        self.edit(edge.added_to(Call::RemoveEdge.digest()), |editor| {
            edge.arcs(config).try_for_each(|arc| editor.remove(arc))?;
            editor.header.edges = editor.header.edges.saturating_sub(1);
            Some(())
        })
    }

    /// Changes the cost of the oldest edge between the same nodes, in time in proportion to their edges.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::BadCost`] or [`Error::UnknownEdge`].
    pub fn set_cost(&mut self, edge: Edge<C>) -> Result<(), Error> {
        let config = self.config;
        edge.check(config)?;
        self.edit(edge.added_to(Call::SetCost.digest()), |editor| {
            for arc in edge.arcs(config) {
                editor.arcs.get_mut(editor.find(arc)?)?.cost = arc.cost;
            }
            editor.measure(edge);
            Some(())
        })
    }

    /// Places every node, in order; a flat map leaves the third axis zero. Any unit will do: the estimate is scaled to the
    /// edges' costs, so that it is never too high.
    ///
    /// # Errors
    /// [`Error::BadPositions`].
    pub fn set_positions(
        &mut self,
        positions: impl IntoIterator<Item = [f32; 3], IntoIter: Clone>,
    ) -> Result<(), Error> {
        let (positions, wanted) = (positions.into_iter(), self.config.places());
        let mut checked = positions.clone().take(wanted + 1);
        if checked.clone().count() != wanted || !checked.all(|position| position.iter().all(|axis| axis.is_finite())) {
            return Err(Error::BadPositions);
        }
        let axes = positions.clone().take(wanted).flatten();
        self.edit(axes.map(f32::to_bits).fold(Call::SetPositions.digest(), Digest::with), |editor| {
            editor.positions.iter_mut().zip(positions).for_each(|(place, position)| *place = position);
            editor.measure_all()
        })
    }

    /// Makes a change and counts it. `call` is a digest of the call and its arguments. A change gives `None` when the arc
    /// that it wants is not there.
    fn edit<'a>(
        &'a mut self,
        call: Digest,
        change: impl FnOnce(&mut Editor<'a, C>) -> Option<()>,
    ) -> Result<(), Error> {
        let (config, mut block) = (self.config, CarverMut::new(self.block.as_mut()));
        let mut editor = Editor {
            header: block.take(1).first_mut().ok_or(Error::BlockTooSmall)?,
            starts: block.take(config.starts()),
            arcs: block.take(config.arcs()),
            positions: block.take(config.places()),
        };
        change(&mut editor).ok_or(Error::UnknownEdge)?;
        editor.header.version = editor.header.version.wrapping_add(1);
        editor.header.digest = editor.header.digest.with_word(call.0);
        Ok(())
    }
}

/// The calls that edit a graph, which its digest tells apart.
enum Call {
    New,
    SetEdges,
    AddEdge,
    RemoveEdge,
    SetCost,
    SetPositions,
}

impl Call {
    const fn digest(self) -> Digest {
        Digest::NEW.with(self as u32)
    }
}

/// The parts of a block. Its arithmetic wraps, since an attached block may hold anything.
struct Editor<'a, C> {
    header: &'a mut Header,
    starts: &'a mut [u32],
    arcs: &'a mut [Arc<C>],
    positions: &'a mut [[f32; 3]],
}

impl<C: Cost> Editor<'_, C> {
    /// A counting sort by the node that each arc leaves, which keeps their order.
    fn sort_in(&mut self, arcs: impl Iterator<Item = Edge<C>> + Clone) -> Option<()> {
        self.starts.fill(0);
        // Each node's cursor is kept one place on, so that it comes to rest as the start of the next node.
        let cursors = self.starts.get_mut(1..)?;
        for arc in arcs.clone() {
            *cursors.get_mut(arc.from as usize)? += 1;
        }
        cursors.iter_mut().fold(0u32, |start, cursor| start.wrapping_add(core::mem::replace(cursor, start)));
        for arc in arcs {
            let cursor = cursors.get_mut(arc.from as usize)?;
            *self.arcs.get_mut(*cursor as usize)? = Arc { to: arc.to, cost: arc.cost };
            *cursor += 1;
        }
        Some(())
    }

    fn find(&self, arc: Edge<C>) -> Option<usize> {
        let run = run_of(self.starts, arc.from);
        Some(run.start + self.arcs.get(run)?.iter().position(|&Arc { to, .. }| to == arc.to)?)
    }

    fn insert(&mut self, arc: Edge<C>) -> Option<()> {
        let moved = run_of(self.starts, arc.from).end..=*self.starts.last()? as usize;
        let mut carried = Arc { to: arc.to, cost: arc.cost };
        self.arcs.get_mut(moved)?.iter_mut().for_each(|place| core::mem::swap(place, &mut carried));
        self.starts.iter_mut().skip(arc.from as usize + 1).for_each(|start| *start = start.wrapping_add(1));
        Some(())
    }

    fn remove(&mut self, arc: Edge<C>) -> Option<()> {
        let moved = self.find(arc)?..*self.starts.last()? as usize;
        let moved = self.arcs.get_mut(moved)?;
        let mut carried = *moved.last()?;
        moved.iter_mut().rev().for_each(|place| core::mem::swap(place, &mut carried));
        self.starts.iter_mut().skip(arc.from as usize + 1).for_each(|start| *start = start.wrapping_sub(1));
        Some(())
    }

    /// Lowers the rate to this edge's, less a margin for the rounding of lengths.
    fn measure(&mut self, edge: Edge<C>) {
        if let (Some(&from), Some(&to)) = (self.positions.get(edge.from as usize), self.positions.get(edge.to as usize))
        {
            let rate = edge.cost.to_f64() / euclidean::<f64, 3>(from, to) * (1.0 - 1e-12);
            if rate < self.header.rate {
                self.header.rate = rate;
            }
        }
    }

    fn measure_all(&mut self) -> Option<()> {
        self.header.rate = f64::INFINITY;
        for from in 0..self.positions.len() as u32 {
            for place in run_of(self.starts, from) {
                let Arc { to, cost } = *self.arcs.get(place)?;
                self.measure(Edge { from, to, cost });
            }
        }
        Some(())
    }
}
