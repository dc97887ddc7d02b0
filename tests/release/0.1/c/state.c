// A game that is rolled back, saved, recorded and played over a network.
#include "stage.h"

enum { SEATS = 2, INPUT_SIZE = 2 * SEATS, KICKED = 1, TICKS = 30 };

// For each seat the input has its state, and then whether it kicks the ball. The game data counts the kicks.
static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    if (size != INPUT_SIZE) return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "no input");
    const uint8_t *seat = input;
    for (uint32_t i = 0; i < SEATS; i++, seat += 2) {
        if (seat[0] != SKUA_SEAT_PLAYING || !seat[1]) continue;
        *(int32_t *)skua_world_get_data(world, NULL) += 1;
        skua_body_apply_impulse(world, named(world, "ball"), V(*(const float *)context, 0));
        skua_world_emit(world, &(skua_game_event){.kind = KICKED, .subject = i, .value = 0.5f});
    }
    return skua_world_step(world, STEP);
}

static float strength = 1;
static const skua_game kicking = {"kicking", 1, tick, &strength};
static const uint8_t kick[INPUT_SIZE] = {SKUA_SEAT_PLAYING, 1}, rest[INPUT_SIZE] = {SKUA_SEAT_PLAYING, 0};

static skua_world *new_pitch(void) {
    skua_world *world = new_world(0);
    skua_body_create(world, &(skua_body_def){.name = "ball"});
    OK(skua_world_resize_data(world, sizeof(int32_t)));
    return world;
}

static int32_t kicks(skua_world *world) {
    size_t size = 0;
    const int32_t *count = skua_world_get_data(world, &size);
    EXPECT(size == sizeof *count);
    return *count;
}

static void a_tick_reports_events_and_refusals(void) {
    skua_world *world = new_pitch();
    skua_game_event event;
    OK(skua_world_tick(world, &kicking, kick, INPUT_SIZE));
    EXPECT(skua_world_get_game_events(world, &event, 1) == 1 && event.kind == KICKED && event.value == 0.5f);
    OK(skua_world_tick(world, skua_plain_game(), NULL, 0));
    EXPECT(skua_world_get_game_events(world, NULL, 0) == 0 && skua_world_get_step_count(world) == 2);
    TEXT(skua_plain_game()->name, "scene");
    EXPECT(skua_world_tick(world, &kicking, NULL, 0) == SKUA_BAD_ARGUMENT);
    TEXT(skua_world_get_error(world)->message, "no input");
    skua_world_destroy(world);
}

static void a_snapshot_holds_everything(void) {
    skua_world *world = new_pitch();
    OK(skua_history_reset(world, 4));
    OK(skua_random_seed(world, 7));
    for (int i = 0; i < 6; i++) {
        OK(skua_world_tick(world, &kicking, kick, INPUT_SIZE));
        OK(skua_history_save(world));
    }
    skua_history_info info = skua_history_get_info(world);
    EXPECT(info.capacity == 4 && info.count == 4 && info.oldest == 3 && info.newest == 6);
    EXPECT(skua_history_has(world, 3) && !skua_history_has(world, 2));
    uint32_t bits = skua_random_bits(world);
    int32_t die = skua_random_int(world, 1, 6);
    float share = skua_random_float(world, 2, 3);
    EXPECT(die >= 1 && die <= 6 && share >= 2 && share < 3);

    OK(skua_history_restore(world, 4));
    EXPECT(kicks(world) == 4);
    for (int i = 0; i < 2; i++) OK(skua_world_tick(world, &kicking, kick, INPUT_SIZE));
    EXPECT(skua_world_hash(world) == skua_history_get_hash(world, 6) && skua_random_bits(world) == bits);
    finish(world);
}

