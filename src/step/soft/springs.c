// A skin's geometry and its springs. None of their forces changes its momentum or its angular momentum.
//
// A jelly's links are pulled to their places in its outline, turned as best fits them (Müller, Heidelberger, Teschner
// and Gross, "Meshless deformations based on shape matching", 2005). That has one rest state, however it is
// crushed. Neighbours are joined end to end by a spring of no length, and by one against bending. A balloon has only
// those, stretched by its pressure.
#include "step/soft/skin.h"

// Pulls the links towards their goals.
static void match_shape(soft_skin *skin) {
    vec2 center = {0, 0}, fit = {0, 0};
    FOR_SKIN (link, skin) center = add(center, scale(link->node.position, link->node.mass));
    skin->center = center = scale(center, 1 / skin->mass);
    float inertia = 0, momentum = 0;
    FOR_SKIN (link, skin) {
        link->offset = sub(link->node.position, center);
        const vec2 weighted = scale(link->offset, link->node.mass);
        fit = add(fit, unrotate(link->rest, weighted)), inertia += dot(weighted, link->offset);
        momentum += cross(weighted, link->node.moving.linear);
    }
    fit = scale(fit, 1 / skin->rest_inertia);
    // A skin that is crushed to a point has no angle, and takes the hub's.
    skin->rotation = length(fit) > 0 ? direction_of(fit) : skin->hub.rotation;
    const vec2 twist = unrotate(skin->hub.rotation, skin->rotation);
    skin->twist = skua_atan2(twist.y, twist.x), skin->twist_arm = length(fit);
    skin->inverse_inertia = inertia > 0 ? 1 / inertia : 0, skin->spin = momentum * skin->inverse_inertia;
    FOR_SKIN (link, skin) {
        link->goal = rotate(skin->rotation, link->rest);
        link->spring = (soft_motion){scale(sub(link->goal, link->offset), skin->pull * link->node.mass)};
        for (int i = 0; i < 2; i++) link->arms[i] = rotate(link->node.rotation, link->ends[i]);
    }
}

static void pull_join(soft_link *link, soft_link *next) {
    soft_join *join = &link->join;
    const soft_node *a = &link->node, *b = &next->node;
    join->gap = sub(add(b->position, next->arms[0]), add(a->position, link->arms[1]));
    // A tension moves the spring's anchors in along both edges.
    const vec2 inset_a = scale(sub(link->arms[0], link->arms[1]), join->tension / 2);
    const vec2 inset_b = scale(sub(next->arms[1], next->arms[0]), join->tension / 2);
    // Across a torn skin its force stops growing, or it would turn the links too hard for a substep.
    const float squared = dot(join->gap, join->gap), most = TORN_GAP * join->most_gap;
    const vec2 gap = squared > most * most ? scale(join->gap, most / square_root(squared)) : join->gap;
    // It acts on both links at one point, midway between those anchors.
    const vec2 middle = scale(add(gap, add(inset_a, inset_b)), 0.5F);
    const vec2 arm_a = add(link->arms[1], middle), arm_b = add(next->arms[0], sub(middle, gap));
    const vec2 opening = sub(velocity_of_arm(b->moving, arm_b), velocity_of_arm(a->moving, arm_a));
    const vec2 pull = add(scale(add(gap, sub(inset_b, inset_a)), join->stretch), scale(opening, join->drag));
    const float torque =
        join->bending * (join->stretch * join->bend + join->drag * (b->moving.angular - a->moving.angular));
    add_scaled(&link->spring, (soft_motion){pull, cross(arm_a, pull) + torque}, 1);
    add_scaled(&next->spring, (soft_motion){pull, cross(arm_b, pull) + torque}, -1);
}

// The area is that of the polygon through both ends of every edge. Its gradient at a corner is half the way between the
// two corners beside that one, turned outward.
static void measure_area(soft_skin *skin) {
    float twice = 0, response = 0;
    vec2 gap_before = skin->links[skin->count - 1].join.gap;
    for (soft_link *link = skin->links; link < skin->links + skin->count; gap_before = link++->join.gap) {
        const vec2 edge = sub(link->arms[1], link->arms[0]);
        const vec2 at_start = scale(right_of(add(gap_before, edge)), 0.5F),
                   at_end = scale(right_of(add(edge, link->join.gap)), 0.5F);
        const soft_motion row = {add(at_start, at_end), cross(link->arms[0], at_start) + cross(link->arms[1], at_end)};
        twice += dot(link->offset, row.linear) + dot(link->arms[0], at_start) + dot(link->arms[1], at_end);
        response += link->node.inverse_mass * dot(row.linear, row.linear) +
                    link->node.inverse_inertia * row.angular * row.angular;
        link->area_row = row;
    }
    skin->area_error = twice / 2 - skin->record->area;
    skin->area_mass = response > 0 ? 1 / response : 0;
}

// A loop or a flipped link is a second rest state of the joins, so those go slack while this turns each link back.
static void untwist(soft_skin *skin) {
    float total = 0;
    FOR_SKIN (link, skin) {
        const vec2 turn = unrotate(link->node.rotation, skin->rotation);
        const float torque = link->node.inverse_inertia > 0
                                 ? skin->untwisting * skua_atan2(turn.y, turn.x) / link->node.inverse_inertia
                                 : 0;
        link->spring.angular += torque, total += torque;
    }
    FOR_SKIN (link, skin)
        add_scaled(&link->spring, (soft_motion){left_of(link->offset)},
                   -total * skin->inverse_inertia * link->node.mass);
}

void sk_measure_skin(soft_skin *skin) {
    match_shape(skin);
    if (skin->untwisting > 0) untwist(skin);
    FOR_SKIN (link, skin) pull_join(link, next_link(skin, link));
    measure_area(skin);
}
