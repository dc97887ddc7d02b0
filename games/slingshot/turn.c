// A tick: the input, the step, what came of it, and whether the turn or the level is over.
#include "game.h"

#include <string.h>

static const float CALM_SPEED = 0.3f;   // m/s; a piece slower than this is not worth waiting for
static const float SPLASH_SPEED = 1.5f; // m/s downwards, and ten times that is the loudest
static const float WATERLINE = 0.25f;   // m above the surface: a piece whose origin is lower is in the water
enum {
    MAX_POOLS = 16,                     // of the level's first generators are looked at for water
    DROWNING_TICKS = TICKS_A_SECOND,    // that a target lasts in water
    CALM_TICKS = TICKS_A_SECOND / 2,    // without motion end a turn
    QUIET_TICKS = 2 * TICKS_A_SECOND,   // without a happening end it too, once the birds are gone: swings never stop
    CLEARED_TICKS = 2 * TICKS_A_SECOND, // for the rubble to score after the last target
    BIRD_BONUS = 10000
};

typedef struct pools {
    skua_bounds regions[MAX_POOLS];
    int count;
} pools;

static pools find_pools(skua_world *world) {
    pools pools = {0};
    skua_generator generators[MAX_POOLS];
    int count = skua_world_get_generators(world, generators, MAX_POOLS);
    for (int i = 0; i < count && i < MAX_POOLS; i++) {
        skua_generator_def def = skua_generator_get(world, generators[i]);
        if (def.type != SKUA_GENERATOR_BUOYANCY || def.paused || def.body.id) continue;
        skua_bounds sea = {{-SKUA_MAX_COORDINATE, -SKUA_MAX_COORDINATE}, {SKUA_MAX_COORDINATE, def.height}};
        pools.regions[pools.count++] = def.everywhere ? sea : def.region;
    }
    return pools;
}

static bool holds(skua_bounds region, skua_vec2 point) {
    return point.x >= region.low.x && point.x <= region.high.x && point.y >= region.low.y;
}

static void soak(skua_world *world, game *game, const pools *pools, piece *piece, const skua_body_state *state) {
    bool was_wet = piece->flags & WET;
    piece->flags &= ~WET;
    for (const skua_bounds *pool = pools->regions; pool < pools->regions + pools->count; pool++) {
        if (!holds(*pool, state->position) || state->position.y > pool->high.y + WATERLINE) continue;
        piece->flags |= WET;
        if (!was_wet && state->velocity.y < -SPLASH_SPEED) {
            happening news = sling_about(world, piece, SLINGSHOT_SPLASHED);
            news.point.y = pool->high.y;
            news.strength = least(-state->velocity.y / (10 * SPLASH_SPEED), 1);
            sling_tell(game, news);
        }
        if (piece->kind == SLINGSHOT_TARGET) {
            skua_body_wake(world, piece->body);
            sling_harm(world, game, piece, piece->toughness / DROWNING_TICKS);
        }
        sling_land_bird(world, game, piece);
        return;
    }
}

// Deals with pieces that are in water or out of bounds, and says whether any is still on the move.
static bool watch_pieces(skua_world *world, game *game) {
    pools pools = find_pools(world);
    bool moving = false;
    FOR_PIECES (piece, game) {
        if (piece->kind == SLINGSHOT_GROUND || (piece->flags & (WAITING | DOOMED))) continue;
        skua_body_state state = skua_body_get_state(world, piece->body);
        moving |= piece->fuse && sling_kinds[piece->kind].reach > 0;
        if (!state.awake) continue;
        float spin_speed = most(state.angular_velocity, -state.angular_velocity) * piece->radius;
        moving |= length_of(state.velocity) + spin_speed > CALM_SPEED;
        // Everything else that goes up comes down.
        bool flown = piece->kind == SLINGSHOT_BALLOON && state.position.y > game->bounds.high.y;
        if (flown || !holds(game->bounds, state.position))
            sling_destroy(world, game, piece);
        else
            soak(world, game, &pools, piece, &state);
        if (piece->body.id == game->bird.id && !(piece->flags & STRUCK)) game->focus = state.position;
    }
    return moving;
}

static void finish(skua_world *world, game *game, slingshot_phase phase) {
    FOR_PIECES (bird, game) {
        if (!(bird->flags & WAITING)) continue;
        happening news = sling_about(world, bird, SLINGSHOT_BONUS);
        news.points = BIRD_BONUS;
        sling_tell(game, news);
    }
    game->phase = phase;
    game->bird = (skua_body){0};
    sling_tell(game, (happening){.point = game->focus, .strength = 1, .type = SLINGSHOT_FINISHED});
}

static void end_turn(skua_world *world, game *game) {
    FOR_PIECES (bird, game) {
        if (is_bird(bird->kind) && !(bird->flags & WAITING)) sling_destroy(world, game, bird);
    }
    sling_clear_away(world, game);
    game->turn_ticks = game->struck_ticks = game->calm_ticks = game->quiet_ticks = game->cleared_ticks = 0;
    if (sling_count_targets(game) == 0)
        finish(world, game, SLINGSHOT_WON);
    else if (game->shots == game->birds)
        finish(world, game, SLINGSHOT_LOST);
    else
        sling_load_bird(world, game);
}

static bool turn_is_over(game *game, bool moving) {
    bool birds_out = false;
    FOR_PIECES (piece, game) birds_out |= is_bird(piece->kind) && !(piece->flags & WAITING);
    // The last bird's turn decides the level, so it waits for everything that might still topple.
    bool may_hurry = !birds_out && game->shots < game->birds;
    game->turn_ticks++;
    game->struck_ticks += game->struck_ticks > 0;
    game->calm_ticks = moving ? 0 : game->calm_ticks + 1;
    game->quiet_ticks = game->happening_count || !may_hurry ? 0 : game->quiet_ticks + 1;
    game->cleared_ticks += sling_count_targets(game) == 0;
    return game->calm_ticks >= CALM_TICKS || game->quiet_ticks >= QUIET_TICKS || game->cleared_ticks >= CLEARED_TICKS ||
           game->turn_ticks >= MAX_TURN_TICKS || game->struck_ticks >= MAX_TURN_TICKS;
}

skua_result sling_advance(skua_world *world, game *game, slingshot_input input) {
    memset(game->happenings, 0, game->happening_count * sizeof *game->happenings);
    game->happening_count = 0;
    skua_result result = SKUA_OK;
    if (input.action == SLINGSHOT_LAUNCH) result = sling_launch(world, game, input.pull);
    if (input.action == SLINGSHOT_TAP) result = sling_tap(world, game);
    if (result == SKUA_OK) result = skua_world_step(world, 1.0f / TICKS_A_SECOND);
    if (result != SKUA_OK) return result;

    sling_take_hits(world, game);
    result = sling_burn_fuses(world, game);
    bool moving = watch_pieces(world, game);
    sling_clear_away(world, game);
    // The last target may also fall late, while the next bird waits.
    if (game->phase == SLINGSHOT_FLYING ? turn_is_over(game, moving)
                                        : game->phase == SLINGSHOT_AIMING && sling_count_targets(game) == 0)
        end_turn(world, game);
    return result;
}
