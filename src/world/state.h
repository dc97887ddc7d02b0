// The records that make up a world's state. All are saved, hashed and rolled back, so each is a whole number of 32-bit
// fields with no padding, and refers to others by id. Id 0 means none; body 0 is the immovable world itself.
// Kernels read adjacent fields together; step/loaders.h names them and checks their offsets.
#ifndef SKUA_WORLD_STATE_H
#define SKUA_WORLD_STATE_H

#include "geometry/convex.h"
#include "math/trig.h"

#include <skua/body.h>
#include <skua/event.h>
#include <skua/game.h>
#include <skua/generator.h>
#include <skua/shape.h>

// The first field of most records. Bits from RECORD_OWN_FLAGS up mean something different in each table.
enum record_flag {
    ALIVE = 1,
    AWAKE = 2, // the step may write to the record directly: see table.h
    RECORD_OWN_FLAGS = 4
};

// Starts every record that a handle can name.
typedef struct slot {
    uint32_t flags;
    uint32_t next;       // in its owner's ring, or in the free list
    uint32_t generation; // how many objects have had this id before
    uint32_t previous;   // in its owner's ring
} slot;

enum { HOST_OWNER = SKUA_MAX_SEATS + 1 };

enum body_flag {
    BODY_FIXED_ROTATION = RECORD_OWN_FLAGS,
    BODY_DISABLED = 8,
    BODY_PENDING = 16,
    BODY_NO_GRAVITY = 32,
    BODY_STARTS_ASLEEP = 64, // until it first wakes
    BODY_ENDS_AT_ZERO = 128  // its destroy_at of 0 is a step count; otherwise that means never
};

typedef struct body {
    slot slot;
    vec2 center;                         // of mass, in its own frame; zero unless dynamic
    float inverse_mass, inverse_inertia; // zero unless dynamic
    float linear_damping, angular_damping, gravity_scale;
    float reach;     // m: how far its farthest corner is from the centre; zero if static
    float thickness; // m: that of its thinnest solid part
    skua_mass given_mass, shapes_mass;
    float given_gravity_scale; // in effect unless BODY_NO_GRAVITY
    float subtracted;          // shares of its mass taken off since its shapes were last summed: see body_mass.c
    uint32_t type;
    uint32_t first_shape, first_generator;
    uint32_t first_joint_end, joint_count; // a joint's end is its id × 2 + 0 for a, 1 for b
    uint32_t name;                         // a blob
    bounds extent;                         // of its solid parts' cores, in its own frame
    uint32_t categories;                   // of all its shapes
    uint32_t first_exclusion_end, exclusion_count;
    uint32_t character, soft_member;
    uint32_t owner;         // 0 for none, the seat plus 1, or HOST_OWNER
    uint32_t teleported_at; // the low bits of the step count when it last was, plus 1; or 0
    uint64_t create_at, destroy_at;
    uint64_t user_data;
} body;

// The body's plain numbers, as X(name, member, default, least, most). `name` is the field of skua_body_def and the key
// in scenes and saved worlds. A line here has it defaulted, checked, stored, read back, loaded, saved and tested.
// A saved world from before the line gives it zero.
#define BODY_SETTINGS(X)                                                                                               \
    X(linear_damping, linear_damping, 0, 0, SKUA_MAX_MAGNITUDE)                                                        \
    X(angular_damping, angular_damping, 0, 0, SKUA_MAX_MAGNITUDE)                                                      \
    X(gravity_scale, given_gravity_scale, 1, -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE)

static inline uint64_t body_last_step(const body *body) {
    return body->destroy_at || body->slot.flags & BODY_ENDS_AT_ZERO ? body->destroy_at : SKUA_NEVER;
}

// The step count from which the start of a step has work to do on the body: see schedule.c.
static inline uint64_t body_due(const body *body) {
    if (body->subtracted > 0) return 0;
    return body->slot.flags & BODY_PENDING ? body->create_at : body_last_step(body);
}

enum motion_flag {
    MOTION_DYNAMIC = RECORD_OWN_FLAGS, // and enabled
    MOTION_KINEMATIC = 8,              // and enabled
    MOTION_BULLET = 16,                // only read back: every body gets continuous collision detection
    MOTION_NEVER_SLEEP = 32,
    MOTION_HAS_TARGET = 64,
    MOTION_AT_TARGET = 128, // its velocity is that of the last step, and will be dropped
    MOTION_ENABLED = 256,
    MOTION_COMPOUND = 512, // it can move, and may have several solid parts
    MOTION_FLYING = 1024,  // no contact or joint pushed it as the last step ended
    MOTION_DROPPING = 2048 // one-way shapes do not stop it; only while it is awake and dynamic
};

#define MOST_REMAINDER (ROUNDING_SHARE * SKUA_MAX_COORDINATE)

enum { MOST_TREND = 6 };

