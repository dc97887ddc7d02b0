#include "memory.h"

#include "room.h"

#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What is kept free: for HTTP, and for each room's players, bodies and logs.
#define HEADROOM (8 * MEBIBYTE)
#define HEADROOM_FOR_A_ROOM (MEBIBYTE / 4)

// A new room's history of snapshots takes 1.5 s to fill, and a burst of joins must not count on that memory.
#define LEAST_SNAPSHOT (MEBIBYTE / 32) // that is reckoned with, since a world grows as players join
#define NEW_ROOM (4 * MEBIBYTE)        // with a full history of such snapshots
#define MOST_HISTORY (64 * MEBIBYTE)   // at which an authority gives it up

#define TRIM_INTERVAL 1.0 // s; trimming walks the whole heap

// These files are the kernel's own, so no disk is waited for. One that cannot be read counts as empty.
static void read_kernel_file(const char *path, char *out, size_t capacity) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, out, capacity - 1);
    out[size > 0 ? size : 0] = 0;
    if (file >= 0) close(file);
}

uint64_t resident_memory(void) {
    char sizes[128]; // in pages, with the resident one second
    read_kernel_file("/proc/self/statm", sizes, sizeof sizes);
    const char *resident = strchr(sizes, ' ');
    return resident ? strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

// Version 2 of control groups has the line "0::PATH", and writes "max" for no limit.
uint64_t control_group_memory(void) {
    char groups[PATH_MAX] = "\n", path[PATH_MAX + 32], words[32];
    read_kernel_file("/proc/self/cgroup", groups + 1, sizeof groups - 1);
    char *group = strstr(groups, "\n0::");
    if (!group) return 0;
    group += strlen("\n0::");
    uint64_t least = 0;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = 0;
        (void)snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        read_kernel_file(path, words, sizeof words);
        uint64_t limit = strtoull(words, NULL, 10);
        if (limit && (!least || limit < least)) least = limit;
    }
    return least;
}

// Nothing is written to the block, so it takes address space and no pages.
bool can_allocate(size_t size) {
    void *volatile block = malloc(size);
    bool given = block != NULL;
    free(block);
    return given;
}

// A control group's limit fails no allocation: the kernel kills the process.
static bool lacks(server *server, uint64_t headroom) {
    if (!can_allocate(headroom)) return true;
    if (!server->memory_limit || resident_memory() + headroom <= server->memory_limit) return false;
#ifdef __GLIBC__
    if (loop_now() >= server->next_trim) { // what closed rooms have freed may still be resident
        malloc_trim(0);
        server->next_trim = loop_now() + TRIM_INTERVAL;
    }
#endif
    return resident_memory() + headroom > server->memory_limit;
}

static uint64_t standing_headroom(const server *server) {
    return HEADROOM + (uint64_t)server->room_count * HEADROOM_FOR_A_ROOM;
}

bool lacks_memory_for_client(server *server) { return lacks(server, standing_headroom(server)); }

// It asks for more than a client does, so that a room is not opened only for its first player to be refused.
bool lacks_memory_for_room(server *server) {
    uint64_t headroom = standing_headroom(server) + NEW_ROOM;
    for (const room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link)) {
        skua_history_info history = skua_history_get_info(room->match.world);
        uint64_t snapshot = history.snapshot_bytes > LEAST_SNAPSHOT ? history.snapshot_bytes : LEAST_SNAPSHOT;
        uint64_t growth = (uint64_t)(history.capacity - history.count) * snapshot;
        headroom += growth < MOST_HISTORY ? growth : MOST_HISTORY;
    }
    return lacks(server, headroom);
}
