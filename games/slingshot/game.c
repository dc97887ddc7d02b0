// The kinds of piece, and the game data: checking it, and its small services.
#include "game.h"

#include <stdarg.h>
#include <stdio.h>

const kind_rules sling_kinds[KIND_COUNT] = {
    [SLINGSHOT_NOTHING] = {""},
    [SLINGSHOT_GROUND] = {"ground"},
    [SLINGSHOT_IRON] = {"iron"},
    [SLINGSHOT_WOOD] = {"wood", .toughness = 60, .points = 500},
    [SLINGSHOT_GLASS] = {"glass", .toughness = 22, .points = 300},
    [SLINGSHOT_STONE] = {"stone", .toughness = 200, .points = 800},
    [SLINGSHOT_TARGET] = {"target", .toughness = 8, .points = 5000, .round = true},
    [SLINGSHOT_EXPLOSIVE] = {"explosive", .toughness = 9, .points = 1000, .reach = 3.9f},
    [SLINGSHOT_BALLOON] = {"balloon", .toughness = 0.01f, .points = 300, .round = true},
    [SLINGSHOT_DASHER] = {"dasher", .prey = SLINGSHOT_WOOD, .round = true},
    [SLINGSHOT_SPLITTER] = {"splitter", .prey = SLINGSHOT_GLASS, .round = true},
    [SLINGSHOT_BOMBER] = {"bomber", .reach = 3.0f, .prey = SLINGSHOT_STONE, .round = true},
};

static const float SLING_HEIGHT = 2.4f; // m from the foot to the pouch
static const skua_slingshot SLING = {.max_pull = 1.8f, .max_speed = 21, .min_pull = 0.3f}; // it carries 45 m

skua_result sling_refuse(skua_error *error, skua_result code, const char *format, ...) {
    if (!error) return code;
    *error = (skua_error){.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return code;
}

skua_result sling_relay(skua_world *world, skua_result result, skua_error *error) {
    if (result != SKUA_OK && error) *error = *skua_world_get_error(world);
    return result;
}

static bool spans(float value, float limit) { return value >= 0 && value <= limit; }

// Each of these returns what is wrong, or NULL.
static const char *flaw_in_piece(skua_world *world, const piece *piece) {
    if (piece->kind < SLINGSHOT_GROUND || piece->kind >= KIND_COUNT) return "a piece is of no known kind";
    if (!skua_body_exists(world, piece->body)) return "a piece's body is gone";
    if (piece->flags & ~(is_bird(piece->kind) ? WAITING | STRUCK | WET : WET)) return "a piece has unknown flags";
    if (!spans(piece->health, 1) || !spans(piece->toughness, SKUA_MAX_MAGNITUDE))
        return "a piece's health is out of range";
    bool circle_fits = piece->radius >= SKUA_MIN_SIZE && piece->radius <= SKUA_MAX_COORDINATE;
    if (sling_kinds[piece->kind].round ? !circle_fits : !spans(piece->radius, SKUA_MAX_MAGNITUDE))
        return "a piece's size is out of range";
    return counts_to(piece->fuse, MAX_TURN_TICKS) ? NULL : "a piece's fuse is out of range";
}

static const char *flaw_in_happening(const happening *news) {
    bool sound = news->type >= SLINGSHOT_LAUNCHED && news->type <= SLINGSHOT_FINISHED && news->kind < KIND_COUNT &&
                 within(length_of(news->point) + length_of(news->velocity), SKUA_MAX_MAGNITUDE) &&
                 spans(news->radius, SKUA_MAX_MAGNITUDE) && spans(news->strength, 1) &&
                 counts_to(news->points, MAX_SCORE);
    return sound ? NULL : "a happening is out of range";
}

static const char *flaw_in_totals(const game *game) {
    if (game->phase < SLINGSHOT_AIMING || game->phase > SLINGSHOT_LOST) return "the phase is unknown";
    if (!counts_to(game->piece_count, SLINGSHOT_MAX_PIECES)) return "the count of pieces is out of range";
    if (!counts_to(game->happening_count, SLINGSHOT_MAX_HAPPENINGS)) return "the count of happenings is out of range";
    if (!counts_to(game->birds, SLINGSHOT_MAX_BIRDS) || !counts_to(game->shots, game->birds))
        return "the count of birds is out of range";
    if (!counts_to(game->targets, SLINGSHOT_MAX_PIECES)) return "the count of targets is out of range";
    if (!counts_to(game->score, MAX_SCORE) || !counts_to(game->three_stars, MAX_SCORE) ||
        !counts_to(game->two_stars, game->three_stars))
        return "a score is out of range";
    const int32_t clocks[] = {game->turn_ticks, game->struck_ticks, game->calm_ticks, game->quiet_ticks,
                              game->cleared_ticks};
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++)
        if (!counts_to(clocks[i], MAX_TURN_TICKS)) return "a count of ticks is out of range";
    bool placed = in_reach(game->bounds.low) && in_reach(game->bounds.high) && in_reach(game->foot) &&
                  within(length_of(game->focus), SKUA_MAX_MAGNITUDE);
    return placed ? NULL : "a place is out of range";
}

