// A field that a file lacks is zero, so give a new field a zero that means what older worlds did without it.
#include "io/saved/schema.h"

#include "world/fluid.h"

#include <float.h>
#include <skua/game.h>
#include <skua/generator.h>
#include <skua/joint.h>

// RECORD is the type whose fields are being listed.
#define FIELD(name, member, ...)                                                                                       \
    { name, offsetof(RECORD, member), sizeof(__typeof__(((RECORD *)0)->member)) / WORD, __VA_ARGS__ }
#define FLOATS(name, member, range) FIELD(name, member, FIELD_FLOATS, range)
#define NUMBER(name, member, from, to) FIELD(name, member, FIELD_NUMBER, .least = (from), .most = (to))
#define BITS(name, member) NUMBER(name, member, 0, UINT32_MAX)
#define SIGNED(name, member) FIELD(name, member, FIELD_SIGNED)
#define FLAGS(name, member, last, names) FIELD(name, member, FIELD_FLAGS, .most = 2 * (last)-1, .flag_names = (names))
#define WIDE_NUMBER(name, member) FIELD(name, member, FIELD_64)
#define ID(name, member, into) FIELD(name, member, FIELD_ID, .table = (into))
#define HANDLE(name, member, into) FIELD(name, member, FIELD_HANDLE, .table = (into))
#define END(name, member, of) FIELD(name, member, FIELD_END, .table = (of))
#define BLOB(name, member) FIELD(name, member, FIELD_BLOB, .table = TABLE_CHUNKS)
#define BYTES(name, member) FIELD(name, member, FIELD_BYTES)
#define SPARE(member) FIELD("spare", member, FIELD_SPARE)
#define SLOT(table)                                                                                                    \
    NUMBER("generation", slot.generation, 0, (1U << GENERATION_BITS) - 1), ID("next", slot.next, table),               \
        ID("previous", slot.previous, table)

#define SETTING(name, member, fallback, least, most) FLOATS(#name, member, FROM(least, most)),

#define FROM(least, most) .low = (least), .high = (most)
#define UP_TO(most) FROM(0, most)
#define WITHIN(most) FROM(-(most), most)

// What is computed from arguments can exceed their limits, and these leave room for that.
#define FINITE WITHIN(FLT_MAX)
#define UNIT WITHIN(1.001F)
#define PART_OF_TURN WITHIN(1.001F * TURN)
#define LOCAL WITHIN(10 * SKUA_MAX_COORDINATE) // a point in a body's frame, or a shape's size
#define LOCAL_SIZE UP_TO(30 * SKUA_MAX_COORDINATE)
#define BOX_EDGE WITHIN(1000 * SKUA_MAX_COORDINATE) // a fast part's box holds its travel and its swing
#define POINT WITHIN(SKUA_MAX_COORDINATE)
#define SPEED WITHIN(SKUA_MAX_SPEED)
#define TRAVEL WITHIN(1.001F * SKUA_MAX_SPEED * SKUA_MAX_STEP)
#define AMOUNT UP_TO(SKUA_MAX_MAGNITUDE)
#define FAR WITHIN(SKUA_MAX_MAGNITUDE) // beyond NO_CONTACT, yet small enough to turn and to multiply by a travel
#define LOAD WITHIN(1e30F)             // where the solver's forces saturate

#define RECORD globals
static const field global_fields[] = {
    WIDE_NUMBER("step_count", step_count),
    FLOATS("gravity", gravity, WITHIN(SKUA_MAX_COORDINATE)),
    NUMBER("substeps", substeps, 1, SKUA_MAX_SUBSTEPS),
    FLOATS("hz", hz, FROM(1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP)),
    FLOATS("bounce_threshold", bounce_threshold, AMOUNT),
    FLOATS("hit_threshold", hit_threshold, AMOUNT),
    FLAGS("flags", flags, SOME_BODY_DROPS, "never_sleep report_moves always_bounce step_has_woken some_body_drops"),
    WIDE_NUMBER("random", random),
    FLOATS("units_per_meter", unit, FROM(SKUA_MIN_UNITS_PER_METER, SKUA_MAX_UNITS_PER_METER)),
    NUMBER("accuracy_budget", accuracy_budget, 0, SKUA_MAX_ACCURACY_BUDGET),
    FLOATS("rewind_limit", rewind_limit, UP_TO(MOST_REWIND_LIMIT)),
};
#undef RECORD

