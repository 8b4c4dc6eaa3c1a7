// Mazes for robots. Include giveway.hpp instead of this.
#pragma once

#include "base.hpp"

namespace giveway {

/// What a robot knows of a maze, and its latest plan.
class Maze : public detail::Object<Maze, gw_maze, gw_maze_def, gw_maze_size, gw_maze_init> {
public:
    using Object::create;
    static Result<Maze> create(int width, int height, Allocator allocator = {}) {
        return create(gw_default_maze_def(detail::narrow<uint8_t>(width), detail::narrow<uint8_t>(height)), allocator);
    }

    Status set_wall(Tile cell, gw_direction side, gw_wall wall) { return gw_maze_set_wall(get(), cell, side, wall); }
    Status sense(gw_pose robot, bool left, bool front, bool right) {
        return gw_maze_sense(get(), robot, left, front, right);
    }
    gw_wall wall(Tile cell, gw_direction side) const { return gw_maze_wall(get(), cell, side); }
    std::vector<uint8_t> save_walls() const { return detail::items<uint8_t>(gw_maze_save_walls, get()); }
    Status load_walls(Span<uint8_t> saved) { return gw_maze_load_walls(get(), saved.data(), saved.size()); }

    /// Unseen sides count as open when `exploring`, and otherwise as walls.
    Status begin(gw_pose robot, Rect goal, bool exploring) { return gw_maze_begin(get(), robot, goal, exploring); }
    Status resume(uint64_t budget = GW_UNLIMITED) { return gw_maze_resume(get(), budget); }
    uint16_t cost() const { return gw_maze_cost(get()); }
    std::vector<gw_leg> legs() const { return detail::items<gw_leg>(gw_maze_legs, get()); }
};

}  // namespace giveway