// The part of a body that changes as it moves. It has the body's id.
typedef struct motion {
    uint32_t flags;
    uint32_t trend;   // which way a nearly still body is accelerating, or 0: see stillness.h
    float trend_time; // s for which it has been
    float still_time; // s since it last moved
    winding angle;
    vec2 remainder; // of the position: what its floats are too coarse to hold
    pose pose;      // of the origin; the rotation is that of `angle`
    vec2 velocity;  // of the centre of mass
    float spin;
    uint32_t next_sleeper; // a sleeping island is a ring
    union {
        struct { // dynamic bodies: the accumulator
            vec2 force;
            float torque, spare;
        };
        struct { // kinematic bodies
            vec2 target;
            winding target_angle;
        };
    };
    vec2 travel; // of the centre of mass, in the last step
    float turn;
    uint32_t unused; // fills the row that kernels store
} motion;

enum shape_flag {
    SHAPE_SENSOR = RECORD_OWN_FLAGS,
    SHAPE_LOOP = 8,
    SHAPE_REPORTS_CONTACTS = 16,
    SHAPE_REPORTS_HITS = 32,
    SHAPE_MASSLESS = 64,
    SHAPE_AUTO_DENSITY = 128, // a sensor that was given no density, and gets the usual one if it turns solid
    SHAPE_SEES_SENSORS = 256,
    SHAPE_SENSOR_TILES = 512
};

typedef struct collision_filter {
    uint32_t category, ignore;
    int32_t group;
} collision_filter;

typedef struct surface_material {
    float friction, restitution, rolling_resistance, surface_speed;
    float static_friction; // counts only where it is above `friction`
    uint32_t id;
} surface_material;

#define MOST_REWIND_LIMIT 4.0F // s
enum { MOST_REWIND_TICKS = 250 };

// Where an owned body was as a tick began.
typedef struct past_pose {
    uint64_t body, step;
    vec2 position;
    float angle;
    uint32_t teleported_at;
} past_pose;

// As skua_material_pair, with a no higher than b.
typedef struct material_pair {
    uint32_t a, b;
    float friction, restitution, static_friction;
} material_pair;

enum { STORED_BLACK = 0x1000000 }; // since a stored colour of 0 means none

typedef struct shape {
    slot slot;
    uint32_t body, type;
    collision_filter filter;
    surface_material material;
    float density;
    skua_mass unit_mass; // at density 1
    uint32_t first_part;
    uint32_t outline; // a blob of points, for a polygon that was split
    uint32_t color;
    uint32_t name; // a blob
    vec2 one_way;  // a unit vector, or zero
    uint32_t tile_map, spare;
    uint64_t user_data;
} shape;

enum part_flag {
    PART_PLACED = RECORD_OWN_FLAGS, // its body is enabled, and `fat_aabb` holds it
    PART_DYNAMIC = 8,
    PART_SENSOR = 16,
    PART_CHANGED = 32, // its pairs must be found and judged afresh
    PART_NEW = 64,     // no step has seen it, so no pair names it
    PART_DOOMED = 128, // destroyed; its id is held until the next step has dropped its pairs
    PART_CHARACTER = 256,
    PART_UNCOUPLED = 512,    // a character's, which pairs only with dynamic parts: see step/characters/characters.h
    PART_MAP = 1024,         // it stands for a tile map's cells: see piece.h
    PART_SENSOR_TILES = 2048 // for those of its sensor tiles
};

// One convex part of a shape. Its geometry is the `convex` with the same id.
typedef struct part {
    uint32_t flags, next;
    uint32_t shape, body;
    bounds fat_aabb;          // its AABB with a margin to move in; these define which pairs exist
    uint32_t first_contact;   // the sleeping contacts that it keeps
    uint32_t first_touch_end; // in a shape's first part: a ring of its sleeping touches
} part;

// A part, or one convex part of a cell of the tile map that it stands for: see piece.h.
typedef struct piece {
    uint32_t part, cell;
} piece;

enum joint_flag {
    JOINT_COLLIDE = RECORD_OWN_FLAGS,
    JOINT_LIMIT = 8,
    JOINT_MOTOR = 16,
    JOINT_SPRING = 32,
    JOINT_LINEAR_MOTOR = 64,
    JOINT_LINEAR_SPRING = 128,
    JOINT_RIGID = 256,
    JOINT_BREAKS = 512
};

typedef struct joint_spring {
    float hertz, damping, target, max;
} joint_spring;

typedef struct joint {
    slot slot;
    uint32_t type, bodies[2];
    float length;
    vec2 anchors[2]; // each in its body's frame
    vec2 axis;       // in a's frame
    winding reference;
    float low, high, motor_speed, motor_max;
    joint_spring spring, linear_spring;
    vec2 linear_velocity;
    float linear_max;
    uint32_t name;                         // a blob
    uint32_t next_end[2], previous_end[2]; // in each body's ring of joint ends
    float break_force, break_torque, ratio;
    uint32_t spare;
    vec2 grounds[2];     // pulleys
    uint32_t geared[2];  // gears: the two joints
    float gear_total[2]; // gears: the sum that is kept, as a float and what it leaves over
    uint64_t user_data;
} joint;

