/* Lane surfaces and lines that go on across a junction: through a bend or a change of profile, and along the main road
 * where others join it or leave it. */
#include "paint/markings.h"

#include "map/arm.h"
#include "map/junction.h"
#include "map/path_join.h"

#define FURTHEST_SHIFT 2.6  /* m that a lane or a line moves sideways */
#define STRAIGHT_ENOUGH 0.5 /* rad by which a main road may bend, and at which another may merge with it */
#define CROSSED_DASH 1.0    /* m, and as much between, of a solid line where traffic crosses it */

typedef struct {
    const Painter *painter;
    const Junction *junction;
    int level;
    const Arm *from, *to;
} Crossing;

/* A lane or a line as it is met on the way across a junction. */
typedef struct {
    const Lane *lane;
    bool is_line;
    double offset;
    Flow flows[2]; /* to the left and the right of a line; a lane has its own twice */
} Strand;

typedef ARRAY(Strand) StrandArray;

static Flow flow_seen(const Lane *lane, bool forward) {
    if (forward || lane->flow == FLOW_NONE || lane->flow == FLOW_BOTH)
        return lane->flow;
    return lane->flow == FLOW_FORWARD ? FLOW_BACKWARD : FLOW_FORWARD;
}

static StrandArray strands_of(const Map *map, const Arm *arm, bool arriving) {
    const Road *road = map_road(map, arm->road);
    const Profile *profile = road->profile;
    bool forward = arm_runs_forward(arm, arriving);
    double sign = forward ? 1 : -1;
    StrandArray strands = {0};
    if (!road_shows_lanes(map, road))
        return strands;
    array_each(lane, &profile->lanes) {
        Flow own = flow_seen(lane, forward);
        if (fabs(lane->offset) < profile->half_width && !surfaces_match(lane->surface, profile->surface))
            array_push(&strands, (Strand){lane, false, sign * lane->offset, {own, own}});
        if (lane->line.width <= 0 || lane == &array_last(&profile->lanes))
            continue;
        Flow next = flow_seen(lane + 1, forward);
        Strand line = {lane, true, sign * (lane->offset - lane->width / 2), {own, own}};
        line.flows[forward ? RIGHT : LEFT] = next;
        array_push(&strands, line);
    }
    return strands;
}

static bool strands_match(const Strand *one, const Strand *other) {
    if (one->is_line != other->is_line || one->flows[LEFT] != other->flows[LEFT] ||
        one->flows[RIGHT] != other->flows[RIGHT])
        return false;
    return one->is_line || surfaces_match(one->lane->surface, other->lane->surface);
}

static const Strand *nearest_match(const Strand *strand, const StrandArray *others) {
    const Strand *nearest = NULL;
    double least = FURTHEST_SHIFT;
    array_each(other, others) {
        double shift = fabs(other->offset - strand->offset);
        if (shift < least && strands_match(strand, other)) {
            nearest = other;
            least = shift;
        }
    }
    return nearest;
}

/* Traffic crosses a centre line to any other arm, and other lines only to an arm on their side. */
static bool is_crossed(const Crossing *crossing, const Strand *line) {
    const Junction *junction = crossing->junction;
    int count = junction->arms.count;
    int arms_on_right = (int)(crossing->to - crossing->from + count - 1) % count;
    int arms_on_left = count - 2 - arms_on_right;
    if ((line->flows[LEFT] | line->flows[RIGHT]) == FLOW_BOTH)
        return count > 2;
    return (line->offset > 0 ? arms_on_left : arms_on_right) > 0;
}

/* A crossed solid line is dashed, or left out if it moves so far that it would cut through a joining lane. */
static LineStyle line_across(const Crossing *crossing, const Strand *from, const Strand *to) {
    LineStyle line = from->lane->line;
    if (line.gap > 0 || !is_crossed(crossing, from))
        return line;
    if (fabs(from->offset - to->offset) > FURTHEST_SHIFT / 2)
        return (LineStyle){0};
    return (LineStyle){line.colour, line.width, CROSSED_DASH, CROSSED_DASH, line.source};
}

