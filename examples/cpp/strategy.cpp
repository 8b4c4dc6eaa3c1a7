// A small strategy scene in SDL2. Drag to select, click to send the selection, drag with the right button to build or
// remove walls. Shift queues a waypoint, and A makes the selection stand and attack.
//
// `strategy --script PICTURE.bmp` plays a fixed session through the same input code, and saves a frame of it.
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "giveway.hpp"

using namespace giveway;

namespace {

constexpr int WIDTH = 44, HEIGHT = 26, TILE = 24, TICK_MS = 20, PACE = 6;
constexpr SDL_Color GROUND{30, 36, 44, 255}, LINES{38, 45, 55, 255}, WALL{116, 126, 140, 255}, BLUE{86, 180, 233, 255},
    ORANGE{230, 159, 0, 255}, WHITE{245, 245, 245, 255}, ROUTE{86, 180, 233, 70}, BOX{245, 245, 245, 40};

Tile tile_at(SDL_Point pixel) {
    return pixel.x < 0 || pixel.y < 0 ? Tile(-1, -1) : Tile(pixel.x / TILE, pixel.y / TILE);
}
SDL_FPoint middle_of(Tile tile) { return {(tile.x + 0.5f) * TILE, (tile.y + 0.5f) * TILE}; }
SDL_FPoint middle_of(const UnitInfo &unit, float fraction) {
    const gw_point corner = position(unit, fraction);
    return {(corner.x + unit.walker.size / 2.0f) * TILE, (corner.y + unit.walker.size / 2.0f) * TILE};
}

struct Game {
    Grid grid = Grid::create(WIDTH, HEIGHT).value();
    Crowd crowd = Crowd::create(grid, 64).value();
    std::vector<Unit> selected;
    std::optional<SDL_Point> drag_start;
    SDL_Point mouse{};
    bool builds = true;
    size_t arrivals = 0;

    Game() {
        for (const Rect wall :
             {Rect(16, 0, 2, 9), Rect(16, 12, 2, 7), Rect(16, 22, 2, 4), Rect(36, 3, 4, 3), Rect(30, 19, 5, 3)}) {
            grid.set_walls(wall).check();
        }
        for (int i = 0; i < 30; i++) add({3 + i % 5, 7 + i / 5 * 2}, 1, 0);
        add({9, 10}, 2, 0);
        for (int i = 0; i < 3; i++) crowd.set_attacking(add({22, 9 + i}, 1, 1), true).check();
    }

    Unit add(UnitDef def, int size, uint8_t team) {
        def.walker = Walker(size);
        def.pace = uint16_t(size == 1 ? PACE : PACE + 3);
        def.team = team;
        return crowd.add(grid, def).value();
    }

    void tick() {
        crowd.step(grid).check();
        for (const Event &event : crowd.events()) arrivals += event.kind == GW_EVENT_ARRIVED;
    }

    SDL_Rect drag_box() const {
        const SDL_Point corners[] = {*drag_start, mouse};
        SDL_Rect box;
        return SDL_EnclosePoints(corners, 2, nullptr, &box), box;
    }

    void select(SDL_Rect box) {
        selected.clear();
        for (const UnitInfo &unit : crowd.units()) {
            const SDL_FPoint middle = middle_of(unit, 0);
            const SDL_Point pixel{int(middle.x), int(middle.y)};
            if (unit.team == 0 && SDL_PointInRect(&pixel, &box)) selected.push_back(unit.id);
        }
    }

    void click(Tile tile) {
        const std::optional<Unit> unit = crowd.unit_at(tile);
        if (unit && crowd.unit(*unit)->team == 0) {
            selected = {*unit};
            return;
        }
        for (const Unit id : selected) {
            crowd.set_attacking(id, false).check();
            // A click that is refused, such as one outside the window, just does nothing.
            (void)(SDL_GetModState() & KMOD_SHIFT ? crowd.queue(id, tile) : crowd.order(id, Order::go_to(tile)));
        }
    }

    void paint() {
        if (!crowd.unit_at(tile_at(mouse))) (void)grid.set_wall(tile_at(mouse), builds);
    }

    void handle(const SDL_Event &event) {
        if (event.type == SDL_MOUSEMOTION) {
            mouse = {event.motion.x, event.motion.y};
            if (event.motion.state & SDL_BUTTON_RMASK) paint();
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            mouse = {event.button.x, event.button.y};
            if (event.button.button == SDL_BUTTON_LEFT) drag_start = mouse;
            if (event.button.button == SDL_BUTTON_RIGHT) builds = !grid.is_wall(tile_at(mouse)), paint();
        } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT && drag_start) {
            const SDL_Rect box = drag_box();
            box.w + box.h > TILE / 2 ? select(box) : click(tile_at(mouse));
            drag_start.reset();
        } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_a) {
            for (const Unit id : selected) crowd.set_attacking(id, true).check();
        }
    }
};

struct Painter {
    SDL_Renderer *renderer;

