// How well the dogfight's bots fly, over whole matches.
#include "flying.h"

enum { MINUTE = 60 * SECOND };

TEST(a_bot_alone_takes_off_and_patrols_without_a_scratch) {
    for (int seed = 0; seed < 3; seed++) {
        sortie sortie = new_sortie(0, (dogfight_def){seed, 1});
        fly(&sortie, MINUTE);
        dogfight_seat bot = seat_of(&sortie, DOGFIGHT_SEATS - 1);
        assert_true(bot.health == 1 && bot.deaths == 0 && bot.altitude > 10);
        assert_above(sortie.counts[DOGFIGHT_ROLLED], 2);
        finish(sortie.world);
    }
}

TEST(bots_shoot_each_other_down_and_repair_and_seldom_crash) {
    for (int airplanes = 2; airplanes <= DOGFIGHT_SEATS; airplanes += 3) {
        enum { SEEDS = 3, MINUTES = 3 }; // in every build, since fewer give no steady rates
        int totals[DOGFIGHT_JAMMED + 1] = {0};
        for (int seed = 0; seed < SEEDS; seed++) {
            sortie sortie = new_sortie(0, (dogfight_def){seed, airplanes});
            fly(&sortie, MINUTES * MINUTE);
            for (int kind = 0; kind < LENGTH(totals); kind++) totals[kind] += sortie.counts[kind];
            finish(sortie.world);
        }
        double flown = SEEDS * MINUTES * airplanes; // minutes
        assert_above(totals[DOGFIGHT_SHOT_DOWN] / flown, 0.4);
        assert_below(totals[DOGFIGHT_CRASHED] / flown, 0.15);
        assert_above(totals[DOGFIGHT_REPAIRED] / flown, 0.1);
        assert_between((double)totals[DOGFIGHT_HIT] / totals[DOGFIGHT_FIRED], 0.15, 0.5); // dangerous, but beatable
    }
}

TEST(a_wounded_bot_lands_from_anywhere_and_flies_again) {
    for (int x = -120; x <= 120; x += 40) {
        sortie sortie = new_sortie(1, (dogfight_def){x});
        for (int drop = 0; drop < 9 && seat_of(&sortie, 0).health > 0.4f; drop++) {
            place(&sortie, 0, (skua_vec2){137, 1}, (skua_vec2){0, -6});
            fly(&sortie, SECOND / 2);
        }
        assert_between(seat_of(&sortie, 0).health, 0.01, 0.4);
        place(&sortie, 0, (skua_vec2){x, 40}, (skua_vec2){17 * way_of(&sortie, 0), 0});
        sortie.input[0][0] = SKUA_SEAT_AWAY;
        fly_until(&sortie, DOGFIGHT_REPAIRED, 40);
        fly(&sortie, 6 * SECOND);
        assert_true(seat_of(&sortie, 0).deaths == 0 && seat_of(&sortie, 0).altitude > 5);
        finish(sortie.world);
    }
}

TEST(a_bot_leads_a_target_that_crosses_its_nose) {
    for (int up = -1; up <= 1; up += 2) {
        sortie sortie = new_sortie(2, (dogfight_def){0});
        drop_shield(&sortie, 1);
        float way = way_of(&sortie, 0);
        place(&sortie, 0, (skua_vec2){0, 45}, (skua_vec2){17 * way, 0});
        place(&sortie, 1, (skua_vec2){25 * way, 45}, (skua_vec2){0, 15 * up});
        assert_above(up * dogfight_bot_input(sortie.world, 0).pitch, 0.5);
        finish(sortie.world);
    }
}

TEST(a_bot_with_a_gun_on_its_tail_sometimes_breaks_away) {
    enum { SEEDS = 20 };
    int breaks = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        // The pursuer's shield makes it no target, so a hard turn can only be a break.
        sortie sortie = new_sortie(DOGFIGHT_SEATS, (dogfight_def){seed});
        float way = way_of(&sortie, 0);
        int pursuer = 1;
        while (way_of(&sortie, pursuer) != way) pursuer++;
        place(&sortie, 0, (skua_vec2){0, 30}, (skua_vec2){17 * way, 0});
        assert_near(dogfight_bot_input(sortie.world, 0).pitch, 0, 0.5);
        place(&sortie, pursuer, (skua_vec2){-12 * way, 30}, (skua_vec2){17 * way, 0});
        breaks += fabsf(dogfight_bot_input(sortie.world, 0).pitch) > 0.9f;
        finish(sortie.world);
    }
    assert_between(breaks, 3, SEEDS - 3);
}

TEST(a_long_match_does_not_grow) {
    sortie sortie = new_sortie(0, (dogfight_def){1, DOGFIGHT_SEATS});
    fly(&sortie, 2 * MINUTE);
    size_t bytes = skua_world_get_stats(sortie.world).bytes;
    fly(&sortie, 6 * MINUTE);
    assert_below(skua_world_get_stats(sortie.world).bytes, 1.5 * bytes); // a list may yet reach a new peak
    int most_bodies = 1 + DOGFIGHT_CRATES + 3 * DOGFIGHT_SEATS + DOGFIGHT_MAX_BULLETS;
    assert_below(skua_world_get_poses(sortie.world, 1, NULL, 0), most_bodies);
    finish(sortie.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_alone_takes_off_and_patrols_without_a_scratch),
        cmocka_unit_test(bots_shoot_each_other_down_and_repair_and_seldom_crash),
        cmocka_unit_test(a_wounded_bot_lands_from_anywhere_and_flies_again),
        cmocka_unit_test(a_bot_leads_a_target_that_crosses_its_nose),
        cmocka_unit_test(a_bot_with_a_gun_on_its_tail_sometimes_breaks_away),
        cmocka_unit_test(a_long_match_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
