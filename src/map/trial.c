#include "map/trial.h"

#include "map/ground.h"

#define KNOT_SPACING 2.0   /* m */
#define FINEST_MARGIN 0.5  /* m between the knots beyond the ends of a very short line */
#define UNKNOWN_GROUND 3.0 /* m */
#define GROUND_SLOPE 1.2
#define ASTRAY 0.3 /* m */
#define CORNER_ANGLE (30 * DEGREE)

/* Beyond its tracks the way is taken to run straight on, with some room to spare. */
static Knot knot_at(const Map *map, const StageArray *stages, double reading) {
    const Stage *stage = stage_at(stages, reading);
    Track *track = stage->track;
    double distance = clamp(reading - stage->base, 0, track->path.length);
    double beyond = reading - stage->base - distance;
    Knot knot = {.middle = pose_advance(path_pose(&track->path, distance, 0), beyond, 0),
                 .ground = ground_beside(map, track, distance)};
    knot.ground = band_hull(knot.ground, band_around(0, track->width + (beyond != 0 ? UNKNOWN_GROUND : 0)));
    knot.lane = band_around(0, track->is_turn ? INFINITY : track->width);
    knot.is_corner = track->is_turn && fabs(track->angle) > CORNER_ANGLE;
    return knot;
}

/* The ground is made to widen gradually, so that a small move never takes a point far off it. */
static void taper_ground(Trial *trial) {
    double widening = GROUND_SLOPE * trial->spacing;
    for (int step = -1; step <= 1; step += 2)
        for (int i = step > 0 ? 1 : trial->knots.count - 2; i >= 0 && i < trial->knots.count; i += step) {
            Band *ground = &trial->knots.items[i].ground;
            Band before = trial->knots.items[i - step].ground;
            *ground = (Band){greater(ground->low, before.low - widening), lesser(ground->high, before.high + widening)};
        }
}

Trial trial_begin(const Map *map, const LineQuery *query, double tried_until) {
    Body outline = rig_outline(query->rig);
    int count = 1 + (int)((query->to - query->from) / KNOT_SPACING);
    Trial trial = {.query = query, .spacing = (query->to - query->from) / count};
    trial.first = 2 + (int)(outline.back / greater(trial.spacing, FINEST_MARGIN));
    trial.last = trial.first + count;
    trial.last_tried = trial.first + (int)clamp((tried_until - query->from) / trial.spacing, 0, count);
    int end = trial.last + 3 + (int)(outline.front / greater(trial.spacing, FINEST_MARGIN));
    for (int i = 0; i < end; i++) {
        Knot knot = knot_at(map, query->stages, query->from + (i - trial.first) * trial.spacing);
        knot.pose = knot.middle;
        array_push(&trial.knots, knot);
    }
    taper_ground(&trial);
    return trial;
}

void trial_free(Trial *trial) {
    array_free(&trial->knots);
    array_free(&trial->probes);
}

/* Each heading is the track's, turned by as much as the offsets turn the chord between the knot's neighbours. */
static void place_knots(Trial *trial) {
    Knot *knots = trial->knots.items;
    for (int i = trial->first; i <= trial->last_tried; i++)
        knots[i].pose = pose_beside(knots[i].middle, knots[i].offset);
    for (Knot *knot = knots + trial->first; knot <= knots + trial->last_tried; knot++) {
        Vec2 plain = vec2_unit(vec2_subtract(knot[1].middle.position, knot[-1].middle.position));
        Vec2 before = vec2_subtract(knot->pose.position, knot[-1].pose.position);
        Vec2 after = vec2_subtract(knot[1].pose.position, knot->pose.position);
        Vec2 chord = vec2_add(before, after);
        Vec2 turn = vec2_unit((Vec2){vec2_dot(plain, chord), vec2_cross(plain, chord)});
        knot->pose.direction = vec2_rotate(knot->middle.direction, turn);
        knot->curvature = 2 * vec2_cross(vec2_unit(before), vec2_unit(after)) / vec2_length(chord);
    }
}

static double distance_squared(const Knot *knot, Vec2 point) {
    Vec2 apart = vec2_subtract(point, knot->middle.position);
    return vec2_dot(apart, apart);
}

static int nearest_knot(const Trial *trial, int guess, Vec2 point) {
    const Knot *knots = trial->knots.items;
    int index = (int)clamp(guess, 0, trial->knots.count - 1);
    for (int step = -1; step <= 1; step += 2)
        while (index + step >= 0 && index + step < trial->knots.count &&
               distance_squared(&knots[index + step], point) < distance_squared(&knots[index], point))
            index += step;
    return index;
}

