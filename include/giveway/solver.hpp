// Graphs, and every classic search. Include giveway.hpp instead of this.
#pragma once

#include "grid.hpp"

namespace giveway {

/// A graph of waypoints, roads or polygons, whose nodes are numbered from zero.
class Graph : public detail::Object<Graph, gw_graph, gw_graph_def, gw_graph_size, gw_graph_init> {
public:
    using Object::create;
    /// With edges that go both ways, and no positions.
    static Result<Graph> create(uint32_t nodes, uint32_t max_edges, Allocator allocator = {}) {
        return create(gw_default_graph_def(nodes, max_edges), allocator);
    }

    Status set_edges(Span<gw_edge> edges) { return gw_graph_set_edges(get(), edges.data(), edges.size()); }
    Status set_positions(Span<gw_position> places) {
        return gw_graph_set_positions(get(), places.data(), places.size());
    }
    Status add_edge(uint32_t from, uint32_t to, double cost) { return gw_graph_add_edge(get(), from, to, cost); }
    Status remove_edge(uint32_t from, uint32_t to) { return gw_graph_remove_edge(get(), from, to); }
    Status set_cost(uint32_t from, uint32_t to, double cost) { return gw_graph_set_cost(get(), from, to, cost); }
    uint32_t edge_count() const { return gw_graph_edge_count(get()); }
    Result<std::vector<gw_edge>> edges_from(uint32_t node) const {
        return detail::list<gw_edge>(gw_graph_edges_from, get(), node);
    }
};

/// Takes the steps that `Search::successors` lists.
class Steps {
public:
    Steps(gw_steps *steps) : steps_(steps) {}
    void add(gw_node to, double cost) const { gw_steps_add(steps_, to, cost); }

private:
    gw_steps *steps_;
};

/// A search of a grid, a graph, or the states that `successors` lists. The grid or graph must outlive it, unmoved.
struct Search {
    Search(const Grid &map, Tile from, Tile to) : start(map.node(from)), goal(map.node(to)), grid(&map) {}
    Search(const Graph &roads, gw_node from, gw_node to) : start(from), goal(to), graph(&roads) {}
    Search(gw_node from, gw_node to, std::function<void(gw_node, Steps)> list)
        : start(from), goal(to), successors(std::move(list)) {}

    gw_node start, goal;
    const Grid *grid = nullptr;
    const Graph *graph = nullptr;
    std::function<void(gw_node, Steps)> successors;

    gw_algorithm algorithm = GW_A_STAR;
    uint32_t depth_limit = gw_default_search(0, 0).depth_limit;
    uint16_t weight_percent = gw_default_search(0, 0).weight_percent;
    Walker walker;

    /// Each that is set replaces the answer of the grid or the graph. With `is_destination`, `goal` is not used.
    std::function<bool(gw_node)> is_valid, is_destination;
    std::function<double(gw_node from, gw_node to, double listed)> step_cost;
    std::function<double(gw_node)> estimate;
};

/// The scratch memory of one search at a time, by any algorithm.
class Solver : public detail::Object<Solver, gw_solver, gw_solver_def, gw_solver_size, gw_solver_init> {
public:
    using Object::create;
    /// For a grid or a graph of so many nodes, or a search that reaches so many states.
    static Result<Solver> create(uint32_t nodes, Allocator allocator = {}) {
        return create(gw_default_solver_def(nodes), allocator);
    }

    Status solve(const Search &search) {
        return on(search, [&](const gw_search *c) { return gw_solver_solve(get(), c); });
    }
    Status begin(const Search &search) {
        return on(search, [&](const gw_search *c) { return gw_solver_begin(get(), c); });
    }
    Status resume(const Search &search, uint64_t budget) {
        return on(search, [&](const gw_search *c) { return gw_solver_resume(get(), c, budget); });
    }

    /// The path's cost and the effort so far.
    gw_progress progress() {
        gw_progress progress{};
        return gw_solver_progress(get(), &progress), progress;
    }
    std::vector<gw_node> path() { return detail::items<gw_node>(gw_solver_path, get()); }
    std::vector<gw_node> explored() { return detail::items<gw_node>(gw_solver_explored, get()); }
    Result<std::vector<gw_node_cost>> frontier(const Search &search, bool in_order = false) {
        return on(search, [&](const gw_search *c) {
            return detail::list<gw_node_cost>(gw_solver_frontier, get(), c, in_order);
        });
    }

private:
    template <class Body>
    static std::invoke_result_t<Body, const gw_search *> on(const Search &search, Body body) {
        detail::Call<Search> call(search);
        gw_search c = gw_default_search(search.start, search.goal);
        c.depth_limit = search.depth_limit;
        c.weight_percent = search.weight_percent;
        c.walker = search.walker;
        c.algorithm = search.algorithm;
        c.grid = search.grid ? search.grid->get() : nullptr;
        c.graph = search.graph ? search.graph->get() : nullptr;
        c.callbacks.user = &call;
        call.bind<&Search::successors, 0>(c.callbacks.successors);
        call.bind<&Search::is_valid, false>(c.callbacks.is_valid);
        call.bind<&Search::is_destination, true>(c.callbacks.is_destination);
        call.bind<&Search::step_cost, -1>(c.callbacks.step_cost);
        call.bind<&Search::estimate, -1>(c.callbacks.estimate);
        return call.finish(body(&c));
    }
};

}  // namespace giveway
