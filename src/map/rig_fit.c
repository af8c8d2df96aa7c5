#include "map/rig_fit.h"

#include "map/places.h"
#include "map/trial.h"
#include "map/zones.h"

#define EASY_SWING 0.4        /* m out of line that any street has room for */
#define EASY_LOCK 0.9         /* share of its tightest curvature */
#define EASY_ON_LANE 1.2      /* m likewise, where it can use the whole lane and the overhang */
#define RUN_UP 2.0            /* m from its nose to a turn, where its line may begin to swing out */
#define TRAILER_RUN_UP 0.35   /* of the length behind its axle, more, for one with trailers */
#define TAIL_CLEARANCE 0.9    /* m */
#define OTHERS_REACH 6.0      /* m from its track that any everyday body may reach */
#define STANDING_OVERHANG 0.7 /* m */
#define STANDING_WHEELS 0.2   /* m */

static RigFit *fit_of(Track *track, RigId rig) {
    array_make_room(&track->fits, rig - track->fits.count);
    while (track->fits.count < rig)
        array_push(&track->fits, (RigFit){0});
    return &track->fits.items[rig - 1];
}

static double extra_run_up(const Rig *rig) {
    return rig->trailers.count > 0 ? TRAILER_RUN_UP * rig_outline(rig).back : 0;
}

/* About how far its nose swings out on the track's tightest bend, and its trailers cut in. */
static double swing_on(const Track *track, const Rig *rig) {
    double squares = square(rig->unit.front);
    array_each(trailer, &rig->trailers)
        squares += square(trailer->drawbar);
    double turned = 0;
    array_each(segment, &track->path.segments)
        turned += segment->length * fabs(segment->curvature);
    return lesser(squares / (2 * track->radius), sqrt(squares) * turned);
}

static bool can_get_along(const Map *map, Track *track, const Rig *rig) {
    if (rig->runs_on)
        return false;
    bool is_easy = swing_on(track, rig) < (track->is_turn ? EASY_SWING : EASY_ON_LANE);
    if (!rig_is_long(rig) || is_easy)
        return true;
    if (map->bodies.items[track->design].width < rig->unit.width / 2)
        return false;
    StageArray stages = {0};
    if (track->is_turn)
        array_push(&stages, (Stage){turn_entry(track), -turn_entry(track)->path.length});
    array_push(&stages, (Stage){track, 0});
    if (track->is_turn)
        array_push(&stages, (Stage){turn_exit(track), track->path.length});
    LineQuery query = {.rig = rig, .stages = &stages, .from = -rig->unit.front - RUN_UP - extra_run_up(rig)};
    query.free_until = track->path.length + rig_outline(rig).back + SETTLING_ROOM / 2;
    query.to = query.free_until;
    bool exists = line_exists(map, &query);
    array_free(&stages);
    return exists;
}

void rigs_judge(Map *map) {
    if (map->judged_rigs == map->rigs.count && map->judged_revision == map->revision)
        return;
    TrackArray tracks = map_tracks_derived_since(map, map->judged_rigs == map->rigs.count ? map->judged_revision : -1);
    for (RigId rig = 1; rig <= map->rigs.count; rig++)
        array_each(track, &tracks) {
            RigFit *fit = fit_of(*track, rig);
            if (fit->is_judged || (*track)->retired)
                continue;
            fit->is_judged = true;
            fit->is_too_tight = !can_get_along(map, *track, map_rig(map, rig));
        }
    array_free(&tracks);
    map->judged_rigs = map->rigs.count;
    map->judged_revision = map->revision;
}

TrackArray tracks_near_sweep(const Map *map, const Sweep *sweep, const StageArray *stages) {
    IntArray found = {0};
    array_each(block, &sweep->blocks)
        grid_collect(&map->track_grid, box_grow(block->bounds, OTHERS_REACH), &found);
    grid_distinct(&found);
    TrackArray tracks = {0};
    array_each(id, &found) {
        bool is_level = false;
        array_each(stage, stages)
            is_level = is_level || tracks_share_a_level(map, stage->track, map->tracks.items[*id]);
        if (is_level)
            array_push(&tracks, map->tracks.items[*id]);
    }
    array_free(&found);
    return tracks;
}

/* How one on `other` comes to be behind the rig: it is on one of the rig's tracks, or cannot but come on to one. */
static Chain chain_behind(const StageArray *stages, double from, Body own, const Track *other, Body shape) {
    array_each(stage, stages)
        if (stage->track == other)
            return (Chain){.exists = true, .offset = from - stage->base};
    array_each(stage, stages) {
        Chain chain = chain_between(other, shape, stage->track, own);
        if (chain.exists && !chain.forks)
            return (Chain){true, false, chain.offset + from - stage->base, stage->base + own.back - from - CELL_LENGTH,
                           INFINITY};
    }
    return (Chain){0};
}

