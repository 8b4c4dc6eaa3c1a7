/* giveway: A* and cooperative unit navigation, in memory that you own. C99 and C++.
 *
 * Objects   Fill in a definition, ask its size, and hand gw_*_init that many bytes, aligned to GW_ALIGNMENT. Nothing is
 *           allocated and there is nothing to destroy: free or reuse the memory, but do not move it.
 * Status    Zero is success. A negative status is a refusal, which changes nothing and writes no output. A positive one
 *           is another answer, such as GW_UNREACHABLE.
 * Questions A function that returns a plain value answers a bad handle with zero or false, unless it says otherwise.
 * Pointers  None may be null unless it is called optional or its array is empty. None is kept after the call, apart
 *           from the memory of an object. No output may overlap an input.
 * Lists     A function with `capacity` and `count` writes what fits, sets `count` to the whole length, and gives
 *           GW_TRUNCATED if that is more. A capacity of zero asks for the length.
 * Threads   Any number of calls may share an object that they take as const. Otherwise one call at a time.
 * Callbacks One may read the map, and use objects that the running call was not given. Anything more gives
 *           GW_ERROR_BUSY. It must return: no longjmp and no exception. It must not free or initialise what is in use.
 */

#ifndef GIVEWAY_H
#define GIVEWAY_H

/* Generated from ffi/src by `BLESS=1 cargo test -p giveway-ffi`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The header's major version. */
#define GW_VERSION_MAJOR 0

/** The header's minor version. Structs may change with it. */
#define GW_VERSION_MINOR 1

/** The header's patch version. */
#define GW_VERSION_PATCH 0

/** All three in one number. */
#define GW_VERSION (((GW_VERSION_MAJOR * 1000000) + (GW_VERSION_MINOR * 1000)) + GW_VERSION_PATCH)

/** A budget or a cost limit that is never reached. */
#define GW_UNLIMITED 18446744073709551615ull

/** The extra cost that bars a tile. */
#define GW_BARRED 65535

/** The alignment of an object's memory, in bytes. `malloc` and an array of `uint64_t` both have it. */
#define GW_ALIGNMENT 8

/** Units that share a map. Pass the same map to every call: edits to it are noticed on the next step. */
typedef struct gw_crowd gw_crowd;

/** For each tile, the cost between it and the nearest source, and the step toward that source. */
typedef struct gw_field gw_field;

/** The scratch memory of one path query at a time. */
typedef struct gw_finder gw_finder;

/** A graph of waypoints, roads or polygons. Threads may search it at once, each with its own solver. */
typedef struct gw_graph gw_graph;

/** A tile map. Threads may search it at once, each with its own finder, while none edits it. */
typedef struct gw_grid gw_grid;

/** What a robot knows of a maze, and its latest plan. */
typedef struct gw_maze gw_maze;

/** The connected regions of one map for one walker. Any edit, or another map, makes them stale until repaired. */
typedef struct gw_regions gw_regions;

/** The scratch memory of one search at a time, by any algorithm. */
typedef struct gw_solver gw_solver;

/** Takes the steps that a `successors` callback lists. It lasts until that returns. */
typedef struct gw_steps gw_steps;

/** How a call ended: `GW_OK`, another answer (positive) or a refusal (negative). */
typedef int32_t gw_status;

/** What moves: a square of tiles, placed by its top left one. */
typedef struct gw_walker {
    /** Which of the map's movement classes prices its steps. */
    uint8_t movement_class;
    /** Its side in tiles, from 1 to 4. */
    uint8_t size;
} gw_walker;

/** A square of the map, counted from the top left. */
typedef struct gw_tile {
    /** The column, growing eastward. */
    uint16_t x;
    /** The row, growing southward. */
    uint16_t y;
} gw_tile;

/** The way to a neighbouring tile: `GW_NORTH` to `GW_NORTH_WEST`. */
typedef uint8_t gw_direction;

/** When a diagonal step may pass the two tiles beside it: one of `GW_CORNERS_*`. */
typedef uint8_t gw_corners;

/** What a diagonal step costs beside a straight one: one of `GW_DIAGONAL_*`. */
typedef uint8_t gw_diagonal_cost;

/** The fixed settings of a map. Start from `gw_default_grid_def`. */
typedef struct gw_grid_def {
    /** Columns, from 1 to 16384. */
    uint16_t width;
    /** Rows, from 1 to 16384. */
    uint16_t height;
    /**
     * Kinds of terrain, from 1 to 256. Every tile starts as kind 0, of weight 1. Any other kind starts as its own
     * weight.
     */
    uint16_t terrain_kinds;
    /** Movement classes, from 1 to 32. Each has its own weight or ban for each kind of terrain. */
    uint8_t classes;
    /** Whether diagonal steps are allowed. */
    bool diagonals;
    /** When they may pass a wall's corner. */
    gw_corners corners;
    /** What they cost. */
    gw_diagonal_cost diagonal_cost;
    /** Whether to leave out the tables that only make searches faster, for small chips. */
    bool compact;
    /** Whether to keep 32 bytes a tile for an index, which `gw_grid_update_index` builds. Not on a compact map. */
    bool indexed;
} gw_grid_def;

/** A rectangle of tiles. */
typedef struct gw_rect {
    /** The leftmost column. */
    uint16_t x;
    /** The top row. */
    uint16_t y;
    /** The number of columns. */
    uint16_t width;
    /** The number of rows. */
    uint16_t height;
} gw_rect;

/** The fixed settings of a finder. Start from `gw_default_finder_def`. */
typedef struct gw_finder_def {
    /** The largest map that it will search. */
    struct gw_grid_def grid;
    /** A search that reaches more tiles or jump points than this gives `GW_OUT_OF_ROOM`. Zero is no limit. */
    uint32_t max_nodes;
    /** Unless zero, a finder for small chips instead: 5 bits a tile, and this many frontier entries of 12 bytes. */
    uint32_t compact_frontier;
} gw_finder_def;

/** A request for a shortest path between two tiles. Start from `gw_default_query`. */
typedef struct gw_query {
    /** Where the path starts. It may be in a wall, which the path then steps out of. */
    struct gw_tile start;
    /** Where it ends. */
    struct gw_tile goal;
    /** Who walks it. */
    struct gw_walker walker;
    /** Whether to expand every tile on the way even where jump points would do. */
    bool tile_by_tile;
} gw_query;

/** A path, held as its turning points. They are in the finder's memory, and last until its next search. */
typedef struct gw_path {
    /** The start, each tile where the direction changes, and the end. */
    const struct gw_tile *turns;
    /** How many there are. Zero if there is no path. */
    size_t turn_count;
    /** The sum of its steps' costs. */
    uint64_t cost;
} gw_path;

/** The four questions that steer a search over tiles, after the map's walls, terrain and move rules. Start from zeroes. */
typedef struct gw_delegate {
    /** The first argument of each callback. */
    void *user;
    /** Optional: whether a path may enter `tile`. */
    bool (*is_valid)(void *user, struct gw_tile tile);
    /** Whether a path may end on `tile`. */
    bool (*is_destination)(void *user, struct gw_tile tile);
    /** Optional: the cost of a step that the map prices at `listed`. */
    uint32_t (*step_cost)(void *user, struct gw_tile from, struct gw_tile to, uint32_t listed);
    /** Optional: a guess at the cost to the nearest destination. The path is a cheapest one if it is never too high. */
    uint64_t (*estimate)(void *user, struct gw_tile tile);
} gw_delegate;

/** What entering each tile costs on top of the map's price. */
typedef struct gw_extra_cost {
    /** Optional: gives the cost in straight steps, or `GW_BARRED`. */
    uint16_t (*of)(void *user, struct gw_tile tile);
    /** Its first argument. */
    void *user;
} gw_extra_cost;

