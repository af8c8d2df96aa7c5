#include "walk/crowding.h"

#define VIEW_LENGTH 2.5      /* m ahead, and */
#define VIEW_WIDTH 1.5       /* m to either side, in which it judges how dense the crowd is */
#define EDGE 0.2             /* m of footway beyond its play */
#define LEAST_PACE 0.05      /* share of its speed, so that the densest crowd still thins */
#define LEAST_ROAD_PACE 0.6  /* likewise, so that no crowd dawdles in the road */
#define NOTICE 1.6           /* m within which it steers for another */
#define CONTACT 0.42         /* m between the middles of two who touch */
#define SHYNESS 0.12         /* m over which the push of another fades to a third */
#define PUSH 1.2             /* at contact, beside its own will of 1 */
#define SIDESTEP 0.9         /* likewise, from one who is right in its way */
#define SHOULDERS 0.62       /* m beside its line within which another is in its way */
#define QUEUE_GAP 0.75       /* m behind one who stands at which it stops */
#define SAME_GOAL 2.0        /* m */
#define SQUEEZING 3.0        /* s without headway after which it squeezes by */
#define NARROW_SQUEEZING 0.8 /* s likewise, where there is no room to step aside */
#define LONGEST_JAM 12.0     /* s likewise, however slow the crowd is */
#define SLIDING_PLAY 0.002   /* m */
#define MOST_SWERVE 1.2      /* sideways over forwards */

enum { PACE_STEPS = 5, SLIDING_PASSES = 3 };

static Vec2 seen_from(const Walker *walker, Vec2 direction, const Walker *other) {
    Vec2 apart = vec2_subtract(other->position, walker->position);
    return (Vec2){vec2_dot(direction, apart), vec2_cross(direction, apart)};
}

static bool are_together(const Walker *walker, const Walker *other) {
    return other != walker && other->is_out && other->level == walker->level;
}

/* Half of the walker itself is in its view. */
static void set_pace(Walking *walking, Walker *walker, const Bearings *leg) {
    double offset = clamp(leg->offset, -leg->play, leg->play);
    double left = lesser(VIEW_WIDTH, leg->play + EDGE - offset);
    double right = lesser(VIEW_WIDTH, leg->play + EDGE + offset);
    cells_find(&walking->close,
               box_around(vec2_advance(walker->position, leg->direction, VIEW_LENGTH / 2), VIEW_LENGTH),
               &walking->found);
    int count = 0;
    array_each(index, &walking->found) {
        const Walker *other = &walking->walkers.items[*index];
        Vec2 seen = seen_from(walker, leg->direction, other);
        count += are_together(walker, other) && seen.x > 0 && seen.x < VIEW_LENGTH && seen.y < left && seen.y > -right;
    }
    double density = (count + 0.5) / (VIEW_LENGTH * (left + right));
    double least = walker->gait == GAIT_CROSSING ? LEAST_ROAD_PACE : LEAST_PACE;
    double share = count > 0 ? walking->rules.pace(walking->rules.context, walker, density) : 1;
    walker->pace = lesser(walker->tastes.speed * greater(share, least), FASTEST_WALKER);
}

/* 1 for the left of one who is so far to its left. Two who meet head on step to the same hand, if there is room. */
static double passing_hand(const Walking *walking, const Bearings *leg, double aside) {
    double kerb_hand = walking->traffic->map->left_hand ? 1 : -1;
    double hand = fabs(aside) < SHOULDERS / 4 ? kerb_hand : copysign(1, -aside);
    double theirs = leg->offset + aside;
    return hand * theirs + CONTACT > leg->play && hand * theirs > 0 ? -hand : hand;
}

/* How hard the others push it to the left. */
static double push_of(const Walking *walking, const Walker *walker, const Bearings *leg, Vec2 direction) {
    double push = 0;
    array_each(index, &walking->found) {
        const Walker *other = &walking->walkers.items[*index];
        if (!are_together(walker, other))
            continue;
        Vec2 seen = seen_from(walker, direction, other);
        double distance = vec2_length(seen);
        double away = distance > 0 ? -seen.y / distance : walker->id < other->id ? 1 : -1;
        if (distance < 2 * CONTACT)
            push += away * PUSH * exp((CONTACT - greater(distance, CONTACT)) / SHYNESS);
        double its_speed = vec2_dot(direction, vec2_subtract(other->position, other->last_position)) / STEP_SECONDS;
        double closing = clamp((walker->pace - its_speed) / walker->tastes.speed, 0, 1);
        if (seen.x > 0 && seen.x < NOTICE && fabs(seen.y) < SHOULDERS)
            push += passing_hand(walking, leg, seen.y) * SIDESTEP * closing;
    }
    return push;
}

