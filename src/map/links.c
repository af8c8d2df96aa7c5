/* Which lane leads to which across a junction, worked out for each group of users on its own.
 * Lanes and exits are ordered from the far side to the kerb, so both driving sides share the code. */
#include "map/arm.h"
#include "map/bans.h"
#include "map/derive.h"

#define THROUGH_ANGLE 0.7 /* rad */
#define U_TURN_ANGLE 2.6  /* rad */

typedef struct {
    int lanes[MOST_LANES_ONE_WAY]; /* indices in the profile */
    int count;
} LaneList;

typedef struct {
    int arm;
    double angle; /* towards the far side */
    LaneList lanes;
    unsigned served; /* a bit for each entering lane that leads to it */
} Exit;

typedef struct {
    const Map *map;
    Junction *junction;
    Users user;
    int arm;
    LaneList lanes;
    ARRAY(Exit) exits;
    int main_exit; /* -1 where the road does not go on */
} Approach;

static Arm *arm_at(const Approach *approach, int index) {
    return &approach->junction->arms.items[index];
}

static LaneList lanes_for(const Approach *approach, int arm_index, bool arriving) {
    const Arm *arm = arm_at(approach, arm_index);
    const Profile *profile = map_road(approach->map, arm->road)->profile;
    bool forward = arm_runs_forward(arm, arriving);
    LaneList list = {0};
    for (int i = 0; i < profile->lanes.count; i++) {
        int index = forward != approach->map->left_hand ? i : profile->lanes.count - 1 - i;
        const Lane *lane = &profile->lanes.items[index];
        if (lane_runs(lane, forward) && (lane->users & approach->user))
            list.lanes[list.count++] = index;
    }
    return list;
}

static void add_link(const Approach *approach, int from_lane, int to_arm, int to_lane, bool spare) {
    array_each(link, &approach->junction->links) {
        if (link->from_arm != approach->arm || link->from_lane != from_lane || link->to_arm != to_arm ||
            link->to_lane != to_lane)
            continue;
        link->users |= approach->user;
        link->spare = link->spare && spare;
        return;
    }
    array_push(&approach->junction->links, (Link){approach->arm, from_lane, to_arm, to_lane, approach->user, spare});
}

/* A U-turn is taken towards the side on which its exit lies. */
static double exit_angle(const Approach *approach, int to_arm) {
    const Arm *from = arm_at(approach, approach->arm);
    const Arm *to = arm_at(approach, to_arm);
    Pose entry = pose_reversed(arm_pose(approach->map, from, from->wanted, 0));
    Pose exit = arm_pose(approach->map, to, to->wanted, 0);
    double angle = vec2_turn(entry.direction, exit.direction);
    if (fabs(angle) > U_TURN_ANGLE)
        angle = copysign(angle, vec2_cross(entry.direction, vec2_subtract(exit.position, entry.position)));
    return approach->map->left_hand ? -angle : angle;
}

static void find_exits(Approach *approach, const Users *allowed) {
    for (int arm = 0; arm < approach->junction->arms.count; arm++) {
        if (!(allowed[arm] & approach->user))
            continue;
        Exit exit = {.arm = arm, .angle = exit_angle(approach, arm), .lanes = lanes_for(approach, arm, false)};
        int index = approach->exits.count;
        while (index > 0 && approach->exits.items[index - 1].angle < exit.angle)
            index--;
        array_insert(&approach->exits, index, exit);
    }
}

