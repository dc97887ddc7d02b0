#include "websocket.h"

#include "connection.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>
#include <wslay/wslay.h>

enum {
    MOST_CLOSE_REASON = 122, // bytes, as wslay documents it
    FIRST_OUTBOX = 2048,     // bytes: a packet, and then a close frame
    DISCARDED_AT_ONCE = 16384
};

#define PING_INTERVAL 1.0 // s

typedef struct websocket {
    connection connection;
    LIST_ENTRY(websocket) link;
    watch socket;
    timer closing;
    wslay_event_context_ptr frames;
    skua_bytes early;
    bool may_read;         // one read for each event, so that no client can hold up the loop
    bool broken;           // the socket has ended or failed
    bool lacks_memory;     // for something that it had to send
    bool is_data;          // the frame that is coming in is no control frame
    uint64_t message_size; // so far, of the message that is coming in
    uint8_t *outbox;       // frames that the socket has not yet taken
    size_t outbox_size, outbox_capacity;
    uint32_t ping;    // the last one's bytes: random, so that only a client that has read it can answer
    double ping_time; // when it was queued
    bool awaits_pong;
} websocket;

static websocket *websocket_of(connection *connection) { return CONTAINER_OF(connection, websocket, connection); }

static void free_websocket(websocket *websocket) {
    server *server = websocket->connection.server;
    loop_stop_timer(&server->loop, &websocket->closing);
    loop_watch(&server->loop, &websocket->socket, 0);
    close(websocket->socket.descriptor);
    LIST_REMOVE(websocket, link);
    server->open_transports--, server->websocket_count--;
    wslay_event_context_free(websocket->frames);
    free(websocket->outbox);
    free(websocket);
}

bool free_closing_websocket(server *server) {
    websocket *oldest = NULL;
    for (websocket *each = LIST_FIRST(&server->websockets); each; each = LIST_NEXT(each, link))
        if (!each->connection.room) oldest = each;
    if (oldest) free_websocket(oldest);
    return oldest != NULL;
}

void free_websockets(server *server) {
    for (websocket *websocket = LIST_FIRST(&server->websockets), *next; websocket; websocket = next) {
        next = LIST_NEXT(websocket, link);
        free_websocket(websocket);
    }
}

// ---- Sending

// The outbox joins all of a tick's frames into one system call. Once memory has run out it takes no more, since a
// stream must have no gap.
static void add_to_outbox(websocket *websocket, const void *bytes, size_t size) {
    if (websocket->lacks_memory) return;
    if (size > websocket->outbox_capacity - websocket->outbox_size) {
        size_t capacity = 2 * (websocket->outbox_size + size) + FIRST_OUTBOX;
        uint8_t *grown = realloc(websocket->outbox, capacity);
        websocket->lacks_memory = !grown;
        if (!grown) return;
        websocket->outbox = grown, websocket->outbox_capacity = capacity;
    }
    memcpy(websocket->outbox + websocket->outbox_size, bytes, size);
    websocket->outbox_size += size;
}

// For the pongs and closes that wslay makes.
static ssize_t take_bytes(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags, void *user) {
    (void)frames, (void)flags;
    add_to_outbox(user, bytes, size);
    return (ssize_t)size;
}

// A server's frame is its payload behind a header (RFC 6455, 5.2). wslay's queue would allocate and copy for each one.
static void add_frame(websocket *websocket, enum wslay_opcode opcode, const void *bytes, size_t size) {
    enum { FINAL = 0x80, TWO_BYTE_SIZE = 126 };
    const bool is_long = size >= TWO_BYTE_SIZE;
    const uint8_t header[] = {FINAL | opcode, is_long ? TWO_BYTE_SIZE : (uint8_t)size, (uint8_t)(size >> 8),
                              (uint8_t)size};
    add_to_outbox(websocket, header, is_long ? 4 : 2);
    add_to_outbox(websocket, bytes, size);
}

static void write_outbox(websocket *websocket) {
    if (websocket->outbox_size == 0) return;
    ssize_t sent = send(websocket->socket.descriptor, websocket->outbox, websocket->outbox_size, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) websocket->broken = true;
    if (sent > 0) {
        websocket->outbox_size -= (size_t)sent;
        memmove(websocket->outbox, websocket->outbox + sent, websocket->outbox_size);
    }
    if (!websocket->outbox_size && !websocket->connection.room) shutdown(websocket->socket.descriptor, SHUT_WR);
    uint32_t events = websocket->outbox_size ? EPOLLIN | EPOLLOUT : EPOLLIN;
    if (!loop_watch(&websocket->connection.server->loop, &websocket->socket, events)) websocket->broken = true;
}