/** Which fields of a goal count: one of `GW_GOAL_*`. */
typedef uint8_t gw_goal_kind;

/** Says yes or no to a tile. */
typedef bool (*gw_tile_test)(void *user, struct gw_tile tile);

/** Where a path may end. Make one with a `gw_goal_*` function. */
typedef struct gw_goal {
    /** Which of the other fields count. */
    gw_goal_kind kind;
    /** In tiles. */
    uint16_t range;
    /** The tile or the target. */
    struct gw_rect area;
    /** The tiles to choose from. */
    const struct gw_tile *tiles;
    /** How many there are. */
    size_t tile_count;
    /** The test. */
    gw_tile_test accepts;
    /** Its first argument. */
    void *user;
} gw_goal;

/** A request for a cheapest path to any goal. Start from `gw_default_trip`. */
typedef struct gw_trip {
    /** Where the path starts. It may be in a wall, which the path then steps out of. */
    struct gw_tile start;
    /** Who walks it. */
    struct gw_walker walker;
    /** Whether to answer an unreachable goal with `GW_PARTIAL` and a path to the nearest reachable tile. */
    bool or_nearest;
    /** Where it may end. */
    struct gw_goal goal;
    /** Danger, or anything else to keep away from. */
    struct gw_extra_cost extra_cost;
    /** Optional: while they are fresh, they answer `GW_UNREACHABLE` without a search. */
    const struct gw_regions *regions;
} gw_trip;

/** The fixed settings of regions. Start from `gw_default_regions_def`. */
typedef struct gw_regions_def {
    /** The map that they describe. */
    struct gw_grid_def grid;
    /** Whom they are for. */
    struct gw_walker walker;
} gw_regions_def;

/** The fixed settings of a field. Start from `gw_default_field_def`. */
typedef struct gw_field_def {
    /** The map that it covers. */
    struct gw_grid_def grid;
    /** Whether costs have 64 bits. With 32, a flood gives `GW_OVERFLOW` past 1.8 million steps of weight 1. */
    bool wide;
    /** A flood whose edge outgrows this many entries gives `GW_OUT_OF_ROOM`. Zero is no limit. */
    uint32_t max_frontier;
} gw_field_def;

/** What to fill a field with. Start from `gw_flood_toward` or `gw_flood_out_of`. */
typedef struct gw_flood {
    /** The tiles of cost zero. */
    struct gw_goal sources;
    /** Danger, or anything else to keep away from. */
    struct gw_extra_cost extra_cost;
    /** The greatest cost to cover: a movement range. `gw_grid_cost_of` turns steps into cost. */
    uint64_t max_cost;
    /** Who walks. */
    struct gw_walker walker;
    /** Whether costs are those of walking out from the sources, and not toward them. */
    bool outward;
} gw_flood;

/** A tile that a field covers. */
typedef struct gw_tile_cost {
    /** The cost between it and the nearest source. */
    uint64_t cost;
    /** The tile. */
    struct gw_tile tile;
} gw_tile_cost;

/** The fixed settings of a maze. Start from `gw_default_maze_def`. */
typedef struct gw_maze_def {
    /** Columns, from 1 to 64. */
    uint8_t width;
    /** Rows, from 1 to 64. */
    uint8_t height;
    /** The cost of driving one cell. At least 1. */
    uint8_t forward_cost;
    /** The cost of a quarter turn. */
    uint8_t turn_cost;
    /** The cost of a half turn, which never costs more than two quarters. */
    uint16_t turn_back_cost;
} gw_maze_def;

/** What is known of one side of a cell: one of `GW_WALL_*`. */
typedef uint8_t gw_wall;

/** Where a robot is. */
typedef struct gw_pose {
    /** Its cell. */
    struct gw_tile cell;
    /** Which of the four straight directions it faces. */
    gw_direction heading;
} gw_pose;

/** A part of a route: a turn on the spot, then a straight run. */
typedef struct gw_leg {
    /** Quarter turns clockwise, from 0 to 3. */
    uint8_t turn;
    /** The heading after them. */
    gw_direction heading;
    /** The length of the run. */
    uint8_t cells;
} gw_leg;

/** The fixed settings of a graph. Start from `gw_default_graph_def`. */
typedef struct gw_graph_def {
    /** The nodes are the numbers below this, which is at least 1. */
    uint32_t nodes;
    /** The most edges that it will hold. */
    uint32_t max_edges;
    /** Whether edges are one-way. */
    bool directed;
    /** Whether nodes have positions, which give A* its estimate. */
    bool positions;
} gw_graph_def;

/** A link between two nodes. */
typedef struct gw_edge {
    /** Where it starts. */
    uint32_t from;
    /** Where it ends. */
    uint32_t to;
    /** What it costs: finite, and not negative. */
    double cost;
} gw_edge;

/** Where a node is, in any unit. A flat map leaves one axis zero. */
typedef struct gw_position {
    /** The first axis. */
    float x;
    /** The second. */
    float y;
    /** The third. */
    float z;
} gw_position;

/** A graph's node, a grid's tile as `y * width + x`, or any state of your own. */
typedef uint64_t gw_node;

/** A search: one of `GW_DEPTH_FIRST` to `GW_IDA_STAR`. "Cheapest" needs an estimate that is never too high. */
typedef uint8_t gw_algorithm;

/** The questions that a search asks. Each that is null is left to the grid or the graph, or has the plain answer. */
typedef struct gw_callbacks {
    /** The first argument of each. */
    void *user;
    /** Calls `gw_steps_add` for each step from `node`, in the same order each time. Only without a grid or a graph. */
    void (*successors)(void *user, gw_node node, struct gw_steps *steps);
    /** Whether a path may enter `node`. */
    bool (*is_valid)(void *user, gw_node node);
    /** Whether a path may end at `node`. With it, the search's `goal` is not used, even for the estimate. */
    bool (*is_destination)(void *user, gw_node node);
    /** The final cost of a step that was priced at `listed`. */
    double (*step_cost)(void *user, gw_node from, gw_node to, double listed);
    /** A guess at the cost from `node` to the nearest destination. */
    double (*estimate)(void *user, gw_node node);
} gw_callbacks;

/** A search for a solver. Start from `gw_default_search`, and set one of `grid`, `graph` and `callbacks.successors`. */
typedef struct gw_search {
    /** Where the path starts. */
    gw_node start;
    /** Where it ends. */
    gw_node goal;
    /** For `GW_DEPTH_LIMITED`. */
    uint32_t depth_limit;
    /** For `GW_WEIGHTED_A_STAR`. */
    uint16_t weight_percent;
    /** Who walks, on a grid. */
    struct gw_walker walker;
    /** Which search to run. */
    gw_algorithm algorithm;
    /** The map to search, tile by tile. */
    const struct gw_grid *grid;
    /** The graph to search. */
    const struct gw_graph *graph;
    /** Your own answers. */
    struct gw_callbacks callbacks;
} gw_search;

/** The fixed settings of a solver. Start from `gw_default_solver_def`. */
typedef struct gw_solver_def {
    /** The most tiles of a grid or nodes of a graph, or the most states of your own that a search may reach. */
    uint32_t nodes;
} gw_solver_def;

/** How far a solver has got. */
typedef struct gw_progress {
    /** The cost of the path that was found, or zero. */
    double cost;
    /** How many nodes it has expanded. */
    uint64_t expansions;
    /** How much budget it has used. */
    uint64_t work;
} gw_progress;