static void copies_and_saved_worlds_have_the_same_state(void) {
    skua_world *world = new_pitch(), *other = new_world(0), *clone = skua_world_clone(world, NULL);
    EXPECT(!skua_world_diff(world, clone, NULL));
    OK(skua_world_tick(world, &kicking, kick, INPUT_SIZE));
    skua_difference difference;
    EXPECT(skua_world_diff(world, clone, &difference) && difference.objects > 0 && difference.field[0]);
    OK(skua_world_copy(clone, world));

    skua_bytes bytes;
    OK(skua_world_save(world, &bytes));
    OK(skua_world_reload(other, bytes.data, bytes.size));
    skua_world *loaded = skua_world_load(bytes.data, bytes.size, NULL, NULL), *all[] = {clone, other, loaded};
    EXPECT(skua_world_reload(other, bytes.data, bytes.size - 1) == SKUA_BAD_FILE && refused(other, SKUA_BAD_FILE));
    EXPECT(!skua_is_replay(bytes.data, bytes.size));
    for (int i = 0; i < 3; i++) {
        EXPECT(skua_world_hash(all[i]) == skua_world_hash(world) && kicks(all[i]) == 1);
        finish(all[i]);
    }
    finish(world);

    const char scene[] = "{\"skua\": 1,\n\"bodies\": 5}";
    skua_error error;
    EXPECT(!skua_world_load(scene, strlen(scene), NULL, &error));
    EXPECT(error.code == SKUA_BAD_FILE && error.line == 2 && error.column > 0);
}

typedef struct tape {
    uint8_t bytes[1 << 16];
    size_t size;
} tape;

static skua_replay *record(tape *tape, int kick_at) {
    skua_world *world = new_pitch();
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&kicking, 20});
    for (int i = 1; i <= TICKS; i++) {
        OK(skua_world_tick(world, &kicking, i == kick_at ? kick : rest, INPUT_SIZE));
        OK(skua_recorder_add_tick(recorder, i == kick_at ? kick : rest, INPUT_SIZE));
    }
    OK(skua_recorder_finish(recorder));
    skua_bytes bytes = skua_recorder_take(recorder);
    EXPECT(bytes.size <= sizeof tape->bytes && skua_is_replay(bytes.data, bytes.size));
    memcpy(tape->bytes, bytes.data, tape->size = bytes.size);
    skua_recorder_destroy(recorder);
    finish(world);
    return skua_replay_open(tape->bytes, tape->size, &(skua_replay_options){.games = &kicking, .game_count = 1}, NULL);
}

static void a_replay_plays_and_finds_where_it_parts(void) {
    static tape tapes[2];
    skua_replay *replay = record(&tapes[0], 5), *later = record(&tapes[1], 9);
    skua_replay_info info = skua_replay_get_info(replay);
    EXPECT(info.format_version == SKUA_REPLAY_FORMAT && info.simulation_version == SKUA_SIMULATION_VERSION);
    EXPECT(info.first_tick == 0 && info.last_tick == TICKS && info.playable && !info.cut && !info.obstacle[0]);
    uint64_t keyframes[3];
    EXPECT(skua_replay_get_keyframes(replay, keyframes, 3) == 3 && keyframes[1] == 20 && keyframes[2] == TICKS);
    EXPECT(memcmp(skua_replay_get_input(replay, 5).data, kick, INPUT_SIZE) == 0);

    skua_world *world = new_world(0);
    OK(skua_replay_seek(replay, world, 7));
    EXPECT(skua_world_hash(world) == skua_replay_get_hash(replay, 7) && kicks(world) == 1);
    OK(skua_replay_verify(replay, world, NULL));
    skua_replay_difference difference;
    OK(skua_replay_diff(replay, later, &difference));
    EXPECT(difference.states_differ && difference.state_tick == 5 && difference.located);
    EXPECT(difference.inputs_differ && difference.input_tick == 5 && difference.located_tick == 20);

    strength = 2;
    skua_mismatch mismatch;
    EXPECT(skua_replay_verify(replay, world, &mismatch) == SKUA_DESYNC);
    EXPECT(mismatch.found && mismatch.tick == 5 && mismatch.hash != mismatch.recorded_hash);
    EXPECT(skua_replay_get_error(replay)->code == SKUA_DESYNC);
    strength = 1;
    skua_replay_close(replay), skua_replay_close(later), skua_world_destroy(world);
}

typedef struct match {
    skua_authority *authority;
    skua_client *client;
    skua_peer peer;
    double now;
    int verdicts[3];
} match;

static void play(match *match, int frames, uint8_t input) {
    for (int i = 0; i < frames; i++) {
        double now = match->now += 1.0 / 60;
        OK(skua_authority_advance(match->authority, now));
        for (skua_bytes packet; (packet = skua_authority_take(match->authority, match->peer)).size;) {
            EXPECT(packet.size <= SKUA_MAX_PACKET);
            OK(skua_client_receive(match->client, packet.data, packet.size, now));
        }
        OK(skua_client_advance(match->client, &input, 1, now));
        for (skua_bytes packet; (packet = skua_client_take(match->client)).size;)
            OK(skua_authority_receive(match->authority, match->peer, packet.data, packet.size, now));
        skua_notice notices[64];
        int count = skua_client_get_notices(match->client, notices, LENGTH(notices));
        for (int n = 0; n < count && n < LENGTH(notices); n++) match->verdicts[notices[n].verdict]++;
    }
}

