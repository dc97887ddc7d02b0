// Starting a match, who sits where, and the order of a tick.
// A seat's input is the stick as a signed byte, and then a byte of buttons.
#include "match.h"

enum { ENGINE_BUTTON = 1, FIRE_BUTTON = 2, SEAT_BYTES = 1 + DOGFIGHT_INPUT_SIZE, DEFAULT_AIRPLANES = 4 };

int dogfight_encode_input(const dogfight_input *input, uint8_t *out, int capacity) {
    dogfight_input given = input ? *input : (dogfight_input){0};
    uint8_t bytes[DOGFIGHT_INPUT_SIZE] = {axis_byte(given.pitch),
                                          (given.engine ? ENGINE_BUTTON : 0) | (given.fire ? FIRE_BUTTON : 0)};
    return copy_out(out, capacity, bytes, DOGFIGHT_INPUT_SIZE, 1);
}

static dogfight_input decode_input(const uint8_t *bytes) {
    return (dogfight_input){(float)(int8_t)bytes[0] / FULL_STICK, bytes[1] & ENGINE_BUTTON, bytes[1] & FIRE_BUTTON};
}

// Whoever comes next inherits nothing, not even a kill that was on its way.
static void hand_over(arena *arena, int index, dogfight_pilot pilot) {
    seat *seat = &arena->match->seats[index];
    dog_remove_airplane(arena, index);
    for (int i = 0; i < BULLETS_A_SEAT; i++)
        if (skua_body_exists(arena->world, seat->bullets[i]))
            attempt(arena, skua_body_destroy(arena->world, seat->bullets[i]));
    FOR_SEATS (other) {
        if (flight_of(arena, other)->attacker == index) flight_of(arena, other)->grudge = 0;
    }
    *seat = (struct seat){.pilot = pilot};
}

static void seat_player(arena *arena, int index, uint8_t state) {
    seat *seat = &arena->match->seats[index];
    bool was_there = seat->pilot == DOGFIGHT_HUMAN || seat->pilot == DOGFIGHT_AWAY;
    if (state == SKUA_SEAT_JOINED || state == SKUA_SEAT_PLAYING || state == SKUA_SEAT_AWAY) {
        if (!was_there || state == SKUA_SEAT_JOINED) hand_over(arena, index, DOGFIGHT_HUMAN);
        seat->pilot = state == SKUA_SEAT_AWAY ? DOGFIGHT_AWAY : DOGFIGHT_HUMAN;
    } else if (was_there) {
        hand_over(arena, index, DOGFIGHT_NOBODY);
    }
}

// Players fill the seats from the first, so bots keep to the last.
static void seat_bots(arena *arena) {
    const seat *seats = arena->match->seats;
    int spare = arena->match->airplanes;
    FOR_SEATS (index) spare -= seats[index].pilot != DOGFIGHT_NOBODY;
    for (int index = 0; index < DOGFIGHT_SEATS && spare < 0; index++)
        if (seats[index].pilot == DOGFIGHT_BOT) hand_over(arena, index, DOGFIGHT_NOBODY), spare++;
    for (int index = DOGFIGHT_SEATS - 1; index >= 0 && spare > 0; index--)
        if (seats[index].pilot == DOGFIGHT_NOBODY) hand_over(arena, index, DOGFIGHT_BOT), spare--;
}

static void play_seat(arena *arena, int index, const uint8_t *bytes) {
    seat *seat = &arena->match->seats[index];
    if (is_alive(arena, index)) {
        dogfight_input input = seat->pilot == DOGFIGHT_HUMAN ? decode_input(bytes) : dog_bot(arena, index);
        if (seat->pilot == DOGFIGHT_AWAY) input.fire = false;
        dog_fly(arena, index, input);
    } else if (seat->pilot != DOGFIGHT_NOBODY) {
        count_down(&seat->respawn);
        if (seat->respawn == 0) dog_spawn(arena, index);
    }
}

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    arena arena;
    const char *flaw = dog_open(world, &arena);
    if (flaw)
        return skua_world_refuse(world, skua_world_get_data(world, NULL) ? SKUA_BAD_FILE : SKUA_BAD_ARGUMENT, flaw);
    if (size != (size_t)DOGFIGHT_SEATS * SEAT_BYTES)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "input: a dogfight takes 3 bytes for each of its 8 seats");
    const uint8_t *bytes = input;
    FOR_SEATS (index) seat_player(&arena, index, bytes[index * SEAT_BYTES]);
    seat_bots(&arena);
    FOR_SEATS (index) play_seat(&arena, index, &bytes[index * SEAT_BYTES + 1]);
    dog_restock_crates(&arena);
    if (arena.result == SKUA_OK) arena.result = skua_world_step(world, 1.0f / SECOND);
    if (arena.result != SKUA_OK) return arena.result;
    FOR_SEATS (index) dog_sight(&arena, index);
    dog_take_damage(&arena);
    return arena.result;
}

const skua_game *dogfight_game(void) {
    static const skua_game rules = {"dogfight", RULES_VERSION, tick, .buttons = {0, FIRE_BUTTON}};
    return &rules;
}

static skua_result begin(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    const dogfight_def *def = context;
    arena arena = {world};
    skua_world_def settings = {.gravity = {0, -GRAVITY}, .hz = SECOND};
    attempt(&arena, skua_world_set(world, &settings));
    attempt(&arena, skua_random_seed(world, def->seed));
    attempt(&arena, skua_world_resize_data(world, sizeof(match)));
    if (arena.result != SKUA_OK) return arena.result;
    arena.match = skua_world_get_data(world, NULL);
    *arena.match = (match){.version = RULES_VERSION, .seed = def->seed, .airplanes = def->airplanes};
    dog_build_map(&arena);
    if (arena.result == SKUA_OK) arena.match->mark = MATCH_MARK; // half a map is no match
    return arena.result;
}

skua_result dogfight_start(skua_world *world, const dogfight_def *def) {
    dogfight_def given = def ? *def : (dogfight_def){.airplanes = DEFAULT_AIRPLANES};
    if (given.airplanes < 0 || given.airplanes > DOGFIGHT_SEATS)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "def.airplanes: must be from 0 to 8");
    if (skua_world_get_stats(world).bodies || skua_world_get_data(world, NULL))
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "world: must be empty for a dogfight to start in it");
    // A tick has the standard floating-point mode, whatever the host has set.
    return skua_world_tick(world, &(skua_game){.tick = begin, .context = &given}, NULL, 0);
}