/** A node that is waiting to be expanded. */
typedef struct gw_node_cost {
    /** The node. */
    gw_node node;
    /** The cost of the way to it. */
    double cost;
} gw_node_cost;

/** How units weigh up each other: one of `GW_PRESET_*`. */
typedef uint8_t gw_preset;

/** How closely one unit may follow another: one of `GW_SPACING_*`. */
typedef uint8_t gw_spacing;

/** The sizes of a crowd's tables. Apart from `waypoints`, a full one slows units down and loses no order. */
typedef struct gw_capacity {
    /** Queued goals of all units together, at 8 bytes each. */
    uint32_t waypoints;
    /** Pieces of route, at 8 bytes for 13 steps. */
    uint32_t route_pieces;
    /** Distance fields that groups share, at 2 bytes a tile each. */
    uint32_t group_fields;
    /** Distance fields of single units, at a bit a tile each. Only a four-way fleet has them. */
    uint32_t bit_fields;
    /** Fields that lead a fleet round traffic. */
    uint32_t flow_fields;
    /** Jump points that the search for a route may reach. With none, routes are found tile by tile. */
    uint32_t jump_points;
    /** Frontier entries of a tile-by-tile search across the map, at 8 bytes each. At least 16. */
    uint32_t frontier;
    /** Tiles that a search near a unit may reach. At least 16. */
    uint32_t nearby_tiles;
    /** Tiles round a deadlock that its joint search may use, from 8 to 250. */
    uint32_t knot_tiles;
    /** Joint positions that it may reach. At least 8. */
    uint32_t knot_states;
    /** Deadlocks that may be coming undone at once. At least 1. */
    uint32_t knots;
    /** Steps that it may take to undo one, at a byte each. */
    uint32_t knot_steps;
    /** Sorts of large unit, by size and class, that search by jump points too. At most 8. Others search tile by tile. */
    uint32_t clearance_maps;
} gw_capacity;

/** The fixed settings of a crowd. Start from `gw_default_crowd_def` or `gw_compact_crowd_def`. */
typedef struct gw_crowd_def {
    /** The map that it walks on. */
    struct gw_grid_def grid;
    /** The most units at once. */
    uint32_t units;
    /** How units weigh up each other. */
    gw_preset preset;
    /** How closely they follow. */
    gw_spacing spacing;
    /** Whether a step lasts until `gw_crowd_confirm`. Spacing is then always strict. */
    bool confirmed_steps;
    /** A unit walks round a standing friend if that adds fewer than this many steps. */
    uint8_t occupied_penalty;
    /** The most planning in one tick, in units of about one search node. At least 128. */
    uint32_t budget;
    /** The sizes of the tables. */
    struct gw_capacity capacity;
} gw_crowd_def;

/** A unit to add. Start from `gw_default_unit_def`. */
typedef struct gw_unit_def {
    /** Its top left tile. */
    struct gw_tile at;
    /** The ticks that a straight step takes, from 1. With confirmed steps, the ticks that it is expected to take. */
    uint16_t pace;
    /** Its size and class. */
    struct gw_walker walker;
    /** Units make way only for their own team. */
    uint8_t team;
} gw_unit_def;

/** Names a unit. All zeroes names none, and so does the id of a removed unit, even once its index is used again. */
typedef struct gw_unit {
    /** Below the crowd's `units`, so it can index your own tables. A new crowd counts up from zero. */
    uint32_t index;
    /** Tells apart the units that have had this index. Never zero for a unit. */
    uint32_t generation;
} gw_unit;

/** What a unit is doing: one of `GW_UNIT_*`. */
typedef uint8_t gw_unit_state;

/** Why a unit stands: one of `GW_WAIT_*`. Later releases may add more. */
typedef uint8_t gw_wait;

/** How a unit stands after the latest tick. */
typedef struct gw_unit_info {
    /** Its id. */
    struct gw_unit id;
    /** Whom it waits for, if anyone. */
    struct gw_unit waits_for;
    /** Its top left tile, once any step under way is over. */
    struct gw_tile tile;
    /** Where that step began; `tile` if it stands. */
    struct gw_tile from;
    /** The tile that it is heading for or belongs on. */
    struct gw_tile place;
    /** The ticks that the step takes, or zero. */
    uint32_t duration;
    /** The ticks from the start of the step to the latest tick. */
    uint32_t elapsed;
    /** The ticks that a straight step takes. */
    uint16_t pace;
    /** Its size and class. */
    struct gw_walker walker;
    /** Its team. */
    uint8_t team;
    /** The way of its latest step. South at first. */
    gw_direction facing;
    /** What it is doing. */
    gw_unit_state state;
    /** Why it stands. */
    gw_wait wait;
    /** Whether it has an order that it has yet to finish. */
    bool has_order;
} gw_unit_info;

/** A place on the map, in tiles. */
typedef struct gw_point {
    /** Eastward. */
    float x;
    /** Southward. */
    float y;
} gw_point;

/** Which fields of an order count: one of `GW_ORDER_*`. */
typedef uint8_t gw_order_kind;

/** What a unit is to do. Make one with a `gw_order_*` function. */
typedef struct gw_order {
    /** Which of the other fields count. */
    gw_order_kind kind;
    /** In tiles. */
    uint16_t range;
    /** Where to go. */
    struct gw_tile tile;
    /** What to leave. */
    struct gw_rect area;
    /** Whom to follow. */
    struct gw_unit leader;
    /** The tiles to choose from. */
    const struct gw_tile *tiles;
    /** How many there are. */
    size_t tile_count;
} gw_order;

/** A step that a unit has started. */
typedef struct gw_move {
    /** Who. */
    struct gw_unit unit;
    /** Its top left tile before. */
    struct gw_tile from;
    /** Its top left tile after. */
    struct gw_tile to;
    /** The tick on which it is over, or is expected to be confirmed. */
    uint32_t end;
} gw_move;

/**
 * One of `GW_EVENT_*`. Only arriving and losing a target end an order: after the others the unit goes on when it can.
 * Later releases may add more.
 */
typedef uint32_t gw_event_kind;

/** Something that has happened to a unit. */
typedef struct gw_event {
    /** To whom. */
    struct gw_unit unit;
    /** The unit in its way, if any. */
    struct gw_unit by;
    /** Where it stood. */
    struct gw_tile tile;
    /** What has happened. */
    gw_event_kind kind;
} gw_event;

/** What the latest tick did. The arrays are in the crowd's memory, and last until it is stepped, cleared or loaded. */
typedef struct gw_report {
    /** The steps that it started: at most one for each unit. */
    const struct gw_move *moves;
    /** How many there are. */
    size_t move_count;
    /** What happened: at most one event for each unit. A second waits for the next tick. */
    const struct gw_event *events;
    /** How many there are. */
    size_t event_count;
    /** How much of the budget it used. */
    uint32_t work;
} gw_report;

/** Done. From a search: a path was found. */
#define GW_OK 0

/** The budget ran out first. Resume to go on. */
#define GW_IN_PROGRESS 1

/** There is no path, and the one given leads as near as can be. */
#define GW_PARTIAL 2

/** There is no path. */
#define GW_UNREACHABLE 3

/** The search filled its memory. There may be a path. */
#define GW_OUT_OF_ROOM 4

/** There is no path whose cost fits. There may be a dearer one. */
#define GW_OVERFLOW 5

/** A callback gave a negative cost, or one that is not a number. */
#define GW_INVALID_COST 6

/** The map or the graph was edited meanwhile, or is another one. Begin again. */
#define GW_CHANGED 7

/** There is no path within the depth limit. */
#define GW_TOO_DEEP 8

/** No search has begun. */
#define GW_IDLE 9

