// Whether there is memory for a newcomer. Joins are refused early, so that the matches under way never run out.
#ifndef SKUA_SERVER_MEMORY_H
#define SKUA_SERVER_MEMORY_H

#include "server.h"

// Bytes, or 0 if they are not known.
uint64_t resident_memory(void);

// The least limit of the process's control group and those above it, in bytes; or 0 if there is none.
uint64_t control_group_memory(void);

bool can_allocate(size_t size);
bool lacks_memory_for_client(server *server);
bool lacks_memory_for_room(server *server);

#endif