static void paint_strand(const Crossing *crossing, const Spine *spine, const Strand *from, const Strand *to) {
    const Painter *painter = crossing->painter;
    if (from->is_line) {
        paint_line(painter, crossing->level, spine, (Edge){from->offset, to->offset, 0},
                   line_across(crossing, from, to));
        return;
    }
    Edge left = {from->offset + from->lane->width / 2, to->offset + to->lane->width / 2, 0};
    Edge right = {left.start - from->lane->width, left.end - to->lane->width, 0};
    const Profile *profile = map_road(painter->map, crossing->from->road)->profile;
    fill_ribbon(lane_mesh(painter, crossing->level, profile, from->lane), spine, left, right,
                surface_ink(from->lane->surface));
}

static void paint_crossing(const Crossing *crossing) {
    const Map *map = crossing->painter->map;
    Path path = {0};
    if (!path_join(&path, pose_reversed(arm_mouth(map, crossing->from, 0)), arm_mouth(map, crossing->to, 0)))
        return;
    Spine spine = spine_drifting(&path, crossing->painter->layers->tolerance);
    StrandArray arriving = strands_of(map, crossing->from, true);
    StrandArray leaving = strands_of(map, crossing->to, false);
    array_each(strand, &arriving) {
        const Strand *match = nearest_match(strand, &leaving);
        if (match && nearest_match(match, &arriving) == strand)
            paint_strand(crossing, &spine, strand, match);
    }
    array_free(&arriving);
    array_free(&leaving);
    array_free(&spine);
    path_free(&path);
}

static bool arm_is_marked(const Junction *junction, const Arm *arm) {
    array_each(mark, &junction->marks)
        if (junction_arm_of(junction, mark->lane, true) == arm - junction->arms.items)
            return true;
    return false;
}

static bool runs_straight_through(const Junction *junction, const Track *turn) {
    return fabs(turn->angle) < STRAIGHT_ENOUGH && !arm_is_marked(junction, &junction->arms.items[turn->from_arm]) &&
           !arm_is_marked(junction, &junction->arms.items[turn->to_arm]);
}

static double narrower_half_width(const Map *map, const Track *turn) {
    return lesser(map_road(map, turn_entry(turn)->owner)->profile->half_width,
                  map_road(map, turn_exit(turn)->owner)->profile->half_width);
}

/* Of the straight ways between arms with no mark to wait at, one between the widest; NULL if there is none. */
static const Track *main_turn(const Map *map, const Junction *junction) {
    const Track *best = NULL;
    double best_score = -INFINITY;
    array_each(turn, &junction->turns) {
        double score = narrower_half_width(map, *turn) - fabs((*turn)->angle);
        if (score > best_score && runs_straight_through(junction, *turn)) {
            best = *turn;
            best_score = score;
        }
    }
    return best;
}

/* It is not if traffic may come across it from an arm that has no mark either. */
static bool is_main_road(const Junction *junction, const Track *through) {
    array_each(turn, &junction->turns) {
        int arm = (*turn)->from_arm;
        if (arm == through->from_arm || arm == through->to_arm || arm_is_marked(junction, &junction->arms.items[arm]))
            continue;
        bool joins = (*turn)->to_arm == through->to_arm || (*turn)->to_arm == through->from_arm;
        if (!joins || fabs((*turn)->angle) > 2 * STRAIGHT_ENOUGH)
            return false;
    }
    return true;
}

void paint_road_through(const Painter *painter, const Junction *junction, int level) {
    const Arm *arms = junction->arms.items;
    if (junction_has_own_shape(junction))
        return;
    if (junction->arms.count == 2) {
        paint_crossing(&(Crossing){painter, junction, level, &arms[0], &arms[1]});
        return;
    }
    const Track *through = main_turn(painter->map, junction);
    if (through && is_main_road(junction, through))
        paint_crossing(&(Crossing){painter, junction, level, &arms[through->from_arm], &arms[through->to_arm]});
}
