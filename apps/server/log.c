#include "server.h"
#include "stopwatch.h"
#include "streams.h"

enum { LINES_A_SECOND = 20, LINES_AT_ONCE = 1000 };

void note(server *server, const char *format, ...) {
    if (!allowance_take(&server->log_allowance, LINES_A_SECOND, LINES_AT_ONCE, clock_seconds())) {
        server->metrics.lost_log_lines++;
        return;
    }
    text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&line, format, arguments);
    va_end(arguments);
    complain("%s", line.bytes);
    text_free(&line);
}
