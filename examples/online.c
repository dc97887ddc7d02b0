// A whole online game: players roll along a floor and shoot at each other, and the first to score 3 wins. With no
// window or keyboard, a script plays. docs/connecting.md explains it.
//
//     online [OPTIONS]   is the server, and prints its addresses; see --help
//     online URL         plays, over ws://, wss:// or udp://
#include <skua/connection.h>
#include <skua/server.h>
#include <stdio.h>

// ---- The rules, which are the same on the server and in each client

enum { SEATS = 2, WINNING_SCORE = 3, FIRE = 1 };
enum { WIN }; // the one kind of event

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
} match;

static void shoot(skua_world *world, match *match, int seat) {
    const skua_body ball = match->balls[seat];
    const skua_vec2 origin = skua_body_get_state(world, ball).position, move = {seat ? -20 : 20, 0};
    const skua_cast_hit hit =
        skua_query_cast_ray_as_seen(world, seat, origin, move, &(skua_query_filter){.ignore_body = ball});
    if (!hit.shape.id || hit.body.id != match->balls[!seat].id) return;
    if (++match->scores[seat] < WINNING_SCORE) return;
    skua_world_emit(world, &(skua_game_event){.kind = WIN, .subject = (uint32_t)seat});
    match->scores[0] = match->scores[1] = 0;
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
    if (firing && !match->was_firing[seat]) shoot(world, match, seat);
    match->was_firing[seat] = firing;
}

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    size_t data_size;
    match *match = skua_world_get_data(world, &data_size);
    if (size != SEATS * sizeof(seat_input) || data_size != sizeof *match)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "this is no world of the duel");
    for (int seat = 0; seat < SEATS; seat++) play_seat(world, match, seat, ((const seat_input *)input)[seat]);
    return skua_world_step(world, 1.0f / 60);
}

static const skua_game game = {.name = "duel", .rules_version = 1, .tick = tick, .buttons = {0, FIRE}};

static skua_result build(skua_room *room) {
    skua_world *world = room->world;
    skua_world_set(world, &(skua_world_def){.gravity = {0, -9.81f}});
    skua_body floor = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    skua_shape_add_box(world, floor, &(skua_box){.size = {200, 1}}, NULL);
    return skua_world_resize_data(world, sizeof(match));
}

// ---- Going online

static int play(const char *url) {
    skua_world *world = skua_world_create(NULL);
    const skua_client_def def = {.game = &game, .input_size = sizeof(controls), .view.confirmed_others = true};
    skua_connection *link = skua_connection_open(world, url, &def, NULL);
    int winner = -1;
    for (int frame = 0; winner < 0; frame++) {
        const controls input = {frame % 100 < 50 ? 40 : -40, frame % 40 ? 0 : FIRE};
        if (!skua_connection_advance(link, &input, sizeof input)) break;
        skua_notice notices[16];
        const int count = skua_client_get_notices(skua_connection_get_client(link), notices, 16);
        for (int i = 0; i < count && i < 16 && winner < 0; i++)
            if (notices[i].verdict == SKUA_NOTICE_CONFIRMED) winner = (int)notices[i].event.subject;
        skua_connection_wait(link, 1.0 / 60);
    }
    if (winner >= 0) printf("Seat %d wins.\n", winner);
    if (winner < 0) puts(link ? skua_connection_get_info(link).reason : skua_world_get_error(world)->message);
    skua_connection_close(link);
    skua_world_destroy(world);
    return winner < 0;
}

int main(int argc, char **argv) {
    if (argc == 2 && argv[1][0] != '-') return play(argv[1]);
    const skua_hosted_game hosted = {.game = &game, .input_size = sizeof(controls), .seats = SEATS, .build = build};
    return skua_serve(&(skua_server_def){.games = &hosted}, argc, argv);
}
