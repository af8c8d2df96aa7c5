#include "traffic/claims.h"

#include "traffic/abreast.h"
#include "traffic/agenda.h"
#include "traffic/courses.h"
#include "traffic/favours.h"
#include "traffic/foresight.h"
#include "traffic/holders.h"
#include "traffic/interlock.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/narrowings.h"
#include "traffic/outlook.h"
#include "traffic/passing.h"
#include "traffic/precedence.h"
#include "traffic/room.h"
#include "traffic/sills.h"
#include "traffic/waiting.h"
#include "traffic/works.h"

#define NEAR_LINE 45.0       /* m */
#define COURTESY_ASKING 25.0 /* m back from its gate from which one that is held may still ask to go through */

void claims_settle_in(Vehicle *vehicle, double gate) {
    double goal = itinerary_goal_on(vehicle, &vehicle->legs.items[0]);
    vehicle->ending = goal <= gate;
    vehicle->reach = lesser(goal, gate);
    vehicle->clear = vehicle->odometer;
    vehicle->refusal = (Wait){0};
}

/* What it must have done on its own lane before it may ask to leave it. */
static Wait business_first(const Traffic *traffic, const Vehicle *vehicle) {
    if (vehicle->hold < vehicle->reach + PAST_GATE || (vehicle_is_passing(vehicle) && vehicle->pass.stage != PASS_BACK))
        return (Wait){WAIT_LEADER, vehicle->wait.other};
    if (vehicle_is_unsettled(vehicle) && !shift_is_under_way(&vehicle->shift))
        return (Wait){.reason = WAIT_LANE_CHANGE};
    const Vehicle *passer = passing_overtaker(traffic, vehicle);
    Entity beside = passer ? passer->entity : lane_change_hindrance(traffic, vehicle);
    return entity_is_none(beside) ? abreast_queue_ahead(traffic, vehicle) : (Wait){WAIT_LEADER, beside};
}

/* The leg of the switched turn that decides whether the stretch is open, or 0. Any other is obeyed at its own line. */
static int deciding_line(const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    double nose = stretch->from + vehicle->traveller.body.front;
    for (int i = vehicle->held; i < stretch->last_leg && vehicle->legs.items[i].base < nose + NEAR_LINE; i += 2)
        if (vehicle->legs.items[i].track->switched)
            return i;
    return 0;
}

static bool is_closed(const Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    int line = deciding_line(stretch);
    return line > 0 && track_aspect(vehicle->legs.items[line].track, vehicle->traveller.users) != ASPECT_OPEN &&
           vehicle->last_chance < traffic_time(traffic);
}

static Wait ask_rules(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held; i < stretch->last_leg; i += 2) {
        const Track *turn = vehicle->legs.items[i].track;
        if (map_junction(traffic->map, turn->owner)->screens &&
            !traffic->rules.admit(traffic->rules.context, vehicle, turn))
            return (Wait){.reason = WAIT_RULE};
    }
    return (Wait){0};
}

static bool waits_for(const Vehicle *vehicle, const Vehicle *first) {
    array_each(order, &vehicle->orders)
        if (entity_equal(order->first, first->entity))
            return true;
    return false;
}

/* An encounter with one who would wait for the asker; without any, no ring of waiting can close. */
static const Encounter *first_led(const Encounters *encounters, const Vehicle *vehicle) {
    array_each(encounter, &encounters->list)
        if (encounter->leads || waits_for(encounter->other, vehicle))
            return encounter;
    return NULL;
}

static Wait try_answers(Traffic *traffic, const Stretch *stretch, bool bold) {
    Wait wait = precedence_decide(traffic, stretch, bold);
    if (wait.reason != WAIT_NONE)
        return wait;
    const Encounter *led = first_led(traffic->encounters, stretch->vehicle);
    if (!encounters_place(traffic, stretch))
        return (Wait){WAIT_CROSSING, led->other->entity};
    if (!led)
        return wait;
    wait = room_find(traffic, stretch, traffic->encounters->slots.items).wait;
    if (wait.reason == WAIT_NONE && foresight_finds_lock(traffic, stretch))
        return (Wait){WAIT_CROSSING, led->other->entity};
    return wait;
}

/* A vehicle has one sideways move at a time. */
static bool must_finish_shift(const Stretch *stretch) {
    const Shift *shift = &stretch->vehicle->shift;
    return shift_is_under_way(shift) && stretch->shift.start != shift->start;
}

static Wait consider(Traffic *traffic, Stretch *stretch) {
    if (is_closed(traffic, stretch))
        return (Wait){.reason = WAIT_CLOSED};
    if (sills_bar(traffic, stretch))
        return (Wait){.reason = WAIT_BARRIER};
    if (sills_lack_room(traffic, stretch))
        return (Wait){.reason = WAIT_ROOM};
    if (must_finish_shift(stretch))
        return (Wait){.reason = WAIT_LANE_CHANGE};
    Wait wait = works_refusal(traffic, stretch);
    if (wait.reason == WAIT_NONE)
        wait = room_find(traffic, stretch, NULL).wait;
    if (wait.reason == WAIT_NONE && stretch->course)
        wait = interlock_limit(traffic, stretch);
    if (wait.reason == WAIT_NONE)
        wait = precedence_of_expected(traffic, stretch);
    if (wait.reason == WAIT_NONE)
        wait = narrowings_ask(traffic, stretch);
    if (wait.reason != WAIT_NONE)
        return wait;
    int order_count = stretch->vehicle->orders.count;
    abreast_fall_in(traffic, stretch, false);
    encounters_find(traffic, stretch);
    wait = try_answers(traffic, stretch, true);
    if (wait.reason == WAIT_CROSSING || wait.reason == WAIT_ROOM)
        wait = try_answers(traffic, stretch, false);
    if (wait.reason == WAIT_NONE)
        wait = ask_rules(traffic, stretch);
    if (wait.reason != WAIT_NONE)
        stretch->vehicle->orders.count = order_count;
    return wait;
}

