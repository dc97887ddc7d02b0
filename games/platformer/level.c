// Starting a level: it is checked, and only then is the world changed.
#include "course.h"

#include <string.h>

#define LEAST_SIDE 0.1f      // m
#define LONGEST_SIDE 50      // m
#define LEAST_PERIOD 0.5f    // s
#define LEAST_POOL_SIDE 0.5f // m
#define DEEPEST_POOL 8       // m: deeper water needs more substeps to bear its own weight
#define WALL_HEIGHT 100      // m above the terrain, which no spring reaches

// Returns the place of a name among `count` of them, or -1.
static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; name && i < count; i++)
        if (strcmp(name, names[i]) == 0) return i;
    return -1;
}

static int kind_of(const platformer_object *object) {
    static const char *const classes[] = {"start", "checkpoint", "goal", "fish", "crate", "lift",
                                          "press", "seesaw",     "rope", "crab", "raft",  "pool"};
    return index_of(object->class_name, classes, PLATFORMER_POOL + 1);
}

static tile_kind kind_of_tile(const platformer_tile *tile) {
    static const char *const classes[] = {"brick", "crumbling", "spring"};
    return index_of(tile->class_name, classes, SPRING_TILE) + 1;
}

static bool travels(int kind) { return kind == PLATFORMER_LIFT || kind == PLATFORMER_PRESS; }

// How many props a sound object becomes.
static int props_in(const platformer_object *object) {
    int kind = kind_of(object);
    return kind == PLATFORMER_ROPE ? (int)most(1, object->size.y / LINK_LENGTH + 0.5f) : kind >= 0;
}

// Each of these returns what is wrong, or NULL.
static const char *flaw_in_object(const platformer_object *object, int kind) {
    if (!is_in_reach(object->center) || !is_in_reach(object->travel)) return "level: an object is out of reach";
    if (!(least(object->size.x, object->size.y) >= LEAST_SIDE && within(object->size.x, LONGEST_SIDE) &&
          within(object->size.y, LONGEST_SIDE)))
        return "level: each object must be a rectangle with sides of 0.1 to 50 cells";
    if (travels(kind) && !(object->period >= LEAST_PERIOD && object->period <= MAX_PERIOD))
        return "level: a lift or a press needs a period of 0.5 to 600 s";
    return !travels(kind) || (object->phase >= 0 && object->phase <= 1) ? NULL : "level: a phase must be from 0 to 1";
}

static const char *flaw_in_terrain(skua_world *world, const platformer_level *level) {
    if (!plat_is_tile_map(world, level->terrain)) return "level: the terrain must be a tile map";
    skua_tile_map_info map = skua_shape_get_tile_map(world, level->terrain);
    skua_shape_info shape = skua_shape_get_info(world, level->terrain);
    skua_body_def body = skua_body_get(world, shape.body);
    if (map.cell_size.x != 1 || map.cell_size.y != 1 || body.type != SKUA_STATIC || body.angle != 0)
        return "level: the terrain must be static and upright, with cells of 1 m by 1 m";
    skua_vec2 corner = plus(body.position, map.origin);
    if (!is_in_reach(corner) || !is_in_reach(plus(corner, (skua_vec2){(float)map.columns, (float)-map.rows})))
        return "level: the terrain is out of reach";
    bool listed = counts_to(level->tile_count, PLATFORMER_MAX_TILES) && (level->tiles || !level->tile_count);
    return listed ? NULL : "level: the terrain may have up to 256 kinds of tile";
}

static const char *flaw_in_pools(const platformer_level *level) {
    int pools = 0;
    float area = 0;
    for (const platformer_object *pool = level->objects; pool < level->objects + level->object_count; pool++) {
        if (kind_of(pool) != PLATFORMER_POOL) continue;
        if (least(pool->size.x, pool->size.y) < LEAST_POOL_SIDE || pool->size.y > DEEPEST_POOL)
            return "level: a pool must be at least 0.5 cells wide, and from 0.5 to 8 deep";
        pools++, area += pool->size.x * pool->size.y;
    }
    bool fits = pools <= PLATFORMER_MAX_POOLS && area <= PLATFORMER_MAX_WATER;
    return fits ? NULL : "level: there may be up to 8 pools, which together cover up to 80 cells";
}

