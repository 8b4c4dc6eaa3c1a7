// Paths and fields on a tile map. Include giveway.hpp instead of this.
#pragma once

#include "grid.hpp"

namespace giveway {

/// What entering a tile costs on top of the map's price, in straight steps, or `GW_BARRED`.
using ExtraCost = std::function<uint16_t(Tile)>;

/// Where a path may end. A tile converts into one.
class Goal {
public:
    Goal(Tile tile) : goal_(gw_goal_tile(tile)) {}
    Goal(int x, int y) : Goal(Tile(x, y)) {}
    /// Whichever is cheapest to walk to.
    static Goal any_of(std::vector<Tile> tiles) { return {gw_goal_any_of(nullptr, 0), std::move(tiles), {}}; }
    /// At most `range` tiles from `target`, by straight line and through any walls.
    static Goal within(Rect target, uint16_t range) { return {gw_goal_within(target, range), {}, {}}; }
    /// Next to a wall or a building, and not on it.
    static Goal beside(Rect target) { return {gw_goal_beside(target), {}, {}}; }
    static Goal where(std::function<bool(Tile)> accepts) {
        return {gw_goal_where(nullptr, nullptr), {}, std::move(accepts)};
    }

    /// A goal and an extra cost as C sees them, for the length of one call.
    class Bound;

private:
    Goal(gw_goal goal, std::vector<Tile> tiles, std::function<bool(Tile)> accepts)
        : goal_(goal), tiles_(std::move(tiles)), accepts_(std::move(accepts)) {}

    gw_goal goal_;
    std::vector<Tile> tiles_;
    std::function<bool(Tile)> accepts_;
};

class Goal::Bound {
public:
    Bound(const Goal &source, const ExtraCost &cost) : goal(source.goal_), lambdas_{source.accepts_, cost} {
        goal.tiles = source.tiles_.data();
        goal.tile_count = source.tiles_.size();
        goal.user = extra_cost.user = &call_;
        call_.bind<&Lambdas::accepts, true>(goal.accepts);
        call_.bind<&Lambdas::extra_cost, GW_BARRED>(extra_cost.of);
    }
    Bound(const Bound &) = delete;

    template <class T>
    T finish(T result) const {
        return call_.finish(std::move(result));
    }

    gw_goal goal;
    gw_extra_cost extra_cost{};

private:
    /// A `std::function`, by reference, where a pointer to a member can name it.
    template <class R>
    struct Borrowed {
        Borrowed(const std::function<R(Tile)> &to) : function(to) {}
        explicit operator bool() const { return bool(function); }
        R operator()(Tile tile) const { return function(tile); }
        const std::function<R(Tile)> &function;
    };
    struct Lambdas {
        Borrowed<bool> accepts;
        Borrowed<uint16_t> extra_cost;
    };

    Lambdas lambdas_;
    detail::Call<Lambdas> call_{lambdas_};
};

/// A request for a cheapest path to any goal.
struct Trip {
    Trip(Tile from, Goal to) : start(from), goal(std::move(to)) {}
    Tile start;
    Goal goal;
    Walker walker;
    /// Whether to answer an unreachable goal with `GW_PARTIAL` and a path to the nearest reachable tile.
    bool or_nearest = false;
    ExtraCost extra_cost;
    /// While they are fresh, they answer `GW_UNREACHABLE` without a search.
    const Regions *regions = nullptr;
};

/// The four questions that steer a search over tiles. Only the first must be set.
struct Delegate {
    std::function<bool(Tile)> is_destination;
    std::function<bool(Tile)> is_valid;
    std::function<uint32_t(Tile from, Tile to, uint32_t listed)> step_cost;
    std::function<uint64_t(Tile)> estimate;
};

/// A search's answer, and the range of its tiles from start to end. It lasts until the finder's next search.
class [[nodiscard]] Path {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Tile;
        using difference_type = std::ptrdiff_t;
        using pointer = const Tile *;
        using reference = Tile;

