// The rules of a platformer, built on Skua's public API alone. See docs/platformer.md.
//
// Load a level's map into a world, and describe it to platformer_start; from_map.h does that for skua::maps. Then call
// skua_world_tick with platformer_game, 60 times a second. All that the rules remember is in the world. The readings
// give zeros if the world holds no sound platformer.
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include <skua/skua.h>

#define PLATFORMER_INPUT_SIZE 2     // bytes, for one seat and tick
#define PLATFORMER_ROOM_SEATS 4     // in a session of the bundled levels
#define PLATFORMER_MAX_CHAT 200     // bytes in a line of chat
#define PLATFORMER_MAX_PROPS 512    // in a level; a rope is one for each link
#define PLATFORMER_MAX_TILES 256    // in the table of the terrain's tile map
#define PLATFORMER_MAX_CRUMBLING 64 // cells that are giving way or gone; while there are this many, the others hold
#define PLATFORMER_MAX_POOLS 8      // in a level
#define PLATFORMER_MAX_WATER 80     // m² in all of them, which is 2,000 particles

// An entry of the terrain's table of tiles.
typedef struct platformer_tile {
    const char *class_name; // "brick", "crumbling" and "spring" mean something
} platformer_tile;

// An object of the map. One whose class is not the name of a platformer_prop_kind, in lower case, is left out.
typedef struct platformer_object {
    const char *class_name;
    skua_vec2 center, size;
    skua_vec2 travel; // of a lift or a press, from where it is placed to where it turns back
    float period;     // s for that way there and back
    float phase;      // the share of the period that it has behind it at the start
} platformer_object;

typedef struct platformer_level {
    skua_shape terrain; // a tile map with cells of 1 m; its sensor tiles are deadly
    const platformer_tile *tiles;
    int tile_count;
    const platformer_object *objects;
    int object_count;
    int number; // its place among the game's levels, from 1, by which a client knows what to draw; or 0
} platformer_level;

// Sets the world's gravity and adds the level's props, for 1 to SKUA_MAX_SEATS seats. Refusals are recorded in the
// world. A bad level changes nothing; after a refusal for memory, start again with a new world.
SKUA_API skua_result platformer_start(skua_world *world, const platformer_level *level, int seats);

// The game "platformer". Its tick takes a session's input (see skua/net.h) for the seats that it was started with.
SKUA_API const skua_game *platformer_game(void);

typedef struct platformer_input {
    float run;       // from -1 to 1; positive is to the right
    bool jump, down; // the buttons are held; the hero jumps in the tick in which `jump` goes down
} platformer_input;

// Writes up to `capacity` of the input's PLATFORMER_INPUT_SIZE bytes, and returns how many there are.
SKUA_API int platformer_encode_input(const platformer_input *input, uint8_t *out, int capacity);

typedef struct platformer_state {
    skua_shape terrain;
    skua_bounds bounds; // of the terrain; there is a wall at each side
    float sea_level;
    int seats;
    int level;            // its number
    int fish, fish_taken; // in the level, and by anyone who has played it
    bool finished;        // there is a hero at the goal, and no other but those who are away
} platformer_state;

SKUA_API platformer_state platformer_get_state(skua_world *world);

typedef enum platformer_stance {
    PLATFORMER_ABSENT = 0, // the seat is empty
    PLATFORMER_GROUNDED = 1,
    PLATFORMER_PUSHING = 2, // on the ground, and running at a wall or a crate
    PLATFORMER_AIRBORNE = 3,
    PLATFORMER_SWINGING = 4,
    PLATFORMER_DOWN = 5, // it has no body, and will soon be back at its checkpoint
    PLATFORMER_HOME = 6, // it has reached the goal
    PLATFORMER_SWIMMING = 7
} platformer_stance;

typedef struct platformer_hero {
    platformer_stance stance;
    bool away;          // its player is cut off, so it stands still
    skua_body body;     // a character that its seat owns, and a new one after each death
    skua_vec2 position; // of its feet, or where it died
    skua_vec2 velocity; // on the ground, relative to that
    int facing;         // 1 or -1
    bool holds_jump;    // the button must come up before it can jump again
    int fish, deaths;
    float seconds;   // from its first input until it reached the goal
    float immersion; // the share of its height that is in a pool's water, from 0 to 1
} platformer_hero;

// Writes up to `capacity` heroes, one for each seat in order, and returns how many seats there are.
SKUA_API int platformer_get_heroes(skua_world *world, platformer_hero *out, int capacity);

