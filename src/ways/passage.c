#include "ways/passage.h"

#include "map/path_join.h"

#define CORNER_CUT 0.3     /* m by which it would like to miss the joint between two roads */
#define LONGEST_EASING 2.0 /* wheelbases to each side of that */
#define EASY_RADIUS 600.0  /* m; no kink needs a gentler bend */
#define RAIL_TAPER 20.0    /* m along for each metre that it moves across */
#define WATER_TAPER 7.0
#define MOST_OF_ROAD 0.45 /* that the easing at one of its ends may take */
#define SAME_PLACE 0.05   /* m */
#define LEAST_RUN 1.0     /* m between two halts */
#define SHORTEST_BASE 1.0 /* m between two bogies */

/* Where one road's line is left, and the next one's joined, in metres from their joint. */
typedef struct {
    double before, after;
} Easing;

static double offset_on(const Map *map, const Rig *rig, Hop hop) {
    return hop_offset(map, map_road(map, hop.road), hop.forward, rig);
}

/* A kink is rounded. A move across is made where there is room for it: on the road whose line is further from its
 * middle. */
static Easing easing_between(const Map *map, const Rig *rig, Hop from, Hop to) {
    Pose leaving = hop_pose(map_road(map, from.road), from.forward, from.to, 0);
    Pose joining = hop_pose(map_road(map, to.road), to.forward, to.from, 0);
    double turn = fabs(vec2_turn(leaving.direction, joining.direction));
    double slope = rig->floats ? WATER_TAPER : RAIL_TAPER;
    double length = lesser(turn * EASY_RADIUS / 2, rig->floats ? rig->wheelbase : LONGEST_EASING * rig->wheelbase);
    length = lesser(length, greater(CORNER_CUT / tan(turn / 4 + 1e-9), rig->wheelbase));
    length = greater(length, LEAST_RUN + vec2_distance(leaving.position, joining.position) * slope / 2);
    double offsets[] = {offset_on(map, rig, from), offset_on(map, rig, to)};
    double taper = greater(fabs(offsets[0] - offsets[1]) * slope, length);
    Easing easing = fabs(offsets[0]) > fabs(offsets[1]) ? (Easing){taper, length} : (Easing){length, taper};
    return (Easing){lesser(easing.before, MOST_OF_ROAD * (from.to - from.from)),
                    lesser(easing.after, MOST_OF_ROAD * (to.to - to.from))};
}

static void join_to(Path *path, Pose to) {
    Pose from = path_pose(path, path->length, 0);
    Vec2 chord = vec2_subtract(to.position, from.position);
    if (!path_join(path, from, to))
        path_append(path, (Pose){from.position, vec2_unit(chord)}, vec2_length(chord), 0);
}

static void add_stint(const Map *map, Passage *passage, Hop hop, double first_trim, double last_trim) {
    const Road *road = map_road(map, hop.road);
    double offset = offset_on(map, map_rig(map, passage->rig), hop);
    double length = road->centre.length;
    double from = hop.from + first_trim;
    double to = hop.to - last_trim;
    Path piece = hop.forward ? path_parallel(&road->centre, from, to, offset)
                             : path_parallel(&road->centre, length - to, length - from, -offset);
    if (!hop.forward)
        path_reverse(&piece);
    if (passage->path.length > 0)
        join_to(&passage->path, hop_pose(road, hop.forward, from, offset));
    Stint stint = {hop.road, hop.forward, passage->path.length - first_trim, road->level,
                   .speed_limit = road->speed_limit};
    for (int i = 0; i < STINT_MARKS; i++)
        stint.marks[i] = path_pose(&road->centre, length * (i + 0.5) / STINT_MARKS, 0).position;
    array_push(&passage->stints, stint);
    array_each(segment, &piece.segments)
        path_append(&passage->path, segment->start, segment->length, segment->curvature);
    path_free(&piece);
}

static void place_halts(const Map *map, Passage *passage, const HopArray *hops, const Vec2 *points) {
    const Path *path = &passage->path;
    double length = convoy_length(map, passage);
    for (int i = 0; i < hops->count; i++) {
        double from = clamp(passage->stints.items[i].from, 0, path->length);
        double to = i + 1 < hops->count ? clamp(passage->stints.items[i + 1].from, from, path->length) : path->length;
        while (passage->halts.count < hops->items[i].halts) {
            double least = passage->halts.count > 0 ? array_last(&passage->halts) + LEAST_RUN : length;
            double nose = path_nearest(path, points[passage->halts.count], from, to) + length / 2;
            array_push(&passage->halts, greater(nose, least));
        }
    }
    double most = path->length;
    for (int i = passage->halts.count - 1; i >= 0; i--) {
        passage->halts.items[i] = lesser(passage->halts.items[i], most);
        most = passage->halts.items[i] - LEAST_RUN;
    }
}

/* Leaves just what a convoy covers. */
static void trim(Passage *passage, double from) {
    Path used = path_parallel(&passage->path, from, array_last(&passage->halts), 0);
    path_free(&passage->path);
    passage->path = used;
    array_each(halt, &passage->halts)
        *halt -= from;
    array_each(stint, &passage->stints)
        stint->from -= from;
}

