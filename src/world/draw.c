// Describes the world as figures.
#include "world/contacts.h"
#include "world/fluid.h"
#include "world/generator.h"
#include "world/shape.h"
#include "world/soft/soft.h"

#include <skua/draw.h>
#include <skua/joint.h>

#define NORMAL_LENGTH 0.2F           // m, of the arrow at a contact
#define METRES_PER_ACCELERATION 0.1F // of the arrow for a generator
#define METRES_PER_SPEED 0.1F        // of the arrow for a hit or an emitter
#define ONE_WAY_LENGTH 0.5F          // m, of the arrow to a one-way shape's solid side

// For a fluid that has no colour of its own. Syrup is anything as thick as oil.
enum { WATER_COLOR = 0x3FA7F5, SYRUP_COLOR = 0xC8642B, SAND_COLOR = 0xE3CD8B };
#define LEAST_SYRUP_VISCOSITY 0.001F // m²/s

static const uint32_t role_colors[] = {
    [SKUA_ROLE_STATIC] = 0x5B6B7F, [SKUA_ROLE_KINEMATIC] = 0x4FA3E0, [SKUA_ROLE_AWAKE] = 0xF2A65A,
    [SKUA_ROLE_ASLEEP] = 0xA39788, [SKUA_ROLE_DISABLED] = 0x3D4450,  [SKUA_ROLE_SENSOR] = 0x7BD389,
    [SKUA_ROLE_SPOKE] = 0x1B2230,  [SKUA_ROLE_JOINT] = 0xE8EDF2,     [SKUA_ROLE_CONTACT] = 0xFF5C6C,
    [SKUA_ROLE_CENTER] = 0xFFFFFF, [SKUA_ROLE_BOUNDS] = 0xB083F0,    [SKUA_ROLE_FORCE] = 0xFFE066,
    [SKUA_ROLE_FIELD] = 0x8FD3C7,  [SKUA_ROLE_WATER] = 0x3FA7F5,     [SKUA_ROLE_HIT] = 0xFF9F1C,
};

typedef struct canvas {
    skua_world *world;
    bounds view;
    bounds shown; // round the shapes drawn so far
    float lag;
    skua_generator generator; // that of the figures being added
    bool full;                // memory ran out
} canvas;

static pose shown_pose(const canvas *canvas, uint32_t body_id) {
    if (canvas->lag == 0) return canvas->world->motions[body_id].pose;
    sweep back = path_back(canvas->world, body_id);
    return sk_sweep_pose(&back, canvas->lag);
}

static vec2 shown_center(const canvas *canvas, uint32_t body_id) {
    return to_world(shown_pose(canvas, body_id), canvas->world->bodies[body_id].center);
}

// Adds a figure, and returns the place for its points, or NULL.
static vec2 *add_figure(canvas *canvas, skua_figure figure) {
    skua_world *world = canvas->world;
    figure.first = (int)world->figure_points.count;
    figure.generator = canvas->generator;
    figure.color = figure.color ? figure.color % STORED_BLACK : role_colors[figure.role];
    canvas->full = canvas->full ||
                   !ARRAY_RESERVE(&world->heap, world->figure_points, (size_t)figure.first + figure.count) ||
                   !ARRAY_PUSH(&world->heap, world->figures, figure);
    if (canvas->full) return NULL;
    world->figure_points.count += (uint32_t)figure.count;
    return world->figure_points.items + figure.first;
}

static void add_points(canvas *canvas, skua_figure_type type, skua_figure_role role, uint32_t body_id,
                       const vec2 *points, int count) {
    vec2 *out =
        add_figure(canvas, (skua_figure){type, role, .count = count, .body = body_handle(canvas->world, body_id)});
    if (out) memcpy(out, points, (size_t)count * sizeof *out);
}