static void check_health(websocket *websocket) {
    if (websocket->broken) connection_cut_off(&websocket->connection, CAUSE_LEFT, "its connection closed");
    if (websocket->lacks_memory) connection_cut_off(&websocket->connection, CAUSE_FAILED, SHORT_OF_MEMORY);
}

static bool is_backed_up(connection *connection) {
    return websocket_of(connection)->outbox_size >= (size_t)connection->server->def.max_queue;
}

static void send_packet(connection *connection, skua_bytes packet) {
    add_frame(websocket_of(connection), WSLAY_BINARY_FRAME, packet.data, packet.size);
}

// The buffers on the way, a proxy's among them, hold minutes of a match. A ping waits its turn in them, so the time to
// its pong is how far behind the client is. It gets an interval more than the timeout, so that silence is found first.
static void flush(connection *connection, double now) {
    websocket *websocket = websocket_of(connection);
    double waited = now - websocket->ping_time;
    if (websocket->awaits_pong && waited > connection->server->def.timeout + PING_INTERVAL) {
        connection_cut_off(connection, CAUSE_SLOW, "the client was too slow to answer a ping");
        return;
    }
    if (!websocket->awaits_pong && waited >= PING_INTERVAL &&
        getentropy(&websocket->ping, sizeof websocket->ping) == 0) {
        add_frame(websocket, WSLAY_PING, &websocket->ping, sizeof websocket->ping);
        websocket->ping_time = now;
        websocket->awaits_pong = true;
    }
    write_outbox(websocket);
    check_health(websocket);
}

static void end_closing(timer *timer) { free_websocket(CONTAINER_OF(timer, websocket, closing)); }

// The socket stays until the client closes it: with bytes unread, a close would reset it and could wipe out the reason.
static void begin_closing(connection *connection, cause cause, const char *reason) {
    websocket *websocket = websocket_of(connection);
    size_t size = strnlen(reason, MOST_CLOSE_REASON);
    while (size > 0 && (reason[size] & 0xC0) == 0x80) size--; // a browser refuses half a character
    wslay_event_queue_close(websocket->frames, (uint16_t)cause_close_code(cause), (const uint8_t *)reason, size);
    wslay_event_send(websocket->frames);
    write_outbox(websocket);
    loop_start_timer(&connection->server->loop, &websocket->closing, websocket->broken ? 0 : loop_now() + CLOSING_TIME);
}

static const transport websocket_transport = {SKUA_TRANSPORT_STREAM, is_backed_up, send_packet, flush, begin_closing};

// ---- Receiving

static ssize_t read_socket(websocket *websocket, void *out, size_t capacity) {
    ssize_t size = recv(websocket->socket.descriptor, out, capacity, 0);
    if (size == 0 || (size < 0 && errno != EAGAIN)) websocket->broken = true;
    return size;
}

