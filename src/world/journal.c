#include "world/journal.h"

bool sk_journal_reserve(heap *heap, journal *journal, size_t more_entries, size_t more_fields) {
    return ARRAY_RESERVE(heap, journal->entries, journal->entries.count + more_entries) &&
           ARRAY_RESERVE(heap, journal->fields, journal->fields.count + more_fields);
}

void sk_journal_free(heap *heap, journal *journal) {
    ARRAY_FREE(heap, journal->entries);
    ARRAY_FREE(heap, journal->fields);
}

static uint32_t fields_in(table_id table) { return sk_table_kinds[table].record_size / sizeof(uint32_t); }

// The journal has room.
static void add_entry(journal *journal, journal_entry entry, const void *record) {
    journal->entries.items[journal->entries.count++] = entry;
    memcpy(journal->fields.items + journal->fields.count, record, sk_table_kinds[entry.table].record_size);
    journal->fields.count += fields_in(entry.table);
}

static void unmark_logged(skua_world *world, const journal *journal) {
    for (uint32_t i = 0; i < journal->entries.count; i++)
        id_set_put(&world->tables[journal->entries.items[i].table].logged, journal->entries.items[i].id, false);
}

bool sk_journal_log(skua_world *world, journal *unsaved, table_id table, uint32_t id) {
    if (!sk_journal_reserve(&world->heap, unsaved, 1, fields_in(table))) return false;
    add_entry(unsaved, (journal_entry){table, id}, record_at(world, table, id));
    id_set_put(&world->tables[table].logged, id, true);
    return true;
}

void sk_journal_forget(skua_world *world, journal *unsaved) {
    unmark_logged(world, unsaved);
    unsaved->entries.count = unsaved->fields.count = 0;
}

void sk_journal_append(skua_world *world, journal *to, const journal *unsaved) {
    const uint32_t *logged = unsaved->fields.items;
    unmark_logged(world, to);
    for (uint32_t i = 0; i < unsaved->entries.count; i++) {
        journal_entry entry = unsaved->entries.items[i];
        if (id_set_has(&world->tables[entry.table].logged, entry.id)) add_entry(to, entry, logged);
        logged += fields_in(entry.table);
    }
}

void sk_journal_swap(skua_world *world, journal *journal) {
    uint32_t *logged = journal->fields.items, held[LARGEST_RECORD / sizeof(uint32_t)];
    for (uint32_t i = 0; i < journal->entries.count; i++) {
        journal_entry entry = journal->entries.items[i];
        uint32_t size = sk_table_kinds[entry.table].record_size;
        void *record = record_at(world, entry.table, entry.id);
        memcpy(held, record, size);
        memcpy(record, logged, size);
        memcpy(logged, held, size);
        logged += fields_in(entry.table);
        sk_mark_unindexed(world, entry.table, entry.id);
    }
}
