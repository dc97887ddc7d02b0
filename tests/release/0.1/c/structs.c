// Every field of every struct keeps its name, its type and its place. Structs may grow, but only at the end.
#include "expect.h"

typedef void *(*allocate_function)(void *context, size_t size);
typedef void (*release_function)(void *context, void *memory, size_t size);
typedef void (*run_function)(void *context, void (*task)(void *data), void *data, int count);
typedef void (*error_function)(void *context, const skua_error *error);
typedef void (*stage_function)(void *context, const char *name);
typedef skua_result (*tick_function)(void *context, skua_world *world, const void *input, size_t size);

static double anything;
#define SOMEWHERE ((void *)&anything)

// Each sample is given by position, and only its last value is not zero. A field that was put in before the end would
// take that value from the field that had it.
static const skua_scaling a_skua_scaling = {0, 0, 0, 0, 1};
static const skua_launch a_skua_launch = {{0}, {1}};
static const skua_slingshot a_skua_slingshot = {{0}, 0, 0, 1};
static const skua_pull a_skua_pull = {{{0}}, 1};
static const skua_preview_def a_skua_preview_def = {{{0}}, 0, 1};
static const skua_preview a_skua_preview = {0, 0, {0}, {0}, {0}, {0}, {0}, 1};
static const skua_arc a_skua_arc = {{0}, 0, 1};
static const skua_aim a_skua_aim = {0, {{0}}, {{1}}};
static const skua_aim_def a_skua_aim_def = {{0}, {0}, 0, 0, 0, 1};
static const skua_vec2 a_skua_vec2 = {0, 1};
static const skua_bounds a_skua_bounds = {{0}, {1}};
static const skua_body a_skua_body = {1};
static const skua_shape a_skua_shape = {1};
static const skua_joint a_skua_joint = {1};
static const skua_generator a_skua_generator = {1};
static const skua_error a_skua_error = {0, 0, 0, "x"};
static const skua_mass a_skua_mass = {0, {0}, 1};
static const skua_body_def a_skua_body_def = {0, {0}, 0, {0}, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, {0}, 0, 0, 0, 0, 1};
static const skua_body_state a_skua_body_state = {{0}, 0, {0}, {0}, 0, 0, 1};
static const skua_pose a_skua_pose = {{0}, 1};
static const skua_clock a_skua_clock = {0, 0, 0, 0, 0, 0, 1};
static const skua_figure a_skua_figure = {0, 0, 0, 0, 0, 0, {0}, {1}};
static const skua_draw_options a_skua_draw_options = {0, 0, 0, 0, 0, 0, 0, {{0}}, 1};
static const skua_drawing a_skua_drawing = {0, 0, 0, 1};
static const skua_touch_event a_skua_touch_event = {{0}, {0}, {0}, {0}, 0, 1};
static const skua_hit_event a_skua_hit_event = {{{0}}, {0}, {0}, 0, 1};
static const skua_move_event a_skua_move_event = {{0}, 0, {0}, 0, 1};
static const skua_break_event a_skua_break_event = {{0}, {0}, {0}, 0, 0, 1};
static const skua_events a_skua_events = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const skua_contact a_skua_contact = {{0}, {0}, {0}, {0}, {{0}}, 0, 0, 1};
static const skua_flight a_skua_flight = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const skua_flight_controls a_skua_flight_controls = {0, 1};
static const skua_flight_state a_skua_flight_state = {{0}, 0, 0, {1}};
static const skua_flight_forces a_skua_flight_forces = {{0}, {0}, {0}, {0}, 0, 0, 0, 0, 0, 0, 1};
static const skua_airframe a_skua_airframe = {{{0}}, 0, 0, 0, 0, {{0}}, 0, 0, 1};
static const skua_airplane_def a_skua_airplane_def = {{0}, 0, {0}, 0, 0, 0, {0}, {0}, 0, 0, 0, 0, SOMEWHERE};
static const skua_airplane a_skua_airplane = {{0}, {{0}}, {1}};
static const skua_game a_skua_game = {0, 0, 0, SOMEWHERE};
static const skua_game_event a_skua_game_event = {0, 0, 0, {0}, {0}, 1};
static const skua_generator_def a_skua_generator_def = {0, {0}, {{0}}, 0, 0, 0, {0}, {0}, 0,   {0}, 0, 0, {0}, {0},
                                                        0, 0,   0,     0, 0, 0, 0,   {0}, {0}, 0,   0, 0, 0,   1};
