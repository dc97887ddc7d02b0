// The platformer's state, which is the world's game data, and what the rules' files share.
// The saved records have fixed-size fields and no padding, since they are hashed and saved as bytes.
#ifndef PLATFORMER_COURSE_H
#define PLATFORMER_COURSE_H

#include "arithmetic.h"
#include "platformer.h"

enum {
    RULES_VERSION = 2,        // raise it with any change to the records below, or to how a stored game goes on
    COURSE_MARK = 0x74616c70, // "plat", which tells this game's data from another's
    SECOND = 60,              // ticks
    MAX_COUNT = 1000000000,   // where counts of ticks and deaths stop
    MAX_PERIOD = 600,         // s
    RESPAWN_TICKS = 45,
    REGRAB_TICKS = 24,  // after leaving a rope, in which a hero takes hold of none
    CRUMBLE_TICKS = 27, // from being stepped on until a cell gives way: a run crosses three cells in that time
    REGROW_TICKS = 180, // from being stepped on until it is back
    GRIP_STEPS = 4      // ticks in which a hero slides down one link of a rope
};

// 4.5 times the earth's: with that, a jump of three times the hero's height would take 1.6 s, which feels like
// floating.
#define GRAVITY 44.0f // m/s²
#define HERO_WIDTH 0.7f
#define HERO_HEIGHT 0.95f // m: it fits through a gap of one cell
#define HERO_MASS 30.0f   // kg
#define CRAB_WIDTH 0.9f
#define CRAB_HEIGHT 0.7f
#define LINK_LENGTH 0.5f   // m
#define WATER_SPACING 0.2f // m between particles: a hero is three and a half of them wide
#define SEA_DEPTH 1.4f     // m above the bottom of the terrain
#define REACH 1e4f         // m from the origin, within which a level lies

// The categories of shapes. Creatures pass through each other, so a wrong guess about another player's input never
// shoves one's own hero.
enum { SCENERY = 1, CREATURE = 2 };

typedef enum tile_kind { PLAIN_TILE, BRICK_TILE, CRUMBLING_TILE, SPRING_TILE } tile_kind;

// Saved.
typedef struct prop {
    skua_body body;
    skua_vec2 center, size, travel;
    int32_t kind;
    int32_t period, phase; // ticks
    int32_t links_below;
    int32_t touched;
    int32_t leftward; // a crab is walking to the left
} prop;

enum motion_flag {
    RISING = 1, // at the start of this tick's step
    WET = 2,    // it has made its splash, and has not been out of the water since
    SWIMMING = 4,
    LEAPING = 8 // it has jumped while swimming, and is on its way up and out
};

// Saved. It is all zero while the seat is empty.
typedef struct hero {
    skua_body body;  // zero while it is down
    skua_joint grip; // to the prop `link`, or zero
    skua_vec2 died_at;
    int32_t link, grip_step; // it holds the link `grip_step` of GRIP_STEPS below its top
    int32_t checkpoint;      // a prop
    int32_t respawn, regrab; // ticks left
    int32_t fish, deaths, ticks;
    uint8_t seated, away, finished;
    uint8_t unused;
    uint8_t leftward, running, holds_jump; // as its input last was
    uint8_t motion;                        // its motion_flag bits
} hero;

// Saved: a cell that was stepped on. The slot is free while `value` is 0.
typedef struct crumble {
    int32_t column, row, value;
    int16_t seat, age; // ticks
} crumble;

// Saved. The heroes follow it, and then the props.
typedef struct course {
    uint32_t mark, version;
    skua_shape terrain;
    int32_t seats, prop_count;
    int32_t checkpoint; // the prop at which a new player starts: the last that was reached for the first time
    int32_t level;      // its number
    uint8_t tile_kinds[PLATFORMER_MAX_TILES];
    crumble crumbles[PLATFORMER_MAX_CRUMBLING];
} course;

_Static_assert(sizeof(prop) == 56 && sizeof(hero) == 64 &&
                   sizeof(course) == 32 + PLATFORMER_MAX_TILES + 16 * PLATFORMER_MAX_CRUMBLING,
               "there is padding");

static inline size_t data_size(int seats, int props) {
    return sizeof(course) + (size_t)seats * sizeof(hero) + (size_t)props * sizeof(prop);
}