static bool is_among(const StageArray *stages, const Track *track) {
    array_each(stage, stages)
        if (stage->track == track)
            return true;
    return false;
}

void rig_find_zones(const Map *map, const Sweep *sweep, const StageArray *stages, double from, Track *other,
                    BodyId body, ZoneArray *zones) {
    Body shape = map->bodies.items[body];
    Sweep theirs = {0};
    sweep_make(&theirs, &other->path, shape, sweep->bounds);
    Chain behind = chain_behind(stages, from, sweep->body, other, shape);
    Chain ahead = {.exists = is_among(stages, other), .offset = -behind.offset};
    int first = zones->count;
    sweep_find_zones(sweep, &theirs, ahead, behind, zones);
    for (int i = first; i < zones->count; i++) {
        zones->items[i].other = other;
        zones->items[i].other_body = body;
    }
    sweep_free(&theirs);
}

static void cut_out_kerbs(const Map *map, const LineQuery *query, PlaceArray *places) {
    Trial trial = trial_begin(map, query, query->to);
    trial_run(&trial);
    array_each(probe, &trial.probes) {
        double beyond = fabs(beyond_band(probe->ground, probe->offset));
        double reading = query->from + (probe->knot - trial.first) * trial.spacing;
        if (beyond > (probe->is_wheel ? STANDING_WHEELS : STANDING_OVERHANG))
            places_cut(places, reading - query->rig->unit.front, reading + trial.spacing);
    }
    trial_free(&trial);
}

/* Its line leaves the middle before a bend that is too tight for its lock, and needs room to come back. */
static void cut_out_bends(const Track *lane, const Rig *rig, PlaceArray *places) {
    array_each(segment, &lane->path.segments)
        if (fabs(segment->curvature) * rig->least_radius > EASY_LOCK)
            places_cut(places, segment->distance - rig->unit.front,
                       segment->distance + segment->length + rig->unit.front);
}

static void cut_out_zones(const Map *map, const LineQuery *query, PlaceArray *places) {
    Line line = line_plan(map, query);
    Sweep sweep = line_sweep(&line, query->rig, NULL);
    TrackArray near = tracks_near_sweep(map, &sweep, query->stages);
    const Track *lane = query->stages->items[0].track;
    ZoneArray zones = {0};
    array_each(other, &near) {
        Body design = map->bodies.items[(*other)->design];
        bool is_linked = *other != lane && (chain_between(lane, sweep.body, *other, design).exists ||
                                            chain_between(*other, design, lane, sweep.body).exists);
        if (!(*other)->retired && (!is_linked || entity_equal((*other)->owner, lane->owner)))
            rig_find_zones(map, &sweep, query->stages, query->from, *other, (*other)->design, &zones);
    }
    array_each(zone, &zones)
        places_cut(places, query->from + zone->from, query->from + zone->to);
    array_free(&zones);
    array_free(&near);
    sweep_free(&sweep);
    line_free(&line);
}

const PlaceArray *rig_places(Map *map, Track *lane, RigId rig) {
    RigFit *fit = fit_of(lane, rig);
    if (fit->revision == map->revision + 1 || (lane->retired && fit->places.count > 0))
        return &fit->places;
    fit->revision = map->revision + 1;
    LineQuery query = {.rig = map_rig(map, rig), .stages = &(StageArray){&(Stage){lane, 0}, 1, 1}};
    Body outline = rig_outline(query.rig);
    /* Its nose keeps clear of the tail of one that has just left the lane. */
    places_begin(lane,
                 (Body){outline.front + map->bodies.items[lane->design].back + TAIL_CLEARANCE, .back = outline.back},
                 &fit->places);
    if (fit->places.count == 0)
        return &fit->places;
    query.from = fit->places.items[0].from;
    query.to = fit->places.items[0].to;
    query.free_until = query.from;
    if (!lane->retired && rig_is_long(query.rig))
        cut_out_kerbs(map, &query, &fit->places);
    if (!lane->retired && rig_is_long(query.rig))
        cut_out_bends(lane, query.rig, &fit->places);
    if (!lane->retired)
        cut_out_zones(map, &query, &fit->places);
    places_cut_sills(map, lane, outline, &fit->places);
    places_finish(map, lane, outline, lane->box + extra_run_up(query.rig), &fit->places);
    return &fit->places;
}
