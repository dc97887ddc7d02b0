// What the rest of the engine asks of soft bodies' records.
#ifndef SKUA_WORLD_SOFT_SOFT_H
#define SKUA_WORLD_SOFT_SOFT_H

#include "world/extras.h"
#include "world/objects.h"

static inline bool has_soft_bodies(const skua_world *world) {
    return sk_has_extras && world->globals.pools[TABLE_SOFT_BODIES].living;
}

static inline bool is_soft_member(const skua_world *world, uint32_t body_id) {
    return has_soft_bodies(world) && world->bodies[body_id].soft_member;
}

// For a body of no soft body these give record 0, which is all zero.
static inline const soft_member *member_of(const skua_world *world, uint32_t body_id) {
    return &world->soft_members[world->bodies[body_id].soft_member];
}
static inline const soft_body *soft_body_of(const skua_world *world, uint32_t body_id) {
    return &world->soft_bodies[member_of(world, body_id)->owner];
}

static inline bool is_hub(const skua_world *world, uint32_t body_id) {
    return is_soft_member(world, body_id) && !member_of(world, body_id)->place;
}

static inline uint32_t hub_body(const skua_world *world, const soft_body *soft) {
    return world->soft_members[soft->hub].body;
}

static inline bool has_skin(const soft_body *soft) { return soft->flags & ALIVE && soft->type != SKUA_SOFT_ROPE; }

static inline bool is_skin_link(const skua_world *world, uint32_t body_id) {
    return member_of(world, body_id)->place && has_skin(soft_body_of(world, body_id));
}

// Its capsule, or 0 if the game has destroyed that.
static inline uint32_t part_of_link(const skua_world *world, uint32_t body_id) {
    return world->shapes[world->bodies[body_id].first_shape].first_part;
}

// The hub of a member, or any other body itself.
static inline uint32_t whole_of(const skua_world *world, uint32_t body_id) {
    return is_soft_member(world, body_id) ? hub_body(world, soft_body_of(world, body_id)) : body_id;
}

// The body after this member's in the ring of a skin, or 0 in a rope.
static inline uint32_t next_in_skin(const skua_world *world, uint32_t body_id) {
    return has_skin(soft_body_of(world, body_id)) ? world->soft_members[member_of(world, body_id)->next].body : 0;
}

// m/s²: what defaults and limits take a soft body's weight from. One in space is as firm as one on Earth.
static inline float design_gravity(const skua_world *world) {
    return max_of(length(world->globals.gravity), in_units(world, 9.81F));
}

#define FOR_SOFT_BODIES(soft, world)                                                                                   \
    for (const soft_body *soft = (world)->soft_bodies + 1;                                                             \
         (soft) < (world)->soft_bodies + table_end(world, TABLE_SOFT_BODIES); (soft)++)
#define FOR_SOFT_LINKS(link, world, soft)                                                                              \
    for (const soft_member *link = &(world)->soft_members[(world)->soft_members[(soft)->hub].next]; (link)->place;     \
         (link) = &(world)->soft_members[(link)->next])

// Building. (build.c)

// Checks a definition for links, which may be NULL. Returns its density, or 0 once it has recorded a refusal.
float sk_check_link_shape(skua_world *world, const skua_shape_def *given);

// Makes room for a hub with this name, and for its links. False once it has recorded a refusal.
bool sk_reserve_soft_body(skua_world *world, uint32_t links, const char *name, const skua_shape_def *shape);

// These cannot fail after that. The first makes the hub; the second a link with a capsule from -`half` to `half`, after
// the member `last`. Both return the new member.
uint32_t sk_start_soft_body(skua_world *world, soft_body soft, const skua_body_def *hub);
uint32_t sk_add_soft_link(skua_world *world, uint32_t last, soft_member link, const skua_body_def *def, vec2 half,
                          const skua_shape_def *shape);

// What calls on ordinary bodies do for a member. (members.c)

// As the body is about to be removed: takes it out of its soft body, and removes the other members if they must go too.
void sk_leave_soft_body(skua_world *world, uint32_t body_id);

// Each refuses a change that the member cannot take.
bool sk_check_soft_member(skua_world *world, uint32_t body_id, const skua_body_def *def);
bool sk_check_soft_joint(skua_world *world, const uint32_t bodies[2]);

// The links follow a hub that has been moved from `before`, or has been given a whole definition.
void sk_move_with_hub(skua_world *world, uint32_t hub, const motion *before);
void sk_define_with_hub(skua_world *world, uint32_t hub, const motion *before);

// Gives the links as a whole the hub's velocity, or its spin. They go on wobbling as they did.
void sk_match_hub_velocity(skua_world *world, uint32_t hub);
void sk_match_hub_spin(skua_world *world, uint32_t hub);

// Wakes the links, and has the next step judge their pairs afresh.
void sk_renew_soft_links(skua_world *world, const soft_body *soft);

// Whether two parts of the same soft body collide.
bool sk_links_may_touch(const skua_world *world, uint32_t part_a, uint32_t part_b);

// Reading. (read.c)

typedef enum soft_need { ANY_SOFT_BODY, NEEDS_SKIN, NEEDS_ROPE } soft_need;

// Returns the soft body of a hub or a link, or NULL once it has recorded a refusal.
const soft_body *sk_resolve_soft_body(skua_world *world, skua_body handle, soft_need need);

// Where a body was `lag` of the last step ago, measured from `origin`.
static inline pose pose_ago(const skua_world *world, uint32_t body_id, float lag, vec2 origin) {
    sweep back = path_back(world, body_id);
    back.start = pose_near(&world->motions[body_id], origin);
    return lag == 0 ? back.start : sk_sweep_pose(&back, lag);
}

// The same for a link's ends.
void sk_link_ends(const skua_world *world, const soft_member *link, float lag, vec2 origin, vec2 ends[2]);

// The same for a skin's outline, which has a point for each link.
void sk_soft_outline(const skua_world *world, const soft_body *soft, float lag, vec2 origin, vec2 *out);

// The inside of a skin. (inside.c)

// The closed line through the cores of its capsules, which contacts keep everything outside.
typedef struct skin_core {
    uint32_t count;
    bounds box;
    vec2 points[2 * SKUA_MAX_SKIN_LINKS];
} skin_core;

// `lag` and `origin` are as above.
void sk_trace_core(const skua_world *world, const soft_body *soft, float lag, vec2 origin, skin_core *out);
bool sk_core_holds(const skin_core *core, vec2 point);

// Whether a piece crosses that line, or lies within it.
bool sk_enters_skin(const skua_world *world, const soft_body *soft, piece piece, float lag);

// A quick test of any record, which is false unless that is an enabled skin.
bool sk_skin_may_reach(const skua_world *world, const soft_body *soft, bounds box);

// If the record is of a skin whose line holds the point, returns the part of its nearest link; otherwise 0.
uint32_t sk_skin_part_round(const skua_world *world, const soft_body *soft, vec2 point);

// (rope_pieces.c)
uint32_t sk_count_rope_pieces(const skua_world *world, const soft_body *rope);

#endif
