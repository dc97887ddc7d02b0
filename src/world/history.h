// The last few snapshots of a world.
//
// A snapshot copies what is awake. Cold records are journalled instead: the first edit after a snapshot logs the old
// record. Going back swaps the logged records with the world's, which leaves the log ready to go forward again.
#ifndef SKUA_WORLD_HISTORY_H
#define SKUA_WORLD_HISTORY_H

#include "world/journal.h"

// Logs a record that is about to be edited for the first time since the present snapshot.
void sk_history_log(skua_world *world, table_id table, uint32_t id);

// The cold records that were edited between the last two snapshots. The history has two.
const journal *sk_history_last_edits(skua_world *world);

// Drops every snapshot, and keeps the memory.
void sk_history_clear(skua_world *world);
void sk_history_free(skua_world *world);

#endif
