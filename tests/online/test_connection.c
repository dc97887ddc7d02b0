// skua::connection against a server on another thread, over both transports. Names are looked up in a table here.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include "support/check.h"

#include <dlfcn.h>
#include <math.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <skua/connection.h>
#include <skua/server.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FRAMES = 6000, LEVEL_SIZE = 40000, URL_SIZE = 300 }; // the first only ends a test that would hang

#define FRAME 0.01 // s

static atomic_bool lookups_are_held;
static atomic_int held_lookups;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
int getaddrinfo(const char *name, const char *port, const struct addrinfo *hints, struct addrinfo **found) {
    __typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
    if (strcmp(name, "missing.test") == 0) return EAI_NONAME;
    if (strcmp(name, "slow.test") == 0) {
        for (held_lookups++; lookups_are_held;) poll(NULL, 0, 1);
        return real("127.0.0.1", port, hints, found);
    }
    if (strcmp(name, "two.test") != 0) return real(name, port, hints, found);
    const int error = real("127.0.0.2", port, hints, found);
    return error ? error : real("127.0.0.1", port, hints, &(*found)->ai_next);
}

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)input, (void)size;
    return skua_world_step(world, 1.0f / 60);
}

// Its name must be escaped in a URL.
static const skua_game game = {.name = "tag & run", .rules_version = 1, .tick = tick};

// Data that does not compress, so that the level takes many packets of the largest size.
static skua_result build(skua_room *room) {
    const skua_result result = skua_world_resize_data(room->world, LEVEL_SIZE);
    uint8_t *data = skua_world_get_data(room->world, NULL);
    for (unsigned i = 0, seed = 1; result == SKUA_OK && i < LEVEL_SIZE; i++) data[i] = (uint8_t)rand_r(&seed);
    return result;
}

static const char *admit(skua_room *room, skua_peer peer, const skua_peer_info *guest) {
    (void)room, (void)peer;
    return strcmp(guest->name, "Mallory") == 0 ? "Not you." : NULL;
}

static const skua_hosted_game hosted = {.game = &game, .input_size = 1, .build = build, .admit = admit};

static struct {
    char folder[32], key[64];
    skua_server *server;
    pthread_t thread;
    int port;
    float hello_timeout; // s, or 0 for the default
    const char *scheme;
    char query[URL_SIZE];
} host;

static void *run_server(void *server) { return skua_server_run(server), NULL; }
static void drop_line(void *context, const char *line) { (void)context, (void)line; }

static void start_server(void) {
    skua_server_def def = skua_server_defaults();
    def.games = &hosted, def.port = host.port, def.key = host.key, def.log = drop_line, def.drain = 0;
    if (host.hello_timeout > 0) def.hello_timeout = host.hello_timeout;
    host.server = skua_server_create(&def, NULL);
    assert_non_null(host.server);
    const bool is_udp = strcmp(host.scheme, "udp") == 0;
    char *rest;
    host.port =
        (int)strtol(strrchr((is_udp ? skua_server_get_udp_url : skua_server_get_url)(host.server), ':') + 1, &rest, 10);
    (void)snprintf(host.query, sizeof host.query, "%s", rest);
    assert_int_equal(pthread_create(&host.thread, NULL, run_server, host.server), 0);
}

static void finish_server(void) {
    if (!host.server) return;
    skua_server_stop(host.server);
    pthread_join(host.thread, NULL);
    skua_server_destroy(host.server);
    host.server = NULL;
}

static int set_up(void **scheme) {
    strcpy(host.folder, "/tmp/skua-XXXXXX"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy): it fits
    assert_non_null(mkdtemp(host.folder));
    (void)snprintf(host.key, sizeof host.key, "%s/key.pem", host.folder);
    host.port = 0, host.hello_timeout = 0, host.scheme = *scheme;
    start_server();
    return 0;
}

static int tear_down(void **unused) {
    (void)unused;
    finish_server();
    return unlink(host.key) || rmdir(host.folder);
}

typedef struct player {
    skua_world *world;
    skua_connection *connection;
} player;

static player open_player(const char *name, skua_client_def client, const skua_connection_def *def) {
    char url[2 * URL_SIZE];
    (void)snprintf(url, sizeof url, "%s://%s:%d%s", host.scheme, name, host.port, host.query);
    client.game = &game, client.input_size = 1;
    skua_world *world = skua_world_create(NULL);
    skua_connection *connection = skua_connection_open(world, url, &client, def);
    assert_non_null(connection);
    return (player){world, connection};
}

