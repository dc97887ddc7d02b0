// A world: its state, and the indices derived from it.
#ifndef SKUA_WORLD_WORLD_H
#define SKUA_WORLD_WORLD_H

#include "base/id_set.h"
#include "base/workers.h"
#include "geometry/footprint.h"
#include "geometry/tree.h"
#include "math/float_mode.h"
#include "world/character_state.h"
#include "world/fluid_state.h"
#include "world/lookup.h"
#include "world/soft/state.h"
#include "world/tile_state.h"

// Parts this near each other have a contact, which acts only if they would overlap by the end of a substep.
#define CONTACT_DISTANCE(world) in_units(world, 0.02F)

// Shapes this near each other count as touching, in events and lists of contacts.
#define TOUCH_DISTANCE(world) in_units(world, 0.005F)

// Which tree holds a part that is not awake.
enum { FIXED_TREE, SLEEPING_TREE, SENSOR_TREE };

// Derived: what is kept beside each table's records.
typedef struct table {
    uint32_t capacity;
    id_set unindexed; // edited since the indices last saw them
    id_set unhashed;  // edited since they were last counted in `cold_hash`
    id_set logged;    // in the journal since the present snapshot
    id_set awake;     // the tables that have awake records
} table;

// Any of the world's lists: an ARRAY of no particular type.
typedef ARRAY(void) list;

typedef struct force_binding {
    uint32_t number;
    skua_force_function *function;
} force_binding;

struct skua_world {
    // State. Only awake records may be written through these pointers: see table.h.
    globals globals;
    union {
        void *records[TABLE_COUNT];
        struct {
            const body *bodies;
            motion *motions;
            const shape *shapes;
            part *parts;
            const convex *convexes;
            const joint *joints;
            joint_load *joint_loads;
            const generator *generators;
            const sleeping_contact *sleeping_contacts;
            const chunk *chunks;
            const sleeping_touch *sleeping_touches;
            const exclusion *exclusions;
            const character *characters;
            controller *controllers;
            const tile_map *tile_maps;
            const tile *tiles;
            const cell_block *cell_blocks;
            const fluid *fluids;
            const tap *taps;
            particle *particles;
            const sleeping_bin *sleeping_bins;
            const soft_body *soft_bodies;
            const soft_member *soft_members;
        };
    };
    union {
        list lists[LIST_COUNT];
        struct {
            ARRAY(contact_pair) pairs;     // sorted by pair_is_before
            ARRAY(contact) contacts;       // one for each pair
            ARRAY(generator_share) shares; // sorted by body
            ARRAY(touch) touches;          // those with something awake
            // Changed parts and cells at rest that no step has tried against the sensors: empty unless the last one
            // was refused.
            ARRAY(piece) unsensed_parts;
            ARRAY(skua_touch_event) contact_begins, contact_ends, sensor_begins, sensor_ends;
            ARRAY(skua_hit_event) hits;
            ARRAY(skua_move_event) moves;
            ARRAY(skua_break_event) breaks;
            ARRAY(uint8_t) game_data;
            ARRAY(skua_game_event) game_events;  // cleared by a tick, not by a step
            ARRAY(material_pair) material_pairs; // sorted by a and then b
            ARRAY(past_pose) past_poses;         // sorted by step and then by the body's id
        };
    };

    // Derived: never saved or hashed, and no result depends on more than what the state implies.
    table tables[TABLE_COUNT];
    id_set changed_parts, scheduled_bodies, awake_kinematics;
    id_set watched_shapes; // sensors, and shapes that want events
    id_set gears;
    id_set owned_bodies;
    id_set edited_blocks;
    id_set found_shapes;     // empty between queries
    uint64_t next_scheduled; // no body is due before this step count
    forest trees;
    forest sleeping_bin_tree;
    footprint fixed_footprint; // of all that has been in FIXED_TREE lately
    lookups lookups;
    struct query_memory *queries; // made by the first query
    void (*free_queries)(skua_world *world);
    bool had_new_sleeper; // some body has been BODY_STARTS_ASLEEP
    uint64_t cold_hash;
    uint64_t edits;           // counts changes to which bodies, joints and solved contacts are awake, and more
    uint64_t generator_edits; // counts those that may change the force fields
    uint32_t island_count, accuracy_work, accuracy_shortfall, fluid_substeps; // of the last step, for the statistics
    outline outline;
    ARRAY(struct skua_figure) figures;
    ARRAY(vec2) figure_points;
    ARRAY(uint8_t) saved_bytes;
    struct history *history;
    bool logging;   // the history holds a snapshot, so edits must be journalled
    bool ticking;   // skua_world_tick is running
    bool rewinding; // owned bodies are not where the trees have them: see game/rewind.c
    float last_step_seconds;
    ARRAY(uint8_t) queued_commands, commands; // see game/commands.h
    uint64_t commands_step;  // the step count as the tick of `commands` began, or once it has ended, as it left it
    struct stepper *stepper; // the step's working memory, made by the first step
    void (*free_stepper)(skua_world *world);

    // Decoration: see fluid.h.
    skua_world *decoration;
    uint64_t decoration_step;                            // the step count that it has reached
    decoration_owner decoration_owners[SKUA_MAX_FLUIDS]; // in the store itself

    // The host's.
    skua_host host; // with the defaults filled in
    heap heap;
    ARRAY(force_binding) force_bindings;
    workers *workers; // NULL on one thread
    skua_error error;
    skua_error missing_body; // why a zero body handle was lately handed out, if one was: see skua_body_find
    bool allows_any_mass;    // while it is built from a file or a world that was made without that limit
};

// Takes a length, speed or acceleration in metres to the game's units. Every tolerance goes through here.
static inline float in_units(const skua_world *world, float metres) { return metres * world->globals.unit; }

// The same for a setting whose default, SKUA_AUTO, is so many metres.
static inline float or_in_units(const skua_world *world, float given, float metres) {
    return given == SKUA_AUTO ? in_units(world, metres) : given;
}

// The sign of y in the direction that is up: 1 unless gravity says otherwise.
static inline float upward_sign(const skua_world *world) { return world->globals.gravity.y > 0 ? -1.0F : 1.0F; }

// A metre to the right and a metre up, in the game's coordinates.
static inline vec2 metre_of(const skua_world *world) {
    return (vec2){in_units(world, 1), in_units(world, upward_sign(world))};
}

// Called wherever peers' states agree, so that a find made between ticks cannot make their ticks differ.
static inline void forget_missing_body(skua_world *world) { world->missing_body.code = SKUA_OK; }

// Brings the id sets and trees up to date with the records edited since the last call. It never allocates.
void sk_world_index(skua_world *world);

// To be called when the state has been replaced by another, with every changed record marked unindexed.
void sk_state_replaced(skua_world *world);

static inline id_list awake_ids(skua_world *world, table_id table) {
    sk_world_index(world);
    return sk_id_set_list(&world->tables[table].awake);
}

#endif
