#include "walk/stride.h"

#include "walk/crossings.h"
#include "walk/crowding.h"
#include "walk/detours.h"
#include "walk/perils.h"

#define PROBE 0.45           /* m ahead that it looks for something to go round */
#define LOOK_AHEAD 2.5       /* m along its leg to the point that it makes for */
#define LEG_PLAY 0.25        /* m short of a leg's end at which it takes up the next */
#define CORNER_PLAY 0.07     /* m likewise, on a detour */
#define KERB_GAP 0.35        /* m short of a kerb at which it waits */
#define CROSSING_PLAY 0.4    /* m from its line that it likes to cross, though a crowd spreads further */
#define HEADWAY 0.25         /* m */
#define HURRY 2.0            /* m/s at which it gets out of the way */
#define TURN_STEP (M_PI / 9) /* rad between the directions that it tries */
#define CHANGE_OF_MIND 7.0   /* s without headway after which it gives way if it did not, or stops giving way */
#define TURNING 0.35         /* the share of a change of direction that its body makes in a step */
#define AT_THE_DOOR 1.0      /* m */

enum { MOST_TURNS = 3, ESCAPE_DIRECTIONS = 16, DETOUR_STEPS = 10 };

/* The perils that a walker heeds in this step. */
typedef struct {
    const Peril *all;
    int first;
    bool gives_way;
    double probe; /* m ahead that it looks */
} Perils;

void stride_begin_leg(Walker *walker, int leg) {
    walker->leg = leg;
    walker->left = INFINITY;
    walker->stuck = 0;
}

/* Its legs have been found clear, by very little, so it keeps to them and need not look ahead. */
static bool is_on_detour(const Walker *walker) {
    return walker->leg > 0 && walker->leg < walker->way.count && walker->way.items[walker->leg].play == 0;
}

/* The one that is nearest to a point, if any is within a berth of it. */
static const Peril *peril_at(Perils perils, Vec2 point, double *clearance) {
    const Peril *nearest = NULL;
    *clearance = BERTH;
    for (int i = perils.first; i >= 0; i = perils.all[i].next) {
        const Peril *peril = &perils.all[i];
        double own = peril->kind == PERIL_WANTED && !perils.gives_way ? BERTH : slab_clearance(&peril->slab, point);
        if (own < *clearance) {
            *clearance = own;
            nearest = peril;
        }
    }
    return nearest;
}

static const Peril *peril_towards(Perils perils, Vec2 from, Vec2 direction, double stride) {
    double clearance;
    const Peril *peril = peril_at(perils, vec2_advance(from, direction, stride), &clearance);
    return peril ? peril : peril_at(perils, vec2_advance(from, direction, greater(perils.probe, stride)), &clearance);
}

/* It edges by what is nearly out of its way. It waits for anything else that moves, and goes round what stands. */
static Vec2 steer(const Walker *walker, Perils perils, Vec2 move, bool *is_blocked) {
    double stride = vec2_length(move);
    Vec2 direction = vec2_unit(move);
    const Peril *peril = stride > 0 ? peril_towards(perils, walker->position, direction, stride) : NULL;
    if (!peril)
        return move;
    for (int turn = 1; turn <= MOST_TURNS; turn++)
        for (int hand = -1; hand <= 1; hand += 2) {
            Vec2 other = vec2_rotate(direction, vec2_from_angle(hand * turn * TURN_STEP));
            *is_blocked = peril->kind == PERIL_STILL && turn > 1;
            if (!peril_towards(perils, walker->position, other, stride))
                return vec2_scale(other, stride);
        }
    return (Vec2){0, 0};
}

/* It is too near a vehicle or its shadow, and takes whichever stride gets it furthest off. */
static Vec2 escape(const Walker *walker, Perils perils, const Peril *nearest, double clearance) {
    Vec2 out = nearest->kind == PERIL_SHADOW && clearance < 0 ? slab_sideways(&nearest->slab, walker->position)
                                                              : slab_outwards(&nearest->slab, walker->position);
    Vec2 best = vec2_scale(out, clearance < 0 ? HURRY * STEP_SECONDS : 0);
    for (int turn = 0; turn < ESCAPE_DIRECTIONS && clearance >= 0; turn++) {
        Vec2 move = vec2_scale(vec2_rotate(out, vec2_from_angle(2 * M_PI * turn / ESCAPE_DIRECTIONS)),
                               HURRY * STEP_SECONDS / 2);
        double gained;
        peril_at(perils, vec2_add(walker->position, move), &gained);
        if (gained > clearance) {
            clearance = gained;
            best = move;
        }
    }
    return best;
}

static Bearings leg_of(const Walker *walker) {
    const Waypoint *to = &walker->way.items[walker->leg];
    Vec2 along = vec2_subtract(to->position, to[-1].position);
    Vec2 direction = vec2_unit(along);
    Vec2 relative = vec2_subtract(walker->position, to->position);
    return (Bearings){direction, -vec2_dot(direction, relative), vec2_cross(direction, relative), to->play};
}