static void close_player(player player) {
    skua_connection_close(player.connection);
    skua_world_destroy(player.world);
}

static skua_connection_info info_of(player player) { return skua_connection_get_info(player.connection); }
static int seat_of(player player) { return skua_client_get_info(skua_connection_get_client(player.connection)).seat; }

static void play_until(player player, skua_connection_status status) {
    for (int frame = 0; frame < MOST_FRAMES && info_of(player).status != status; frame++) {
        if (!skua_connection_advance(player.connection, "", 1)) break;
        skua_connection_wait(player.connection, FRAME);
    }
    if (info_of(player).status != status) fail_with("status %d: %s", info_of(player).status, info_of(player).reason);
}

static player join(skua_client_def client, const skua_connection_def *def) {
    const player joined = open_player("127.0.0.1", client, def);
    play_until(joined, SKUA_CONNECTION_JOINED);
    return joined;
}

static void expect_end(player player, const char *words) {
    play_until(player, SKUA_CONNECTION_ENDED);
    assert_contains(info_of(player).reason, words);
    assert_false(skua_connection_advance(player.connection, "", 1));
    close_player(player);
}

TEST(a_player_gets_the_level_and_a_key_that_takes_the_seat_back_and_closing_frees_it) {
    const player other = join((skua_client_def){0}, NULL), first = join((skua_client_def){0}, NULL);
    size_t size;
    skua_world_get_data(first.world, &size);
    assert_int_equal(size, LEVEL_SIZE);
    assert_int_equal(strlen(info_of(first).key), 32);
    assert_string_not_equal(info_of(first).key, info_of(other).key);
    close_player(other);
    const player second = join((skua_client_def){.key = info_of(first).key}, NULL);
    assert_int_equal(seat_of(second), 1);
    expect_end(first, "another connection took the seat");
    const player third = join((skua_client_def){0}, NULL);
    assert_int_equal(seat_of(third), 0);
    close_player(second), close_player(third);
}

// With Nagle's algorithm, a tick would wait until the last had been acknowledged.
TEST(both_ends_of_a_websocket_send_at_once) {
    const player joined = join((skua_client_def){0}, NULL);
    int sockets = 0, at_once;
    for (int socket = STDERR_FILENO + 1; socket < FD_SETSIZE; socket++) {
        if (getpeername(socket, &(struct sockaddr){0}, &(socklen_t){0}) != 0 ||
            getsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &at_once, &(socklen_t){sizeof at_once}) != 0)
            continue;
        assert_true(at_once);
        sockets++;
    }
    assert_int_equal(sockets, 2);
    close_player(joined);
}

TEST(a_refusal_ends_it_with_the_servers_words) {
    expect_end(open_player("127.0.0.1", (skua_client_def){.name = "Mallory"}, NULL), "Not you.");
    const size_t used = strlen(host.query);
    (void)snprintf(host.query + used, sizeof host.query - used, "%croom=R&D", strchr(host.query, '?') ? '&' : '?');
    expect_end(open_player("127.0.0.1", (skua_client_def){0}, NULL), "a room's name must have");
}

TEST(it_rejoins_a_server_that_starts_again_and_gives_up_on_one_that_does_not) {
    const player patient = join((skua_client_def){0}, NULL);
    skua_server_stop(host.server);
    play_until(patient, SKUA_CONNECTION_REJOINING);
    assert_contains(info_of(patient).reason, "shutting down");
    finish_server();
    start_server();
    play_until(patient, SKUA_CONNECTION_JOINED);
    assert_int_equal(info_of(patient).reconnections, 1);
    assert_string_equal(info_of(patient).reason, "");
    close_player(patient);

    const player hasty = join((skua_client_def){0}, &(skua_connection_def){.keep_trying = 0.3f});
    skua_server_stop(host.server);
    play_until(hasty, SKUA_CONNECTION_REJOINING);
    finish_server();
    expect_end(hasty, "");
    expect_end(open_player("127.0.0.1", (skua_client_def){0}, NULL), "no server listens there");
}

TEST(frames_and_closing_go_on_while_a_name_is_looked_up) {
    lookups_are_held = true;
    held_lookups = 0;
    const player waiting = open_player("slow.test", (skua_client_def){0}, NULL);
    const player leaving = open_player("slow.test", (skua_client_def){0}, NULL);
    while (held_lookups < 2) poll(NULL, 0, 1);
    assert_true(skua_connection_advance(waiting.connection, "", 1));
    assert_int_equal(info_of(waiting).status, SKUA_CONNECTION_JOINING);
    close_player(leaving);
    lookups_are_held = false;
    play_until(waiting, SKUA_CONNECTION_JOINED);
    close_player(waiting);
}

