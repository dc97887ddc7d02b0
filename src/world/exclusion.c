#include "world/exclusion.h"

skua_result sk_exclusion_add(skua_world *world, uint32_t body_a, uint32_t body_b) {
    if (find_exclusion(world, body_a, body_b)) return SKUA_OK;
    if (sk_table_reserve(world, TABLE_EXCLUSIONS, 1)) return refusal(world);
    uint32_t id = sk_table_take(world, TABLE_EXCLUSIONS);
    *(exclusion *)sk_edit(world, TABLE_EXCLUSIONS, id) = (exclusion){ALIVE, .bodies = {body_a, body_b}};
    for (uint32_t side = 0; side < 2; side++) {
        body *body = edit_body(world, world->exclusions[id].bodies[side]);
        body->first_exclusion_end = sk_ends_append(world, TABLE_EXCLUSIONS, body->first_exclusion_end, 2 * id + side);
        body->exclusion_count++;
    }
    return SKUA_OK;
}

void sk_exclusion_remove(skua_world *world, uint32_t id) {
    for (uint32_t side = 0; side < 2; side++) {
        body *body = edit_body(world, world->exclusions[id].bodies[side]);
        body->first_exclusion_end = sk_ends_remove(world, TABLE_EXCLUSIONS, body->first_exclusion_end, 2 * id + side);
        body->exclusion_count--;
    }
    sk_table_give_back(world, TABLE_EXCLUSIONS, id);
}

skua_result skua_body_set_ignored(skua_world *world, skua_body handle, skua_body other, bool ignored) {
    STANDARD_FLOATS;
    uint32_t a = sk_table_resolve(world, TABLE_BODIES, handle.id);
    uint32_t b = a ? sk_table_resolve(world, TABLE_BODIES, other.id) : 0;
    if (!b || !sk_check(world, a != b, "body and other are the same body")) return refusal(world);
    uint32_t present = find_exclusion(world, a, b);
    if (ignored == (present != 0)) return SKUA_OK;
    if (present)
        sk_exclusion_remove(world, present);
    else if (sk_exclusion_add(world, a, b))
        return refusal(world);
    sk_wake(world, a);
    sk_wake(world, b);
    sk_judge_pairs_again(world, (uint32_t[]){a, b});
    return SKUA_OK;
}

int skua_body_get_ignored(skua_world *world, skua_body handle, skua_body *out, int capacity) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || !check_output(world, out, capacity)) return 0;
    int count = 0;
    FOR_EXCLUSIONS (end, world, id)
        if (count < capacity) out[count++] = body_handle(world, body_excluded(world, end));
    return (int)world->bodies[id].exclusion_count;
}
