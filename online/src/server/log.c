// Errors for the caller, and lines for the log. A worker writes those, since standard error may be a full pipe.
#include "server.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINES_A_SECOND = 20, LINES_AT_ONCE = 2000, MOST_LINE = 1024 };

typedef struct line {
    job job;
    void (*log)(void *context, const char *line);
    void *context;
    size_t size, prefix_size;
    char bytes[]; // the program's name, then the words
} line;

bool fail(skua_error *error, skua_result code, const char *format, ...) {
    *error = (skua_error){.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

const char *quote(const char *words, char out[QUOTED_SIZE]) {
    size_t size = 0;
    out[size++] = '"';
    for (; *words && size + 4 <= QUOTED_SIZE; words++) {
        if (*words == '"' || *words == '\\') out[size++] = '\\';
        out[size++] = (unsigned char)*words < ' ' ? '?' : *words;
    }
    memcpy(out + size, "\"", 2);
    return out;
}

// Not through stdio, whose lock a stuck write would hold against the rest of the program.
static void write_line(job *job) {
    line *line = CONTAINER_OF(job, struct line, job);
    if (line->log) {
        line->log(line->context, line->bytes + line->prefix_size);
        return;
    }
    line->bytes[line->size++] = '\n';
    ssize_t written = write(STDERR_FILENO, line->bytes, line->size);
    (void)written; // there is nowhere to say that it failed
}

static void free_line(job *job) { free(CONTAINER_OF(job, line, job)); }

void note(server *server, const char *format, ...) {
    char bytes[MOST_LINE];
    size_t prefix_size = (size_t)snprintf(bytes, sizeof bytes, "%.64s: ", program_invocation_short_name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(bytes + prefix_size, sizeof bytes - prefix_size, format, arguments);
    va_end(arguments);
    size_t size = strlen(bytes);
    bool allowed = worker_backlog(server->log_worker) < LINES_AT_ONCE &&
                   allowance_take(&server->log_allowance, LINES_A_SECOND, LINES_AT_ONCE, loop_now());
    line *line = allowed ? malloc(sizeof *line + size + 1) : NULL;
    if (!line) {
        server->metrics.lost_log_lines++;
        return;
    }
    *line = (struct line){{write_line, free_line}, server->def.log, server->def.log_context, size, prefix_size};
    for (size_t i = 0; i < size; i++)
        line->bytes[i] = (unsigned char)bytes[i] < ' ' || bytes[i] == 0x7F ? '?' : bytes[i];
    line->bytes[size] = 0;
    worker_post(server->log_worker, &line->job);
}