static const char *flaw_in_game(skua_world *world, game *game) {
    const char *flaw = flaw_in_totals(game);
    int waiting = 0;
    for (int i = 0; !flaw && i < game->piece_count; i++) {
        flaw = flaw_in_piece(world, &game->pieces[i]);
        waiting += (game->pieces[i].flags & WAITING) != 0;
    }
    for (int i = 0; !flaw && i < game->happening_count; i++) flaw = flaw_in_happening(&game->happenings[i]);
    if (flaw) return flaw;
    if (waiting != game->birds - game->shots) return "the birds that wait do not match the shots taken";
    const piece *bird = sling_find(game, game->bird);
    if (game->bird.id && !(bird && is_bird(bird->kind))) return "the present bird is not a bird";
    bool loaded = bird && (bird->flags & WAITING);
    return loaded == (game->phase == SLINGSHOT_AIMING) ? NULL : "the sling does not match the phase";
}

skua_result sling_open(skua_world *world, game **out, skua_error *error) {
    *out = NULL;
    if (!world) return sling_refuse(error, SKUA_BAD_ARGUMENT, "world: is NULL");
    size_t size = 0;
    game *game = skua_world_get_data(world, &size);
    if (size == 0) return sling_refuse(error, SKUA_BAD_ARGUMENT, "the world holds no game: call slingshot_start");
    if (size < 2 * sizeof(uint32_t) || game->mark != GAME_MARK)
        return sling_refuse(error, SKUA_BAD_FILE, "the world's game data is not the slingshot game's");
    if (game->version != RULES_VERSION)
        return sling_refuse(error, SKUA_UNSUPPORTED, "the game was played by version %u of the rules, and these are %d",
                            (unsigned)game->version, RULES_VERSION);
    const char *flaw = size == sizeof *game ? flaw_in_game(world, game) : "it has the wrong size";
    if (flaw) return sling_refuse(error, SKUA_BAD_FILE, "the game data is damaged: %s", flaw);
    *out = game;
    return SKUA_OK;
}

skua_result sling_run(skua_world *world, skua_result (*work)(void *, skua_world *, const void *, size_t),
                      void *context) {
    return skua_world_tick(world, &(skua_game){"slingshot", RULES_VERSION, work, context}, NULL, 0);
}

piece *sling_find(game *game, skua_body body) {
    FOR_PIECES (piece, game) {
        if (piece->body.id == body.id) return piece;
    }
    return NULL;
}

int sling_count_targets(game *game) {
    int count = 0;
    FOR_PIECES (piece, game) count += piece->kind == SLINGSHOT_TARGET;
    return count;
}

skua_slingshot sling_of(const game *game) {
    skua_slingshot sling = SLING;
    sling.rest = plus(game->foot, (skua_vec2){0, SLING_HEIGHT});
    return sling;
}

happening sling_about(skua_world *world, const piece *piece, slingshot_happening_type type) {
    skua_body_state state = skua_body_get_state(world, piece->body);
    return (happening){piece->body,   state.position, state.velocity,     piece->radius,
                       .strength = 1, .type = type,   .kind = piece->kind};
}

// Hits are many and slight, so they make way for everything else.
static float weight_of(const happening *news) { return news->type == SLINGSHOT_HIT ? news->strength : news->type; }

void sling_tell(game *game, happening news) {
    if (game->phase >= SLINGSHOT_WON) news.points = 0;
    game->score = game->score > MAX_SCORE - news.points ? MAX_SCORE : game->score + news.points;
    if (game->happening_count < SLINGSHOT_MAX_HAPPENINGS) {
        game->happenings[game->happening_count++] = news;
        return;
    }
    happening *slightest = game->happenings;
    for (int i = 1; i < SLINGSHOT_MAX_HAPPENINGS; i++)
        if (weight_of(&game->happenings[i]) < weight_of(slightest)) slightest = &game->happenings[i];
    if (weight_of(&news) > weight_of(slightest)) *slightest = news;
}
