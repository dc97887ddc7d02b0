// Replacing a file whole or not at all, on POSIX, Windows and WASI: a draft is written beside it, and then renamed.
//
// A draft has a name only between draft_begin and draft_commit or draft_discard, and signals that would end the program
// wait for that long. So keep slow work outside them, and have one draft at a time. Failures leave their cause in
// errno.
#ifndef SKUA_CLI_DRAFT_H
#define SKUA_CLI_DRAFT_H

#include "text.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct draft {
    const char *target;
    text path;
    FILE *file;
} draft;

// The draft gets the target's mode and owner, if there is a target. One that has begun must be committed or discarded.
bool draft_begin(draft *draft, const char *target);
bool draft_commit(draft *draft);
void draft_discard(draft *draft);

// Returns a file without a name on the target's disk, to write and read back, or NULL. It goes when the program does.
FILE *open_spool(const char *target);

// Sets `target` to the path that writing to `path` would reach, which need not exist. Renaming over a symbolic link
// would replace the link, and leave the file that it names as it was.
void follow_links(const char *path, text *target);

// Says whether a target is such as NUL or a named pipe, which stat does not find on Windows.
static inline bool is_windows_device(const char *target) { return strncmp(target, "\\\\.\\", 4) == 0; }

#endif