/** The list is longer than the array, which holds its start. */
#define GW_TRUNCATED 10

/** A pointer or a callback is null. */
#define GW_ERROR_NULL -1

/** A pointer is not aligned for its type. */
#define GW_ERROR_MISALIGNED -2

/** The handle is not of this kind, or its memory was moved or never initialised. */
#define GW_ERROR_BAD_HANDLE -3

/** The object is in use by the call that is running this callback. */
#define GW_ERROR_BUSY -4

/** A value is not one of its type's constants. */
#define GW_ERROR_BAD_ENUM -5

/** An array is not of the length that the call needs. */
#define GW_ERROR_BAD_LENGTH -6

/** The library is not of the header's version. */
#define GW_ERROR_VERSION -7

/** The call was refused. */
#define GW_ERROR_OTHER -8

/** The memory is smaller than the definition needs. */
#define GW_ERROR_MEMORY_TOO_SMALL -9

/** The definition needs more memory than this platform can address. */
#define GW_ERROR_TOO_LARGE -10

/** A setting is out of range. */
#define GW_ERROR_BAD_CONFIG -11

/** A map's sides must be from 1 to 16384 tiles. */
#define GW_ERROR_BAD_MAP_SIZE -12

/** The tile is off the map. */
#define GW_ERROR_OFF_MAP -13

/** The map has no such kind of terrain. */
#define GW_ERROR_UNKNOWN_TERRAIN -14

/** The map has no such movement class. */
#define GW_ERROR_UNKNOWN_CLASS -15

/** A terrain weight must be from 1 to 255. */
#define GW_ERROR_BAD_WEIGHT -16

/** A unit's size must be from 1 to 4 tiles. */
#define GW_ERROR_BAD_WALKER_SIZE -17

/** The map or graph is not one that this object was made for. */
#define GW_ERROR_WRONG_MAP -18

/** There is no such node. */
#define GW_ERROR_UNKNOWN_NODE -19

/** The graph has no such edge. */
#define GW_ERROR_UNKNOWN_EDGE -20

/** The graph has no room for so many edges. */
#define GW_ERROR_TOO_MANY_EDGES -21

/** An edge's cost must be finite and not negative. */
#define GW_ERROR_BAD_COST -22

/** A graph defined with positions needs a finite one for each node. */
#define GW_ERROR_BAD_POSITIONS -23

/** Only compact maps and finders are in a bare-metal build without the fast feature. */
#define GW_ERROR_NEEDS_FAST -24

/** The allocator that the C++ or Swift wrapper asked has no memory. */
#define GW_ERROR_OUT_OF_MEMORY -25

/** The crowd has no such unit, perhaps because it has been removed. */
#define GW_ERROR_UNKNOWN_UNIT -26

/** The crowd has no room for another unit. */
#define GW_ERROR_TOO_MANY_UNITS -27

/** The crowd has no room for more waypoints. */
#define GW_ERROR_TOO_MANY_WAYPOINTS -28

/** Another unit is on the tile. */
#define GW_ERROR_TILE_TAKEN -29

/** The unit cannot stand on the tile. */
#define GW_ERROR_IN_WALL -30

/** A unit's pace must be at least 1. */
#define GW_ERROR_BAD_PACE -31

/** An order must name another unit, an area with tiles in it, or from 1 to 64 tiles. */
#define GW_ERROR_BAD_ORDER -32

/** The unit has no step to confirm. */
#define GW_ERROR_NOTHING_TO_CONFIRM -33

/** The checkpoint or save has been altered or cut short. */
#define GW_ERROR_DAMAGED -34

/** This is not a checkpoint of this release, or a save that it can load. */
#define GW_ERROR_FOREIGN -35

/** The checkpoint or save was made with other settings. */
#define GW_ERROR_WRONG_CONFIG -36

/** Up: y falls. */
#define GW_NORTH 0

/** Right: x grows. */
#define GW_EAST 1

/** Down: y grows. */
#define GW_SOUTH 2

/** Left: x falls. */
#define GW_WEST 3

/** Up and right. */
#define GW_NORTH_EAST 4

/** Down and right. */
#define GW_SOUTH_EAST 5

/** Down and left. */
#define GW_SOUTH_WEST 6

/** Up and left. */
#define GW_NORTH_WEST 7

/** In place of a direction. */
#define GW_NO_DIRECTION 8

/** Only if both are open. */
#define GW_CORNERS_NEVER_CUT 0

/** If at least one is open. */
#define GW_CORNERS_CUT_ONE 1

/** Always, even between two walls. */
#define GW_CORNERS_CUT_ANY 2

/** 3363 to 2378, which is the square root of two to seven digits. */
#define GW_DIAGONAL_SQRT2 0

/** 3 to 2. */
#define GW_DIAGONAL_ONE_AND_A_HALF 1

/** The top left tile of `area`. */
#define GW_GOAL_TILE 0

/** Any of `tiles`. */
#define GW_GOAL_ANY_OF 1

/** Within `range` of `area`. */
#define GW_GOAL_WITHIN 2

/** Next to `area`. */
#define GW_GOAL_BESIDE 3

/** Wherever `accepts` says. */
#define GW_GOAL_WHERE 4

/** It has not been seen. */
#define GW_WALL_UNKNOWN 0

/** The way is open. */
#define GW_WALL_ABSENT 1

/** There is a wall. */
#define GW_WALL_PRESENT 2

/** Any path, trying successors in the order listed. */
#define GW_DEPTH_FIRST 0

/** Any path of at most `depth_limit` steps. */
#define GW_DEPTH_LIMITED 1

/** A path of the fewest steps, remembering only the path that it is on. */
#define GW_ITERATIVE_DEEPENING 2

/** A path of the fewest steps. */
#define GW_BREADTH_FIRST 3

/** A cheapest path, without an estimate: Dijkstra's algorithm. */
#define GW_UNIFORM_COST 4

/** Any path, heading for the lowest estimate. */
#define GW_GREEDY 5

/** A cheapest path. */
#define GW_A_STAR 6

/** A path that costs at most `weight_percent` of the cheapest. */
#define GW_WEIGHTED_A_STAR 7

/** A cheapest path, remembering only the path that it is on. */
#define GW_IDA_STAR 8

/** Units walk direct lines, react to what is near and disturb idle friends as little as they can. */
#define GW_PRESET_GAME 0

/** Units keep to lanes and take any of the shortest ways, to get the most through. */
#define GW_PRESET_FLEET 1

/** A unit may start into a tile whose occupant has started out, and will be out no later than it is in. */
#define GW_SPACING_CLOSE 0

/** A unit starts into a tile only once the occupant is out, and a diagonal needs both its corners empty. */
#define GW_SPACING_STRICT 1

/** It has no open order, and stands. */
#define GW_UNIT_IDLE 0

/** It has an open order, or is making way. */
#define GW_UNIT_MOVING 1

/** It never moves, and others go round it. */
#define GW_UNIT_ATTACKING 2

/** It does not: it is in mid-step. */
#define GW_WAIT_NONE 0

/** It has nowhere to go. */
#define GW_WAIT_IDLE 1

/** It is attacking. */
#define GW_WAIT_ATTACKING 2

/** It was told to hold its position. */
#define GW_WAIT_HOLDING 3

/** It has yet to be given a route. */
#define GW_WAIT_PLANNING 4

/** Another unit is in its way for now. */
#define GW_WAIT_QUEUEING 5

/** It is keeping out of another's way. */
#define GW_WAIT_MAKING_WAY 6

/** It waits for a joint search, or for its turn in what that found. */
#define GW_WAIT_UNTANGLING 7

/** It is near enough to the unit that it follows. */
#define GW_WAIT_FOLLOWING 8

