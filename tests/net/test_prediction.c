// A client's clock, its guesses, its traffic, and what it gives for drawing.
#include "net/rig.h"

static uint64_t late_inputs(const rig *rig) { return skua_authority_get_info(rig->authority).late_inputs; }

static double lead_of(const rig *rig, const guest *guest) {
    return (double)info_of(guest).tick + info_of(guest).fraction - (double)skua_world_get_step_count(rig->world);
}

TEST(own_input_acts_at_once_and_a_right_guess_needs_no_rollback) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite_restless(rig, link, 100), *idle = invite_restless(rig, link, 0);
        play(rig, 2);
        uint64_t rollbacks = info_of(guest).rollbacks;
        for (int frame = 0; frame < 300; frame++) {
            run_frame(rig);
            if (info_of(guest).ticks)
                assert_memory_equal(&pucks_of(guest->world)->last, &guest->input, sizeof(controls));
        }
        assert_int_equal(info_of(guest).rollbacks, rollbacks);
        assert_above((double)info_of(idle).rollbacks, 290);
        assert_between(info_of(idle).rollback, 6, 11); // the round trip is 6 ticks
        end_rig(rig);
    }
}

TEST(the_clock_stays_just_ahead_however_it_drifts) {
    const double drifts[] = {-0.01, 0, 0.01};
    for (int i = 0; i < LENGTH(drifts); i++) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
        guest->drift = drifts[i];
        play(rig, 5);
        uint64_t late = late_inputs(rig);
        for (int frame = 0; frame < 3600; frame++) {
            run_frame(rig);
            assert_between(lead_of(rig, guest), 3, 9); // the way there is 3 ticks
        }
        assert_int_equal(late_inputs(rig), late);
        end_rig(rig);
    }
}

TEST(jitter_widens_the_lead_gently) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, (weather){SKUA_TRANSPORT_STREAM, 0.2F}, (skua_client_def){0});
    play(rig, 10);
    double calm = lead_of(rig, guest);
    guest->weather.jitter = 0.06F;
    for (int frame = 0; frame < 1200; frame++) {
        double before = lead_of(rig, guest);
        run_frame(rig);
        assert_near(lead_of(rig, guest), before, 0.051);
    }
    assert_above(lead_of(rig, guest), calm + 2);
    guest->weather.jitter = 0;
    play(rig, 20);
    assert_near(lead_of(rig, guest), calm, 0.5);
    end_rig(rig);
}

TEST(an_authority_that_was_held_up_gives_up_the_time_and_clients_follow) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite_restless(rig, CALM_STREAM, 10);
    play(rig, 2);
    rig->now += 3;
    run_frame(rig);
    assert_int_equal(skua_authority_get_info(rig->authority).tick, 121);
    assert_near(skua_authority_get_info(rig->authority).next_time, rig->now + 1.0 / 60, 1e-9);
    play(rig, 3);
    assert_in_step(rig, guest, 0);
    assert_between(lead_of(rig, guest), 3, 9);
    end_rig(rig);
}

TEST(presses_that_come_late_and_together_still_act) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
    play(rig, 2);
    uint64_t late = late_inputs(rig);
    guest->up.cut = true;
    for (int i = 0; i < 4; i++) {
        guest->input.buttons ^= FIRE;
        play(rig, 0.05);
    }
    guest->up.cut = false;
    play(rig, 1);
    assert_int_equal(pucks_of(rig->world)->presses, 2);
    assert_above((double)(late_inputs(rig) - late), 5);
    assert_in_step(rig, guest, 0);
    end_rig(rig);
}

// Bytes a second that one of eight players receives, when all change every byte of their input at every tick.
static double traffic(weather link, int bodies) {
    skua_world *world = new_rink((skua_allocator){0});
    for (int i = 0; i < bodies; i++)
        new_ball(world, 0.1F, BODY(.position = {(float)i, -100}, .velocity = {0, -1}), NULL);
    rig *rig = rig_in(world, (skua_authority_def){0});
    for (int i = 0; i < PUCK_SEATS; i++) invite_restless(rig, link, 100);
    play(rig, 3);
    size_t before = rig->guests[0].down.bytes;
    play(rig, 4);
    assert_in_step(rig, &rig->guests[0], 0);
    double rate = (double)(rig->guests[0].down.bytes - before) / 4;
    end_rig(rig);
    return rate;
}

TEST(traffic_is_small_and_does_not_follow_the_number_of_bodies) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        double rate = traffic(link, 0);
        print_message("%s: %.0f bytes a second\n", link.transport ? "datagrams" : "stream", rate);
        assert_below(rate, link.transport == SKUA_TRANSPORT_STREAM ? 3000 : 6500);
        assert_within_percent(traffic(link, 40), rate, 5);
    }
}

// Two players on a slow link, of which the first watches the second's puck.
static rig *new_duel(void) {
    rig *rig = new_rig((skua_authority_def){0});
    for (int i = 0; i < 2; i++) invite(rig, (weather){SKUA_TRANSPORT_STREAM, 0.3F}, (skua_client_def){0});
    play(rig, 3);
    return rig;
}

