// Each press of a named button reaches the tick exactly once.
#include "net/gallery.h"

// The run changes in every frame too, as a stick's does.
static void press_briefly(rig *rig, int presses, int frames_between) {
    guest *guest = &rig->guests[0];
    for (int frame = 0; frame < presses * (frames_between + 1); frame++) {
        guest->input.buttons = frame % (frames_between + 1) ? 0 : BULLET;
        guest->input.spare++;
        run_frame(rig);
    }
}

static void assert_fired(rig *rig, uint32_t bullets) {
    assert_int_equal(shooters_of(rig->world)[0].bullets, bullets);
    assert_int_equal(shooters_of(rig->guests[1].world)[0].bullets, bullets);
    end_rig(rig);
}

TEST(a_hundred_presses_of_one_frame_all_arrive_at_any_frame_rate) {
    const double rates[] = {24, 60, 144, 240, 1000};
    for (int i = 0; i < LENGTH(rates); i++) {
        FOR_LINKS (link, CALM_STREAM, ROUGH_DATAGRAMS) {
            rig *rig = new_match(link, (skua_client_view){0});
            rig->frame_rate = rates[i];
            press_briefly(rig, 100, (int)(rates[i] / 10));
            play(rig, 2);
            assert_fired(rig, 100);
        }
    }
}

TEST(presses_that_come_faster_than_ticks_wait_their_turn) {
    rig *rig = new_match(CALM_STREAM, (skua_client_view){0});
    rig->frame_rate = 240;
    press_briefly(rig, 100, 1);
    play(rig, 4);
    assert_fired(rig, 100);
}

TEST(presses_outlast_an_outage_that_makes_the_seat_away) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_match(link, (skua_client_view){0});
        rig->guests[0].up.cut = true;
        press_briefly(rig, 30, 9);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_AWAY);
        rig->guests[0].up.cut = false;
        play(rig, 4);
        assert_fired(rig, 30);
    }
}

TEST(a_press_that_waits_for_no_other_acts_in_the_next_tick) {
    rig *rig = new_match(CALM_STREAM, (skua_client_view){0});
    rig->frame_rate = 240;
    guest *guest = &rig->guests[0];
    for (uint32_t press = 1; press <= 20; press++) {
        const uint64_t tick = info_of(guest).tick;
        guest->input.buttons = BULLET;
        while (info_of(guest).tick == tick) run_frame(rig), guest->input.buttons = 0;
        assert_int_equal(shooters_of(guest->world)[0].bullets, press);
        play(rig, 0.1 + press / 240.0);
    }
    end_rig(rig);
}

// Counts each bit's presses, in the game data.
static skua_result tick_counting(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)size;
    uint8_t *counts = skua_world_get_data(world, NULL), buttons = ((const uint8_t *)input)[3];
    for (int bit = 0; bit < 3; bit++) counts[bit] += (buttons & ~counts[3]) >> bit & 1;
    counts[3] = buttons;
    return skua_world_step(world, 1 / skua_world_get(world).hz);
}

TEST(overlapping_presses_of_three_buttons_all_arrive_at_any_rate_and_delay_and_across_a_change_of_world) {
    const skua_game game = {"counting", 1, tick_counting, .buttons = {[2] = 7}};
    const float rates[] = {10, 60, 500};
    for (int i = 0; i < 2 * LENGTH(rates); i++) {
        skua_world *level = new_world(&(skua_world_def){.hz = rates[i / 2]});
        assert_ok(skua_world_resize_data(level, 4));
        rig *rig = rig_in(skua_world_clone(level, NULL), (skua_authority_def){&game, .seats = 1});
        guest *guest = invite(rig, AT_150_MS, (skua_client_def){&game, .view.input_delay = i % 2 ? 0.2F : 0});
        play(rig, 1.5);
        assert_ok(skua_authority_change_world(rig->authority, level));
        rig->frame_rate = 240;
        uint8_t presses[3] = {0};
        for (int frame = 0; frame < 240; frame++) {
            const int flipped = random_below(&rig->dice, 4) ? 0 : random_below(&rig->dice, 8);
            guest->input.buttons ^= flipped;
            for (int bit = 0; bit < 3; bit++) presses[bit] += (flipped & guest->input.buttons) >> bit & 1;
            run_frame(rig);
        }
        rig->frame_rate = 60;
        play(rig, 1 + 60 / rates[i / 2]);
        assert_memory_equal(skua_world_get_data(rig->world, NULL), presses, sizeof presses);
        finish(level), end_rig(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_presses_of_one_frame_all_arrive_at_any_frame_rate),
        cmocka_unit_test(presses_that_come_faster_than_ticks_wait_their_turn),
        cmocka_unit_test(presses_outlast_an_outage_that_makes_the_seat_away),
        cmocka_unit_test(a_press_that_waits_for_no_other_acts_in_the_next_tick),
        cmocka_unit_test(
            overlapping_presses_of_three_buttons_all_arrive_at_any_rate_and_delay_and_across_a_change_of_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
