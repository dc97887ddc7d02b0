// A link's framing as a WebSocket (RFC 6455). wslay makes and reads the frames.
#include "upgrade.h"

#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

enum {
    BUFFER_SIZE = 4096,            // bytes
    MOST_CONTROL = 125,            // bytes in a control frame
    MOST_READ = 1 << 20,           // bytes in one call, so that no server can hold up a frame for long
    MOST_QUEUED_MESSAGES = 1 << 14 // more than a client takes at once: the rest are pongs that a server does not read
};

typedef struct websocket {
    server_link *link;
    upgrade *upgrade;               // until the server has agreed
    wslay_event_context_ptr frames; // from then on
    char out[BUFFER_SIZE];          // wslay writes a header and its payload apart, and they should leave in one segment
    int out_size;
    int may_read;   // bytes, in this call
    uint8_t opcode; // of the frame that is coming
    uint8_t close[MOST_CONTROL + 1];
    size_t close_size;
    packet_handler *handle;
    void *context;
} websocket;

static void write_out(websocket *self) {
    const int count = self->out_size ? sk_link_write(self->link, self->out, self->out_size) : 0;
    self->out_size -= count;
    memmove(self->out, self->out + count, (size_t)self->out_size);
}

static ssize_t moved_or_blocked(wslay_event_context_ptr frames, int count) {
    if (count == 0) wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return count ? count : -1;
}

static ssize_t on_read(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags, void *user) {
    (void)flags;
    websocket *self = user;
    const int count = self->may_read > 0 ? sk_link_read(self->link, bytes, (int)size) : 0;
    // A short read has emptied a plain socket, so the next would only cost a system call.
    self->may_read = (size_t)count < size && !self->link->tls ? 0 : self->may_read - count;
    return moved_or_blocked(frames, count);
}

static ssize_t on_write(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags, void *user) {
    (void)flags;
    websocket *self = user;
    if (self->out_size == BUFFER_SIZE) write_out(self);
    const size_t room = (size_t)(BUFFER_SIZE - self->out_size), count = size < room ? size : room;
    memcpy(self->out + self->out_size, bytes, count);
    self->out_size += (int)count;
    return moved_or_blocked(frames, (int)count);
}

static int on_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *user) {
    (void)frames, (void)user;
    return RAND_bytes(mask, (int)size) == 1 ? 0 : -1;
}

static void on_frame(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_start_arg *frame,
                     void *user) {
    (void)frames;
    websocket *self = user;
    self->opcode = frame->opcode;
    if (frame->opcode == WSLAY_TEXT_FRAME) sk_link_end(self->link, CODE_POLICY, "it sends text, so it hosts no game");
}

// The session's bytes are a stream, so it does not matter where messages end.
static void on_chunk(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_chunk_arg *chunk,
                     void *user) {
    (void)frames;
    websocket *self = user;
    if (!chunk->data_length || self->link->closing.ended) return;
    if (!wslay_is_ctrl_frame(self->opcode)) self->handle(self->context, chunk->data, chunk->data_length);
    if (self->opcode != WSLAY_CONNECTION_CLOSE || self->close_size + chunk->data_length > MOST_CONTROL) return;
    memcpy(self->close + self->close_size, chunk->data, chunk->data_length);
    self->close_size += chunk->data_length;
}

// A close is read here as a frame. wslay 1.1.1 would not pass it on as a message if its code is from 1012 to 1014.
static void on_frame_end(wslay_event_context_ptr frames, void *user) {
    (void)frames;
    const websocket *self = user;
    if (self->opcode != WSLAY_CONNECTION_CLOSE) return;
    const char *reason = (const char *)self->close + sizeof(uint16_t);
    sk_link_end(self->link, self->close[0] << 8 | self->close[1], "%s", reason[0] ? reason : sk_socket_error_words(0));
}

static bool flush(server_link *link) {
    websocket *self = link->state;
    if (wslay_event_send(self->frames) != 0) sk_link_end(link, 0, "out of memory");
    write_out(self);
    if (wslay_event_get_queued_msg_count(self->frames) > MOST_QUEUED_MESSAGES)
        sk_link_end(link, 0, "the server does not take what it is sent");
    return self->out_size == 0 && !wslay_event_want_write(self->frames);
}

static bool greet(server_link *link) {
    static const struct wslay_event_callbacks callbacks = {on_read,  on_write, on_mask,
                                                           on_frame, on_chunk, on_frame_end};
    websocket *self = link->state;
    if (!self && (self = link->state = calloc(1, sizeof *self))) {
        self->link = link;
        self->upgrade = sk_upgrade_start(&link->url);
    }
    if (self && self->upgrade && !sk_upgrade_advance(self->upgrade, link)) return false;
    wslay_event_context_ptr frames;
    if (!self || !self->upgrade || wslay_event_context_client_init(&frames, &callbacks, self) != 0) {
        sk_link_end(link, 0, "out of memory");
        return false;
    }
    free(self->upgrade);
    self->upgrade = NULL;
    self->frames = frames;
    wslay_event_config_set_no_buffering(frames, true);
    return true;
}

static void receive(server_link *link, packet_handler *handle, void *context) {
    websocket *self = link->state;
    self->handle = handle;
    self->context = context;
    self->may_read = MOST_READ;
    if (link->closing.ended) return;
    if (wslay_event_recv(self->frames) != 0 || !wslay_event_get_read_enabled(self->frames))
        sk_link_end(link, 0, "a WebSocket frame was malformed");
}

static void send_packet(server_link *link, const void *bytes, size_t size) {
    const websocket *self = link->state;
    const struct wslay_event_msg message = {WSLAY_BINARY_FRAME, bytes, size};
    if (wslay_event_queue_msg(self->frames, &message) != 0) sk_link_end(link, 0, "out of memory");
}

static void ignore(void *context, const void *bytes, size_t size) { (void)context, (void)bytes, (void)size; }

static void close_websocket(server_link *link) {
    websocket *self = link->state;
    if (self->frames) {
        // Closing a socket with unread bytes resets it, which can lose the farewell.
        if (wslay_event_get_read_enabled(self->frames)) receive(link, ignore, NULL);
        wslay_event_queue_close(self->frames, CODE_NORMAL, NULL, 0);
        flush(link);
        wslay_event_context_free(self->frames);
    }
    free(self->upgrade);
    free(self);
}

const link_framing sk_websocket_framing = {greet, receive, send_packet, flush, close_websocket};
