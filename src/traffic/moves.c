#include "traffic/moves.h"

#include "traffic/holders.h"
#include "traffic/holds.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/passing.h"
#include "traffic/visits.h"

#define COURTESY_TIME 0.75 /* s */

bool move_is_allowed(const Vehicle *vehicle) {
    return vehicle->held == 1 && vehicle->odometer >= greater(vehicle->clear, vehicle->awaited_until) &&
           vehicle->orders.count == 0 && !shift_is_under_way(&vehicle->shift) && !vehicle_is_passing(vehicle) &&
           !vehicle_track(vehicle)->is_turn;
}

static bool is_free_on(Traffic *traffic, const Vehicle *vehicle, Track *lane, Band band, double until) {
    const Track *own = vehicle_track(vehicle);
    Spot spot = {lane, distance_on_other(vehicle_distance(vehicle), own, lane)};
    Opening opening;
    return opening_in(traffic, vehicle, spot, band_on_other(band, own, lane), &opening) &&
           opening.gate - spot.distance >= until - vehicle->odometer && opening_is_safe(traffic, vehicle, &opening);
}

Track *move_barred_on(Traffic *traffic, const Vehicle *vehicle, Band band, double until) {
    Track *own = vehicle_track(vehicle);
    array_each(lane, &map_road(traffic->map, own->owner)->lanes) {
        bool matters = *lane == own || ((*lane)->forward == own->forward && band_touches_lane(band, own, *lane));
        if (matters && !is_free_on(traffic, vehicle, *lane, band, until))
            return *lane;
    }
    return NULL;
}

bool move_is_free(Traffic *traffic, const Vehicle *vehicle, const Shift *shift) {
    const Leg *leg = &vehicle->legs.items[0];
    array_each(blockage, &track_extras(traffic, leg->track)->blockages) {
        double gap = leg->base + blockage->from - vehicle->odometer - vehicle->traveller.body.front;
        bool is_near =
            leg->base + blockage->to > vehicle->odometer - vehicle->traveller.body.back &&
            gap < greater(shift->end - vehicle->odometer, stopping_distance(vehicle->speed, vehicle->manner.braking)) +
                      holds_stand_off(vehicle, vehicle->traveller.body.width);
        if (is_near && blockage_side_gap(vehicle, shift, leg->base, blockage) < LEAST_SIDE_GAP)
            return false;
    }
    Band band = body_band(vehicle->traveller.body, shift_offsets(shift, vehicle->odometer, INFINITY), leg->track->bend);
    return !passing_overtaker(traffic, vehicle) && !move_barred_on(traffic, vehicle, band, shift->end);
}

void move_begin(Traffic *traffic, Vehicle *vehicle, Shift shift, Track *lane) {
    const Track *old = vehicle_track(vehicle);
    shift.from += old->aside - lane->aside;
    shift.to += old->aside - lane->aside;
    if (fabs(shift.to) < 1e-9)
        shift.to = 0;
    vehicle->shift = shift;
    vehicle->pass = (Pass){0};
    if (lane != old) {
        visits_swap_lane(traffic, vehicle, lane);
        itinerary_trim(traffic, vehicle);
    }
    Leg *leg = &vehicle->legs.items[0];
    visits_follow(traffic, vehicle);
    visits_begin(traffic, vehicle, vehicle_band(vehicle, lane, vehicle->odometer, INFINITY), false);
    for (int i = vehicle->held; i < vehicle->legs.count; i++)
        leg[i].band = vehicle_claimed_band(traffic->map, vehicle, &leg[i]);
    if (lane != old)
        opening_settle_in(traffic, vehicle, vehicle_place_from(traffic, vehicle, lane, vehicle_distance(vehicle))->to);
    else
        lane_change_note_deadline(traffic, vehicle);
}

void move_ask_to_be_let_in(Traffic *traffic, const Vehicle *vehicle, Track *lane, Band band, double stops_by) {
    const HolderArray *holders = &track_state(traffic, lane)->holders;
    double beside = distance_on_other(vehicle_distance(vehicle), vehicle_track(vehicle), lane);
    double stop =
        beside + lesser(stopping_distance(vehicle->speed, vehicle->manner.braking), stops_by - vehicle->odometer);
    double now = traffic_time(traffic);
    for (int slot = holders_slot_at(traffic, holders, beside); slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        Vehicle *other = vehicle_of(traffic, holder->vehicle);
        double line =
            holder->base + bumper_gap(other, vehicle, stop) - greater(other->manner.standing_gap, 2 * LEAST_GAP);
        bool holds_onward = other->reach - holder->base > lane->path.length;
        if (holder->is_guest || holds_onward || line < other->clear || !bands_clash(holder->band, band) ||
            !vehicle_can_stop(other, line + LEAST_GAP / 2, other->manner.braking))
            continue;
        if (other->courtesy.until <= now || line <= other->courtesy.line ||
            entity_equal(other->courtesy.favoured, vehicle->entity))
            other->courtesy = (Courtesy){vehicle->entity, line, now + COURTESY_TIME};
        if (!other->manner.weaves)
            return;
    }
}