typedef enum platformer_prop_kind {
    PLATFORMER_START = 0,      // where heroes begin; a level has one
    PLATFORMER_CHECKPOINT = 1, // where whoever touched it last comes back
    PLATFORMER_GOAL = 2,
    PLATFORMER_FISH = 3,
    PLATFORMER_CRATE = 4,  // goes back to its place if it falls into the sea or meets a deadly tile
    PLATFORMER_LIFT = 5,   // a one-way platform that travels
    PLATFORMER_PRESS = 6,  // a solid block that travels, and so may crush
    PLATFORMER_SEESAW = 7, // a plank that turns about its middle
    PLATFORMER_ROPE = 8,   // hangs from the middle of its object's top to its bottom
    PLATFORMER_CRAB = 9,   // walks between its object's sides
    PLATFORMER_RAFT = 10,  // a one-way platform that floats, loosely moored to its place
    PLATFORMER_POOL = 11   // is filled with water, which is one of the world's fluids
} platformer_prop_kind;

typedef struct platformer_prop {
    platformer_prop_kind kind;
    skua_body body;   // zero if it never moves, or is a crab that was stomped
    skua_vec2 center; // where it was placed
    skua_vec2 size;
    skua_vec2 travel;
    bool touched;    // a fish that is taken, a checkpoint or goal that was reached, or a crab that was stomped
    int links_below; // each link of a rope is a prop, and they follow each other from the top
} platformer_prop;

// Writes up to `capacity` props, and returns how many there are. A prop keeps its index for the whole level.
SKUA_API int platformer_get_props(skua_world *world, platformer_prop *out, int capacity);

typedef struct platformer_crumbling {
    int column, row;
    float progress; // from 0 when it is stepped on to 1 when it gives way
} platformer_crumbling;

// Writes up to `capacity` of the cells that are about to give way, and returns how many there are.
SKUA_API int platformer_get_crumbling(skua_world *world, platformer_crumbling *out, int capacity);

// The `kind` of a skua_game_event. Its `subject` is a seat, and `point` is where it happened. Its `object` is the index
// of the prop that it names, or of the cell, counted row by row; otherwise it is 0.
typedef enum platformer_event_kind {
    PLATFORMER_SPAWNED = 1,
    PLATFORMER_JUMPED = 2,
    PLATFORMER_LANDED = 3,    // `value` is the speed in m/s
    PLATFORMER_SPRANG = 4,    // from a cell
    PLATFORMER_BROKE = 5,     // a cell of brick, from below
    PLATFORMER_CRUMBLED = 6,  // a cell that this seat was the first to stand on
    PLATFORMER_GRABBED = 7,   // a rope, named by its last link
    PLATFORMER_COLLECTED = 8, // a fish
    PLATFORMER_STOMPED = 9,   // a crab
    PLATFORMER_REACHED = 10,  // a checkpoint
    PLATFORMER_FINISHED = 11, // at a goal; `value` is the hero's time in seconds
    PLATFORMER_HURT = 12,     // by a deadly tile or a crab, or by being crushed
    PLATFORMER_SANK = 13,     // in the sea
    PLATFORMER_SPLASHED = 14  // into a pool; `value` is the speed in m/s
} platformer_event_kind;

// The `kind` of a skua_message between a player and the host (see host.h). What the host passes on names the player.
typedef enum platformer_message_kind {
    PLATFORMER_CHAT = 1,         // 1 to PLATFORMER_MAX_CHAT bytes of UTF-8 without control characters
    PLATFORMER_CHOOSE_LEVEL = 2, // a request: one byte, the number of the level to start; it may be the present one
    PLATFORMER_DECLINED = 3      // from the host: why it did not pass on or grant something, in UTF-8
} platformer_message_kind;

// The host's decisions, apart from its levels, so that JavaScript can hold one too. Set `level_count`, and leave the
// rest zero, also for a match that is resumed. It is no part of the simulation.
typedef struct platformer_moderator {
    int level_count;
    int next_level; // the number of the level that the host must now change to, or 0
    // In the authority's ticks.
    uint64_t last_unfinished;            // when somebody was last on the way, or the first update
    uint64_t next_choice;                // from when a request is granted
    uint64_t chat_clear[SKUA_MAX_SEATS]; // when each seat has its whole burst again
} platformer_moderator;

// Call it once after each of the authority's advances. It relays chat, answers requests, and sets the next level. A
// player's bad message is declined, and is no failure.
SKUA_API skua_result platformer_moderator_update(platformer_moderator *moderator, skua_authority *authority);

#endif