static void connect_again(match *match, skua_transport transport) {
    OK(skua_authority_disconnect(match->authority, match->peer));
    match->peer = skua_authority_connect(match->authority, transport, match->now);
    OK(skua_client_reconnect(match->client, match->now));
    play(match, 120, 0);
    EXPECT(skua_client_get_info(match->client).phase == SKUA_CLIENT_IN_SESSION);
}

static void a_client_follows_its_authority(skua_transport transport) {
    skua_world *real = new_pitch(), *predicted = new_world(0);
    match match = {0};
    match.authority = skua_authority_create(real, &(skua_authority_def){&kicking, 1, SEATS, .no_spectators = true}, 0);
    match.client = skua_client_create(predicted, &(skua_client_def){&kicking, 1, "Zoë", "secret", transport}, 0);
    match.peer = skua_authority_connect(match.authority, transport, 0);
    EXPECT(skua_client_get_info(match.client).phase == SKUA_CLIENT_CONNECTING);
    play(&match, 120, 0), play(&match, 3, 1), play(&match, 120, 0);

    skua_client_info client = skua_client_get_info(match.client);
    EXPECT(client.phase == SKUA_CLIENT_IN_SESSION && client.seat == 0 && client.tick >= client.confirmed_tick);
    EXPECT(client.hashes_checked > 0 && client.desyncs == 0 && kicks(real) > 0 && kicks(predicted) == kicks(real));
    EXPECT(match.verdicts[SKUA_NOTICE_CONFIRMED] == kicks(real));
    EXPECT(match.verdicts[SKUA_NOTICE_PREDICTED] == kicks(real) + match.verdicts[SKUA_NOTICE_CANCELLED]);
    skua_authority_info authority = skua_authority_get_info(match.authority);
    EXPECT(authority.tick == skua_world_get_step_count(real) && authority.players == 1 && authority.states_sent == 1);
    NEAR(authority.next_time, match.now, 2 * STEP);
    skua_player here[SEATS], there[SEATS];
    EXPECT(skua_authority_get_players(match.authority, there, SEATS) == SEATS && there[1].state == SKUA_SEAT_EMPTY);
    EXPECT(skua_client_get_players(match.client, here, SEATS) == SEATS && here[0].state == SKUA_SEAT_PLAYING);
    TEXT(here[0].name, "Zoë");
    skua_pose pose;
    skua_body ball = named(predicted, "ball");
    EXPECT(skua_client_get_poses(match.client, &pose, 1) == 1);
    AT(skua_client_get_pose(match.client, ball).position, pose.position.x, 0, 0);
    AT(skua_body_get_state(predicted, ball).position, pose.position.x, 0, 0.2);

    connect_again(&match, transport);
    EXPECT(skua_client_get_info(match.client).seat == 0);
    OK(skua_authority_dismiss(match.authority, match.peer, "time for bed"));
    play(&match, 2, 0);
    client = skua_client_get_info(match.client);
    EXPECT(client.phase == SKUA_CLIENT_ENDED && client.ending == SKUA_ENDED_DISMISSED);
    TEXT(client.reason, "time for bed");

    connect_again(&match, transport);
    EXPECT(skua_authority_get_peer(match.authority, match.peer).joined);
    OK(skua_client_leave(match.client));
    play(&match, 2, 0);
    EXPECT(skua_authority_get_peer(match.authority, match.peer).ending == SKUA_ENDED_LEFT);
    skua_client_destroy(match.client), skua_authority_destroy(match.authority);
    finish(real), finish(predicted);
}

int main(void) {
    a_tick_reports_events_and_refusals();
    a_snapshot_holds_everything();
    copies_and_saved_worlds_have_the_same_state();
    a_replay_plays_and_finds_where_it_parts();
    a_client_follows_its_authority(SKUA_TRANSPORT_STREAM);
    a_client_follows_its_authority(SKUA_TRANSPORT_DATAGRAMS);
    return EXIT_SUCCESS;
}
