#include "traffic/lane_change.h"

#include "map/places.h"
#include "map/zones.h"
#include "traffic/claims.h"
#include "traffic/holders.h"
#include "traffic/itinerary.h"
#include "traffic/merging.h"
#include "traffic/motion.h"

#define EASY_SECONDS 4.0
#define BRISK_SECONDS 3.0
#define OUT_OF_LANE 0.85     /* share of a change after which the old lane is free */
#define DEADLINE_SPARE 1.5   /* m */
#define PATIENCE_SHARE 0.6   /* of a driver's patience, spent waiting for a gap before it goes another way */
#define COURTESY_RANGE 60.0  /* m before its deadline from which it asks to be let in */
#define COURTESY_TIME 0.75   /* s */
#define ROOM_TO_RETURN 250.0 /* m needed to leave a lane that leads on for one that does not */
#define UNDER_WAY 2.0        /* m/s */

enum { CHOICE_STEPS = 10, URGENT_STEPS = 3, ASTRAY = 3 };

/* A lane change that has room on the map. */
typedef struct {
    Opening opening;
    double length;
    double distance_left;
} Change;

static const Place *place_on(Traffic *traffic, const Vehicle *vehicle, Track *lane, double distance) {
    return places_from(track_clearance(traffic->map, lane, track_body(traffic->map, lane, vehicle->body)), distance);
}

static int changes_after(const Vehicle *vehicle, const Track *lane) {
    int step = vehicle->legs.items[0].step;
    return step < 0 ? 0 : vehicle->route.steps.items[step].changes_leaving[lane->position];
}

/* The fewest lane changes that the route needs from `lane`, if those on this road all go towards `side`. */
static int changes_towards(const Vehicle *vehicle, const Track *lane, int side) {
    int least = NO_WAY_ON;
    for (int changes = 0; lane && track_admits(lane, &vehicle->traveller); changes++, lane = lane->beside[side])
        if (changes_after(vehicle, lane) != NO_WAY_ON && changes + changes_after(vehicle, lane) < least)
            least = changes + changes_after(vehicle, lane);
    return least;
}

/* How many lanes away the nearest that leads on is, and on which side; 0 if this one does or none does. */
static int lanes_astray(const Vehicle *vehicle, int *side) {
    const Track *lanes[2] = {vehicle_track(vehicle), vehicle_track(vehicle)};
    for (int count = 0; lanes[LEFT] || lanes[RIGHT]; count++)
        for (*side = LEFT; *side <= RIGHT; ++*side) {
            const Track *lane = lanes[*side];
            if (lane && changes_after(vehicle, lane) != NO_WAY_ON)
                return count;
            bool open = lane && lane->beside[*side] && track_admits(lane->beside[*side], &vehicle->traveller);
            lanes[*side] = open ? lane->beside[*side] : NULL;
        }
    return 0;
}

/* The last distance on its lane from which a change to `other` fits; negative for none. */
static double last_start(Traffic *traffic, const Vehicle *vehicle, Track *other, double length) {
    Track *lane = vehicle_track(vehicle);
    const Place *own =
        place_on(traffic, vehicle, lane, vehicle->reach - vehicle->legs.items[0].base - DEADLINE_SPARE / 2);
    int tries = own ? (int)((own->to - own->from - length) / DEADLINE_SPARE) : 0;
    for (int back = 1; back <= tries; back++) {
        double start = own->to - length - back * DEADLINE_SPARE;
        double beside = path_abreast(&lane->path, start - DEADLINE_SPARE, &other->path);
        const Place *place = place_on(traffic, vehicle, other, beside);
        if (place && place->from <= beside && beside + length + 2 * DEADLINE_SPARE <= place->to &&
            path_greatest_curvature(&lane->path, start - DEADLINE_SPARE, start + length) <= CHANGE_CURVATURE)
            return start;
    }
    return -1;
}

void lane_change_note_deadline(Traffic *traffic, Vehicle *vehicle) {
    vehicle->change_deadline = INFINITY;
    vehicle->change_wait = 0;
    int side = LEFT;
    int count = vehicle->held == 1 && !vehicle->ending ? lanes_astray(vehicle, &side) : 0;
    if (count == 0)
        return;
    double length = shortest_lane_change(vehicle->traveller.body);
    double start = last_start(traffic, vehicle, vehicle_track(vehicle)->beside[side], length);
    double deadline = vehicle->legs.items[0].base + start - (count - 1) * (length + 2 * DEADLINE_SPARE);
    double earliest = vehicle->change.offset != 0 ? vehicle->change.start + vehicle->change.length : vehicle->clear;
    if (start >= 0 && deadline >= earliest && vehicle_can_stop(vehicle, deadline, 2 * vehicle->manner.braking))
        vehicle->change_deadline = deadline;
}

