// Running out of memory at either end of a session. That ends a connection, or the session, and says why.
#include "memory/trial.h"
#include "net/rig.h"

typedef struct visit {
    weather link;
    bool for_client; // whose memory fails
} visit;

enum { BALLAST = 6000, CHATTER = 40 };

// Has enough events that a client's room for them must grow.
static skua_result tick_with_chatter(void *context, skua_world *world, const void *input, size_t size) {
    for (uint32_t i = 0; i < CHATTER && skua_world_get_step_count(world) % 64 / 8 == 2; i++) {
        skua_result result = skua_world_emit(world, &(skua_game_event){SHOT + 1, i});
        if (result != SKUA_OK) return result;
    }
    return tick_pucks(context, world, input, size);
}

static const skua_game noisy_pucks = {"noisy pucks", 1, tick_with_chatter};

// Its state takes several packets. A low rate keeps the history short, and so the number of requests.
static skua_world *new_heavy_rink(skua_host host) {
    skua_world *world = new_world(&(skua_world_def){.substeps = 1, .hz = 30, .host = host});
    size_t pucks_size = PUCK_SEATS * sizeof(puck);
    assert_ok(skua_world_resize_data(world, pucks_size + BALLAST));
    memset((char *)pucks_of(world) + pucks_size, 0x5A, BALLAST);
    return world;
}

static rig *open_session(trial *trial, const visit *visit, skua_recorder **recorder) {
    const skua_host plenty = {0};
    skua_world *hall = new_heavy_rink(visit->for_client ? plenty : host_of(trial));
    skua_world *home = new_world(&(skua_world_def){.host = visit->for_client ? host_of(trial) : plenty});
    *recorder = skua_recorder_create(hall, &(skua_recorder_def){&noisy_pucks});
    skua_authority_def rules = {&noisy_pucks, sizeof(controls), .recorder = *recorder};
    skua_client_def player = {&noisy_pucks, sizeof(controls), .transport = visit->link.transport};
    rig *rig = rig_in(hall, rules);
    skua_authority_destroy(rig->authority);
    guest *guest = &rig->guests[rig->count++];
    guest->world = home, guest->weather = visit->link, guest->restlessness = 30;
    guest->input_size = sizeof(controls);
    rig->may_fail = true;
    start_failing(trial);
    INSIST(trial, hall, rig->authority = skua_authority_create(hall, &rules, 0));
    INSIST(trial, home, guest->client = skua_client_create(home, &player, time_of(rig, guest)));
    INSIST(trial, hall, (guest->peer = skua_authority_connect(rig->authority, player.transport, 0)).id);
    return rig;
}

static void pay_visit(trial *trial, const void *subject) {
    const visit *visit = subject;
    skua_recorder *recorder;
    rig *rig = open_session(trial, visit, &recorder);
    guest *guest = &rig->guests[0];
    int refused = trial->ledger.refused;
    play(rig, 1.2);
    stop_failing(trial);
    play(rig, 0.2); // for word of an ending to arrive
    skua_result session = skua_authority_advance(rig->authority, rig->now);
    if (info_of(guest).ending) {
        assert_above(trial->ledger.refused, refused + 1);
        assert_int_equal(info_of(guest).ending, SKUA_ENDED_FAILED);
        assert_contains(info_of(guest).reason, "memory");
        if (session == SKUA_OK) call_again(rig, guest), play(rig, 1.3);
    }
    if (granted(session))
        assert_in_step(rig, guest, 0);
    else
        assert_true(!visit->for_client && info_of(guest).ending);
    end_rig(rig);
    skua_recorder_destroy(recorder);
}

TEST(an_authority_ends_the_connection_or_the_session_and_says_why) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) fail_each_request(pay_visit, &(visit){link}, 30);
}

TEST(a_client_says_why_and_is_in_step_again_after_reconnecting) {
    weather lossy = {SKUA_TRANSPORT_DATAGRAMS, 0.1F, 0.03F, 10};
    FOR_LINKS (link, CALM_STREAM, lossy) fail_each_request(pay_visit, &(visit){link, .for_client = true}, 100);
}

// A refusal that leaves things as they were can be tried again. Others end the connection, as above.
static void host_and_change(trial *trial, rig *rig, skua_world *level) {
    guest *guest = &rig->guests[0];
    INSIST(trial, rig->world, granted(skua_authority_command(rig->authority, SKUA_HOST, 1, "go", 2)));
    INSIST(trial, guest->world, granted(skua_client_send(guest->client, 2, "hi", 2)));
    INSIST(trial, guest->world, granted(skua_client_request(guest->client, 3, "me", 2)));
    INSIST(trial, guest->world, granted(skua_client_add_level(guest->client, level)));
    assert_ok(skua_authority_broadcast(rig->authority, SKUA_HOST, 4, "ho", 2));
    play(rig, 0.3); // so that no rollback undoes what follows
    if (!info_of(guest).ending) skua_random_seed(guest->world, 99);
    play(rig, 1);
    const uint64_t hash = skua_world_hash(rig->world);
    if (!granted(skua_authority_change_world(rig->authority, level)))
        assert_int_equal(skua_world_hash(rig->world), hash);
    play(rig, 0.5);
}

