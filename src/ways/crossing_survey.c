/* Finding where passages meet streets, from geometry alone. */
#include "ways/crossings.h"

#include "map/places.h"
#include "map/zones.h"
#include "ways/patches.h"

#define TRACK_REACH 8.0     /* m from a track that its traffic may cover */
#define HEAD_ON (-0.5)      /* the cosine of the angle between a track and a passage */
#define BARRIER_REACH 40.0  /* m before a sill within which a gate is that sill's */
#define NOSE_TO_BARRIER 0.8 /* m */

/* In patches. */
enum {
    VERGE = 2,             /* beyond the carriageway on each side, for the pavements */
    LONGEST_GAP = 6,       /* within one crossing */
    LONGEST_CROSSING = 30, /* anything longer runs along the street */
    PIECE = 12,            /* of such a street that is closed at a time */
    QUEUE = 30,            /* that oncoming traffic may stand back from one piece into another */
};

/* A patch, and the distances on a track at which its everyday vehicle touches that, anywhere across the lane. */
typedef struct {
    int track, patch;
    Place where;
} Touch;

typedef struct {
    Ways *ways;
    Map *map;
    Passage *passage;
    ARRAY(Touch) touches; /* by track, and then by patch */
    ARRAY(uint8_t) marks; /* by patch */
} Survey;

enum { TOUCHED = 1, ONCOMING = 2 };

static void touch_track(Survey *survey, const Track *track, Sweep *sweep) {
    Body body = survey->map->bodies.items[track->design];
    body.width = greater(body.width, track->width);
    Box reach = box_grow(track->bounds, sweep_reach(body));
    sweep_make(sweep, &track->path, body, reach);
    for (int i = 0; i < survey->passage->patches.count; i++) {
        const Patch *patch = &survey->passage->patches.items[i];
        Place where;
        if (!box_overlaps(survey->passage->blocks.items[i / PATCHES_IN_BLOCK], reach) ||
            !sweep_touches(sweep, &patch->slab, &where) ||
            !(patch_is_on_level(patch, track_level(track, where.from)) ||
              patch_is_on_level(patch, track_level(track, where.to))))
            continue;
        Vec2 direction = path_pose(&track->path, (where.from + where.to) / 2, 0).direction;
        array_push(&survey->touches, (Touch){track->id, i, where});
        survey->marks.items[i] |= TOUCHED | (vec2_dot(direction, patch->slab.direction) < HEAD_ON ? ONCOMING : 0);
    }
}

static void find_touches(Survey *survey) {
    IntArray near = {0};
    Sweep sweep = {0};
    array_each(block, &survey->passage->blocks)
        grid_collect(&survey->map->track_grid, box_grow(*block, TRACK_REACH), &near);
    grid_distinct(&near);
    array_each(id, &near)
        touch_track(survey, survey->map->tracks.items[*id], &sweep);
    sweep_free(&sweep);
    array_free(&near);
}

/* The last patch that has the mark, in a chain from `first` with no longer gaps than that. */
static int chain_end(const Survey *survey, int first, int mark, int gap) {
    int last = first;
    for (int i = first; i < survey->marks.count && i <= last + gap; i++)
        last = survey->marks.items[i] & mark ? i : last;
    return last;
}

/* Oncoming traffic cannot leave a piece while the one before is closed, so those are one. */
static int piece_end(const Survey *survey, int first, int run_end) {
    int last = (int)lesser(first + PIECE - 1, run_end);
    for (int i = first; i <= last; i++)
        if (survey->marks.items[i] & ONCOMING)
            last = (int)greater(last, chain_end(survey, i, ONCOMING, QUEUE));
    return last;
}

static void add_sills(Survey *survey, const Crossing *crossing) {
    SillArray *sills = &survey->map->sills;
    int index = survey->ways->crossings.count;
    array_each(touch, &survey->touches) {
        if (touch->patch < crossing->first || touch->patch > crossing->last)
            continue;
        Sill *last = sills->count > 0 ? &array_last(sills) : NULL;
        if (last && last->crossing == index && last->track == touch->track) {
            last->from = lesser(last->from, touch->where.from);
            last->to = greater(last->to, touch->where.to);
        } else {
            array_push(sills, (Sill){touch->track, touch->where.from, touch->where.to, index,
                                     .keeps_clear = !crossing->is_shared});
        }
    }
}

