#include "support/oddments.h"

#include "world/objects.h"

skua_body new_oddment(skua_world *world, dice *dice, int kind, float reach, const skua_body_def *def,
                      const skua_shape_def *shape) {
    skua_body body = skua_body_create(world, def);
    float half = 0.7f * reach, thin = reach * random_between(dice, 0.03f, 0.3f);
    skua_vec2 outline[7];
    for (int i = 0; i < LENGTH(outline); i++)
        outline[i] = polar(reach, 2 * M_PI * (i + random_between(dice, 0, 0.5f)) / 3);
    if (kind == ODD_CONCAVE) random_star(dice, outline, LENGTH(outline), 0.3f * reach, reach);
    if (kind == ODD_BALL) skua_shape_add_circle(world, body, &(skua_circle){reach}, shape);
    if (kind == ODD_CRATE) skua_shape_add_box(world, body, &(skua_box){.size = {2 * half, 2 * half}}, shape);
    if (kind == ODD_CAPSULE) skua_shape_add_capsule(world, body, &(skua_capsule){{-half, 0}, {half, 0}, thin}, shape);
    if (kind == ODD_PLANK) skua_shape_add_box(world, body, &(skua_box){.size = {1.9f * reach, 2 * thin}}, shape);
    if (kind >= ODD_POLYGON)
        skua_shape_add_polygon(world, body, &(skua_polygon){outline, kind == ODD_POLYGON ? 3 : LENGTH(outline)}, shape);
    return body;
}

double overlap_of(skua_world *world, skua_body a, skua_body b) {
    pose b_in_a = pose_in_frame(world, id_in(a.id), id_in(b.id));
    double deepest = 0;
    FOR_BODY_PARTS (of_a, world, id_in(a.id))
        FOR_BODY_PARTS (of_b, world, id_in(b.id))
            deepest =
                fmax(deepest, -sk_convex_separation(&world->convexes[of_a], &world->convexes[of_b], b_in_a).distance);
    return deepest;
}
