#include "world/history.h"

#include "world/check.h"
#include "world/hash.h"
#include "world/journal.h"

#include <skua/history.h>

typedef struct snapshot {
    globals globals;
    uint64_t cold_hash;
    uint32_t awake_counts[TABLE_COUNT], list_counts[LIST_COUNT];
    ARRAY(char) bytes; // for each table that can be awake, the ids and then the records; then each list, unaligned
    journal journal;   // between the snapshot before and this one
} snapshot;

typedef struct history {
    uint32_t capacity, first, count; // a ring
    uint32_t present;                // counted from `first`: the snapshot that the world was last at
    bool lost;                       // it was emptied because the journal could not grow
    size_t most_bytes;               // of any snapshot so far
    journal unsaved;                 // since the present snapshot
    snapshot snapshots[];
} history;

static snapshot *snapshot_at(history *history, uint32_t place) {
    return &history->snapshots[(history->first + place) % history->capacity];
}

const journal *sk_history_last_edits(skua_world *world) {
    return &snapshot_at(world->history, world->history->present)->journal;
}

void sk_history_clear(skua_world *world) {
    if (!world->history) return;
    sk_journal_forget(world, &world->history->unsaved);
    world->history->count = world->history->present = 0;
    world->history->lost = world->logging = false;
}

void sk_history_free(skua_world *world) {
    history *history = world->history;
    if (!history) return;
    sk_history_clear(world);
    for (uint32_t i = 0; i < history->capacity; i++) {
        ARRAY_FREE(&world->heap, history->snapshots[i].bytes);
        sk_journal_free(&world->heap, &history->snapshots[i].journal);
    }
    sk_journal_free(&world->heap, &history->unsaved);
    sk_release(&world->heap, history);
    world->history = NULL;
}

void sk_history_log(skua_world *world, table_id table, uint32_t id) {
    if (sk_journal_log(world, &world->history->unsaved, table, id)) return;
    sk_history_clear(world);
    world->history->lost = true;
}

// Awake ids mostly come in runs, and each run is one copy.
static void copy_awake(const skua_world *world, table_id table, id_list awake, char *packed, bool into_world) {
    size_t size = sk_table_kinds[table].record_size;
    for (uint32_t first = 0, end; first < awake.count; first = end) {
        for (end = first + 1; end < awake.count && awake.ids[end] == awake.ids[end - 1] + 1;) end++;
        char *records = record_at(world, table, awake.ids[first]), *copies = packed + first * size;
        memcpy(into_world ? records : copies, into_world ? copies : records, (end - first) * size);
    }
}

// Finds the parts of a snapshot from its counts, and returns its size.
static size_t view_of(const snapshot *snapshot, awake_view *view) {
    size_t used = 0;
    char *bytes = snapshot->bytes.items;
    *view = (awake_view){.globals = &snapshot->globals};
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        uint32_t count = snapshot->awake_counts[table];
        if (count && bytes)
            view->ids[table] = (id_list){(const uint32_t *)(bytes + used), count},
            view->packed[table] = bytes + used + count * sizeof(uint32_t);
        used += count * (sizeof(uint32_t) + sk_table_kinds[table].record_size);
    }
    for (list_id id = 0; id < LIST_COUNT; id++) {
        if (bytes) view->lists[id] = (list){.items = bytes + used, .count = snapshot->list_counts[id]};
        used += (size_t)snapshot->list_counts[id] * sk_list_item_sizes[id];
    }
    return used;
}

static size_t count_state(skua_world *world, snapshot *snapshot) {
    for (table_id table = 0; table < TABLE_COUNT; table++)
        snapshot->awake_counts[table] = awake_ids(world, table).count;
    for (list_id id = 0; id < LIST_COUNT; id++) snapshot->list_counts[id] = world->lists[id].count;
    awake_view unused;
    return view_of(snapshot, &unused);
}

static void write_snapshot(skua_world *world, snapshot *snapshot, const struct snapshot *counted) {
    memcpy(snapshot->awake_counts, counted->awake_counts, sizeof counted->awake_counts);
    memcpy(snapshot->list_counts, counted->list_counts, sizeof counted->list_counts);
    snapshot->globals = world->globals;
    snapshot->cold_hash = sk_hash_cold(world);
    awake_view view;
    snapshot->bytes.count = (uint32_t)view_of(snapshot, &view);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (!view.ids[table].count) continue;
        id_list awake = awake_ids(world, table);
        memcpy(view.packed[table] - awake.count * sizeof *awake.ids, awake.ids, awake.count * sizeof *awake.ids);
        copy_awake(world, table, awake, view.packed[table], false);
    }
    for (list_id id = 0; id < LIST_COUNT; id++) copy_list(id, &view.lists[id], &world->lists[id]);
}

static void read_snapshot(skua_world *world, const snapshot *snapshot) {
    awake_view view;
    view_of(snapshot, &view);
    world->globals = snapshot->globals;
    world->cold_hash = snapshot->cold_hash;
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        sk_id_set_clear(&world->tables[table].unhashed);
        copy_awake(world, table, view.ids[table], view.packed[table], true);
    }
    // Lists never shrink, so they have room for what they once held.
    for (list_id id = 0; id < LIST_COUNT; id++) copy_list(id, &world->lists[id], &view.lists[id]);
}

