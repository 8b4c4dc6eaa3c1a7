/* Every algorithm, on a graph, a grid and a space of callbacks. */
#include "check.h"

static double cost_of(gw_solver *solver) {
    gw_progress progress;
    OK(gw_solver_progress(solver, &progress));
    return progress.cost;
}

/* From 0 to 3: one edge of 10, or three of 1, 2 and 3. */
static gw_graph *two_ways(void) {
    gw_graph_def def = gw_default_graph_def(5, 5);
    def.positions = true;
    MAKE(graph, graph, def);
    const gw_edge edges[] = {{0, 1, 1}, {1, 2, 2}, {2, 3, 3}, {0, 3, 10}};
    const gw_position positions[] = {{0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {6, 0, 0}, {0, 9, 0}};
    OK(gw_graph_set_edges(graph, edges, COUNT(edges)));
    OK(gw_graph_set_positions(graph, positions, COUNT(positions)));
    return graph;
}

static bool is_not_two(void *user, gw_node node) { return (void)user, node != 2; }

static void each_algorithm_keeps_its_promise(gw_solver *solver) {
    gw_graph *graph = two_ways();
    gw_search search = gw_default_search(0, 3);
    search.graph = graph;
    search.depth_limit = 2;
    const double costs[] = {[GW_DEPTH_FIRST] = 6,    [GW_DEPTH_LIMITED] = 10,  [GW_ITERATIVE_DEEPENING] = 10,
                            [GW_BREADTH_FIRST] = 10, [GW_UNIFORM_COST] = 6,    [GW_GREEDY] = 10,
                            [GW_A_STAR] = 6,         [GW_WEIGHTED_A_STAR] = 6, [GW_IDA_STAR] = 6};
    for (search.algorithm = 0; search.algorithm < COUNT(costs); search.algorithm++) {
        OK(gw_solver_solve(solver, &search));
        CHECK(cost_of(solver) == costs[search.algorithm]);
    }
    GIVES(GW_ERROR_BAD_ENUM, gw_solver_solve(solver, &search));

    search.algorithm = GW_A_STAR;
    search.callbacks.is_valid = is_not_two;
    OK(gw_solver_solve(solver, &search));
    CHECK(cost_of(solver) == 10);
    search.goal = 4;
    GIVES(GW_UNREACHABLE, gw_solver_solve(solver, &search));
    search.goal = (gw_node)1 << 32;
    GIVES(GW_ERROR_UNKNOWN_NODE, gw_solver_solve(solver, &search));
    free(graph);
}

static void another_grid_is_noticed(gw_solver *solver) {
    MAKE(grid, one, gw_default_grid_def(3, 2));
    MAKE(grid, other, gw_default_grid_def(3, 2));
    OK(gw_grid_set_wall(one, AT(1, 0), true));
    OK(gw_grid_set_wall(other, AT(1, 1), true));
    gw_search search = gw_default_search(0, 2);
    search.grid = one;
    OK(gw_solver_begin(solver, &search));
    search.grid = other;
    GIVES(GW_CHANGED, gw_solver_resume(solver, &search, GW_UNLIMITED));
    free(one);
    free(other);
}

static void a_graph_is_edited(gw_solver *solver) {
    gw_graph *graph = two_ways();
    gw_search search = gw_default_search(0, 4);
    search.graph = graph;
    OK(gw_solver_begin(solver, &search));
    OK(gw_graph_add_edge(graph, 3, 4, 20));
    GIVES(GW_CHANGED, gw_solver_resume(solver, &search, GW_UNLIMITED));
    GIVES(GW_ERROR_TOO_MANY_EDGES, gw_graph_add_edge(graph, 0, 4, 1));
    GIVES(GW_ERROR_BAD_COST, gw_graph_set_cost(graph, 0, 3, -1));
    OK(gw_graph_set_cost(graph, 0, 3, 7.5));
    OK(gw_graph_remove_edge(graph, 1, 2));
    GIVES(GW_ERROR_UNKNOWN_EDGE, gw_graph_remove_edge(graph, 1, 2));

    gw_edge edges[2];
    gw_node path[3];
    size_t count;
    OK(gw_graph_edges_from(graph, 0, edges, COUNT(edges), &count));
    CHECK(gw_graph_edge_count(graph) == 4 && count == 2 && edges[1].to == 3 && edges[1].cost == 7.5);
    OK(gw_solver_solve(solver, &search));
    OK(gw_solver_path(solver, path, COUNT(path), &count));
    CHECK(cost_of(solver) == 27.5 && count == 3 && path[0] == 0 && path[1] == 3 && path[2] == 4);
    free(graph);
}

static void a_grid_is_searched_a_step_at_a_time(gw_solver *solver) {
    gw_grid *grid = walled_grid();
    gw_search search = gw_default_search(0, 15);
    search.grid = grid;
    search.algorithm = GW_UNIFORM_COST;
    OK(gw_solver_begin(solver, &search));
    GIVES(GW_IN_PROGRESS, gw_solver_resume(solver, &search, 1));

    gw_node explored[1];
    gw_node_cost frontier[3];
    size_t count;
    OK(gw_solver_explored(solver, explored, COUNT(explored), &count));
    CHECK(count == 1 && explored[0] == 0);
    OK(gw_solver_frontier(solver, &search, true, frontier, COUNT(frontier), &count));
    CHECK(count == 3 && frontier[0].cost == STRAIGHT && frontier[2].node == 17 && frontier[2].cost == DIAGONAL);
    OK(gw_solver_resume(solver, &search, GW_UNLIMITED));
    CHECK(cost_of(solver) == 13 * DIAGONAL + 19 * STRAIGHT);
    free(grid);
}

/* States too large to be mistaken for 32-bit ones. */
static const gw_node BASE = (gw_node)1 << 40;

static void add_one_or_double(void *user, gw_node node, gw_steps *steps) {
    (void)user;
    OK(gw_steps_add(steps, node + 1, 1));
    OK(gw_steps_add(steps, 2 * node - BASE, 1));
}
static bool is_37(void *user, gw_node node) { return (void)user, node == BASE + 37; }
static double one_unless_37(void *user, gw_node node) { return !is_37(user, node); }
static double scaled(void *factor, gw_node from, gw_node to, double listed) {
    return (void)from, (void)to, *(double *)factor * listed;
}

static void callbacks_make_a_space(gw_solver *solver) {
    double factor = 1.5;
    gw_search search = gw_default_search(BASE + 1, 0);
    search.callbacks = (gw_callbacks){&factor, add_one_or_double, NULL, is_37, scaled, one_unless_37};
    const gw_algorithm cheapest[] = {GW_A_STAR, GW_IDA_STAR};
    for (size_t i = 0, count; i < COUNT(cheapest); i++) {
        gw_node path[8];
        search.algorithm = cheapest[i];
        OK(gw_solver_solve(solver, &search));
        OK(gw_solver_path(solver, path, COUNT(path), &count));
        CHECK(cost_of(solver) == 10.5 && count == 8 && path[6] == BASE + 36);
    }
    search.algorithm = GW_A_STAR;
    factor = -1;
    GIVES(GW_INVALID_COST, gw_solver_solve(solver, &search));
    search.callbacks = (gw_callbacks){.successors = add_one_or_double};
    GIVES(GW_OUT_OF_ROOM, gw_solver_solve(solver, &search));
}

void test_solver(void) {
    /* One solver throughout, so that each kind of search meets what another left behind. */
    MAKE(solver, solver, gw_default_solver_def(256));
    each_algorithm_keeps_its_promise(solver);
    callbacks_make_a_space(solver);
    a_grid_is_searched_a_step_at_a_time(solver);
    callbacks_make_a_space(solver);
    a_graph_is_edited(solver);
    another_grid_is_noticed(solver);
    free(solver);
}
