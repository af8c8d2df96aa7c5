#include "traffic/swept.h"

#define SAMPLE_STEP 0.5 /* m */

typedef struct {
    Map *map;
    const Kind *kind;
    Rig rig;
    StageArray stages; /* since the last change of lane */
    Shift shift;
    Pose trailers[MOST_TRAILERS];
    double reading;
    SweptPath path;
} Walk;

static void add_sample(Walk *walk, const Line *line, double reading) {
    double distance = line_distance(line, reading);
    Placement middle = {path_pose(&line->path, distance, 0),
                        line->path.segments.items[path_segment_at(&line->path, distance)].curvature, 0};
    Placement placement = placement_aside(middle, shift_at(&walk->shift, reading));
    if (walk->path.parts.count == 0)
        rig_straighten(&walk->rig, placement.pose, walk->trailers);
    rig_drag(&walk->rig, placement.pose, walk->trailers);
    array_push(&walk->path.parts,
               (Part){placement.pose, walk->rig.unit, .steer = atan(walk->rig.wheelbase * placement.curvature)});
    for (int i = 0; i < walk->rig.trailers.count; i++)
        array_push(&walk->path.parts, (Part){walk->trailers[i], .body = walk->rig.trailers.items[i].body});
}

/* As one claim would take it: to a gate, by way of where the place before that begins. */
static void drive_to(Walk *walk, double clear, double gate) {
    if (gate < walk->reading + SAMPLE_STEP)
        return;
    LineQuery query = {&walk->rig, &walk->stages,         walk->reading,
                       gate,       clear + SETTLING_ROOM, walk->path.parts.count > 0 ? walk->trailers : NULL};
    Line line = line_plan(walk->map, &query);
    int count = (int)ceil((gate - walk->reading) / SAMPLE_STEP);
    for (int i = walk->path.parts.count > 0; i <= count; i++)
        add_sample(walk, &line, line.from + (gate - line.from) * i / count);
    line_free(&line);
    walk->reading = gate;
}

static void drive_places(Walk *walk, double end) {
    Stage stage = array_last(&walk->stages);
    const Traveller *traveller = &walk->kind->traveller;
    array_each(place, places_on(walk->map, stage.track, traveller, map_body(walk->map, traveller->body))) {
        bool is_inside = stage.base + place->from <= walk->reading;
        if (stage.base + place->from < end)
            drive_to(walk, is_inside ? walk->reading - SETTLING_ROOM : stage.base + place->from,
                     lesser(stage.base + place->to, end));
    }
}

/* It gets into the lane that leads on as soon as it is on the road. */
static void change_lane(Walk *walk, const RouteStep *step) {
    Stage stage = array_last(&walk->stages);
    Track *best = stage.track;
    array_each(lane, &map_road(walk->map, stage.track->owner)->lanes) {
        bool leads_on = lanes_run_together(*lane, best) && changes_leaving(walk->map, step, *lane) != NO_WAY_ON;
        if (leads_on && (changes_leaving(walk->map, step, best) == NO_WAY_ON ||
                         fabs((*lane)->aside - stage.track->aside) < fabs(best->aside - stage.track->aside)))
            best = *lane;
    }
    if (best == stage.track)
        return;
    const Traveller *traveller = &walk->kind->traveller;
    drive_to(walk, stage.base,
             stage.base + lesser(traveller->body.front + 2 * traveller->body.back, stage.track->path.length / 3));
    double distance = path_abreast(&stage.track->path, walk->reading - stage.base, &best->path);
    double length = lesser(shortest_lane_change(traveller->body), (best->path.length - distance) * PULLED_OUT);
    walk->shift = shift_make(traveller, stage.track->aside - best->aside, 0, walk->reading, length);
    array_clear(&walk->stages);
    array_push(&walk->stages, (Stage){best, walk->reading - distance});
}

static void add_stage(Walk *walk, Track *track) {
    Stage last = array_last(&walk->stages);
    array_push(&walk->stages, (Stage){track, last.base + last.track->path.length});
}

SweptPath swept_path_of(Map *map, const Kind *kind, const Route *route) {
    const Traveller *traveller = &kind->traveller;
    Walk walk = {map, kind, .rig = {traveller->body, kind->wheelbase, .least_radius = traveller->least_radius},
                 .reading = route->start.distance};
    if (traveller->rig)
        walk.rig = *map_rig(map, traveller->rig);
    walk.path.part_count = 1 + walk.rig.trailers.count;
    array_push(&walk.stages, (Stage){route->start.lane, 0});
    for (int step = 0; step < route->steps.count - 1; step++) {
        change_lane(&walk, &route->steps.items[step]);
        drive_places(&walk, INFINITY);
        Track *turn = route_turn(map, route, step, array_last(&walk.stages).track, traveller);
        if (!turn)
            break;
        add_stage(&walk, turn);
        add_stage(&walk, turn_exit(turn));
    }
    Stage last = array_last(&walk.stages);
    double end = last.base + (lanes_run_together(last.track, route->goal.lane)
                                  ? path_abreast(&route->goal.lane->path, route->goal.distance, &last.track->path)
                                  : 0);
    drive_places(&walk, end);
    drive_to(&walk, end, end);
    array_free(&walk.stages);
    return walk.path;
}