static const char *flaw_in_level(skua_world *world, const platformer_level *level) {
    const char *flaw = flaw_in_terrain(world, level);
    if (flaw) return flaw;
    int starts = 0, goals = 0, props = 0;
    for (int i = 0; level->objects && i < level->object_count; i++) {
        const platformer_object *object = &level->objects[i];
        int kind = kind_of(object);
        flaw = kind < 0 ? NULL : flaw_in_object(object, kind);
        if (flaw) return flaw;
        starts += kind == PLATFORMER_START, goals += kind == PLATFORMER_GOAL, props += props_in(object);
        if (props > PLATFORMER_MAX_PROPS) return "level: there may be up to 512 props, with each link of a rope";
    }
    if (starts != 1 || !goals) return "level: it needs one object of the class \"start\", and a \"goal\"";
    return flaw_in_pools(level);
}

static void build_walls(play *play) {
    skua_bounds bounds = play->bounds;
    skua_body walls = skua_body_create(play->world, &(skua_body_def){.type = SKUA_STATIC, .name = "walls"});
    if (!was_made(play, walls.id)) return;
    skua_box box = {{1, bounds.high.y - bounds.low.y + WALL_HEIGHT},
                    {0, (bounds.high.y + bounds.low.y + WALL_HEIGHT) / 2}};
    for (int side = 0; side < 2; side++) {
        box.center.x = side ? bounds.high.x + 0.5f : bounds.low.x - 0.5f;
        was_made(play, skua_shape_add_box(play->world, walls, &box, NULL).id);
    }
}

static void build_object(play *play, const platformer_object *object, int index) {
    int kind = kind_of(object);
    prop *made = &play->props[index];
    if (kind == PLATFORMER_ROPE) {
        plat_hang_rope(play, object, made, props_in(object));
        return;
    }
    *made = (prop){.center = object->center, .size = object->size, .kind = kind, .period = 1};
    if (travels(kind)) {
        made->travel = object->travel;
        made->period = (int32_t)(object->period * SECOND + 0.5f);
        made->phase = (int32_t)(object->phase * (float)made->period);
    }
    if (kind == PLATFORMER_START) play->course->checkpoint = index;
    plat_build_prop(play, made);
}

typedef struct request {
    const platformer_level *level;
    int seats;
} request;

static skua_result begin(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    const request *asked = context;
    const platformer_level *level = asked->level;
    const char *flaw = flaw_in_level(world, level);
    if (flaw) return skua_world_refuse(world, SKUA_BAD_FILE, flaw);
    int props = 0;
    for (int i = 0; i < level->object_count; i++) props += props_in(&level->objects[i]);
    skua_result result = skua_world_set(world, &(skua_world_def){.gravity = {0, -GRAVITY}, .hz = SECOND});
    if (result == SKUA_OK) result = skua_world_resize_data(world, data_size(asked->seats, props));
    if (result != SKUA_OK) return result;

    course *course = skua_world_get_data(world, NULL);
    *course = (struct course){0, RULES_VERSION, level->terrain, asked->seats, props, .level = level->number};
    for (int i = 0; i < level->tile_count; i++) course->tile_kinds[i] = kind_of_tile(&level->tiles[i]);
    play play = plat_view(world);
    build_walls(&play);
    for (int i = 0, index = 0; i < level->object_count && play.result == SKUA_OK; i++) {
        if (kind_of(&level->objects[i]) >= 0) build_object(&play, &level->objects[i], index);
        index += props_in(&level->objects[i]);
    }
    for (int index = 0; index < props && play.result == SKUA_OK; index++)
        if (play.props[index].kind == PLATFORMER_POOL) plat_fill_pool(&play, index);
    if (play.result == SKUA_OK) course->mark = COURSE_MARK; // half a level is no game
    return play.result;
}

skua_result platformer_start(skua_world *world, const platformer_level *level, int seats) {
    if (!level) return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "level: must be given");
    if (seats < 1 || seats > SKUA_MAX_SEATS)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "seats: must be from 1 to 64");
    if (skua_world_get_data(world, NULL))
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "world: it holds a game already");
    // A tick has the standard floating-point mode, whatever the host has set.
    return skua_world_tick(world, &(skua_game){.tick = begin, .context = &(request){level, seats}}, NULL, 0);
}
