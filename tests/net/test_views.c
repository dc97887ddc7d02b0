// What a player sees of others: input delay, confirmed drawing, and casts into what was seen.
#include "net/gallery.h"

// How far beyond its true stop the first guest draws the other's runner.
static double overshoot(skua_client_view view) {
    rig *rig = new_match((weather){SKUA_TRANSPORT_STREAM, 0.15F}, view);
    rig->guests[1].input.x = 1;
    play(rig, 1);
    rig->guests[1].input.x = 0;
    double furthest = 0;
    for (int frame = 0; frame < 90; frame++)
        run_frame(rig), furthest = fmax(furthest, drawn_runner(&rig->guests[0], 1).position.x);
    const double stop = position_of(rig->world, shooters_of(rig->world)[1].body).x;
    assert_near(drawn_runner(&rig->guests[0], 1).position.x, stop, 0.001);
    end_rig(rig);
    return furthest - stop;
}

TEST(a_runner_who_stops_is_drawn_too_far_by_what_is_still_guessed) {
    const double guessed = overshoot((skua_client_view){0});
    assert_above(guessed, RUN_SPEED * 0.15);
    assert_near(overshoot((skua_client_view){0.1F}), guessed - RUN_SPEED * 0.1, RUN_SPEED * TICK);
    assert_near(overshoot((skua_client_view){.round_trip_share = 0.5F}), guessed - RUN_SPEED * 0.075,
                1.5 * RUN_SPEED * TICK);
    assert_below(overshoot((skua_client_view){0.08F, 1}), 0.001);
    assert_below(overshoot((skua_client_view){.confirmed_others = true}), 0.001);
}

TEST(a_delay_holds_back_the_players_own_input_by_as_much_and_can_change_in_play) {
    rig *rig = new_match(CALM_STREAM, (skua_client_view){0});
    guest *guest = &rig->guests[0];
    for (uint32_t ticks = 0, press = 1; ticks <= 12; ticks += 6, press++) {
        assert_ok(skua_client_set_view(guest->client, &(skua_client_view){(float)ticks * TICK}));
        play(rig, 3);
        assert_near(info_of(guest).input_delay, ticks * TICK, 1e-6);
        int frames = 0;
        for (guest->input.buttons = BULLET; shooters_of(guest->world)[0].bullets < press; frames++) run_frame(rig);
        guest->input.buttons = 0;
        assert_int_equal(frames, ticks + 1);
    }
    assert_int_equal(skua_authority_get_info(rig->authority).late_inputs, 0);
    end_rig(rig);
}

TEST(others_that_are_drawn_from_confirmed_ticks_move_evenly) {
    rig *rig = new_match(AT_150_MS, (skua_client_view){.confirmed_others = true});
    rig->frame_rate = 144, rig->guests[1].input.x = 1;
    play(rig, 2);
    int uneven = 0;
    for (int frame = 0; frame < 720; frame++) {
        const float before = drawn_runner(&rig->guests[0], 1).position.x;
        run_frame(rig);
        const double speed = (drawn_runner(&rig->guests[0], 1).position.x - before) * rig->frame_rate;
        assert_above(speed, 0);
        uneven += fabs(speed - RUN_SPEED) > 0.1 * RUN_SPEED;
    }
    assert_below(uneven, 14); // 2% of the frames
    end_rig(rig);
}

static void count_hits(rig *rig) {
    skua_notice notices[16];
    for (int i = skua_client_get_notices(rig->guests[0].client, notices, LENGTH(notices)); i-- > 0;)
        if (notices[i].verdict == SKUA_NOTICE_CONFIRMED) ((int *)rig->watched)[notices[i].event.kind]++;
}

// The target dodges, and each shot is aimed at its middle as it was last drawn. Returns the hits in a hundred.
static double hits_of(rig *rig, int shots) {
    int counts[RAY_MISSED + 1] = {0};
    guest *aimer = &rig->guests[0], *target = &rig->guests[1];
    rig->watch = count_hits, rig->watched = counts;
    const int frames_between = (int)(rig->frame_rate / 6);
    for (int frame = 0; frame < shots * frames_between; frame++) {
        const float x = drawn_runner(target, 1).position.x;
        if (!random_below(&rig->dice, frames_between * 2) || fabsf(x) > 20) target->input.x = (int8_t)(x > 0 ? -1 : 1);
        if (!random_below(&rig->dice, frames_between * 4)) target->input.x = (int8_t)-target->input.x;
        const int millimetres = (int)lroundf(drawn_runner(aimer, 1).position.x * 1000);
        aimer->input =
            (controls){0, (int8_t)(millimetres >> 8), frame % frames_between ? 0 : RAY, (uint8_t)millimetres};
        run_frame(rig);
    }
    play(rig, 2);
    rig->watch = NULL;
    assert_int_equal(counts[RAY_HIT] + counts[RAY_MISSED], shots);
    assert_in_step(rig, aimer, 0), assert_in_step(rig, target, 0);
    return 100.0 * counts[RAY_HIT] / shots;
}

