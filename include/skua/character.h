// Characters: bodies that run, climb and jump as a platformer's hero does. The step moves them, so they roll back and
// save with the world. See docs/characters.md.
//
// A character is a dynamic body that does not turn, and its handle is that body's. So skua_body_set_velocity,
// skua_body_apply_impulse, skua_body_drop_through, skua_body_teleport, joints and generators all act on it. Its angle
// follows its `up`. It has one solid shape, and may be given sensors. Every call here refuses a body that is not a
// character.
#ifndef SKUA_CHARACTER_H
#define SKUA_CHARACTER_H

#include "query.h"
#include "shape.h"

typedef enum skua_character_shape { SKUA_CHARACTER_CAPSULE = 0, SKUA_CHARACTER_BOX = 1 } skua_character_shape;

typedef struct skua_character_def {
    skua_vec2 position;         // the middle of its feet; top-down, of its shape
    skua_vec2 size;             // width and height; default 0.6 m by 1.8 m, or top-down 0.6 m by 0.6 m
    skua_character_shape shape; // cannot be changed after creation
    bool top_down;              // it has no ground and no gravity, and moves by skua_character_walk
    // The world's gravity is turned to pull against this. Default: against that gravity, or +y if there is none.
    skua_vec2 up;
    float mass;             // kg; default 70
    float max_slope;        // rad, under a quarter turn: the steepest ground; default 50 degrees
    float step_height;      // climbed, and snapped down; default SKUA_AUTO, which is 0.35 m or half its height if less
    float push_force;       // N with which it pushes bodies and resists a shove; default SKUA_AUTO, which is 500
    float crush_force;      // N of squeezing by bodies that crushes it; default SKUA_AUTO, which is 10,000
    float acceleration;     // m/s² towards the speed that is asked for; default 0, which reaches it at once
    float air_acceleration; // the same while it is not on the ground
    float recovery; // m/s² at which a shove dies away; default 0, which is the acceleration, or without one gravity
    float max_fall_speed; // m/s; default 0, which is no limit
    float coyote_time;    // s after walking off a ledge in which it can still jump; default 0.1
    float jump_buffer;    // s for which a jump waits for the ground; default 0.1
    float jump_cut;       // the share of its rising speed that skua_character_end_jump leaves; default 0.5
    float corner_nudge;   // m sideways, to jump past a corner; default SKUA_AUTO, which is a quarter of its width
    float crouch_height;  // default SKUA_AUTO, which is half its height
    skua_filter filter;   // of its shape
    uint32_t color;       // 0xRRGGBB for drawing; default SKUA_NO_COLOR
    uint64_t user_data;   // of its body
    const char *name;     // of its body; UTF-8, copied
    bool from_defaults;   // set by skua_character_defaults and skua_character_get; leave it as it is
} skua_character_def;

SKUA_API skua_character_def skua_character_defaults(void);

// `def` may be NULL. Destroy it with skua_body_destroy. Refuses a side under 2 cm, and a crouch above its height.
SKUA_API skua_body skua_character_create(skua_world *world, const skua_character_def *def);

// Says whether the handle names a character. It never records an error.
SKUA_API bool skua_character_exists(skua_world *world, skua_body character);

// As skua_body_get and skua_body_set. A default `up` reads as zero.
SKUA_API skua_character_def skua_character_get(skua_world *world, skua_body character);
SKUA_API skua_result skua_character_set(skua_world *world, skua_body character, const skua_character_def *def);

// Writes up to `capacity` handles, in a repeatable order, and returns how many there are.
SKUA_API int skua_world_get_characters(skua_world *world, skua_body *out, int capacity);

// Asks for a speed along the ground, or sideways in the air, until the next call. Positive is to the right. Refuses a
// top-down character.
SKUA_API skua_result skua_character_run(skua_world *world, skua_body character, float speed);

// The same for a top-down character, and only for one: a velocity in any direction.
SKUA_API skua_result skua_character_walk(skua_world *world, skua_body character, skua_vec2 velocity);

