// A whole online game over UDP: players roll along a floor and shoot at each other, and the first to score 3 wins.
// docs/multiplayer.md explains each part. With no window or keyboard, a script plays, and the game is told in words.
//
//     online test             checks the rules under constant rollback
//     online serve PORT       hosts one match on this machine; port 0 is any free one
//     online play PORT NAME   joins it
#include <arpa/inet.h>
#include <poll.h>
#include <skua/skua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

// ---- The rules, which are the same on the server and in each client

enum { SEATS = 2, WINNING_SCORE = 3, FIRE = 1 };
enum { START, CHAT, HIT }; // the kinds of command, message and event

typedef struct controls {
    int8_t push;
    uint8_t buttons;
} controls;

typedef struct seat_input {
    uint8_t state;
    controls controls;
} seat_input;

typedef struct match {
    skua_body balls[SEATS];
    uint32_t scores[SEATS], was_firing[SEATS];
    uint32_t running, winner; // the winner's seat + 1
} match;

static void shoot(skua_world *world, match *match, int seat) {
    const skua_body ball = match->balls[seat];
    const skua_vec2 origin = skua_body_get_state(world, ball).position, move = {seat ? -20 : 20, 0};
    const skua_cast_hit hit =
        skua_query_cast_ray_as_seen(world, seat, origin, move, &(skua_query_filter){.ignore_body = ball});
    if (!hit.shape.id || hit.body.id != match->balls[!seat].id) return;
    skua_world_emit(world, &(skua_game_event){.kind = HIT, .subject = (uint32_t)seat, .point = hit.point});
    if (++match->scores[seat] == WINNING_SCORE) match->running = false, match->winner = (uint32_t)seat + 1;
}

static void play_seat(skua_world *world, match *match, int seat, seat_input input) {
    skua_body *ball = &match->balls[seat];
    if (input.state == SKUA_SEAT_JOINED) {
        *ball = skua_body_create(world, &(skua_body_def){.position = {seat ? 4 : -4, 0.5f}});
        skua_shape_add_circle(world, *ball, &(skua_circle){.radius = 0.5f}, NULL);
        skua_body_set_owner(world, *ball, seat);
    }
    if (input.state == SKUA_SEAT_LEFT) skua_body_destroy(world, *ball), *ball = (skua_body){0};
    if (input.state != SKUA_SEAT_PLAYING) return;
    skua_body_apply_force(world, *ball, (skua_vec2){(float)input.controls.push / 32, 0});
    const bool firing = input.controls.buttons & FIRE;
    if (match->running && firing && !match->was_firing[seat]) shoot(world, match, seat);
    match->was_firing[seat] = firing;
}

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    size_t data_size;
    match *match = skua_world_get_data(world, &data_size);
    if (size != SEATS * sizeof(seat_input) || data_size != sizeof *match)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "this is no world of the duel");
    skua_command command;
    if (skua_world_get_commands(world, &command, 1) > 0 && command.kind == START) match->running = true;
    for (int seat = 0; seat < SEATS; seat++) play_seat(world, match, seat, ((const seat_input *)input)[seat]);
    return skua_world_step(world, 1.0f / 60);
}

static const skua_game game = {.name = "duel", .rules_version = 1, .tick = tick, .buttons = {0, FIRE}};

// A client that builds the level too is sent only what has changed in it.
static skua_world *build_level(void) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81f}});
    skua_body floor = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    skua_shape_add_box(world, floor, &(skua_box){.size = {200, 1}}, NULL);
    skua_world_resize_data(world, sizeof(match));
    return world;
}

// The host starts the match once every seat is taken.
static skua_result referee(void *context, skua_authority *authority) {
    (void)context;
    const match *match = skua_world_get_data(skua_authority_get_world(authority), NULL);
    if (match->running || match->winner || skua_authority_get_info(authority).players < SEATS) return SKUA_OK;
    return skua_authority_command(authority, SKUA_HOST, START, NULL, 0);
}

static int test(skua_world *world) {
    const skua_session_test test = {.game = &game, .input_size = sizeof(controls), .seats = SEATS, .host = referee};
    const bool passed = skua_world_test_session(world, &test, NULL) == SKUA_OK;
    puts(passed ? "The rules are fit to go online." : skua_world_get_error(world)->message);
    return !passed;
}

// ---- The server

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

typedef struct connection {
    struct sockaddr_in address;
    skua_peer peer;
} connection;

// A server on the open internet must first make sure that the sender is at that address.
static void receive_from_anyone(skua_authority *authority, int udp, connection *connections) {
    uint8_t bytes[SKUA_MAX_PACKET];
    struct sockaddr_in from = {0};
    socklen_t length = sizeof from;
    for (ssize_t size; (size = recvfrom(udp, bytes, sizeof bytes, MSG_DONTWAIT, (void *)&from, &length)) > 0;) {
        connection *found = NULL;
        for (connection *each = connections; each < connections + SEATS; each++)
            if (each->peer.id ? !memcmp(&each->address, &from, sizeof from) : !found) found = each;
        if (!found) continue;
        if (!found->peer.id)
            *found = (connection){from, skua_authority_connect(authority, SKUA_TRANSPORT_DATAGRAMS, now())};
        skua_authority_receive(authority, found->peer, bytes, (size_t)size, now());
    }
}

