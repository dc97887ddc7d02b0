#include "handshake.h"

#include "dtls/accept.h"
#include "http.h"
#include "origin.h"
#include "websocket.h"

#include <fcntl.h>
#include <string.h>

#define ATTEMPT_HEADER "Skua-Attempt" // from a proxy that can send a request on

typedef struct parameter {
    const char *key, *value;
} parameter;

// What follows a name is taken for the rest of it, unless it is a key with a value: "R&D" must not lead to the room
// "R".
static enum MHD_Result match_parameter(void *context, enum MHD_ValueKind kind, const char *key, size_t key_size,
                                       const char *value, size_t value_size) {
    (void)kind;
    parameter *wanted = context;
    if (wanted->value) {
        if (!value && key_size > 0) wanted->value = NO_NAME;
        return MHD_NO;
    }
    if (value && key_size == strlen(wanted->key) && strcmp(key, wanted->key) == 0)
        wanted->value = strlen(value) == value_size ? value : NO_NAME;
    return MHD_YES;
}

static const char *find_name(const visitor *visitor, const char *key) {
    parameter wanted = {key};
    MHD_get_connection_values_n(visitor->http, MHD_GET_ARGUMENT_KIND, match_parameter, &wanted);
    return wanted.value;
}

// The WebSocket gets a descriptor of its own, so that libmicrohttpd can close its one and free the request's memory.
static void on_upgraded(void *context, struct MHD_Connection *http, void *request, const char *early, size_t early_size,
                        MHD_socket socket, struct MHD_UpgradeResponseHandle *handle) {
    (void)http, (void)request;
    visitor *visitor = context;
    int own = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (own >= 0) open_websocket(&visitor->ticket, own, (skua_bytes){early, early_size});
    visitor_release(visitor);
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static enum MHD_Result upgrade(visitor *visitor) {
    char accept[ACCEPT_LENGTH + 1];
    if (!sk_write_accept(find_header(visitor, "Sec-WebSocket-Key"), accept))
        return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, SHORT_OF_MEMORY "\n");
    return answer(visitor->http, MHD_HTTP_SWITCHING_PROTOCOLS, MHD_create_response_for_upgrade(on_upgraded, visitor),
                  (const char *[]){"Upgrade", "websocket", "Sec-WebSocket-Accept", accept, NULL});
}

static enum MHD_Result refuse_origin(visitor *visitor, const char *origin) {
    char shown[256];
    (void)snprintf(shown, sizeof shown, "%s", origin);
    for (char *at = shown; *at; at++)
        if ((unsigned char)*at > '~') *at = '?';
    visitor->server->metrics.endings[CAUSE_ORIGIN]++;
    note(visitor->server, "refused a page, since no --origin names its site: %s", shown);
    return answer_in_words(visitor->http, MHD_HTTP_FORBIDDEN,
                           "Pages from that origin may not connect to this server.\n");
}

static void on_verdict(ticket *ticket) { visitor_resume(CONTAINER_OF(ticket, visitor, ticket)); }

// nginx makes the request again at the named location, which passes it to that server. See deploy/nginx.conf.
static enum MHD_Result send_on(visitor *visitor, unsigned status, const char *endpoint) {
    return answer(visitor->http, status, MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT),
                  (const char *[]){"X-Accel-Redirect", "@owner", "Skua-Owner", endpoint, NULL});
}

// Browsers follow no redirection of a WebSocket, so the proxy must do it for them. Other clients can do it themselves.
static enum MHD_Result redirect(visitor *visitor) {
    const ticket *ticket = &visitor->ticket;
    if (find_header(visitor, ATTEMPT_HEADER)) return send_on(visitor, MHD_HTTP_TEMPORARY_REDIRECT, ticket->owner.http);
    if (came_through_proxy(visitor)) {
        note(visitor->server, "cannot send a client on to its room, since the proxy set no " ATTEMPT_HEADER);
        return answer_in_words(visitor->http, MHD_HTTP_MISDIRECTED_REQUEST, "The room is on another server.\n");
    }
    char location[ENDPOINT_SIZE + SKUA_MAX_ROOM_NAME + 3 * SKUA_MAX_NAME + 32];
    int size = snprintf(location, sizeof location, "http://%s/?room=%s&game=", ticket->owner.http, ticket->id.name);
    const char *game = ticket->id.game->game->name;
    for (int i = 0; i < SKUA_MAX_NAME && game[i]; i++)
        size += snprintf(location + size, sizeof "%FF", is_room_name((char[]){game[i], 0}) ? "%c" : "%%%02X",
                         (unsigned char)game[i]);
    return answer(visitor->http, MHD_HTTP_TEMPORARY_REDIRECT,
                  MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT),
                  (const char *[]){"Location", location, NULL});
}

// On a 503 the proxy tries the other servers. The last one's answer brings the request back there, for its reason.
static bool others_may_have_space(const visitor *visitor) {
    const ticket *ticket = &visitor->ticket;
    const char *attempt = find_header(visitor, ATTEMPT_HEADER);
    return visitor->server->redis && ticket->verdict == TICKET_REFUSED &&
           (ticket->cause == CAUSE_FULL || ticket->cause == CAUSE_MOVED) && attempt && strcmp(attempt, "first") == 0;
}

// A browser shows a page nothing of an HTTP refusal. So a client that is refused its room gets a WebSocket all the
// same, and the reason in the close frame.
static enum MHD_Result follow_ticket(visitor *visitor) {
    ticket *ticket = &visitor->ticket;
    server *server = visitor->server;
    if (!ticket->server) {
        const struct sockaddr *peer =
            MHD_get_connection_info(visitor->http, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
        ticket_request(ticket, server, find_name(visitor, "game"), find_name(visitor, "room"),
                       source_of(peer, find_header(visitor, "X-Forwarded-For"), server->def.proxies), on_verdict);
    }
    if (ticket->verdict == TICKET_ELSEWHERE) return redirect(visitor);
    if (others_may_have_space(visitor)) return send_on(visitor, MHD_HTTP_SERVICE_UNAVAILABLE, server->endpoints.http);
    if (ticket->verdict != TICKET_PENDING) return upgrade(visitor);
    visitor_pause(visitor);
    return MHD_YES;
}

enum MHD_Result answer_handshake(visitor *visitor, const char *http_version) {
    const char *key = find_header(visitor, "Sec-WebSocket-Key"),
               *version = find_header(visitor, "Sec-WebSocket-Version");
    const char *origin = find_header(visitor, "Origin");
    if (strcmp(http_version, MHD_HTTP_VERSION_1_1) != 0 || !key || strlen(key) != KEY_LENGTH)
        return answer_in_words(visitor->http, MHD_HTTP_BAD_REQUEST,
                               "A WebSocket needs HTTP/1.1 and a Sec-WebSocket-Key.\n");
    if (!version || strcmp(version, "13") != 0)
        return answer_in_words(visitor->http, MHD_HTTP_UPGRADE_REQUIRED,
                               "Only version 13 of WebSocket is spoken here.\n");
    if (find_header(visitor, "Sec-WebSocket-Protocol"))
        return answer_in_words(visitor->http, MHD_HTTP_BAD_REQUEST, "Open the WebSocket with no subprotocol.\n");
    if (!is_welcome_origin(origin, find_header(visitor, "Host"), visitor->server->def.origins))
        return refuse_origin(visitor, origin);
    return follow_ticket(visitor);
}
