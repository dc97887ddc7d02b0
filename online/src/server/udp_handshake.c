// From a stranger's ClientHello to a finished handshake. The address is validated with a cookie (RFC 6347, section
// 4.2.1) before anything is stored for it. What follows is bounded in number, in time and in its share of the core.
#include "udp_state.h"

#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <string.h>

#define HELLO_RATE 10000.0   // ClientHellos a second that are looked at; each takes about 10 µs
#define ADDRESS_RATE 100.0   // handshakes a second from one address
#define COOKIE_PERIOD 15.0   // s. A cookie is good in its own period and the next
#define WORK_SLICE 0.5e-3    // s of handshakes after which no more are begun until the thread has rested from them
#define WORK_SHARE 0.2       // of the thread's time that they may take
#define RESEND_INTERVAL 0.05 // s between looks at DTLS's timer
#define GRACE_TIME 1.0       // s for which a client is safe from a newer one that needs its place in the lobby

enum {
    HELLO_BURST = 1000,
    ADDRESS_BURST = 64,
    LOBBY_SIZE = 256,              // clients that are in no room
    ADDRESS_PLACES = 32,           // in the lobby, for one address
    MOST_HANDSHAKE_DATAGRAMS = 48, // from one client, whose flights have up to 3 and are sent up to 13 times
    MOST_HANDSHAKE_MESSAGE = 2048, // bytes: a client sends no certificate
    COOKIE_SIZE = 16               // bytes. The HelloVerifyRequest then has 44, and no ClientHello has fewer than 61
};

// Offsets in a datagram that starts with a ClientHello.
enum { EPOCH_OFFSET = 3, RANDOM_OFFSET = RECORD_HEADER + DTLS1_HM_HEADER_LENGTH + 2 };

static bool make_cookie(SSL *tls, int periods_ago, unsigned char cookie[EVP_MAX_MD_SIZE]) {
    const udp_client *client = SSL_get_app_data(tls);
    struct {
        uint32_t period;
        udp_path path;
        uint8_t random[SSL3_RANDOM_SIZE];
    } facts = {(uint32_t)(loop_now() / COOKIE_PERIOD) - (uint32_t)periods_ago};
    memcpy(&facts.path, &client->path, sizeof facts.path);
    memcpy(facts.random, client->random, sizeof facts.random);
    return HMAC(EVP_sha256(), client->listener->cookie_secret, COOKIE_SECRET_SIZE, (const unsigned char *)&facts,
                sizeof facts, cookie, NULL);
}

static int give_cookie(SSL *tls, unsigned char *cookie, unsigned *size) {
    *size = COOKIE_SIZE;
    return make_cookie(tls, 0, cookie); // OpenSSL gives it room for 255 bytes
}

static int check_cookie(SSL *tls, const unsigned char *cookie, unsigned size) {
    unsigned char right[EVP_MAX_MD_SIZE];
    for (int age = 0; age <= 1 && size == COOKIE_SIZE; age++)
        if (make_cookie(tls, age, right) && CRYPTO_memcmp(cookie, right, COOKIE_SIZE) == 0) return true;
    return false;
}

static source address_of(const udp_client *client) { return subscriber_of(&client->path.peer.any); }

static bool find_place(udp_listener *listener, source address, double now) {
    int count = 0, held = 0;
    udp_client *spare = NULL;
    for (udp_client *each = TAILQ_FIRST(&listener->lobby); each; each = TAILQ_NEXT(each, in_lobby)) {
        count++;
        held += each->stage != UDP_CLOSING && address_of(each) == address;
        if (!spare && (each->stage == UDP_CLOSING || now - each->since > GRACE_TIME)) spare = each;
    }
    allowance *rate =
        &listener->handshakes[hash_bytes(listener->server, &address, sizeof address) % ADDRESS_ALLOWANCES];
    if (listener->queue_size == HANDSHAKE_QUEUE || held >= ADDRESS_PLACES || (count >= LOBBY_SIZE && !spare) ||
        !allowance_take(rate, ADDRESS_RATE, ADDRESS_BURST, now))
        return false;
    if (count >= LOBBY_SIZE) evict_udp_client(spare);
    return true;
}

void queue_handshake(udp_client *client, const datagram *datagram) {
    udp_listener *listener = client->listener;
    if (listener->queue_size == HANDSHAKE_QUEUE || client->handshake_datagrams == MOST_HANDSHAKE_DATAGRAMS) return;
    client->handshake_datagrams++;
    listener->queue[(listener->queue_start + listener->queue_size++) % HANDSHAKE_QUEUE] = *datagram;
    if (!listener->working.running)
        loop_start_timer(&listener->server->loop, &listener->working, fmax(listener->rest_until, loop_now()));
}