/** See `GW_EVENT_UNREACHABLE`. */
#define GW_WAIT_UNREACHABLE 9

/** See `GW_EVENT_BLOCKED`. */
#define GW_WAIT_BLOCKED 10

/** See `GW_EVENT_OUT_OF_ROOM`. */
#define GW_WAIT_OUT_OF_ROOM 11

/** None. */
#define GW_ORDER_STOP 0

/** None. */
#define GW_ORDER_HOLD 1

/** `tile`. */
#define GW_ORDER_GO_TO 2

/** `tile` and `range`. */
#define GW_ORDER_WITHIN 3

/** `tiles` and `tile_count`. */
#define GW_ORDER_NEAREST 4

/** `leader` and `range`. */
#define GW_ORDER_FOLLOW 5

/** `area`. */
#define GW_ORDER_LEAVE 6

/** It has reached a goal. */
#define GW_EVENT_ARRIVED 1

/** Walls cut it off. It goes as near as it can. */
#define GW_EVENT_UNREACHABLE 2

/** Units cut it off, and no moves of its team can change that. */
#define GW_EVENT_BLOCKED 3

/** It is stuck, though there may be a way: a search ran out of room, or it ran out of tries. */
#define GW_EVENT_OUT_OF_ROOM 4

/** Nothing in its way has moved for a while, and there is no verdict yet. */
#define GW_EVENT_STALLED 5

/** The unit that it followed has been removed. */
#define GW_EVENT_TARGET_LOST 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/** A status in words. The text is never null, and lasts for ever. */
const char *gw_status_text(gw_status status);

/** The `GW_VERSION` that the library was built with. */
uint32_t gw_version(void);

/** Call `gw_check_version(GW_VERSION)` once. It refuses a library of another major or minor version. */
gw_status gw_check_version(uint32_t header_version);

/** One tile, class 0. */
struct gw_walker gw_default_walker(void);

/** The neighbouring tile, or with no direction `tile` itself. A step over the top or left edge is off every map. */
struct gw_tile gw_tile_step(struct gw_tile tile, gw_direction direction);

/** An eight-way map of floor and walls, with one movement class. */
struct gw_grid_def gw_default_grid_def(uint16_t width, uint16_t height);

/** The bytes that `gw_grid_init` needs for `def`. */
gw_status gw_grid_size(const struct gw_grid_def *def, size_t *bytes);

/** Makes a map of open floor in `memory`. */
gw_status gw_grid_init(const struct gw_grid_def *def, void *memory, size_t bytes, struct gw_grid **grid);

/** Builds or removes a wall. The terrain under it is kept. */
gw_status gw_grid_set_wall(struct gw_grid *grid, struct gw_tile tile, bool wall);

/** Builds or removes walls on all of `area`. */
gw_status gw_grid_set_wall_rect(struct gw_grid *grid, struct gw_rect area, bool wall);

/** Sets the walls of `area` from a byte for each of its tiles, row by row. Any byte but zero is a wall. */
gw_status gw_grid_load_walls(struct gw_grid *grid, struct gw_rect area, const uint8_t *walls, size_t count);

/** Sets a tile's kind of terrain. */
gw_status gw_grid_set_terrain(struct gw_grid *grid, struct gw_tile tile, uint8_t kind);

/** Sets the kind of terrain on all of `area`. */
gw_status gw_grid_set_terrain_rect(struct gw_grid *grid, struct gw_rect area, uint8_t kind);

/** Sets the terrain of `area` from a kind for each of its tiles, row by row. */
gw_status gw_grid_load_terrain(struct gw_grid *grid, struct gw_rect area, const uint8_t *kinds, size_t count);

/** Sets what a kind of terrain weighs for a class, from 1 to 255, and lifts any ban. */
gw_status gw_grid_set_weight(struct gw_grid *grid, uint8_t movement_class, uint8_t kind, uint8_t weight);

/** Makes a kind of terrain as good as a wall to a class. */
gw_status gw_grid_ban(struct gw_grid *grid, uint8_t movement_class, uint8_t kind);

/**
 * Builds or repairs the index for about `budget` units of work, and gives `GW_IN_PROGRESS` if there is more. Searches
 * are right without it, and long ones of class 0 are several times faster with it. An edit that opens a tile needs
 * this.
 */
gw_status gw_grid_update_index(struct gw_grid *grid, uint64_t budget);

/** Starts the index afresh. After many walls have been built, it is still right but helps less. */
gw_status gw_grid_discard_index(struct gw_grid *grid);

/** The settings that the map was made with. */
gw_status gw_grid_get_def(const struct gw_grid *grid, struct gw_grid_def *def);

/** Counts the edits that changed something. */
uint64_t gw_grid_version(const struct gw_grid *grid);

/** Whether searches now use the map's index. */
bool gw_grid_is_indexed(const struct gw_grid *grid);

/** Whether `tile` is a wall. It is true off the map, and for a bad handle. */
bool gw_grid_is_wall(const struct gw_grid *grid, struct gw_tile tile);

/** The kind of terrain on `tile`, or under its wall. */
uint8_t gw_grid_terrain(const struct gw_grid *grid, struct gw_tile tile);

/** The weight of a kind of terrain for a class, or zero if it is banned or unknown. */
uint8_t gw_grid_weight(const struct gw_grid *grid, uint8_t movement_class, uint8_t kind);

/** Whether every tile under `walker` at `tile` is open to it. */
bool gw_grid_fits(const struct gw_grid *grid, struct gw_tile tile, struct gw_walker walker);

/** The cost of a step from `tile`, or zero if `walker` may not take it. */
uint32_t gw_grid_step_cost(const struct gw_grid *grid,
                           struct gw_tile tile,
                           gw_direction direction,
                           struct gw_walker walker);

/** The cost of so many straight steps across ground of weight 1. Divide a cost by that of one step to get tiles. */
uint64_t gw_grid_cost_of(const struct gw_grid *grid, uint32_t steps);

/** A cost that no path of `walker` between the tiles is below. */
uint64_t gw_grid_estimate(const struct gw_grid *grid, struct gw_tile from, struct gw_tile to, struct gw_walker walker);

/** Whether no wall stands on the line between the centres of two tiles. The two ends may be walls. */
bool gw_grid_has_sight(const struct gw_grid *grid, struct gw_tile from, struct gw_tile to);

/** Whether the whole square of `walker` can slide straight from one tile to the other, over open tiles only. */
bool gw_grid_is_clear(const struct gw_grid *grid, struct gw_tile from, struct gw_tile to, struct gw_walker walker);

/** A finder with room for any query on `grid`, or for a compact map one with twelve entries for each tile of its side. */
struct gw_finder_def gw_default_finder_def(struct gw_grid_def grid);

/** The bytes that `gw_finder_init` needs for `def`. */
gw_status gw_finder_size(const struct gw_finder_def *def, size_t *bytes);

/** Makes a finder in `memory`. */
gw_status gw_finder_init(const struct gw_finder_def *def, void *memory, size_t bytes, struct gw_finder **finder);

/** A query for a one-tile walker of class 0, by the fastest exact method. */
struct gw_query gw_default_query(struct gw_tile start, struct gw_tile goal);

/** Searches for a shortest path in one call. The optional `path` is empty unless one was found. */
gw_status gw_finder_find(struct gw_finder *finder,
                         const struct gw_grid *grid,
                         const struct gw_query *query,
                         struct gw_path *path);

/** Drops any earlier search and sets up a new one, for `gw_finder_resume`. */
gw_status gw_finder_begin(struct gw_finder *finder, const struct gw_grid *grid, const struct gw_query *query);