static skua_body rival_of(const rig *rig) { return pucks_of(rig->guests[0].world)[1].body; }
static double drawn_y(const rig *rig) { return skua_client_get_pose(rig->guests[0].client, rival_of(rig)).position.y; }

static double true_y(const rig *rig) {
    const guest *watcher = &rig->guests[0];
    return skua_body_get_state_between(watcher->world, rival_of(rig), info_of(watcher).fraction).position.y;
}

static void play_to_rollback(rig *rig) {
    for (int frame = 0; frame < 60 && !info_of(&rig->guests[0]).rollback; frame++) run_frame(rig);
    assert_above(info_of(&rig->guests[0]).rollback, 15);
}

TEST(a_correction_is_drawn_without_a_jump_and_fades) {
    rig *rig = new_duel();
    rig->guests[1].input.y = 127;
    play_to_rollback(rig);
    double error = true_y(rig) - drawn_y(rig);
    assert_above(true_y(rig), 0.3);
    assert_near(drawn_y(rig), 0, 0.05);

    skua_pose poses[2];
    assert_int_equal(skua_client_get_poses(rig->guests[0].client, poses, 2), 2);
    assert_near(poses[1].position.y, drawn_y(rig), 1e-6);
    play(rig, 0.1);
    assert_within_percent(true_y(rig) - drawn_y(rig), error * exp(-1), 5);
    play(rig, 1.5);
    assert_near(drawn_y(rig), true_y(rig), 0);
    end_rig(rig);
}

TEST(a_teleport_and_a_new_body_at_an_old_index_are_not_smoothed) {
    const uint8_t buttons[] = {LEAP, RESPAWN};
    for (int i = 0; i < LENGTH(buttons); i++) {
        rig *rig = new_duel();
        rig->guests[1].input = (controls){.y = 127, .buttons = buttons[i]};
        play_to_rollback(rig);
        assert_above(true_y(rig), 0.3);
        assert_near(drawn_y(rig), true_y(rig), 0);
        end_rig(rig);
    }
}

static skua_result tick_anything(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    uint8_t *sums = skua_world_get_data(world, NULL);
    for (size_t i = 0; i < size; i++) sums[i % 64] += ((const uint8_t *)input)[i];
    return skua_world_step(world, TICK);
}

TEST(the_largest_session_works_though_a_tick_is_longer_than_a_packet) {
    const skua_game game = {"sums", 0, tick_anything};
    for (skua_transport transport = SKUA_TRANSPORT_STREAM; transport <= SKUA_TRANSPORT_DATAGRAMS; transport++) {
        rig *rig = new_rig((skua_authority_def){&game, SKUA_MAX_PLAYER_INPUT, SKUA_MAX_SEATS});
        guest *watcher =
            invite(rig, (weather){transport, 0.1F}, (skua_client_def){&game, SKUA_MAX_PLAYER_INPUT, .spectator = true});
        skua_world *shared = new_space();
        skua_client *clients[SKUA_MAX_SEATS];
        skua_peer peers[SKUA_MAX_SEATS];
        for (int i = 0; i < SKUA_MAX_SEATS; i++) {
            clients[i] =
                skua_client_create(shared, &(skua_client_def){&game, SKUA_MAX_PLAYER_INPUT, .input_only = true}, 0);
            peers[i] = skua_authority_connect(rig->authority, SKUA_TRANSPORT_STREAM, 0);
        }
        for (int frame = 0; frame < 180; frame++) {
            run_frame(rig);
            uint8_t input[SKUA_MAX_PLAYER_INPUT];
            memset(input, frame, sizeof input);
            for (int i = 0; i < SKUA_MAX_SEATS; i++) {
                for (skua_bytes sent; (sent = skua_authority_take(rig->authority, peers[i])).size;)
                    assert_ok(skua_client_receive(clients[i], sent.data, sent.size, rig->now));
                assert_ok(skua_client_advance(clients[i], input, sizeof input, rig->now));
                skua_bytes sent = skua_client_take(clients[i]);
                assert_ok(skua_authority_receive(rig->authority, peers[i], sent.data, sent.size, rig->now));
            }
        }
        assert_in_step(rig, watcher, 0);
        assert_int_equal(state_of_seat(rig, SKUA_MAX_SEATS - 1), SKUA_SEAT_PLAYING);
        assert_above((double)watcher->down.bytes, 170.0 * SKUA_MAX_PACKET);
        for (int i = 0; i < SKUA_MAX_SEATS; i++) skua_client_destroy(clients[i]);
        finish(shared);
        end_rig(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_input_acts_at_once_and_a_right_guess_needs_no_rollback),
        cmocka_unit_test(the_clock_stays_just_ahead_however_it_drifts),
        cmocka_unit_test(jitter_widens_the_lead_gently),
        cmocka_unit_test(an_authority_that_was_held_up_gives_up_the_time_and_clients_follow),
        cmocka_unit_test(presses_that_come_late_and_together_still_act),
        cmocka_unit_test(traffic_is_small_and_does_not_follow_the_number_of_bodies),
        cmocka_unit_test(a_correction_is_drawn_without_a_jump_and_fades),
        cmocka_unit_test(a_teleport_and_a_new_body_at_an_old_index_are_not_smoothed),
        cmocka_unit_test(the_largest_session_works_though_a_tick_is_longer_than_a_packet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
