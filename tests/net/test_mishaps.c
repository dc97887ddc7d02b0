// Desyncs and how they are named, events across gaps, slow clients, and faults of the game or the recorder.
#include "net/hearing.h"

// The context is the world whose crate drifts, in one tick.
enum { FAULTY_STEP = 137 };

static skua_result tick_with_drift(void *context, skua_world *world, const void *input, size_t size) {
    if (world == context && skua_world_get_step_count(world) + 1 == FAULTY_STEP)
        skua_body_set_velocity(world, skua_body_find(world, "crate"), (skua_vec2){0, 0.25F});
    return tick_pucks(NULL, world, input, size);
}

static skua_world *new_rink_with_crate(void) {
    skua_world *world = new_rink((skua_allocator){0});
    new_box(world, 1, 1, BODY(.position = {0, 20}, .name = "crate", .never_sleep = true), NULL);
    return world;
}

static void keep_error(void *context, const skua_error *error) { *(skua_error *)context = *error; }

TEST(a_desync_names_its_tick_object_and_field_at_both_ends) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        skua_error logged = {0};
        rig *rig = rig_in(new_rink_with_crate(), (skua_authority_def){0});
        skua_world *world =
            skua_world_create(&(skua_world_def){.host = {.on_error = keep_error, .error_context = &logged}});
        guest *guest =
            invite_into(rig, world, link, (skua_client_def){&(skua_game){"pucks", 1, tick_with_drift, world}});
        invite_restless(rig, link, 20);
        play(rig, 7);
        const skua_desync desync = skua_client_get_desync(guest->client);
        assert_true(desync.found && desync.located);
        assert_int_equal(desync.tick, FAULTY_STEP);
        assert_string_equal(
            desync.message,
            "desync at tick 137: in body 0 \"crate\", velocity.y is 0.25 on the client and 0 on the authority");
        assert_string_equal(skua_authority_get_peer(rig->authority, guest->peer).desync, desync.message);
        assert_true(logged.code == SKUA_DESYNC && !strcmp(logged.message, desync.message));
        assert_in_step(rig, guest, 1), assert_in_step(rig, &rig->guests[1], 0);
        end_rig(rig);
    }
}

TEST(without_a_history_a_desync_is_mended_and_given_a_latest_tick) {
    rig *rig = rig_in(new_rink_with_crate(), (skua_authority_def){.no_history = true});
    skua_world *world = new_space();
    guest *guest =
        invite_into(rig, world, CALM_STREAM, (skua_client_def){&(skua_game){"pucks", 1, tick_with_drift, world}});
    play(rig, 5);
    const skua_desync desync = skua_client_get_desync(guest->client);
    assert_true(desync.found && !desync.located && desync.tick == 150);
    assert_in_step(rig, guest, 1);
    end_rig(rig);
}

static skua_result tick_with_counter(void *context, skua_world *world, const void *input, size_t size) {
    if (skua_world_get_step_count(world) >= 200)
        skua_body_set_angular_velocity(world, skua_body_find(world, "crate"), (float)(++*(int *)context % 7));
    return tick_pucks(NULL, world, input, size);
}

// It remembers in each world's own slot, so only a rollback shows that this is outside the world.
typedef struct memory {
    skua_world *worlds[8];
    uint32_t ticks[8];
} memory;

static skua_result tick_with_memory(void *context, skua_world *world, const void *input, size_t size) {
    memory *kept = context;
    int slot = 0;
    while (kept->worlds[slot] && kept->worlds[slot] != world) slot++;
    kept->worlds[slot] = world;
    if (skua_world_get_step_count(world) >= 100) pucks_of(world)[PUCK_SEATS - 1].presses = ++kept->ticks[slot];
    return tick_pucks(NULL, world, input, size);
}