bool passage_lay(const Map *map, Passage *passage, const HopArray *hops, const Vec2 *points) {
    double first_trim = 0;
    for (int i = 0; i < hops->count; i++) {
        Easing easing = {0};
        if (i + 1 < hops->count)
            easing = easing_between(map, map_rig(map, passage->rig), hops->items[i], hops->items[i + 1]);
        add_stint(map, passage, hops->items[i], first_trim, easing.before);
        first_trim = easing.after;
    }
    place_halts(map, passage, hops, points);
    double start = passage->halts.items[0] - convoy_length(map, passage);
    if (start >= 0)
        trim(passage, start);
    return start >= 0;
}

static bool stints_equal(const Stint *a, const Stint *b) {
    bool equal = entity_equal(a->road, b->road) && a->forward == b->forward && a->from == b->from &&
                 a->level == b->level && a->speed_limit == b->speed_limit;
    for (int i = 0; i < STINT_MARKS; i++)
        equal = equal && vec2_equal(a->marks[i], b->marks[i]);
    return equal;
}

bool passages_equal(const Passage *a, const Passage *b) {
    const Handling *own = &a->handling;
    const Handling *other = &b->handling;
    bool equal = a->kind == b->kind && a->rig == b->rig && a->stints.count == b->stints.count &&
                 a->halts.count == b->halts.count && own->acceleration == other->acceleration &&
                 own->braking == other->braking && own->bend_acceleration == other->bend_acceleration &&
                 own->top_speed == other->top_speed &&
                 vec2_equal(path_pose(&a->path, 0, 0).position, path_pose(&b->path, 0, 0).position);
    for (int i = 0; equal && i < a->stints.count; i++)
        equal = stints_equal(&a->stints.items[i], &b->stints.items[i]);
    for (int i = 0; equal && i < a->halts.count; i++)
        equal = a->halts.items[i] == b->halts.items[i];
    return equal;
}

void passage_free(Passage *passage) {
    path_free(&passage->path);
    array_free(&passage->stints);
    array_free(&passage->halts);
    array_free(&passage->patches);
    array_free(&passage->blocks);
}

const Stint *passage_stint_at(const Passage *passage, double distance) {
    int low = 0;
    int high = passage->stints.count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (passage->stints.items[middle].from <= distance)
            low = middle;
        else
            high = middle - 1;
    }
    return &passage->stints.items[low];
}

int passage_level(const Passage *passage, double from, double to) {
    int level = 0;
    const Stint *last = passage_stint_at(passage, to);
    for (const Stint *stint = passage_stint_at(passage, from); stint <= last; stint++)
        level = abs(stint->level) > abs(level) ? stint->level : level;
    return level;
}

static bool is_intact(const Map *map, const Rig *rig, const Stint *stint) {
    for (int i = 0; i < STINT_MARKS; i++) {
        Entity heir = stint->road;
        double share = (i + 0.5) / STINT_MARKS;
        map_follow_heirs(map, &heir, &share);
        const Road *road = ecs_get(map->roads, heir);
        if (!road || road->level != stint->level || isnan(hop_offset(map, road, true, rig)))
            return false;
        double nearest = path_nearest(&road->centre, stint->marks[i], 0, road->centre.length);
        if (vec2_distance(path_pose(&road->centre, nearest, 0).position, stint->marks[i]) > SAME_PLACE)
            return false;
    }
    return true;
}

double passage_break(const Map *map, const Passage *passage, double from) {
    for (const Stint *stint = passage_stint_at(passage, from); stint <= &array_last(&passage->stints); stint++)
        if (!is_intact(map, map_rig(map, passage->rig), stint))
            return greater(stint->from, from);
    return INFINITY;
}

double rig_bogie_lag(const Rig *rig, int part) {
    double lag = rig->unit.front;
    for (int i = 0; i < part; i++)
        lag += rig->trailers.items[i].drawbar - rig->trailers.items[i].hitch;
    return lag;
}

/* A carriage's front bogie is as far from its nose as the rear one is from its tail. */
int passage_parts(const Map *map, const Passage *passage, double nose, Part parts[MOST_BODIES]) {
    const Rig *rig = map_rig(map, passage->rig);
    for (int i = 0; i <= rig->trailers.count; i++) {
        Body body = rig_part(rig, i);
        double rear = nose - rig_bogie_lag(rig, i);
        double base = greater(i == 0 ? rig->wheelbase : body.front - body.back, SHORTEST_BASE);
        Vec2 position = path_pose(&passage->path, rear, 0).position;
        Vec2 chord = vec2_subtract(path_pose(&passage->path, rear + base, 0).position, position);
        parts[i] = (Part){.pose = {position, vec2_unit(chord)},
                          .body = body,
                          .level = passage_level(passage, rear - body.back, rear + body.front)};
    }
    return rig->trailers.count + 1;
}
