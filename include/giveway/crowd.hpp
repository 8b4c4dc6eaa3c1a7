// Many units on one map. Include giveway.hpp instead of this.
#pragma once

#include "finder.hpp"

constexpr bool operator==(gw_unit one, gw_unit other) {
    return one.index == other.index && one.generation == other.generation;
}
constexpr bool operator!=(gw_unit one, gw_unit other) { return !(one == other); }

namespace giveway {

/// Names a unit. `Unit{}` names none, and so does the id of a removed unit.
using Unit = gw_unit;
using UnitInfo = gw_unit_info;
using Move = gw_move;
using Event = gw_event;

/// A unit to add. A tile converts into one.
struct UnitDef : gw_unit_def {
    UnitDef(Tile tile) : gw_unit_def(gw_default_unit_def(tile)) {}
    UnitDef(int x, int y) : UnitDef(Tile(x, y)) {}
};

/// What a unit is to do.
class Order {
public:
    /// Units whose last goal is the same tile are a group, and each takes a place of its own round it.
    static Order go_to(Tile tile) { return {gw_order_go_to(tile)}; }
    static Order within(Tile tile, uint16_t range) { return {gw_order_within(tile, range)}; }
    /// Whichever of up to 64 tiles is the nearest by walking.
    static Order nearest(std::vector<Tile> tiles) { return {gw_order_nearest(nullptr, 0), std::move(tiles)}; }
    static Order follow(Unit leader, uint16_t range) { return {gw_order_follow(leader, range)}; }
    static Order leave(Rect area) { return {gw_order_leave(area)}; }
    static Order stop() { return {gw_order_stop()}; }
    /// Stop, and make way for nobody until the next order.
    static Order hold() { return {gw_order_hold()}; }

private:
    friend class Crowd;
    Order(gw_order order, std::vector<Tile> tiles = {}) : order_(order), tiles_(std::move(tiles)) {}

    gw_order order_;
    std::vector<Tile> tiles_;
};

/// Where to draw a unit's top left corner, at `fraction` of the way from the latest tick to the next.
inline gw_point position(const UnitInfo &unit, float fraction) { return gw_unit_position(&unit, fraction); }

/// Units that share a map. Pass the same grid to every call: edits to it are noticed on the next step.
class Crowd : public detail::Object<Crowd, gw_crowd, gw_crowd_def, gw_crowd_size, gw_crowd_init> {
public:
    using Object::create;
    /// A game's crowd of up to `units` units.
    static Result<Crowd> create(const Grid &grid, uint32_t units, Allocator allocator = {}) {
        return create(gw_default_crowd_def(grid.def(), units), allocator);
    }

    Def def() const {
        Def def{};
        return gw_crowd_get_def(get(), &def), def;
    }
    Status clear() { return gw_crowd_clear(get()); }

    /// Plays one tick. Its `moves` and `events` last until the next.
    Status step(const Grid &grid) { return gw_crowd_step(get(), grid.get()); }
    Span<Move> moves() const {
        const gw_report report = gw_crowd_report(get());
        return {report.moves, report.move_count};
    }
    Span<Event> events() const {
        const gw_report report = gw_crowd_report(get());
        return {report.events, report.event_count};
    }
    uint32_t work() const { return gw_crowd_report(get()).work; }
    uint32_t tick() const { return gw_crowd_tick(get()); }
    /// Whether nothing will happen until you give an order, change a unit or edit the map.
    bool is_still() const { return gw_crowd_is_still(get()); }
    /// The same on every platform. Machines in lockstep compare it.
    uint64_t hash() const { return gw_crowd_hash(get()); }
    Status confirm(Unit unit) { return gw_crowd_confirm(get(), unit); }

    Result<Unit> add(const Grid &grid, UnitDef def) {
        Unit unit{};
        const Status status = gw_crowd_add(get(), grid.get(), &def, &unit);
        return {status, unit};
    }
    Status remove(Unit unit) { return gw_crowd_remove(get(), unit); }
    Status set_attacking(Unit unit, bool attacking) { return gw_crowd_set_attacking(get(), unit, attacking); }
    Status set_pace(Unit unit, uint16_t pace) { return gw_crowd_set_pace(get(), unit, pace); }
    Status set_team(Unit unit, uint8_t team) { return gw_crowd_set_team(get(), unit, team); }
    Status relocate(const Grid &grid, Unit unit, Tile tile) { return gw_crowd_relocate(get(), grid.get(), unit, tile); }

