// Damage from hits and blasts. A piece that is destroyed is only marked, until the tick clears it away.
#include "game.h"

static const float HARMLESS_SPEED = 0.9f; // m/s of each impact that does no damage, so that settling does none
static const float PREY_FACTOR = 2.5f;    // of a bird's damage to what it is best against
static const float FOLLOW_THROUGH = 0.7f; // the share of a blow's unspent impulse that the striker gets back
static const float LOUDEST_HIT = 60;      // J
static const float FOCUS_PULL = 0.2f;     // the share of the way that the camera's focus moves to each breakage
static const float BLAST_IMPULSE = 4.5f;  // N·s/m
// The joules that a blast deals within a third of its reach, two thirds, and all of it.
static const float BLAST_DAMAGE[] = {260, 70, 14};
enum {
    BLAST_RINGS = sizeof BLAST_DAMAGE / sizeof *BLAST_DAMAGE,
    MAX_BLAST_SHAPES = 1024,
    EXPLOSIVE_FUSE = 8, // ticks, so that a chain of blasts can be followed by eye
    DAMAGE_POINTS = 10  // for each tenth of a piece's health
};

static bool can_break(const piece *piece) { return piece->toughness > 0 && piece->health > 0; }

void sling_destroy(skua_world *world, game *game, piece *piece) {
    if (piece->flags & DOOMED) return;
    piece->flags |= DOOMED;
    piece->health = 0;
    happening news = sling_about(world, piece, is_bird(piece->kind) ? SLINGSHOT_VANISHED : SLINGSHOT_BROKE);
    news.points = sling_kinds[piece->kind].points;
    sling_tell(game, news);
    if (game->phase == SLINGSHOT_FLYING && !is_bird(piece->kind))
        game->focus = plus(game->focus, times(minus(news.point, game->focus), FOCUS_PULL));
}

void sling_harm(skua_world *world, game *game, piece *piece, float joules) {
    if (!can_break(piece)) return;
    piece->health = most(piece->health - joules / piece->toughness, 0);
    if (piece->health > 0) return;
    if (piece->kind == SLINGSHOT_EXPLOSIVE)
        piece->fuse = EXPLOSIVE_FUSE;
    else
        sling_destroy(world, game, piece);
}

static float factor_against(const piece *striker, const piece *struck) {
    return striker && (int)sling_kinds[striker->kind].prey == struck->kind ? PREY_FACTOR : 1;
}

// `onward` is the way that the striker was going.
static void take_blow(skua_world *world, game *game, const skua_hit_event *hit, piece *struck, const piece *striker,
                      skua_vec2 onward) {
    if (!struck || (struck->flags & DOOMED)) return;
    // An impulse J that stops a closing speed v takes J v / 2 of kinetic energy.
    float joules = most(hit->impulse, 0) * most(hit->speed - HARMLESS_SPEED, 0) / 2 * factor_against(striker, struck);
    float health = struck->health;
    sling_harm(world, game, struck, joules);
    if (struck->flags & DOOMED) {
        // The solver took the piece for solid. What breaking it did not use up is given back, so birds smash through.
        float unspent = most(1 - health * struck->toughness / joules, 0);
        if (striker)
            skua_body_apply_impulse(world, striker->body, times(onward, hit->impulse * unspent * FOLLOW_THROUGH));
    } else if (struck->kind != SLINGSHOT_GROUND) {
        happening news = sling_about(world, struck, SLINGSHOT_HIT);
        news.point = hit->point;
        news.strength = __builtin_sqrtf(least(joules / LOUDEST_HIT, 1));
        news.points = DAMAGE_POINTS * (int)(10 * (health - struck->health));
        sling_tell(game, news);
    }
}

void sling_take_hits(skua_world *world, game *game) {
    skua_events events = skua_world_get_events(world);
    for (int i = 0; i < events.contact_begin_count; i++) {
        sling_land_bird(world, game, sling_find(game, events.contact_begins[i].body_a));
        sling_land_bird(world, game, sling_find(game, events.contact_begins[i].body_b));
    }
    for (int i = 0; i < events.hit_count; i++) {
        const skua_hit_event *hit = &events.hits[i];
        piece *a = sling_find(game, hit->pair.body_a), *b = sling_find(game, hit->pair.body_b);
        take_blow(world, game, hit, b, a, hit->normal);
        take_blow(world, game, hit, a, b, times(hit->normal, -1));
    }
    for (int i = 0; i < events.break_count; i++) {
        // The joint is gone, and its anchors with it, so the snap is shown on what it held.
        const piece *held = sling_find(game, events.breaks[i].b.id ? events.breaks[i].b : events.breaks[i].a);
        if (held) sling_tell(game, sling_about(world, held, SLINGSHOT_SNAPPED));
    }
}

// False if memory ran out.
static bool explode(skua_world *world, game *game, piece *bomb) {
    happening news = sling_about(world, bomb, SLINGSHOT_EXPLODED);
    news.radius = sling_kinds[bomb->kind].reach;
    news.points = sling_kinds[bomb->kind].points;
    bomb->flags |= DOOMED;
    bomb->health = 0;
    sling_tell(game, news);
    if (game->phase == SLINGSHOT_FLYING) game->focus = news.point;

    bool reached[SLINGSHOT_MAX_PIECES] = {0};
    for (int ring = 0; ring < BLAST_RINGS; ring++) {
        skua_shape shapes[MAX_BLAST_SHAPES];
        skua_probe disc = {.position = news.point, .radius = news.radius * (ring + 1) / BLAST_RINGS};
        int count = skua_query_overlap_shape(world, &disc, NULL, shapes, MAX_BLAST_SHAPES);
        if (count < 0 && lacked_memory(world)) return false;
        for (int i = 0; i < count && i < MAX_BLAST_SHAPES; i++) {
            piece *piece = sling_find(game, skua_shape_get_info(world, shapes[i]).body);
            if (!piece || reached[piece - game->pieces]) continue;
            reached[piece - game->pieces] = true;
            sling_harm(world, game, piece, BLAST_DAMAGE[ring] * factor_against(bomb, piece));
        }
    }
    skua_explosion blast = {news.point, .radius = news.radius / 2, .falloff = news.radius,
                            .impulse_per_meter = BLAST_IMPULSE};
    return skua_world_explode(world, &blast) != SKUA_OUT_OF_MEMORY;
}

skua_result sling_burn_fuses(skua_world *world, game *game) {
    FOR_PIECES (piece, game) {
        if (!piece->fuse || (piece->flags & (DOOMED | WAITING))) continue;
        if (--piece->fuse > 0) continue;
        if (sling_kinds[piece->kind].reach == 0)
            sling_destroy(world, game, piece);
        else if (!explode(world, game, piece))
            return SKUA_OUT_OF_MEMORY;
    }
    return SKUA_OK;
}

void sling_clear_away(skua_world *world, game *game) {
    int kept = 0;
    FOR_PIECES (next, game) {
        if (!(next->flags & DOOMED)) {
            game->pieces[kept++] = *next;
            continue;
        }
        if (next->body.id == game->bird.id) game->bird = (skua_body){0};
        skua_body_destroy(world, next->body);
    }
    while (game->piece_count > kept) game->pieces[--game->piece_count] = (piece){0};
}