TEST(the_test_mode_passes_a_sound_game_and_names_what_another_keeps_outside_its_world) {
    skua_world *world = new_rink_with_crate();
    const uint64_t hash = skua_world_hash(world);
    skua_desync desync;
    assert_ok(skua_world_test_session(world, &(skua_session_test){&pucks, sizeof(controls)}, &desync));
    assert_false(desync.found);
    int counter = 0;
    skua_session_test test = {&(skua_game){"pucks", 1, tick_with_counter, &counter}, sizeof(controls)};
    assert_fails(world, skua_world_test_session(world, &test, &desync), SKUA_DESYNC, "\"crate\", angular_velocity");
    assert_between((double)desync.tick, 201, 203);
    memory kept = {0};
    test = (skua_session_test){&(skua_game){"pucks", 1, tick_with_memory, &kept}, sizeof(controls), .players = 1};
    assert_fails(world, skua_world_test_session(world, &test, &desync), SKUA_DESYNC, "in game data, byte");
    assert_int_equal(desync.tick, 101);
    assert_int_equal(skua_world_hash(world), hash);
    finish(world);
}

static skua_result hold_fire(void *context, int seat, uint64_t tick, uint8_t *out, size_t size) {
    (void)context, (void)tick, (void)size;
    out[offsetof(controls, buttons)] = seat == 1 ? FIRE : 0;
    return SKUA_OK;
}

static skua_result change_once(void *context, skua_authority *authority) {
    const skua_authority_info info = skua_authority_get_info(authority);
    return info.tick == 300 && !info.world_changes ? skua_authority_change_world(authority, context) : SKUA_OK;
}

static skua_result tick_until_shot(void *context, skua_world *world, const void *input, size_t size) {
    bool is_second_level = skua_world_get_stats(world).bodies && !skua_world_get(world).always_bounce;
    if (is_second_level && pucks_of(world)[1].presses)
        return skua_world_refuse(world, SKUA_OVER_LIMIT, "shot in the second level");
    return tick_pucks(context, world, input, size);
}

TEST(the_test_mode_takes_input_and_a_host_and_passes_on_a_failed_tick) {
    skua_world *world = new_world(&(skua_world_def){.always_bounce = true}), *second = new_rink_with_crate();
    assert_ok(skua_world_resize_data(world, PUCK_SEATS * sizeof(puck)));
    skua_session_test test = {&(skua_game){"pucks", 1, tick_until_shot}, sizeof(controls), .input = hold_fire,
                              .context = second};
    assert_ok(skua_world_test_session(world, &test, NULL));
    test.host = change_once;
    assert_fails(world, skua_world_test_session(world, &test, NULL), SKUA_OVER_LIMIT, "shot in the second level");
    finish(world), finish(second);
}

typedef struct tally {
    hearing heard; // first, for listen_to_first
    int events;
    uint64_t ticks, last_tick;
} tally;

static void count_both(rig *rig) {
    tally *counted = rig->watched;
    const uint64_t tick = skua_authority_get_info(rig->authority).tick;
    const int events = tick == counted->last_tick ? 0 : skua_world_get_game_events(rig->world, NULL, 0);
    counted->events += events, counted->ticks += tick * (uint64_t)events, counted->last_tick = tick;
    listen_to_first(rig);
}

TEST(no_event_is_lost_or_repeated_across_a_stall_a_reconnection_or_a_desync) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        tally counted = {0};
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite(rig, link, (skua_client_def){.key = "key"}),
              *other = invite(rig, link, (skua_client_def){0});
        rig->watch = count_both, rig->watched = &counted;
        play(rig, 2);
        guest->restlessness = other->restlessness = 10;
        play(rig, 2);
        guest->stalled = true;
        play(rig, 45);
        guest->stalled = false;
        play(rig, 3);
        hang_up(rig, guest);
        play(rig, 20);
        call_again(rig, guest);
        play(rig, 3);
        for (int i = 0; i < 3; i++) play(rig, 3), skua_random_seed(guest->world, 5), run_frame(rig);
        guest->restlessness = other->restlessness = 0, guest->input = other->input = (controls){0};
        play(rig, 4);
        assert_above(counted.heard.skipped, 300);
        assert_int_equal(counted.heard.verdicts[SKUA_NOTICE_CONFIRMED], counted.events);
        assert_int_equal(counted.heard.confirmed_ticks, counted.ticks);
        assert_int_equal(counted.heard.verdicts[SKUA_NOTICE_PREDICTED],
                         counted.events + counted.heard.verdicts[SKUA_NOTICE_CANCELLED]);
        assert_int_equal(info_of(guest).event_gaps, 0);
        end_rig(rig);
    }
}

