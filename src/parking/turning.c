#include "parking/turning.h"

#include "map/junction.h"
#include "map/sweep.h"
#include "parking/clearance.h"
#include "parking/excursion.h"
#include "parking/site.h"
#include "traffic/ledger.h"
#include "traffic/motion.h"

#define SHORTEST_LANE 35.0 /* m, in which others can wait clear of one that turns */
#define WAITING_ROOM 16.0  /* m from the end of the lane at which they do */
#define STOP_SHORT 0.5     /* m from that end at which it stops */
#define STOP_REACH 5.0     /* m */
#define LOOP_STEP 1.5      /* m between the places at which a loop is checked */
#define LOOP_CELL 32.0     /* m */
#define BUMPER_ROOM 1.2    /* m beyond the kerb that a body may reach */
#define STRAIGHTENING 0.35 /* rad before it is in line at which it comes off full lock */
#define LOCK_SPARE 1.02
#define PATIENCE 30.0   /* s, after which it takes the loop after all */
#define REACH_SPARE 1.0 /* m */

enum { FIRST_DEGREES = 35, LAST_DEGREES = 85, NEAREST_JOINT = 2, FURTHEST_JOINT = 6, TRYING_STEPS = 3 };

static bool is_car(const Traveller *traveller) {
    return !traveller->rig && !traveller_is_narrow(traveller);
}

static bool is_dead_end(const Map *map, const Track *track) {
    return track && track->is_turn && !track->retired && turn_is_loop(track) && track->levels[START] == 0 &&
           map_junction(map, track->owner)->arms.count == 1 && turn_entry(track)->path.length >= SHORTEST_LANE &&
           turn_entry(track)->next.count == 1 && turn_exit(track)->previous.count == 1;
}

static bool loop_touches(const Map *map, const Track *loop, const Area *area) {
    int steps = 1 + (int)(loop->path.length / LOOP_STEP);
    for (int step = 0; step <= steps; step++) {
        Slab slab =
            body_slab(map->bodies.items[loop->design], path_pose(&loop->path, loop->path.length * step / steps, 0));
        if (area_touches(area, &slab))
            return true;
    }
    return false;
}

static void judge_loops(Parking *parking, const TrackArray *news) {
    const Map *map = parking->traffic->map;
    Grid loops = {.cell_size = LOOP_CELL};
    Box all = box_empty();
    array_each(track, news)
        if (is_dead_end(map, *track)) {
            Box box = box_grow((*track)->bounds, sweep_reach(map->bodies.items[(*track)->design]));
            grid_insert(&loops, (*track)->id, box);
            all = box_union(all, box);
        }
    for (int slot = 0; slot < ecs_count(map->areas) && !box_is_empty(all); slot++) {
        const Area *area = ecs_at(map->areas, slot);
        if (area->height <= 0 || !box_overlaps(area->bounds, all))
            continue;
        grid_find(&loops, box_intersection(area->bounds, all), &parking->near);
        array_each(id, &parking->near)
            if (loop_touches(map, map->tracks.items[*id], area))
                array_push(&parking->cramped, *id);
    }
    grid_distinct(&parking->cramped);
    grid_free(&loops);
}

void turning_survey(Parking *parking) {
    const Map *map = parking->traffic->map;
    const EntityArray *areas = &map->areas->members.entities;
    Entity last = areas->count > 0 ? array_last(areas) : (Entity){0};
    DeadEndSurvey *known = &parking->surveyed;
    bool are_same = known->areas == areas->count && entity_equal(known->last_area, last);
    if (are_same && (known->revision == map->revision || areas->count == 0))
        return;
    int since = are_same ? known->revision : -1;
    int kept = 0;
    array_each(id, &parking->cramped)
        if (map->derived_at.items[*id] <= since && is_dead_end(map, map->tracks.items[*id]))
            parking->cramped.items[kept++] = *id;
    parking->cramped.count = kept;
    TrackArray news = map_tracks_derived_since(map, since);
    judge_loops(parking, &news);
    array_free(&news);
    *known = (DeadEndSurvey){map->revision, areas->count, last};
}