static skua_figure_role role_of_body(const skua_world *world, uint32_t body_id) {
    uint32_t flags = world->motions[body_id].flags;
    if (!(flags & MOTION_ENABLED)) return SKUA_ROLE_DISABLED;
    if (flags & MOTION_DYNAMIC) return flags & AWAKE ? SKUA_ROLE_AWAKE : SKUA_ROLE_ASLEEP;
    return flags & MOTION_KINEMATIC ? SKUA_ROLE_KINEMATIC : SKUA_ROLE_STATIC;
}

static skua_figure_role role_of(const skua_world *world, uint32_t part_id) {
    skua_figure_role role = role_of_body(world, world->parts[part_id].body);
    return role != SKUA_ROLE_DISABLED && world->parts[part_id].flags & PART_SENSOR ? SKUA_ROLE_SENSOR : role;
}

static void draw_shape(canvas *canvas, uint32_t id, pose where) {
    const skua_world *world = canvas->world;
    const shape *shape = &world->shapes[id];
    const convex *first = &world->convexes[shape->first_part];
    bool loop = shape->slot.flags & SHAPE_LOOP;
    uint32_t count = sk_shape_points(world, id, NULL, 0);
    skua_figure_role role = role_of(world, shape->first_part);
    vec2 *points =
        add_figure(canvas, (skua_figure){.type = first->flags & CONVEX_LINE ? SKUA_FIGURE_LINE : SKUA_FIGURE_SOLID,
                                         .role = role,
                                         .count = (int)count + loop,
                                         .radius = first->radius,
                                         .color = shape->color,
                                         .body = body_handle(world, shape->body)});
    if (!points) return;
    sk_shape_points(world, id, points, count);
    for (uint32_t i = 0; i < count; i++) points[i] = to_world(where, points[i]);
    if (loop) points[count] = points[0];
    if (count > 1 || role == SKUA_ROLE_STATIC || role == SKUA_ROLE_SENSOR) return;
    vec2 spoke[] = {points[0], add(points[0], scale(where.rotation, first->radius))};
    add_points(canvas, SKUA_FIGURE_LINE, SKUA_ROLE_SPOKE, shape->body, spoke, 2);
}

static void draw_solid_side(canvas *canvas, piece piece, bounds box, pose where) {
    const skua_world *world = canvas->world;
    vec2 middle = scale(add(box.low, box.high), 0.5F), side = rotate(where.rotation, piece_one_way(world, piece));
    if (!is_zero(side))
        add_points(canvas, SKUA_FIGURE_ARROW, SKUA_ROLE_FIELD, world->parts[piece.part].body,
                   (vec2[]){middle, add(middle, scale(side, in_units(world, ONE_WAY_LENGTH)))}, 2);
}

static void draw_cells(canvas *canvas, uint32_t part_id, pose where) {
    const skua_world *world = canvas->world;
    const shape *shape = &world->shapes[world->parts[part_id].shape];
    skua_figure_role role = role_of(world, part_id);
    bounds whole = sk_convex_bounds(&world->convexes[part_id], where), view = canvas->view;
    bounds shown = {{max_of(view.low.x, whole.low.x), max_of(view.low.y, whole.low.y)},
                    {min_of(view.high.x, whole.high.x), min_of(view.high.y, whole.high.y)}};
    FOR_PIECES_IN (found, world, part_id, sk_box_in_frame(where, shown)) {
        const convex *part = CONVEX_OF(world, found.piece);
        bounds box = sk_convex_bounds(part, where);
        if (!bounds_overlap(canvas->view, box)) continue;
        uint32_t color = sk_tile_of(world, found.piece)->color;
        vec2 *points =
            add_figure(canvas, (skua_figure){part->flags & CONVEX_LINE ? SKUA_FIGURE_LINE : SKUA_FIGURE_SOLID, role,
                                             .count = (int)part->count, .color = color ? color : shape->color,
                                             .body = body_handle(world, shape->body)});
        if (!points) return;
        for (uint32_t i = 0; i < part->count; i++) points[i] = to_world(where, part->corners[i].point);
        if (!found.left) draw_solid_side(canvas, found.piece, box, where);
    }
}

