#include "step/narrow_phase/seams.h"

#define TIE 1e-4F // m

static vec2 lane_of(wide2 v, int lane) { return (vec2){v.x[lane], v.y[lane]}; }

void WIDE(smooth_seams)(const skua_world *world, pair_kind kind, const wide_pairs *pairs, uint32_t lanes,
                        wide_manifold *found) {
    // The same pairs, with the fixed part first.
    wide_pairs turned = *pairs;
    wide_mask swapped = {0}, on_seam = {0};
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        if (!(world->parts[pairs->a.at[lane]].flags & PART_DYNAMIC)) continue;
        swapped[lane] = -1, turned.a.at[lane] = pairs->b.at[lane], turned.b.at[lane] = pairs->a.at[lane];
    }
    wide_pose a_in_b = wide_relative_pose(pairs->b_in_a, (wide_pose){.rotation.x = wide_of(1)});
    turned.b_in_a = (wide_pose){wide2_select(swapped, a_in_b.position, pairs->b_in_a.position),
                                wide2_select(swapped, a_in_b.rotation, pairs->b_in_a.rotation)};
    wide_manifold seen = *found;
    swap_sides(&seen, swapped);
    wide2 normal = wide2_select(seen.normal_on_b, wide2_rotate(turned.b_in_a.rotation, seen.normal), seen.normal);
    wide_mask both = seen.separation[1] < CONTACT_DISTANCE;
    wide farthest = wide_max(wide_abs(seen.separation[0]), wide_where(both, wide_abs(seen.separation[1])));

    wide_int faces = {0};
    wide nearest = {0}, span = wide_where(both, seen.span);
    seam seam = {0};
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        if (world->parts[turned.a.at[lane]].flags & AWAKE || world->convexes[turned.a.at[lane]].count < 2) continue;
        pose moving = {lane_of(turned.b_in_a.position, lane), lane_of(turned.b_in_a.rotation, lane)};
        // Spare lanes repeat the last pair.
        if (!lane || pairs->a.at[lane] != pairs->a.at[lane - 1] || pairs->b.at[lane] != pairs->b.at[lane - 1])
            seam = sk_find_seam(world, &(fixed_contact){turned.a.at[lane], turned.b.at[lane], moving,
                                                        lane_of(seen.anchor_a, lane), lane_of(normal, lane), span[lane],
                                                        farthest[lane]});
        on_seam[lane] = -seam.found, faces[lane] = seam.face, nearest[lane] = seam.nearest;
    }
    if (!wide_any(on_seam)) return;

    wide_manifold on_face;
    WIDE(find_face_manifolds)(kind, &turned, faces & (faces != NO_FACE), &on_face);
    swap_sides(&on_face, swapped);
    wide depth = on_face.separation[0];
    wide_mask missed = (faces == NO_FACE) | (depth > NO_CONTACT / 2);
    // A neighbour that is no nearer cannot be trusted to hold the moving part alone, unless it hides the whole corner.
    wide_mask dropped =
        on_seam & missed & (nearest < found->separation[0] + wide_where(faces == NO_FACE, wide_of(TIE)));
    replace_lanes(found, on_seam & ~missed & (depth > wide_min(nearest, found->separation[0]) - MAX_EXTRA_DEPTH),
                  &on_face);
    drop_lanes(found, dropped);
}
