// Packing against a level: what goes in comes out, and bytes from a stranger stay within bounds.
#include "io/saving.h"
#include "net/packing.h"
#include "support/random.h"

enum { MOST_BYTES = 3000 };

static skua_bytes view_of(file file) { return (skua_bytes){file.bytes, file.size}; }

// Noise, runs, and pieces of `source` and of itself.
static file patchwork(dice *dice, file source) {
    uint8_t bytes[MOST_BYTES];
    const int size = random_below(dice, random_below(dice, 3) ? MOST_BYTES : 12);
    for (int at = 0; at < size;) {
        const int kind = random_below(dice, 4), from = random_below(dice, MOST_BYTES);
        for (int i = 0, run = 1 + random_below(dice, from % 8 ? 20 : 900); i < run && at < size; i++, at++) {
            bytes[at] = (uint8_t)(kind ? from : random_below(dice, 256));
            if (kind == 1 && source.size) bytes[at] = source.bytes[(size_t)(from + i) % source.size];
            if (kind == 2 && at > from % 50) bytes[at] = bytes[at - 1 - from % 50];
        }
    }
    return file_of(bytes, (size_t)size);
}

static file packed(heap *heap, file bytes, file level) {
    byte_index index = {0};
    byte_writer out = {heap};
    assert_true(sk_index_bytes(heap, &index, view_of(level)));
    sk_pack(&out, view_of(bytes), view_of(level), &index);
    assert_false(out.failed);
    const file made = file_of(out.bytes.count ? out.bytes.items : bytes.bytes, out.bytes.count);
    ARRAY_FREE(heap, out.bytes);
    ARRAY_FREE(heap, index);
    return made;
}

TEST(what_is_packed_unpacks_and_what_is_then_damaged_is_refused_or_bounded) {
    heap heap = sk_heap_make((skua_allocator){0});
    dice dice = {1};
    int refused = 0;
    for (int trial = 0; trial < TRIALS(2000); trial++) {
        const file level = patchwork(&dice, (file){0}), bytes = patchwork(&dice, level),
                   made = packed(&heap, bytes, level);
        byte_writer out = {&heap};
        assert_true(sk_unpack(&out, view_of(made), view_of(level)));
        assert_int_equal(out.bytes.count, bytes.size);
        if (bytes.size) assert_memory_equal(out.bytes.items, bytes.bytes, bytes.size);
        for (int change = 0; made.size && change < 8; change++) {
            made.bytes[random_below(&dice, (int)made.size)] = (uint8_t)random_below(&dice, 256);
            ARRAY_FREE(&heap, out.bytes);
            refused += !sk_unpack(&out, view_of(made), view_of(level));
            assert_true(out.bytes.count <= level.size + 512 * (made.size / 3 + 1)); // a copy takes 3 bytes
        }
        ARRAY_FREE(&heap, out.bytes);
        free(level.bytes), free(bytes.bytes), free(made.bytes);
    }
    assert_above(refused, TRIALS(2000));
}

static bool unpacks(const char *bytes, size_t size) {
    heap heap = sk_heap_make((skua_allocator){0});
    byte_writer out = {&heap};
    const bool sound = sk_unpack(&out, (skua_bytes){bytes, size}, (skua_bytes){"level", 5});
    ARRAY_FREE(&heap, out.bytes);
    return sound;
}

#define UNPACKS(text) unpacks(text, sizeof(text) - 1)

// In octal. Each is a count of plain bytes, those bytes, a copy's size and its source.
TEST(a_copy_may_reach_each_limit_and_not_pass_it) {
    assert_true(UNPACKS("\1x\4\2") && !UNPACKS("\1x\4\4") && !UNPACKS("\1x\4\0")); // 1, 2 and 0 bytes back
    assert_true(UNPACKS("\1x\200\4\2") && !UNPACKS("\1x\201\4\2"));                // 512 and 513 bytes
    assert_true(UNPACKS("\0\5\1") && !UNPACKS("\0\6\1") && !UNPACKS("\0\5\5"));    // to the level's end
    assert_true(UNPACKS("\1x\5\3") && !UNPACKS("\0\1\3"));                         // from its start
    assert_false(UNPACKS("\2x") || UNPACKS("\1x\4") || UNPACKS("\1x\0\2"));        // cut short, or empty
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_packed_unpacks_and_what_is_then_damaged_is_refused_or_bounded),
        cmocka_unit_test(a_copy_may_reach_each_limit_and_not_pass_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