// Call when the button goes down. It takes off at this speed, added to the ground's, as soon as it can within
// `jump_buffer`. A disabled one ignores it. Refuses a top-down character.
SKUA_API skua_result skua_character_jump(skua_world *world, skua_body character, float speed);

// Call when the button is up, once or in every step. It cuts short a jump that is still rising, or still waiting.
SKUA_API skua_result skua_character_end_jump(skua_world *world, skua_body character);

// It crouches at once, and stands up again in the first step that has room. Refuses a top-down character.
SKUA_API skua_result skua_character_crouch(skua_world *world, skua_body character, bool crouching);

// What a character's script gives it when `at` steps are done. Each part is as the call of that name.
typedef struct skua_character_input {
    uint64_t at;
    bool steers; // `run`, or top-down `walk`, is given
    float run;
    skua_vec2 walk;
    float jump; // 0 for none
    bool end_jump, drop, crouch, stand;
} skua_character_input;

// Replaces the character's script, as a cutscene or a scene file gives one. It is kept in the world, and the character
// stays awake until it has run out. Refuses inputs that are out of order, and what their calls would refuse.
SKUA_API skua_result skua_character_set_script(skua_world *world, skua_body character,
                                               const skua_character_input *inputs, int count);

// A surface that a character or a probe touches. All of it is zero if there is none, and its handles are zero if the
// shape has been destroyed since.
typedef struct skua_surface {
    skua_shape shape;
    skua_body body;
    skua_cell cell;
    uint32_t material_id;
    skua_vec2 normal; // out of the surface
} skua_surface;

// As of the last step, but for the position, the velocity and the crouch, which follow calls at once.
typedef struct skua_character_state {
    skua_vec2 position, velocity;
    skua_shape shape;                 // its own
    bool grounded;                    // on a shape, or on sand, where `ground` has only a normal
    bool on_left_wall, on_right_wall; // top-down, those that face +x and -x; it need not press on them
    bool on_ceiling;
    bool jumped;  // it took off in the last step
    bool crushed; // it is between solids with no room, or squeezed by more than its `crush_force`
    bool crouching;
    float landing_speed;                // m/s at which it met the ground, in the step in which it landed; otherwise 0
    float air_time;                     // s since it was last on the ground
    skua_surface ground, wall, ceiling; // of several, the one nearest its middle, or the wall that it runs at
    skua_material ground_material;
    skua_vec2 ground_velocity; // underfoot, with a belt's; in the air, that of the ground that it left
} skua_character_state;

SKUA_API skua_character_state skua_character_get_state(skua_world *world, skua_body character);

// For a controller of one's own. Start from skua_move_defaults.
typedef struct skua_move_options {
    skua_vec2 up;       // default: as a character's
    bool top_down;      // there is no ground, and it slides along all that it meets
    bool drops;         // passes through one-way shapes
    float max_slope;    // these three are as in skua_character_def, for the probe's size
    float step_height;  // default SKUA_AUTO
    float corner_nudge; // default SKUA_AUTO
    skua_query_filter filter;
    bool from_defaults; // set by skua_move_defaults; leave it as it is
} skua_move_options;

SKUA_API skua_move_options skua_move_defaults(void);

typedef struct skua_move_result {
    skua_vec2 position; // where the probe ends, 2 mm clear of what it touches
    skua_vec2 move;     // what was asked for, less what surfaces stopped: over the step's length, its new velocity
    bool grounded, on_left_wall, on_right_wall, on_ceiling, crushed;
    skua_surface ground, wall, ceiling;
    skua_result result;
} skua_move_result;

// Moves a probe by a character's rules, and changes nothing in the world; `options` may be NULL. One that starts on the
// ground and does not move up follows it, by the sideways part of `move`. Every body counts as standing still: to ride
// a lift, shift the probe with it first. Refuses a probe with a side under 2 cm, and a filter that asks for sensors,
// `skip_inside` or `one_way_as_solid`.
SKUA_API skua_move_result skua_query_move(skua_world *world, const skua_probe *probe, skua_vec2 move,
                                          const skua_move_options *options);

#endif