static ssize_t give_bytes(wslay_event_context_ptr frames, uint8_t *out, size_t capacity, int flags, void *user) {
    (void)flags;
    websocket *websocket = user;
    ssize_t size = (ssize_t)(websocket->early.size < capacity ? websocket->early.size : capacity);
    if (size > 0) {
        memcpy(out, websocket->early.data, (size_t)size);
        websocket->early =
            (skua_bytes){(const char *)websocket->early.data + size, websocket->early.size - (size_t)size};
    } else if (websocket->may_read) {
        websocket->may_read = false;
        size = read_socket(websocket, out, capacity);
    }
    if (size > 0) return size;
    wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

// The bytes are a stream, which the authority puts together. So a message's fragments need only be counted.
static void on_frame(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_start_arg *frame,
                     void *user) {
    (void)frames;
    websocket *websocket = user;
    connection *connection = &websocket->connection;
    websocket->is_data = !wslay_is_ctrl_frame(frame->opcode);
    if (!connection_count_message(connection) || !websocket->is_data) return;
    if (frame->opcode != WSLAY_CONTINUATION_FRAME) websocket->message_size = 0;
    websocket->message_size += frame->payload_length;
    if (frame->opcode == WSLAY_TEXT_FRAME)
        connection_drop(connection, CAUSE_MALFORMED, "messages must be binary, not text");
    else if (websocket->message_size > (uint64_t)connection->server->def.max_message)
        connection_drop(connection, CAUSE_TOO_LARGE, "a message was larger than the server allows");
}

static void on_payload(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_chunk_arg *chunk,
                       void *user) {
    (void)frames;
    websocket *websocket = user;
    if (websocket->is_data) connection_receive(&websocket->connection, chunk->data, chunk->data_length);
}

static void on_message(wslay_event_context_ptr frames, const struct wslay_event_on_msg_recv_arg *message, void *user) {
    (void)frames;
    websocket *websocket = user;
    if (message->opcode == WSLAY_PONG && message->msg_length == sizeof websocket->ping &&
        memcmp(message->msg, &websocket->ping, sizeof websocket->ping) == 0)
        websocket->awaits_pong = false;
}

// wslay stops reading after a close frame or a breach of the protocol, and queues the answer itself.
static void read_frames(websocket *websocket) {
    connection *connection = &websocket->connection;
    websocket->may_read = true;
    if (wslay_event_recv(websocket->frames) == WSLAY_ERR_NOMEM)
        websocket->lacks_memory = true;
    else if (wslay_event_get_close_received(websocket->frames))
        connection_cut_off(connection, CAUSE_LEFT, "its connection closed");
    else if (!wslay_event_get_read_enabled(websocket->frames))
        connection_cut_off(connection, CAUSE_MALFORMED, "a frame broke the WebSocket protocol");
    else if (wslay_event_want_write(websocket->frames))
        wslay_event_send(websocket->frames);
}

static void on_ready(watch *watch) {
    websocket *websocket = CONTAINER_OF(watch, struct websocket, socket);
    char discarded[DISCARDED_AT_ONCE];
    if (websocket->connection.room)
        read_frames(websocket);
    else
        read_socket(websocket, discarded, sizeof discarded);
    write_outbox(websocket);
    check_health(websocket);
    if (websocket->broken) free_websocket(websocket);
}

// A close frame with the code 1013, made without memory.
static void refuse_for_memory(int socket) {
    static const struct {
        uint8_t header[4];
        char reason[sizeof SHORT_OF_MEMORY];
    } frame = {{0x88, 2 + sizeof SHORT_OF_MEMORY - 1, 1013 >> 8, 1013 & 0xFF}, SHORT_OF_MEMORY};
    send(socket, &frame, sizeof frame - 1, MSG_NOSIGNAL);
    close(socket);
}

void open_websocket(ticket *ticket, int socket, skua_bytes early) {
    static const struct wslay_event_callbacks callbacks = {
        give_bytes, take_bytes, .on_frame_recv_start_callback = on_frame, .on_frame_recv_chunk_callback = on_payload,
        .on_msg_recv_callback = on_message};
    server *server = ticket->server;
    websocket *websocket = malloc(sizeof *websocket);
    if (websocket)
        *websocket = (struct websocket){.socket = {socket, on_ready},
                                        .closing = {end_closing},
                                        .early = early,
                                        .outbox = malloc(FIRST_OUTBOX),
                                        .outbox_capacity = FIRST_OUTBOX,
                                        .ping_time = loop_now()};
    if (!websocket || !websocket->outbox ||
        wslay_event_context_server_init(&websocket->frames, &callbacks, websocket)) {
        server->metrics.endings[CAUSE_FULL]++;
        refuse_for_memory(socket);
        if (websocket) free(websocket->outbox);
        free(websocket);
        return;
    }
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, true); // libmicrohttpd turns it off for an upgrade
    wslay_event_config_set_no_buffering(websocket->frames, true);
    wslay_event_config_set_max_recv_msg_length(websocket->frames, UINT64_MAX); // on_frame refuses in words
    LIST_INSERT_HEAD(&server->websockets, websocket, link);
    server->open_transports++, server->websocket_count++;
    websocket->lacks_memory = !loop_watch(&server->loop, &websocket->socket, EPOLLIN);
    connection_open(&websocket->connection, &websocket_transport, ticket);
    if (early.size && websocket->connection.room) read_frames(websocket);
    websocket->early = (skua_bytes){0};
}
