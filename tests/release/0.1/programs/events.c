// docs/events.md: hits, and the ground check.
#include <skua/skua.h>

static float thud;

static void play_thud(skua_vec2 point, float impulse) { thud = point.y < 0.1f ? impulse : 0; }

int main(void) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81f}});
    skua_body ground = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    skua_shape_add_box(world, ground, &(skua_box){.size = {20, 1}}, NULL);
    skua_body player = skua_body_create(world, &(skua_body_def){.position = {5, 0.5f}});
    skua_shape_add_box(world, player, &(skua_box){.size = {1, 1}}, NULL);
    skua_body rocket = skua_body_create(world, &(skua_body_def){.position = {0, 0.11f}, .velocity = {0, -5}});

    skua_shape_add_circle(world, rocket, &(skua_circle){.radius = 0.1f}, &(skua_shape_def){.report_hits = true});

    skua_world_step(world, 1.0f / 60);
    skua_events events = skua_world_get_events(world);
    for (int i = 0; i < events.hit_count; i++) play_thud(events.hits[i].point, events.hits[i].impulse);

    skua_contact contacts[16];
    int count = skua_body_get_contacts(world, player, contacts, 16);
    bool on_ground = false;
    for (int i = 0; i < count && i < 16; i++) on_ground |= contacts[i].normal.y > 0.7f;

    bool right = thud > 0 && on_ground;
    bool refused = skua_world_get_error(world)->code != SKUA_OK;
    skua_world_destroy(world);
    return right && !refused ? 0 : 1;
}
