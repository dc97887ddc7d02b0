// skua replay: verifies or plays a replay, lists its keyframes, or shows the world at one of its ticks.
#include "commands.h"
#include "escape.h"
#include "files.h"
#include "games.h"
#include "program.h"
#include "report.h"
#include "stopwatch.h"
#include "streams.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct viewing {
    simulation simulation;
    int64_t tick;
    bool has_tick, lists_keyframes, must_verify, json;

    skua_replay *replay;
    skua_replay_info info;
    uint64_t tick_at_zero; // the tick at which the present world's step count would be 0
    text out;
    bool differs; // a tick did not match the recording
} viewing;

static void add_summary(viewing *viewing) {
    text *out = &viewing->out;
    const skua_replay_info *info = &viewing->info;
    text_add_escaped(out, simulation_title(&viewing->simulation), FOR_TERMINAL);
    text_add(out, ": game \"");
    text_add_escaped(out, info->game, FOR_TERMINAL);
    text_format(out,
                "\", rules version %" PRIu32 ", simulation version %" PRIu32 "\nticks %" PRIu64 " to %" PRIu64 "%s, ",
                info->rules_version, info->simulation_version, info->first_tick, info->last_tick,
                info->cut ? " (cut short)" : "");
    add_count(out, info->keyframes, "keyframe\n", "keyframes\n");
}

static void add_keyframes(viewing *viewing) {
    uint64_t *ticks = reallocate(NULL, (size_t)viewing->info.keyframes, sizeof *ticks);
    for (int i = 0, count = skua_replay_get_keyframes(viewing->replay, ticks, viewing->info.keyframes); i < count;
         i++) {
        uint64_t hash = skua_replay_get_hash(viewing->replay, ticks[i]);
        if (viewing->json)
            text_format(&viewing->out, "%s{\"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"}", i ? ", " : "",
                        ticks[i], hash);
        else
            text_format(&viewing->out, "keyframe at tick %" PRIu64 ", hash %016" PRIx64 "\n", ticks[i], hash);
    }
    free(ticks);
}

// Leaves the object open.
static void add_json_summary(viewing *viewing) {
    text *out = &viewing->out;
    const skua_replay_info *info = &viewing->info;
    text_format(out, "{\"format_version\": %" PRIu32 ", \"simulation_version\": %" PRIu32, info->format_version,
                info->simulation_version);
    add_json_text(out, "game", info->game);
    text_format(out, ", \"rules_version\": %" PRIu32 ", \"first_tick\": %" PRIu64 ", \"last_tick\": %" PRIu64,
                info->rules_version, info->first_tick, info->last_tick);
    text_format(out, ", \"cut\": %s, \"playable\": %s, \"approximate\": %s, \"keyframes\": [", json_truth(info->cut),
                json_truth(info->playable), json_truth(info->approximate));
    add_keyframes(viewing);
    text_add(out, "]");
}

static bool report_refusal(viewing *viewing) {
    complain("%s: %s", source_name(viewing->simulation.path), skua_replay_get_error(viewing->replay)->message);
    return false;
}

static bool list_keyframes(viewing *viewing) {
    text *out = &viewing->out;
    if (viewing->json) {
        add_json_summary(viewing);
        if (!viewing->info.playable) add_json_text(out, "reason", viewing->info.obstacle);
        text_add(out, "}\n");
        return print(out);
    }
    add_summary(viewing);
    add_keyframes(viewing);
    if (!viewing->info.playable) {
        text_add(out,
                 viewing->info.approximate ? "the ticks between these are approximate: " : "only these can be shown: ");
        text_add_escaped(out, viewing->info.obstacle, FOR_TERMINAL);
        text_add(out, "\n");
    }
    return print(out);
}

static void add_json_verdict(viewing *viewing, bool verified, const skua_mismatch *mismatch) {
    text *out = &viewing->out;
    add_json_summary(viewing);
    text_format(out, ", \"verified\": %s", json_truth(verified));
    if (!verified) add_json_text(out, "reason", skua_replay_get_error(viewing->replay)->message);
    if (mismatch->found)
        text_format(out,
                    ", \"mismatch\": {\"tick\": %" PRIu64 ", \"recorded_hash\": \"%016" PRIx64
                    "\", \"hash\": \"%016" PRIx64 "\"}",
                    mismatch->tick, mismatch->recorded_hash, mismatch->hash);
    text_add(out, "}\n");
}

