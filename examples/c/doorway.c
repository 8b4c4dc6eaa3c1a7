/* Two squads change rooms through one door, drawn as text. */
#include <stdio.h>
#include <stdlib.h>

#include "giveway.h"

enum { WIDTH = 21, HEIGHT = 7, SQUAD = 5 };

static void check(gw_status status) {
    if (status < 0) {
        fprintf(stderr, "giveway: %s\n", gw_status_text(status));
        exit(1);
    }
}

static void draw(const gw_grid *grid, const gw_crowd *crowd) {
    printf("tick %u\n", (unsigned)gw_crowd_tick(crowd));
    for (gw_tile tile = {0, 0}; tile.y < HEIGHT; tile.y++) {
        for (tile.x = 0; tile.x < WIDTH; tile.x++) {
            gw_unit_info unit;
            const bool is_taken = gw_crowd_unit(crowd, gw_crowd_unit_at(crowd, tile), &unit) == GW_OK &&
                                  unit.tile.x == tile.x && unit.tile.y == tile.y;
            putchar(gw_grid_is_wall(grid, tile) ? '#' : !is_taken ? '.' : unit.id.index < SQUAD ? '>' : '<');
        }
        putchar('\n');
    }
}

int main(void) {
    size_t bytes;
    check(gw_check_version(GW_VERSION));

    const gw_grid_def grid_def = gw_default_grid_def(WIDTH, HEIGHT);
    gw_grid *grid;
    check(gw_grid_size(&grid_def, &bytes));
    check(gw_grid_init(&grid_def, malloc(bytes), bytes, &grid));
    check(gw_grid_set_wall_rect(grid, (gw_rect){WIDTH / 2, 0, 1, HEIGHT}, true));
    check(gw_grid_set_wall(grid, (gw_tile){WIDTH / 2, HEIGHT / 2}, false));

    const gw_crowd_def crowd_def = gw_default_crowd_def(grid_def, 2 * SQUAD);
    gw_crowd *crowd;
    check(gw_crowd_size(&crowd_def, &bytes));
    check(gw_crowd_init(&crowd_def, malloc(bytes), bytes, &crowd));

    for (int side = 0; side < 2; side++) {
        const uint16_t home = side ? WIDTH - 3 : 2;
        gw_unit squad[SQUAD];
        for (uint16_t i = 0; i < SQUAD; i++) {
            const gw_unit_def def = gw_default_unit_def((gw_tile){home, i + 1});
            check(gw_crowd_add(crowd, grid, &def, &squad[i]));
        }
        const gw_order order = gw_order_go_to((gw_tile){WIDTH - 1 - home, HEIGHT / 2});
        check(gw_crowd_order(crowd, squad, SQUAD, &order));
    }

    int arrived = 0;
    do {
        if (gw_crowd_tick(crowd) % 10 == 0) draw(grid, crowd);
        check(gw_crowd_step(crowd, grid));
        const gw_report report = gw_crowd_report(crowd);
        for (size_t i = 0; i < report.event_count; i++) arrived += report.events[i].kind == GW_EVENT_ARRIVED;
    } while (!gw_crowd_is_still(crowd));
    draw(grid, crowd);
    printf("%d of %d arrived\n", arrived, 2 * SQUAD);

    free(crowd);
    free(grid);
    return arrived != 2 * SQUAD;
}