/** Searches on for about `budget` units of work, and gives `GW_IN_PROGRESS` if there is more. `path` is optional. */
gw_status gw_finder_resume(struct gw_finder *finder, const struct gw_grid *grid, uint64_t budget, struct gw_path *path);

/** As `gw_finder_find`, to wherever `delegate` says. */
gw_status gw_finder_find_with(struct gw_finder *finder,
                              const struct gw_grid *grid,
                              struct gw_tile start,
                              struct gw_walker walker,
                              const struct gw_delegate *delegate,
                              struct gw_path *path);

/** As `gw_finder_begin`, for `gw_finder_resume_with`. */
gw_status gw_finder_begin_with(struct gw_finder *finder,
                               const struct gw_grid *grid,
                               struct gw_tile start,
                               struct gw_walker walker);

/** As `gw_finder_resume`, steered by the same `delegate` in every slice. */
gw_status gw_finder_resume_with(struct gw_finder *finder,
                                const struct gw_grid *grid,
                                const struct gw_delegate *delegate,
                                uint64_t budget,
                                struct gw_path *path);

/** Lets a search go on after `GW_CHANGED`. Its answer is then only a hint: the path may cross a new wall. */
gw_status gw_finder_overlook_edits(struct gw_finder *finder, const struct gw_grid *grid);

/** How many tiles or jump points the search has expanded. */
uint64_t gw_finder_expansions(const struct gw_finder *finder);

/** The search's work so far, the same on every platform. */
uint64_t gw_finder_work(const struct gw_finder *finder);

/** The number of steps. */
size_t gw_path_steps(const struct gw_path *path);

/** The length in tiles, whatever the ground costs. */
float gw_path_length(const struct gw_path *path);

/** Lists every tile, from the start to the end. */
gw_status gw_path_tiles(const struct gw_path *path, struct gw_tile *tiles, size_t capacity, size_t *count);

/**
 * Lists the waypoints of the path pulled tight, into lines at any angle that are clear for `walker` and cross no
 * dearer ground. The optional `extra_cost` counts as dearer ground too.
 */
gw_status gw_path_smooth(const struct gw_path *path,
                         const struct gw_grid *grid,
                         struct gw_walker walker,
                         const struct gw_extra_cost *extra_cost,
                         struct gw_tile *waypoints,
                         size_t capacity,
                         size_t *count);

/** With the walker's top left tile on this one. */
struct gw_goal gw_goal_tile(struct gw_tile tile);

/** On whichever of these tiles is cheapest to walk to. The goal points at the array. */
struct gw_goal gw_goal_any_of(const struct gw_tile *tiles, size_t tile_count);

/** At most `range` tiles from `target`, by straight line and through any walls. */
struct gw_goal gw_goal_within(struct gw_rect target, uint16_t range);

/** Next to a wall or a building, and not on it. */
struct gw_goal gw_goal_beside(struct gw_rect target);

/** Wherever `accepts` says. Nothing steers this search, so it spreads evenly. */
struct gw_goal gw_goal_where(gw_tile_test accepts, void *user);

/** A trip for a one-tile walker of class 0. */
struct gw_trip gw_default_trip(struct gw_tile start, struct gw_goal goal);

/** Answers `trip` in one call. The optional `path` is empty unless the answer is `GW_OK` or `GW_PARTIAL`. */
gw_status gw_finder_route(struct gw_finder *finder,
                          const struct gw_grid *grid,
                          const struct gw_trip *trip,
                          struct gw_path *path);

/** Drops any earlier search and sets up `trip`, for `gw_finder_resume_route`. */
gw_status gw_finder_begin_route(struct gw_finder *finder, const struct gw_grid *grid, const struct gw_trip *trip);

/** As `gw_finder_resume`, given the same `trip` in every slice. */
gw_status gw_finder_resume_route(struct gw_finder *finder,
                                 const struct gw_grid *grid,
                                 const struct gw_trip *trip,
                                 uint64_t budget,
                                 struct gw_path *path);

/** Regions for a one-tile walker of class 0. */
struct gw_regions_def gw_default_regions_def(struct gw_grid_def grid);

/** The bytes that `gw_regions_init` needs for `def`. */
gw_status gw_regions_size(const struct gw_regions_def *def, size_t *bytes);

/** Makes stale regions in `memory`. */
gw_status gw_regions_init(const struct gw_regions_def *def, void *memory, size_t bytes, struct gw_regions **regions);

/** Works for about `budget` units of 64 tiles. Gives `GW_OK` once they are fresh, and `GW_IN_PROGRESS` before. */
gw_status gw_regions_repair(struct gw_regions *regions, const struct gw_grid *grid, uint64_t budget);

/** How many regions there are. Gives `GW_CHANGED` instead if they are stale. */
gw_status gw_regions_count(const struct gw_regions *regions, const struct gw_grid *grid, uint32_t *count);

/**
 * The region of `tile`, from zero: there is a path between two tiles of the same region. Gives `GW_CHANGED` instead if
 * they are stale, and `GW_UNREACHABLE` if the walker does not fit there.
 */
gw_status gw_regions_at(const struct gw_regions *regions,
                        const struct gw_grid *grid,
                        struct gw_tile tile,
                        uint32_t *region);

/** A field with room for any flood on `grid`, in 14 bytes a tile. */
struct gw_field_def gw_default_field_def(struct gw_grid_def grid);

/** The bytes that `gw_field_init` needs for `def`. */
gw_status gw_field_size(const struct gw_field_def *def, size_t *bytes);

/** Makes an empty field in `memory`. */
gw_status gw_field_init(const struct gw_field_def *def, void *memory, size_t bytes, struct gw_field **field);

/** The cost of walking from each tile to `goal`, and the way to go: a flow field. */
struct gw_flood gw_flood_toward(struct gw_goal goal);

/** The cost of walking out from `sources` to each tile. */
struct gw_flood gw_flood_out_of(struct gw_goal sources);

/** Runs `flood` in one call. */
gw_status gw_field_fill(struct gw_field *field, const struct gw_grid *grid, const struct gw_flood *flood);

/** Empties the field and sets up `flood`, for `gw_field_resume`. */
gw_status gw_field_begin(struct gw_field *field, const struct gw_grid *grid, const struct gw_flood *flood);

/** Spreads the same `flood` over about `budget` more tiles. What can be read between slices is final. */
gw_status gw_field_resume(struct gw_field *field,
                          const struct gw_grid *grid,
                          const struct gw_flood *flood,
                          uint64_t budget);

/** Whether the field is complete, and the map is the one that it began on, with no edit since. */
bool gw_field_is_fresh(const struct gw_field *field, const struct gw_grid *grid);

/** The cost between `tile` and the nearest source. `GW_UNLIMITED` if it is not covered, and for a bad handle. */
uint64_t gw_field_cost(const struct gw_field *field, struct gw_tile tile);

/** The first step toward the source. `GW_NO_DIRECTION` on a source, if `tile` is not covered, and for a bad handle. */
gw_direction gw_field_direction(const struct gw_field *field, struct gw_tile tile);

/** Lists the tiles from `tile` to its source. */
gw_status gw_field_trail(const struct gw_field *field,
                         struct gw_tile tile,
                         struct gw_tile *tiles,
                         size_t capacity,
                         size_t *count);

/** Lists every tile that is covered, row by row. */
gw_status gw_field_tiles(const struct gw_field *field, struct gw_tile_cost *tiles, size_t capacity, size_t *count);

/** A maze where a cell and a quarter turn each cost 1, and a half turn 2. */
struct gw_maze_def gw_default_maze_def(uint8_t width, uint8_t height);

