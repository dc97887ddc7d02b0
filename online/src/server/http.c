#include "http.h"

#include "download.h"
#include "handshake.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define PROMETHEUS_TEXT "text/plain; version=0.0.4; charset=utf-8"

typedef struct header {
    const char *name, *value;
} header;

static enum MHD_Result match_header(void *context, enum MHD_ValueKind kind, const char *name, const char *value) {
    (void)kind;
    header *wanted = context;
    if (strcasecmp(name, wanted->name) == 0) wanted->value = value;
    return MHD_YES;
}

const char *find_header(const visitor *visitor, const char *name) {
    header wanted = {name};
    MHD_get_connection_values(visitor->http, MHD_HEADER_KIND, match_header, &wanted);
    return wanted.value;
}

// Says how long the socket may idle, so that a client does not send a request just as it is closed.
static enum MHD_Result add_idle_time(struct MHD_Connection *http, struct MHD_Response *response) {
    const visitor *visitor = MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    char value[32];
    (void)snprintf(value, sizeof value, "timeout=%d", visitor ? (int)visitor->server->def.hello_timeout : 0);
    return MHD_add_response_header(response, "Keep-Alive", value);
}

enum MHD_Result answer(struct MHD_Connection *http, unsigned status, struct MHD_Response *response,
                       const char *const *headers) {
    if (!response) return MHD_NO;
    enum MHD_Result result = MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (result == MHD_YES && status != MHD_HTTP_SWITCHING_PROTOCOLS) result = add_idle_time(http, response);
    for (; result == MHD_YES && headers[0]; headers += 2)
        if (headers[1]) result = MHD_add_response_header(response, headers[0], headers[1]);
    if (result == MHD_YES) result = MHD_queue_response(http, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result answer_in_words(struct MHD_Connection *http, unsigned status, const char *words) {
    const char *allowed = status == MHD_HTTP_METHOD_NOT_ALLOWED ? "GET, HEAD" : NULL;
    const char *version = status == MHD_HTTP_UPGRADE_REQUIRED ? "13" : NULL;
    return answer(
        http, status, MHD_create_response_from_buffer(strlen(words), (void *)words, MHD_RESPMEM_PERSISTENT),
        (const char *[]){"Content-Type", PLAIN_TEXT, "Allow", allowed, "Sec-WebSocket-Version", version, NULL});
}

// A proxy marks each request that it passes on, and a client cannot take the mark off. So it does not matter whether
// the proxy reads a path as this server does.
bool came_through_proxy(const visitor *visitor) {
    return find_header(visitor, "X-Forwarded-For") || find_header(visitor, "Forwarded") ||
           find_header(visitor, "X-Real-IP") || find_header(visitor, "Via");
}

// Tells the playground which games it can play here.
static void write_games(FILE *out, const server *server) {
    char name[QUOTED_SIZE];
    for (int i = 0; i < server->def.game_count; i++)
        (void)fprintf(out, "%s%s", i ? "," : "{\"games\":[", quote(server->def.games[i].game->name, name));
    (void)fputs("]}\n", out);
}

static enum MHD_Result answer_with_page(visitor *visitor, void (*write)(FILE *, const server *), const char *type) {
    char *page = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&page, &size);
    if (out) write(out, visitor->server);
    bool is_whole = out && !ferror(out);
    if (out && fclose(out) != 0) is_whole = false;
    struct MHD_Response *response =
        is_whole && page ? MHD_create_response_from_buffer(size, page, MHD_RESPMEM_MUST_COPY) : NULL;
    free(page);
    if (!response) return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, SHORT_OF_MEMORY "\n");
    return answer(visitor->http, MHD_HTTP_OK, response,
                  (const char *[]){"Content-Type", type, "Cache-Control", "no-cache", NULL});
}

static enum MHD_Result answer_metrics(visitor *visitor) {
    if (!came_through_proxy(visitor)) return answer_with_page(visitor, write_metrics, PROMETHEUS_TEXT);
    return answer_in_words(visitor->http, MHD_HTTP_NOT_FOUND,
                           "Read the metrics from each server, not through a proxy.\n");
}

// An offer to upgrade to anything else, such as HTTP/2, is ignored, as RFC 9110 allows.
enum MHD_Result answer_request(visitor *visitor, const char *method, const char *path, const char *version) {
    const bool is_get = strcmp(method, "GET") == 0;
    if (!is_get && strcmp(method, "HEAD") != 0)
        return answer_in_words(visitor->http, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    const char *upgrade = find_header(visitor, "Upgrade");
    if (is_get && upgrade && strcasestr(upgrade, "websocket")) return answer_handshake(visitor, version);
    if (strcmp(path, "/metrics") == 0) return answer_metrics(visitor);
    if (strcmp(path, "/hosting.json") == 0) return answer_with_page(visitor, write_games, "application/json");
    if (strcmp(path, "/healthz") != 0) return answer_with_file(visitor, path);
    if (visitor->server->draining) return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, "draining\n");
    return answer_in_words(visitor->http, MHD_HTTP_OK, "ok\n");
}