        Iterator() = default;
        Iterator(const gw_tile *turn, const gw_tile *end)
            : turn_(turn), end_(end), tile_(turn == end ? Tile() : *turn) {}
        Tile operator*() const { return tile_; }
        const Tile *operator->() const { return &tile_; }
        Iterator &operator++() {
            while (turn_ != end_ && *turn_ == tile_) ++turn_;
            tile_ = turn_ == end_ ? Tile() : Tile(toward(tile_.x, turn_->x), toward(tile_.y, turn_->y));
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        bool operator==(const Iterator &other) const { return turn_ == other.turn_ && tile_ == other.tile_; }
        bool operator!=(const Iterator &other) const { return !(*this == other); }

    private:
        static int toward(int from, int to) { return from + (to > from) - (to < from); }

        const gw_tile *turn_ = nullptr, *end_ = nullptr;
        Tile tile_;
    };

    Status status() const { return status_; }
    /// Whether it reaches the goal. A partial path does not.
    explicit operator bool() const { return bool(status_); }
    bool empty() const { return path_.turn_count == 0; }
    uint64_t cost() const { return path_.cost; }
    size_t steps() const { return gw_path_steps(&path_); }
    /// In tiles, whatever the ground costs.
    float length() const { return gw_path_length(&path_); }
    /// The start, each tile where the direction changes, and the end.
    Span<gw_tile> turns() const { return {path_.turns, path_.turn_count}; }
    Iterator begin() const { return {turns().begin(), turns().end()}; }
    Iterator end() const { return {turns().end(), turns().end()}; }

    /// The waypoints of the path pulled tight, into lines at any angle.
    Result<std::vector<Tile>> smoothed(const Grid &grid, Walker walker = {}, const ExtraCost &extra_cost = {}) const {
        const Goal none(0, 0);
        Goal::Bound bound(none, extra_cost);
        return bound.finish(detail::list<Tile>(gw_path_smooth, &path_, grid.get(), walker, &bound.extra_cost));
    }

private:
    friend class Crowd;
    friend class Finder;

    /// The answer of a C function that ends in a path.
    template <class Function, class... Arguments>
    static Path of(Function function, Arguments... arguments) {
        Path path;
        path.status_ = function(arguments..., &path.path_);
        return path;
    }

    Status status_ = GW_IDLE;
    gw_path path_{};
};

/// The scratch memory of one path query at a time. Give each thread its own.
class Finder : public detail::Object<Finder, gw_finder, gw_finder_def, gw_finder_size, gw_finder_init> {
public:
    using Object::create;
    /// With room for any query on `grid`.
    static Result<Finder> create(const Grid &grid, Allocator allocator = {}) {
        return create(gw_default_finder_def(grid.def()), allocator);
    }

    /// A shortest path, in one call.
    Path find(const Grid &grid, Tile start, Tile goal, Walker walker = {}) {
        const gw_query query{start, goal, walker, false};
        return Path::of(gw_finder_find, get(), grid.get(), &query);
    }
    Path find(const Grid &grid, const Trip &trip) {
        return on(trip, [&](const gw_trip *c) { return Path::of(gw_finder_route, get(), grid.get(), c); });
    }
    Path find_with(const Grid &grid, Tile start, const Delegate &delegate, Walker walker = {}) {
        return on(delegate, [&](const gw_delegate *c) {
            return Path::of(gw_finder_find_with, get(), grid.get(), start, walker, c);
        });
    }

    /// The same three in slices: begin, then resume with the same request while the status is `GW_IN_PROGRESS`.
    Status begin(const Grid &grid, Tile start, Tile goal, Walker walker = {}) {
        const gw_query query{start, goal, walker, false};
        return gw_finder_begin(get(), grid.get(), &query);
    }
    Path resume(const Grid &grid, uint64_t budget) { return Path::of(gw_finder_resume, get(), grid.get(), budget); }
    Status begin(const Grid &grid, const Trip &trip) {
        return on(trip, [&](const gw_trip *c) { return gw_finder_begin_route(get(), grid.get(), c); });
    }
    Path resume(const Grid &grid, const Trip &trip, uint64_t budget) {
        return on(trip,
                  [&](const gw_trip *c) { return Path::of(gw_finder_resume_route, get(), grid.get(), c, budget); });
    }
    Status begin_with(const Grid &grid, Tile start, Walker walker = {}) {
        return gw_finder_begin_with(get(), grid.get(), start, walker);
    }
    Path resume_with(const Grid &grid, const Delegate &delegate, uint64_t budget) {
        return on(delegate,
                  [&](const gw_delegate *c) { return Path::of(gw_finder_resume_with, get(), grid.get(), c, budget); });
    }

