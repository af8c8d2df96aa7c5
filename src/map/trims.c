/* How much of each road a junction takes: enough to clear the other arms, round the kerbs and let every turn be made.
 */
#include "map/arm.h"
#include "map/derive.h"
#include "map/path_join.h"

#define SAMPLE_STEP 0.5        /* m */
#define LONGEST_OVERLAP 28.0   /* m of two roads side by side that can count as their junction */
#define LONGEST_NEED 24.0      /* m */
#define SHARPEST_EASED 2.6     /* rad; a sharper turn is made only if it fits as things are */
#define NEARLY_STRAIGHT 0.5    /* rad */
#define LONGEST_KERB 1.25      /* a kerb's tangent over its radius */
#define LOOP_TRIM 9.0          /* m, which puts a turning loop about the road's last node */
#define TAPER_ACCELERATION 2.0 /* m/s2 sideways where lanes shift */
#define LONGEST_TAPER 14.0     /* m on each side */
#define TAPER_SHARE 0.2        /* of a road, so that a short one keeps room to stand on */
#define BEARING_REACH 12.0     /* m along an arm at which its bearing from the junction is taken */
#define BEND_SHARE 0.8         /* of a road, the most that a chosen radius may take */
#define RADIUS_MARGIN 1.01

enum { MOST_GROWTH_STEPS = 40, EASING_PASSES = 2 };

static double arm_length(const Map *map, const Arm *arm) {
    return map_road(map, arm->road)->centre.length;
}

static const Profile *arm_profile(const Map *map, const Arm *arm) {
    return map_road(map, arm->road)->profile;
}

static double bearing(const Map *map, const Junction *junction, const Arm *arm) {
    Pose pose = arm_pose(map, arm, lesser(BEARING_REACH, arm_length(map, arm) / 2), 0);
    return vec2_angle(vec2_subtract(pose.position, junction->centre));
}

static void insert_arm(const Map *map, Junction *junction, Arm arm) {
    double own = bearing(map, junction, &arm);
    int index = junction->arms.count;
    while (index > 0 && bearing(map, junction, &junction->arms.items[index - 1]) > own)
        index--;
    array_insert(&junction->arms, index, arm);
}

static void find_arms(const Map *map, Junction *junction, Entity node) {
    array_each(entity, &map_node(map, node)->roads) {
        const Road *road = map_road(map, *entity);
        for (int end = START; end <= END; end++)
            if (road->profile->users && !road->absorbed && entity_equal(road->nodes[end], node))
                insert_arm(map, junction, (Arm){.road = *entity, .end = end, .needed = LEAST_TRIM});
    }
}

static void gather_nodes(const Map *map, Junction *junction) {
    junction->centre = (Vec2){0, 0};
    junction->control = map_node(map, junction->nodes.items[0])->control;
    array_each(entity, &junction->nodes) {
        const Node *node = map_node(map, *entity);
        junction->centre = vec2_advance(junction->centre, node->position, 1.0 / junction->nodes.count);
        if (node->control.precedence > junction->control.precedence)
            junction->control = node->control;
    }
    array_clear(&junction->arms);
    array_each(entity, &junction->nodes)
        find_arms(map, junction, *entity);
}

static bool arm_covers(const Map *map, const Arm *arm, Vec2 point) {
    const Road *road = map_road(map, arm->road);
    double length = road->centre.length;
    double reach =
        lesser(entity_equal(road_junction(map, road, START), road_junction(map, road, END)) ? length / 2 : length,
               2 * LONGEST_OVERLAP);
    double from = arm->end == START ? 0 : length - reach;
    Pose nearest = path_pose(&road->centre, path_nearest(&road->centre, point, from, from + reach), 0);
    Vec2 relative = vec2_subtract(point, nearest.position);
    return fabs(vec2_dot(nearest.direction, relative)) < LEAST_TRIM / 2 &&
           vec2_length(relative) < road->profile->half_width;
}

/* How far out the arm's carriageway is first clear of the other's. */
static double overlap(const Map *map, const Arm *arm, const Arm *other) {
    double half_width = arm_profile(map, arm)->half_width;
    double furthest = lesser(LONGEST_OVERLAP, arm_length(map, arm));
    double distance = LEAST_TRIM;
    while (distance < furthest) {
        Pose pose = arm_pose(map, arm, distance, 0);
        if (!arm_covers(map, other, pose_beside(pose, half_width).position) &&
            !arm_covers(map, other, pose_beside(pose, -half_width).position) && !arm_covers(map, other, pose.position))
            break;
        distance += SAMPLE_STEP;
    }
    return distance;
}

static double kerb_tangent(const Map *map, const Arm *arm, const Arm *other) {
    double radius = (arm_profile(map, arm)->corner_radius + arm_profile(map, other)->corner_radius) / 2;
    double turn = vec2_turn(pose_reversed(arm_pose(map, arm, 0, 0)).direction, arm_pose(map, other, 0, 0).direction);
    return radius * lesser(tan(fabs(turn) / 2), LONGEST_KERB);
}