static const skua_force_load a_skua_force_load = {{0}, 1};
static const skua_body_sample a_skua_body_sample = {{0}, 0, {0}, {0}, {0}, 0, 0, 0, 0, 1};
static const skua_history_info a_skua_history_info = {0, 0, 0, 0, 1};
static const skua_limit a_skua_limit = {0, 0, 1};
static const skua_motor a_skua_motor = {0, 0, 1};
static const skua_spring a_skua_spring = {0, 0, 0, 0, 1};
static const skua_linear_motor a_skua_linear_motor = {0, {0}, 1};
static const skua_joint_def a_skua_joint_def = {0,   {0}, {0}, {0}, {0}, {0}, {0}, 0, 0, 0, {0}, {0}, {0},
                                                {0}, {0}, {0}, {0}, 0,   {0}, {0}, 0, 0, 0, 0,   1};
static const skua_joint_state a_skua_joint_state = {{0}, {0}, 0, 0, 0, 0, {0}, 0, 1};
static const skua_player a_skua_player = {0, "", 1};
static const skua_peer a_skua_peer = {1};
static const skua_authority_def a_skua_authority_def = {0, 0, 0, 0, 0, 0, 0, SOMEWHERE};
static const skua_peer_info a_skua_peer_info = {0, 0, 0, 0, SOMEWHERE};
static const skua_authority_info a_skua_authority_info = {0, 0, 0, 0, 0, 0, 1};
static const skua_client_def a_skua_client_def = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const skua_client_info a_skua_client_info = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const skua_notice a_skua_notice = {0, 0, 0, {1}};
static const skua_query_filter a_skua_query_filter = {0, 0, 0, {0}, 0, 1};
static const skua_probe a_skua_probe = {{0}, 0, 0, {0}, 0, 1};
static const skua_cast_hit a_skua_cast_hit = {{0}, {0}, {0}, {0}, 0, 1};
static const skua_nearest a_skua_nearest = {{0}, {0}, {0}, {0}, 0, 1};
static const skua_explosion a_skua_explosion = {{0}, 0, 0, 0, {1}};
static const skua_recorder_def a_skua_recorder_def = {0, 1};
static const skua_replay_options a_skua_replay_options = {{{0}}, 0, 1};
static const skua_replay_info a_skua_replay_info = {0, 0, 0, 0, 0, 0, 0, 0, 0, SOMEWHERE};
static const skua_mismatch a_skua_mismatch = {0, 0, 0, 1};
static const skua_replay_difference a_skua_replay_difference = {0, 0, 0, 0, 0, 0, 0, 0, {"x"}};
static const skua_bytes a_skua_bytes = {0, 1};
static const skua_difference a_skua_difference = {"", "", "", "", 1};
static const skua_load_options a_skua_load_options = {{{0}}, 0, SOMEWHERE};
static const skua_circle a_skua_circle = {0, {1}};
static const skua_box a_skua_box = {{0}, {0}, 0, 1};
static const skua_capsule a_skua_capsule = {{0}, {0}, 1};
static const skua_polygon a_skua_polygon = {0, 0, 1};
static const skua_segment a_skua_segment = {{0}, {1}};
static const skua_chain a_skua_chain = {0, 0, 0, 1};
static const skua_material a_skua_material = {0, 0, 0, 1};
static const skua_filter a_skua_filter = {0, 0, 1};
static const skua_shape_def a_skua_shape_def = {0, 0, 0, {0}, 0, 0, 0, {0}, 0, 0, 1};
static const skua_shape_info a_skua_shape_info = {0, {0}, 0, 0, 0, 0, 0, 0, {{1}}};
static const skua_allocator a_skua_allocator = {0, 0, SOMEWHERE};
static const skua_jobs a_skua_jobs = {0, SOMEWHERE};
static const skua_host a_skua_host = {{0}, 0, {0}, 0, 0, 0, 0, SOMEWHERE};
static const skua_world_def a_skua_world_def = {{0}, 0, 0, 0, 0, 0, 0, 0, {{0}}, 0, 1};
static const skua_world_stats a_skua_world_stats = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

typedef struct field {
    const char *name;
    const void *sample, *place;
    size_t size, least_size;
} field;