// A jelly or a balloon is one figure, in the colour of its first link.
static void draw_skin(canvas *canvas, uint32_t hub) {
    const skua_world *world = canvas->world;
    const soft_body *soft = soft_body_of(world, hub);
    vec2 outline[SKUA_MAX_SKIN_LINKS];
    sk_soft_outline(world, soft, canvas->lag, (vec2){0, 0}, outline);
    bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < soft->link_count; i++) box = bounds_join(box, (bounds){outline[i], outline[i]});
    if (!bounds_overlap(canvas->view, box)) return;
    canvas->shown = bounds_join(canvas->shown, box);
    vec2 *points = add_figure(
        canvas, (skua_figure){SKUA_FIGURE_SOLID, role_of_body(world, hub), .count = (int)soft->link_count,
                              .color = world->shapes[world->bodies[next_in_skin(world, hub)].first_shape].color,
                              .body = body_handle(world, hub)});
    if (points) memcpy(points, outline, soft->link_count * sizeof *points);
}

static void draw_shapes(canvas *canvas, uint32_t body_id) {
    const skua_world *world = canvas->world;
    pose where = shown_pose(canvas, body_id);
    const bool in_skin = is_soft_member(world, body_id) && has_skin(soft_body_of(world, body_id));
    if (in_skin && is_hub(world, body_id)) draw_skin(canvas, body_id);
    FOR_SHAPES (id, world, body_id) {
        if (in_skin && !is_hub(world, body_id) && id == world->bodies[body_id].first_shape) continue;
        bounds box = sk_shape_bounds(world, id, where);
        if (!bounds_overlap(canvas->view, box)) continue;
        canvas->shown = bounds_join(canvas->shown, box);
        if (is_map_shape(&world->shapes[id])) {
            FOR_PARTS (part_id, world, id) draw_cells(canvas, part_id, where);
        } else {
            draw_shape(canvas, id, where);
            draw_solid_side(canvas, (piece){world->shapes[id].first_part, 0}, box, where);
        }
    }
}

static void draw_box(canvas *canvas, skua_figure_role role, uint32_t body_id, bounds box) {
    vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
    if (bounds_overlap(canvas->view, box))
        add_points(canvas, SKUA_FIGURE_LINE, role, body_id, corners, COUNT_OF(corners));
}

static void draw_bounds(canvas *canvas, uint32_t body_id) {
    FOR_BODY_PARTS (id, canvas->world, body_id)
        draw_box(canvas, SKUA_ROLE_BOUNDS, body_id, canvas->world->parts[id].fat_aabb);
}

static void draw_center(canvas *canvas, uint32_t body_id) {
    vec2 center = shown_center(canvas, body_id);
    if (canvas->world->bodies[body_id].type == SKUA_DYNAMIC)
        add_points(canvas, SKUA_FIGURE_DOT, SKUA_ROLE_CENTER, body_id, &center, 1);
}