TEST(shots_at_what_is_drawn_from_confirmed_ticks_hit_99_in_a_hundred) {
    const double rates[] = {30, 60, 144};
    for (int i = 0; i < 2 * LENGTH(rates); i++) {
        rig *rig = new_match(AT_150_MS, (skua_client_view){i % 2 ? 0.05F : 0, .confirmed_others = true});
        rig->frame_rate = rates[i / 2];
        assert_above(hits_of(rig, 300), 99);
        end_rig(rig);
    }
    rig *rig = new_match(AT_150_MS, (skua_client_view){0});
    assert_below(hits_of(rig, 300), 90); // a guess cannot be rewound to
    end_rig(rig);
}

TEST(beyond_the_limit_others_are_drawn_no_further_back_than_a_cast_goes) {
    skua_world *world = new_gallery();
    skua_world_def def = skua_world_get(world);
    def.rewind_limit = 0.1F;
    assert_ok(skua_world_set(world, &def));
    rig *rig = new_match_in(world, ROUGH_STREAM, (skua_client_view){.confirmed_others = true}, NULL);
    const guest *guest = &rig->guests[0];
    rig->guests[1].input.x = 1;
    play(rig, 2);
    assert_near(position_of(guest->world, shooters_of(guest->world)[1].body).x - drawn_runner(guest, 1).position.x,
                RUN_SPEED * 0.1, 0.01);
    end_rig(rig);
}

TEST(a_replay_repeats_what_each_seat_saw) {
    skua_world *world = new_gallery(), *again = new_space();
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&gallery, 100});
    rig *rig = new_match_in(world, AT_150_MS, (skua_client_view){.confirmed_others = true}, recorder);
    assert_above(hits_of(rig, 30), 99);
    assert_ok(skua_recorder_finish(recorder));
    const skua_bytes bytes = skua_recorder_take(recorder);
    skua_replay *replay = skua_replay_open(bytes.data, bytes.size, &(skua_replay_options){.games = &gallery, 1}, NULL);
    assert_ok(skua_replay_verify(replay, again, NULL));
    skua_replay_close(replay), end_rig(rig), skua_recorder_destroy(recorder), finish(again);
}

TEST(outside_a_session_a_cast_as_seen_is_of_the_present_and_changes_nothing) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 0.5F, BODY(.position = {3, 0}), NULL);
    assert_int_equal(skua_body_get_owner(world, ball), SKUA_NO_SEAT);
    assert_ok(skua_body_set_owner(world, ball, SKUA_HOST));
    assert_int_equal(skua_body_get_owner(world, ball), SKUA_HOST);
    assert_ok(skua_world_tick(world, NULL, NULL, 0));
    const uint64_t hash = skua_world_hash(world);
    assert_near(skua_query_cast_ray_as_seen(world, 0, (skua_vec2){0}, (skua_vec2){5, 0}, NULL).fraction, 0.5, 1e-6);
    assert_near(
        skua_query_cast_shape_as_seen(world, 0, &(skua_probe){.radius = 0.5F}, (skua_vec2){5, 0}, NULL).fraction, 0.4,
        1e-4);
    assert_int_equal(skua_query_cast_ray_as_seen(world, 0, (skua_vec2){0}, (skua_vec2){5, 0},
                                                 &(skua_query_filter){.ignore_body = ball})
                         .body.id,
                     0);
    assert_int_equal(skua_world_hash(world), hash);
    finish(world);
}

static skua_result read_bullets(void *context, skua_world *world) {
    *(uint32_t *)context = shooters_of(world)[0].bullets;
    shooters_of(world)[0].bullets = 99;
    return skua_body_destroy(world, shooters_of(world)[0].body);
}

TEST(the_confirmed_world_can_be_read_and_lacks_what_is_only_predicted) {
    rig *rig = new_match(ROUGH_STREAM, (skua_client_view){0});
    guest *guest = &rig->guests[0];
    uint32_t confirmed = 0;
    guest->input.buttons = BULLET;
    for (int frame = 0; frame < 120; frame++) {
        run_frame(rig);
        const uint64_t hash = skua_world_hash(guest->world);
        assert_ok(skua_client_read_confirmed(guest->client, read_bullets, &confirmed));
        assert_int_equal(skua_world_hash(guest->world), hash);
        assert_below(confirmed, shooters_of(rig->world)[0].bullets);
        if (frame == 5) assert_true(!confirmed && shooters_of(guest->world)[0].bullets == 1);
    }
    assert_int_equal(confirmed, 1);
    assert_in_step(rig, guest, 0);
    end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_who_stops_is_drawn_too_far_by_what_is_still_guessed),
        cmocka_unit_test(a_delay_holds_back_the_players_own_input_by_as_much_and_can_change_in_play),
        cmocka_unit_test(others_that_are_drawn_from_confirmed_ticks_move_evenly),
        cmocka_unit_test(shots_at_what_is_drawn_from_confirmed_ticks_hit_99_in_a_hundred),
        cmocka_unit_test(beyond_the_limit_others_are_drawn_no_further_back_than_a_cast_goes),
        cmocka_unit_test(a_replay_repeats_what_each_seat_saw),
        cmocka_unit_test(outside_a_session_a_cast_as_seen_is_of_the_present_and_changes_nothing),
        cmocka_unit_test(the_confirmed_world_can_be_read_and_lacks_what_is_only_predicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
