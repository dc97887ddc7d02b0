// Journals: the cold records that were edited between two snapshots, as they are on the side where the world is not.
// The tables' `logged` sets mark the records of one journal, the unsaved one.
#ifndef SKUA_WORLD_JOURNAL_H
#define SKUA_WORLD_JOURNAL_H

#include "world/table.h"

typedef struct journal_entry {
    uint32_t table, id;
} journal_entry;

// No record is in a journal twice.
typedef struct journal {
    ARRAY(journal_entry) entries;
    ARRAY(uint32_t) fields; // the entries' records, one after another
} journal;

static inline size_t journal_bytes(const journal *journal) {
    return journal->entries.count * sizeof(journal_entry) + journal->fields.count * sizeof(uint32_t);
}

bool sk_journal_reserve(heap *heap, journal *journal, size_t more_entries, size_t more_fields);
void sk_journal_free(heap *heap, journal *journal);

// Adds a record that is not yet marked, and marks it. False if there is no memory.
bool sk_journal_log(skua_world *world, journal *unsaved, table_id table, uint32_t id);

// Empties the unsaved journal, and takes its marks away.
void sk_journal_forget(skua_world *world, journal *unsaved);

// Adds the records that `to` lacks, so that saving one step again and again does not grow it. `to` has room, and
// `unsaved` is to be forgotten next.
void sk_journal_append(skua_world *world, journal *to, const journal *unsaved);

// Exchanges the journal's records with the world's, which takes the world to the other side.
void sk_journal_swap(skua_world *world, journal *journal);

#endif