/* Forwards through `first`, back until the rest of a half turn ends on the other lane, and forwards to `joint`. */
static bool plan(Manoeuvre *manoeuvre, const Vehicle *vehicle, double first, double joint) {
    const Track *lane = vehicle_track(vehicle);
    const Track *back = vehicle->legs.items[2].track;
    double radius = LOCK_SPARE * vehicle->traveller.least_radius;
    Pose pose = path_pose(&lane->path, lane->path.length, 0);
    double across = vec2_cross(pose.direction, vec2_subtract(path_pose(&back->path, 0, 0).position, pose.position));
    double second = acos(clamp(fabs(across) / (2 * radius) - 1 + cos(first), -1, 1));
    double lock = copysign(1 / radius, across);
    if (second <= first || second >= M_PI - STRAIGHTENING)
        return false;
    manoeuvre_clear(manoeuvre);
    manoeuvre_add_path(manoeuvre, &lane->path, vehicle_distance(vehicle), lane->path.length);
    pose = manoeuvre_add(manoeuvre, pose, first * radius, lock);
    pose = manoeuvre_add(manoeuvre, pose, (first - second) * radius, -lock);
    pose = manoeuvre_add(manoeuvre, pose, (M_PI - STRAIGHTENING - second) * radius, lock);
    return manoeuvre_add_join(manoeuvre, pose, path_pose(&back->path, joint, 0), vehicle->traveller.least_radius,
                              false);
}

/* How far beyond either kerb its body would reach. */
static double overhang(Parking *parking, const Manoeuvre *manoeuvre, const Vehicle *vehicle) {
    const Track *lane = vehicle_track(vehicle);
    Pose middle = path_pose(&lane->path, lane->path.length, -lane->aside);
    manoeuvre_sweep(manoeuvre, vehicle->traveller.body, 0, &parking->slabs);
    Slab all = slabs_enclose(&parking->slabs, middle.direction);
    return fabs(vec2_cross(middle.direction, vec2_subtract(all.centre, middle.position))) + all.half_width -
           map_road(parking->traffic->map, lane->owner)->profile->half_width;
}

static void choose_best(Parking *parking, Turner *turner, const Vehicle *vehicle) {
    double base = vehicle->legs.items[2].base;
    double least = BUMPER_ROOM;
    turner->first_swing = 0;
    for (int degrees = FIRST_DEGREES; degrees <= LAST_DEGREES; degrees += 2)
        for (int joint = NEAREST_JOINT; joint <= FURTHEST_JOINT && base + joint + REACH_SPARE < vehicle->reach;
             joint++) {
            if (!plan(&turner->manoeuvre, vehicle, degrees * DEGREE, joint))
                continue;
            double reached = overhang(parking, &turner->manoeuvre, vehicle);
            if (reached < least) {
                least = reached;
                turner->first_swing = degrees * DEGREE;
                turner->end = base + joint;
            }
            break;
        }
}

/* It keeps its choice while it waits for the ground. */
static bool plan_best(Parking *parking, Turner *turner, const Vehicle *vehicle) {
    double base = vehicle->legs.items[2].base;
    if (turner->first_swing == 0 || turner->end + REACH_SPARE >= vehicle->reach || turner->end < base)
        choose_best(parking, turner, vehicle);
    return turner->first_swing > 0 && plan(&turner->manoeuvre, vehicle, turner->first_swing, turner->end - base);
}

static void try_turning(Parking *parking, Turner *turner, Vehicle *vehicle) {
    Traffic *traffic = parking->traffic;
    const Track *lane = vehicle_track(vehicle);
    const HolderArray *on_loop = &track_state(traffic, vehicle->legs.items[1].track)->holders;
    if (vehicle->speed > TAKING_OVER)
        return;
    turner->hindered += STEP_SECONDS;
    if (vehicle_distance(vehicle) < lane->path.length - STOP_REACH ||
        !entity_equal(on_loop->items[0].vehicle, vehicle->entity))
        return;
    if (!is_due(traffic, vehicle, TRYING_STEPS) || !shift_is_centred(&vehicle->shift))
        return;
    if (!plan_best(parking, turner, vehicle)) {
        turner->hindered = PATIENCE;
        return;
    }
    Obstacle claim;
    Request request = {vehicle, &turner->manoeuvre, path_pose(&lane->path, lane->path.length, 0).direction,
                       .rolls_on = true, .asks = true};
    if (clearance_of_manoeuvre(parking, &request, &claim) == GROUND_CLEAR) {
        excursion_begin(traffic, vehicle, &turner->manoeuvre, &claim);
        turner->has_begun = true;
    }
}

