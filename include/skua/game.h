// A game's rules as one function, which replays and multiplayer sessions call once a tick, and the game's own data.
#ifndef SKUA_GAME_H
#define SKUA_GAME_H

#include "query.h"
#include "save.h"

#define SKUA_MAX_GAME_EVENTS 1024    // in one tick
#define SKUA_MAX_GAME_DATA 16777216  // bytes: 16 MiB
#define SKUA_MAX_SEATS 64            // players in a session
#define SKUA_MAX_PLAYER_INPUT 16     // bytes, for one player and tick
#define SKUA_MAX_COMMAND 400         // bytes of data in a command or a message
#define SKUA_MAX_TICK_COMMANDS 16384 // bytes of commands in one tick, counting 8 more for each
#define SKUA_MAX_OWNED_BODIES 1024

// In place of a seat, which is from 0 up.
#define SKUA_NO_SEAT (-1)
#define SKUA_HOST (-2)

// Game data: one block of plain bytes that is rolled back, hashed, copied and saved with the world. Keep pointers out
// of it, use fixed-size types, and leave padding zero. Each snapshot copies all of it.
// Resizing keeps the bytes that fit and zeroes new ones.
SKUA_API skua_result skua_world_resize_data(skua_world *world, size_t size);

// Returns the block, to read and write in place, or NULL if it is empty; `size` may be NULL. It is aligned for any
// type, and stays where it is until it is resized or the world is copied or loaded into.
SKUA_API void *skua_world_get_data(skua_world *world, size_t *size);

// All that the rules remember from tick to tick must be in the world: see skua_world_resize_data.
typedef struct skua_game {
    const char *name;       // UTF-8, of 1 to SKUA_MAX_NAME bytes
    uint32_t rules_version; // raise it with any change to what `tick` does
    // Applies one tick's input and steps the world. The input is not aligned. It and the world may come from a
    // stranger, so check the sizes of the input and of the game data.
    skua_result (*tick)(void *context, skua_world *world, const void *input, size_t size);
    void *context;
    // The bits of a player's input that are buttons. A session gives the tick each press and each release of these
    // exactly once, however short it was and however late it comes. Other bits may skip values.
    uint8_t buttons[SKUA_MAX_PLAYER_INPUT];
} skua_game;

// The built-in game, named "scene": a tick is one step at the world's hz, and input is ignored.
SKUA_API const skua_game *skua_plain_game(void);

// Forgets the last tick's game events, and calls the game's tick function in the standard floating-point mode. A NULL
// `game` is the plain one. If the tick fails, its code is returned and the world keeps what it had done by then. A
// tick that runs inside another adds to that one's events. Of the game, it reads only `tick` and `context`.
SKUA_API skua_result skua_world_tick(skua_world *world, const skua_game *game, const void *input, size_t size);

// Records a refusal in the game's own words, and returns `code`, for a tick function to return in turn. The
// code must not be SKUA_OK.
SKUA_API skua_result skua_world_refuse(skua_world *world, skua_result code, const char *message);

// Something that a tick is told once, apart from its input: to start the round, or that a player has chosen a team.
typedef struct skua_command {
    int seat; // whose it is, or SKUA_HOST
    uint32_t kind;
    skua_bytes data; // not aligned; like the input, it may come from a stranger
} skua_command;

// Gives a command to the next tick of a game that has no session; an authority has skua_authority_command. The data is
// copied. Commands are recorded with their tick, but are no part of the state: queue them again to repeat a tick.
SKUA_API skua_result skua_world_queue_command(skua_world *world, int seat, uint32_t kind, const void *data,
                                              size_t size);

// Writes up to `capacity` of the running tick's commands, in order, and returns how many there are. Their data lasts
// until the tick ends. Refuses a call outside skua_world_tick.
SKUA_API int skua_world_get_commands(skua_world *world, skua_command *out, int capacity);

// Says whose a body is: a seat's, SKUA_HOST's (as a monster is), or by default SKUA_NO_SEAT's. The world remembers
// where each owned body has been for its `rewind_limit`. To the other seats it is *remote*: their clients may draw it
// from confirmed ticks, and their casts may rewind it. Refuses more than SKUA_MAX_OWNED_BODIES.
SKUA_API skua_result skua_body_set_owner(skua_world *world, skua_body body, int seat);
SKUA_API int skua_body_get_owner(skua_world *world, skua_body body);

// Lag compensation: as skua_query_cast_ray and skua_query_cast_shape, with each remote body where this seat's client
// drew it when the player gave this tick's input. Other bodies, and all bodies outside a session, are where they are
// now. If the game names buttons, the time is exact only while one of them is down.
SKUA_API skua_cast_hit skua_query_cast_ray_as_seen(skua_world *world, int seat, skua_vec2 origin, skua_vec2 move,
                                                   const skua_query_filter *filter);
SKUA_API skua_cast_hit skua_query_cast_shape_as_seen(skua_world *world, int seat, const skua_probe *probe,
                                                     skua_vec2 move, const skua_query_filter *filter);

// Something for the player to see or hear: a shot, a hit, a goal.
typedef struct skua_game_event {
    // These three are its identity. Use the game's own ids, such as seats: handles can differ after a rollback.
    uint32_t kind, subject, object;
    skua_vec2 point, vector;
    float value;
} skua_game_event;

// Adds an event to those of the running tick, which are part of the state. Refuses a call outside skua_world_tick,
// a number beyond SKUA_MAX_MAGNITUDE, and more than SKUA_MAX_GAME_EVENTS.
SKUA_API skua_result skua_world_emit(skua_world *world, const skua_game_event *event);

// Writes up to `capacity` of the last tick's game events, in order, and returns how many there are.
SKUA_API int skua_world_get_game_events(skua_world *world, skua_game_event *out, int capacity);

#endif