static void grant(Traffic *traffic, const Stretch *stretch) {
    Vehicle *vehicle = stretch->vehicle;
    const Encounters *encounters = traffic->encounters;
    array_each(conflict, &encounters->conflicts) {
        const Encounter *encounter = &encounters->list.items[conflict->encounter];
        Vehicle *first = encounter->leads ? vehicle : encounter->other;
        Vehicle *second = encounter->leads ? encounter->other : vehicle;
        array_make_room(&second->orders, 1);
        array_push(&second->orders, encounter->leads ? conflict->leading : conflict->following);
        first->awaited_until = greater(first->awaited_until, lesser(array_last(&second->orders).first_to,
                                                                    first == vehicle ? stretch->to : first->reach) -
                                                                 SHORTEST_PLACE);
    }
    abreast_fall_in(traffic, stretch, true);
    if (shift_is_under_way(&stretch->shift))
        outlook_note_move(vehicle);
    outlook_forget(vehicle);
    vehicle->shift = stretch->shift;
    int line = deciding_line(stretch);
    for (; vehicle->held <= stretch->last_leg; vehicle->held++) {
        Leg *leg = &vehicle->legs.items[vehicle->held];
        TrackState *state = track_state(traffic, leg->track);
        Holder holder = {vehicle->entity, leg->base, leg->band, leg->body, false};
        holders_drop(&state->expected, vehicle->entity, leg->base);
        array_make_room(&state->holders, 1);
        array_insert(&state->holders, encounters->slots.items[vehicle->held], holder);
        leg->gate = stretch->from;
        leg->clear = vehicle->clear;
        leg->is_later_line = leg->track->switched && vehicle->held != line;
    }
    vehicle->reach = stretch->to;
    vehicle->clear = stretch->clear;
    vehicle->ending = stretch->ending;
    vehicle->change_deadline = INFINITY;
    vehicle->overdraws = false;
}

static bool is_time_to_ask(const Traffic *traffic, const Vehicle *vehicle) {
    if (vehicle->ending)
        return false;
    double line = vehicle->reach;
    if (is_courteous(traffic, vehicle)) {
        if (vehicle->reach - vehicle->courtesy.line > COURTESY_ASKING)
            return false;
        line = lesser(line, vehicle->courtesy.line);
    }
    return vehicle->urged || vehicle->refusal.reason != WAIT_NONE || claims_notice(vehicle) >= line;
}

/* Asking would tie it to a lane that does not lead its way, so it first tries to change while it can. */
static bool must_change_first(const Map *map, const Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[vehicle->held - 1];
    if (leg->step < 0 || vehicle->legs.count > vehicle->held)
        return false;
    if (changes_leaving(map, &vehicle->route.steps.items[leg->step], leg->track) != NO_WAY_ON)
        return false;
    return vehicle->held > 1 || isfinite(vehicle->change_deadline) || shift_is_under_way(&vehicle->shift);
}

/* True when it got a claim. */
static bool request(Traffic *traffic, Vehicle *vehicle) {
    vehicle->urged = false;
    vehicle->sees_from = 0;
    vehicle->refusal = must_change_first(traffic->map, vehicle) ? (Wait){.reason = WAIT_LANE_CHANGE}
                                                                : business_first(traffic, vehicle);
    if (vehicle->refusal.reason != WAIT_NONE)
        return false;
    Stretch stretch = stretch_next(traffic, vehicle);
    vehicle->refusal = consider(traffic, &stretch);
    if (vehicle->refusal.reason == WAIT_NONE) {
        grant(traffic, &stretch);
        return true;
    }
    if (vehicle->refusal.reason != WAIT_LEADER && vehicle->refusal.reason != WAIT_WORKS &&
        vehicle->refusal.reason != WAIT_BARRIER)
        favours_ask(traffic, &stretch);
    return false;
}

static void attend(Traffic *traffic, Vehicle *vehicle) {
    if (outlook_of(traffic, vehicle)->legs_end < itinerary_horizon(vehicle))
        itinerary_look_ahead(traffic, vehicle);
    if (vehicle->traveller.rig && !vehicle->ending)
        courses_plan(traffic, vehicle, vehicle->reach + interlock_range(traffic->map, vehicle));
    if (vehicle->traveller.rig)
        interlock_review(traffic, vehicle);
    outlook_of(traffic, vehicle);
    bool asking = claims_retry_is_due(traffic, vehicle);
    while (asking && is_time_to_ask(traffic, vehicle))
        asking = request(traffic, vehicle);
    waiting_count(traffic, vehicle);
    vehicle->stalled = waiting_is_stalled(traffic, vehicle);
}

void claims_request(void *context) {
    agenda_attend(context, agenda_vehicles(context, CHORE_CLAIM), FETCH_CLAIM, attend);
}