static void watch_handshake(timer *timer) {
    udp_client *client = CONTAINER_OF(timer, udp_client, timer);
    server *server = client->listener->server;
    if (loop_now() - client->since > server->def.hello_timeout || DTLSv1_handle_timeout(client->tls) < 0)
        remove_udp_client(client);
    else
        loop_start_timer(&server->loop, timer, loop_now() + RESEND_INTERVAL);
}

// Answers with a cookie, unless the ClientHello has the right one.
static bool has_cookie(udp_client *stranger, const datagram *datagram) {
    stranger->path = datagram->path;
    stranger->unread = datagram;
    memcpy(stranger->random, datagram->bytes + RANDOM_OFFSET, sizeof stranger->random);
    BIO_ADDR *unused = BIO_ADDR_new();
    const bool has = unused && DTLSv1_listen(stranger->tls, unused) > 0;
    BIO_ADDR_free(unused);
    ERR_clear_error();
    return has;
}

// A client that is turned away here cannot be told why, since nothing can be encrypted yet. It tries again.
bool take_hello(udp_listener *listener, udp_client *known, const datagram *datagram) {
    const uint8_t *bytes = datagram->bytes;
    if (datagram->size < RANDOM_OFFSET + SSL3_RANDOM_SIZE || bytes[0] != SSL3_RT_HANDSHAKE || bytes[EPOCH_OFFSET] ||
        bytes[EPOCH_OFFSET + 1] || bytes[RECORD_HEADER] != SSL3_MT_CLIENT_HELLO ||
        (known && memcmp(known->random, bytes + RANDOM_OFFSET, sizeof known->random) == 0))
        return false;
    const double now = loop_now();
    if (!listener->stranger) listener->stranger = create_udp_client(listener);
    udp_client *client = listener->stranger;
    const bool is_heard = client && allowance_take(&listener->hellos, HELLO_RATE, HELLO_BURST, now);
    if (is_heard && !has_cookie(client, datagram)) return true;
    if (is_heard && known) remove_udp_client(known); // it has started again from the same port (section 4.2.8)
    if (!is_heard || !find_place(listener, address_of(client), now)) {
        listener->server->metrics.dropped_hellos++;
        return true;
    }
    listener->stranger = NULL;
    register_udp_client(client);
    client->timer.on_time = watch_handshake;
    loop_start_timer(&listener->server->loop, &client->timer, now + RESEND_INTERVAL);
    queue_handshake(client, &(struct datagram){datagram->path});
    return true;
}

static void advance_handshake(udp_client *client, const datagram *datagram) {
    server *server = client->listener->server;
    client->unread = datagram->size ? datagram : NULL;
    ERR_clear_error();
    const int result = SSL_accept(client->tls);
    client->unread = NULL;
    if (result == 1) {
        server->metrics.handshakes++;
        await_request(client);
    } else if (!sk_tls_must_wait(client->tls, result)) {
        note(server, "a handshake over UDP failed: %s", sk_tls_take_error());
        remove_udp_client(client);
    }
}

// A thread that is overloaded comes here late, and the handshakes then get their share of that time too.
static void work(timer *timer) {
    udp_listener *listener = CONTAINER_OF(timer, udp_listener, working);
    const double start = loop_now(), slice = fmax(WORK_SLICE, (start - timer->time) * WORK_SHARE);
    double now = start;
    while (listener->queue_size > 0 && now - start < slice) {
        const datagram *datagram = &listener->queue[listener->queue_start];
        udp_client *client = find_udp_client(listener, &datagram->path);
        if (client && client->stage == UDP_HANDSHAKE) advance_handshake(client, datagram);
        listener->queue_start = (listener->queue_start + 1) % HANDSHAKE_QUEUE;
        listener->queue_size--;
        now = loop_now();
    }
    write_datagrams(listener->socket.descriptor, &listener->out); // or they would wait through the next ticks
    listener->server->metrics.handshake_time += now - start;
    listener->rest_until = start + (now - start) / WORK_SHARE;
    if (listener->queue_size > 0) loop_start_timer(&listener->server->loop, timer, listener->rest_until);
}

bool prepare_handshakes(udp_listener *listener) {
    listener->working.on_time = work;
    SSL_CTX_set_cookie_generate_cb(listener->context, give_cookie);
    SSL_CTX_set_cookie_verify_cb(listener->context, check_cookie);
    SSL_CTX_set_options(listener->context,
                        SSL_OP_CIPHER_SERVER_PREFERENCE); // or a client could ask for the dearest curve
    SSL_CTX_set_max_cert_list(listener->context, MOST_HANDSHAKE_MESSAGE);
    return RAND_priv_bytes(listener->cookie_secret, COOKIE_SECRET_SIZE) == 1;
}