    void use(SDL_Color colour) const { SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a); }
    void fill(SDL_Rect area, SDL_Color colour) const { use(colour), SDL_RenderFillRect(renderer, &area); }

    void polygon(SDL_FPoint middle, float radius, int sides, SDL_Color colour) const {
        const auto rim = [&](int corner) {
            const float angle = 6.2831853f * float(corner) / float(sides);
            return SDL_Vertex{{middle.x + radius * std::cos(angle), middle.y + radius * std::sin(angle)}, colour, {}};
        };
        for (int side = 0; side < sides; side++) {
            const SDL_Vertex wedge[] = {{middle, colour, {}}, rim(side), rim(side + 1)};
            SDL_RenderGeometry(renderer, nullptr, wedge, 3, nullptr, 0);
        }
    }

    void draw(const Game &game, float fraction) const {
        use(LINES), SDL_RenderClear(renderer);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++)
                fill({x * TILE, y * TILE, TILE - 1, TILE - 1}, game.grid.is_wall({x, y}) ? WALL : GROUND);
        }
        for (const Unit id : game.selected) {
            const UnitInfo unit = game.crowd.unit(id).value();
            std::vector<SDL_FPoint> route{middle_of(unit, fraction)};
            for (const Tile tile : game.crowd.path(game.grid, id).value()) {
                const float shift = (unit.walker.size - 1) * TILE / 2.0f;
                route.push_back({middle_of(tile).x + shift, middle_of(tile).y + shift});
            }
            use(ROUTE), SDL_RenderDrawLinesF(renderer, route.data(), int(route.size()));
        }
        for (const UnitInfo &unit : game.crowd.units()) {
            const float radius = unit.walker.size * TILE * 0.38f;
            const int sides = unit.state == GW_UNIT_ATTACKING ? 4 : 20;
            const SDL_FPoint middle = middle_of(unit, fraction);
            if (std::count(game.selected.begin(), game.selected.end(), unit.id))
                polygon(middle, radius + 2, sides, WHITE);
            polygon(middle, radius, sides, unit.team == 0 ? BLUE : ORANGE);
            const Tile ahead = Tile(1, 1).step(unit.facing);
            const float reach = radius * 0.55f / std::hypot(ahead.x - 1.0f, ahead.y - 1.0f);
            polygon({middle.x + (ahead.x - 1.0f) * reach, middle.y + (ahead.y - 1.0f) * reach}, radius / 4, 8, GROUND);
        }
        if (game.drag_start) fill(game.drag_box(), BOX);
    }

    bool save(const char *file) const {
        SDL_Surface *picture =
            SDL_CreateRGBSurfaceWithFormat(0, WIDTH * TILE, HEIGHT * TILE, 24, SDL_PIXELFORMAT_BGR24);
        const bool is_saved =
            picture &&
            SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) == 0 &&
            SDL_SaveBMP(picture, file) == 0;
        return SDL_FreeSurface(picture), is_saved;
    }
};

/// Hands the game its input, and says whether to go on.
bool poll(Game &game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        game.handle(event);
    }
    return true;
}

void play(Game &game, Painter painter) {
    for (Uint64 played = SDL_GetTicks64(); poll(game); SDL_Delay(1)) {
        const Uint64 now = SDL_GetTicks64();
        if (now - played > 10 * TICK_MS) played = now;
        for (; now - played >= TICK_MS; played += TICK_MS) game.tick();
        painter.draw(game, float(now - played) / TICK_MS);
        SDL_RenderPresent(painter.renderer);
    }
}

/// Queues the events of a drag along a column, or along a diagonal, or of a click.
void drag(Uint8 button, Tile from, Tile to) {
    const int steps = std::max(to.x - from.x, to.y - from.y);
    for (int step = -1; step <= steps + 1; step++) {
        const SDL_FPoint at =
            middle_of({std::clamp(from.x + step, +from.x, +to.x), std::clamp(from.y + step, +from.y, +to.y)});
        SDL_Event event{};
        if (step >= 0 && step <= steps) {
            event.motion = {SDL_MOUSEMOTION, 0, 0, 0, Uint32(SDL_BUTTON(button)), int(at.x), int(at.y), 0, 0};
        } else {
            event.button = {
                step < 0 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, 0, 0, 0, button, 0, 1, 0, int(at.x), int(at.y)};
        }
        SDL_PushEvent(&event);
    }
}

/// Selects the army, sends it east, and walls off its way once it is marching. All must still arrive.
bool play_script(Game &game, Painter painter, const char *picture) {
    drag(SDL_BUTTON_LEFT, {1, 5}, {12, 19});
    drag(SDL_BUTTON_LEFT, {38, 13}, {38, 13});
    for (int tick = 0; tick < 3000 && poll(game); tick++) {
        if (tick == 8 * PACE) drag(SDL_BUTTON_RIGHT, {29, 6}, {29, 15});
        game.tick();
        if (tick != 22 * PACE) continue;
        painter.draw(game, 0.5f);
        if (!painter.save(picture)) return SDL_Log("%s", SDL_GetError()), false;
    }
    SDL_Log("%d of %d arrived", int(game.arrivals), int(game.selected.size()));
    return game.selected.size() == 31 && game.arrivals == 31 && game.grid.is_wall({29, 15}) && game.crowd.is_still();
}

}  // namespace

int main(int argc, char **argv) {
    const bool is_scripted = argc == 3 && std::string_view(argv[1]) == "--script";
    if (argc > 1 && !is_scripted) return SDL_Log("usage: strategy [--script PICTURE.bmp]"), 2;

    const char *title = "Drag: select    Click: send    Right drag: walls    Shift: waypoint    A: attack";
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) == 0
            ? SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH * TILE, HEIGHT * TILE, 0)
            : nullptr;
    const Painter painter{window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr};
    if (!painter.renderer) return SDL_Log("%s", SDL_GetError()), 1;
    SDL_SetRenderDrawBlendMode(painter.renderer, SDL_BLENDMODE_BLEND);

    Game game;
    const bool is_well = is_scripted ? play_script(game, painter, argv[2]) : (play(game, painter), true);
    SDL_Quit();
    return is_well ? 0 : 1;
}
