// The guard against leaks: an exact sweep of one point's last move against the walls, each in its own frame. Forces
// keep nearly all points off the walls, so few need it.
//
// Where walls squeeze a point, it ends inside the one that it could least leak through, and crawls out by the nearest
// open way, as does a point that a new shape has covered.
#include "geometry/cast.h"
#include "step/fluids/grid.h"
#include "step/fluids/walls.h"
#include "step/step.h"

// A corner takes two slides, and a sharp one a few more.
enum { MOST_SLIDES = 4 };

// Kernel radii that a buried point moves in a second: slowly enough that the fluid outside gives way.
#define CRAWL 5.0F

typedef struct guard {
    const fluid_system *system;
    const fluid_island *island;
    const fluid *fluid;
    uint32_t first_pair, lane_bit;
    vec2 start, end, velocity;
    float first_fraction; // of sweep_far
} guard;

#define FOR_WALLS(each, guard)                                                                                         \
    for (const wall_pair *each##_pairs = wall_pairs_of((guard)->system),                                               \
                         *each##_at = each##_pairs + (guard)->first_pair;                                              \
         each##_at != each##_pairs; each##_at = each##_pairs + each##_at->next)                                        \
        for (const wall *each = &walls_of((guard)->system)[each##_at->wall];                                           \
             each && each##_at->lanes & (guard)->lane_bit; each = NULL)

static bool stops(const wall *wall, vec2 normal) { return dot(wall->solid_side, normal) > wall->open_cosine; }

static convex shape_of(const wall *wall) {
    convex shape = {.count = wall->corner_count, .radius = wall->radius};
    for (uint32_t i = 0; i < shape.count; i++)
        shape.corners[i] = (corner){corner_of(&wall->faces[i]), wall->faces[i].normal};
    sk_convex_finish(&shape);
    return shape;
}

static separation distance_to(const wall *wall, vec2 point) {
    const convex shape = shape_of(wall);
    return sk_convex_distance(&shape, point);
}

static meeting cast_point(const wall *wall, vec2 from, vec2 to) {
    const convex shape = shape_of(wall), point = point_convex(0);
    return sk_convex_cast(&shape, &point, (pose){from, {1, 0}}, sub(to, from));
}

static bool is_stopped(const wall *wall, meeting met) { return met.met && !met.inside && stops(wall, met.normal); }

// A wet body is stopped by forces, which give it the momentum that the point loses.
static void put_outside(guard *guard, const wall *wall, vec2 local_normal, float depth) {
    vec2 normal = rotate(wall->now.rotation, local_normal);
    guard->end = add(guard->end, scale(normal, depth + 2 * guard->island->skin));
    if (wall->inverse_mass > 0) return;
    vec2 carried = add(wall->velocity, scale(left_of(sub(guard->end, wall->center)), wall->spin));
    guard->velocity = sub(guard->velocity, scale(normal, min_of(dot(sub(guard->velocity, carried), normal), 0)));
}

// The lower wins a squeeze: a body at rest, then a kinematic one, and then the thinner.
static float rank_of(const guard *guard, const wall *wall) {
    if (!wall->mover) return 0;
    const skua_world *world = guard->system->world;
    float thickness = world->bodies[guard->system->movers.items[wall->mover].body].thickness;
    bool is_dynamic = world->motions[guard->system->movers.items[wall->mover].body].flags & MOTION_DYNAMIC;
    return is_dynamic ? 2 + thickness : 1;
}

// Slides along the first wall that the path meets, and returns that wall, or NULL.
static const wall *slide(guard *guard, float most_rank) {
    const wall *first = NULL;
    meeting soonest = {.fraction = 2};
    vec2 move = {0, 0};
    FOR_WALLS (wall, guard) {
        if (rank_of(guard, wall) > most_rank) continue;
        vec2 from = to_local(wall->before, guard->start), to = to_local(wall->now, guard->end);
        meeting met = cast_point(wall, from, to);
        if (is_stopped(wall, met) && met.fraction < soonest.fraction) first = wall, soonest = met, move = sub(to, from);
    }
    if (first) put_outside(guard, first, soonest.normal, -(1 - soonest.fraction) * dot(move, soonest.normal));
    return first;
}

// If the point is still not clear after the last slide, returns the winner of the walls that were in its way.
static const wall *slide_until_clear(guard *guard, float most_rank) {
    const wall *winner = NULL;
    for (int i = 0; i < MOST_SLIDES; i++) {
        const wall *met = slide(guard, most_rank);
        if (!met) return NULL;
        if (!winner || rank_of(guard, met) <= rank_of(guard, winner)) winner = met;
    }
    return winner;
}

static void keep_skin(guard *guard) {
    FOR_WALLS (wall, guard) {
        vec2 end = to_local(wall->now, guard->end);
        separation apart = distance_to(wall, end);
        if (apart.distance > 0 && apart.distance < guard->island->skin && stops(wall, apart.normal) &&
            !cast_point(wall, to_local(wall->before, guard->start), end).met)
            put_outside(guard, wall, apart.normal, -apart.distance);
    }
}

// A squeeze can leave a point so near a line that rounding would take it across. It stays where it was instead.
static void keep_off_lines(guard *guard) {
    FOR_WALLS (wall, guard) {
        if (wall->corner_count != 2 || wall->radius > 0) continue;
        separation apart = distance_to(wall, to_local(wall->now, guard->end));
        vec2 start = to_local(wall->before, guard->start);
        if (apart.distance < guard->island->skin / 2 && apart.distance < distance_to(wall, start).distance &&
            stops(wall, distance_to(wall, start).normal))
            guard->end = to_world(wall->now, start);
    }
}

static bool holds(const wall *wall, pose where, vec2 point) {
    return wall->open_cosine < 0 && distance_to(wall, to_local(where, point)).distance == 0;
}

// From a point in the wall's core or its rounding, the direction of the nearest surface.
static vec2 outward_from(const wall *wall, vec2 point) {
    convex core = shape_of(wall);
    core.radius = 0;
    separation apart = sk_convex_distance(&core, point);
    if (apart.distance > 0) return apart.normal;
    const wall_face *nearest = wall->faces;
    for (const wall_face *face = wall->faces; face < wall->faces + wall->face_count; face++)
        if (dot(face->normal, point) - face->offset > dot(nearest->normal, point) - nearest->offset) nearest = face;
    return nearest->normal;
}

static bool is_open(const guard *guard, const wall *tomb, vec2 from, vec2 to) {
    FOR_WALLS (wall, guard) {
        if (wall == tomb) continue;
        if (holds(wall, wall->now, to) ||
            is_stopped(wall, cast_point(wall, to_local(wall->now, from), to_local(wall->now, to))))
            return false;
    }
    return true;
}

// It rides with the wall, and takes the shortest open way of four. False if there is none.
static bool crawl(guard *guard, const wall *tomb) {
    vec2 local = to_local(tomb->before, guard->start), place = to_world(tomb->now, local);
    vec2 direction = outward_from(tomb, local), best = {0, 0};
    float shortest = NOWHERE, far = 2 * shape_of(tomb).reach + 1;
    for (int i = 0; i < 4; i++, direction = left_of(direction)) {
        meeting met = cast_point(tomb, add(local, scale(direction, far)), local);
        float way = (met.met ? far * (1 - met.fraction) : 0) + 2 * guard->island->skin;
        vec2 heading = rotate(tomb->now.rotation, direction);
        if (way < shortest && is_open(guard, tomb, place, add(place, scale(heading, way))))
            shortest = way, best = scale(heading, min_of(way, CRAWL * guard->system->substep));
    }
    guard->end = add(place, best);
    guard->velocity = add(tomb->velocity, scale(left_of(sub(place, tomb->center)), tomb->spin));
    return shortest < NOWHERE;
}

static void sweep_piece(void *context, piece piece, uint32_t mover) {
    guard *guard = context;
    const skua_world *world = guard->system->world;
    if (!filters_pass(guard->fluid->filter, world->shapes[world->parts[piece.part].shape].filter)) return;
    wall far;
    sk_make_wall(&far, guard->system, guard->island, piece, mover);
    meeting met = cast_point(&far, guard->start, guard->end);
    if (is_stopped(&far, met)) guard->first_fraction = min_of(guard->first_fraction, met.fraction);
}

// A fast body can carry a point beyond the walls that were listed for it. It then stops short of the first at rest.
static void sweep_far(guard *guard) {
    guard->first_fraction = 2;
    bounds box = bounds_join((bounds){guard->start, guard->start}, (bounds){guard->end, guard->end});
    sk_visit_walls(guard->system, guard->island, box, false, sweep_piece, guard);
    if (guard->first_fraction <= 1)
        guard->end = add(guard->start, scale(sub(guard->end, guard->start), guard->first_fraction / 2));
}

bool sk_guard_point(fluid_system *system, const fluid_island *island, uint32_t first_pair, uint32_t point, vec2 move) {
    point_motion *motion = &point_motions(system)[point];
    guard guard = {system,
                   island,
                   &system->world->fluids[fluid_of_point(system, island, point)],
                   first_pair,
                   1U << point % (uint32_t)system->world->host.lanes,
                   sub(motion->position, move),
                   motion->position,
                   motion->velocity};
    const wall *tomb = NULL;
    FOR_WALLS (wall, &guard)
        if (!tomb && holds(wall, wall->before, guard.start)) tomb = wall;
    bool crawls = tomb && crawl(&guard, tomb);
    if (!tomb) keep_skin(&guard);
    // It rides with the winner, unless that takes it into a wall that ranks lower still.
    float most_rank = SKUA_MAX_MAGNITUDE;
    for (const wall *winner; (winner = slide_until_clear(&guard, most_rank));) {
        guard.end = to_world(winner->now, to_local(winner->before, guard.start));
        if (!winner->mover) guard.velocity = (vec2){0, 0};
        most_rank = rank_of(&guard, winner) * 0.999F - 0.001F;
    }
    keep_off_lines(&guard);
    float *room = &system->rooms.items[point];
    *room -= length(sub(guard.end, motion->position));
    if (*room < 0) sweep_far(&guard), raise_flag(&system->some_strayed);
    *motion = (point_motion){guard.end, guard.velocity};
    return crawls;
}