static void draw_joint(canvas *canvas, const joint *joint) {
    const motion *a = &canvas->world->motions[joint->bodies[0]], *b = &canvas->world->motions[joint->bodies[1]];
    if (!(joint->slot.flags & ALIVE) || !(a->flags & b->flags & MOTION_ENABLED)) return;
    // A rope's hinges would hide it.
    if (is_soft_member(canvas->world, joint->bodies[1]) &&
        member_of(canvas->world, joint->bodies[0])->next == canvas->world->bodies[joint->bodies[1]].soft_member)
        return;
    vec2 ends[] = {to_world(shown_pose(canvas, joint->bodies[0]), joint->anchors[0]),
                   to_world(shown_pose(canvas, joint->bodies[1]), joint->anchors[1])};
    if (joint->type == SKUA_JOINT_GEAR)
        for (int i = 0; i < 2; i++) ends[i] = shown_center(canvas, joint->bodies[i]);
    if (joint->type == SKUA_JOINT_PULLEY) {
        vec2 rope[] = {ends[0], joint->grounds[0], joint->grounds[1], ends[1]};
        add_points(canvas, SKUA_FIGURE_LINE, SKUA_ROLE_JOINT, 0, rope, COUNT_OF(rope));
        add_points(canvas, SKUA_FIGURE_DOT, SKUA_ROLE_JOINT, 0, rope, COUNT_OF(rope));
        return;
    }
    bool pinned = joint->type == SKUA_JOINT_REVOLUTE || joint->type == SKUA_JOINT_WELD;
    add_points(canvas, SKUA_FIGURE_LINE, SKUA_ROLE_JOINT, 0, ends, 2);
    add_points(canvas, SKUA_FIGURE_DOT, SKUA_ROLE_JOINT, 0, ends, pinned ? 1 : 2);
}

static void draw_contact(canvas *canvas, const contact_pair *pair, const contact *contact) {
    skua_contact found;
    if (!sk_describe_contact(canvas->world, pair, contact, pair->body_b, &found)) return;
    add_points(canvas, SKUA_FIGURE_DOT, SKUA_ROLE_CONTACT, 0, found.points, found.point_count);
    for (int i = 0; i < found.point_count; i++)
        add_points(canvas, SKUA_FIGURE_ARROW, SKUA_ROLE_CONTACT, 0,
                   (vec2[]){found.points[i],
                            add(found.points[i], scale(found.normal, in_units(canvas->world, NORMAL_LENGTH)))},
                   2);
}

static void draw_contacts(canvas *canvas) {
    const skua_world *world = canvas->world;
    for (uint32_t i = 0; i < world->pairs.count; i++)
        draw_contact(canvas, &world->pairs.items[i], &world->contacts.items[i]);
    for (uint32_t id = 1; id < table_end(world, TABLE_SLEEPING_CONTACTS); id++)
        draw_contact(canvas, &world->sleeping_contacts[id].pair, &world->sleeping_contacts[id].contact);
}

// What a generator is, as opposed to what it did: its region, its anchor, its spring.
static void draw_generator(canvas *canvas, uint32_t id) {
    const skua_world *world = canvas->world;
    const generator *generator = &world->generators[id];
    uint32_t body_id = generator->body, type = generator->type;
    if ((generator->slot.flags & (ALIVE | GENERATOR_PAUSED)) != ALIVE ||
        !(world->motions[body_id].flags & MOTION_ENABLED))
        return;
    canvas->generator = (skua_generator){handle_of(world, TABLE_GENERATORS, id)};
    skua_figure_role role = type == SKUA_GENERATOR_BUOYANCY ? SKUA_ROLE_WATER : SKUA_ROLE_FIELD;
    if (generator->slot.flags & GENERATOR_HAS_REGION) {
        draw_box(canvas, role, body_id, generator->region);
    } else if (type == SKUA_GENERATOR_BUOYANCY) {
        bounds across = canvas->shown;
        if (across.low.x <= across.high.x)
            add_points(canvas, SKUA_FIGURE_LINE, role, body_id,
                       (vec2[]){{across.low.x, generator->height}, {across.high.x, generator->height}}, 2);
    }
    bool tethers = type == SKUA_GENERATOR_SPRING || type == SKUA_GENERATOR_BUNGEE;
    if (tethers || type == SKUA_GENERATOR_ATTRACTOR)
        add_points(canvas, SKUA_FIGURE_DOT, role, body_id, &generator->anchor, 1);
    if (!tethers || !body_id) return;
    vec2 end = to_world(shown_pose(canvas, body_id), add(world->bodies[body_id].center, generator->offset));
    add_points(canvas, SKUA_FIGURE_LINE, role, body_id, (vec2[]){generator->anchor, end}, 2);
}

