#include "rollback.h"

#include "program.h"
#include "stopwatch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SAMPLES = 1024 };

static uint64_t *first_hash(rollback *rollback, skua_world *world) {
    return &rollback->hashes[skua_world_get_step_count(world) % (uint64_t)(rollback->depth + 1)];
}

static bool succeeds(rollback *rollback, skua_world *world, skua_result result) {
    if (result != SKUA_OK)
        (void)snprintf(rollback->failure, sizeof rollback->failure, "%s", skua_world_get_error(world)->message);
    return result == SKUA_OK;
}

static bool is_as_before(rollback *rollback, skua_world *world, uint64_t restored) {
    uint64_t before = *first_hash(rollback, world), now = skua_world_hash(world);
    if (now != before)
        (void)snprintf(rollback->failure, sizeof rollback->failure,
                       "after going back to step %" PRIu64 ", step %" PRIu64 " has the hash %016" PRIx64
                       ", but it first had %016" PRIx64,
                       restored, skua_world_get_step_count(world), now, before);
    return now == before;
}

bool rollback_begin(rollback *rollback, skua_world *world) {
    rollback->hashes = reallocate(rollback->hashes, (size_t)rollback->depth + 1, sizeof *rollback->hashes);
    *first_hash(rollback, world) = skua_world_hash(world);
    return succeeds(rollback, world, skua_history_reset(world, (int)rollback->depth + 1)) &&
           succeeds(rollback, world, skua_history_save(world));
}

static void add_samples(rollback *rollback, const double values[MEASURE_COUNT]) {
    bool full = rollback->count == rollback->capacity;
    if (full) rollback->capacity = 2 * rollback->capacity + FIRST_SAMPLES;
    for (int i = 0; i < MEASURE_COUNT; i++) {
        if (full) rollback->samples[i] = reallocate(rollback->samples[i], rollback->capacity, sizeof(double));
        rollback->samples[i][rollback->count] = values[i];
    }
    rollback->count++;
}

bool rollback_check(rollback *rollback, skua_world *world, rollback_step *step, const void *context) {
    double values[MEASURE_COUNT], before = clock_seconds();
    if (!succeeds(rollback, world, skua_history_save(world))) return false;
    values[SAVE_SECONDS] = clock_seconds() - before;
    // Hashing comes second, or it would do some of the snapshot's work outside the timing.
    *first_hash(rollback, world) = skua_world_hash(world);
    skua_history_info held = skua_history_get_info(world);
    values[SNAPSHOT_BYTES] = (double)held.snapshot_bytes;

    before = clock_seconds();
    if (!succeeds(rollback, world, skua_history_restore(world, held.oldest))) return false;
    values[RESTORE_SECONDS] = clock_seconds() - before;
    add_samples(rollback, values);

    // The repeats take snapshots too, as a game's do.
    bool same = is_as_before(rollback, world, held.oldest);
    while (same && skua_world_get_step_count(world) < held.newest)
        same = succeeds(rollback, world, step(context, world)) && succeeds(rollback, world, skua_history_save(world)) &&
               is_as_before(rollback, world, held.oldest);
    return same;
}

// Returns the value that sorting would put at `rank`, by keeping the side of a pivot that holds it. A run may report
// after every step, which makes sorting too slow.
static double value_of_rank(double *values, size_t count, size_t rank) {
    for (;;) {
        double pivot = values[count / 2];
        size_t below = 0, above = 0, kept = 0;
        for (size_t i = 0; i < count; i++) below += values[i]<pivot, above += values[i]> pivot;
        if (rank >= below && rank < count - above) return pivot;
        bool keep_below = rank < below;
        for (size_t i = 0; i < count; i++)
            if (keep_below ? values[i] < pivot : values[i] > pivot) values[kept++] = values[i];
        if (!keep_below) rank -= count - above;
        count = kept;
    }
}

double rollback_median(const rollback *rollback, rollback_measure measure) {
    size_t first = rollback->count / 2, count = rollback->count - first;
    if (count == 0) return 0;
    double *values = reallocate(NULL, count, sizeof *values);
    memcpy(values, rollback->samples[measure] + first, count * sizeof *values);
    double median = value_of_rank(values, count, count / 2);
    free(values);
    return median;
}

void rollback_free(rollback *rollback) {
    free(rollback->hashes);
    for (int i = 0; i < MEASURE_COUNT; i++) free(rollback->samples[i]);
}