static void clear_other_arms(const Map *map, Junction *junction) {
    array_each(arm, &junction->arms) {
        arm->wanted = LEAST_TRIM;
        array_each(other, &junction->arms)
            if (other != arm)
                arm->wanted = greater(arm->wanted, overlap(map, arm, other) + kerb_tangent(map, arm, other));
        arm->wanted = lesser(arm->wanted, arm_length(map, arm));
    }
}

static void link_poses(const Map *map, const Junction *junction, const Link *link, Pose *entry, Pose *exit) {
    const Arm *from = &junction->arms.items[link->from_arm];
    const Arm *to = &junction->arms.items[link->to_arm];
    *entry = arm_lane_pose(map, from, link->from_lane, lesser(from->needed, arm_length(map, from)), true);
    *exit = arm_lane_pose(map, to, link->to_lane, lesser(to->needed, arm_length(map, to)), false);
}

static double link_radius(const Map *map, const Junction *junction, const Link *link) {
    return lesser(body_design_radius(arm_lane(map, &junction->arms.items[link->from_arm], link->from_lane)->design),
                  body_design_radius(arm_lane(map, &junction->arms.items[link->to_arm], link->to_lane)->design));
}

/* A plain corner says which side lacks room; any other shape takes a little from both. */
static void grow(Arm *from, Arm *to, Corner corner, double radius) {
    double tangent = RADIUS_MARGIN * radius * tan(fabs(corner.angle) / 2);
    bool plain = fabs(corner.angle) > NEARLY_STRAIGHT && lesser(corner.before, corner.after) < tangent;
    from->needed += plain ? clamp(tangent - corner.before, 0, 4 * SAMPLE_STEP) : SAMPLE_STEP;
    to->needed += plain ? clamp(tangent - corner.after, 0, 4 * SAMPLE_STEP) : SAMPLE_STEP;
}

/* Outgrowing a road is no failure, for the road is then absorbed. */
static void ease_link(const Map *map, Junction *junction, const Link *link) {
    Arm *from = &junction->arms.items[link->from_arm];
    Arm *to = &junction->arms.items[link->to_arm];
    double before[2] = {from->needed, to->needed};
    double radius = RADIUS_MARGIN * link_radius(map, junction, link);
    for (int step = 0; step < MOST_GROWTH_STEPS && greater(from->needed, to->needed) < LONGEST_NEED; step++) {
        Pose entry;
        Pose exit;
        link_poses(map, junction, link, &entry, &exit);
        if (path_join_radius(entry, exit) >= radius)
            return;
        Corner corner = path_corner(entry, exit);
        if (fabs(corner.angle) > SHARPEST_EASED)
            break;
        if (from->needed >= arm_length(map, from) || to->needed >= arm_length(map, to))
            return;
        grow(from, to, corner, radius);
    }
    from->needed = before[0];
    to->needed = before[1];
}

/* Where one road runs on into another, lanes and kerbs shift sideways gently enough for its speed. */
static void taper(const Map *map, Junction *junction) {
    Arm *arms = junction->arms.items;
    double shift = fabs(arm_profile(map, &arms[0])->half_width - arm_profile(map, &arms[1])->half_width);
    double speed = lesser(map_road(map, arms[0].road)->speed_limit, map_road(map, arms[1].road)->speed_limit);
    double length = lesser(speed * sqrt(shift / TAPER_ACCELERATION), LONGEST_TAPER);
    array_each(arm, &junction->arms)
        arm->wanted = greater(arm->wanted, lesser(length, TAPER_SHARE * arm_length(map, arm)));
}

/* A lane's turn there is one arc, so the trims set its radius. */
static void widen_bend(const Map *map, Junction *junction, double radius) {
    Arm *arms = junction->arms.items;
    Vec2 arriving = pose_reversed(arm_pose(map, &arms[0], 0, 0)).direction;
    double tangent = radius * tan(fabs(vec2_turn(arriving, arm_pose(map, &arms[1], 0, 0).direction)) / 2);
    tangent = lesser(tangent, BEND_SHARE * lesser(arm_length(map, &arms[0]), arm_length(map, &arms[1])));
    array_each(arm, &junction->arms)
        arm->wanted = greater(arm->wanted, tangent);
}

void junction_measure(Map *map, Junction *junction) {
    gather_nodes(map, junction);
    clear_other_arms(map, junction);
    junction_plan_links(map, junction);
    for (int pass = 0; pass < EASING_PASSES; pass++)
        array_each(link, &junction->links)
            if (!link->spare)
                ease_link(map, junction, link);
    if (junction->arms.count == 2) {
        taper(map, junction);
        widen_bend(map, junction, map_node(map, junction->nodes.items[0])->radius);
    }
    if (junction->arms.count == 1 && junction->links.count > 0)
        junction->arms.items[0].wanted = LOOP_TRIM;
    array_each(arm, &junction->arms) {
        arm->needed = greater(arm->needed, junction->control.setback);
        arm->wanted = greater(arm->wanted, arm->needed);
    }
}