TEST(a_game_may_load_for_longer_than_the_hello_timeout_before_its_first_frame) {
    finish_server();
    host.hello_timeout = 2;
    start_server();
    const player late = open_player("127.0.0.1", (skua_client_def){0}, NULL);
    poll(NULL, 0, 2500);
    play_until(late, SKUA_CONNECTION_JOINED);
    close_player(late);
}

TEST(each_address_of_a_name_is_tried_and_a_name_without_any_is_reported) {
    const player found = open_player("two.test", (skua_client_def){0}, NULL);
    play_until(found, SKUA_CONNECTION_JOINED);
    assert_false(skua_connection_advance(found.connection, "", 0));
    expect_end(found, "input_size");
    expect_end(open_player("missing.test", (skua_client_def){0}, NULL), "the name was not found");
}

static void expect_refusal(const char *url, skua_client_def client, skua_connection_def def, const char *words) {
    skua_world *world = skua_world_create(NULL);
    assert_null(skua_connection_open(world, url, &client, &def));
    assert_contains(skua_world_get_error(world)->message, words);
    skua_world_destroy(world);
}

TEST(bad_urls_and_settings_are_refused_with_the_cause) {
    char long_url[SKUA_MAX_URL + 2];
    (void)snprintf(long_url, sizeof long_url, "ws://127.0.0.1:0/%0*d", SKUA_MAX_URL - 16, 0);
    const char *const urls[][2] = {{NULL, "NULL"},
                                   {"http://missing.test", "must start with"},
                                   {"udp://missing.test", "needs a port"},
                                   {"ws://missing.test:0", "needs a port"},
                                   {"ws://missing.test:65536", "needs a port"},
                                   {"ws://missing.test:+80", "needs a port"},
                                   {"ws://:80", "needs a host"},
                                   {"ws://[::1:80", "needs a host"},
                                   {"ws://me@missing.test", "character"},
                                   {"ws://missing.test/\r\nCookie:", "control characters"},
                                   {"udp://missing.test:1?fingerprint=abc", "64 hexadecimal"},
                                   {"udp://missing.test:1?room=a&fingerprint=", "64 hexadecimal"},
                                   {"ws://missing.test?fingerprint=abc", "has no key"},
                                   {long_url, "too long"}};
    const skua_client_def client = {.game = &game, .input_size = 1};
    for (int i = 0; i < LENGTH(urls); i++) expect_refusal(urls[i][0], client, (skua_connection_def){0}, urls[i][1]);
    expect_refusal("ws://missing.test", client, (skua_connection_def){.loss = 0.1f}, "only udp://");
    expect_refusal("udp://missing.test:1", client, (skua_connection_def){.loss = 0.6f}, "loss must be");
    expect_refusal("ws://missing.test", client, (skua_connection_def){.latency = NAN}, "latency must be");
    expect_refusal("ws://missing.test", (skua_client_def){.input_size = 1}, (skua_connection_def){0}, "game");
    assert_false(skua_connection_advance(NULL, "", 1));
    assert_int_equal(skua_connection_get_info(NULL).status, SKUA_CONNECTION_ENDED);
}

#define OVER(scheme, test)                                                                                             \
    { #test " over " scheme, test, set_up, tear_down, scheme }
#define OVER_BOTH(test) OVER("ws", test), OVER("udp", test)

int main(void) {
    const struct CMUnitTest tests[] = {
        OVER_BOTH(a_player_gets_the_level_and_a_key_that_takes_the_seat_back_and_closing_frees_it),
        OVER("ws", both_ends_of_a_websocket_send_at_once),
        OVER_BOTH(a_refusal_ends_it_with_the_servers_words),
        OVER_BOTH(it_rejoins_a_server_that_starts_again_and_gives_up_on_one_that_does_not),
        OVER_BOTH(frames_and_closing_go_on_while_a_name_is_looked_up),
        OVER("udp", a_game_may_load_for_longer_than_the_hello_timeout_before_its_first_frame),
        OVER_BOTH(each_address_of_a_name_is_tried_and_a_name_without_any_is_reported),
        cmocka_unit_test(bad_urls_and_settings_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