// Derived: a checked course, for the length of one call.
typedef struct play {
    skua_world *world;
    course *course;
    hero *heroes;
    prop *props;
    skua_bounds bounds;
    int columns;
    skua_result result; // the world's latest refusal, which fails the tick
} play;

// Derived: where a swimming hero is, and what it is asked to do.
typedef struct swimmer {
    float depth; // as plat_depth gives it
    float speed; // m/s to the right
    bool down, pressed;
} swimmer;

#define FOR_SEATS(seat, play) for (int seat = 0; seat < (play)->course->seats; seat++)
#define FOR_PROPS(index, play) for (int index = 0; index < (play)->course->prop_count; index++)

static inline float sea_level(const play *play) { return play->bounds.low.y + SEA_DEPTH; }
static inline skua_vec2 foot_of(const prop *prop) { return minus(prop->center, (skua_vec2){0, prop->size.y / 2}); }
static inline skua_bounds box_of(const prop *prop) {
    return (skua_bounds){minus(prop->center, times(prop->size, 0.5f)), plus(prop->center, times(prop->size, 0.5f))};
}
static inline bool is_cargo(const prop *prop) {
    return prop->kind == PLATFORMER_CRATE || prop->kind == PLATFORMER_RAFT;
}
static inline bool is_in_reach(skua_vec2 point) { return within(point.x, REACH) && within(point.y, REACH); }

static inline bool is_pushing(const hero *hero, const skua_character_state *state) {
    return state->grounded && hero->running && (hero->leftward ? state->on_left_wall : state->on_right_wall);
}

// Keeps a refusal for the end of the tick.
static inline void attempt(play *play, skua_result result) {
    if (result != SKUA_OK) play->result = result;
}

// The same for a created object, whose id is zero if it was refused.
static inline bool was_made(play *play, uint64_t id) {
    if (!id) attempt(play, skua_world_get_error(play->world)->code);
    return id;
}

static inline void tell(play *play, platformer_event_kind kind, int seat, int object, skua_vec2 point, float value) {
    attempt(play, skua_world_emit(play->world, &(skua_game_event){kind, seat, object, point, .value = value}));
}

// course.c
// Checks the world's game data and fills in the play. Returns NULL, or else why it is not safe to use.
const char *plat_open(skua_world *world, play *out);
// The same without the checks, for data whose `course` is sound.
play plat_view(skua_world *world);
bool plat_is_tile_map(skua_world *world, skua_shape shape);

// hero.c
void plat_spawn(play *play, int seat);
void plat_remove_body(play *play, int seat);
void plat_kill(play *play, int seat, platformer_event_kind cause);
void plat_launch(play *play, int seat, float speed); // upwards, keeping its sideways speed
void plat_control(play *play, int seat, platformer_input input, bool pressed);
void plat_judge(play *play, int seat); // after the step

// rope.c
void plat_hang_rope(play *play, const platformer_object *object, prop *links, int count);
void plat_try_grab(play *play, int seat);
bool plat_is_sliding(const play *play, const hero *hero); // down the rope that it holds
void plat_slide_down(play *play, int seat);
void plat_let_go(play *play, int seat);

// pool.c
void plat_fill_pool(play *play, int index); // after all that floats in it has been built
void plat_return_spilt_water(play *play);
// How far under water a hero's feet are, in its own heights, from 0 to 2.
float plat_depth(skua_world *world, skua_vec2 feet);

// swim.c
// Notes whether the hero is swimming, and returns the share of its running speed that the water leaves it.
float plat_feel_water(play *play, int seat, const skua_character_state *state, float depth, bool pressed);
void plat_swim(play *play, int seat, const skua_character_state *state, swimmer wish);

// props.c
void plat_build_prop(play *play, prop *prop);
void plat_restock(play *play, const prop *cargo); // puts it back in its place
void plat_move_props(play *play);
void plat_touch_props(play *play, int seat, const skua_character_state *state);

// tiles.c
void plat_touch_tiles(play *play, int seat, const skua_character_state *state);
void plat_age_crumbles(play *play);
void plat_hurt_on_deadly_tiles(play *play);

#endif