    /// Replaces the orders of all these units, or of none.
    Status order(Span<Unit> units, const Order &order) {
        gw_order c = order.order_;
        c.tiles = order.tiles_.data();
        c.tile_count = order.tiles_.size();
        return gw_crowd_order(get(), units.data(), units.size(), &c);
    }
    Status order(Unit unit, const Order &what) { return order(Span<Unit>(&unit, 1), what); }
    Status queue(Unit unit, Tile goal) { return gw_crowd_queue(get(), unit, goal); }
    /// Sends the idle units of `team` out of `area`, and counts them.
    Result<size_t> clear_area(Rect area, uint8_t team = 0) {
        size_t count = 0;
        const Status status = gw_crowd_clear_area(get(), area, team, &count);
        return {status, count};
    }
    Status set_parking(Rect area, bool allowed) { return gw_crowd_set_parking(get(), area, allowed); }
    bool may_park(Tile tile) const { return gw_crowd_may_park(get(), tile); }

    size_t size() const { return gw_crowd_count(get()); }
    Result<UnitInfo> unit(Unit id) const {
        UnitInfo info{};
        const Status status = gw_crowd_unit(get(), id, &info);
        return {status, info};
    }
    /// Every unit, in a vector that can be kept from frame to frame.
    template <class VectorAllocator>
    void units(std::vector<UnitInfo, VectorAllocator> &all) const {
        size_t count = size();
        all.resize(count);
        gw_crowd_units(get(), all.data(), all.size(), &count);
    }
    std::vector<UnitInfo> units() const {
        std::vector<UnitInfo> all;
        return units(all), all;
    }
    std::optional<Unit> unit_at(Tile tile) const {
        const Unit found = gw_crowd_unit_at(get(), tile);
        return found == Unit{} ? std::nullopt : std::optional(found);
    }
    /// The tiles that a unit means to walk through, as far as they are planned.
    Result<std::vector<Tile>> path(const Grid &grid, Unit id) const {
        return detail::list<Tile>(gw_crowd_path, get(), grid.get(), id);
    }
    Result<std::vector<Tile>> waypoints(Unit id) const { return detail::list<Tile>(gw_crowd_waypoints, get(), id); }

    /// The way that a unit would take round the others to `goal`. It gives no order.
    Path move_to(Finder &finder, const Grid &grid, Unit id, Tile goal) const {
        return Path::of(gw_finder_move_to, finder.get(), grid.get(), get(), id, goal);
    }
    /// The way that a unit would take out of the way of `other`. It gives no order.
    Path move_away(Finder &finder, const Grid &grid, Unit id, Unit other) const {
        return Path::of(gw_finder_move_away, finder.get(), grid.get(), get(), id, other);
    }

    /// Everything that affects a later move, the map included, in a vector that can be kept from tick to tick.
    template <class VectorAllocator>
    Status checkpoint(const Grid &grid, std::vector<uint8_t, VectorAllocator> &bytes) const {
        size_t count = bytes.size();
        const auto write = [&] { return gw_crowd_checkpoint(get(), grid.get(), bytes.data(), bytes.size(), &count); };
        bytes.resize(bytes.capacity());
        gw_status status = write();
        if (status == GW_TRUNCATED) bytes.resize(count + count / 4), status = write();
        return bytes.resize(count), status;
    }
    /// Only this release reads a checkpoint. Take none from strangers.
    Status restore(Grid &grid, Span<uint8_t> bytes) {
        return gw_crowd_restore(get(), grid.get(), bytes.data(), bytes.size());
    }

    /// A small record of the settings, map, units and orders, which every later release loads.
    Result<std::vector<uint8_t>> save(const Grid &grid) const {
        return detail::list<uint8_t>(gw_crowd_save, get(), grid.get());
    }
    /// The settings to make a crowd and its grid with, before loading `bytes` into them.
    static Result<Def> def_of_save(Span<uint8_t> bytes) {
        Def def{};
        const Status status = gw_crowd_def_of_save(bytes.data(), bytes.size(), &def);
        return {status, def};
    }
    Status load(Grid &grid, Span<uint8_t> bytes) {
        return gw_crowd_load(get(), grid.get(), bytes.data(), bytes.size());
    }
};

}  // namespace giveway