/* Of the exits roughly ahead, the one with most lanes; then the straightest. */
static int find_main_exit(const Approach *approach) {
    int best = approach->exits.count == 1 ? 0 : -1;
    double best_score = -INFINITY;
    for (int i = 0; i < approach->exits.count; i++) {
        const Exit *exit = &approach->exits.items[i];
        double score = lesser(exit->lanes.count, approach->lanes.count) - fabs(exit->angle);
        if (fabs(exit->angle) < THROUGH_ANGLE && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static unsigned lane_range(int first, int count) {
    return ((1U << count) - 1) << first;
}

static bool turns_back(const Exit *exit) {
    return fabs(exit->angle) > U_TURN_ANGLE;
}

/* The main exit takes as many lanes as it has. Lanes to spare go to the turns, the far one first. */
static void serve_by_count(Approach *approach) {
    int count = approach->lanes.count;
    int main_exit = approach->main_exit;
    int far = (count + 1) / 2;
    int near = far;
    if (main_exit >= 0) {
        int through = (int)lesser(count, approach->exits.items[main_exit].lanes.count);
        bool far_turn = main_exit > 0 && !turns_back(&approach->exits.items[main_exit - 1]);
        bool near_turn = main_exit < approach->exits.count - 1 && !turns_back(&approach->exits.items[main_exit + 1]);
        far = !far_turn ? 0 : near_turn ? (count - through + 1) / 2 : count - through;
        near = near_turn ? count - through - far : 0;
        approach->exits.items[main_exit].served = lane_range(far, count - far - near);
    }
    for (int i = 0; i < approach->exits.count; i++) {
        Exit *exit = &approach->exits.items[i];
        if (i == main_exit)
            continue;
        bool is_far = main_exit >= 0 ? i < main_exit : exit->angle > 0;
        int share = (int)clamp(is_far ? far : near, 1, exit->lanes.count);
        exit->served = lane_range(is_far ? 0 : count - share, share);
    }
}

static unsigned arrow_of(const Approach *approach, int index) {
    const Exit *exit = &approach->exits.items[index];
    if (index == approach->main_exit)
        return ARROW_THROUGH;
    bool is_far = approach->main_exit >= 0 ? index < approach->main_exit : exit->angle > 0;
    return is_far != approach->map->left_hand ? ARROW_LEFT : ARROW_RIGHT;
}

/* Arrows count only if every exit has one: they often speak of a junction further on. */
static bool serve_by_arrows(Approach *approach) {
    bool any_arrow = false;
    for (int i = 0; i < approach->exits.count; i++) {
        Exit *exit = &approach->exits.items[i];
        for (int lane = 0; lane < approach->lanes.count; lane++) {
            unsigned arrows =
                arm_lane(approach->map, arm_at(approach, approach->arm), approach->lanes.lanes[lane])->arrows;
            any_arrow = any_arrow || arrows;
            if ((arrows ? arrows : ARROW_THROUGH) & arrow_of(approach, i))
                exit->served |= 1U << lane;
        }
        if (!exit->served)
            return false;
    }
    return any_arrow;
}

/* A lane with nowhere to go but back joins the nearest lane that has somewhere, on its straightest way. */
static void serve_leftovers(Approach *approach) {
    for (int lane = 0; lane < approach->lanes.count; lane++) {
        Exit *best = NULL;
        double least = INFINITY;
        array_each(exit, &approach->exits)
            for (int other = 0; other < approach->lanes.count; other++) {
                double cost =
                    (abs(other - lane) + (turns_back(exit) ? MOST_LANES_ONE_WAY : 0)) * M_PI + fabs(exit->angle);
                if ((exit->served >> other & 1) && cost < least) {
                    best = exit;
                    least = cost;
                }
            }
        if (best)
            best->served |= 1U << lane;
    }
}

/* How far out of line a lane is with one that it might lead to. */
static double misfit(const Approach *approach, int from_lane, const Exit *exit, int to_lane) {
    const Arm *from = arm_at(approach, approach->arm);
    const Arm *to = arm_at(approach, exit->arm);
    Pose entry = arm_lane_pose(approach->map, from, from_lane, from->wanted, true);
    Pose leaving = arm_lane_pose(approach->map, to, to_lane, to->wanted, false);
    Vec2 middle = vec2_unit(vec2_add(entry.direction, leaving.direction));
    return fabs(vec2_cross(middle, vec2_subtract(leaving.position, entry.position)));
}

static int shifted(int index, int shift, const Exit *exit) {
    return (int)clamp(index + shift, 0, exit->lanes.count - 1);
}

/* Other traffic that joins from the kerb side or the far side keeps that side of the exit to itself. */
static int joining_side(const Approach *approach, const Exit *exit) {
    const Arm *own = arm_at(approach, approach->arm);
    Pose entry = pose_reversed(arm_pose(approach->map, own, own->wanted, 0));
    int side = 0;
    for (int i = 0; i < approach->junction->arms.count; i++) {
        const Arm *other = arm_at(approach, i);
        Pose theirs = pose_reversed(arm_pose(approach->map, other, other->wanted, 0));
        if (i == approach->arm || i == exit->arm || lanes_for(approach, i, true).count == 0 ||
            fabs(vec2_turn(entry.direction, theirs.direction)) > THROUGH_ANGLE)
            continue;
        bool on_left = vec2_cross(entry.direction, vec2_subtract(theirs.position, entry.position)) > 0;
        side += on_left != approach->map->left_hand ? -1 : 1;
    }
    return side;
}

/* By how many lanes the exit's are counted on from the entering ones. */
static int best_shift(const Approach *approach, const LaneList *from, const Exit *exit) {
    int spare = exit->lanes.count - from->count;
    if (fabs(exit->angle) > THROUGH_ANGLE && approach->exits.count > 1)
        return exit->angle > 0 ? 0 : spare;
    int side = spare > 0 ? joining_side(approach, exit) : 0;
    if (side != 0)
        return side > 0 ? 0 : spare;
    int best = 0;
    double least = INFINITY;
    for (int shift = spare < 0 ? spare : 0; shift <= (spare > 0 ? spare : 0); shift++) {
        double total = -1e-3 * shift;
        for (int i = 0; i < from->count; i++)
            total += misfit(approach, from->lanes[i], exit, exit->lanes.lanes[shifted(i, shift, exit)]);
        if (total < least) {
            best = shift;
            least = total;
        }
    }
    return best;
}

/* Lanes pair off in order. The outermost also fan out to the exit's other lanes, unless those are another stream's. */
static void link_exit(const Approach *approach, const Exit *exit) {
    LaneList from = {0};
    for (int lane = 0; lane < approach->lanes.count; lane++)
        if (exit->served >> lane & 1)
            from.lanes[from.count++] = approach->lanes.lanes[lane];
    int shift = best_shift(approach, &from, exit);
    for (int i = 0; i < from.count; i++)
        add_link(approach, from.lanes[i], exit->arm, exit->lanes.lanes[shifted(i, shift, exit)], turns_back(exit));
    if (fabs(exit->angle) < THROUGH_ANGLE && joining_side(approach, exit) != 0)
        return;
    for (int i = 0; i < exit->lanes.count; i++)
        add_link(approach, from.lanes[(int)clamp(i - shift, 0, from.count - 1)], exit->arm, exit->lanes.lanes[i], true);
}

static bool is_edge(const Approach *approach) {
    array_each(node, &approach->junction->nodes)
        if (map_node(approach->map, *node)->edge)
            return true;
    return false;
}

/* Whether the road goes on for vehicles of this size, though perhaps only for other users. */
static bool goes_on(const Approach *approach, const Users *allowed) {
    Body own = arm_lane(approach->map, arm_at(approach, approach->arm), approach->lanes.lanes[0])->design;
    for (int arm = 0; arm < approach->junction->arms.count; arm++)
        array_each(lane, &map_road(approach->map, arm_at(approach, arm)->road)->profile->lanes)
            if (lane->users & allowed[arm] && lane_runs(lane, arm_runs_forward(arm_at(approach, arm), false)) &&
                lane->design.front >= own.front)
                return true;
    return false;
}

static void link_turning_loop(const Approach *approach) {
    LaneList back = lanes_for(approach, approach->arm, false);
    if (back.count == 0 || is_edge(approach))
        return;
    for (int i = 0; i < approach->lanes.count || i < back.count; i++)
        add_link(approach, approach->lanes.lanes[(int)lesser(i, approach->lanes.count - 1)], approach->arm,
                 back.lanes[(int)lesser(i, back.count - 1)], true);
}

static void link_approach(Approach *approach, const Users *allowed) {
    approach->lanes = lanes_for(approach, approach->arm, true);
    if (approach->lanes.count == 0)
        return;
    array_clear(&approach->exits);
    find_exits(approach, allowed);
    if (approach->exits.count == 0) {
        if (!goes_on(approach, allowed))
            link_turning_loop(approach);
        return;
    }
    approach->main_exit = find_main_exit(approach);
    if (!serve_by_arrows(approach))
        serve_by_count(approach);
    serve_leftovers(approach);
    array_each(exit, &approach->exits)
        link_exit(approach, exit);
}

void junction_plan_links(const Map *map, Junction *junction) {
    array_clear(&junction->links);
    Users *allowed = NEW_MANY(Users, junction->arms.count);
    Approach approach = {.map = map, .junction = junction};
    for (approach.arm = 0; approach.arm < junction->arms.count; approach.arm++) {
        bans_find_exits(map, junction, approach.arm, allowed);
        Users present = map_road(map, arm_at(&approach, approach.arm)->road)->profile->users;
        for (; present; present &= present - 1) {
            approach.user = present & -present;
            link_approach(&approach, allowed);
        }
    }
    array_free(&approach.exits);
    free(allowed);
}
