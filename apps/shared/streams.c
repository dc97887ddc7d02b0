#include "streams.h"

#include "escape.h"
#include "program.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

void use_bytes(FILE *stream) { _setmode(_fileno(stream), _O_BINARY); }
#else
void use_bytes(FILE *stream) { (void)stream; }
#endif

bool errors_go_to_terminal(void) { return isatty(fileno(stderr)); }

void complain(const char *format, ...) {
    text raw = {0}, line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&raw, format, arguments);
    va_end(arguments);
    text_add_escaped(&line, raw.bytes, FOR_TERMINAL);
    (void)fprintf(stderr, "%s: %s\n", program_name, line.bytes);
    text_free(&raw);
    text_free(&line);
}

bool send_to(FILE *stream, const void *bytes, size_t size) {
    return (size == 0 || fwrite(bytes, 1, size, stream) == size) && fflush(stream) == 0;
}

static bool output_is_taken;

FILE *take_standard_output(void) {
    output_is_taken = true;
    use_bytes(stdout);
    return stdout;
}

bool print(text *text) {
    use_bytes(stdout);
    bool sent = send_to(output_is_taken ? stderr : stdout, text->bytes, text->size);
    if (!sent) complain("cannot write to standard output: %s", strerror(errno));
    text->size = 0;
    return sent;
}
