/* skirmish.rs in C. */
#include "common.h"

enum { SIDE = 128, QUERIES = 4096, UNITS = 1000, TICKS = 100 };

int main(int argc, char **argv) {
    double query_ns = 1e99, tick_ns = 1e99;
    for (int round = 0; round < (argc > 1 ? atoi(argv[1]) : 1); round++) {
        size_t bytes;
        dice = 1;
        const gw_grid_def grid_def = gw_default_grid_def(SIDE, SIDE);
        MAKE(grid, grid, grid_def);
        for (int i = 0; i < 300; i++) {
            const gw_tile corner = roll_tile(SIDE - 2);
            check(gw_grid_set_wall_rect(grid, (gw_rect){corner.x, corner.y, 3, 3}, true));
        }

        const gw_finder_def finder_def = gw_default_finder_def(grid_def);
        MAKE(finder, finder, finder_def);
        static gw_query queries[QUERIES];
        for (int i = 0; i < QUERIES;) {
            const gw_tile start = roll_tile(SIDE - 12), offset = roll_tile(12);
            const gw_tile goal = {start.x + offset.x, start.y + offset.y};
            if (!gw_grid_is_wall(grid, start) && !gw_grid_is_wall(grid, goal))
                queries[i++] = gw_default_query(start, goal);
        }
        uint64_t costs = 0, news = 0;
        double began = now();
        for (int i = 0; i < QUERIES; i++) {
            gw_path path;
            if (check(gw_finder_find(finder, grid, &queries[i], &path)) == GW_OK) costs += path.cost;
        }
        keep_least(&query_ns, (now() - began) / QUERIES);

        const gw_crowd_def crowd_def = gw_default_crowd_def(grid_def, UNITS);
        MAKE(crowd, crowd, crowd_def);
        while (gw_crowd_count(crowd) < UNITS) {
            gw_unit_def def = gw_default_unit_def(roll_tile(SIDE));
            const gw_tile goal = roll_tile(SIDE);
            gw_unit unit;
            def.pace = 1 + roll(2);
            if (gw_crowd_add(crowd, grid, &def, &unit) == GW_OK) {
                check(gw_crowd_go_to(crowd, unit, unit.index % 10 == 0 ? (gw_tile){64, 64} : goal));
            }
        }
        began = now();
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick == TICKS / 2) check(gw_grid_set_wall_rect(grid, (gw_rect){40, 30, 1, 20}, true));
            check(gw_crowd_step(crowd, grid));
            const gw_report report = gw_crowd_report(crowd);
            for (size_t i = 0; i < report.move_count; i++) news += report.moves[i].to.x;
            for (size_t i = 0; i < report.event_count; i++) news += report.events[i].tile.y;
        }
        keep_least(&tick_ns, (now() - began) / TICKS);
        if (round == 0) printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", costs, news, gw_crowd_hash(crowd));
        free(crowd), free(finder), free(grid);
    }
    printf("%f %f\n", query_ns, tick_ns);
    return 0;
}