static bool find_change(Traffic *traffic, const Vehicle *vehicle, Track *target, Change *change) {
    const Track *lane = vehicle_track(vehicle);
    double distance = vehicle_distance(vehicle);
    double beside = path_abreast(&lane->path, distance, &target->path);
    if (!track_admits(target, &vehicle->traveller) || !opening_at(traffic, vehicle, target, beside, &change->opening))
        return false;
    double shortest = shortest_lane_change(vehicle->traveller.body);
    double room = lesser(vehicle->reach - vehicle->odometer, change->opening.gate - beside) - DEADLINE_SPARE / 3;
    change->length = lesser(greater(shortest, EASY_SECONDS * vehicle->speed), room);
    change->distance_left = room - shortest;
    return change->length >= greater(shortest, BRISK_SECONDS * vehicle->speed) &&
           path_greatest_curvature(&lane->path, distance, distance + change->length) <= CHANGE_CURVATURE;
}

static double wish_behind(const Traffic *traffic, const Vehicle *vehicle, const Vehicle *leader, double gap) {
    return leader ? motion_wish(traffic, vehicle, gap, leader->speed)
                  : motion_wish(traffic, vehicle, OPEN_ROAD, vehicle->speed);
}

/* What the follower would gain if the vehicle were not between it and the leader. */
static double follower_relief(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, double *behind) {
    *behind = 0;
    if (!opening->follower)
        return 0;
    Body body = vehicle->traveller.body;
    double whole_gap = opening->follower_gap + body.front + body.back + opening->leader_gap;
    *behind = wish_behind(traffic, opening->follower, vehicle, opening->follower_gap);
    return wish_behind(traffic, opening->follower, opening->leader, whole_gap) - *behind;
}

static int route_gain(const Vehicle *vehicle, int side) {
    const Track *lane = vehicle_track(vehicle);
    int staying = changes_after(vehicle, lane);
    int moving = changes_towards(vehicle, lane->beside[side], side);
    if (moving == NO_WAY_ON)
        return -ASTRAY;
    if (staying == NO_WAY_ON)
        return moving <= changes_towards(vehicle, lane, 1 - side) ? ASTRAY : -ASTRAY;
    return staying - moving;
}

/* The last of a queue that would stop the vehicle short of `end` on a lane; no entity for none. */
static Entity queue_within(const Traffic *traffic, const Vehicle *vehicle, const Track *lane, int slot, double end) {
    Ledger ledger = ledger_ahead(traffic, lane, slot);
    return ledger_room(&ledger, vehicle) < end ? ledger.last : (Entity){0};
}

Entity lane_change_hindrance(const Traffic *traffic, const Vehicle *vehicle) {
    const LaneChange *change = &vehicle->change;
    if (!change->old_lane)
        return (Entity){0};
    const HolderArray *holders = &track_state(traffic, change->old_lane)->holders;
    int slot = holders_find(holders, vehicle->entity, LEAVING);
    return queue_within(traffic, vehicle, change->old_lane, slot,
                        change->start + OUT_OF_LANE * change->length - holders->items[slot].base);
}

/* Whether it might be left standing across both lanes. */
static bool might_straddle(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, double length) {
    bool at_rest = opening->leader && opening->leader->speed < UNDER_WAY && opening->leader_gap < length;
    return at_rest ||
           !entity_is_none(queue_within(traffic, vehicle, opening->lane, opening->slot, opening->distance + length));
}

static double judge(Traffic *traffic, const Vehicle *vehicle, int side, const Change *change) {
    const Track *lane = vehicle_track(vehicle);
    const Opening *opening = &change->opening;
    Users users = lane->beside[side]->users;
    ChangeOffer offer = {.towards_kerb = (side == LEFT) == traffic->map->left_hand,
                         .lane_is_reserved = users != lane->users && (users & lane->users) == users,
                         .leaves_reserved = users != lane->users && (users & lane->users) == lane->users,
                         .route_gain = route_gain(vehicle, side),
                         .distance_left = change->distance_left};
    Opening own = opening_around(traffic, vehicle);
    if (offer.route_gain <= -ASTRAY && offer.distance_left < ROOM_TO_RETURN)
        return 0;

    double unused;
    offer.own_acceleration = wish_behind(traffic, vehicle, opening->leader, opening->leader_gap);
    offer.own_gain = offer.own_acceleration - wish_behind(traffic, vehicle, own.leader, own.leader_gap);
    offer.old_follower_gain = follower_relief(traffic, vehicle, &own, &unused);
    offer.new_follower_gain = -follower_relief(traffic, vehicle, opening, &offer.new_follower_acceleration);
    double score = traffic->rules.judge_change(traffic->rules.context, vehicle, &offer);
    if (score <= 0 || offer.route_gain >= ASTRAY)
        return score;
    return might_straddle(traffic, vehicle, &own, change->length) ||
                   might_straddle(traffic, vehicle, opening, change->length)
               ? 0
               : score;
}

