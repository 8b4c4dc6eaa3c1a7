/* Many threads search one map, each with its own finder. */
#include <pthread.h>

#include "check.h"

static bool is_far_corner(void *user, gw_tile tile) { return (void)user, tile.x == 15 && tile.y == 0; }

static void *search_often(void *grid) {
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    const gw_query query = gw_default_query(AT(0, 0), AT(15, 0));
    const gw_delegate delegate = {.is_destination = is_far_corner};
    for (int i = 0; i < 400; i++) {
        gw_path path;
        OK(i % 2 ? gw_finder_find(finder, grid, &query, &path)
                 : gw_finder_find_with(finder, grid, query.start, query.walker, &delegate, &path));
        CHECK(path.cost == 13 * DIAGONAL + 19 * STRAIGHT);
    }
    free(finder);
    return NULL;
}

void test_threads(void) {
    gw_grid *grid = walled_grid();
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++) CHECK(pthread_create(&threads[i], NULL, search_often, grid) == 0);
    for (size_t i = 0; i < COUNT(threads); i++) CHECK(pthread_join(threads[i], NULL) == 0);
    OK(gw_grid_set_wall(grid, AT(1, 1), true));
    free(grid);
}