TEST(a_spectator_who_was_long_gone_is_told_that_events_were_missed) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *watcher = invite(rig, CALM_STREAM, (skua_client_def){.spectator = true});
    invite_restless(rig, CALM_STREAM, 10);
    for (uint64_t gaps = 0; gaps < 2; gaps++) {
        play(rig, 2);
        hang_up(rig, watcher);
        play(rig, gaps ? 8 : 1);
        call_again(rig, watcher);
        play(rig, 1);
        assert_int_equal(info_of(watcher).event_gaps, gaps);
    }
    end_rig(rig);
}

// After each saved world it runs for a moment, and then hangs while it builds its own scene.
TEST(a_client_that_hangs_after_each_load_gets_into_the_game) {
    const double hangs[] = {5, 12};
    for (int i = 0; i < LENGTH(hangs); i++) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
        uint64_t built = 0;
        for (int frame = 0; frame < 600; frame++) {
            run_frame(rig);
            if (info_of(guest).phase != SKUA_CLIENT_IN_SESSION || built == info_of(guest).resyncs + 1) continue;
            built = info_of(guest).resyncs + 1;
            play(rig, 0.3);
            guest->stalled = true, play(rig, hangs[i]), guest->stalled = false;
        }
        assert_below((double)info_of(guest).resyncs, 1);
        assert_in_step(rig, guest, 0);
        end_rig(rig);
    }
}

TEST(a_client_may_be_silent_for_longer_than_the_timeout_while_it_loads) {
    rig *rig = new_rig((skua_authority_def){.timeout = 2});
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){.timeout = 2});
    guest->stalled = true;
    run_frame(rig);
    guest->up.cut = true;
    play(rig, 8);
    guest->up.cut = guest->stalled = false;
    play(rig, 2);
    assert_in_step(rig, guest, 0);

    guest = invite(rig, CALM_STREAM, (skua_client_def){.timeout = 2});
    guest->stalled = true;
    run_frame(rig);
    guest->up.cut = true;
    play(rig, 11);
    assert_int_equal(skua_authority_get_info(rig->authority).players, 1);
    end_rig(rig);
}

TEST(a_recorder_that_fails_ends_the_recording_and_not_the_match) {
    skua_world *world = new_rink((skua_allocator){0});
    skua_recorder *recorder = skua_recorder_create(world, NULL);
    rig *rig = rig_in(world, (skua_authority_def){.recorder = recorder});
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
    play(rig, 1);
    assert_ok(skua_recorder_finish(recorder));
    play(rig, 2);
    assert_int_equal(skua_authority_get_info(rig->authority).recorder_failure, SKUA_BAD_ARGUMENT);
    assert_in_step(rig, guest, 0);
    end_rig(rig), skua_recorder_destroy(recorder);
}

static skua_result step_by(void *context, skua_world *world, const void *input, size_t size) {
    (void)input, (void)size;
    return skua_world_step(world, *(float *)context);
}

