// The WebAssembly module's allocator, on pages of an array.
#include "../../apps/module/blocks.c" // NOLINT(bugprone-suspicious-include): no native library has it
#include "support/check.h"
#include "support/random.h"

enum { PAGES = 400, SLOTS = 500, ALIGNMENT = 16 };

static _Alignas(ALIGNMENT) char arena[PAGES][MODULE_PAGE];
static size_t used_pages;

void *module_add_pages(size_t count) {
    if (count > PAGES - used_pages) return NULL;
    used_pages += count;
    return arena[used_pages - count];
}

typedef struct slot {
    uint8_t *bytes;
    size_t size;
    uint8_t mark;
} slot;

static void empty(slot *own) {
    for (size_t i = 0; i < own->size; i++)
        if (own->bytes[i] != own->mark) fail_with("a block was overwritten");
    module_return_block(own->bytes);
    *own = (slot){0};
}

TEST(blocks_never_overlap_waste_little_and_merge_again) {
    static slot slots[SLOTS];
    dice dice = {1};
    size_t living = 0, most_living = 0;
    for (int round = 0; round < TRIALS(20000); round++) {
        slot *own = &slots[random_below(&dice, SLOTS)];
        living -= own->size;
        empty(own);
        const size_t size = (size_t)random_below(&dice, 1 << random_below(&dice, 18));
        *own = (slot){module_take_block(size), size, (uint8_t)round};
        assert_true(own->bytes && (uintptr_t)own->bytes % ALIGNMENT == 0);
        memset(own->bytes, own->mark, size);
        if ((living += size) > most_living) most_living = living;
    }
    assert_below((double)(used_pages * MODULE_PAGE), 1.5 * (double)most_living);
    for (int i = 0; i < SLOTS; i++) empty(&slots[i]);
    void *whole = module_take_block(used_pages * MODULE_PAGE - 2 * sizeof(block));
    assert_ptr_equal(whole, arena[0] + sizeof(block));
    module_return_block(whole);
}

TEST(pages_that_another_took_are_left_alone_and_running_out_is_refused) {
    const size_t before = used_pages * MODULE_PAGE;
    char *foreign = module_add_pages(1);
    memset(foreign, 1, MODULE_PAGE);
    char *beyond = module_take_block(before + 1);
    assert_ptr_equal(beyond, foreign + MODULE_PAGE + sizeof(block));
    module_return_block(beyond);
    assert_null(module_take_block(sizeof arena));
    assert_null(module_take_block(SIZE_MAX));
    assert_null(memchr(foreign, 0, MODULE_PAGE));
    assert_non_null(module_take_block(before));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_never_overlap_waste_little_and_merge_again),
        cmocka_unit_test(pages_that_another_took_are_left_alone_and_running_out_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