static void pay_eventful_visit(trial *trial, const void *subject) {
    const visit *visit = subject;
    skua_recorder *recorder;
    const int failing = trial->failing;
    skua_world *level = new_heavy_rink((skua_host){0});
    assert_ok(skua_body_set_owner(level, new_crate(level, 0, 30), SKUA_HOST));
    trial->failing = 0;
    rig *rig = open_session(trial, visit, &recorder);
    guest *guest = &rig->guests[0];
    guest->restlessness = 0;
    play(rig, 0.6);
    trial->failing = failing;
    start_failing(trial);
    host_and_change(trial, rig, level);
    stop_failing(trial);
    play(rig, 0.2);
    const skua_result session = skua_authority_advance(rig->authority, rig->now);
    if (info_of(guest).ending) {
        assert_int_equal(info_of(guest).ending, SKUA_ENDED_FAILED);
        assert_contains(info_of(guest).reason, "memory");
        if (session == SKUA_OK) call_again(rig, guest);
    }
    play(rig, 1);
    assert_between((double)info_of(guest).desyncs, !failing, 1);
    if (granted(session)) assert_in_step(rig, guest, info_of(guest).desyncs);
    end_rig(rig);
    skua_recorder_destroy(recorder), skua_world_destroy(level);
}

TEST(commands_messages_a_desync_and_a_change_of_world_fail_as_cleanly) {
    fail_each_request(pay_eventful_visit, &(visit){CALM_STREAM}, 20);
    fail_each_request(pay_eventful_visit, &(visit){CALM_DATAGRAMS, .for_client = true}, 50);
}

static void hand_over(trial *trial, const void *subject) {
    const visit *visit = subject;
    skua_authority_def rules = {&noisy_pucks, sizeof(controls)};
    rig *rig = rig_in(new_heavy_rink(host_of(trial)), rules);
    guest *guest = invite_into(rig, new_world(&(skua_world_def){.host = host_of(trial)}), visit->link,
                               (skua_client_def){&noisy_pucks, .standby = true});
    play(rig, 1);
    guest->stalled = true; // so that it has ticks to run
    play(rig, 0.1);
    assert_ok(skua_authority_command(rig->authority, SKUA_HOST, 1, "go", 2));
    skua_world *next = new_world(&(skua_world_def){.host = host_of(trial)});
    skua_authority *resumed;
    skua_checkpoint checkpoint;
    start_failing(trial);
    if (visit->for_client)
        INSIST(trial, guest->world, granted(skua_client_get_checkpoint(guest->client, &checkpoint)));
    else
        INSIST(trial, rig->world, granted(skua_authority_get_checkpoint(rig->authority, &checkpoint)));
    rules.no_history = true; // which it would do without
    INSIST(trial, next, resumed = skua_authority_resume(next, &rules, &checkpoint, 0));
    stop_failing(trial);
    guest->stalled = false;
    play(rig, 1);
    assert_in_step(rig, guest, 0);
    skua_authority_destroy(resumed);
    end_world(trial, next);
    end_rig(rig);
}

TEST(a_checkpoint_is_made_and_resumed_whole_or_not_at_all) {
    fail_each_request(hand_over, &(visit){CALM_STREAM}, 20);
    fail_each_request(hand_over, &(visit){CALM_STREAM, .for_client = true}, 20);
}

static void test_a_session(trial *trial, __attribute__((unused)) const void *subject) {
    skua_world *world = new_world(&(skua_world_def){.substeps = 1, .hz = 8, .host = host_of(trial)});
    assert_ok(skua_world_resize_data(world, PUCK_SEATS * sizeof(puck)));
    start_failing(trial);
    const skua_session_test test = {&pucks, sizeof(controls), .players = 1, .seconds = 1.5F};
    if (!granted(skua_world_test_session(world, &test, NULL)))
        assert_contains(skua_world_get_error(world)->message, "memory");
    end_world(trial, world);
}

TEST(the_test_mode_passes_or_says_that_memory_ran_out) { fail_each_request(test_a_session, NULL, 50); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_authority_ends_the_connection_or_the_session_and_says_why),
        cmocka_unit_test(a_client_says_why_and_is_in_step_again_after_reconnecting),
        cmocka_unit_test(commands_messages_a_desync_and_a_change_of_world_fail_as_cleanly),
        cmocka_unit_test(a_checkpoint_is_made_and_resumed_whole_or_not_at_all),
        cmocka_unit_test(the_test_mode_passes_or_says_that_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