enum { MOST_STRAIN = 15 };

// What a joint was pushing with at the end of the last step, in N or N·m. It has the joint's id.
typedef struct joint_load {
    uint32_t flags;
    vec2 force; // on b
    float torque;
    float limit, motor, spring;
    uint32_t strain;               // see step/clusters/strain.h
    vec2 lock, second_lock;        // the rigid directions; for a motor joint, its linear motor and linear spring
    float peak_force, peak_torque; // the largest in any substep
    vec2 spare;
} joint_load;

// Two bodies that do not collide with each other.
typedef struct exclusion {
    uint32_t flags, next;
    uint32_t next_end[2], previous_end[2]; // in each body's ring
    uint32_t bodies[2];
} exclusion;

enum generator_flag {
    GENERATOR_PAUSED = RECORD_OWN_FLAGS,
    GENERATOR_HAS_REGION = 8,
    GENERATOR_REPLACES_GRAVITY = 16,
    GENERATOR_ENGINE = 32,
    GENERATOR_FACES_LEFT = 64
};

// In the ring of its body. Those of body 0 act on every body.
typedef struct generator {
    slot slot;
    uint32_t type, body, ignore;
    uint32_t parameters; // a blob: a custom generator's bytes, or a skua_flight
    vec2 vector;         // its force, acceleration or velocity
    float linear, quadratic;
    bounds region;
    vec2 anchor, offset;
    float length, stiffness, damping, strength, density, height, pitch;
    uint32_t falloff, function;
    uint32_t name; // a blob
    uint64_t user_data;
} generator;

// What one generator gave one body in the last step.
typedef struct generator_share {
    uint32_t body, generator;
    uint32_t generation; // the generator's
    skua_force_load load;
} generator_share;

enum pair_flag {
    PAIR_KIND_MASK = 7, // a pair_kind
    PAIR_TOUCHING = 8,
    PAIR_SOLVED = 16, // touching, and both sides can take part in this step
    PAIR_STALE = 32,  // its manifold is missing or out of date
    PAIR_NORMAL_ON_B = 64,
    PAIR_ROUND = 128, // one side can roll, so a manifold is good for one pose only
    PAIR_A_DYNAMIC = 256,
    PAIR_B_DYNAMIC = 512,
    PAIR_AHEAD = 1024,         // its manifold is speculative: that of where the parts were predicted to meet
    PAIR_ONE_WAY = 2048,       // one side is a one-way shape or a one-sided chain
    PAIR_REPORTS = 4096,       // one side wants events
    PAIR_ON_SEAM = 8192,       // its manifold was moved from an internal face or corner to the surface
    PAIR_STICKS = 16384,       // its static friction is above its sliding friction
    PAIR_BOUNCES = 32768,      // it has restitution
    PAIR_EMBEDDED = 65536,     // its parts have been deep inside each other since they began to touch
    PAIR_DIRECT = 131072,      // it was in a cluster in the last step
    PAIR_STRAIN_UNIT = 262144, // the bits from here hold its strain: see step/clusters/strain.h
    PAIR_STRAIN_MASK = MOST_STRAIN * PAIR_STRAIN_UNIT
};

static inline uint32_t pair_strain(uint32_t flags) { return flags / PAIR_STRAIN_UNIT; }

// Two pieces whose fat AABBs overlap, that may collide, and of which at least one is awake.
typedef struct contact_pair {
    uint32_t flags, body_a, body_b;
    uint32_t part_a, part_b;
    uint32_t cell_a, cell_b;
} contact_pair;

static inline uint64_t pair_key(uint32_t part_a, uint32_t part_b) { return (uint64_t)part_a << 32 | part_b; }
static inline piece piece_a(const contact_pair *pair) { return (piece){pair->part_a, pair->cell_a}; }
static inline piece piece_b(const contact_pair *pair) { return (piece){pair->part_b, pair->cell_b}; }

// Equal for equal pieces, and in the order that cells would have as parts.
static inline uint64_t piece_key(piece piece) { return pair_key(piece.part, piece.cell); }

// What names a pair.
typedef struct piece_pair {
    piece a, b;
} piece_pair;

static inline piece_pair pieces_of(const contact_pair *pair) { return (piece_pair){piece_a(pair), piece_b(pair)}; }

static inline bool pair_is_before(piece_pair one, piece_pair other) {
    return piece_key(one.a) != piece_key(other.a) ? piece_key(one.a) < piece_key(other.a)
                                                  : piece_key(one.b) < piece_key(other.b);
}