/* Between knots the middle is taken to be the arc that joins them. */
static void locate(const Trial *trial, Probe *probe, Vec2 point) {
    const Knot *knot = &trial->knots.items[probe->level_with];
    Vec2 apart = vec2_subtract(point, knot->middle.position);
    Vec2 local = {vec2_dot(knot->middle.direction, apart), vec2_cross(knot->middle.direction, apart)};
    int step = local.x > 0 ? 1 : -1;
    const Knot *next =
        probe->level_with + step < 0 || probe->level_with + step >= trial->knots.count ? knot : knot + step;
    double curvature = step * vec2_cross(knot->middle.direction, next->middle.direction) / trial->spacing;
    double rise = 2 * local.y - curvature * vec2_dot(local, local);
    probe->offset = rise / (1 + sqrt(greater(1 - curvature * rise, 0)));
    double span = trial->spacing * greater(1 - curvature * probe->offset, FINEST_MARGIN);
    double share = lesser(fabs(local.x) / span, 1);
    Band change = {next->ground.low - knot->ground.low, next->ground.high - knot->ground.high};
    probe->ground = (Band){knot->ground.low + share * change.low, knot->ground.high + share * change.high};
    double slope = step * (probe->offset > 0 ? change.high : change.low) / span;
    probe->kerb = vec2_rotate(knot->middle.direction, (Vec2){1, slope});
}

static void add_probes(Trial *trial, Probe probe, Pose axle, double width) {
    axle.position = vec2_advance(axle.position, axle.direction, probe.ahead);
    int guess = probe.level_with + (int)(probe.ahead / trial->spacing);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 point = pose_beside(axle, side * width / 2).position;
        probe.level_with = nearest_knot(trial, guess, point);
        locate(trial, &probe, point);
        double *fault = probe.is_wheel ? &trial->faults.wheels : &trial->faults.body;
        *fault = greater(*fault, fabs(beyond_band(probe.ground, probe.offset)));
        if (beyond_band(probe.ground, probe.offset + side * KERB_COMFORT) != 0 ||
            beyond_band(trial->knots.items[probe.level_with].lane, probe.offset) != 0)
            array_push(&trial->probes, probe);
    }
}

static void probe_part(Trial *trial, Probe probe, Pose axle) {
    const Rig *rig = trial->query->rig;
    Body body = rig_part(rig, probe.part);
    const double stations[] = {body.front, -body.back, 0, rig->wheelbase};
    for (int i = 0; i < COUNT_OF(stations) - (probe.part > 0); i++) {
        probe.ahead = stations[i];
        probe.is_wheel = i >= 2;
        add_probes(trial, probe, axle, body.width);
    }
}

static void probe_trailers(Trial *trial, int knot, const Pose *trailers) {
    const Rig *rig = trial->query->rig;
    Probe probe = {.knot = knot, .level_with = knot};
    Pose puller = trial->knots.items[knot].pose;
    array_each(trailer, &rig->trailers) {
        Pose axle = trailers[probe.part++];
        int behind = (int)((trailer->drawbar - trailer->hitch) / trial->spacing);
        probe.level_with = nearest_knot(trial, probe.level_with - behind, axle.position);
        probe_part(trial, probe, axle);
        trial->faults.fold = greater(trial->faults.fold, fabs(vec2_turn(axle.direction, puller.direction)));
        locate(trial, &probe, axle.position);
        if (fabs(probe.offset) > ASTRAY)
            trial->last_astray = knot;
        puller = axle;
    }
}

void trial_run(Trial *trial) {
    const Rig *rig = trial->query->rig;
    place_knots(trial);
    array_clear(&trial->probes);
    trial->faults = (LineFaults){0};
    trial->last_astray = trial->first;
    Pose trailers[MOST_TRAILERS];
    if (trial->query->trailers)
        memcpy(trailers, trial->query->trailers, (size_t)rig->trailers.count * sizeof *trailers);
    else
        rig_straighten(rig, trial->knots.items[trial->first].pose, trailers);
    for (int i = trial->first + 1; i <= trial->last_tried; i++) {
        const Knot *knot = &trial->knots.items[i];
        trial->faults.curvature = greater(trial->faults.curvature, fabs(knot->curvature) * rig->least_radius);
        probe_part(trial, (Probe){.knot = i, .level_with = i}, knot->pose);
        Pose halfway = {vec2_lerp(knot[-1].pose.position, knot->pose.position, 0.5),
                        vec2_unit(vec2_add(knot[-1].pose.direction, knot->pose.direction))};
        double bulge = vec2_cross(knot->pose.direction, knot[-1].pose.direction) * trial->spacing / 8;
        rig_drag(rig, pose_beside(halfway, bulge), trailers);
        rig_drag(rig, knot->pose, trailers);
        probe_trailers(trial, i, trailers);
    }
}