static skua_result play_next_tick(const void *context, skua_world *world) {
    const viewing *viewing = context;
    uint64_t steps = skua_world_get_step_count(world);
    skua_result result = skua_replay_run_tick(viewing->replay, world, viewing->tick_at_zero + steps + 1);
    return result || skua_world_get_step_count(world) == steps + 1
               ? result
               : skua_world_refuse(world, SKUA_UNSUPPORTED,
                                   "a tick did not take exactly one step, so it cannot be rolled back");
}

// Plays one of a replay's worlds, from its start to `last`, and returns what went wrong or NULL.
static const char *roll_back_world(viewing *viewing, uint64_t first, uint64_t last) {
    skua_world *world = viewing->simulation.world;
    rollback *rollback = &viewing->simulation.rollback;
    if (skua_replay_seek(viewing->replay, world, first) != SKUA_OK)
        return skua_replay_get_error(viewing->replay)->message;
    viewing->tick_at_zero = first - skua_world_get_step_count(world);
    if (!rollback_begin(rollback, world)) return rollback->failure;
    for (uint64_t tick = first + 1; tick <= last; tick++) {
        if (play_next_tick(viewing, world) != SKUA_OK) return skua_world_get_error(world)->message;
        if (!rollback_check(rollback, world, play_next_tick, viewing)) return rollback->failure;
        if (skua_world_hash(world) != skua_replay_get_hash(viewing->replay, tick))
            return "a tick's hash is not the recorded one";
    }
    return NULL;
}

// Plays a verified replay once more, going back after every tick.
static bool roll_back(viewing *viewing) {
    int changes = skua_replay_get_changes(viewing->replay, NULL, 0);
    uint64_t *starts = reallocate(NULL, (size_t)changes + 2, sizeof *starts);
    starts[0] = viewing->info.first_tick, starts[changes + 1] = viewing->info.last_tick + 1;
    skua_replay_get_changes(viewing->replay, starts + 1, changes);
    const char *failure = NULL;
    for (int i = 0; !failure && i <= changes; i++) failure = roll_back_world(viewing, starts[i], starts[i + 1] - 1);
    free(starts);
    if (failure) complain("%s: the rollback test failed: %s", source_name(viewing->simulation.path), failure);
    return !failure;
}

static bool verify(viewing *viewing) {
    skua_world *world = viewing->simulation.world;
    if (!viewing->json) add_summary(viewing);
    if (!print(&viewing->out)) return false;
    skua_mismatch mismatch;
    bool verified = skua_replay_verify(viewing->replay, world, &mismatch) == SKUA_OK;
    viewing->differs = mismatch.found;
    if (verified && viewing->simulation.rollback.depth && !roll_back(viewing)) return false;
    if (viewing->json)
        add_json_verdict(viewing, verified, &mismatch);
    else if (verified)
        text_format(&viewing->out, "verified: every tick matches, and the last has the hash %016" PRIx64 "\n",
                    skua_world_hash(world));
    return print(&viewing->out) && (verified || report_refusal(viewing));
}

static void warn_of_approximation(const viewing *viewing, uint64_t skipped) {
    const char *name = source_name(viewing->simulation.path);
    complain("%s: warning: the replay is approximate between its keyframes, and cannot be verified: %s", name,
             viewing->info.obstacle);
    if (skipped)
        complain("%s: warning: %" PRIu64 " of its ticks failed and were skipped; the last: %s", name, skipped,
                 skua_world_get_error(viewing->simulation.world)->message);
}

static bool play_approximately(viewing *viewing) {
    text *out = &viewing->out;
    if (!viewing->json) add_summary(viewing);
    if (!print(out)) return false;
    uint64_t skipped = 0, counted = 0; // in all, and of those since the last keyframe
    for (uint64_t tick = viewing->info.first_tick; tick <= viewing->info.last_tick; tick++) {
        if (skua_replay_seek(viewing->replay, viewing->simulation.world, tick) != SKUA_OK)
            return report_refusal(viewing);
        uint64_t since_keyframe = skua_replay_get_info(viewing->replay).skipped_ticks;
        skipped += since_keyframe > counted;
        counted = since_keyframe;
    }
    warn_of_approximation(viewing, skipped);
    if (viewing->json) {
        add_json_summary(viewing);
        text_format(out, ", \"verified\": false, \"skipped_ticks\": %" PRIu64, skipped);
        add_json_text(out, "reason", viewing->info.obstacle);
        text_add(out, "}\n");
    } else {
        text_format(out, "approximate: played to tick %" PRIu64 ", exact only at keyframes; not verified\n",
                    viewing->info.last_tick);
    }
    return print(out);
}

