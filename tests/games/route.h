// Scripted input for the platformer's levels. A route in routes/ has a line for each move: the keys to hold, and until
// when. It goes by where the hero is, so it outlasts small changes to the physics.
//
// Keys: L, R and D for left, right and down; J to press jump; H to go on holding it; - for none; A to jump again and
// again; F to steer towards the nearest fish that is left.
// Until: "x> N", "x< N", "y> N" or "y< N", in cells from the level's bottom left corner; "ticks N"; "ground"; "rope";
// "home"; "fish N", which is when no more than N are left; or "beat N PERIOD", which is when the step count, divided by
// the period, leaves N.
#ifndef SKUA_TESTS_ROUTE_H
#define SKUA_TESTS_ROUTE_H

#include <platformer/from_map.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MOVE = 900, PATH_ROOM = 1024, FILE_ROOM = 1 << 16 }; // ticks, and bytes
enum { HOP_TICKS = 40 };                                            // between the jumps of the key A

typedef struct level_route {
    FILE *file;
    int seat, line, ticks;
    bool holds_jump, owes_press;
    char keys[8], until[8];
    double value, period;
} level_route;

// Reads a file of the levels' folder. The bytes last until the next call with the same room.
static inline const char *read_level_file(void *room, const char *name, skua_bytes *contents) {
    char path[PATH_ROOM];
    (void)snprintf(path, sizeof path, SKUA_SOURCE_DIR "/games/platformer/levels/%s", name);
    FILE *file = fopen(path, "rb");
    if (!file) return "it cannot be opened";
    *contents = (skua_bytes){room, fread(room, 1, FILE_ROOM, file)};
    (void)fclose(file);
    return NULL;
}

static inline void end_for_warning(void *context, const skua_error *warning) {
    (void)fprintf(stderr, "%s: %s\n", (const char *)context, warning->message);
    exit(1);
}

// Loads a bundled level, such as "1-sea-meadow", and starts it. Ends the program if that fails or gives a warning.
static inline skua_world *start_level(const char *level, int seats) {
    static char text[FILE_ROOM], tileset[FILE_ROOM];
    char name[PATH_ROOM / 2];
    (void)snprintf(name, sizeof name, "%s.tmx", level);
    skua_bytes bytes = {0};
    (void)read_level_file(text, name, &bytes); // the importer refuses no bytes
    skua_map_options options = {read_level_file, tileset,
                                .load = {.on_warning = end_for_warning, .warning_context = name}};
    skua_error error;
    skua_map *map = skua_map_load(NULL, bytes.data, bytes.size, &options, &error);
    if (!map) end_for_warning(name, &error);
    skua_world *world = map->world;
    if (platformer_start_in_map(map, (int)strtol(level, NULL, 10), seats))
        end_for_warning(name, skua_world_get_error(world));
    skua_map_destroy(map);
    return world;
}

static inline level_route open_route(const char *level, int seat) {
    char path[PATH_ROOM];
    (void)snprintf(path, sizeof path, SKUA_SOURCE_DIR "/tests/games/routes/%s.txt", level);
    // The first tick brings in the hero.
    return (level_route){fopen(path, "r"), seat, .keys = "-", .until = "ticks", .value = 1};
}

static inline platformer_hero hero_on(const level_route *route, skua_world *world) {
    platformer_hero heroes[SKUA_MAX_SEATS];
    platformer_get_heroes(world, heroes, SKUA_MAX_SEATS);
    return heroes[route->seat];
}

// 1 or -1, or 0 if the hero is in line with it or there is none.
static inline int way_to_fish(const level_route *route, skua_world *world) {
    static platformer_prop props[PLATFORMER_MAX_PROPS];
    const float in_line = 0.3f; // m
    float x = hero_on(route, world).position.x, nearest = 0;
    for (int i = 0, count = platformer_get_props(world, props, PLATFORMER_MAX_PROPS), seen = 0; i < count; i++) {
        float offset = props[i].center.x - x;
        if (props[i].kind != PLATFORMER_FISH || props[i].touched) continue;
        if (!seen++ || offset * offset < nearest * nearest) nearest = offset;
    }
    return (nearest > in_line) - (nearest < -in_line);
}

static inline bool move_is_done(const level_route *route, skua_world *world) {
    platformer_hero hero = hero_on(route, world);
    platformer_state state = platformer_get_state(world);
    skua_vec2 corner = state.bounds.low;
    const char *until = route->until;
    double place = until[0] == 'x' ? hero.position.x - corner.x : hero.position.y - corner.y;
    if (until[1] == '>') return place > route->value;
    if (until[1] == '<') return place < route->value;
    if (!strcmp(until, "ticks")) return route->ticks >= route->value;
    if (!strcmp(until, "beat")) return skua_world_get_step_count(world) % (int)route->period == (uint64_t)route->value;
    if (!strcmp(until, "rope")) return route->ticks > 1 && hero.stance == PLATFORMER_SWINGING;
    if (!strcmp(until, "fish")) return state.fish - state.fish_taken <= route->value;
    if (!strcmp(until, "home")) return hero.stance == PLATFORMER_HOME;
    return route->ticks > 1 && (hero.stance == PLATFORMER_GROUNDED || hero.stance == PLATFORMER_PUSHING);
}

static inline bool read_move(level_route *route) {
    char line[256];
    int length = 0;
    do {
        if (!fgets(line, sizeof line, route->file)) return false;
        route->line++;
    } while (line[0] == '#' || sscanf(line, "%7s %7s%n", route->keys, route->until, &length) < 2);
    char *rest;
    route->value = strtod(line + length, &rest), route->period = strtod(rest, NULL);
    route->ticks = 0;
    return true;
}

// Writes the seat's state and input for the next tick. Returns false, and closes the route, once it has ended or a move
// has lasted too long.
static inline bool follow_route(level_route *route, skua_world *world, uint8_t seat_bytes[1 + PLATFORMER_INPUT_SIZE]) {
    bool goes_on = route->file && route->ticks < LONGEST_MOVE;
    while (goes_on && move_is_done(route, world)) goes_on = read_move(route);
    if (!goes_on) {
        if (route->file) (void)fclose(route->file);
        route->file = NULL;
        return false;
    }
    const char *keys = route->keys;
    bool presses = strchr(keys, 'A') ? route->ticks % HOP_TICKS == 0 : route->ticks == 0 && strchr(keys, 'J');
    presses |= route->owes_press;
    route->owes_press = presses && route->holds_jump; // the button first comes up for a tick
    route->holds_jump = presses ? !route->holds_jump : route->holds_jump && strpbrk(keys, "JHA");
    route->ticks++;
    int run = strchr(keys, 'F') ? way_to_fish(route, world) : !!strchr(keys, 'R') - !!strchr(keys, 'L');
    platformer_input input = {(float)run, route->holds_jump, strchr(keys, 'D')};
    seat_bytes[0] = SKUA_SEAT_PLAYING;
    platformer_encode_input(&input, &seat_bytes[1], PLATFORMER_INPUT_SIZE);
    return true;
}

#endif