// How a pair touches. Each body carries its anchor along, which updates the separations while they move little.
typedef struct contact {
    vec2 anchor_a, anchor_b; // the first point, in each body's frame
    vec2 normal;             // from a to b, in a's frame, or b's with PAIR_NORMAL_ON_B
    float span;              // m from the first point to the second, to the left of the normal
    float angle;             // of b less that of a, when this was computed
    float separation[2];     // m, when this was computed
    float angle_a;           // a's own, when this was computed
    float slack;             // m that the parts may move relative to each other before it is computed again
    float lever;             // m that a radian of turning counts for, against `slack`
    float normal_force[2], friction_force, rolling_torque;
    float friction, restitution, rolling_arm, surface_speed, static_friction; // mixed from the two materials
} contact;

typedef struct sleeping_contact {
    uint32_t flags, next;
    contact_pair pair;
    contact contact;
} sleeping_contact;

enum { MOST_VISITS_DUE = 8 };

// Two shapes or cells whose begin event has been given, and whose end event has not.
typedef struct touch {
    struct { // as in skua_touch_event
        skua_shape a, b;
        skua_body body_a, body_b;
        uint64_t user_data_a, user_data_b;
    } pair;
    uint64_t cells[2]; // see touch_cell
    uint32_t parts[2]; // each shape's first
    uint32_t is_sensor;
    uint32_t visits_due; // later crossings of the sensor, whose begins are still to be given
} touch;

// A touch with nothing awake. It returns to the list of touches when either part is next marked changed.
typedef struct sleeping_touch {
    uint32_t flags, next;
    uint32_t next_end[2], previous_end[2]; // in each part's ring
    touch touch;
} sleeping_touch;

enum { CHUNK_BYTES = 52 };

// Names and other data of any length are lists of chunks.
typedef struct chunk {
    uint32_t flags, next;
    uint32_t size; // bytes in this chunk and those after it
    uint8_t bytes[CHUNK_BYTES];
} chunk;

typedef enum table_id {
    TABLE_BODIES,
    TABLE_MOTIONS,
    TABLE_SHAPES,
    TABLE_PARTS,
    TABLE_CONVEXES,
    TABLE_JOINTS,
    TABLE_JOINT_LOADS,
    TABLE_GENERATORS,
    TABLE_SLEEPING_CONTACTS,
    TABLE_CHUNKS,
    TABLE_SLEEPING_TOUCHES,
    TABLE_EXCLUSIONS,
    TABLE_CHARACTERS,
    TABLE_CONTROLLERS,
    TABLE_TILE_MAPS,
    TABLE_TILES,
    TABLE_CELL_BLOCKS,
    TABLE_FLUIDS,
    TABLE_TAPS,
    TABLE_PARTICLES,
    TABLE_SLEEPING_BINS,
    TABLE_SOFT_BODIES,
    TABLE_SOFT_MEMBERS,
    TABLE_COUNT
} table_id;

enum { LARGEST_RECORD = 256 }; // bytes

// State that is copied whole, rather than a record at a time. Hashes depend on these numbers, so add at the end.
typedef enum list_id {
    LIST_PAIRS,
    LIST_CONTACTS,
    LIST_SHARES,
    LIST_TOUCHES,
    LIST_UNSENSED_PARTS,
    LIST_CONTACT_BEGINS,
    LIST_CONTACT_ENDS,
    LIST_SENSOR_BEGINS,
    LIST_SENSOR_ENDS,
    LIST_HITS,
    LIST_MOVES,
    LIST_BREAKS,
    LIST_GAME_DATA,
    LIST_GAME_EVENTS,
    LIST_MATERIAL_PAIRS,
    LIST_PAST_POSES,
    LIST_COUNT
} list_id;

typedef struct pool {
    uint32_t end; // ids from here on have never been used, and their records are zero
    uint32_t first_free, living;
} pool;

enum settings_flag {
    SETTINGS_NEVER_SLEEP = 1,
    SETTINGS_REPORT_MOVES = 2,
    SETTINGS_ALWAYS_BOUNCE = 4,
    STEP_HAS_WOKEN = 8,  // only between a refused step and its retry
    SOME_BODY_DROPS = 16 // some motion may be MOTION_DROPPING
};

typedef struct globals {
    uint64_t step_count;
    uint64_t random;
    uint32_t flags, substeps;
    vec2 gravity;
    float hz, bounce_threshold, hit_threshold;
    float unit; // the game's units of length in a metre
    uint32_t accuracy_budget;
    float rewind_limit;      // s
    pool pools[TABLE_COUNT]; // last: each is saved with its table
} globals;

// Without the padding that an even number of tables leaves at the end.
#define GLOBALS_SIZE (offsetof(globals, pools) + sizeof(pool[TABLE_COUNT]))

#endif