// A drain's region; or an emitter's mouth, and the velocity of its stream.
static void draw_tap(canvas *canvas, const tap *tap) {
    const skua_world *world = canvas->world;
    if (tap->slot.flags & TAP_PAUSED || !(world->motions[tap->body].flags & MOTION_ENABLED)) return;
    bounds box = tap->region;
    vec2 points[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
    if (tap->type == SKUA_TAP_EMITTER) {
        const fluid *fluid = &world->fluids[tap->fluid];
        float width = fluid->spacing * (float)stream_columns(tap, fluid);
        vec2 across = scale(left_of(direction_of(tap->velocity)), width / 2);
        points[0] = sub(tap->position, across), points[1] = add(tap->position, across);
        points[2] = points[4] = tap->position, points[3] = add(tap->position, scale(tap->velocity, METRES_PER_SPEED));
    }
    pose where = shown_pose(canvas, tap->body);
    box = NO_BOUNDS;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = to_world(where, points[i]);
        box = bounds_join(box, (bounds){points[i], points[i]});
    }
    if (!bounds_overlap(canvas->view, box)) return;
    bool drains = tap->type == SKUA_TAP_DRAIN;
    add_points(canvas, SKUA_FIGURE_LINE, SKUA_ROLE_FIELD, tap->body, points, drains ? COUNT_OF(points) : 2);
    if (!drains) add_points(canvas, SKUA_FIGURE_ARROW, SKUA_ROLE_FIELD, tap->body, points + 2, 2);
}

static void draw_taps(canvas *canvas) {
    canvas->generator = (skua_generator){0};
    FOR_LIVING (id, canvas->world, TABLE_TAPS) draw_tap(canvas, &canvas->world->taps[id]);
}

static uint32_t color_of_fluid(const skua_world *world, const fluid *fluid) {
    if (fluid->color) return fluid->color;
    if (fluid->angle_of_repose > 0) return SAND_COLOR;
    return fluid->viscosity >= in_units(world, in_units(world, LEAST_SYRUP_VISCOSITY)) ? SYRUP_COLOR : WATER_COLOR;
}

static void draw_fluid(canvas *canvas, uint32_t fluid_id) {
    skua_world *world = canvas->world, *store = store_of(world, fluid_id);
    const fluid *fluid = &world->fluids[fluid_id];
    if (store != world) show_decoration(world);
    skua_figure figure = {SKUA_FIGURE_DISCS, SKUA_ROLE_FLUID, .count = 1, .radius = fluid->spacing / 2};
    skua_figure *open = NULL; // that the last disc went into
    uint32_t own_color = color_of_fluid(world, fluid);
    particle_search search = sk_search_particles(store, bounds_grow(canvas->view, figure.radius));
    for (uint32_t id; !canvas->full && (id = sk_next_candidate(&search));) {
        const particle *particle = &store->particles[id];
        vec2 shown = sub(particle->position, scale(particle->travel, canvas->lag));
        if (particle->fluid != fluid_id || !bounds_overlap(search.box, (bounds){shown, shown})) continue;
        uint32_t color = (particle->tag ? particle->tag : own_color) % STORED_BLACK + STORED_BLACK; // never zero
        if (open && color == figure.color) {
            canvas->full = !ARRAY_PUSH(&world->heap, world->figure_points, shown);
            open->count++;
        } else {
            figure.color = color;
            vec2 *point = add_figure(canvas, figure);
            if (point) *point = shown, open = &world->figures.items[world->figures.count - 1];
        }
    }
}

static void draw_fluids(canvas *canvas) {
    FOR_LIVING (id, canvas->world, TABLE_FLUIDS) draw_fluid(canvas, id);
}