static bool show_tick(viewing *viewing) {
    simulation *simulation = &viewing->simulation;
    double before = clock_seconds();
    if (skua_replay_seek(viewing->replay, simulation->world, (uint64_t)viewing->tick) != SKUA_OK)
        return report_refusal(viewing);
    simulation->stepping_seconds = clock_seconds() - before;
    simulation->approximate = viewing->info.approximate;
    if (simulation->approximate) warn_of_approximation(viewing, skua_replay_get_info(viewing->replay).skipped_ticks);
    if (viewing->json) {
        add_json_report(&viewing->out, simulation);
    } else {
        add_heading(&viewing->out, simulation);
        add_status(&viewing->out, simulation);
        add_table(&viewing->out, simulation);
    }
    return simulation_save(simulation) && print(&viewing->out);
}

static int check_options(const viewing *viewing) {
    if (viewing->has_tick && viewing->lists_keyframes)
        return usage_error("replay", "give --tick or --keyframes, not both");
    if (viewing->must_verify && (viewing->has_tick || viewing->lists_keyframes))
        return usage_error("replay", "%s plays the whole replay; give it without --tick or --keyframes",
                           viewing->simulation.rollback.depth ? "--rollback" : "--verify");
    if (viewing->simulation.save.path && !viewing->has_tick) return usage_error("replay", "--save needs --tick");
    return EXIT_DONE;
}

static bool view(viewing *viewing, text *contents) {
    if (!read_file(viewing->simulation.path, contents)) return false;
    viewing->replay = open_with_bundled_games(viewing->simulation.path, contents);
    if (!viewing->replay) return false;
    viewing->info = skua_replay_get_info(viewing->replay);
    if (viewing->has_tick) return show_tick(viewing);
    if (viewing->lists_keyframes) return list_keyframes(viewing);
    return viewing->info.approximate && !viewing->must_verify ? play_approximately(viewing) : verify(viewing);
}

int replay_command(int count, char **arguments) {
    viewing viewing = {0};
    simulation *simulation = &viewing.simulation;
    option options[] = {
        {"FILE", .help = "a replay, or - for standard input", .needed = true, .word = &simulation->path},
        {"--tick", "N", "go to this tick, and print the bodies as run does", .flag = &viewing.has_tick,
         .integer = &viewing.tick, .high = MOST_STEPS},
        {"--save", "PATH", "save the world at --tick", .word = &simulation->save.path},
        {"--keyframes", .help = "list the keyframes, and play nothing", .flag = &viewing.lists_keyframes},
        {"--verify", .help = "fail if it cannot be verified, rather than play it approximately",
         .flag = &viewing.must_verify},
        {"--rollback", "K", "verify it again, going back K ticks after every tick",
         .integer = &simulation->rollback.depth, .low = 1, .high = SKUA_MAX_HISTORY - 1},
        {"--json", .help = "print one line of JSON", .flag = &viewing.json},
        simulation_threads_option(simulation),
        simulation_lanes_option(simulation),
    };
    usage usage = {"replay", "Plays a replay again and checks the hash of every tick, or shows a part of it.", options,
                   COUNT_OF(options)};
    int status;
    if (!parse_options(&usage, count, arguments, &status)) return status;
    viewing.must_verify |= simulation->rollback.depth > 0;
    status = check_options(&viewing);
    if (status == EXIT_DONE) status = output_open(&simulation->save, OUTPUT_WORLD, usage.command);
    if (status == EXIT_DONE) status = simulation_open_empty(simulation, usage.command);
    text contents = {0};
    if (status == EXIT_DONE && !view(&viewing, &contents)) status = viewing.differs ? EXIT_DIFFERS : EXIT_FAILED;
    skua_replay_close(viewing.replay);
    text_free(&contents);
    text_free(&viewing.out);
    simulation_close(simulation);
    return status;
}
