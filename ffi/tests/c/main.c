#include "check.h"

void fail(const char *file, int line, const char *what, const char *why) {
    fprintf(stderr, "%s:%d: %s: %s\n", file, line, what, why);
    exit(1);
}

void expect(gw_status wanted, gw_status got, const char *file, int line, const char *call) {
    if (got != wanted) fail(file, line, call, gw_status_text(got));
}

gw_grid *walled_grid(void) {
    MAKE(grid, grid, gw_default_grid_def(16, 16));
    OK(gw_grid_set_wall_rect(grid, AREA(8, 0, 1, 15), true));
    return grid;
}

int main(void) {
    test_grid();
    test_queries();
    test_solver();
    test_crowd();
    test_misuse();
    test_threads();
    puts("the C tests passed");
    return 0;
}
