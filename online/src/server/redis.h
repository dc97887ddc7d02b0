// A connection to Redis that never blocks the loop. A worker sends the commands that have gathered as one pipeline, and
// connects again after a failure. No command is ever sent twice, or on a later connection than it was meant for.
#ifndef SKUA_SERVER_REDIS_H
#define SKUA_SERVER_REDIS_H

#include "server.h"

#include <hiredis/hiredis.h>

typedef struct redis redis;

// The caller keeps it in its own record until on_reply.
typedef struct command {
    // `reply` is NULL after an error, which is logged. The command may then have been run or not.
    void (*on_reply)(struct command *command, const redisReply *reply);
    char *bytes;
    int size;
    redisReply *reply;
    STAILQ_ENTRY(command) link;
} command;

// Waits for the first connection to the definition's `redis`, and writes the address of its near end.
redis *redis_open(server *server, char local_host[ENDPOINT_SIZE], skua_error *error);

// The format is hiredis's. Returns false, and never calls on_reply, if there is no connection or no memory.
bool redis_send(redis *redis, command *command, const char *format, ...);

bool redis_is_connected(const redis *redis);

// The latest time at which Redis may have lost its data, by a restart or by a change to another Redis.
double redis_last_restart(const redis *redis);

// These allow NULL. Once it is closing, no further connection is made.
void redis_begin_closing(redis *redis);
bool redis_is_busy(const redis *redis);
void redis_close(redis *redis);

#endif
