// What the targets for replays and sessions share.
#include "fuzz/records.h"

#include "io/hostile.h"

enum { MOST_CONTENTS = 1 << 15 }; // bytes of a record that is mutated

bool next_record(const framing *framing, skua_bytes input, record *record) {
    const uint8_t *bytes = input.data;
    size_t start = record->end ? record->end : framing->first, contents = start + framing->head;
    if (contents > input.size) return false;
    size_t size = load_u32(bytes + start + RECORD_SIZE_AT), end = contents + size + framing->tail;
    if (end > input.size) return false;
    *record = (struct record){bytes[start], start, contents, size, end};
    return true;
}

static bool choose_record(const framing *framing, skua_bytes input, dice *dice, record *chosen) {
    int count = 0;
    *chosen = (record){0};
    for (record record = {0}; next_record(framing, input, &record);)
        if (random_below(dice, ++count) == 0) *chosen = record;
    return count;
}

static bool mutate_contents(draft *draft, record record, dice *dice) {
    static uint8_t bytes[MOST_CONTENTS];
    if (record.size > sizeof bytes) return false;
    struct draft contents = {memcpy(bytes, draft->bytes + record.contents, record.size), record.size, sizeof bytes};
    if (!random_below(dice, 4) || !mutate_saved(&contents, dice))
        contents.size = LLVMFuzzerMutate(bytes, record.size, sizeof bytes);
    if (!splice(draft, record.contents, record.size, (skua_bytes){bytes, contents.size})) return false;
    store_u32(draft->bytes + record.start + RECORD_SIZE_AT, (uint32_t)contents.size);
    return true;
}

bool mutate_records(const framing *framing, draft *draft, dice *dice) {
    record record;
    if (!choose_record(framing, (skua_bytes){draft->bytes, draft->size}, dice, &record)) return false;
    switch (random_below(dice, 6)) {
    case 0: return splice(draft, record.start, record.end - record.start, (skua_bytes){0});
    case 1: draft->bytes[record.start] ^= 1 << random_below(dice, 8); return true;
    default: return mutate_contents(draft, record, dice);
    }
}

bool graft_record(const framing *framing, draft *draft, skua_bytes donor, dice *dice) {
    record gift, place;
    return choose_record(framing, donor, dice, &gift) &&
           choose_record(framing, (skua_bytes){draft->bytes, draft->size}, dice, &place) &&
           splice(draft, random_below(dice, 2) ? place.start : place.end, 0,
                  (skua_bytes){(const uint8_t *)donor.data + gift.start, gift.end - gift.start});
}

// An even kind makes a body for its seat, and an odd one destroys the first. The event reads all of the data.
static void obey_commands(skua_world *world) {
    skua_command commands[4];
    const int count = skua_world_get_commands(world, commands, LENGTH(commands));
    for (int i = 0; i < count && i < LENGTH(commands); i++) {
        const skua_command *each = &commands[i];
        skua_world_emit(world, &(skua_game_event){each->kind, sk_crc32(0, each->data.data, each->data.size)});
        skua_body body = {0};
        if (each->kind % 2) {
            if (skua_world_get_bodies(world, &body, 1)) skua_body_destroy(world, body);
            continue;
        }
        body = skua_body_create(world, BODY(.velocity = {1, 0}, .user_data = each->kind));
        skua_shape_add_circle(world, body, &(skua_circle){0.5F}, NULL);
        skua_body_set_owner(world, body, each->seat);
    }
}

// Each byte of input that is not zero pushes a body. One that is large also casts a ray and makes an event, and a
// multiple of 8 among those makes a brief body.
skua_result tick_on_budget(void *context, skua_world *world, const void *input, size_t size) {
    enum { MOST_PUSHES = 8, LEAST_EVENT = 0x80 };
    int *budget = context;
    if (--*budget < 0 || !is_small(world)) return skua_world_refuse(world, SKUA_OVER_LIMIT, "too much work to fuzz");
    obey_commands(world);
    skua_body bodies[MOST_PUSHES];
    int count = skua_world_get_bodies(world, bodies, MOST_PUSHES);
    const uint8_t *bytes = input;
    for (int i = 0; count && i < MOST_PUSHES && (size_t)i < size; i++) {
        if (bytes[i]) skua_body_apply_force(world, bodies[i % count], (skua_vec2){(int8_t)bytes[i], 0});
        if (bytes[i] < LEAST_EVENT) continue;
        if (bytes[i] % 8 == 0)
            skua_body_create(world, BODY(.user_data = i, .destroy_at = skua_world_get_step_count(world) + 3));
        const skua_cast_hit hit = skua_query_cast_ray_as_seen(world, 0, (skua_vec2){-9, 0}, (skua_vec2){18, 0}, NULL);
        skua_world_emit(world, &(skua_game_event){bytes[i] % 2, (uint32_t)i, .value = hit.fraction});
    }
    bind_whatever_is_named(world);
    return skua_world_step(world, 1 / skua_world_get(world).hz);
}