/** The bytes that `gw_maze_init` needs for `def`. */
gw_status gw_maze_size(const struct gw_maze_def *def, size_t *bytes);

/** Makes an unseen maze in `memory`. */
gw_status gw_maze_init(const struct gw_maze_def *def, void *memory, size_t bytes, struct gw_maze **maze);

/** Notes a side of `cell`, which is also a side of its neighbour. The outer wall stays. */
gw_status gw_maze_set_wall(struct gw_maze *maze, struct gw_tile cell, gw_direction side, gw_wall wall);

/** Notes whether there is a wall to the left of the robot, in front, and to the right. */
gw_status gw_maze_sense(struct gw_maze *maze, struct gw_pose robot, bool left, bool front, bool right);

/** What is known of a side of `cell`. */
gw_wall gw_maze_wall(const struct gw_maze *maze, struct gw_tile cell, gw_direction side);

/** Lists all that is known of the walls, in half a byte a cell. */
gw_status gw_maze_save_walls(const struct gw_maze *maze, uint8_t *bytes, size_t capacity, size_t *count);

/** Takes up the walls saved from a maze of the same size. */
gw_status gw_maze_load_walls(struct gw_maze *maze, const uint8_t *bytes, size_t count);

/** Sets up a plan into any cell of `goal`. Unseen sides count as open when `exploring`, and otherwise as walls. */
gw_status gw_maze_begin(struct gw_maze *maze, struct gw_pose robot, struct gw_rect goal, bool exploring);

/** Plans on for at most `budget` expansions, of which a whole plan takes at most two a cell. */
gw_status gw_maze_resume(struct gw_maze *maze, uint64_t budget);

/** The cost of the route that was found, turns included. */
uint16_t gw_maze_cost(const struct gw_maze *maze);

/** Lists the route that was found. */
gw_status gw_maze_legs(const struct gw_maze *maze, struct gw_leg *legs, size_t capacity, size_t *count);

/** A graph whose edges go both ways, without positions. */
struct gw_graph_def gw_default_graph_def(uint32_t nodes, uint32_t max_edges);

/** The bytes that `gw_graph_init` needs for `def`. */
gw_status gw_graph_size(const struct gw_graph_def *def, size_t *bytes);

/** Makes a graph without edges in `memory`. */
gw_status gw_graph_init(const struct gw_graph_def *def, void *memory, size_t bytes, struct gw_graph **graph);

/** Replaces all the edges. This is the quick way to load a graph. */
gw_status gw_graph_set_edges(struct gw_graph *graph, const struct gw_edge *edges, size_t count);

/** Places every node, in order. The estimate is scaled to the edges' costs, so that it is never too high. */
gw_status gw_graph_set_positions(struct gw_graph *graph, const struct gw_position *positions, size_t count);

/** Adds an edge, in time in proportion to the graph's size. */
gw_status gw_graph_add_edge(struct gw_graph *graph, uint32_t from, uint32_t to, double cost);

/** Removes the oldest edge from one node to another, in time in proportion to the graph's size. */
gw_status gw_graph_remove_edge(struct gw_graph *graph, uint32_t from, uint32_t to);

/** Changes the cost of the oldest edge from one node to another. */
gw_status gw_graph_set_cost(struct gw_graph *graph, uint32_t from, uint32_t to, double cost);

/** How many edges it has. */
uint32_t gw_graph_edge_count(const struct gw_graph *graph);

/** Lists the edges from a node, in the order that they were added. */
gw_status gw_graph_edges_from(const struct gw_graph *graph,
                              uint32_t from,
                              struct gw_edge *edges,
                              size_t capacity,
                              size_t *count);

/** A* from `start` to `goal`, with nothing to search yet. The depth limit is 50, and the weight 150%. */
struct gw_search gw_default_search(gw_node start, gw_node goal);

/** Lists one step, from within a `successors` callback. The search may run its other callbacks meanwhile. */
gw_status gw_steps_add(struct gw_steps *steps, gw_node to, double cost);

/** A solver for so many nodes. */
struct gw_solver_def gw_default_solver_def(uint32_t nodes);

/** The bytes that `gw_solver_init` needs for `def`. */
gw_status gw_solver_size(const struct gw_solver_def *def, size_t *bytes);

/** Makes a solver in `memory`. */
gw_status gw_solver_init(const struct gw_solver_def *def, void *memory, size_t bytes, struct gw_solver **solver);

/** Runs `search` to its end. The depth-first family can take very long, so prefer slices for those. */
gw_status gw_solver_solve(struct gw_solver *solver, const struct gw_search *search);

/** Drops any earlier search and sets up a new one, for `gw_solver_resume`. */
gw_status gw_solver_begin(struct gw_solver *solver, const struct gw_search *search);

/** Carries on with the same `search` for `budget` expansions, and gives `GW_IN_PROGRESS` if there is more. */
gw_status gw_solver_resume(struct gw_solver *solver, const struct gw_search *search, uint64_t budget);

/** The path's cost and the effort so far. */
gw_status gw_solver_progress(struct gw_solver *solver, struct gw_progress *progress);

/** Lists the path that was found, from the start to the destination. */
gw_status gw_solver_path(struct gw_solver *solver, gw_node *nodes, size_t capacity, size_t *count);

/** Lists the nodes that have been expanded. The depth-first family remembers only the path that it is on. */
gw_status gw_solver_explored(struct gw_solver *solver, gw_node *nodes, size_t capacity, size_t *count);

/**
 * Lists the nodes of `search` that are waiting, some maybe twice. With `in_order` the best is first and a best-first
 * search lists each once, in time that goes with the square of their number.
 */
gw_status gw_solver_frontier(struct gw_solver *solver,
                             const struct gw_search *search,
                             bool in_order,
                             struct gw_node_cost *nodes,
                             size_t capacity,
                             size_t *count);

/** A game's crowd of up to `units` units, with capacities for a desktop. */
struct gw_crowd_def gw_default_crowd_def(struct gw_grid_def grid, uint32_t units);

/** The same in the least memory that still moves a crowd well, for small chips. Intricate deadlocks may not fit. */
struct gw_crowd_def gw_compact_crowd_def(struct gw_grid_def grid, uint32_t units);

/** The bytes that `gw_crowd_init` needs for `def`. */
gw_status gw_crowd_size(const struct gw_crowd_def *def, size_t *bytes);

/** Makes an empty crowd in `memory`. */
gw_status gw_crowd_init(const struct gw_crowd_def *def, void *memory, size_t bytes, struct gw_crowd **crowd);

/** The settings that the crowd was made with. */
gw_status gw_crowd_get_def(const struct gw_crowd *crowd, struct gw_crowd_def *def);

/** Makes it as new: no units, no parking rules, and tick zero. Earlier ids may come to name new units. */
gw_status gw_crowd_clear(struct gw_crowd *crowd);

/** A one-tile unit of class 0 and team 0 that takes a step a tick. */
struct gw_unit_def gw_default_unit_def(struct gw_tile at);

/** Adds an idle unit, and gives its id in the optional `unit`. */
gw_status gw_crowd_add(struct gw_crowd *crowd,
                       const struct gw_grid *grid,
                       const struct gw_unit_def *def,
                       struct gw_unit *unit);

/** Removes a unit and frees its tiles at once, even in mid-step. */
gw_status gw_crowd_remove(struct gw_crowd *crowd, struct gw_unit unit);

/** An attacking unit finishes its step and then stands, keeping its order. Others go round it. */
gw_status gw_crowd_set_attacking(struct gw_crowd *crowd, struct gw_unit unit, bool attacking);

