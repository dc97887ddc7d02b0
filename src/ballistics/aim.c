// The aiming solver. It assumes nothing about the forces, not even which way is down: it simulates trial shots in all
// directions, and bisects every fan (the interval between two launch angles) that may hold a hit.
#include "ballistics/dry_run.h"
#include "math/trig.h"

#define DEFAULT_TOLERANCE 0.005F // m
#define FINEST_FAN 1e-6F         // rad: a few times the spacing of floats near π

enum {
    FIRST_FANS = 16,   // in a whole turn
    MAX_HALVINGS = 24, // more than it takes to get from the first fans to the finest
    MAX_TRIALS = 400   // arcs under gravity and drag take far fewer; this bounds the cost in a chaotic field
};

// One shot. Points are measured from the target.
typedef struct trial {
    float angle;
    float miss, seconds; // at its closest
    bool passed;         // it has begun to draw away from the target
    bool target_on_left; // when it first did
    int crossings;       // of the ray from the target along +x; upward counts 1, downward -1
    vec2 end;
} trial;

typedef struct search {
    dry_run dry_run;
    const skua_aim_def *def;
    float tolerance;
    int trials;
    skua_aim aim;
} search;

static int crossing(vec2 from, vec2 to) {
    if (from.y <= 0 && to.y > 0) return cross(from, to) > 0;
    if (from.y > 0 && to.y <= 0) return -(cross(from, to) < 0);
    return 0;
}

static void follow(trial *shot, vec2 to, int step, float step_seconds) {
    vec2 from = shot->end, move = sub(to, from);
    float squared = dot(move, move), share = squared > 0 ? clamp(-dot(from, move) / squared, 0, 1) : 0;
    float miss = length(add(from, scale(move, share)));
    if (step == 0 || miss < shot->miss) {
        shot->miss = miss;
        shot->seconds = ((float)step + share) * step_seconds;
    }
    if (!shot->passed) shot->target_on_left = cross(from, move) > 0;
    shot->passed |= share < 1;
    shot->crossings += crossing(from, to);
    shot->end = to;
}

// Whether the shot moves away from the target, accelerates away and gains speed. Under a constant force it then never
// returns.
static bool is_gone(vec2 place, vec2 velocity, vec2 gain) {
    return dot(place, velocity) > 0 && dot(place, gain) >= 0 && dot(velocity, gain) >= 0;
}

static void note_hit(skua_aim *aim, skua_arc arc) {
    if (!aim->in_range || arc.seconds < aim->low.seconds) aim->low = arc;
    if (!aim->in_range || arc.seconds > aim->high.seconds) aim->high = arc;
    aim->in_range = true;
}

static bool fire(search *search, float angle, trial *shot) {
    const skua_aim_def *def = search->def;
    vec2 launch = clamp_vector(scale(sk_rotation_of(angle), def->speed), SKUA_MAX_SPEED), velocity = launch;
    float distance = length(sub(def->from, def->target));
    *shot = (trial){.angle = angle, .miss = distance, .end = sub(def->from, def->target)};
    search->trials++;
    if (!sk_dry_run_launch(&search->dry_run, (skua_launch){def->from, launch})) return false;
    for (int step = 0; step < search->dry_run.max_steps; step++) {
        if (!sk_dry_run_step(&search->dry_run)) return false;
        skua_body_state state = dry_run_state(&search->dry_run);
        follow(shot, sub(state.position, def->target), step, search->dry_run.step);
        // Shots end well clear of the target, so that the line between two ends cannot be mistaken for a side of it.
        if (length(shot->end) > distance && is_gone(shot->end, state.velocity, sub(state.velocity, velocity))) break;
        velocity = state.velocity;
    }
    if (shot->miss <= search->tolerance) note_hit(&search->aim, arc_of(launch, shot->seconds));
    return true;
}

static bool may_hold_hit(const search *search, const trial *a, const trial *b) {
    float fan = b->angle - a->angle;
    if (fan < FINEST_FAN || max_of(a->miss, b->miss) <= search->tolerance) return false;
    // If the loop out along one path and back along the other has a non-zero winding number, the target lies between
    // them.
    if (a->crossings + crossing(a->end, b->end) != b->crossings) return true;
    // Two hits in one fan cancel in that count. Turning a shot moves it by about speed × time for each radian, so they
    // are possible if the shots pass on either side within that (a target overhead), or if either is within the bulge
    // that the paths between can have (a target at the edge of the range).
    float spread = search->def->speed * max_of(a->seconds, b->seconds) * fan;
    if (a->target_on_left != b->target_on_left && a->miss + b->miss <= 2 * spread) return true;
    return min_of(a->miss, b->miss) < spread * fan;
}

// Goes round anticlockwise. `ahead` holds the shots that are fired and not yet passed, the nearest on top.
static bool search_all_round(search *search) {
    trial first, behind, ahead[MAX_HALVINGS];
    if (!fire(search, -TURN / 2, &first)) return false;
    behind = first;
    for (int fan = 1; fan <= FIRST_FANS; fan++) {
        ahead[0] = first;
        ahead[0].angle = TURN * ((float)fan / FIRST_FANS - 0.5F);
        if (fan < FIRST_FANS && !fire(search, ahead[0].angle, &ahead[0])) return false;
        for (int count = 1; count > 0;) {
            const trial *next = &ahead[count - 1];
            if (count == MAX_HALVINGS || search->trials >= MAX_TRIALS || !may_hold_hit(search, &behind, next))
                behind = ahead[--count];
            else if (!fire(search, (behind.angle + next->angle) / 2, &ahead[count++]))
                return false;
        }
    }
    return true;
}

skua_result skua_body_aim(skua_world *world, skua_body body, const skua_aim_def *def, skua_aim *out) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", def) || !sk_check_given(world, "out", out) ||
        !check_point(world, "from", def->from) || !check_point(world, "target", def->target) ||
        !sk_check_range(world, "speed", def->speed, LEAST_AMOUNT, SKUA_MAX_SPEED) ||
        !sk_check_range(world, "tolerance", def->tolerance, 0, SKUA_MAX_COORDINATE))
        return refusal(world);
    search search = {.def = def, .tolerance = def->tolerance > 0 ? def->tolerance : in_units(world, DEFAULT_TOLERANCE)};
    bool searched =
        sk_dry_run_open(&search.dry_run, world, body, def->step, def->max_steps) && search_all_round(&search);
    sk_dry_run_close(&search.dry_run);
    if (!searched) return refusal(world);
    *out = search.aim;
    return SKUA_OK;
}
