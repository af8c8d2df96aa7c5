#include "traffic/visits.h"

#include "traffic/holders.h"
#include "traffic/outlook.h"

#define FOLLOWER_SPARE 1.2 /* m */

static int find_visit(const Vehicle *vehicle, const Track *track) {
    for (int i = 0; i < vehicle->visits.count; i++)
        if (vehicle->visits.items[i].track == track && isinf(vehicle->visits.items[i].until))
            return i;
    return -1;
}

static void end_visit(Traffic *traffic, Vehicle *vehicle, int index) {
    TrackState *state = track_state(traffic, vehicle->visits.items[index].track);
    holders_drop(&state->holders, vehicle->entity, AS_GUEST);
    for (int i = extras_of(state)->passers.count - 1; i >= 0; i--)
        if (entity_equal(state->extras->passers.items[i], vehicle->entity))
            array_remove(&state->extras->passers, i);
    array_remove(&vehicle->visits, index);
    outlook_forget(vehicle);
}

static void place_beside(Holder *guest, const Vehicle *vehicle, const Track *lane) {
    const Leg *leg = &vehicle->legs.items[0];
    guest->base = vehicle->odometer - distance_on_other(vehicle_distance(vehicle), leg->track, lane);
    guest->band = band_on_other(leg->band, leg->track, lane);
}

static Holder holder_beside(const Traffic *traffic, const Vehicle *vehicle, Track *lane) {
    BodyId body = vehicle_body_on(traffic, vehicle, lane);
    Holder guest = {.vehicle = vehicle->entity, .body = body == ON_COURSE ? lane->design : body, .is_guest = true};
    place_beside(&guest, vehicle, lane);
    return guest;
}

static void enter_queue(Traffic *traffic, const Track *lane, Holder holder) {
    HolderArray *holders = &track_state(traffic, lane)->holders;
    int slot = holders_slot_at(traffic, holders, holder_distance(traffic, &holder));
    array_make_room(holders, 1);
    array_insert(holders, slot, holder);
    outlooks_note_newcomer(traffic, lane, slot + 1);
}

void visits_begin(Traffic *traffic, Vehicle *vehicle, Band band, bool oncoming) {
    const Track *own = vehicle_track(vehicle);
    array_each(lane, &map_road(traffic->map, own->owner)->lanes) {
        if (*lane == own || ((*lane)->forward != own->forward) != oncoming || find_visit(vehicle, *lane) >= 0 ||
            !band_touches_lane(band, own, *lane))
            continue;
        array_make_room(&vehicle->visits, 1);
        array_push(&vehicle->visits, (Visit){*lane, INFINITY});
        outlook_note_move(vehicle);
        if (oncoming) {
            array_push(&extras_to_change(track_state(traffic, *lane))->passers, vehicle->entity);
            outlooks_note_track(traffic, *lane);
        } else {
            enter_queue(traffic, *lane, holder_beside(traffic, vehicle, *lane));
        }
    }
}

void visits_leave_tail(Traffic *traffic, Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[0];
    HolderArray *holders = &track_state(traffic, leg->track)->holders;
    for (int i = vehicle->visits.count - 1; i >= 0; i--)
        if (vehicle->visits.items[i].track == leg->track || isinf(vehicle->visits.items[i].until))
            end_visit(traffic, vehicle, i);
    holders->items[holders_find(holders, vehicle->entity, leg->base)].is_guest = true;
    double follower = traffic->map->bodies.items[leg->track->design].front + FOLLOWER_SPARE;
    array_push(&vehicle->visits, (Visit){leg->track, leg_end(leg) + vehicle_tail(vehicle) + follower});
}

void visits_swap_lane(Traffic *traffic, Vehicle *vehicle, Track *lane) {
    Leg *leg = &vehicle->legs.items[0];
    Track *old = leg->track;
    double base = vehicle->odometer - distance_on_other(vehicle_distance(vehicle), old, lane);
    int visit = find_visit(vehicle, lane);
    if (visit >= 0)
        end_visit(traffic, vehicle, visit);
    holders_drop(&track_state(traffic, old)->holders, vehicle->entity, leg->base);
    *leg = (Leg){lane, base, band_on_other(leg->band, old, lane), vehicle_body_on(traffic, vehicle, lane),
                 .step = leg->step};
    enter_queue(traffic, lane, (Holder){vehicle->entity, base, leg->band, leg->body, false});
}

static bool is_over(const Vehicle *vehicle, const Visit *visit) {
    const Leg *leg = &vehicle->legs.items[0];
    if (isfinite(visit->until))
        return vehicle->odometer > visit->until;
    if (leg->track->is_turn || !entity_equal(leg->track->owner, visit->track->owner))
        return true;
    if (visit_is_oncoming(vehicle, visit))
        return vehicle->pass.stage == PASS_NONE;
    bool is_in_lane =
        !shift_is_under_way(&vehicle->shift) && !vehicle_is_passing(vehicle) &&
        (vehicle->shift.to == 0 || fabs(vehicle->shift.to) + vehicle->traveller.body.width / 2 < leg->track->width / 2);
    return is_in_lane || !band_touches_lane(leg->band, leg->track, visit->track);
}

static void follow_band(const Traffic *traffic, Vehicle *vehicle) {
    Leg *leg = &vehicle->legs.items[0];
    outlook_note_move(vehicle);
    leg->band = vehicle_claimed_band(traffic->map, vehicle, leg);
    track_state(traffic, leg->track)->holders.items[holders_own_slot(traffic, vehicle)].band = leg->band;
}

bool visits_follow_in_place(const Traffic *traffic, Vehicle *vehicle) {
    follow_band(traffic, vehicle);
    array_each(visit, &vehicle->visits) {
        if (is_over(vehicle, visit) || isfinite(visit->until) || visit_is_oncoming(vehicle, visit))
            return false;
        HolderArray *holders = &track_state(traffic, visit->track)->holders;
        place_beside(&holders->items[holders_find(holders, vehicle->entity, AS_GUEST)], vehicle, visit->track);
    }
    return true;
}

void visits_follow(Traffic *traffic, Vehicle *vehicle) {
    follow_band(traffic, vehicle);
    for (int i = vehicle->visits.count - 1; i >= 0; i--) {
        const Visit *visit = &vehicle->visits.items[i];
        if (is_over(vehicle, visit)) {
            end_visit(traffic, vehicle, i);
        } else if (isinf(visit->until) && !visit_is_oncoming(vehicle, visit)) {
            HolderArray *holders = &track_state(traffic, visit->track)->holders;
            int slot = holders_find(holders, vehicle->entity, AS_GUEST);
            holders->items[slot] = holder_beside(traffic, vehicle, visit->track);
            holders_move_up(traffic, visit->track, slot);
        }
    }
}

void visits_end(Traffic *traffic, Vehicle *vehicle) {
    while (vehicle->visits.count > 0)
        end_visit(traffic, vehicle, vehicle->visits.count - 1);
}
