// A file that the command writes. It replaces only a file of its own kind, and only once it is complete. No kind is
// both read and written but a saved world, so no input is lost, however its path is spelt or its bytes arrive.
//
// One without a path is switched off, and then opening succeeds and does nothing. What fails says why itself.
#ifndef SKUA_CLI_OUTPUT_H
#define SKUA_CLI_OUTPUT_H

#include "text.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum output_kind { OUTPUT_WORLD, OUTPUT_REPLAY, OUTPUT_PICTURE } output_kind;

typedef struct output {
    const char *path; // set by an option

    output_kind kind;
    text target;  // the path with its links followed; empty for a device, a pipe or standard output
    FILE *stream; // where the next bytes go
    bool spooled; // the stream is a spool, because the target holds something to keep until the end
} output;

// Finds out whether the file may and can be written, and changes nothing. Returns an exit status.
int output_open(output *output, output_kind kind, const char *command);

// Says whether two open outputs would write to one file.
bool outputs_collide(const output *a, const output *b);

// Writes the whole file.
bool output_write(output *output, const void *bytes, size_t size);

// Writes it piece by piece. Where nothing is replaced, each piece is at the path at once, and so outlives the process.
bool output_append(output *output, const void *bytes, size_t size);
bool output_finish(output *output);

void output_free(output *output);

#endif
