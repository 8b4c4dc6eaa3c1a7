// Tile maps and their regions. Include giveway.hpp instead of this.
#pragma once

#include "base.hpp"

namespace giveway {

/// A tile map. Threads may search it at once, each with its own finder, while none edits it.
class Grid : public detail::Object<Grid, gw_grid, gw_grid_def, gw_grid_size, gw_grid_init> {
public:
    using Object::create;
    /// An eight-way map of open floor.
    static Result<Grid> create(int width, int height, Allocator allocator = {}) {
        return create(gw_default_grid_def(detail::narrow<uint16_t>(width), detail::narrow<uint16_t>(height)),
                      allocator);
    }

    Def def() const {
        Def def{};
        return gw_grid_get_def(get(), &def), def;
    }
    int width() const { return def().width; }
    int height() const { return def().height; }
    Rect bounds() const { return {0, 0, width(), height()}; }
    /// Counts the edits that changed something.
    uint64_t version() const { return gw_grid_version(get()); }

    Status set_wall(Tile tile, bool wall = true) { return gw_grid_set_wall(get(), tile, wall); }
    Status set_walls(Rect area, bool wall = true) { return gw_grid_set_wall_rect(get(), area, wall); }
    /// From a byte for each tile of `area`, row by row.
    Status load_walls(Rect area, Span<uint8_t> walls) {
        return gw_grid_load_walls(get(), area, walls.data(), walls.size());
    }
    Status set_terrain(Rect area, uint8_t kind) { return gw_grid_set_terrain_rect(get(), area, kind); }
    Status load_terrain(Rect area, Span<uint8_t> kinds) {
        return gw_grid_load_terrain(get(), area, kinds.data(), kinds.size());
    }
    Status set_weight(uint8_t movement_class, uint8_t kind, uint8_t weight) {
        return gw_grid_set_weight(get(), movement_class, kind, weight);
    }
    Status ban(uint8_t movement_class, uint8_t kind) { return gw_grid_ban(get(), movement_class, kind); }
    Status update_index(uint64_t budget = GW_UNLIMITED) { return gw_grid_update_index(get(), budget); }
    Status discard_index() { return gw_grid_discard_index(get()); }

    bool is_indexed() const { return gw_grid_is_indexed(get()); }
    /// True off the map.
    bool is_wall(Tile tile) const { return gw_grid_is_wall(get(), tile); }
    uint8_t terrain(Tile tile) const { return gw_grid_terrain(get(), tile); }
    /// Zero for a ban.
    uint8_t weight(uint8_t movement_class, uint8_t kind) const { return gw_grid_weight(get(), movement_class, kind); }
    bool fits(Tile tile, Walker walker = {}) const { return gw_grid_fits(get(), tile, walker); }
    /// Zero if the step is not allowed.
    uint32_t step_cost(Tile from, gw_direction direction, Walker walker = {}) const {
        return gw_grid_step_cost(get(), from, direction, walker);
    }
    /// The cost of so many straight steps across ground of weight 1.
    uint64_t cost_of(uint32_t steps) const { return gw_grid_cost_of(get(), steps); }
    uint64_t estimate(Tile from, Tile to, Walker walker = {}) const {
        return gw_grid_estimate(get(), from, to, walker);
    }
    bool has_sight(Tile from, Tile to) const { return gw_grid_has_sight(get(), from, to); }
    bool is_clear(Tile from, Tile to, Walker walker = {}) const { return gw_grid_is_clear(get(), from, to, walker); }

    /// The tile's number for a `Solver`. Off the map it is one that no solver takes.
    gw_node node(Tile tile) const { return tile.x < width() ? gw_node{tile.y} * def().width + tile.x : GW_UNLIMITED; }
    /// Undoes `node`.
    Tile tile(gw_node node) const {
        const gw_node columns = def().width;
        return node < columns * def().height ? Tile(int(node % columns), int(node / columns)) : Tile(-1, -1);
    }
};

/// Which tiles a walker can get between. Any edit makes them stale until they are repaired.
class Regions : public detail::Object<Regions, gw_regions, gw_regions_def, gw_regions_size, gw_regions_init> {
public:
    using Object::create;
    static Result<Regions> create(const Grid &grid, Walker walker = {}, Allocator allocator = {}) {
        return create(Def{grid.def(), walker}, allocator);
    }

    Status repair(const Grid &grid, uint64_t budget = GW_UNLIMITED) {
        return gw_regions_repair(get(), grid.get(), budget);
    }
    /// Nothing while they are stale.
    std::optional<uint32_t> count(const Grid &grid) const {
        uint32_t count;
        return gw_regions_count(get(), grid.get(), &count) == GW_OK ? std::optional(count) : std::nullopt;
    }
    /// Nothing while they are stale, or if the walker does not fit there.
    std::optional<uint32_t> at(const Grid &grid, Tile tile) const {
        uint32_t region;
        return gw_regions_at(get(), grid.get(), tile, &region) == GW_OK ? std::optional(region) : std::nullopt;
    }
};

}  // namespace giveway
