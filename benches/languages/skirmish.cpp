// skirmish.rs in C++.
#include <algorithm>
#include <chrono>
#include <iostream>

#include "giveway.hpp"

using namespace giveway;
using Clock = std::chrono::steady_clock;

constexpr int SIDE = 128, QUERIES = 4096, UNITS = 1000, TICKS = 100;

struct Dice {
    int roll(int sides) { return int((state = state * 1664525u + 1013904223u) >> 16) % sides; }
    Tile tile(int sides) { return {roll(sides), roll(sides)}; }
    uint32_t state = 1;
};

static double since(Clock::time_point began) {
    return std::chrono::duration<double, std::nano>(Clock::now() - began).count();
}

int main(int argc, char **argv) {
    double query_ns = 1e99, tick_ns = 1e99;
    for (int round = 0; round < (argc > 1 ? std::atoi(argv[1]) : 1); round++) {
        Dice dice;
        Grid grid = Grid::create(SIDE, SIDE).value();
        for (int i = 0; i < 300; i++) grid.set_walls({dice.tile(SIDE - 2), 3, 3}).check();

        Finder finder = Finder::create(grid).value();
        std::vector<std::pair<Tile, Tile>> queries;
        while (queries.size() < QUERIES) {
            const Tile start = dice.tile(SIDE - 12), offset = dice.tile(12),
                       goal(start.x + offset.x, start.y + offset.y);
            if (!grid.is_wall(start) && !grid.is_wall(goal)) queries.emplace_back(start, goal);
        }
        uint64_t costs = 0, news = 0;
        auto began = Clock::now();
        for (const auto &[start, goal] : queries) {
            if (const Path path = finder.find(grid, start, goal)) costs += path.cost();
        }
        query_ns = std::min(query_ns, since(began) / QUERIES);

        Crowd crowd = Crowd::create(grid, UNITS).value();
        while (crowd.size() < UNITS) {
            UnitDef def = dice.tile(SIDE);
            const Tile goal = dice.tile(SIDE);
            def.pace = uint16_t(1 + dice.roll(2));
            if (const auto unit = crowd.add(grid, def)) {
                crowd.order(unit.value(), Order::go_to(unit->index % 10 == 0 ? Tile(64, 64) : goal)).check();
            }
        }
        began = Clock::now();
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick == TICKS / 2) grid.set_walls({40, 30, 1, 20}).check();
            crowd.step(grid).check();
            for (const Move &move : crowd.moves()) news += move.to.x;
            for (const Event &event : crowd.events()) news += event.tile.y;
        }
        tick_ns = std::min(tick_ns, since(began) / TICKS);
        if (round == 0) std::cout << costs << ' ' << news << ' ' << crowd.hash() << '\n';
    }
    std::cout << query_ns << ' ' << tick_ns << '\n';
}