static void draw_share(canvas *canvas, const generator_share *share) {
    const skua_world *world = canvas->world;
    if (!(world->motions[share->body].flags & MOTION_DYNAMIC) || is_zero(share->load.force)) return;
    vec2 center = shown_center(canvas, share->body);
    vec2 arrow =
        clamp_vector(scale(share->load.force, world->bodies[share->body].inverse_mass * METRES_PER_ACCELERATION),
                     SKUA_MAX_COORDINATE);
    const slot *source = &world->generators[share->generator].slot;
    bool lives = source->flags & ALIVE && source->generation == share->generation;
    canvas->generator = (skua_generator){lives ? handle_of(world, TABLE_GENERATORS, share->generator) : 0};
    add_points(canvas, SKUA_FIGURE_ARROW, SKUA_ROLE_FORCE, share->body, (vec2[]){center, add(center, arrow)}, 2);
}

static void draw_hit(canvas *canvas, const skua_hit_event *hit) {
    add_points(canvas, SKUA_FIGURE_DOT, SKUA_ROLE_HIT, 0, &hit->point, 1);
    add_points(canvas, SKUA_FIGURE_ARROW, SKUA_ROLE_HIT, 0,
               (vec2[]){hit->point, add(hit->point, scale(hit->normal, hit->speed * METRES_PER_SPEED))}, 2);
}

static void for_each_body(canvas *canvas, void (*draw)(struct canvas *canvas, uint32_t body_id)) {
    for (uint32_t id = 1; id < table_end(canvas->world, TABLE_BODIES); id++)
        if ((canvas->world->bodies[id].slot.flags & (ALIVE | BODY_PENDING)) == ALIVE) draw(canvas, id);
}

skua_result skua_world_draw(skua_world *world, const skua_draw_options *options, skua_drawing *out) {
    STANDARD_FLOATS;
    static const skua_draw_options defaults = {0};
    if (!options) options = &defaults;
    bounds view = options->view;
    if (!sk_check_given(world, "out", out) || !sk_check_vector(world, "view.low", view.low, SKUA_MAX_MAGNITUDE) ||
        !sk_check_vector(world, "view.high", view.high, SKUA_MAX_MAGNITUDE) ||
        !sk_check(world, view.low.x <= view.high.x && view.low.y <= view.high.y, "view.low is above view.high") ||
        !sk_check_range(world, "lag", options->lag, 0, 1))
        return refusal(world);
    if (is_zero(view.low) && is_zero(view.high)) view = bounds_grow(view, SKUA_MAX_MAGNITUDE);
    canvas canvas = {.world = world, .view = view, .shown = NO_BOUNDS, .lag = options->lag};
    const pool *pools = world->globals.pools;
    world->figures.count = world->figure_points.count = 0;
    if (has_fluids(world) && !options->hide_fluids) draw_fluids(&canvas);
    if (!options->hide_shapes) for_each_body(&canvas, draw_shapes);
    if (options->bounds) for_each_body(&canvas, draw_bounds);
    for (uint32_t id = 1; !options->hide_joints && id < pools[TABLE_JOINTS].end; id++)
        draw_joint(&canvas, &world->joints[id]);
    if (options->centers) for_each_body(&canvas, draw_center);
    if (options->contacts) draw_contacts(&canvas);
    for (uint32_t id = 1; !options->hide_generators && id < pools[TABLE_GENERATORS].end; id++)
        draw_generator(&canvas, id);
    if (sk_has_extras && !options->hide_generators) draw_taps(&canvas);
    for (uint32_t i = 0; options->forces && i < world->shares.count; i++) draw_share(&canvas, &world->shares.items[i]);
    canvas.generator = (skua_generator){0};
    for (uint32_t i = 0; options->contacts && i < world->hits.count; i++) draw_hit(&canvas, &world->hits.items[i]);
    *out = (skua_drawing){0};
    if (canvas.full) return sk_out_of_memory(world);
    *out = (skua_drawing){world->figures.items, (int)world->figures.count, world->figure_points.items,
                          (int)world->figure_points.count};
    return SKUA_OK;
}
