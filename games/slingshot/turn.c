// A tick: the input, the step, what came of it, and whether the turn or the level is over.
#include "game.h"

#include <string.h>

static const float CALM_SPEED = 0.3f;  // m/s; a piece or a flood slower than this is not worth waiting for
static const float FLOOD_LEAD = 3;     // s of its motion that the camera's focus is ahead of a flood's middle
static const float FLOOD_PULL = 0.04f; // the share of the way there that it moves in a tick
enum {
    CALM_TICKS = TICKS_A_SECOND / 2,    // without motion end a turn
    QUIET_TICKS = 2 * TICKS_A_SECOND,   // without a happening end it too, once the birds are gone: swings never stop
    CLEARED_TICKS = 2 * TICKS_A_SECOND, // for the rubble to score after the last target
    BIRD_BONUS = 10000
};

// Deals with pieces that are in water or out of bounds, and says whether any is still on the move.
static bool watch_pieces(skua_world *world, game *game) {
    waters waters = sling_find_waters(world);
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
            sling_soak(world, game, &waters, piece, &state);
        // A flood may reach a target just as it slows down.
        moving |= waters.has_particles && piece->kind == SLINGSHOT_TARGET && piece->flags & WET;
        if (piece->body.id == game->bird.id && !(piece->flags & STRUCK)) game->focus = state.position;
    }
    return moving;
}

// Says whether the particles are on the move. Once the bird has landed, they are what there is to see.
static bool watch_flood(skua_world *world, game *game) {
    if (!skua_world_get_stats(world).awake_particles) return false;
    skua_amount flood = skua_particles_measure(world, NULL);
    if (flood.speed <= CALM_SPEED) return false;
    skua_vec2 front = plus(flood.center, times(flood.velocity, FLOOD_LEAD));
    if (game->struck_ticks) game->focus = plus(game->focus, times(minus(front, game->focus), FLOOD_PULL));
    return true;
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

static bool turn_is_over(game *game, bool moving, bool flooding) {
    bool birds_out = false;
    FOR_PIECES (piece, game) birds_out |= is_bird(piece->kind) && !(piece->flags & WAITING);
    // The last bird's turn decides the level, so it waits for everything that might still topple.
    bool may_hurry = !birds_out && !flooding && game->shots < game->birds;
    game->turn_ticks++;
    game->struck_ticks += game->struck_ticks > 0;
    game->calm_ticks = moving || flooding ? 0 : game->calm_ticks + 1;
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
    if (result == SKUA_OK) result = sling_drain(world, game);
    // The last target may also fall late, while the next bird waits.
    if (game->phase == SLINGSHOT_FLYING ? turn_is_over(game, moving, watch_flood(world, game))
                                        : game->phase == SLINGSHOT_AIMING && sling_count_targets(game) == 0)
        end_turn(world, game);
    return result;
}
