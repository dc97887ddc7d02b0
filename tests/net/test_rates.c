// Sessions that tick slower or faster than their clients' 60 frames a second.
#include "net/rig.h"

static const float rates[] = {1, 10, 29.97F, 144, 500, SKUA_MAX_SESSION_HZ};

static rig *rig_at(float hz) {
    skua_world *world = new_world(&(skua_world_def){.hz = hz, .substeps = 1});
    assert_ok(skua_world_resize_data(world, PUCK_SEATS * sizeof(puck)));
    return rig_in(world, (skua_authority_def){0});
}

// Seconds by which the guest's clock is ahead of the authority's.
static double lead_of(const rig *rig, const guest *guest, double hz) {
    return ((double)info_of(guest).tick + info_of(guest).fraction) / hz - rig->now;
}

TEST(the_lead_is_the_same_time_at_every_rate_and_input_is_not_late) {
    for (int i = 0; i < LENGTH(rates); i++) {
        rig *rig = rig_at(rates[i]);
        guest *guest = invite_restless(rig, CALM_STREAM, 10);
        play(rig, 0.5);
        uint64_t late = skua_authority_get_info(rig->authority).late_inputs;
        for (int frame = 0; frame < 300; frame++) {
            run_frame(rig);
            assert_between(lead_of(rig, guest, rates[i]), 0.05, 0.12); // the way there is 0.05 s
        }
        assert_int_equal(skua_authority_get_info(rig->authority).late_inputs, late);
        end_rig(rig);
    }
}

TEST(players_and_spectators_stay_in_step_at_every_rate) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        for (int i = 0; i < LENGTH(rates); i++) {
            rig *rig = rig_at(rates[i]);
            invite_restless(rig, link, 3);
            invite_restless(rig, link, 3);
            invite(rig, link, (skua_client_def){.spectator = true});
            play(rig, 6);
            for (int g = 0; g < rig->count; g++) {
                skua_client_info info = info_of(&rig->guests[g]);
                assert_string_equal(info.reason, "");
                assert_int_equal(info.resyncs, 0);
                assert_between((double)info.checked_tick / rates[i], rig->now - 2, rig->now);
            }
            assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_PLAYING);
            end_rig(rig);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lead_is_the_same_time_at_every_rate_and_input_is_not_late),
        cmocka_unit_test(players_and_spectators_stay_in_step_at_every_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