#define RECORD body
static const field body_fields[] = {
    NUMBER("type", type, 0, SKUA_KINEMATIC),
    FLAGS("flags", slot.flags, BODY_ENDS_AT_ZERO,
          "alive - fixed_rotation disabled pending no_gravity starts_asleep ends_at_zero"),
    BLOB("name", name),
    WIDE_NUMBER("user_data", user_data),
    BODY_SETTINGS(SETTING) // each with its comma
    FLOATS("gravity_in_effect", gravity_scale, WITHIN(SKUA_MAX_MAGNITUDE)),
    WIDE_NUMBER("create_at", create_at),
    WIDE_NUMBER("destroy_at", destroy_at),
    FLOATS("mass.mass", given_mass.mass, AMOUNT),
    FLOATS("mass.center", given_mass.center, LOCAL),
    FLOATS("mass.inertia", given_mass.inertia, AMOUNT),
    FLOATS("shapes.mass", shapes_mass.mass, UP_TO(FLT_MAX)),
    FLOATS("shapes.center", shapes_mass.center, LOCAL),
    FLOATS("shapes.inertia", shapes_mass.inertia, UP_TO(FLT_MAX)),
    FLOATS("center", center, LOCAL),
    FLOATS("inverse_mass", inverse_mass, UP_TO(2e12F)),       // twice that of the least mass in effect
    FLOATS("inverse_inertia", inverse_inertia, UP_TO(2e18F)), // likewise
    FLOATS("reach", reach, LOCAL_SIZE),
    FLOATS("thickness", thickness, LOCAL_SIZE),
    FLOATS("extent.low", extent.low, FINITE),
    FLOATS("extent.high", extent.high, FINITE),
    ID("first_shape", first_shape, TABLE_SHAPES),
    ID("first_generator", first_generator, TABLE_GENERATORS),
    END("first_joint_end", first_joint_end, TABLE_JOINTS),
    NUMBER("joint_count", joint_count, 0, SKUA_MAX_OBJECTS),
    END("first_ignored_end", first_exclusion_end, TABLE_EXCLUSIONS),
    NUMBER("ignored_count", exclusion_count, 0, SKUA_MAX_OBJECTS),
    BITS("categories", categories),
    ID("character", character, TABLE_CHARACTERS),
    ID("soft_member", soft_member, TABLE_SOFT_MEMBERS),
    NUMBER("owner", owner, 0, HOST_OWNER),
    BITS("teleported_at", teleported_at),
    FLOATS("subtracted", subtracted, UP_TO(1)),
    SLOT(TABLE_BODIES),
};
#undef RECORD

#define RECORD motion
#define MOTION_FIELDS                                                                                                  \
    FLOATS("velocity", velocity, SPEED), FLOATS("angular_velocity", spin, SPEED),                                      \
        FLOATS("position", pose.position, POINT), FLOATS("angle", angle.angle, PART_OF_TURN),                          \
        SIGNED("turns", angle.turns), FLOATS("rotation", pose.rotation, UNIT),                                         \
        FLOATS("remainder", remainder, WITHIN(MOST_REMAINDER)), NUMBER("trend", trend, 0, MOST_TREND),                 \
        FLOATS("trend_time", trend_time, UP_TO(SKUA_MAX_STEP)),                                                        \
        FLAGS("flags", flags, MOTION_DROPPING,                                                                         \
              "- awake dynamic kinematic bullet never_sleep has_target at_target enabled compound flying dropping"),   \
        FLOATS("still_time", still_time, UP_TO(SKUA_MAX_STEP)), ID("next_sleeper", next_sleeper, TABLE_BODIES),        \
        FLOATS("travel", travel, TRAVEL), FLOATS("turn", turn, TRAVEL), SPARE(unused)
static const field motion_fields[] = {
    BITS("force_or_target", force),
    BITS("torque_or_target_turns", torque),
    BITS("target_angle", target_angle.angle),
    MOTION_FIELDS,
};
static const field pushed_motion_fields[] = {
    FLOATS("force", force, LOAD),
    FLOATS("torque", torque, LOAD),
    SPARE(spare),
    MOTION_FIELDS,
};
static const field kinematic_motion_fields[] = {
    FLOATS("target", target, POINT),
    FLOATS("target_angle", target_angle.angle, PART_OF_TURN),
    SIGNED("target_turns", target_angle.turns),
    MOTION_FIELDS,
};
#undef RECORD

// NOLINTBEGIN(bugprone-macro-parentheses): the start of a member's path cannot be bracketed
#define MATERIAL_FIELDS(of)                                                                                            \
    FLOATS("friction", of.friction, UP_TO(SKUA_MAX_COEFFICIENT)),                                                      \
        FLOATS("restitution", of.restitution, UP_TO(SKUA_MAX_COEFFICIENT)),                                            \
        FLOATS("rolling_resistance", of.rolling_resistance, UP_TO(SKUA_MAX_COEFFICIENT)),                              \
        FLOATS("surface_speed", of.surface_speed, SPEED),                                                              \
        FLOATS("static_friction", of.static_friction, UP_TO(SKUA_MAX_COEFFICIENT)), BITS("material_id", of.id)
// NOLINTEND(bugprone-macro-parentheses)

#define RECORD shape
static const field shape_fields[] = {
    NUMBER("type", type, SKUA_SHAPE_CIRCLE, SKUA_SHAPE_TILE_MAP),
    ID("body", body, TABLE_BODIES),
    FLAGS("flags", slot.flags, SHAPE_SENSOR_TILES,
          "alive - sensor loop report_contacts report_hits massless auto_density sees_sensors sensor_tiles"),
    FLOATS("density", density, AMOUNT),
    MATERIAL_FIELDS(material),
    BITS("filter.category", filter.category),
    BITS("filter.ignore", filter.ignore),
    SIGNED("filter.group", filter.group),
    FLOATS("one_way", one_way, UNIT),
    NUMBER("color", color, 0, STORED_BLACK),
    BLOB("name", name),
    WIDE_NUMBER("user_data", user_data),
    BLOB("outline", outline),
    FLOATS("area", unit_mass.mass, UP_TO(1e16F)), // of the largest shape, with room
    FLOATS("centroid", unit_mass.center, LOCAL),
    FLOATS("unit_inertia", unit_mass.inertia, UP_TO(1e30F)),
    ID("first_part", first_part, TABLE_PARTS),
    ID("tile_map", tile_map, TABLE_TILE_MAPS),
    SPARE(spare),
    SLOT(TABLE_SHAPES),
};
#undef RECORD

