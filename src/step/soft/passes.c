// The solver's passes over the skins of a batch.
#include "step/soft/skin.h"

// Below this turn the first terms of the series are exact to a float's precision. rad.
#define SLIGHT_TURN 0.1F

void sk_start_skins(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_batch *batch = context;
    for (soft_skin *skin = batch->skins + first; skin < batch->skins + end; skin++) {
        sk_load_skin(batch, skin);
        sk_measure_skin(skin);
        sk_start_constraints(batch, skin);
        sk_adapt_drag(batch, skin);
        sk_renew_impulses(batch, skin);
    }
}

void sk_renew_skins(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_batch *batch = context;
    for (uint32_t i = first; i < end; i++) sk_renew_impulses(batch, &batch->skins[i]);
}

void sk_push_skins(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_batch *batch = context;
    for (uint32_t i = first; i < end; i++) sk_solve_constraints(batch, &batch->skins[i], true);
}

static inline void follow(const slot_shift *shift, float per_substep, soft_node *node) {
    const float turn = shift->turn, squared = turn * turn;
    const vec2 turned = abs_of(turn) < SLIGHT_TURN
                            ? (vec2){1 - squared * (0.5F - squared * (1.0F / 24)), turn * (1 - squared * (1.0F / 6))}
                            : sk_rotation_of(turn);
    node->position = add(node->position, shift->linear), node->rotation = rotate(turned, node->rotation);
    node->moving = (soft_motion){scale(shift->linear, per_substep), turn * per_substep};
}

void sk_relax_skins(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_batch *batch = context;
    const slot_shift *shifts = batch->shifts;
    const float per_substep = 1 / batch->substep;
    for (soft_skin *skin = batch->skins + first; skin < batch->skins + end; skin++) {
        follow(&shifts[skin->hub.slot], per_substep, &skin->hub);
        FOR_SKIN (link, skin) {
            follow(&shifts[link->node.slot], per_substep, &link->node);
            const float bent = shifts[next_link(skin, link)->node.slot].turn - shifts[link->node.slot].turn;
            link->join.bend = wrap_angle(link->join.bend + bent);
        }
        sk_measure_skin(skin);
        sk_solve_constraints(batch, skin, false);
    }
}
