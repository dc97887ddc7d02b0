// The standard streams, and what files share with them.
#ifndef SKUA_SHARED_STREAMS_H
#define SKUA_SHARED_STREAMS_H

#include "text.h"

#include <stdbool.h>
#include <stdio.h>

// Writes "PROGRAM: ..." as one line on standard error.
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

// Writes the text to standard output at once, and empties it.
bool print(text *text);

// Returns standard output for a file's bytes alone. From then on, print writes to standard error.
FILE *take_standard_output(void);

bool errors_go_to_terminal(void);

// Stops Windows from translating the stream's line ends.
void use_bytes(FILE *stream);

// Writes and flushes. A failure leaves its cause in errno.
bool send_to(FILE *stream, const void *bytes, size_t size);

#endif