#define RECORD tile_map
static const field tile_map_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),
    NUMBER("columns", columns, 1, SKUA_MAX_CELLS),
    NUMBER("rows", rows, 1, SKUA_MAX_CELLS),
    FLOATS("origin", origin, POINT),
    FLOATS("step", step, POINT),
    NUMBER("tile_count", tile_count, 1, SKUA_MAX_TILES),
    NUMBER("tile_records", tile_records, 1, SKUA_MAX_TILES *SKUA_MAX_TILE_PARTS),
    ID("first_tile", first_tile, TABLE_TILES),
    ID("first_block", first_block, TABLE_CELL_BLOCKS),
    BYTES("moments", moments),
    ID("next", next, TABLE_TILE_MAPS),
};
#undef RECORD

#define RECORD tile
static const field tile_fields[] = {
    FLAGS("flags", flags, TILE_FULL, "alive - sensor has_material full"),
    MATERIAL_FIELDS(material),
    FLOATS("one_way", one_way, UNIT),
    NUMBER("color", color, 0, STORED_BLACK),
    NUMBER("corner_count", corner_count, 0, MAX_CORNERS),
    FLOATS("corners", corners, UP_TO(1)),
    NUMBER("part_count", part_count, 0, SKUA_MAX_TILE_PARTS),
    NUMBER("second_part", second_part, 0, SKUA_MAX_TILES *SKUA_MAX_TILE_PARTS),
    FLOATS("masses", masses, LOAD),
    ID("next", next, TABLE_TILES),
};
#undef RECORD

#define RECORD cell_block
static const field cell_block_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"), ID("shape", shape, TABLE_SHAPES),
    FIELD("cells", cells, FIELD_CELLS),    BYTES("edited", edited),
    ID("next", next, TABLE_CELL_BLOCKS),
};
#undef RECORD

#define RECORD part
static const field part_fields[] = {
    FLAGS("flags", flags, PART_SENSOR_TILES,
          "alive awake placed dynamic sensor changed new doomed character uncoupled map sensor_tiles"),
    ID("body", body, TABLE_BODIES),
    ID("shape", shape, TABLE_SHAPES),
    ID("next", next, TABLE_PARTS),
    FLOATS("box.low", fat_aabb.low, BOX_EDGE),
    FLOATS("box.high", fat_aabb.high, BOX_EDGE),
    ID("first_contact", first_contact, TABLE_SLEEPING_CONTACTS),
    END("first_touch_end", first_touch_end, TABLE_SLEEPING_TOUCHES),
};
#undef RECORD

#define RECORD convex
static const field convex_fields[] = {
    NUMBER("count", count, 1, MAX_CORNERS), FLOATS("radius", radius, UP_TO(SKUA_MAX_COORDINATE)),
    FLOATS("corners", corners, LOCAL),      FLAGS("flags", flags, CONVEX_ONE_SIDED, "line chain one_sided"),
    FLOATS("center", center, LOCAL),        FLOATS("thickness", thickness, LOCAL_SIZE),
    FLOATS("reach", reach, LOCAL_SIZE),     SPARE(spare),
};
#undef RECORD