static bool holds_loop(const Vehicle *vehicle) {
    return vehicle && vehicle->held > 2 && vehicle->legs.items[1].track->is_turn &&
           turn_is_loop(vehicle->legs.items[1].track);
}

void turning_think(Parking *parking) {
    Traffic *traffic = parking->traffic;
    turning_survey(parking);
    array_each(id, &parking->cramped) {
        const Track *lane = turn_entry(traffic->map->tracks.items[*id]);
        const HolderArray *holders = &track_state(traffic, lane)->holders;
        const Vehicle *first = holders->count > 0 ? vehicle_of(traffic, holders->items[0].vehicle) : NULL;
        if (holds_loop(first) && vehicle_track(first) == lane && is_car(&first->traveller) &&
            !ecs_has(parking->turners, first->entity))
            ecs_add(traffic->ecs, first->entity, parking->turners, &(Turner){.entity = first->entity});
    }
    for (int slot = ecs_count(parking->turners) - 1; slot >= 0; slot--) {
        Turner *turner = ecs_at(parking->turners, slot);
        Vehicle *vehicle = traffic_vehicle(traffic, turner->entity);
        if (turner->has_begun ? !vehicle || !vehicle->excursion.is_on : !holds_loop(vehicle))
            ecs_remove(traffic->ecs, turner->entity, parking->turners);
        else if (!vehicle->excursion.is_on && turner->hindered < PATIENCE)
            try_turning(parking, turner, vehicle);
    }
}

/* Whether all but the first could queue so far back, and nobody be left in the way of other traffic. */
static bool queue_fits(const Traffic *traffic, const Track *lane, const HolderArray *holders) {
    double distance = lane->path.length - WAITING_ROOM;
    for (int slot = 1; slot < holders->count; slot++) {
        const Vehicle *vehicle = vehicle_of(traffic, holders->items[slot].vehicle);
        double base = holders->items[slot].base;
        bool holds_more = vehicle->reach - base > lane->path.length;
        double clear = holds_more && vehicle->held > 1 ? vehicle->legs.items[vehicle->held - 1].clear : vehicle->clear;
        if (vehicle->odometer < clear && base + distance < clear)
            return false;
        distance -= ledger_length(vehicle);
    }
    return true;
}

static void hold_queue(const Traffic *traffic, const Track *lane) {
    const HolderArray *holders = &track_state(traffic, lane)->holders;
    if (!queue_fits(traffic, lane, holders))
        return;
    const Vehicle *car = NULL;
    array_each(holder, holders) {
        Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        double line = holder->base + lane->path.length - WAITING_ROOM;
        bool is_awaited = vehicle->awaited_until > line;
        if (car && !is_awaited && vehicle_can_stop(vehicle, line + STOP_PLAY, AMBER_BRAKING))
            motion_hold_short(traffic, vehicle, line, INFINITY, (Wait){WAIT_LEADER, car->entity});
        if (!car && is_car(&vehicle->traveller))
            car = vehicle;
    }
}

void turning_hold(Parking *parking) {
    const Traffic *traffic = parking->traffic;
    array_each(id, &parking->cramped)
        hold_queue(traffic, turn_entry(traffic->map->tracks.items[*id]));
    ecs_each(Turner, turner, parking->turners) {
        Vehicle *vehicle = traffic_vehicle(traffic, turner->entity);
        if (vehicle && vehicle->excursion.is_on)
            excursion_hold_place(vehicle);
        else if (vehicle && turner->hindered < PATIENCE)
            motion_hold_short(traffic, vehicle, leg_end(vehicle->legs.items) - STOP_SHORT, INFINITY,
                              (Wait){.reason = WAIT_STOP});
    }
}

void turning_move(Parking *parking) {
    ecs_each(Turner, turner, parking->turners) {
        Vehicle *vehicle = traffic_vehicle(parking->traffic, turner->entity);
        if (!turner->has_begun || !vehicle || !vehicle->excursion.is_on)
            continue;
        excursion_advance(parking->traffic, vehicle, &turner->manoeuvre, true);
        if (!manoeuvre_is_over(&turner->manoeuvre))
            continue;
        excursion_drive_on(parking->traffic, vehicle, &turner->manoeuvre, turner->end);
        parking->totals.turns++;
    }
}
