// A small game to record, which uses input, game data and the random generator; and ways to tamper with its replays.
#ifndef SKUA_TESTS_REPLAY_GAME_H
#define SKUA_TESTS_REPLAY_GAME_H

#include "io/bytes.h"
#include "support/check.h"

enum { TAPE_ROOM = 1 << 21, MOST_TICKS = 400 };

// Byte offsets, from docs/replays.md.
enum {
    AT_FORMAT = 8,
    AT_HEADER = 12,
    FRAME_HEAD = 9,
    FRAME_SIZE = 13,
    AT_SIMULATION = 21,
    AT_FIRST = 29,
    AT_NAME = 45
};

typedef struct score {
    uint64_t ball; // the latest
    uint32_t drops, letters;
} score;

// What is not in the world: a count for the tests to read, and a bug for them to find.
typedef struct cabinet {
    int ticks_run;
    uint64_t glitch_at; // if not 0, the tick that kicks the ball unasked
} cabinet;

// Each letter of the input is an order: 'd' drops a ball somewhere, 'k' kicks the latest, and '!' is refused.
// Each byte of a command is a kick too.
static inline skua_result juggle(void *context, skua_world *world, const void *input, size_t size) {
    cabinet *cabinet = context;
    size_t held;
    score *score = skua_world_get_data(world, &held);
    if (held != sizeof *score || (size && memchr(input, '!', size))) return SKUA_BAD_ARGUMENT;
    int kicks = cabinet && cabinet->glitch_at == skua_world_get_step_count(world) + 1;
    if (cabinet) cabinet->ticks_run++;
    skua_command command = {0};
    skua_world_get_commands(world, &command, 1);
    kicks += (int)command.data.size;
    for (const char *letter = input; size > 0; size--, letter++, score->letters++) {
        kicks += *letter == 'k';
        if (*letter != 'd') continue;
        skua_body_def def = {.position = {skua_random_float(world, -2, 2), 5}, .name = "ball"};
        score->ball = skua_body_create(world, &def).id;
        skua_shape_add_circle(world, (skua_body){score->ball}, &(skua_circle){.radius = 0.5F}, NULL);
        score->drops++;
    }
    if (kicks) skua_body_apply_impulse(world, (skua_body){score->ball}, (skua_vec2){(float)kicks, 0});
    return skua_world_step(world, 1.0F / 64);
}

static inline skua_game juggling(cabinet *cabinet) { return (skua_game){"juggling", 3, juggle, cabinet}; }

static inline skua_world *juggling_world(skua_host host) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -10}, .host = host});
    skua_body floor = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .name = "floor"});
    assert_true(skua_shape_add_box(world, floor, &(skua_box){.size = {100, 1}}, NULL).id);
    assert_ok(skua_world_resize_data(world, sizeof(score)));
    assert_ok(skua_random_seed(world, 7));
    return world;
}

static inline const char *usual_input(uint64_t tick) {
    if (tick % 40 == 1) return "d";
    return tick % 25 == 0 ? "k, at once" : "";
}

typedef struct tape {
    uint8_t bytes[TAPE_ROOM];
    size_t size;
    uint64_t hashes[MOST_TICKS + 1]; // by tick, as the game was played
} tape;

static inline void append_taken(tape *tape, skua_recorder *recorder) {
    skua_bytes taken = skua_recorder_take(recorder);
    assert_true(taken.size <= TAPE_ROOM - tape->size);
    if (taken.size) memcpy(tape->bytes + tape->size, taken.data, taken.size);
    tape->size += taken.size;
}

typedef struct match {
    uint64_t first_tick, last_tick;
    int keyframe_interval;
    uint64_t glitch_at;
    uint64_t odd_tick; // has `odd_input` in place of the usual
    const char *odd_input;
    const char *name; // if not the game's own
    bool unfinished;
} match;

static inline void record_match(tape *tape, match match) {
    cabinet cabinet = {.glitch_at = match.glitch_at};
    skua_game game = juggling(&cabinet);
    if (match.name) game.name = match.name;
    skua_world *world = juggling_world((skua_host){0});
    skua_recorder *recorder = NULL;
    tape->size = 0;
    for (uint64_t tick = 0; tick <= match.last_tick; tick++) {
        const char *input = match.odd_input && tick == match.odd_tick ? match.odd_input : usual_input(tick);
        if (tick > 0) assert_ok(skua_world_tick(world, &game, input, strlen(input)));
        tape->hashes[tick] = skua_world_hash(world);
        if (recorder) assert_ok(skua_recorder_add_tick(recorder, input, strlen(input)));
        if (tick == match.first_tick)
            recorder = skua_recorder_create(world, &(skua_recorder_def){&game, match.keyframe_interval});
        append_taken(tape, recorder);
    }
    if (!match.unfinished) assert_ok(skua_recorder_finish(recorder));
    append_taken(tape, recorder);
    skua_world_destroy(world);
    skua_recorder_destroy(recorder);
}

static inline skua_replay *open_tape(const tape *tape, cabinet *cabinet) {
    skua_game game = juggling(cabinet);
    skua_error error;
    skua_replay *replay =
        skua_replay_open(tape->bytes, tape->size, &(skua_replay_options){.games = &game, .game_count = 1}, &error);
    if (!replay) fail_with("%s", error.message);
    return replay;
}

static inline size_t record_after(const tape *tape, size_t at) {
    return at + FRAME_SIZE + load_u32(tape->bytes + at + 1);
}

// Returns where a record starts: the one of this kind that has `skipped` of them before it.
static inline size_t find_record(const tape *tape, uint8_t kind, int skipped) {
    for (size_t at = AT_HEADER; at < tape->size; at = record_after(tape, at))
        if (tape->bytes[at] == kind && skipped-- == 0) return at;
    fail_with("the replay has too few records of kind %c", kind);
}

// Makes the checksums right again after an edit, as a forger would.
static inline void reseal(tape *tape) {
    uint32_t checksum = sk_crc32(0, tape->bytes, AT_HEADER);
    for (size_t at = AT_HEADER; at + FRAME_SIZE <= tape->size && record_after(tape, at) <= tape->size;
         at = record_after(tape, at)) {
        size_t end = record_after(tape, at) - 4;
        checksum = sk_crc32(checksum, tape->bytes + at, end - at);
        store_u32(tape->bytes + end, checksum);
    }
}

static inline void forge_number(tape *tape, size_t at, uint32_t number) {
    store_u32(tape->bytes + at, number);
    reseal(tape);
}

// As if another simulation version had recorded it: the header and each keyframe say so.
static inline void forge_simulation_version(tape *tape, uint32_t version) {
    enum { AT_SAVED_SIMULATION = 12 }; // from docs/formats.md
    for (size_t at = AT_HEADER; at < tape->size; at = record_after(tape, at)) {
        if (tape->bytes[at] != 'K') continue;
        uint8_t *saved = tape->bytes + at + FRAME_HEAD;
        size_t sealed = load_u32(tape->bytes + at + 1) - 4;
        store_u32(saved + AT_SAVED_SIMULATION, version);
        store_u32(saved + sealed, sk_crc32(0, saved, sealed));
    }
    forge_number(tape, AT_SIMULATION, version);
}

#endif