#define RECORD joint
static const field joint_fields[] = {
    NUMBER("type", type, SKUA_JOINT_REVOLUTE, SKUA_JOINT_PULLEY),
    ID("a", bodies[0], TABLE_BODIES),
    ID("b", bodies[1], TABLE_BODIES),
    FLAGS("flags", slot.flags, JOINT_BREAKS,
          "alive - collide limit motor spring linear_motor linear_spring rigid breaks"),
    FLOATS("anchor_a", anchors[0], LOCAL),
    FLOATS("anchor_b", anchors[1], LOCAL),
    FLOATS("axis", axis, UNIT),
    FLOATS("length", length, UP_TO(SKUA_MAX_MAGNITUDE)), // a pulley's has its ratio in it
    FLOATS("reference_angle", reference.angle, PART_OF_TURN),
    SIGNED("reference_turns", reference.turns),
    FLOATS("limit.low", low, WITHIN(SKUA_MAX_MAGNITUDE)),
    FLOATS("limit.high", high, WITHIN(SKUA_MAX_MAGNITUDE)),
    FLOATS("motor.speed", motor_speed, SPEED),
    FLOATS("motor.max", motor_max, AMOUNT),
    FLOATS("spring.hertz", spring.hertz, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("spring.damping", spring.damping, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("spring.target", spring.target, WITHIN(SKUA_MAX_ANGLE)),
    FLOATS("spring.max", spring.max, AMOUNT),
    FLOATS("linear_motor.velocity", linear_velocity, SPEED),
    FLOATS("linear_motor.max", linear_max, AMOUNT),
    FLOATS("linear_spring.hertz", linear_spring.hertz, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("linear_spring.damping", linear_spring.damping, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("linear_spring.target", linear_spring.target, UP_TO(0)),
    FLOATS("linear_spring.max", linear_spring.max, AMOUNT),
    ID("joint_a", geared[0], TABLE_JOINTS),
    ID("joint_b", geared[1], TABLE_JOINTS),
    FLOATS("ratio", ratio, WITHIN(SKUA_MAX_COEFFICIENT)),
    FLOATS("ground_a", grounds[0], POINT),
    FLOATS("ground_b", grounds[1], POINT),
    FLOATS("gear_total", gear_total[0], WITHIN(1e18F)), // the most turns at the highest ratio, with room
    FLOATS("gear_remainder", gear_total[1], WITHIN(1e18F)),
    FLOATS("break_force", break_force, AMOUNT),
    FLOATS("break_torque", break_torque, AMOUNT),
    WIDE_NUMBER("user_data", user_data),
    BLOB("name", name),
    END("next_end_a", next_end[0], TABLE_JOINTS),
    END("next_end_b", next_end[1], TABLE_JOINTS),
    END("previous_end_a", previous_end[0], TABLE_JOINTS),
    END("previous_end_b", previous_end[1], TABLE_JOINTS),
    SLOT(TABLE_JOINTS),
    SPARE(spare),
};
#undef RECORD

#define RECORD joint_load
static const field joint_load_fields[] = {
    FLAGS("flags", flags, AWAKE, "- awake"),
    FLOATS("force", force, LOAD),
    FLOATS("torque", torque, LOAD),
    FLOATS("limit_effort", limit, LOAD),
    FLOATS("motor_effort", motor, LOAD),
    FLOATS("spring_effort", spring, LOAD),
    FLOATS("lock_force", lock, LOAD),
    FLOATS("second_lock_force", second_lock, LOAD),
    FLOATS("peak_force", peak_force, UP_TO(1e30F)),
    FLOATS("peak_torque", peak_torque, UP_TO(1e30F)),
    NUMBER("strain", strain, 0, MOST_STRAIN),
    SPARE(spare),
};
#undef RECORD

#define RECORD exclusion
static const field exclusion_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),
    ID("a", bodies[0], TABLE_BODIES),
    ID("b", bodies[1], TABLE_BODIES),
    END("next_end_a", next_end[0], TABLE_EXCLUSIONS),
    END("next_end_b", next_end[1], TABLE_EXCLUSIONS),
    END("previous_end_a", previous_end[0], TABLE_EXCLUSIONS),
    END("previous_end_b", previous_end[1], TABLE_EXCLUSIONS),
    ID("next", next, TABLE_EXCLUSIONS),
};
#undef RECORD

#define RECORD character
#define CHARACTER_FIELD(name, fallback, least, most) FLOATS(#name, name, FROM(least, most)),
static const field character_fields[] = {
    FLAGS("flags", flags, CHARACTER_TOP_DOWN, "alive - top_down"),
    ID("body", body, TABLE_BODIES),
    FLOATS("size", size, FROM(SKUA_MIN_SIZE / 10, SKUA_MAX_COORDINATE)),
    FLOATS("up", up, UNIT),
    CHARACTER_SETTINGS(CHARACTER_FIELD) // each with its comma
    FLOATS("slope", slope, UP_TO(1.001F)),
    BLOB("script", script),
    ID("next", next, TABLE_CHARACTERS),
};
#undef RECORD

#define RECORD controller
// NOLINTBEGIN(bugprone-macro-parentheses): the start of a member's path cannot be bracketed
#define SURFACE_FIELDS(of)                                                                                             \
    HANDLE(#of ".shape", of.shape, TABLE_SHAPES), SIGNED(#of ".column", of.cell.column),                               \
        SIGNED(#of ".row", of.cell.row), BITS(#of ".tile", of.cell.tile), FLOATS(#of ".normal", of.normal, WITHIN(2)), \
        BITS(#of ".material_id", of.material_id)
// NOLINTEND(bugprone-macro-parentheses)
static const field controller_fields[] = {
    FLOATS("command", command, SPEED),
    FLOATS("jump_speed", jump_speed, UP_TO(SKUA_MAX_SPEED)),
    FLOATS("jump_wait", jump_wait, UP_TO(2 * SKUA_MAX_STEP)),
    FLAGS("flags", flags, CONTROLLER_ON_SAND,
          "- awake grounded left_wall right_wall ceiling crushed crouched wants_to_crouch jumped rising jump_cut "
          "coyote dropping coupled tethered pushing on_corner on_sand"),
    FLOATS("pace", pace, SPEED),
    FLOATS("drift", drift, SPEED),
    FLOATS("position", position, POINT),
    FLOATS("velocity", velocity, SPEED),
    FLOATS("up", up, UNIT),
    FLOATS("angle", angle, PART_OF_TURN),
    FLOATS("air_time", air_time, AMOUNT),
    FLOATS("landing_speed", landing_speed, AMOUNT),
    FLOATS("squeeze_time", squeeze_time, UP_TO(SKUA_MAX_STEP)),
    SPARE(spare),
    FLOATS("foot", foot, LOCAL),
    FLOATS("ground_velocity", ground_velocity, SPEED),
    SURFACE_FIELDS(ground),
    SURFACE_FIELDS(wall),
    SURFACE_FIELDS(ceiling),
    MATERIAL_FIELDS(ground_material),
};
#undef RECORD

#define RECORD material_pair
static const field material_pair_fields[] = {
    BITS("a", a),
    BITS("b", b),
    FLOATS("friction", friction, FROM(SKUA_AUTO, SKUA_MAX_COEFFICIENT)),
    FLOATS("restitution", restitution, FROM(SKUA_AUTO, SKUA_MAX_COEFFICIENT)),
    FLOATS("static_friction", static_friction, UP_TO(SKUA_MAX_COEFFICIENT)),
};
#undef RECORD

#define RECORD generator
static const field generator_fields[] = {
    NUMBER("type", type, SKUA_GENERATOR_CONSTANT, SKUA_GENERATOR_CUSTOM),
    ID("body", body, TABLE_BODIES),
    FLAGS("flags", slot.flags, GENERATOR_FACES_LEFT, "alive - paused has_region replaces_gravity engine faces_left"),
    FLOATS("region.low", region.low, POINT),
    FLOATS("region.high", region.high, POINT),
    BITS("ignore", ignore),
    FLOATS("vector", vector, WITHIN(SKUA_MAX_MAGNITUDE)),
    FLOATS("linear", linear, AMOUNT),
    FLOATS("quadratic", quadratic, AMOUNT),
    FLOATS("anchor", anchor, POINT),
    FLOATS("offset", offset, POINT),
    FLOATS("length", length, UP_TO(SKUA_MAX_COORDINATE)),
    FLOATS("stiffness", stiffness, AMOUNT),
    FLOATS("damping", damping, AMOUNT),
    FLOATS("strength", strength, WITHIN(SKUA_MAX_MAGNITUDE)),
    NUMBER("falloff", falloff, 0, 2),
    FLOATS("density", density, AMOUNT),
    FLOATS("height", height, POINT),
    FLOATS("pitch", pitch, WITHIN(SKUA_MAX_MAGNITUDE)),
    BITS("function", function),
    BLOB("parameters", parameters),
    WIDE_NUMBER("user_data", user_data),
    BLOB("name", name),
    SLOT(TABLE_GENERATORS),
};
#undef RECORD

#define RECORD generator_share
static const field share_fields[] = {
    ID("body", body, TABLE_BODIES),
    ID("generator", generator, TABLE_GENERATORS),
    NUMBER("generator_generation", generation, 0, (1U << GENERATION_BITS) - 1),
    FLOATS("force", load.force, LOAD),
    FLOATS("torque", load.torque, LOAD),
};
#undef RECORD

// Pairs and contacts are in lists while they are awake, and inside sleeping contacts otherwise. `in` leads to them.
// NOLINTBEGIN(bugprone-macro-parentheses): the start of a member's path cannot be bracketed
#define PAIR_FIELDS(in)                                                                                                \
    ID("body_a", in body_a, TABLE_BODIES), ID("body_b", in body_b, TABLE_BODIES),                                      \
        ID("part_a", in part_a, TABLE_PARTS), ID("part_b", in part_b, TABLE_PARTS), BITS("cell_a", in cell_a),         \
        BITS("cell_b", in cell_b),                                                                                     \
        FLAGS("link_flags", in flags, 8 * PAIR_STRAIN_UNIT,                                                            \
              "- - - touching solved stale normal_on_b round a_dynamic b_dynamic ahead one_way reports on_seam "       \
              "sticks bounces embedded direct - - - -")
#define CONTACT_FIELDS(in)                                                                                             \
    FLOATS("friction", in friction, UP_TO(2 * SKUA_MAX_COEFFICIENT)),                                                  \
        FLOATS("restitution", in restitution, UP_TO(SKUA_MAX_COEFFICIENT)),                                            \
        FLOATS("rolling_arm", in rolling_arm, AMOUNT),                                                                 \
        FLOATS("surface_speed", in surface_speed, WITHIN(2 * SKUA_MAX_SPEED)), FLOATS("anchor_a", in anchor_a, FAR),   \
        FLOATS("anchor_b", in anchor_b, FAR), FLOATS("normal", in normal, WITHIN(2)), FLOATS("span", in span, FAR),    \
        FLOATS("first_separation", in separation[0], FINITE), FLOATS("second_separation", in separation[1], FINITE),   \
        FLOATS("angle", in angle, WITHIN(3 * TURN)), FLOATS("angle_a", in angle_a, PART_OF_TURN),                      \
        FLOATS("slack", in slack, FINITE), FLOATS("lever", in lever, FINITE),                                          \
        FLOATS("first_normal_force", in normal_force[0], FINITE),                                                      \
        FLOATS("second_normal_force", in normal_force[1], FINITE), FLOATS("friction_force", in friction_force, LOAD),  \
        FLOATS("rolling_torque", in rolling_torque, LOAD),                                                             \
        FLOATS("static_friction", in static_friction, UP_TO(2 * SKUA_MAX_COEFFICIENT))

// Likewise for touches, and for the pair of shapes that they and several events hold.
#define SHAPE_PAIR_FIELDS(in)                                                                                          \
    HANDLE("shape_a", in a, TABLE_SHAPES), HANDLE("shape_b", in b, TABLE_SHAPES),                                      \
        HANDLE("body_a", in body_a, TABLE_BODIES), HANDLE("body_b", in body_b, TABLE_BODIES),                          \
        WIDE_NUMBER("user_data_a", in user_data_a), WIDE_NUMBER("user_data_b", in user_data_b)
#define EVENT_PAIR_FIELDS(in) SHAPE_PAIR_FIELDS(in), SIGNED("cell_a", in cell_a), SIGNED("cell_b", in cell_b)
#define TOUCH_FIELDS(in)                                                                                               \
    SHAPE_PAIR_FIELDS(in pair.), NUMBER("is_sensor", in is_sensor, 0, 1), ID("part_a", in parts[0], TABLE_PARTS),      \
        ID("part_b", in parts[1], TABLE_PARTS), WIDE_NUMBER("cell_a", in cells[0]),                                    \
        WIDE_NUMBER("cell_b", in cells[1]), NUMBER("visits_due", in visits_due, 0, MOST_VISITS_DUE)
// NOLINTEND(bugprone-macro-parentheses)

#define RECORD contact_pair
static const field pair_fields[] = {PAIR_FIELDS()};
#undef RECORD

#define RECORD contact
static const field contact_fields[] = {CONTACT_FIELDS()};
#undef RECORD

#define RECORD sleeping_contact
static const field sleeping_contact_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),
    PAIR_FIELDS(pair.),
    CONTACT_FIELDS(contact.),
    ID("next", next, TABLE_SLEEPING_CONTACTS),
};
#undef RECORD

#define RECORD touch
static const field touch_fields[] = {TOUCH_FIELDS()};
#undef RECORD

#define RECORD sleeping_touch
static const field sleeping_touch_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),
    TOUCH_FIELDS(touch.),
    END("next_end_a", next_end[0], TABLE_SLEEPING_TOUCHES),
    END("next_end_b", next_end[1], TABLE_SLEEPING_TOUCHES),
    END("previous_end_a", previous_end[0], TABLE_SLEEPING_TOUCHES),
    END("previous_end_b", previous_end[1], TABLE_SLEEPING_TOUCHES),
    ID("next", next, TABLE_SLEEPING_TOUCHES),
};
#undef RECORD

#define RECORD piece
static const field unsensed_part_fields[] = {ID("part", part, TABLE_PARTS), BITS("cell", cell)};
#undef RECORD

#define RECORD skua_touch_event
static const field shape_pair_fields[] = {EVENT_PAIR_FIELDS()};
#undef RECORD

#define RECORD skua_hit_event
static const field hit_fields[] = {
    EVENT_PAIR_FIELDS(pair.),
    FLOATS("point", point, LOAD),
    FLOATS("normal", normal, WITHIN(4)), // a contact's, turned
    FLOATS("speed", speed, LOAD),
    FLOATS("impulse", impulse, FINITE),
};
#undef RECORD

#define RECORD skua_move_event
static const field move_fields[] = {
    HANDLE("body", body, TABLE_BODIES), WIDE_NUMBER("user_data", user_data),      FLOATS("position", position, POINT),
    FLOATS("angle", angle, FINITE),     NUMBER("fell_asleep", fell_asleep, 0, 1),
};
#undef RECORD

#define RECORD past_pose
static const field past_pose_fields[] = {
    HANDLE("body", body, TABLE_BODIES),   WIDE_NUMBER("step", step),
    FLOATS("position", position, POINT),  FLOATS("angle", angle, WITHIN(4)),
    BITS("teleported_at", teleported_at),
};
#undef RECORD

#define RECORD skua_break_event
static const field break_fields[] = {
    HANDLE("joint", joint, TABLE_JOINTS), HANDLE("a", a, TABLE_BODIES), HANDLE("b", b, TABLE_BODIES),
    WIDE_NUMBER("user_data", user_data),  FLOATS("force", force, LOAD), FLOATS("torque", torque, LOAD),
};
#undef RECORD

#define RECORD skua_game_event
static const field game_event_fields[] = {
    BITS("kind", kind),
    BITS("subject", subject),
    BITS("object", object),
    FLOATS("point", point, WITHIN(SKUA_MAX_MAGNITUDE)),
    FLOATS("vector", vector, WITHIN(SKUA_MAX_MAGNITUDE)),
    FLOATS("value", value, WITHIN(SKUA_MAX_MAGNITUDE)),
};
#undef RECORD

#define PRESSURE UP_TO(MOST_PRESSURE / SKUA_MAX_PARTICLES)

#define RECORD fluid
#define FLUID_FIELD(name, fallback, least, most) FLOATS(#name, name, FROM(least, most)),
static const field fluid_fields[] = {
    FLAGS("flags", slot.flags, FLUID_DECORATION, "alive - decoration"),
    BLOB("name", name),
    WIDE_NUMBER("user_data", user_data),
    FLOATS("spacing", spacing, UP_TO(SKUA_MAX_COORDINATE)),
    FLUID_SETTINGS(FLUID_FIELD) // each with its comma
    BITS("category", filter.category),
    BITS("ignore", filter.ignore),
    SIGNED("group", filter.group),
    NUMBER("color", color, 0, STORED_BLACK),
    SPARE(spare),
    SLOT(TABLE_FLUIDS),
};
#undef RECORD

#define RECORD tap
static const field tap_fields[] = {
    NUMBER("type", type, SKUA_TAP_EMITTER, SKUA_TAP_DRAIN),
    FLAGS("flags", slot.flags, TAP_PAUSED, "alive - paused"),
    BLOB("name", name),
    WIDE_NUMBER("user_data", user_data),
    ID("fluid", fluid, TABLE_FLUIDS),
    ID("body", body, TABLE_BODIES),
    FLOATS("position", position, POINT),
    FLOATS("velocity", velocity, SPEED),
    FLOATS("width", width, UP_TO(SKUA_MAX_COORDINATE)),
    BITS("tag", tag),
    FLOATS("region.low", region.low, POINT),
    FLOATS("region.high", region.high, POINT),
    FLOATS("advance", advance, UP_TO(1)),
    BITS("count", count),
    SLOT(TABLE_TAPS),
};
#undef RECORD

#define RECORD particle
#define PARTICLE_FIELDS                                                                                                \
    FLAGS("flags", flags, AWAKE, "alive awake"), ID("fluid", fluid, TABLE_FLUIDS), BITS("tag", tag),                   \
        BITS("birth", birth), FLOATS("velocity", velocity, SPEED), FLOATS("position", position, POINT),                \
        FLOATS("remainder", remainder, WITHIN(MOST_REMAINDER)),                                                        \
        FLOATS("travel", travel, WITHIN(2 * SKUA_MAX_COORDINATE)),                                                     \
        FLOATS("recent_pressure", recent_pressure, PRESSURE), FLOATS("island_pressure", island_pressure, PRESSURE),    \
        FLOATS("density", density, UP_TO(MOST_CROWDING)), FLOATS("stress", stress, WITHIN(MOST_PRESSURE)),             \
        ID("next", next, TABLE_PARTICLES)
static const field particle_fields[] = {PARTICLE_FIELDS, FLOATS("still_time", still_time, UP_TO(SKUA_MAX_STEP))};
static const field sleeping_particle_fields[] = {PARTICLE_FIELDS, ID("bin", bin, TABLE_SLEEPING_BINS)};
#undef RECORD

#define RECORD sleeping_bin
static const field sleeping_bin_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),  FLOATS("box.low", box.low, BOX_EDGE),
    FLOATS("box.high", box.high, BOX_EDGE), ID("first_particle", first_particle, TABLE_PARTICLES),
    ID("next", next, TABLE_SLEEPING_BINS),
};
#undef RECORD