static bool is_behind_stander(const Walking *walking, const Walker *walker, Vec2 direction, Gait gait) {
    array_each(index, &walking->found) {
        const Walker *other = &walking->walkers.items[*index];
        Vec2 seen = seen_from(walker, direction, other);
        bool has_same_end =
            gait != GAIT_STAYING || vec2_distance(other->goal.position, walker->goal.position) < SAME_GOAL;
        if (are_together(walker, other) && other->gait == gait && has_same_end && walker_speed(other) == 0 &&
            seen.x > 0 && vec2_length(seen) < QUEUE_GAP)
            return true;
    }
    return false;
}

/* It slides along anybody whom it would walk into. Returns the most that it has taken off the move for any one. */
static double slide(const Walking *walking, const Walker *walker, Vec2 *move) {
    double most = 0;
    array_each(index, &walking->found) {
        const Walker *other = &walking->walkers.items[*index];
        Vec2 apart = vec2_subtract(other->position, walker->position);
        if (!are_together(walker, other) || vec2_dot(apart, apart) > square(2 * CONTACT))
            continue;
        Vec2 towards = vec2_unit(apart);
        double excess = vec2_dot(towards, *move) - greater(vec2_length(apart) - CONTACT, 0);
        if (excess > 0)
            *move = vec2_advance(*move, towards, -excess);
        most = greater(most, excess);
    }
    return most;
}

/* Wedged between two, it stands. After a while it squeezes by, so that no crowd can lock. */
static Vec2 keep_off(const Walking *walking, const Walker *walker, Vec2 move) {
    if (walker->stuck * walker->pace > SQUEEZING * walker->tastes.speed || walker->stuck > LONGEST_JAM)
        return move;
    for (int pass = 0; pass < SLIDING_PASSES; pass++)
        if (slide(walking, walker, &move) < SLIDING_PLAY)
            return move;
    return (Vec2){0, 0};
}

Vec2 crowding_move(Walking *walking, Walker *walker, const Bearings *leg, Vec2 direction, double room) {
    if (walker_is_due(walking, walker, PACE_STEPS) || walker->distance == 0)
        set_pace(walking, walker, leg);
    double stride = lesser(walker->pace * STEP_SECONDS, room);
    cells_find(&walking->close, box_around(walker->position, NOTICE), &walking->found);
    if (walking->found.count <= 1)
        return vec2_scale(direction, stride);
    if (walker->gait == GAIT_WAITING && is_behind_stander(walking, walker, direction, GAIT_WAITING))
        return (Vec2){0, 0};
    double push = push_of(walking, walker, leg, direction);
    Vec2 way = vec2_rotate((Vec2){1, clamp(push, -MOST_SWERVE, MOST_SWERVE)}, direction);
    Vec2 move = vec2_scale(vec2_unit(way), stride);
    double sideways = vec2_cross(leg->direction, move);
    double kept = clamp(sideways, lesser(-leg->play - leg->offset, 0), greater(leg->play - leg->offset, 0));
    double forwards = copysign(sqrt(greater(square(stride) - square(kept), 0)), vec2_dot(leg->direction, move));
    move = vec2_rotate((Vec2){forwards, kept}, leg->direction);
    bool has_no_room = leg->play == 0 && walker->stuck > NARROW_SQUEEZING;
    return has_no_room ? move : keep_off(walking, walker, move);
}

bool crowding_meets_stayer(Walking *walking, const Walker *walker) {
    cells_find(&walking->close, box_around(walker->position, NOTICE), &walking->found);
    return is_behind_stander(walking, walker, vec2_unit(vec2_subtract(walker->goal.position, walker->position)),
                             GAIT_STAYING);
}