static void add_crossing(Survey *survey, int first, int last, bool is_shared) {
    Crossing crossing = {.passage = survey->passage->number, .first = first, .last = last, .is_shared = is_shared};
    add_sills(survey, &crossing);
    for (int i = first; i <= last && !is_shared; i++)
        survey->passage->patches.items[i].bars_standing = true;
    array_push(&survey->ways->crossings, crossing);
}

static void survey_passage(Ways *ways, Passage *passage) {
    Survey survey = {.ways = ways, .map = ways->traffic->map, .passage = passage};
    for (int i = 0; i < passage->patches.count; i++)
        array_push(&survey.marks, 0);
    find_touches(&survey);
    int shared_until = -1;
    for (int first = 0; first < survey.marks.count; first++) {
        if (!survey.marks.items[first] && first > shared_until)
            continue;
        int last = first <= shared_until ? shared_until : chain_end(&survey, first, TOUCHED, LONGEST_GAP);
        if (first <= shared_until || last - first >= LONGEST_CROSSING) {
            int end = piece_end(&survey, first, last);
            shared_until = chain_end(&survey, (int)greater(last, end), TOUCHED, LONGEST_GAP);
            add_crossing(&survey, first, end, true);
            first = end;
        } else {
            add_crossing(&survey, (int)greater(first - VERGE, 0), (int)lesser(last + VERGE, survey.marks.count - 1),
                         false);
            first = last + VERGE;
        }
    }
    array_free(&survey.touches);
    array_free(&survey.marks);
}

/* A street that is laid in front of a convoy has no traffic yet, so it is closed at once. */
static void inherit(Ways *ways, Crossing *crossing, const CrossingArray *former) {
    array_each(old, former) {
        if (old->passage != crossing->passage || old->first != crossing->first || old->last != crossing->last)
            continue;
        crossing->aspect = old->aspect;
        crossing->since = old->since;
        crossing->obstacle = old->obstacle;
        old->aspect = ASPECT_OPEN;
    }
    if (crossing_is_needed(ways, crossing, EMERGENCY_BRAKING))
        crossing_force(ways, crossing, ASPECT_CLOSED);
}

static void add_barrier(Map *map, const Sill *sill, Crossing *crossing) {
    Track *track = map->tracks.items[sill->track];
    if (track->retired)
        return;
    Track *lane = track->is_turn ? turn_entry(track) : track;
    double distance = sill->from + (track->is_turn ? lane->path.length : 0);
    double gate = -INFINITY;
    array_each(place, &track_clearance(map, lane, lane->design)->places)
        gate = place->to < distance ? place->to : gate;
    if (distance - gate > BARRIER_REACH)
        return;
    Pose pose = path_pose(&lane->path, gate + map->bodies.items[lane->design].front + NOSE_TO_BARRIER, 0);
    array_each(barrier, &crossing->barriers)
        if (vec2_equal(barrier->pose.position, pose.position))
            return;
    bool is_at_kerb = !lane->beside[map->left_hand ? LEFT : RIGHT];
    array_push(&crossing->barriers, (Barrier){pose, lane->width, lane->levels[END], is_at_kerb});
}

static void furnish(Map *map, Crossing *crossing, int index) {
    array_each(sill, &map->sills) {
        if (sill->crossing != index)
            continue;
        sill->aspect = crossing->aspect;
        if (sill->keeps_clear)
            add_barrier(map, sill, crossing);
    }
}

void crossings_survey(Ways *ways) {
    Map *map = ways->traffic->map;
    CrossingArray former = ways->crossings;
    ways->crossings = (CrossingArray){0};
    places_forget_sills(map);
    array_clear(&map->sills);
    array_each(passage, &ways->passages)
        survey_passage(ways, passage);
    places_forget_sills(map);
    array_each(crossing, &ways->crossings)
        inherit(ways, crossing, &former);
    array_each(old, &former) {
        crossing_force(ways, old, ASPECT_OPEN);
        array_free(&old->barriers);
    }
    array_free(&former);
    array_each(crossing, &ways->crossings)
        furnish(map, crossing, (int)(crossing - ways->crossings.items));
}