#define RECORD soft_body
static const field soft_body_fields[] = {
    FLAGS("flags", flags, SOFT_KINKED, "alive - tangled kinked"),
    NUMBER("type", type, 0, SKUA_SOFT_ROPE),
    NUMBER("link_count", link_count, 1, SKUA_MAX_ROPE_LINKS),
    FLOATS("area", area, AMOUNT),
    FLOATS("perimeter", perimeter, AMOUNT),
    FLOATS("mass", mass, AMOUNT),
    FLOATS("displaces", displaces, UP_TO(SKUA_MAX_COEFFICIENT)),
    FLOATS("hertz", hertz, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("damping", damping, UP_TO(SKUA_MAX_SPRING)),
    FLOATS("pressure", pressure, AMOUNT),
    ID("hub", hub, TABLE_SOFT_MEMBERS),
    ID("next", next, TABLE_SOFT_BODIES),
};
#undef RECORD

#define RECORD soft_member
static const field soft_member_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"), ID("owner", owner, TABLE_SOFT_BODIES),
    ID("body", body, TABLE_BODIES),        BITS("place", place),
    FLOATS("radius", radius, LOCAL_SIZE),  FLOATS("rest", rest, LOCAL),
    FLOATS("start", ends[0], LOCAL),       FLOATS("end", ends[1], LOCAL),
    HANDLE("hinge", hinge, TABLE_JOINTS),  ID("next", next, TABLE_SOFT_MEMBERS),
};
#undef RECORD

