// The records of characters, which are state as those of state.h are.
#ifndef SKUA_WORLD_CHARACTER_STATE_H
#define SKUA_WORLD_CHARACTER_STATE_H

#include "world/state.h"

enum character_flag { CHARACTER_TOP_DOWN = RECORD_OWN_FLAGS };

#define STEEPEST_GROUND 1.55F // rad; nearer a quarter turn, a wall's normal rounds to a floor's

// The character's plain numbers, as X(name, default, least, most). `name` is the field of skua_character_def and of the
// record, and the key in scenes and saved worlds. One whose default is SKUA_AUTO may be given as that.
#define CHARACTER_SETTINGS(X)                                                                                          \
    X(max_slope, 0.8727F, 0, STEEPEST_GROUND)                                                                          \
    X(step_height, SKUA_AUTO, 0, SKUA_MAX_COORDINATE)                                                                  \
    X(push_force, SKUA_AUTO, 0, SKUA_MAX_MAGNITUDE)                                                                    \
    X(crush_force, SKUA_AUTO, 0, SKUA_MAX_MAGNITUDE)                                                                   \
    X(acceleration, 0, 0, SKUA_MAX_MAGNITUDE)                                                                          \
    X(air_acceleration, 0, 0, SKUA_MAX_MAGNITUDE)                                                                      \
    X(recovery, 0, 0, SKUA_MAX_MAGNITUDE)                                                                              \
    X(max_fall_speed, 0, 0, SKUA_MAX_SPEED)                                                                            \
    X(coyote_time, 0.1F, 0, SKUA_MAX_STEP)                                                                             \
    X(jump_buffer, 0.1F, 0, SKUA_MAX_STEP)                                                                             \
    X(jump_cut, 0.5F, 0, 1)                                                                                            \
    X(corner_nudge, SKUA_AUTO, 0, SKUA_MAX_COORDINATE)                                                                 \
    X(crouch_height, SKUA_AUTO, 0, SKUA_MAX_COORDINATE)

// Its shape is its body's first, and has one part.
typedef struct character {
    uint32_t flags, next;
    uint32_t body;
    uint32_t script; // a blob with an input in each chunk, the next one first
    vec2 size;       // standing
    vec2 up;         // a unit vector, or zero to follow gravity
#define CHARACTER_MEMBER(name, fallback, least, most) float name;
    CHARACTER_SETTINGS(CHARACTER_MEMBER)
    vec2 slope; // the cosine and sine of max_slope
} character;

enum controller_flag {
    CONTROLLER_GROUNDED = RECORD_OWN_FLAGS,
    CONTROLLER_LEFT_WALL = 8,
    CONTROLLER_RIGHT_WALL = 16,
    CONTROLLER_CEILING = 32,
    CONTROLLER_CRUSHED = 64,
    CONTROLLER_CROUCHED = 128,
    CONTROLLER_WANTS_TO_CROUCH = 256,
    CONTROLLER_JUMPED = 512,       // in the last step
    CONTROLLER_RISING = 1024,      // from a jump that can still be cut short
    CONTROLLER_JUMP_CUT = 2048,    // the jump that is waiting has been cut short
    CONTROLLER_COYOTE = 4096,      // it left the ground by walking off it
    CONTROLLER_DROPPING = 8192,    // through one-way shapes
    CONTROLLER_COUPLED = 16384,    // it touched a dynamic body in the last step: see step/characters/characters.h
    CONTROLLER_TETHERED = 32768,   // a joint was pulling on it
    CONTROLLER_PUSHING = 65536,    // a dynamic body held its run back
    CONTROLLER_ON_CORNER = 131072, // of its ground, whose normal is then not that of a face
    CONTROLLER_ON_SAND = 262144    // which bears it, though the mover finds no ground
};

typedef struct touched_surface {
    uint64_t shape; // a handle, which may have gone stale
    skua_cell cell;
    uint32_t material_id;
    vec2 normal;
} touched_surface;

// The part of a character that changes as it moves. It has the character's id, and is awake with its body.
//
// Its velocity is the ground's, plus `pace`, plus `drift`, plus its rise or fall. The three below are in control space:
// x runs along the ground, or sideways in the air, and y is used only top-down.
typedef struct controller {
    uint32_t flags;
    float air_time;          // s
    vec2 command;            // the velocity that the game asks for
    vec2 pace;               // that, as far as it has accelerated
    vec2 drift;              // what shoves and forces have added
    float jump_speed;        // of the jump that is waiting, or 0
    float jump_wait;         // s for which it has been
    vec2 position, velocity; // as the last step left them, to tell what calls have changed
    vec2 ground_velocity;
    vec2 foot;   // from its origin to where it touches the ground
    vec2 up;     // as it last stood, and
    float angle; // its body's for that
    float landing_speed;
    float squeeze_time; // s for which bodies have squeezed it by more than its crush force
    uint32_t spare;
    touched_surface ground, wall, ceiling;
    surface_material ground_material;
} controller;

enum script_flag { SCRIPT_STEERS = 1, SCRIPT_ENDS_JUMP = 2, SCRIPT_DROPS = 4, SCRIPT_CROUCHES = 8, SCRIPT_STANDS = 16 };

// Fills one chunk, so that a script is used up by giving back its first.
typedef struct scripted_input {
    uint32_t at[2]; // the low word first
    uint32_t flags;
    vec2 command;
    float jump;
    uint32_t spare[7];
} scripted_input;

_Static_assert(sizeof(scripted_input) == CHUNK_BYTES, "an input is a chunk");

#endif