// Makes room for a snapshot without disturbing the one in its place, which stays valid if there is no memory.
static bool reserve_snapshot(skua_world *world, snapshot *target, size_t size, bool replacing) {
    history *history = world->history;
    // Growing straight to the largest size so far warms the whole ring in one lap.
    if (size > history->most_bytes) history->most_bytes = size;
    if (size > target->bytes.capacity && !ARRAY_RESERVE(&world->heap, target->bytes, history->most_bytes)) return false;
    const journal *unsaved = &history->unsaved;
    if (replacing)
        return sk_journal_reserve(&world->heap, &target->journal, unsaved->entries.count, unsaved->fields.count);
    return ARRAY_RESERVE(&world->heap, target->journal.entries, unsaved->entries.count) &&
           ARRAY_RESERVE(&world->heap, target->journal.fields, unsaved->fields.count);
}

skua_result skua_history_save(skua_world *world) {
    STANDARD_FLOATS;
    if (!world ||
        !sk_check(world, world->history, "the world keeps no history; call skua_history_reset with a capacity first"))
        return refusal(world);
    history *history = world->history;
    bool replacing =
        history->count && snapshot_at(history, history->present)->globals.step_count == world->globals.step_count;
    uint32_t place = !history->count || replacing ? history->present : history->present + 1;
    snapshot *target = snapshot_at(history, place);
    snapshot counted = {0};
    if (!reserve_snapshot(world, target, count_state(world, &counted), replacing)) return sk_out_of_memory(world);

    if (place == history->capacity) history->first = (history->first + 1) % history->capacity, place--;
    history->present = place;
    history->count = place + 1;
    // Nothing lies before the oldest snapshot, so it needs no journal.
    if (!replacing || place == 0) target->journal.entries.count = target->journal.fields.count = 0;
    if (place > 0) sk_journal_append(world, &target->journal, &history->unsaved);
    sk_journal_forget(world, &history->unsaved);
    write_snapshot(world, target, &counted);
    history->lost = false;
    world->logging = true;
    return SKUA_OK;
}

// Returns the snapshot's place, or the count if there is none.
static uint32_t find_step(history *history, uint64_t step) {
    uint32_t low = 0, high = history->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (snapshot_at(history, middle)->globals.step_count < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low < history->count && snapshot_at(history, low)->globals.step_count == step ? low : history->count;
}

bool skua_history_has(skua_world *world, uint64_t step) {
    return world && world->history && find_step(world->history, step) < world->history->count;
}

static bool check_held(skua_world *world, uint64_t step) {
    if (skua_history_has(world, step)) return true;
    skua_history_info held = skua_history_get_info(world);
    unsigned long long wanted = step, oldest = held.oldest, newest = held.newest;
    if (held.count)
        sk_refuse(world, SKUA_BAD_ARGUMENT,
                  "there is no snapshot of step %llu; the history holds %d, of steps %llu to %llu", wanted, held.count,
                  oldest, newest);
    else if (held.capacity && world->history->lost)
        sk_refuse(world, SKUA_OUT_OF_MEMORY,
                  "the history was emptied when memory ran out while a change was being recorded");
    else
        sk_refuse(world, SKUA_BAD_ARGUMENT, "there is no snapshot of step %llu; the history is empty", wanted);
    return false;
}

skua_result skua_history_restore(skua_world *world, uint64_t step) {
    STANDARD_FLOATS;
    if (!check_held(world, step)) return refusal(world);
    history *history = world->history;
    uint32_t place = find_step(history, step);
    sk_journal_swap(world, &history->unsaved);
    sk_journal_forget(world, &history->unsaved);
    for (; history->present > place; history->present--)
        sk_journal_swap(world, &snapshot_at(history, history->present)->journal);
    while (history->present < place) sk_journal_swap(world, &snapshot_at(history, ++history->present)->journal);
    read_snapshot(world, snapshot_at(history, place));
    sk_state_replaced(world);
    return SKUA_OK;
}

uint64_t skua_history_get_hash(skua_world *world, uint64_t step) {
    if (!check_held(world, step)) return 0;
    const snapshot *snapshot = snapshot_at(world->history, find_step(world->history, step));
    awake_view view;
    view_of(snapshot, &view);
    return snapshot->cold_hash + sk_hash_awake(world, &view);
}

skua_history_info skua_history_get_info(skua_world *world) {
    history *history = world ? world->history : NULL;
    if (!history || !history->count) return (skua_history_info){.capacity = history ? (int)history->capacity : 0};
    const snapshot *present = snapshot_at(history, history->present);
    return (skua_history_info){.capacity = (int)history->capacity,
                               .count = (int)history->count,
                               .oldest = snapshot_at(history, 0)->globals.step_count,
                               .newest = snapshot_at(history, history->count - 1)->globals.step_count,
                               .snapshot_bytes =
                                   sizeof present->globals + present->bytes.count + journal_bytes(&present->journal)};
}

skua_result skua_history_reset(skua_world *world, int capacity) {
    if (!world || !sk_check_range(world, "capacity", (float)capacity, 0, SKUA_MAX_HISTORY)) return refusal(world);
    size_t size = sizeof(history) + (size_t)capacity * sizeof(snapshot);
    history *fresh = capacity ? sk_allocate(&world->heap, size) : NULL;
    if (capacity && !fresh) return sk_out_of_memory(world);
    sk_history_free(world);
    if (!fresh) return SKUA_OK;
    memset(fresh, 0, size);
    fresh->capacity = (uint32_t)capacity;
    world->history = fresh;
    return SKUA_OK;
}