static void begin_change(Traffic *traffic, Vehicle *vehicle, const Change *change) {
    const Opening *opening = &change->opening;
    Leg *leg = &vehicle->legs.items[0];
    HolderArray *old = &track_state(traffic, leg->track)->holders;
    old->items[holders_find(old, vehicle->entity, leg->base)].leaving = true;
    Pose there = path_pose(&opening->lane->path, opening->distance, 0);
    Vec2 here = path_pose(&leg->track->path, vehicle_distance(vehicle), 0).position;
    vehicle->change = (LaneChange){.old_lane = leg->track,
                                   .start = vehicle->odometer,
                                   .length = change->length,
                                   .offset = vec2_cross(there.direction, vec2_subtract(here, there.position))};
    leg->track = opening->lane;
    leg->base = vehicle->odometer - opening->distance;
    itinerary_trim(traffic, vehicle);
    opening_take(traffic, vehicle, opening);
}

/* The first behind it in the other lane who could do so in comfort, and holds no claim beyond it, hangs back. */
static void ask_to_be_let_in(Traffic *traffic, const Vehicle *vehicle, Track *target) {
    const HolderArray *holders = &track_state(traffic, target)->holders;
    double beside = path_abreast(&vehicle_track(vehicle)->path, vehicle_distance(vehicle), &target->path);
    double stop = beside + lesser(stopping_distance(vehicle->speed, vehicle->manner.braking),
                                  vehicle->change_deadline - vehicle->odometer);
    double now = traffic_time(traffic);
    for (int slot = holders_slot_at(traffic, holders, beside); slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        Vehicle *other = vehicle_of(traffic, holder->vehicle);
        double line = holder->base + bumper_gap(other, vehicle, stop) - other->manner.standing_gap;
        bool holds_onward = other->reach - holder->base > target->path.length;
        if (holder->leaving || holds_onward || line < other->clear ||
            !vehicle_can_stop(other, line + 1, other->manner.braking))
            continue;
        if (other->courtesy.until <= now || line <= other->courtesy.line ||
            entity_equal(other->courtesy.favoured, vehicle->entity))
            other->courtesy = (Courtesy){vehicle->entity, line, now + COURTESY_TIME};
        return;
    }
}

static void choose_lane(Traffic *traffic, Vehicle *vehicle) {
    Change best = {.length = 0};
    double best_score = 0;
    for (int side = LEFT; side <= RIGHT; side++) {
        Track *target = vehicle_track(vehicle)->beside[side];
        Change change;
        if (!target || !find_change(traffic, vehicle, target, &change))
            continue;
        double score = opening_is_safe(traffic, vehicle, &change.opening) ? judge(traffic, vehicle, side, &change) : 0;
        if (score > best_score) {
            best = change;
            best_score = score;
        }
    }
    int side = LEFT;
    if (best.opening.lane)
        begin_change(traffic, vehicle, &best);
    else if (vehicle->change_deadline - vehicle->odometer < COURTESY_RANGE && lanes_astray(vehicle, &side) > 0)
        ask_to_be_let_in(traffic, vehicle, vehicle_track(vehicle)->beside[side]);
}

/* Once it has waited long enough it takes any route that its own lane offers; if there is none, it waits longer. */
static void watch_deadline(Traffic *traffic, Vehicle *vehicle) {
    if (vehicle->wait.reason == WAIT_LANE_CHANGE && vehicle->speed < UNDER_WAY)
        vehicle->change_wait += STEP_SECONDS;
    double patience = PATIENCE_SHARE * vehicle->manner.patience;
    bool missed = vehicle->odometer > vehicle->change_deadline + DEADLINE_SPARE / 2;
    bool fed_up = vehicle->change_wait > patience && is_due(traffic, vehicle, 10 * CHOICE_STEPS);
    if (missed ||
        (fed_up && (itinerary_replan(traffic, vehicle, true, NULL, 0) || vehicle->change_wait > 5 * patience)))
        vehicle->change_deadline = INFINITY;
}

void lane_changes_decide(void *context) {
    Traffic *traffic = context;
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        const Track *lane = vehicle_track(vehicle);
        if (!lane->beside[LEFT] && !lane->beside[RIGHT])
            continue;
        bool urgent = isfinite(vehicle->change_deadline);
        if (urgent)
            watch_deadline(traffic, vehicle);
        bool is_free = vehicle->held == 1 && vehicle->odometer >= vehicle->clear && vehicle->change.offset == 0 &&
                       vehicle->orders.count == 0 && !vehicle->ending;
        if (is_free && is_due(traffic, vehicle, urgent ? URGENT_STEPS : CHOICE_STEPS))
            choose_lane(traffic, vehicle);
    }
}

void lane_change_advance(Traffic *traffic, Vehicle *vehicle) {
    LaneChange *change = &vehicle->change;
    double done = (vehicle->odometer - change->start) / change->length;
    if (change->old_lane) {
        HolderArray *holders = &track_state(traffic, change->old_lane)->holders;
        int slot = holders_find(holders, vehicle->entity, LEAVING);
        double beside = path_abreast(&vehicle_track(vehicle)->path, vehicle_distance(vehicle), &change->old_lane->path);
        holders->items[slot].base = vehicle->odometer - beside;
        if (done >= OUT_OF_LANE) {
            array_remove(holders, slot);
            change->old_lane = NULL;
        }
    }
    if (done >= 1)
        *change = (LaneChange){0};
}
