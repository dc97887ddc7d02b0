// Loaders find fields by name, wherever they lie in their row.
#include "math/gather.h"
#include "support/check.h"

enum { RECORDS = 6 };

typedef struct record {
    float before;
    float mass;
    uint32_t flags;
    vec2 center;
    float after;
} record;

// In another order than the record's.
typedef struct wide_record {
    wide2 center;
    wide_uint flags;
    wide mass;
} wide_record;

static void fill(record records[RECORDS]) {
    for (uint32_t i = 0; i < RECORDS; i++) records[i] = (record){-1, 10 + i, 0xFFFFFFF0U + i, {20 + i, 30 + i}, -2};
}

TEST(a_gather_gives_each_lane_the_named_fields_of_its_record) {
    record records[RECORDS];
    fill(records);
    const uint32_t ids[LANES] = {5, 0, 3, 3};
    wide_record all = GATHER(wide_record, records, ids, mass, center.y, center.x, flags);
    for (int lane = 0; lane < LANES; lane++) {
        assert_true(all.mass[lane] == 10 + ids[lane]);
        assert_int_equal(all.flags[lane], 0xFFFFFFF0U + ids[lane]);
        assert_true(all.center.x[lane] == 20 + ids[lane] && all.center.y[lane] == 30 + ids[lane]);
    }
}

TEST(a_scatter_writes_only_its_fields_and_the_lowest_lane_wins) {
    record records[RECORDS], expected[RECORDS];
    fill(records), fill(expected);
    const uint32_t ids[LANES] = {4, 1, 1, 1};
    wide_record value = {.center = {{1, 2, 3, 4}, {5, 6, 7, 8}}, .flags = {9, 10, 11, 12}, .mass = {13, 14, 15, 16}};
    SCATTER(value, records, ids, mass, center.y, center.x, flags);
    expected[4] = (record){-1, 13, 9, {1, 5}, -2};
    expected[1] = (record){-1, 14, 10, {2, 6}, -2};
    assert_memory_equal(records, expected, sizeof records);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gather_gives_each_lane_the_named_fields_of_its_record),
        cmocka_unit_test(a_scatter_writes_only_its_fields_and_the_lowest_lane_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