#define RECORD chunk
static const field chunk_fields[] = {
    FLAGS("flags", flags, ALIVE, "alive"),
    NUMBER("size", size, 1, UINT32_MAX),
    BYTES("bytes", bytes),
    ID("next", next, TABLE_CHUNKS),
};
#undef RECORD

#define ALL(fields)                                                                                                    \
    { fields, COUNT_OF(fields) }

// The npm package's default module compiles this file again, without the fields of tables that it cannot fill.
#ifdef WITHOUT_EXTRAS
static const field no_fields[] = {{"", .kind = FIELD_SPARE}};
#define EXTRA(option, list) .extra = option, .fields = {true ? no_fields : list, 1}
#else
#define EXTRA(option, list) .extra = option, .fields = ALL(list)
#endif

static field_list motion_view(const skua_world *world, uint32_t id) {
    return world->bodies[id].type == SKUA_KINEMATIC ? (field_list)ALL(kinematic_motion_fields)
                                                    : (field_list)ALL(pushed_motion_fields);
}

static field_list particle_view(const skua_world *world, uint32_t id) {
    if (!sk_has_extras) return (field_list){0};
    return world->particles[id].flags & AWAKE ? (field_list)ALL(particle_fields)
                                              : (field_list)ALL(sleeping_particle_fields);
}

