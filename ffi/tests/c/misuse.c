/* Mistakes are refused, and change nothing. */
#include "check.h"

static void versions_and_texts(void) {
    CHECK(gw_version() == GW_VERSION);
    OK(gw_check_version(GW_VERSION + 1));
    GIVES(GW_ERROR_VERSION, gw_check_version(GW_VERSION + 1000));
    for (gw_status status = GW_ERROR_WRONG_CONFIG; status <= GW_TRUNCATED; status++) {
        for (gw_status other = status + 1; other <= GW_TRUNCATED + 1; other++) {
            CHECK(strcmp(gw_status_text(status), gw_status_text(other)) != 0);
        }
    }
}

static void bad_memory(void) {
    gw_grid_def def = gw_default_grid_def(8, 8);
    gw_grid *grid = NULL;
    size_t bytes;
    OK(gw_grid_size(&def, &bytes));
    unsigned char *memory = memset(malloc(2 * bytes), 0xAB, 2 * bytes);
    GIVES(GW_ERROR_NULL, gw_grid_size(&def, NULL));
    GIVES(GW_ERROR_NULL, gw_grid_init(NULL, memory, bytes, &grid));
    GIVES(GW_ERROR_NULL, gw_grid_init(&def, NULL, bytes, &grid));
    GIVES(GW_ERROR_NULL, gw_grid_init(&def, memory, bytes, NULL));
    GIVES(GW_ERROR_MISALIGNED, gw_grid_init(&def, memory + GW_ALIGNMENT / 2, bytes, &grid));
    GIVES(GW_ERROR_MEMORY_TOO_SMALL, gw_grid_init(&def, memory, bytes - 1, &grid));
    def.corners = 3;
    GIVES(GW_ERROR_BAD_ENUM, gw_grid_init(&def, memory, bytes, &grid));
    def = gw_default_grid_def(8, 0);
    GIVES(GW_ERROR_BAD_MAP_SIZE, gw_grid_init(&def, memory, bytes, &grid));
    GIVES(GW_ERROR_BAD_HANDLE, gw_grid_set_wall((void *)memory, AT(0, 0), true));
    for (size_t i = 0; i < 2 * bytes; i++) CHECK(memory[i] == 0xAB);
    CHECK(grid == NULL);

    def = gw_default_grid_def(8, 8);
    OK(gw_grid_init(&def, memory, bytes, &grid));
    GIVES(GW_ERROR_BAD_HANDLE, gw_grid_set_wall(memcpy(memory + bytes, memory, bytes), AT(0, 0), true));
    CHECK(gw_grid_version(grid) == 0);
    free(memory);
}

static void bad_arguments(void) {
    gw_grid *grid = walled_grid();
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    MAKE(solver, solver, gw_default_solver_def(255));
    const uint8_t bytes[] = {1, 1, 1};
    GIVES(GW_ERROR_NULL, gw_grid_set_wall(NULL, AT(0, 0), true));
    GIVES(GW_ERROR_BAD_HANDLE, gw_grid_set_wall((gw_grid *)finder, AT(0, 0), true));
    GIVES(GW_ERROR_OFF_MAP, gw_grid_set_wall_rect(grid, AREA(15, 0, 2, 1), true));
    GIVES(GW_ERROR_BAD_LENGTH, gw_grid_load_walls(grid, AREA(0, 0, 2, 2), bytes, sizeof bytes));
    GIVES(GW_ERROR_NULL, gw_grid_load_walls(grid, AREA(0, 0, 2, 2), NULL, 4));
    GIVES(GW_ERROR_UNKNOWN_TERRAIN, gw_grid_load_terrain(grid, AREA(0, 0, 3, 1), bytes, sizeof bytes));
    CHECK(gw_grid_version(grid) == 1 && gw_grid_is_wall(NULL, AT(0, 0)) && gw_finder_work(NULL) == 0);

    gw_query query = gw_default_query(AT(0, 0), AT(3, 0));
    gw_path path;
    OK(gw_finder_find(finder, grid, &query, &path));
    query.walker.size = 5;
    GIVES(GW_ERROR_BAD_WALKER_SIZE, gw_finder_find(finder, grid, &query, &path));
    GIVES(GW_ERROR_NULL, gw_finder_find(finder, grid, NULL, &path));
    GIVES(GW_ERROR_NULL, gw_finder_find_with(finder, grid, AT(0, 0), gw_default_walker(), &(gw_delegate){0}, &path));
    gw_trip trip = gw_default_trip(AT(0, 0), gw_goal_where(NULL, NULL));
    GIVES(GW_ERROR_NULL, gw_finder_route(finder, grid, &trip, &path));
    trip.goal.kind = 5;
    GIVES(GW_ERROR_BAD_ENUM, gw_finder_route(finder, grid, &trip, &path));
    CHECK(path.cost == 3 * STRAIGHT);
    OK(gw_finder_resume(finder, grid, 1, &path));
    CHECK(gw_path_steps(&path) == 3);

    gw_search search = gw_default_search(0, 1);
    GIVES(GW_ERROR_NULL, gw_solver_solve(solver, &search));
    search.grid = grid;
    GIVES(GW_ERROR_WRONG_MAP, gw_solver_solve(solver, &search));
    free(solver);
    free(finder);
    free(grid);
}

