// Files and their paths, on POSIX, Windows and WASI. What fails here says why itself.
#ifndef SKUA_SHARED_FILES_H
#define SKUA_SHARED_FILES_H

#include "text.h"

#include <stdbool.h>
#include <stdio.h>

// Appends a file, or standard input for "-". Refuses more than 2047 MiB, without reading on.
bool read_file(const char *path, text *contents);

// Replaces a file whole or not at all. A device or a pipe is simply written to.
bool write_file(const char *path, const void *bytes, size_t size);

// A file that is written piece by piece. Each piece is handed to the system at once, and so outlives the process.
FILE *begin_file(const char *path);
bool append_to_file(FILE *file, const char *path, const void *bytes, size_t size);
bool end_file(FILE *file, const char *path);

// How messages name a file that is read: by its path, or as standard input.
const char *source_name(const char *path);

bool is_same_file(const char *a, const char *b);

// Returns what follows the path's last separator.
const char *file_name_of(const char *path);

#endif