TEST(a_tick_that_steps_by_another_time_is_refused_in_words) {
    float seconds = 1.0F / 60;
    skua_world *world = new_world(&(skua_world_def){.hz = 30});
    skua_authority *authority =
        skua_authority_create(world, &(skua_authority_def){&(skua_game){"slow", 1, step_by, &seconds}, 1}, 0);
    assert_fails(world, skua_authority_advance(authority, 0.1), SKUA_BAD_ARGUMENT,
                 "stepped by 0.0166667 s, but the session runs at the world's hz of 30");
    skua_authority_destroy(authority), finish(world);
}

TEST(a_desync_is_told_though_a_reconnection_or_a_change_of_world_comes_before_its_saved_world) {
    for (int changes = 0; changes < 2; changes++) {
        skua_world *next = new_rink_with_crate();
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite(rig, CALM_STREAM, (skua_client_def){.key = "key"});
        play(rig, 2);
        skua_random_seed(guest->world, 99);
        while (!info_of(guest).desyncs) run_frame(rig);
        if (changes)
            assert_ok(skua_authority_change_world(rig->authority, next));
        else
            call_again(rig, guest);
        play(rig, 2);
        assert_true(skua_client_get_desync(guest->client).found);
        assert_contains(skua_authority_get_peer(rig->authority, guest->peer).desync, "desync at");
        assert_in_step(rig, guest, 1);
        finish(next), end_rig(rig);
    }
}

TEST(a_desync_just_after_a_change_of_world_is_located_within_a_96th_of_a_second_at_any_rate) {
    const float rates[] = {10, 96, 1000};
    for (int i = 0; i < LENGTH(rates); i++) {
        skua_world *first = new_rink_with_crate(), *next = new_rink_with_crate(), *world = new_space();
        CHANGE_WORLD(first, hz, rates[i]);
        CHANGE_WORLD(next, hz, rates[i]);
        const int lead = (int)(0.35F * rates[i]) < FAULTY_STEP ? (int)(0.35F * rates[i]) : FAULTY_STEP;
        run_steps(first, FAULTY_STEP), run_steps(next, FAULTY_STEP - lead);
        rig *rig = rig_in(first, (skua_authority_def){0});
        guest *guest = invite_into(rig, world, (weather){SKUA_TRANSPORT_STREAM, 0.04F},
                                   (skua_client_def){&(skua_game){"pucks", 1, tick_with_drift, world}});
        play(rig, 1);
        assert_ok(skua_authority_change_world(rig->authority, next));
        const double wrong = (double)skua_authority_get_info(rig->authority).tick + lead;
        play(rig, 2);
        const skua_desync desync = skua_client_get_desync(guest->client);
        assert_true(desync.located && info_of(guest).desyncs == 1 && !info_of(guest).ending);
        assert_between((double)desync.tick, wrong, wrong + rates[i] / 96);
        finish(next), end_rig(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_desync_names_its_tick_object_and_field_at_both_ends),
        cmocka_unit_test(without_a_history_a_desync_is_mended_and_given_a_latest_tick),
        cmocka_unit_test(the_test_mode_passes_a_sound_game_and_names_what_another_keeps_outside_its_world),
        cmocka_unit_test(the_test_mode_takes_input_and_a_host_and_passes_on_a_failed_tick),
        cmocka_unit_test(no_event_is_lost_or_repeated_across_a_stall_a_reconnection_or_a_desync),
        cmocka_unit_test(a_spectator_who_was_long_gone_is_told_that_events_were_missed),
        cmocka_unit_test(a_client_that_hangs_after_each_load_gets_into_the_game),
        cmocka_unit_test(a_client_may_be_silent_for_longer_than_the_timeout_while_it_loads),
        cmocka_unit_test(a_recorder_that_fails_ends_the_recording_and_not_the_match),
        cmocka_unit_test(a_tick_that_steps_by_another_time_is_refused_in_words),
        cmocka_unit_test(a_desync_is_told_though_a_reconnection_or_a_change_of_world_comes_before_its_saved_world),
        cmocka_unit_test(a_desync_just_after_a_change_of_world_is_located_within_a_96th_of_a_second_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