/* Where it would go in this step if there were no vehicles. */
static Vec2 wish_of(Walking *walking, Walker *walker) {
    if (walker->leg < 1 || walker->leg >= walker->way.count)
        return (Vec2){0, 0};
    Bearings leg = leg_of(walker);
    double room = INFINITY;
    if (walker_is_at_kerb(walker))
        room = walker_claim(walker).before - KERB_GAP;
    if (room < HEADWAY / 2)
        return (Vec2){0, 0};
    bool is_last = walker->leg == walker->way.count - 1;
    double play = walker->gait == GAIT_WALKING ? leg.play : lesser(leg.play, CROSSING_PLAY);
    double liked = is_last && leg.left < LOOK_AHEAD ? 0 : walker->aside * play;
    bool is_astray = fabs(leg.offset) > leg.play + BERTH;
    Vec2 aim = {is_last || is_astray || is_on_detour(walker) ? clamp(leg.left, LEG_PLAY, LOOK_AHEAD) : LOOK_AHEAD,
                liked - leg.offset};
    return crowding_move(walking, walker, &leg, vec2_rotate(vec2_unit(aim), leg.direction), room);
}

static Vec2 choose_move(Walking *walking, Walker *walker, Perils perils) {
    Perils firm = {perils.all, perils.first, false, PROBE};
    double clearance;
    const Peril *peril = peril_at(firm, walker->position, &clearance);
    if (peril)
        return escape(walker, firm, peril, clearance);
    walker->is_out = true;
    peril = peril_at(perils, walker->position, &clearance);
    Vec2 aside = peril ? slab_sideways(&peril->slab, walker->position) : walker->shooed;
    bool is_busy = walker->gait == GAIT_CROSSING && !perils.gives_way;
    bool is_blocked = false;
    if (vec2_length(aside) > 0 && !is_busy)
        return steer(walker, firm, vec2_scale(aside, walker->tastes.speed * STEP_SECONDS), &is_blocked);
    Vec2 move = steer(walker, perils, wish_of(walking, walker), &is_blocked);
    if (is_blocked && !walker_is_at_kerb(walker) && walker_is_due(walking, walker, DETOUR_STEPS))
        detour_plan(walking, walker);
    return move;
}

static void keep_time(Walking *walking, Walker *walker) {
    bool is_at_kerb = walker_is_at_kerb(walker);
    walker->waited = is_at_kerb ? walker->waited + STEP_SECONDS : 0;
    walking->totals.longest_wait = greater(walking->totals.longest_wait, walker->waited);
    while (walker->leg > 0 && walker->leg < walker->way.count) {
        Bearings leg = leg_of(walker);
        const Waypoint *next = walker->leg + 1 < walker->way.count ? &walker->way.items[walker->leg + 1] : NULL;
        double left = hypot(greater(leg.left, 0), greater(fabs(leg.offset) - leg.play, 0));
        bool is_barred = next && next->is_exposed && walker->gait != GAIT_CROSSING;
        if (leg.left > (is_on_detour(walker) ? CORNER_PLAY : LEG_PLAY) || is_barred || (!next && left > AT_THE_DOOR)) {
            walker->left = isinf(walker->left) ? left : walker->left;
            bool gains = left < walker->left - HEADWAY;
            walker->left = gains ? left : walker->left;
            walker->stuck = gains || is_at_kerb ? 0 : walker->stuck + STEP_SECONDS;
            return;
        }
        walker->level = next ? next->level : walker->level;
        stride_begin_leg(walker, walker->leg + 1);
    }
}

void stride_take(Walking *walking, Walker *walker) {
    const Notice *notice = &walking->notices.items[walker - walking->walkers.items];
    if (walker->gait == GAIT_ASKING && !notice->is_refused && walker->is_out)
        walker->gait = GAIT_CROSSING;
    bool has_changed_mind = (int)(walker->stuck / CHANGE_OF_MIND) % 2;
    Perils perils = {walking->perils.items, notice->perils, (walker->gait == GAIT_CROSSING) == has_changed_mind,
                     is_on_detour(walker) ? 0 : PROBE};
    Vec2 move = choose_move(walking, walker, perils);
    walker->last_position = walker->position;
    walker->position = vec2_add(walker->position, move);
    walker->shooed = (Vec2){0, 0};
    double stride = vec2_length(move);
    if (stride > 0)
        walker->direction =
            vec2_unit(vec2_lerp(walker->direction, vec2_scale(move, 1 / stride), walker->distance > 0 ? TURNING : 1));
    walker->distance += stride;
    keep_time(walking, walker);
}

bool stride_is_at_blocked_goal(const Walking *walking, const Walker *walker) {
    Perils firm = {walking->perils.items, walking->notices.items[walker - walking->walkers.items].perils, false, 0};
    double clearance;
    return vec2_distance(walker->position, walker->goal.position) < AT_THE_DOOR &&
           peril_at(firm, walker->goal.position, &clearance);
}