// A choice between pointers to two different types does not compile.
#define PLACE(type, value) (false ? (type const *)NULL : &(value))
#define FIELD(owner, type, name)                                                                                       \
    { #owner "." #name, &a_##owner, PLACE(type, a_##owner.name), sizeof(type), 0 }
#define ARRAY(owner, type, name, length)                                                                               \
    { #owner "." #name, &a_##owner, PLACE(type, a_##owner.name[0]), sizeof a_##owner.name, (length) * sizeof(type) }

static const field fields[] = {
    FIELD(skua_scaling, float, speed_ratio),
    FIELD(skua_scaling, float, mass),
    FIELD(skua_scaling, float, energy),
    FIELD(skua_scaling, float, gravity_scale_same_time),
    FIELD(skua_scaling, float, gravity_scale_same_path),
    FIELD(skua_launch, skua_vec2, position),
    FIELD(skua_launch, skua_vec2, velocity),
    FIELD(skua_slingshot, skua_vec2, rest),
    FIELD(skua_slingshot, float, max_pull),
    FIELD(skua_slingshot, float, max_speed),
    FIELD(skua_slingshot, float, min_pull),
    FIELD(skua_pull, skua_launch, launch),
    FIELD(skua_pull, float, power),
    FIELD(skua_preview_def, skua_launch, launch),
    FIELD(skua_preview_def, float, step),
    FIELD(skua_preview_def, int, max_steps),
    FIELD(skua_preview, int, count),
    FIELD(skua_preview, bool, hit),
    FIELD(skua_preview, skua_shape, shape),
    FIELD(skua_preview, skua_body, body),
    FIELD(skua_preview, skua_vec2, normal),
    FIELD(skua_preview, skua_vec2, position),
    FIELD(skua_preview, skua_vec2, velocity),
    FIELD(skua_preview, float, seconds),
    FIELD(skua_arc, skua_vec2, velocity),
    FIELD(skua_arc, float, angle),
    FIELD(skua_arc, float, seconds),
    FIELD(skua_aim, bool, in_range),
    FIELD(skua_aim, skua_arc, low),
    FIELD(skua_aim, skua_arc, high),
    FIELD(skua_aim_def, skua_vec2, from),
    FIELD(skua_aim_def, skua_vec2, target),
    FIELD(skua_aim_def, float, speed),
    FIELD(skua_aim_def, float, tolerance),
    FIELD(skua_aim_def, float, step),
    FIELD(skua_aim_def, int, max_steps),
    FIELD(skua_vec2, float, x),
    FIELD(skua_vec2, float, y),
    FIELD(skua_bounds, skua_vec2, low),
    FIELD(skua_bounds, skua_vec2, high),
    FIELD(skua_body, uint64_t, id),
    FIELD(skua_shape, uint64_t, id),
    FIELD(skua_joint, uint64_t, id),
    FIELD(skua_generator, uint64_t, id),
    FIELD(skua_error, skua_result, code),
    FIELD(skua_error, int, line),
    FIELD(skua_error, int, column),
    ARRAY(skua_error, char, message, 512),
    FIELD(skua_mass, float, mass),
    FIELD(skua_mass, skua_vec2, center),
    FIELD(skua_mass, float, inertia),
    FIELD(skua_body_def, skua_body_type, type),
    FIELD(skua_body_def, skua_vec2, position),
    FIELD(skua_body_def, float, angle),
    FIELD(skua_body_def, skua_vec2, velocity),
    FIELD(skua_body_def, float, angular_velocity),
    FIELD(skua_body_def, float, linear_damping),
    FIELD(skua_body_def, float, angular_damping),
    FIELD(skua_body_def, float, gravity_scale),
    FIELD(skua_body_def, bool, no_gravity),
    FIELD(skua_body_def, bool, fixed_rotation),
    FIELD(skua_body_def, bool, bullet),
    FIELD(skua_body_def, bool, asleep),
    FIELD(skua_body_def, bool, never_sleep),
    FIELD(skua_body_def, bool, disabled),
    FIELD(skua_body_def, skua_mass, mass),
    FIELD(skua_body_def, uint64_t, create_at),
    FIELD(skua_body_def, uint64_t, destroy_at),
    FIELD(skua_body_def, uint64_t, user_data),
    FIELD(skua_body_def, const char *, name),
    FIELD(skua_body_def, bool, filled_in),
    FIELD(skua_body_state, skua_vec2, position),
    FIELD(skua_body_state, float, angle),
    FIELD(skua_body_state, skua_vec2, rotation),
    FIELD(skua_body_state, skua_vec2, velocity),
    FIELD(skua_body_state, float, angular_velocity),
    FIELD(skua_body_state, bool, awake),
    FIELD(skua_body_state, bool, pending),
    FIELD(skua_pose, skua_vec2, position),
    FIELD(skua_pose, float, angle),
    FIELD(skua_clock, float, hz),
    FIELD(skua_clock, int, max_steps),
    FIELD(skua_clock, int, steps),
    FIELD(skua_clock, float, step),
    FIELD(skua_clock, float, fraction),
    FIELD(skua_clock, double, dropped),
    FIELD(skua_clock, double, owed),
    FIELD(skua_figure, skua_figure_type, type),
    FIELD(skua_figure, skua_figure_role, role),
    FIELD(skua_figure, int, first),
    FIELD(skua_figure, int, count),
    FIELD(skua_figure, float, radius),
    FIELD(skua_figure, uint32_t, color),
    FIELD(skua_figure, skua_body, body),
    FIELD(skua_figure, skua_generator, generator),
    FIELD(skua_draw_options, bool, hide_shapes),
    FIELD(skua_draw_options, bool, hide_joints),
    FIELD(skua_draw_options, bool, hide_generators),
    FIELD(skua_draw_options, bool, contacts),
    FIELD(skua_draw_options, bool, centers),
    FIELD(skua_draw_options, bool, bounds),
    FIELD(skua_draw_options, bool, forces),
    FIELD(skua_draw_options, skua_bounds, view),
    FIELD(skua_draw_options, float, lag),
    FIELD(skua_drawing, const skua_figure *, figures),
    FIELD(skua_drawing, int, figure_count),
    FIELD(skua_drawing, const skua_vec2 *, points),
    FIELD(skua_drawing, int, point_count),
    FIELD(skua_touch_event, skua_shape, a),
    FIELD(skua_touch_event, skua_shape, b),
    FIELD(skua_touch_event, skua_body, body_a),
    FIELD(skua_touch_event, skua_body, body_b),
    FIELD(skua_touch_event, uint64_t, user_data_a),
    FIELD(skua_touch_event, uint64_t, user_data_b),
    FIELD(skua_hit_event, skua_touch_event, pair),
    FIELD(skua_hit_event, skua_vec2, point),
    FIELD(skua_hit_event, skua_vec2, normal),
    FIELD(skua_hit_event, float, speed),
    FIELD(skua_hit_event, float, impulse),
    FIELD(skua_move_event, skua_body, body),
    FIELD(skua_move_event, uint64_t, user_data),
    FIELD(skua_move_event, skua_vec2, position),
    FIELD(skua_move_event, float, angle),
    FIELD(skua_move_event, uint32_t, fell_asleep),
    FIELD(skua_break_event, skua_joint, joint),
    FIELD(skua_break_event, skua_body, a),
    FIELD(skua_break_event, skua_body, b),
    FIELD(skua_break_event, uint64_t, user_data),
    FIELD(skua_break_event, float, force),
    FIELD(skua_break_event, float, torque),
    FIELD(skua_events, const skua_touch_event *, contact_begins),
    FIELD(skua_events, const skua_touch_event *, contact_ends),
    FIELD(skua_events, const skua_touch_event *, sensor_begins),
    FIELD(skua_events, const skua_touch_event *, sensor_ends),
    FIELD(skua_events, const skua_hit_event *, hits),
    FIELD(skua_events, const skua_move_event *, moves),
    FIELD(skua_events, const skua_break_event *, breaks),
    FIELD(skua_events, int, contact_begin_count),
    FIELD(skua_events, int, contact_end_count),
    FIELD(skua_events, int, sensor_begin_count),
    FIELD(skua_events, int, sensor_end_count),
    FIELD(skua_events, int, hit_count),
    FIELD(skua_events, int, move_count),
    FIELD(skua_events, int, break_count),
    FIELD(skua_contact, skua_shape, shape),
    FIELD(skua_contact, skua_shape, other_shape),
    FIELD(skua_contact, skua_body, other_body),
    FIELD(skua_contact, skua_vec2, normal),
    ARRAY(skua_contact, skua_vec2, points, 2),
    FIELD(skua_contact, int, point_count),
    FIELD(skua_contact, float, separation),
    FIELD(skua_contact, float, force),
    FIELD(skua_flight, float, thrust),
    FIELD(skua_flight, float, lift),
    FIELD(skua_flight, float, max_lift),
    FIELD(skua_flight, float, min_lift_speed),
    FIELD(skua_flight, float, dead_angle),
    FIELD(skua_flight, float, stall_angle),
    FIELD(skua_flight, float, drag),
    FIELD(skua_flight, float, min_drag_speed),
    FIELD(skua_flight, float, pitch_torque),
    FIELD(skua_flight, float, max_pitch),
    FIELD(skua_flight, float, weathervane),
    FIELD(skua_flight_controls, bool, engine),
    FIELD(skua_flight_controls, float, pitch),
    FIELD(skua_flight_state, skua_vec2, velocity),
    FIELD(skua_flight_state, float, angle),
    FIELD(skua_flight_state, bool, faces_left),
    FIELD(skua_flight_state, skua_flight_controls, controls),
    FIELD(skua_flight_forces, skua_vec2, force),
    FIELD(skua_flight_forces, skua_vec2, thrust_force),
    FIELD(skua_flight_forces, skua_vec2, lift_force),
    FIELD(skua_flight_forces, skua_vec2, drag_force),
    FIELD(skua_flight_forces, float, torque),
    FIELD(skua_flight_forces, float, speed),
    FIELD(skua_flight_forces, float, angle_of_attack),
    FIELD(skua_flight_forces, float, lift),
    FIELD(skua_flight_forces, float, drag),
    FIELD(skua_flight_forces, float, thrust),
    FIELD(skua_flight_forces, bool, stalled),
    ARRAY(skua_airframe, skua_vec2, corners, 3),
    FIELD(skua_airframe, float, density),
    FIELD(skua_airframe, float, friction),
    FIELD(skua_airframe, float, linear_damping),
    FIELD(skua_airframe, float, angular_damping),
    ARRAY(skua_airframe, skua_vec2, wheels, 2),
    FIELD(skua_airframe, float, wheel_radius),
    FIELD(skua_airframe, float, wheel_density),
    FIELD(skua_airframe, float, wheel_friction),
    FIELD(skua_airplane_def, skua_vec2, position),
    FIELD(skua_airplane_def, float, angle),
    FIELD(skua_airplane_def, skua_vec2, velocity),
    FIELD(skua_airplane_def, bool, faces_left),
    FIELD(skua_airplane_def, const skua_flight *, flight),
    FIELD(skua_airplane_def, const skua_airframe *, airframe),
    FIELD(skua_airplane_def, skua_flight_controls, controls),
    FIELD(skua_airplane_def, skua_filter, filter),
    FIELD(skua_airplane_def, bool, report_contacts),
    FIELD(skua_airplane_def, bool, report_hits),
    FIELD(skua_airplane_def, uint32_t, color),
    FIELD(skua_airplane_def, uint64_t, user_data),
    FIELD(skua_airplane_def, const char *, name),
    FIELD(skua_airplane, skua_body, chassis),
    ARRAY(skua_airplane, skua_body, wheels, 2),
    FIELD(skua_airplane, skua_generator, generator),
    FIELD(skua_game, const char *, name),
    FIELD(skua_game, uint32_t, rules_version),
    FIELD(skua_game, tick_function, tick),
    FIELD(skua_game, void *, context),
    FIELD(skua_game_event, uint32_t, kind),
    FIELD(skua_game_event, uint32_t, subject),
    FIELD(skua_game_event, uint32_t, object),
    FIELD(skua_game_event, skua_vec2, point),
    FIELD(skua_game_event, skua_vec2, vector),
    FIELD(skua_game_event, float, value),
    FIELD(skua_generator_def, skua_generator_type, type),
    FIELD(skua_generator_def, skua_body, body),
    FIELD(skua_generator_def, skua_bounds, region),
    FIELD(skua_generator_def, bool, everywhere),
    FIELD(skua_generator_def, uint32_t, ignore),
    FIELD(skua_generator_def, bool, paused),
    FIELD(skua_generator_def, skua_vec2, force),
    FIELD(skua_generator_def, skua_vec2, acceleration),
    FIELD(skua_generator_def, bool, replaces_gravity),
    FIELD(skua_generator_def, skua_vec2, velocity),
    FIELD(skua_generator_def, float, linear),
    FIELD(skua_generator_def, float, quadratic),
    FIELD(skua_generator_def, skua_vec2, anchor),
    FIELD(skua_generator_def, skua_vec2, offset),
    FIELD(skua_generator_def, float, length),
    FIELD(skua_generator_def, float, stiffness),
    FIELD(skua_generator_def, float, damping),
    FIELD(skua_generator_def, float, strength),
    FIELD(skua_generator_def, int, falloff),
    FIELD(skua_generator_def, float, density),
    FIELD(skua_generator_def, float, height),
    FIELD(skua_generator_def, skua_flight, flight),
    FIELD(skua_generator_def, skua_flight_controls, controls),
    FIELD(skua_generator_def, bool, faces_left),
    FIELD(skua_generator_def, uint32_t, function),
    FIELD(skua_generator_def, const void *, parameters),
    FIELD(skua_generator_def, size_t, parameter_size),
    FIELD(skua_generator_def, uint64_t, user_data),
    FIELD(skua_force_load, skua_vec2, force),
    FIELD(skua_force_load, float, torque),
    FIELD(skua_body_sample, skua_body, body),
    FIELD(skua_body_sample, uint64_t, user_data),
    FIELD(skua_body_sample, skua_vec2, center),
    FIELD(skua_body_sample, skua_vec2, rotation),
    FIELD(skua_body_sample, skua_vec2, velocity),
    FIELD(skua_body_sample, float, angular_velocity),
    FIELD(skua_body_sample, float, mass),
    FIELD(skua_body_sample, float, inertia),
    FIELD(skua_body_sample, float, seconds),
    FIELD(skua_body_sample, uint64_t, step),
    FIELD(skua_history_info, int, capacity),
    FIELD(skua_history_info, int, count),
    FIELD(skua_history_info, uint64_t, oldest),
    FIELD(skua_history_info, uint64_t, newest),
    FIELD(skua_history_info, size_t, snapshot_bytes),
    FIELD(skua_limit, bool, enabled),
    FIELD(skua_limit, float, low),
    FIELD(skua_limit, float, high),
    FIELD(skua_motor, bool, enabled),
    FIELD(skua_motor, float, speed),
    FIELD(skua_motor, float, max),
    FIELD(skua_spring, bool, enabled),
    FIELD(skua_spring, float, hertz),
    FIELD(skua_spring, float, damping),
    FIELD(skua_spring, float, target),
    FIELD(skua_spring, float, max),
    FIELD(skua_linear_motor, bool, enabled),
    FIELD(skua_linear_motor, skua_vec2, velocity),
    FIELD(skua_linear_motor, float, max),
    FIELD(skua_joint_def, skua_joint_type, type),
    FIELD(skua_joint_def, skua_body, a),
    FIELD(skua_joint_def, skua_body, b),
    FIELD(skua_joint_def, skua_vec2, anchor),
    FIELD(skua_joint_def, skua_vec2, anchor_a),
    FIELD(skua_joint_def, skua_vec2, anchor_b),
    FIELD(skua_joint_def, skua_vec2, axis),
    FIELD(skua_joint_def, float, length),
    FIELD(skua_joint_def, bool, local),
    FIELD(skua_joint_def, float, reference_angle),
    FIELD(skua_joint_def, skua_limit, limit),
    FIELD(skua_joint_def, skua_motor, motor),
    FIELD(skua_joint_def, skua_spring, spring),
    FIELD(skua_joint_def, skua_linear_motor, linear_motor),
    FIELD(skua_joint_def, skua_spring, linear_spring),
    FIELD(skua_joint_def, skua_joint, joint_a),
    FIELD(skua_joint_def, skua_joint, joint_b),
    FIELD(skua_joint_def, float, ratio),
    FIELD(skua_joint_def, skua_vec2, ground_a),
    FIELD(skua_joint_def, skua_vec2, ground_b),
    FIELD(skua_joint_def, bool, rigid),
    FIELD(skua_joint_def, float, break_force),
    FIELD(skua_joint_def, float, break_torque),
    FIELD(skua_joint_def, bool, collide),
    FIELD(skua_joint_def, uint64_t, user_data),
    FIELD(skua_joint_state, skua_vec2, anchor_a),
    FIELD(skua_joint_state, skua_vec2, anchor_b),
    FIELD(skua_joint_state, float, angle),
    FIELD(skua_joint_state, float, angular_speed),
    FIELD(skua_joint_state, float, travel),
    FIELD(skua_joint_state, float, speed),
    FIELD(skua_joint_state, skua_vec2, force),
    FIELD(skua_joint_state, float, torque),
    FIELD(skua_joint_state, float, motor_effort),
    FIELD(skua_player, skua_seat_state, state),
    ARRAY(skua_player, char, name, SKUA_MAX_PLAYER_NAME + 1),
    FIELD(skua_player, float, round_trip),
    FIELD(skua_peer, uint64_t, id),
    FIELD(skua_authority_def, const skua_game *, game),
    FIELD(skua_authority_def, int, input_size),
    FIELD(skua_authority_def, int, seats),
    FIELD(skua_authority_def, int, spectators),
    FIELD(skua_authority_def, bool, no_spectators),
    FIELD(skua_authority_def, float, timeout),
    FIELD(skua_authority_def, float, keep_seat),
    FIELD(skua_authority_def, skua_recorder *, recorder),
    FIELD(skua_peer_info, bool, joined),
    FIELD(skua_peer_info, int, seat),
    FIELD(skua_peer_info, skua_ending, ending),
    FIELD(skua_peer_info, const char *, reason),
    FIELD(skua_peer_info, const char *, name),
    FIELD(skua_authority_info, uint64_t, tick),
    FIELD(skua_authority_info, double, next_time),
    FIELD(skua_authority_info, int, players),
    FIELD(skua_authority_info, int, spectators),
    FIELD(skua_authority_info, uint64_t, late_inputs),
    FIELD(skua_authority_info, uint64_t, states_sent),
    FIELD(skua_authority_info, uint64_t, desyncs),
    FIELD(skua_client_def, const skua_game *, game),
    FIELD(skua_client_def, int, input_size),
    FIELD(skua_client_def, const char *, name),
    FIELD(skua_client_def, const char *, key),
    FIELD(skua_client_def, skua_transport, transport),
    FIELD(skua_client_def, bool, spectator),
    FIELD(skua_client_def, bool, input_only),
    FIELD(skua_client_def, float, timeout),
    FIELD(skua_client_def, float, smoothing),
    FIELD(skua_client_def, float, snap),
    FIELD(skua_client_info, skua_client_phase, phase),
    FIELD(skua_client_info, skua_ending, ending),
    FIELD(skua_client_info, const char *, reason),
    FIELD(skua_client_info, int, seat),
    FIELD(skua_client_info, uint64_t, tick),
    FIELD(skua_client_info, uint64_t, confirmed_tick),
    FIELD(skua_client_info, int, ticks),
    FIELD(skua_client_info, float, fraction),
    FIELD(skua_client_info, float, round_trip),
    FIELD(skua_client_info, int, rollback),
    FIELD(skua_client_info, uint64_t, checked_tick),
    FIELD(skua_client_info, uint64_t, checked_hash),
    FIELD(skua_client_info, uint64_t, rollbacks),
    FIELD(skua_client_info, uint64_t, hashes_checked),
    FIELD(skua_client_info, uint64_t, desyncs),
    FIELD(skua_client_info, uint64_t, resyncs),
    FIELD(skua_notice, skua_verdict, verdict),
    FIELD(skua_notice, uint64_t, serial),
    FIELD(skua_notice, uint64_t, tick),
    FIELD(skua_notice, skua_game_event, event),
    FIELD(skua_query_filter, uint32_t, ignore),
    FIELD(skua_query_filter, uint32_t, category),
    FIELD(skua_query_filter, int32_t, group),
    FIELD(skua_query_filter, skua_body, ignore_body),
    FIELD(skua_query_filter, bool, sensors),
    FIELD(skua_query_filter, bool, skip_inside),
    FIELD(skua_probe, skua_vec2, position),
    FIELD(skua_probe, float, angle),
    FIELD(skua_probe, float, radius),
    FIELD(skua_probe, skua_vec2, size),
    FIELD(skua_probe, const skua_vec2 *, points),
    FIELD(skua_probe, int, count),
    FIELD(skua_cast_hit, skua_shape, shape),
    FIELD(skua_cast_hit, skua_body, body),
    FIELD(skua_cast_hit, skua_vec2, point),
    FIELD(skua_cast_hit, skua_vec2, normal),
    FIELD(skua_cast_hit, float, fraction),
    FIELD(skua_cast_hit, bool, inside),
    FIELD(skua_nearest, skua_shape, shape),
    FIELD(skua_nearest, skua_body, body),
    FIELD(skua_nearest, skua_vec2, point),
    FIELD(skua_nearest, skua_vec2, normal),
    FIELD(skua_nearest, float, distance),
    FIELD(skua_nearest, bool, inside),
    FIELD(skua_explosion, skua_vec2, center),
    FIELD(skua_explosion, float, radius),
    FIELD(skua_explosion, float, falloff),
    FIELD(skua_explosion, float, impulse_per_meter),
    FIELD(skua_explosion, skua_query_filter, filter),
    FIELD(skua_recorder_def, const skua_game *, game),
    FIELD(skua_recorder_def, int, keyframe_interval),
    FIELD(skua_replay_options, skua_host, host),
    FIELD(skua_replay_options, const skua_game *, games),
    FIELD(skua_replay_options, int, game_count),
    FIELD(skua_replay_info, uint32_t, format_version),
    FIELD(skua_replay_info, uint32_t, simulation_version),
    FIELD(skua_replay_info, uint32_t, rules_version),
    FIELD(skua_replay_info, const char *, game),
    FIELD(skua_replay_info, uint64_t, first_tick),
    FIELD(skua_replay_info, uint64_t, last_tick),
    FIELD(skua_replay_info, int, keyframes),
    FIELD(skua_replay_info, bool, cut),
    FIELD(skua_replay_info, bool, playable),
    FIELD(skua_replay_info, const char *, obstacle),
    FIELD(skua_mismatch, bool, found),
    FIELD(skua_mismatch, uint64_t, tick),
    FIELD(skua_mismatch, uint64_t, recorded_hash),
    FIELD(skua_mismatch, uint64_t, hash),
    FIELD(skua_replay_difference, uint64_t, first_tick),
    FIELD(skua_replay_difference, uint64_t, last_tick),
    FIELD(skua_replay_difference, bool, states_differ),
    FIELD(skua_replay_difference, bool, inputs_differ),
    FIELD(skua_replay_difference, uint64_t, state_tick),
    FIELD(skua_replay_difference, uint64_t, input_tick),
    FIELD(skua_replay_difference, bool, located),
    FIELD(skua_replay_difference, uint64_t, located_tick),
    FIELD(skua_replay_difference, skua_difference, where),
    FIELD(skua_bytes, const void *, data),
    FIELD(skua_bytes, size_t, size),
    ARRAY(skua_difference, char, object, 320),
    ARRAY(skua_difference, char, field, 64),
    ARRAY(skua_difference, char, a, 64),
    ARRAY(skua_difference, char, b, 64),
    FIELD(skua_difference, int, objects),
    FIELD(skua_load_options, skua_host, host),
    FIELD(skua_load_options, error_function, on_warning),
    FIELD(skua_load_options, void *, warning_context),
    FIELD(skua_circle, float, radius),
    FIELD(skua_circle, skua_vec2, center),
    FIELD(skua_box, skua_vec2, size),
    FIELD(skua_box, skua_vec2, center),
    FIELD(skua_box, float, angle),
    FIELD(skua_box, float, radius),
    FIELD(skua_capsule, skua_vec2, a),
    FIELD(skua_capsule, skua_vec2, b),
    FIELD(skua_capsule, float, radius),
    FIELD(skua_polygon, const skua_vec2 *, points),
    FIELD(skua_polygon, int, count),
    FIELD(skua_polygon, float, radius),
    FIELD(skua_segment, skua_vec2, a),
    FIELD(skua_segment, skua_vec2, b),
    FIELD(skua_chain, const skua_vec2 *, points),
    FIELD(skua_chain, int, count),
    FIELD(skua_chain, bool, loop),
    FIELD(skua_chain, bool, one_sided),
    FIELD(skua_material, float, friction),
    FIELD(skua_material, float, restitution),
    FIELD(skua_material, float, rolling_resistance),
    FIELD(skua_material, float, surface_speed),
    FIELD(skua_filter, uint32_t, category),
    FIELD(skua_filter, uint32_t, ignore),
    FIELD(skua_filter, int32_t, group),
    FIELD(skua_shape_def, float, density),
    FIELD(skua_shape_def, bool, massless),
    FIELD(skua_shape_def, const skua_material *, material),
    FIELD(skua_shape_def, skua_filter, filter),
    FIELD(skua_shape_def, bool, sensor),
    FIELD(skua_shape_def, bool, report_contacts),
    FIELD(skua_shape_def, bool, report_hits),
    FIELD(skua_shape_def, skua_vec2, one_way),
    FIELD(skua_shape_def, uint32_t, color),
    FIELD(skua_shape_def, uint64_t, user_data),
    FIELD(skua_shape_def, bool, filled_in),
    FIELD(skua_shape_info, skua_shape_type, type),
    FIELD(skua_shape_info, skua_body, body),
    FIELD(skua_shape_info, int, point_count),
    FIELD(skua_shape_info, int, part_count),
    FIELD(skua_shape_info, float, radius),
    FIELD(skua_shape_info, bool, loop),
    FIELD(skua_shape_info, bool, one_sided),
    FIELD(skua_shape_info, float, area),
    FIELD(skua_shape_info, skua_bounds, bounds),
    FIELD(skua_allocator, allocate_function, allocate),
    FIELD(skua_allocator, release_function, release),
    FIELD(skua_allocator, void *, context),
    FIELD(skua_jobs, run_function, run),
    FIELD(skua_jobs, void *, context),
    FIELD(skua_host, skua_allocator, allocator),
    FIELD(skua_host, int, threads),
    FIELD(skua_host, skua_jobs, jobs),
    FIELD(skua_host, int, lanes),
    FIELD(skua_host, error_function, on_error),
    FIELD(skua_host, void *, error_context),
    FIELD(skua_host, stage_function, on_stage),
    FIELD(skua_host, void *, stage_context),
    FIELD(skua_world_def, skua_vec2, gravity),
    FIELD(skua_world_def, int, substeps),
    FIELD(skua_world_def, float, hz),
    FIELD(skua_world_def, float, bounce_threshold),
    FIELD(skua_world_def, bool, always_bounce),
    FIELD(skua_world_def, bool, never_sleep),
    FIELD(skua_world_def, float, hit_threshold),
    FIELD(skua_world_def, bool, report_moves),
    FIELD(skua_world_def, skua_host, host),
    FIELD(skua_world_def, skua_error *, error),
    FIELD(skua_world_def, bool, filled_in),
    FIELD(skua_world_stats, int, bodies),
    FIELD(skua_world_stats, int, awake_bodies),
    FIELD(skua_world_stats, int, shapes),
    FIELD(skua_world_stats, int, joints),
    FIELD(skua_world_stats, int, generators),
    FIELD(skua_world_stats, int, bodies_at_limit),
    FIELD(skua_world_stats, int, pairs),
    FIELD(skua_world_stats, int, contacts),
    FIELD(skua_world_stats, int, islands),
    FIELD(skua_world_stats, int, lanes),
    FIELD(skua_world_stats, int, threads),
    FIELD(skua_world_stats, size_t, bytes),
    FIELD(skua_world_stats, size_t, peak_bytes),
};

static bool is_zero(const field *field) {
    const unsigned char *bytes = field->place;
    for (size_t i = 0; i < field->size; i++)
        if (bytes[i]) return false;
    return true;
}

int main(void) {
    for (int i = 0; i < LENGTH(fields); i++) {
        const field *field = &fields[i];
        bool last = i + 1 == LENGTH(fields) || field[1].sample != field->sample;
        bool in_order = last || (const char *)field->place < (const char *)field[1].place;
        expect(in_order && is_zero(field) != last && field->size >= field->least_size, field->name, __FILE__, __LINE__);
    }

    // Games keep these in their data, which saved worlds and replays hold as plain bytes. So they never grow.
    const size_t sizes[] = {sizeof(skua_body),      sizeof(skua_shape), sizeof(skua_joint),
                            sizeof(skua_generator), sizeof(skua_peer),  sizeof(skua_vec2)};
    for (int i = 0; i < LENGTH(sizes); i++) EXPECT(sizes[i] == 8);
    EXPECT(sizeof(skua_pose) == 12);
    EXPECT(sizeof(skua_bounds) == 16);
    return EXIT_SUCCESS;
}
