// Water, which is either a region of buoyancy or the particles of a fluid, and what it does to pieces beyond pushing
// them. Decoration is never read.
#include "game.h"

static const float SPLASH_SPEED = 1.5f; // m/s down into the water, and ten times that is the loudest
static const float WATERLINE = 0.25f;   // m above the surface: a piece whose origin is lower is in the water
static const float WET_REACH = 0.3f;    // m round a circle in which particles count: two or three layers of them
static const float AWASH_SHARE = 0.2f;  // of that ring. A target that floats has a third, and one in a puddle a tenth
static const float TANK_SHARE = 0.25f;  // of a piece's bounding box
static const float PI = 3.14159265f;
enum {
    DROWNING_TICKS = TICKS_A_SECOND,     // that a target lasts in water
    SETTLING_TICKS = 10 * TICKS_A_SECOND // at most; a tank takes half of that
};

// A fill starts as a lattice that bears no weight, and would be seen to bounce.
skua_result sling_settle(skua_world *world) {
    skua_result result = SKUA_OK;
    for (int tick = 0; tick < SETTLING_TICKS && result == SKUA_OK && skua_world_get_stats(world).awake_particles;
         tick++)
        result = skua_world_step(world, 1.0f / TICKS_A_SECOND);
    return result;
}

waters sling_find_waters(skua_world *world) {
    waters waters = {.has_particles = skua_world_get_stats(world).particles > 0};
    skua_generator generators[MAX_POOLS];
    int count = skua_world_get_generators(world, generators, MAX_POOLS);
    for (int i = 0; i < count && i < MAX_POOLS; i++) {
        skua_generator_def def = skua_generator_get(world, generators[i]);
        if (def.type != SKUA_GENERATOR_BUOYANCY || def.paused || def.body.id) continue;
        skua_bounds sea = {{-SKUA_MAX_COORDINATE, -SKUA_MAX_COORDINATE}, {SKUA_MAX_COORDINATE, def.height}};
        waters.pools[waters.pool_count++] = def.everywhere ? sea : def.region;
    }
    return waters;
}

// All zeros if there is too little to count.
static skua_amount water_round(skua_world *world, skua_vec2 center, float radius) {
    float reach = radius + WET_REACH;
    if (!in_reach(center) || reach > SKUA_MAX_COORDINATE) return (skua_amount){0};
    skua_amount water = skua_particles_measure(world, &(skua_selection){.region = {.center = center, .radius = reach}});
    return water.area >= AWASH_SHARE * PI * (reach * reach - radius * radius) ? water : (skua_amount){0};
}

bool sling_is_awash(skua_world *world, skua_vec2 center, float radius) {
    return water_round(world, center, radius).count > 0;
}

bool sling_holds_water(skua_world *world, const piece *piece) {
    skua_shape shapes[MAX_PIECE_SHAPES];
    int count = skua_body_get_shapes(world, piece->body, shapes, MAX_PIECE_SHAPES);
    if (count < 1) return false;
    skua_bounds box = skua_shape_get_info(world, shapes[0]).bounds;
    for (int i = 1; i < count && i < MAX_PIECE_SHAPES; i++) {
        skua_bounds more = skua_shape_get_info(world, shapes[i]).bounds;
        box.low = (skua_vec2){least(box.low.x, more.low.x), least(box.low.y, more.low.y)};
        box.high = (skua_vec2){most(box.high.x, more.high.x), most(box.high.y, more.high.y)};
    }
    skua_vec2 size = minus(box.high, box.low);
    return skua_particles_measure(world, &(skua_selection){.region = {box}}).area > TANK_SHARE * size.x * size.y;
}

// `speed` is the piece's, down into the water, and `surface` the height of that.
static void wet(skua_world *world, game *game, piece *piece, float speed, float surface) {
    if (!(piece->flags & WET) && speed > SPLASH_SPEED) {
        happening news = sling_about(world, piece, SLINGSHOT_SPLASHED);
        news.point.y = surface;
        news.strength = least(speed / (10 * SPLASH_SPEED), 1);
        sling_tell(game, news);
    }
    piece->flags |= WET;
    if (piece->kind == SLINGSHOT_TARGET) {
        skua_body_wake(world, piece->body);
        sling_harm(world, game, piece, piece->toughness / DROWNING_TICKS);
    }
    sling_land_bird(world, game, piece);
}

void sling_soak(skua_world *world, game *game, const waters *waters, piece *piece, const skua_body_state *state) {
    for (const skua_bounds *pool = waters->pools; pool < waters->pools + waters->pool_count; pool++) {
        if (!holds(*pool, state->position) || state->position.y > pool->high.y + WATERLINE) continue;
        wet(world, game, piece, -state->velocity.y, pool->high.y);
        return;
    }
    // Particles make their own splash round a block, so only the creatures need to know of them.
    bool cares = waters->has_particles && (piece->kind == SLINGSHOT_TARGET || is_bird(piece->kind));
    skua_amount water = cares ? water_round(world, state->position, piece->radius) : (skua_amount){0};
    if (water.count)
        wet(world, game, piece, length_of(minus(state->velocity, water.velocity)), water.center.y);
    else
        piece->flags &= ~WET;
}

skua_result sling_drain(skua_world *world, const game *game) {
    if (!skua_world_get_stats(world).awake_particles) return SKUA_OK;
    skua_bounds kept = {game->bounds.low, {game->bounds.high.x, SKUA_MAX_COORDINATE}};
    int removed = skua_particles_remove(world, &(skua_selection){.region = {kept}, .outside = true});
    return removed < 0 && lacked_memory(world) ? SKUA_OUT_OF_MEMORY : SKUA_OK;
}