typedef struct {
    gw_grid *grid;
    gw_finder *running, *spare;
    gw_solver *solver;
    gw_steps *steps;
    int calls;
} scene;

static bool meddle(void *user, gw_tile tile) {
    scene *s = user;
    const gw_query query = gw_default_query(tile, AT(15, 15));
    s->calls++;
    GIVES(GW_ERROR_BUSY, gw_grid_set_wall(s->grid, AT(1, 1), true));
    GIVES(GW_ERROR_BUSY, gw_finder_find(s->running, s->grid, &query, NULL));
    CHECK(!gw_grid_is_wall(s->grid, tile));
    OK(gw_finder_find(s->spare, s->grid, &query, NULL));
    return tile.x == 2;
}

static void list_next(void *user, gw_node node, gw_steps *steps) {
    OK(gw_steps_add(((scene *)user)->steps = steps, node + 1, 1));
}

static bool meddle_with_solver(void *user, gw_node node) {
    scene *s = user;
    gw_progress progress;
    s->calls++;
    GIVES(GW_ERROR_BUSY, gw_solver_progress(s->solver, &progress));
    GIVES(GW_ERROR_BUSY, s->steps ? gw_steps_add(s->steps, node, 1) : gw_grid_set_wall(s->grid, AT(1, 1), true));
    return true;
}

static void callbacks_that_re_enter(void) {
    MAKE(finder, running, gw_default_finder_def(gw_default_grid_def(16, 16)));
    MAKE(finder, spare, gw_default_finder_def(gw_default_grid_def(16, 16)));
    MAKE(solver, solver, gw_default_solver_def(256));
    scene s = {walled_grid(), running, spare, solver, NULL, 0};
    const gw_delegate delegate = {.user = &s, .is_destination = meddle};
    OK(gw_finder_find_with(running, s.grid, AT(0, 0), gw_default_walker(), &delegate, NULL));
    CHECK(s.calls > 0);

    s.calls = 0;
    const gw_trip trip = gw_default_trip(AT(0, 0), gw_goal_where(meddle, &s));
    OK(gw_finder_route(running, s.grid, &trip, NULL));
    CHECK(s.calls > 0);

    s.calls = 0;
    gw_search search = gw_default_search(0, 3);
    search.callbacks = (gw_callbacks){.user = &s, .is_valid = meddle_with_solver};
    search.grid = s.grid;
    OK(gw_solver_solve(solver, &search));
    CHECK(s.calls > 0);

    s.calls = 0;
    search.grid = NULL;
    search.callbacks.successors = list_next;
    OK(gw_solver_solve(solver, &search));
    CHECK(s.calls == 3 && gw_grid_version(s.grid) == 1);
    OK(gw_grid_set_wall(s.grid, AT(1, 1), true));
    free(s.grid);
    free(solver);
    free(spare);
    free(running);
}

void test_misuse(void) {
    versions_and_texts();
    bad_memory();
    bad_arguments();
    callbacks_that_re_enter();
}
