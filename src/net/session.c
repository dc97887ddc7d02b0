#include "net/session.h"

#include "game/commands.h"
#include "io/json/unicode.h"
#include "io/replay/format.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_SESSION 1e9 // s, which keeps every time and tick within what a message holds
#define STEP_TOLERANCE 1e-5 // of a step's length: more than any way of rounding 1 / hz gives

void *sk_session_allocate(skua_world *world, size_t size) {
    void *memory = sk_allocate(&world->heap, size);
    if (memory) return memset(memory, 0, size);
    sk_out_of_memory(world);
    return NULL;
}

static bool check_time(skua_world *world, double since_origin, double least) {
    return sk_check(world, since_origin >= least && since_origin < LONGEST_SESSION,
                    "now must be in seconds, be finite and never go back");
}

void *sk_session_create(skua_world *world, size_t size, const skua_game *game, int input_size, float timeout,
                        double now) {
    if (!sk_check_given(world, "game", game)) return NULL;
    const char *name = game->name ? game->name : "";
    if (!sk_check(world, game->tick && sk_is_game_name(name, strlen(name)), "game needs a tick function and a name") ||
        !sk_check_range(world, "input_size", (float)input_size, 1, SKUA_MAX_PLAYER_INPUT) ||
        !sk_check_range(world, "timeout", timeout, 0, LONGEST_SPAN) ||
        !sk_check(world, timeout > 0, "timeout is 0, which no connection would outlast") ||
        !check_time(world, now * 0, 0))
        return NULL;
    session *session = sk_session_allocate(world, size);
    if (!session) return NULL;
    session->world = world;
    session->game = *game;
    session->game.name = memcpy(session->game_name, name, strlen(name) + 1);
    session->plan.input_size = (uint32_t)input_size;
    session->origin = now;
    session->timeout = timeout;
    return session;
}

bool sk_session_check_idle(const session *session) {
    return sk_check(session->world, !session->world->ticking && !session->reading,
                    "this call cannot be made from the game's tick, or while the confirmed world is read");
}

bool sk_session_set_time(session *session, double now) {
    if (!sk_session_check_idle(session) || !check_time(session->world, now - session->origin, session->now))
        return false;
    session->now = now - session->origin;
    return true;
}

bool sk_session_check_bytes(session *session, const void *bytes, size_t size, double now) {
    return sk_check(session->world, bytes || !size, "bytes is NULL, but size is not 0") &&
           sk_session_set_time(session, now);
}

skua_result sk_session_tick(session *session, const uint8_t *record) {
    skua_world *world = session->world;
    const session_plan *plan = &session->plan;
    for (uint32_t seat = 0; seat < plan->seats; seat++)
        if (load_lag(plan, record, seat) && !sk_queue_view(world, seat, load_lag(plan, record, seat)))
            return SKUA_OUT_OF_MEMORY;
    uint64_t before = world->globals.step_count;
    skua_result result = skua_world_tick(world, &session->game, record, plan->frame_size);
    if (result != SKUA_OK) return result;
    if (!sk_check(world, world->globals.step_count == before + 1, "the game's tick must step the world exactly once"))
        return SKUA_BAD_ARGUMENT;
    if (!sk_check(world, world->globals.hz == (float)plan->hz, "the game's tick must not change the world's hz"))
        return SKUA_BAD_ARGUMENT;
    if (__builtin_fabs(world->last_step_seconds * plan->hz - 1) <= STEP_TOLERANCE) return SKUA_OK;
    return sk_refuse(world, SKUA_BAD_ARGUMENT,
                     "the game's tick stepped by %g s, but the session runs at the world's hz of %g; step by 1 / hz",
                     world->last_step_seconds, plan->hz);
}

bool sk_events_are_sound(skua_bytes events) {
    for (size_t at = 0; at + sizeof(skua_game_event) <= events.size; at += sizeof(skua_game_event)) {
        skua_game_event event;
        memcpy(&event, (const char *)events.data + at, sizeof event);
        const float numbers[] = {event.point.x, event.point.y, event.vector.x, event.vector.y, event.value};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            if (!(abs_of(numbers[i]) <= SKUA_MAX_MAGNITUDE)) return false;
    }
    return events.size % sizeof(skua_game_event) == 0;
}

void sk_write_rules(byte_writer *out, const session *session) {
    sk_write_u32(out, SKUA_NET_PROTOCOL);
    sk_write_u32(out, SKUA_SIMULATION_VERSION);
    sk_write_text(out, session->game.name);
    sk_write_u32(out, session->game.rules_version);
    sk_write_u32(out, session->plan.input_size);
}

static bool read_same(byte_reader *reader, const char *what, uint32_t ours, const char *whose, char *difference) {
    const uint32_t theirs = read_u32(reader);
    if (theirs == ours || reader->failed) return true;
    (void)snprintf(difference, SKUA_MAX_REASON, "the %s differs: the %s has %u, and the authority %u", what, whose,
                   theirs, ours);
    return false;
}

static bool read_same_game(byte_reader *reader, const char *ours, const char *whose, char *difference) {
    char theirs[SKUA_MAX_NAME + 1];
    sk_read_text(reader, theirs, SKUA_MAX_NAME);
    if (strcmp(theirs, ours) == 0 || reader->failed) return true;
    (void)snprintf(difference, SKUA_MAX_REASON, "the game differs: the %s has \"%s\", and the authority \"%s\"", whose,
                   sk_excerpt(theirs, strlen(theirs)).text, sk_excerpt(ours, strlen(ours)).text);
    return false;
}

bool sk_read_rules(byte_reader *reader, const session *session, const char *whose, char difference[SKUA_MAX_REASON]) {
    return read_same(reader, "protocol", SKUA_NET_PROTOCOL, whose, difference) &&
           read_same(reader, "simulation version", SKUA_SIMULATION_VERSION, whose, difference) &&
           read_same_game(reader, session->game.name, whose, difference) &&
           read_same(reader, "rules version", session->game.rules_version, whose, difference) &&
           read_same(reader, "input size", session->plan.input_size, whose, difference);
}