// For lists that only memory limits: the API counts them in an int.
#define MOST_ITEMS INT32_MAX

// Cells come before shapes, and shapes before bodies, whose mass follows from them.
const section sk_sections[] = {
    {"world", "the world", SECTION_GLOBALS, 0, ALL(global_fields), 1},
    {"material_pairs", "material pair", SECTION_LIST, LIST_MATERIAL_PAIRS, ALL(material_pair_fields),
     SKUA_MAX_MATERIAL_PAIRS},
    {"cell_blocks", "block of cells", SECTION_TABLE, TABLE_CELL_BLOCKS, EXTRA("tileMaps", cell_block_fields),
     4 * SKUA_MAX_OBJECTS},
    {"tiles", "tile", SECTION_TABLE, TABLE_TILES, EXTRA("tileMaps", tile_fields), 4 * SKUA_MAX_OBJECTS},
    {"shapes", "shape", SECTION_TABLE, TABLE_SHAPES, ALL(shape_fields), SKUA_MAX_OBJECTS},
    {"tile_maps", "tile map", SECTION_TABLE, TABLE_TILE_MAPS, EXTRA("tileMaps", tile_map_fields), 4 * SKUA_MAX_OBJECTS},
    {"convexes", "part", SECTION_TABLE, TABLE_CONVEXES, ALL(convex_fields), SKUA_MAX_OBJECTS},
    {"bodies", "body", SECTION_TABLE, TABLE_BODIES, ALL(body_fields), SKUA_MAX_OBJECTS},
    {"joints", "joint", SECTION_TABLE, TABLE_JOINTS, ALL(joint_fields), SKUA_MAX_OBJECTS},
    {"ignored_pairs", "ignored pair", SECTION_TABLE, TABLE_EXCLUSIONS, ALL(exclusion_fields), 4 * SKUA_MAX_OBJECTS},
    {"generators", "generator", SECTION_TABLE, TABLE_GENERATORS, ALL(generator_fields), SKUA_MAX_OBJECTS},
    {"characters", "character", SECTION_TABLE, TABLE_CHARACTERS, EXTRA("characters", character_fields),
     4 * SKUA_MAX_OBJECTS},
    {"fluids", "fluid", SECTION_TABLE, TABLE_FLUIDS, EXTRA("fluids", fluid_fields), SKUA_MAX_FLUIDS},
    {"taps", "tap", SECTION_TABLE, TABLE_TAPS, EXTRA("fluids", tap_fields), SKUA_MAX_OBJECTS},
    {"soft_bodies", "soft body", SECTION_TABLE, TABLE_SOFT_BODIES, EXTRA("softBodies", soft_body_fields),
     4 * SKUA_MAX_OBJECTS},
    {"soft_members", "link", SECTION_TABLE, TABLE_SOFT_MEMBERS, EXTRA("softBodies", soft_member_fields),
     4 * SKUA_MAX_OBJECTS},
    {"game_data", "game data", SECTION_LIST, LIST_GAME_DATA, {0}, SKUA_MAX_GAME_DATA},
    {"motions", "body", SECTION_TABLE, TABLE_MOTIONS, ALL(motion_fields), SKUA_MAX_OBJECTS, .view = motion_view},
    {"controllers", "character", SECTION_TABLE, TABLE_CONTROLLERS, EXTRA("characters", controller_fields),
     4 * SKUA_MAX_OBJECTS},
    {"particles", "particle", SECTION_TABLE, TABLE_PARTICLES, EXTRA("fluids", particle_fields), SKUA_MAX_PARTICLES,
     .view = particle_view},
    {"sleeping_bins", "sleeping bin", SECTION_TABLE, TABLE_SLEEPING_BINS, EXTRA("fluids", sleeping_bin_fields),
     SKUA_MAX_PARTICLES},
    {"joint_loads", "joint", SECTION_TABLE, TABLE_JOINT_LOADS, ALL(joint_load_fields), SKUA_MAX_OBJECTS},
    {"shares", "generator's share", SECTION_LIST, LIST_SHARES, ALL(share_fields), MOST_ITEMS},
    {"parts", "part", SECTION_TABLE, TABLE_PARTS, ALL(part_fields), SKUA_MAX_OBJECTS},
    {"links", "pair", SECTION_LIST, LIST_PAIRS, ALL(pair_fields), SKUA_MAX_PAIRS},
    {"contacts", "pair", SECTION_LIST, LIST_CONTACTS, ALL(contact_fields), SKUA_MAX_PAIRS, .is_twin = true},
    {"sleeping_contacts", "sleeping contact", SECTION_TABLE, TABLE_SLEEPING_CONTACTS, ALL(sleeping_contact_fields),
     4 * SKUA_MAX_OBJECTS},
    {"touches", "touch", SECTION_LIST, LIST_TOUCHES, ALL(touch_fields), MOST_ITEMS},
    {"sleeping_touches", "sleeping touch", SECTION_TABLE, TABLE_SLEEPING_TOUCHES, ALL(sleeping_touch_fields),
     MOST_ITEMS},
    {"unsensed_parts", "changed part", SECTION_LIST, LIST_UNSENSED_PARTS, ALL(unsensed_part_fields), MOST_ITEMS},
    {"contact_begins", "contact begin", SECTION_LIST, LIST_CONTACT_BEGINS, ALL(shape_pair_fields), MOST_ITEMS},
    {"contact_ends", "contact end", SECTION_LIST, LIST_CONTACT_ENDS, ALL(shape_pair_fields), MOST_ITEMS},
    {"sensor_begins", "sensor begin", SECTION_LIST, LIST_SENSOR_BEGINS, ALL(shape_pair_fields), MOST_ITEMS},
    {"sensor_ends", "sensor end", SECTION_LIST, LIST_SENSOR_ENDS, ALL(shape_pair_fields), MOST_ITEMS},
    {"hits", "hit", SECTION_LIST, LIST_HITS, ALL(hit_fields), MOST_ITEMS},
    {"moves", "move", SECTION_LIST, LIST_MOVES, ALL(move_fields), MOST_ITEMS},
    {"breaks", "break", SECTION_LIST, LIST_BREAKS, ALL(break_fields), MOST_ITEMS},
    {"past_poses", "past pose", SECTION_LIST, LIST_PAST_POSES, ALL(past_pose_fields),
     SKUA_MAX_OWNED_BODIES *(MOST_REWIND_TICKS + 1)},
    {"game_events", "game event", SECTION_LIST, LIST_GAME_EVENTS, ALL(game_event_fields), SKUA_MAX_GAME_EVENTS},
    {"chunks", "data chunk", SECTION_TABLE, TABLE_CHUNKS, ALL(chunk_fields), 4 * SKUA_MAX_OBJECTS},
};

_Static_assert(COUNT_OF(sk_sections) == SECTION_COUNT, "every table and list has a section");

const section *sk_section_of(section_kind kind, uint32_t id) {
    const section *section = sk_sections;
    while (section->kind != kind || section->id != id) section++;
    return section;
}

const section *sk_section_leader(const section *section) {
    if (section->kind == SECTION_TABLE) return sk_section_of(SECTION_TABLE, sk_table_kinds[section->id].pool);
    return section->is_twin ? section - 1 : section;
}

uint32_t sk_section_record_size(const section *section) {
    if (section->kind == SECTION_GLOBALS) return offsetof(globals, pools);
    return section->kind == SECTION_TABLE ? sk_table_kinds[section->id].record_size : sk_list_item_sizes[section->id];
}

uint32_t sk_section_count(const skua_world *world, const section *section) {
    if (section->kind == SECTION_GLOBALS) return 1;
    return section->kind == SECTION_TABLE ? table_end(world, section->id) : world->lists[section->id].count;
}

const uint8_t *sk_section_records(const skua_world *world, const section *section) {
    if (section->kind == SECTION_GLOBALS) return (const uint8_t *)&world->globals;
    return section->kind == SECTION_TABLE ? world->records[section->id] : world->lists[section->id].items;
}