/** Changes a unit's pace from its next step on. */
gw_status gw_crowd_set_pace(struct gw_crowd *crowd, struct gw_unit unit, uint16_t pace);

/** Changes a unit's team. */
gw_status gw_crowd_set_team(struct gw_crowd *crowd, struct gw_unit unit, uint8_t team);

/** Puts a unit on another tile at once, such as where a robot really is. Any step under way is dropped. Orders stay. */
gw_status gw_crowd_relocate(struct gw_crowd *crowd,
                            const struct gw_grid *grid,
                            struct gw_unit unit,
                            struct gw_tile tile);

/** The number of units. */
size_t gw_crowd_count(const struct gw_crowd *crowd);

/** How a unit stands. */
gw_status gw_crowd_unit(const struct gw_crowd *crowd, struct gw_unit unit, struct gw_unit_info *info);

/** Lists every unit, by rising index. */
gw_status gw_crowd_units(const struct gw_crowd *crowd, struct gw_unit_info *infos, size_t capacity, size_t *count);

/** The unit that is on a tile or stepping onto it, or else the one still leaving it, or else none. */
struct gw_unit gw_crowd_unit_at(const struct gw_crowd *crowd, struct gw_tile tile);

/** Where to draw a unit's top left corner, at `fraction` of the way from the latest tick to the next. */
struct gw_point gw_unit_position(const struct gw_unit_info *info, float fraction);

/** Drop every order and become idle, at the end of any step under way. */
struct gw_order gw_order_stop(void);

/** Stop, and make way for nobody until the next order. */
struct gw_order gw_order_hold(void);

/** Go to a tile. Units whose last goal is the same tile are a group, and each takes a place of its own round it. */
struct gw_order gw_order_go_to(struct gw_tile tile);

/** Go to the nearest free tile within `range` tiles of `tile`, by straight line. */
struct gw_order gw_order_within(struct gw_tile tile, uint16_t range);

/** Go to whichever of up to 64 tiles is the nearest by walking. The order points at the array until it is given. */
struct gw_order gw_order_nearest(const struct gw_tile *tiles, size_t tile_count);

/** Keep within `range` tiles of another unit, or beside it, until that is removed. */
struct gw_order gw_order_follow(struct gw_unit leader, uint16_t range);

/** Go to the nearest free tile outside an area. */
struct gw_order gw_order_leave(struct gw_rect area);

/**
 * Replaces the orders and waypoints of all these units, or of none. Repeating a unit's only order changes nothing
 * while it is on its way or has met it, or while another unit stays on its goal.
 */
gw_status gw_crowd_order(struct gw_crowd *crowd,
                         const struct gw_unit *units,
                         size_t count,
                         const struct gw_order *order);

/** Gives one unit the order of `gw_order_go_to`. */
gw_status gw_crowd_go_to(struct gw_crowd *crowd, struct gw_unit unit, struct gw_tile goal);

/** Adds a goal for a unit to go on to, once it has finished its order and earlier waypoints. */
gw_status gw_crowd_queue(struct gw_crowd *crowd, struct gw_unit unit, struct gw_tile goal);

/** Sends away each unit of `team` in `area` that has no open order and is free to move. The optional `count` is theirs. */
gw_status gw_crowd_clear_area(struct gw_crowd *crowd, struct gw_rect area, uint8_t team, size_t *count);

/** Says whether units may stay on these tiles. Where they may not, they still walk across and wait in traffic. */
gw_status gw_crowd_set_parking(struct gw_crowd *crowd, struct gw_rect area, bool allowed);

/** Whether units may stay on a tile. */
bool gw_crowd_may_park(const struct gw_crowd *crowd, struct gw_tile tile);

/** Lists the tiles that a unit means to walk through after its present one, as far as they are planned. */
gw_status gw_crowd_path(const struct gw_crowd *crowd,
                        const struct gw_grid *grid,
                        struct gw_unit unit,
                        struct gw_tile *tiles,
                        size_t capacity,
                        size_t *count);

/** Lists the goals that a unit will go on to after its present order. */
gw_status gw_crowd_waypoints(const struct gw_crowd *crowd,
                             struct gw_unit unit,
                             struct gw_tile *tiles,
                             size_t capacity,
                             size_t *count);

/** Finds the way that a unit would take round the others to `goal`. It gives no order. `path` is optional. */
gw_status gw_finder_move_to(struct gw_finder *finder,
                            const struct gw_grid *grid,
                            const struct gw_crowd *crowd,
                            struct gw_unit unit,
                            struct gw_tile goal,
                            struct gw_path *path);

/** Finds the way that a unit would take out of the way of `other`. It gives no order. `path` is optional. */
gw_status gw_finder_move_away(struct gw_finder *finder,
                              const struct gw_grid *grid,
                              const struct gw_crowd *crowd,
                              struct gw_unit unit,
                              struct gw_unit other,
                              struct gw_path *path);

/** Plays one tick: ends the steps that are due, plans within the budget and starts new steps. */
gw_status gw_crowd_step(struct gw_crowd *crowd, const struct gw_grid *grid);

/** The moves and events of the latest tick. */
struct gw_report gw_crowd_report(const struct gw_crowd *crowd);

/** With `confirmed_steps`, says that a unit has finished its step. The next tick frees the tiles that it left. */
gw_status gw_crowd_confirm(struct gw_crowd *crowd, struct gw_unit unit);

/** The number of the tick that the next step plays. It starts at zero and wraps. */
uint32_t gw_crowd_tick(const struct gw_crowd *crowd);

/** Whether nothing will happen until you give an order, change a unit or edit the map. It is true for a bad handle. */
bool gw_crowd_is_still(const struct gw_crowd *crowd);

/** A hash of the tick and of every unit, the same on every platform. Machines in lockstep compare it. */
uint64_t gw_crowd_hash(const struct gw_crowd *crowd);

/**
 * Lists the bytes of everything about the crowd and its map that affects a later move, for rollback. Equal states give
 * equal bytes on every platform. Only this release reads them. After `GW_TRUNCATED` the array holds nothing of use.
 */
gw_status gw_crowd_checkpoint(const struct gw_crowd *crowd,
                              const struct gw_grid *grid,
                              uint8_t *bytes,
                              size_t capacity,
                              size_t *count);

/** A length that no checkpoint of such a crowd exceeds. Most are far shorter. */
gw_status gw_crowd_max_checkpoint_size(const struct gw_crowd_def *def, size_t *bytes);

/**
 * Makes the crowd and its map exactly what they were at a checkpoint. Its checksum guards against accidents and not
 * against forgery, so take only saves from strangers.
 */
gw_status gw_crowd_restore(struct gw_crowd *crowd, struct gw_grid *grid, const uint8_t *bytes, size_t count);

/**
 * As `gw_crowd_checkpoint`, for a small record of the settings, map, units and orders that every later release loads.
 * A loaded crowd carries out the same orders, but not always by the same moves.
 */
gw_status gw_crowd_save(const struct gw_crowd *crowd,
                        const struct gw_grid *grid,
                        uint8_t *bytes,
                        size_t capacity,
                        size_t *count);

/**
 * The settings of the crowd that made a save, and of its map. A short save may describe a vast map, so look at the
 * sizes before trusting a stranger's.
 */
gw_status gw_crowd_def_of_save(const uint8_t *bytes, size_t count, struct gw_crowd_def *def);

/**
 * Replaces the crowd and its map with those of a save. Ids mean what they did. The map must have the save's size,
 * rules, classes and kinds of terrain, and the crowd room for its units and waypoints.
 */
gw_status gw_crowd_load(struct gw_crowd *crowd, struct gw_grid *grid, const uint8_t *bytes, size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GIVEWAY_H */
