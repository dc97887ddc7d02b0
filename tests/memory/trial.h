// The driver that fails every allocation in turn.
//
// A scenario is played once in peace, and then twice for each request that it made: once with that request refused,
// and once with all from then on refused until the scenario has been turned down twice. Every play must give the same
// answers as the first, and give all its memory back.
#ifndef SKUA_TESTS_MEMORY_TRIAL_H
#define SKUA_TESTS_MEMORY_TRIAL_H

#include "support/digest.h"
#include "support/ledger.h"
#include "support/stage.h"

typedef struct trial {
    ledger ledger;
    int failing;      // the request to refuse, counted from start_failing; 0 for none
    int exempt, last; // the ledger's requests at start_failing, and at stop_failing
    skua_error error; // of the present attempt
    digest answers;
    digest states; // the hashes of the worlds
    bool strayed;  // the failure changed the world's course, in a way that the manual describes
} trial;

typedef void scenario(trial *trial, const void *subject);

static inline void note_refusal(void *context, const skua_error *error) { ((trial *)context)->error = *error; }

static inline skua_host host_of(trial *trial) {
    return (skua_host){ledger_allocator(&trial->ledger), .on_error = note_refusal, .error_context = trial};
}

// What a scenario does before this is only its setting.
static inline void start_failing(trial *trial) {
    trial->exempt = trial->ledger.requests;
    if (trial->failing) trial->ledger.fail_at = trial->exempt + trial->failing;
}

static inline void stop_failing(trial *trial) {
    if (!trial->last) trial->last = trial->ledger.requests;
    trial->ledger.fail_at = 0;
}

// A clone has no room to spare and no working memory, so whatever is done to it next must allocate.
static inline skua_world *start_with_clone(trial *trial, skua_world *original) {
    skua_host host = host_of(trial);
    host.threads = skua_world_get_stats(original).threads;
    skua_world *world = skua_world_clone(original, &host);
    assert_non_null(world);
    start_failing(trial);
    return world;
}

static inline void note_state(trial *trial, skua_world *world) {
    uint64_t hash = skua_world_hash(world);
    digest_bytes(&trial->states, &hash, sizeof hash);
}

static inline void end_world(trial *trial, skua_world *world) {
    note_state(trial, world);
    skua_world_destroy(world);
}

typedef struct attempt {
    trial *trial;
    skua_world *world;
    uint64_t hash;
    int refused; // the ledger's count, before
} attempt;

static inline attempt begin_attempt(trial *trial, skua_world *world) {
    trial->error.code = SKUA_OK;
    return (attempt){trial, world, skua_world_hash(world), trial->ledger.refused};
}

static inline bool must_repeat(attempt *attempt, bool granted, const char *call) {
    trial *trial = attempt->trial;
    if (trial->error.code != (granted ? SKUA_OK : SKUA_OUT_OF_MEMORY))
        fail_with("request %d: %s was %s, with \"%s\": %s", trial->failing, call, granted ? "granted" : "refused",
                  skua_result_name(trial->error.code), trial->error.message);
    if (granted) return false;
    assert_contains(trial->error.message, "memory");
    if (trial->ledger.refused == attempt->refused) fail_with("request %d: %s lacked nothing", trial->failing, call);
    if (skua_world_hash(attempt->world) != attempt->hash)
        fail_with("request %d: %s was half done", trial->failing, call);
    if (trial->ledger.refused > 1) stop_failing(trial);
    *attempt = begin_attempt(trial, attempt->world);
    return true;
}

// Makes a call until the expression says that it was granted. Each refusal must be for memory, be told to the host or
// written to the trial's `error`, and leave `world` as it was. `world` may be NULL.
#define INSIST(trial, world, ...)                                                                                      \
    for (attempt latest = begin_attempt(trial, world); must_repeat(&latest, (__VA_ARGS__), #__VA_ARGS__);) continue

static inline bool granted(skua_result result) {
    if (result != SKUA_OK) assert_int_equal(result, SKUA_OUT_OF_MEMORY);
    return result == SKUA_OK;
}

// A scenario whose subject is a scene's text.
static inline void load_scene_text(trial *trial, const void *subject) {
    skua_load_options options = {.host = host_of(trial)};
    skua_world *world;
    start_failing(trial);
    INSIST(trial, NULL, world = skua_world_load(subject, strlen(subject), &options, &trial->error));
    end_world(trial, world);
}

static inline trial play_trial(scenario *play, const void *subject, int failing, bool lasting) {
    trial trial = {.ledger.stay_empty = lasting, .failing = failing};
    play(&trial, subject);
    stop_failing(&trial);
    if (trial.ledger.blocks) fail_with("request %d: %d blocks were not given back", failing, trial.ledger.blocks);
    return trial;
}

// The scenario must make at least `least` requests, so that it cannot quietly cease to try anything.
static inline void fail_each_request(scenario *play, const void *subject, int least) {
    trial calm = play_trial(play, subject, 0, false);
    int requests = calm.last - calm.exempt;
    assert_above(requests, least);
    for (int failing = 1; failing <= requests; failing++) {
        for (int lasting = 0; lasting < 2; lasting++) {
            trial troubled = play_trial(play, subject, failing, lasting);
            assert_above(troubled.ledger.refused, 1);
            if (troubled.answers.value != calm.answers.value) fail_with("request %d changed the answers", failing);
            if (troubled.states.value != calm.states.value && !troubled.strayed)
                fail_with("request %d changed the state", failing);
        }
    }
}

#endif
