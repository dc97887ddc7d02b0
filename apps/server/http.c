#include "http.h"

#include "origin.h"
#include "program.h"
#include "server.h"
#include "web_folder.h"

#include <stdlib.h>
#include <strings.h>

enum { KEEP = 0, HANG_UP = -1, ANSWERED = 1 }; // for libwebsockets
enum { MOST_HEADER_BYTES = 1024, MOST_HOST_BYTES = 300 };

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define PROMETHEUS_TEXT "text/plain; version=0.0.4; charset=utf-8"
#define LINE_BREAK_WORDS "An address must not hold a line break.\n"

static const struct lws_protocol_vhost_options no_sniffing = {.name = "x-content-type-options:", .value = "nosniff"};

const struct lws_protocol_vhost_options common_headers = {
    .next = &no_sniffing,
    .name = "content-security-policy:",
    .value = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
};

static bool has_header(struct lws *socket, enum lws_token_indexes header) {
    return lws_hdr_total_length(socket, header) > 0;
}

// One write, since libwebsockets allows no second before it has asked for it. It keeps what the socket cannot take.
static bool respond(struct lws *socket, unsigned status, const char *type, const char *body) {
    size_t size = strlen(body);
    unsigned char *buffer = reallocate(NULL, LWS_PRE + MOST_HEADER_BYTES + size + 1, 1);
    unsigned char *start = buffer + LWS_PRE, *at = start, *end = start + MOST_HEADER_BYTES;
    bool sent = lws_add_http_common_headers(socket, status, type, size, &at, end) == 0 &&
                lws_finalize_http_header(socket, &at, end) == 0;
    if (sent) {
        memcpy(at, body, size + 1);
        if (!has_header(socket, WSI_TOKEN_HEAD_URI)) at += size;
        sent = lws_write(socket, start, (size_t)(at - start), LWS_WRITE_HTTP_FINAL) >= 0;
    }
    free(buffer);
    return sent;
}

static int answer(struct lws *socket, unsigned status, const char *type, const char *body) {
    return respond(socket, status, type, body) && lws_http_transaction_completed(socket) == 0 ? KEEP : HANG_UP;
}

static int answer_metrics(struct lws *socket) {
    text page = {0};
    write_metrics(&page, server_of(socket));
    int result = answer(socket, HTTP_STATUS_OK, PROMETHEUS_TEXT, page.bytes);
    text_free(&page);
    return result;
}

static int answer_file(struct lws *socket, const char *path) {
    char *file = find_web_file(server_of(socket)->settings.web_folder, path);
    if (!file)
        return answer(socket, HTTP_STATUS_NOT_FOUND, PLAIN_TEXT,
                      strcmp(path, "/") == 0 ? "The playground is not built: run 'make web', or give --web.\n"
                                             : "There is no such file.\n");
    // Vite names what it puts in assets/ after the contents.
    const char *caching = strncmp(path, "/assets/", 8) == 0 ? "cache-control: max-age=31536000, immutable\r\n"
                                                            : "cache-control: no-cache\r\n";
    int progress = lws_serve_http_file(socket, file, media_type_of(file), caching, (int)strlen(caching));
    free(file);
    return progress < 0 || (progress > 0 && lws_http_transaction_completed(socket)) ? HANG_UP : KEEP;
}

// libwebsockets takes %0A or %0D in an address for the end of the line. It then loses the version, and can lose the
// header that follows, which might be the origin.
static bool is_cut_short(struct lws *socket) { return !has_header(socket, WSI_TOKEN_HTTP); }

int answer_request(struct lws *socket, const char *path) {
    if (is_cut_short(socket)) {
        respond(socket, HTTP_STATUS_BAD_REQUEST, PLAIN_TEXT, LINE_BREAK_WORDS);
        return HANG_UP;
    }
    if (!has_header(socket, WSI_TOKEN_GET_URI) && !has_header(socket, WSI_TOKEN_HEAD_URI)) {
        respond(socket, HTTP_STATUS_METHOD_NOT_ALLOWED, PLAIN_TEXT, "Only GET and HEAD are served.\n");
        return HANG_UP;
    }
    if (strcmp(path, "/metrics") == 0) return answer_metrics(socket);
    if (strcmp(path, "/healthz") != 0) return answer_file(socket, path);
    if (server_of(socket)->draining) return answer(socket, HTTP_STATUS_SERVICE_UNAVAILABLE, PLAIN_TEXT, "draining\n");
    return answer(socket, HTTP_STATUS_OK, PLAIN_TEXT, "ok\n");
}

static int refuse_upgrade(struct lws *socket, unsigned status, const char *words) {
    return respond(socket, status, PLAIN_TEXT, words) ? ANSWERED : HANG_UP;
}

int judge_upgrade(struct lws *socket, const char *protocol) {
    server *server = server_of(socket);
    if (is_cut_short(socket)) return refuse_upgrade(socket, HTTP_STATUS_BAD_REQUEST, LINE_BREAK_WORDS);
    if (strcasecmp(protocol, "websocket") != 0)
        return refuse_upgrade(socket, HTTP_STATUS_BAD_REQUEST, "Only HTTP/1 and WebSocket are spoken here.\n");
    char origin[MOST_HOST_BYTES] = "", host[MOST_HOST_BYTES] = "";
    if (lws_hdr_copy(socket, origin, sizeof origin, WSI_TOKEN_ORIGIN) >= 0 &&
        lws_hdr_copy(socket, host, sizeof host, WSI_TOKEN_HOST) >= 0 &&
        is_welcome_origin(origin, host, &server->settings.origins))
        return KEEP;
    server->metrics.endings[CAUSE_ORIGIN]++;
    note(server, "refused a page, since no --origin names its site: %s", origin);
    return refuse_upgrade(socket, HTTP_STATUS_FORBIDDEN, "Pages from that origin may not connect to this server.\n");
}
