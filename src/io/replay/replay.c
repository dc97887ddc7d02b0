// Opening a replay, matching it with a game, and reporting what it holds.
#include "io/replay/replay.h"

#include "base/error.h"
#include "game/commands.h"
#include "io/json/unicode.h"

#include <string.h>

skua_result sk_replay_refuse(skua_replay *replay, skua_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sk_error_set_list(&replay->error, code, format, arguments);
    va_end(arguments);
    if (replay->host.on_error) replay->host.on_error(replay->host.error_context, &replay->error);
    return code;
}

// Returns what is wrong with the arguments, or NULL.
static const char *fault_in(const void *bytes, size_t size, const skua_replay_options *options) {
    if (!bytes && size) return "bytes is NULL, but size is not 0";
    if (!options->host.allocator.allocate != !options->host.allocator.release)
        return "host.allocator needs both allocate and release, or neither";
    if (options->game_count < 0) return "game_count is negative";
    if (options->game_count && !options->games) return "games is NULL, but game_count is not 0";
    for (int i = 0; i < options->game_count; i++)
        if (!options->games[i].name || !options->games[i].tick) return "each of the games needs a name and a tick";
    return NULL;
}

// Returns the game with the replay's name and rules, or else one with its name, or else NULL.
static const skua_game *closest_game(const skua_replay *replay, const skua_replay_options *options) {
    const skua_game *closest = NULL;
    for (int i = 0; i <= options->game_count; i++) {
        const skua_game *game = i < options->game_count ? &options->games[i] : skua_plain_game();
        if (strcmp(game->name, replay->game_name) != 0) continue;
        if (game->rules_version == replay->info.rules_version) return game;
        closest = game;
    }
    return closest;
}

static void choose_game(skua_replay *replay, const skua_replay_options *options) {
    const skua_game *game = closest_game(replay, options);
    excerpt name = sk_excerpt(replay->game_name, strlen(replay->game_name));
    if (!game)
        sk_error_set(&replay->obstacle, SKUA_UNSUPPORTED, "this program does not have the game \"%s\"", name.text);
    else if (game->rules_version != replay->info.rules_version)
        sk_error_set(&replay->obstacle, SKUA_UNSUPPORTED,
                     "it was recorded with rules version %llu of \"%s\", and this program has version %llu",
                     printable(replay->info.rules_version), name.text, printable(game->rules_version));
    else
        replay->game = (skua_game){.tick = game->tick, .context = game->context};
    if (!replay->game.tick) return;
    replay->info.playable = replay->info.simulation_version == SKUA_SIMULATION_VERSION;
    replay->info.approximate = !replay->info.playable;
    if (replay->info.approximate)
        sk_error_set(&replay->obstacle, SKUA_UNSUPPORTED,
                     "it was recorded with simulation version %llu, and this Skua has version %d",
                     printable(replay->info.simulation_version), SKUA_SIMULATION_VERSION);
}

static void free_index(skua_replay *replay) {
    ARRAY_FREE(&replay->heap, replay->ticks);
    ARRAY_FREE(&replay->heap, replay->keyframes);
}

skua_replay *skua_replay_open(const void *bytes, size_t size, const skua_replay_options *options, skua_error *error) {
    static const skua_replay_options defaults = {0};
    if (!options) options = &defaults;
    // Built on the stack, so that there is somewhere to record a refusal before anything is allocated.
    skua_replay draft = {.host = options->host, .heap = sk_heap_make(options->host.allocator)}, *replay = NULL;
    const char *fault = fault_in(bytes, size, options);
    if (fault) {
        sk_replay_refuse(&draft, SKUA_BAD_ARGUMENT, "%s", fault);
    } else if (sk_replay_read(&draft, bytes, size) == SKUA_OK) {
        choose_game(&draft, options);
        draft.position = draft.info.first_tick;
        if (draft.info.playable) draft.position_hash = tick_at(&draft, draft.position)->hash;
        replay = sk_allocate(&draft.heap, sizeof *replay);
        if (!replay) sk_replay_refuse(&draft, SKUA_OUT_OF_MEMORY, "no memory to open the replay");
    }
    if (error) *error = draft.error;
    if (replay)
        *replay = draft;
    else
        free_index(&draft);
    return replay;
}

void skua_replay_close(skua_replay *replay) {
    if (!replay) return;
    free_index(replay);
    heap heap = replay->heap;
    sk_release(&heap, replay);
}

const skua_error *skua_replay_get_error(skua_replay *replay) {
    static const skua_error no_replay = {SKUA_BAD_ARGUMENT, 0, 0, "replay is NULL: was its opening refused?"};
    return replay ? &replay->error : &no_replay;
}

skua_replay_info skua_replay_get_info(skua_replay *replay) {
    if (!replay) return (skua_replay_info){.game = "", .obstacle = skua_replay_get_error(NULL)->message};
    skua_replay_info info = replay->info;
    info.game = replay->game_name;
    info.obstacle = replay->obstacle.message;
    return info;
}

static bool check_list(skua_replay *replay, const void *out, int capacity) {
    return replay &&
           ((capacity >= 0 && (out || !capacity)) ||
            !sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "capacity is negative, or out is NULL and capacity is not 0"));
}

static int list_keyframes(skua_replay *replay, bool only_changes, uint64_t *out, int capacity) {
    if (!check_list(replay, out, capacity)) return 0;
    int count = 0;
    for (int i = 0; i < replay->info.keyframes; i++) {
        uint64_t tick = replay->keyframes.items[i].tick;
        if (only_changes && !tick_at(replay, tick)->is_change) continue;
        if (count < capacity) out[count] = tick;
        count++;
    }
    return count;
}

int skua_replay_get_keyframes(skua_replay *replay, uint64_t *out, int capacity) {
    return list_keyframes(replay, false, out, capacity);
}

int skua_replay_get_changes(skua_replay *replay, uint64_t *out, int capacity) {
    return list_keyframes(replay, true, out, capacity);
}

int skua_replay_get_commands(skua_replay *replay, uint64_t tick, skua_command *out, int capacity) {
    if (!check_list(replay, out, capacity) || !sk_replay_check_tick(replay, tick)) return 0;
    return sk_list_commands(commands_of(tick_at(replay, tick)), out, capacity);
}

bool sk_replay_check_tick(skua_replay *replay, uint64_t tick) {
    const skua_replay_info *info = &replay->info;
    if (tick >= info->first_tick && tick <= info->last_tick) return true;
    sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "there is no tick %llu; the replay holds ticks %llu to %llu%s",
                     printable(tick), printable(info->first_tick), printable(info->last_tick),
                     info->cut ? ", where it is cut short" : "");
    return false;
}

skua_bytes skua_replay_get_input(skua_replay *replay, uint64_t tick) {
    return replay && sk_replay_check_tick(replay, tick) ? tick_at(replay, tick)->input : (skua_bytes){0};
}

uint64_t skua_replay_get_hash(skua_replay *replay, uint64_t tick) {
    return replay && sk_replay_check_tick(replay, tick) ? tick_at(replay, tick)->hash : 0;
}

const keyframe *sk_replay_keyframe_before(const skua_replay *replay, uint64_t tick) {
    const keyframe *first = replay->keyframes.items;
    for (uint32_t count = replay->keyframes.count; count > 1; count -= count / 2)
        if (first[count / 2].tick <= tick) first += count / 2;
    return first;
}
