// What an authority and a client have in common: a world, a game and the time.
#ifndef SKUA_NET_SESSION_H
#define SKUA_NET_SESSION_H

#include "net/wire.h"
#include "world/check.h"

#define DEFAULT_TIMEOUT 10.0F // s
#define LONGEST_SPAN 86400.0F // s, for the settings that are times

typedef struct session {
    skua_world *world;
    skua_game game;
    char game_name[SKUA_MAX_NAME + 1];
    session_plan plan;     // a client knows only the input size until it is welcomed
    double origin;         // the caller's time at creation
    double now;            // s since then
    double timeout;        // s
    uint64_t tick_at_zero; // less the world's step count, modulo 2⁶⁴
    bool reading;          // skua_client_read_confirmed is running
} session;

// Returns zeroed memory from the world's heap, or records that there is none.
void *sk_session_allocate(skua_world *world, size_t size);

// Checks the settings, and allocates `size` bytes that begin with their session. NULL if it is refused.
void *sk_session_create(skua_world *world, size_t size, const skua_game *game, int input_size, float timeout,
                        double now);

// Takes the caller's time, unless it is refused.
bool sk_session_set_time(session *session, double now);

// The same for a call that brings bytes.
bool sk_session_check_bytes(session *session, const void *bytes, size_t size, double now);

// Runs the game's tick for a record, with the commands that the world has queued, and checks how it stepped.
skua_result sk_session_tick(session *session, const uint8_t *record);

// The versions, game and input size that must be the same at both ends.
void sk_write_rules(byte_writer *out, const session *session);

// False if they are not the session's, and `difference` then says how those of `whose` differ. Bytes that run out only
// fail the reader.
bool sk_read_rules(byte_reader *reader, const session *session, const char *whose, char difference[SKUA_MAX_REASON]);

// The game events of the world's last tick.
static inline skua_bytes last_events(const skua_world *world) {
    return (skua_bytes){world->game_events.items, world->game_events.count * sizeof(skua_game_event)};
}

// Whether they are whole events, with numbers in range.
bool sk_events_are_sound(skua_bytes events);

// A world that has taken another's place has a step count of its own.
static inline uint64_t step_at(const session *session, uint64_t tick) { return tick - session->tick_at_zero; }

// False once it has recorded a refusal: the game's tick, or a reader of the confirmed world, is running.
bool sk_session_check_idle(const session *session);

// The ticks whose hashes go with a desync: every one, or for a long span as many as fit, counted back from its last.
static inline uint32_t hash_stride(uint64_t ticks) {
    return (uint32_t)((ticks + MOST_ASKED_HASHES - 1) / MOST_ASKED_HASHES);
}

#endif