    Status overlook_edits(const Grid &grid) { return gw_finder_overlook_edits(get(), grid.get()); }
    uint64_t expansions() const { return gw_finder_expansions(get()); }
    uint64_t work() const { return gw_finder_work(get()); }

private:
    template <class Body>
    static std::invoke_result_t<Body, const gw_trip *> on(const Trip &trip, Body body) {
        Goal::Bound bound(trip.goal, trip.extra_cost);
        const gw_regions *regions = trip.regions ? trip.regions->get() : nullptr;
        const gw_trip c{trip.start, trip.walker, trip.or_nearest, bound.goal, bound.extra_cost, regions};
        return bound.finish(body(&c));
    }

    template <class Body>
    static std::invoke_result_t<Body, const gw_delegate *> on(const Delegate &delegate, Body body) {
        detail::Call<Delegate> call(delegate);
        gw_delegate c{};
        c.user = &call;
        call.bind<&Delegate::is_destination, true>(c.is_destination);
        call.bind<&Delegate::is_valid, false>(c.is_valid);
        call.bind<&Delegate::step_cost, 0>(c.step_cost);
        call.bind<&Delegate::estimate, 0>(c.estimate);
        return call.finish(body(&c));
    }
};

/// What to fill a field with.
struct Flood {
    /// The cost of walking from each tile to `goal`, and the way to go: a flow field.
    static Flood toward(Goal goal) { return {std::move(goal), false, GW_UNLIMITED, {}, {}}; }
    /// The cost of walking out from `sources`, up to `max_cost`: a movement range.
    static Flood out_of(Goal sources, uint64_t max_cost = GW_UNLIMITED) {
        return {std::move(sources), true, max_cost, {}, {}};
    }
    Goal sources;
    bool outward;
    uint64_t max_cost;
    Walker walker;
    ExtraCost extra_cost;
};

/// For each tile, the cost between it and the nearest source, and the step toward that source.
class Field : public detail::Object<Field, gw_field, gw_field_def, gw_field_size, gw_field_init> {
public:
    using Object::create;
    static Result<Field> create(const Grid &grid, Allocator allocator = {}) {
        return create(gw_default_field_def(grid.def()), allocator);
    }

    Status fill(const Grid &grid, const Flood &flood) { return on(gw_field_fill, grid, flood); }
    Status begin(const Grid &grid, const Flood &flood) { return on(gw_field_begin, grid, flood); }
    Status resume(const Grid &grid, const Flood &flood, uint64_t budget) {
        return on(gw_field_resume, grid, flood, budget);
    }

    bool is_fresh(const Grid &grid) const { return gw_field_is_fresh(get(), grid.get()); }
    /// Nothing if the tile is not covered.
    std::optional<uint64_t> cost(Tile tile) const {
        const uint64_t cost = gw_field_cost(get(), tile);
        return cost == GW_UNLIMITED ? std::nullopt : std::optional(cost);
    }
    gw_direction direction(Tile tile) const { return gw_field_direction(get(), tile); }
    /// The tiles from `tile` to its source.
    std::vector<Tile> trail(Tile tile) const { return detail::items<Tile>(gw_field_trail, get(), tile); }
    /// Every tile that is covered.
    std::vector<gw_tile_cost> tiles() const { return detail::items<gw_tile_cost>(gw_field_tiles, get()); }

private:
    template <class Function, class... Budget>
    Status on(Function function, const Grid &grid, const Flood &flood, Budget... budget) {
        Goal::Bound bound(flood.sources, flood.extra_cost);
        const gw_flood c{bound.goal, bound.extra_cost, flood.max_cost, flood.walker, flood.outward};
        return bound.finish(function(get(), grid.get(), &c, budget...));
    }
};

}  // namespace giveway
