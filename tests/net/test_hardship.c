// Damaged packets, and what a steady session asks of memory.
#include "net/rig.h"
#include "support/ledger.h"

TEST(damaged_packets_end_one_connection_at_worst) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){.timeout = 1, .keep_seat = 1});
        guest *sound = invite_restless(rig, link, 5);
        for (int i = 0; i < 5; i++) {
            guest *guest = invite(rig, link, (skua_client_def){.name = "name", .timeout = 1, .spectator = i == 0});
            guest->restlessness = 30;
            guest->weather.damage = 1 << i;
        }
        int malformed = 0;
        for (int frame = 0; frame < 6000; frame++) {
            run_frame(rig);
            for (int i = 1; i < rig->count; i++) {
                skua_client_info info = info_of(&rig->guests[i]);
                if (!info.ending) continue;
                assert_true(*info.reason);
                malformed += info.ending == SKUA_ENDED_MALFORMED;
                call_again(rig, &rig->guests[i]);
            }
        }
        assert_above(malformed, 50);
        assert_in_step(rig, sound, 0);
        end_rig(rig);
    }
}

// Makes every guess wrong, without making the world itself any busier.
static void fidget(rig *rig) {
    for (int i = 0; i < rig->count; i++) rig->guests[i].input.spare++;
}

TEST(a_steady_tick_allocates_nothing) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        ledger ledger = {0};
        rig *rig = rig_in(new_rink(ledger_allocator(&ledger)), (skua_authority_def){0});
        for (int i = 0; i < 2; i++)
            invite_into(rig, new_rink(ledger_allocator(&ledger)), link, (skua_client_def){0})->input.buttons = FIRE;
        rig->watch = fidget;
        play(rig, 30);
        int requests = ledger.requests;
        play(rig, 10);
        assert_int_equal(ledger.requests, requests);
        end_rig(rig);
    }
}

TEST(joiners_of_one_tick_share_a_saved_world) {
    ledger ledger = {0};
    skua_world *world = new_rink(ledger_allocator(&ledger));
    const size_t megabyte = 1 << 20;
    assert_ok(skua_world_resize_data(world, megabyte));
    uint32_t *words = skua_world_get_data(world, NULL);
    for (size_t i = 1000; i < megabyte / sizeof *words; i++) words[i] = skua_random_bits(world);
    rig *rig = rig_in(world, (skua_authority_def){.no_history = true});
    for (int i = 0; i < PUCK_SEATS; i++) invite(rig, CALM_DATAGRAMS, (skua_client_def){0});
    size_t before = ledger.bytes;
    while (!skua_authority_get_info(rig->authority).states_sent) run_frame(rig);
    assert_int_equal(skua_authority_get_info(rig->authority).states_sent, PUCK_SEATS);
    assert_between((double)(ledger.bytes - before), (double)megabyte, 2.5 * (double)megabyte); // with its index
    end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_packets_end_one_connection_at_worst),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(joiners_of_one_tick_share_a_saved_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