static void pass_on_chat(skua_authority *authority) {
    skua_message messages[16];
    const int count = skua_authority_get_messages(authority, messages, 16);
    for (const skua_message *each = messages; each < messages + count && each < messages + 16; each++)
        if (each->kind == CHAT) skua_authority_broadcast(authority, each->seat, CHAT, each->data.data, each->data.size);
}

static int serve(skua_world *world, int udp, struct sockaddr_in address) {
    socklen_t length = sizeof address;
    if (bind(udp, (void *)&address, length) || getsockname(udp, (void *)&address, &length)) return perror("bind"), 1;
    printf("Serving on port %d.\n", ntohs(address.sin_port));
    skua_authority *authority = skua_authority_create(
        world, &(skua_authority_def){.game = &game, .input_size = sizeof(controls), .seats = SEATS}, now());
    connection connections[SEATS] = {0};
    const match *match = skua_world_get_data(world, NULL);
    while (!match->winner || skua_authority_get_info(authority).players) {
        poll(&(struct pollfd){udp, POLLIN, 0}, 1, 2);
        receive_from_anyone(authority, udp, connections);
        if (skua_authority_advance(authority, now()) != SKUA_OK) break;
        referee(NULL, authority);
        pass_on_chat(authority);
        for (connection *each = connections; each < connections + SEATS; each++) {
            if (!each->peer.id) continue;
            for (skua_bytes packet; (packet = skua_authority_take(authority, each->peer)).size;)
                sendto(udp, packet.data, packet.size, 0, (void *)&each->address, sizeof each->address);
            if (skua_authority_get_peer(authority, each->peer).ending)
                skua_authority_disconnect(authority, each->peer), each->peer = (skua_peer){0};
        }
    }
    skua_authority_destroy(authority);
    return !match->winner;
}

// ---- A client

static skua_result read_winner(void *winner, skua_world *world) {
    *(uint32_t *)winner = ((const match *)skua_world_get_data(world, NULL))->winner;
    return SKUA_OK;
}

// A game with a window would also draw each id's sprite here, at skua_client_get_pose.
static void tell(skua_client *client) {
    skua_notice notices[16];
    for (int i = 0, count = skua_client_get_notices(client, notices, 16); i < count && i < 16; i++)
        if (notices[i].verdict == SKUA_NOTICE_CONFIRMED) printf("Seat %u scores.\n", notices[i].event.subject);
    skua_message messages[16];
    for (int i = 0, count = skua_client_get_messages(client, messages, 16); i < count && i < 16; i++)
        printf("Seat %d says: %.*s\n", messages[i].seat, (int)messages[i].data.size,
               (const char *)messages[i].data.data);
}

static int play(skua_world *world, int udp, struct sockaddr_in address, const char *name) {
    if (connect(udp, (void *)&address, sizeof address)) return perror("connect"), 1;
    const skua_client_def def = {.game = &game,
                                 .input_size = sizeof(controls),
                                 .name = name,
                                 .transport = SKUA_TRANSPORT_DATAGRAMS,
                                 .view.confirmed_others = true};
    skua_client *client = skua_client_create(world, &def, now());
    if (!client) return puts(skua_world_get_error(world)->message), 1;
    skua_client_send(client, CHAT, "Good luck!", strlen("Good luck!"));
    uint32_t winner = 0;
    for (int frame = 0; skua_client_get_info(client).phase != SKUA_CLIENT_ENDED; frame++) {
        poll(NULL, 0, 8);
        uint8_t bytes[SKUA_MAX_PACKET];
        for (ssize_t size; (size = recv(udp, bytes, sizeof bytes, MSG_DONTWAIT)) > 0;)
            skua_client_receive(client, bytes, (size_t)size, now());
        const controls input = {frame % 100 < 50 ? 40 : -40, frame % 40 ? 0 : FIRE};
        skua_client_advance(client, &input, sizeof input, now());
        tell(client);
        if (skua_client_get_info(client).phase == SKUA_CLIENT_IN_SESSION)
            skua_client_read_confirmed(client, read_winner, &winner);
        if (winner) skua_client_leave(client);
        for (skua_bytes packet; (packet = skua_client_take(client)).size;) send(udp, packet.data, packet.size, 0);
    }
    if (winner)
        printf("Seat %u wins.\n", winner - 1);
    else
        puts(skua_client_get_info(client).reason);
    skua_client_destroy(client);
    return !winner;
}

int main(int count, char **arguments) {
    const char *mode = count > 1 ? arguments[1] : "";
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(count > 2 ? (uint16_t)strtol(arguments[2], NULL, 10) : 0),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int udp = socket(AF_INET, SOCK_DGRAM, 0);
    if (udp < 0) return perror("socket"), 1;
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    skua_world *world = build_level();
    int status = 2;
    if (count == 2 && !strcmp(mode, "test"))
        status = test(world);
    else if (count == 3 && !strcmp(mode, "serve"))
        status = serve(world, udp, address);
    else if (count == 4 && !strcmp(mode, "play"))
        status = play(world, udp, address, arguments[3]);
    else
        puts("Usage: online test | online serve PORT | online play PORT NAME");
    skua_world_destroy(world);
    return status;
}
