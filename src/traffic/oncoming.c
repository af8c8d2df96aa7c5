#include "traffic/oncoming.h"

#include "map/ground.h"
#include "traffic/holders.h"
#include "traffic/holds.h"
#include "traffic/visits.h"
#include "traffic/works.h"

#define FURTHEST_SIGHT 900.0 /* m */
#define STRAIGHT_ON 0.15     /* rad through which a way may turn beyond its lane and still be seen along */
#define PLACE_PLAY 7.0       /* m */

/* Beyond its lane it sees as far as its way goes nearly straight. */
static double sight_ahead(const Traffic *traffic, const Vehicle *vehicle) {
    const Leg *leg = vehicle->legs.items;
    double left = leg_end(leg) - vehicle->odometer;
    double sight = ground_sight(traffic->map, leg->track, vehicle_distance(vehicle), FURTHEST_SIGHT);
    double turned = 0;
    for (const Track *track = leg->track; sight >= left && sight < FURTHEST_SIGHT && track->next.count > 0;) {
        const Track *straightest = track->next.items[0];
        array_each(next, &track->next)
            straightest = fabs((*next)->angle) < fabs(straightest->angle) ? *next : straightest;
        track = straightest;
        turned += track->path.length / track->radius;
        sight += turned < STRAIGHT_ON ? track->path.length : 0;
        left += track->path.length;
    }
    return sight;
}

static bool passes_clash(const Vehicle *vehicle, const Pass *pass, const Vehicle *other) {
    const Leg *own = &vehicle->legs.items[0];
    const Leg *theirs = &other->legs.items[0];
    double nearest =
        distance_on_other(other->pass.back.end + other->traveller.body.front - theirs->base, theirs->track, own->track);
    double furthest =
        distance_on_other(vehicle_distance(other) - other->traveller.body.back, theirs->track, own->track);
    return own->base + nearest < pass->back.end + vehicle->traveller.body.front &&
           own->base + furthest > vehicle->odometer - vehicle->traveller.body.back &&
           bands_clash(band_on_other(other->pass.band, theirs->track, own->track), pass->band);
}

/* One that only wants to pass has the right to if it has waited longer, and this one is not in its way already. */
static bool has_next_turn(const Vehicle *vehicle, const Vehicle *other, const PassOffer *offer) {
    bool joins = offer->in_group > 0 && offer->in_group < vehicle->manner.group_size;
    const Leg *leg = vehicle->legs.items;
    bool is_inside = holds_passer_line(vehicle, leg, home_band(vehicle, leg), other, &other->pass) <
                     vehicle->odometer - SHORTEST_PLACE;
    return other->pass.stage == PASS_WANTED && other->pass.waited > vehicle->pass.waited && !joins && !is_inside;
}

static bool gives_way(const Traffic *traffic, const Vehicle *vehicle, const Pass *pass, Track *lane,
                      const Holder *holder, PassOffer *offer) {
    const Vehicle *other = vehicle_of(traffic, holder->vehicle);
    bool is_on_road = entity_equal(vehicle_track(other)->owner, lane->owner) && other->odometer >= holder->base;
    if (is_on_road && other->pass.stage != PASS_NONE && passes_clash(vehicle, pass, other) &&
        (vehicle_is_passing(other) || has_next_turn(vehicle, other, offer)))
        return false;
    Leg leg = {lane, holder->base, .band = holder->band};
    bool is_swinging = other->traveller.rig && other->odometer < other->clear && !vehicle_is_passing(other);
    Band band = holder->is_guest || is_swinging ? holder->band : home_band(other, &leg);
    double line = holds_passer_line(other, &leg, band, vehicle, pass);
    if (isinf(line))
        return true;
    bool is_held_sooner = other->hold <= line && other->speed < STANDING_SPEED && other->wait.reason != WAIT_ONCOMING;
    offer->oncoming_seconds = lesser(offer->oncoming_seconds, is_held_sooner ? INFINITY : vehicle_time_to(other, line));
    return line >= other->clear && vehicle_can_stop(other, line, AMBER_BRAKING) &&
           (other->held == 1 || other->clear <= line);
}

static void note_expected(const Traffic *traffic, const Vehicle *vehicle, const Pass *pass, Track *lane,
                          PassOffer *offer) {
    array_each(turn, &lane->previous)
        array_each(expected, &track_state(traffic, *turn)->expected) {
            const Vehicle *other = vehicle_of(traffic, expected->vehicle);
            Leg leg = {lane, expected->base + (*turn)->path.length, .band = band_around(0, lane->width)};
            double line =
                other->stalled ? INFINITY : holds_passer_line(other, &leg, home_band(other, &leg), vehicle, pass);
            offer->oncoming_seconds =
                lesser(offer->oncoming_seconds, isfinite(line) ? vehicle_time_to(other, line) : INFINITY);
        }
}

/* Where the oncoming lane crosses another road's, nobody would know of the pass. */
static bool is_free_of_zones(Map *map, const Vehicle *vehicle, const Pass *pass, Track *lane) {
    const Leg *own = vehicle->legs.items;
    double from = distance_on_other(pass->back.end - own->base, own->track, lane);
    const Place *place = places_from(&track_clearance(map, lane, lane->design)->places, from + PLACE_PLAY);
    return place && place->from < from + PLACE_PLAY &&
           place->to > distance_on_other(vehicle_distance(vehicle), own->track, lane) - PLACE_PLAY - lane->box;
}

Wait oncoming_review(const Traffic *traffic, const Vehicle *vehicle, const Pass *pass, PassOffer *offer) {
    const Track *own = vehicle_track(vehicle);
    Wait wait = {0};
    offer->oncoming_seconds = INFINITY;
    offer->oncoming_speed_limit = own->speed_limit;
    array_each(lane, &map_road(traffic->map, own->owner)->lanes) {
        if ((*lane)->forward == own->forward)
            continue;
        bool touches = band_touches_lane(pass->band, own, *lane);
        offer->is_against_traffic = offer->is_against_traffic || touches;
        if (touches && !is_free_of_zones(traffic->map, vehicle, pass, *lane))
            wait = (Wait){.reason = WAIT_OBSTACLE};
        if (touches && works_bar_passing(traffic, *lane))
            wait = (Wait){.reason = WAIT_WORKS};
        array_each(holder, &track_state(traffic, *lane)->holders)
            if (!gives_way(traffic, vehicle, pass, *lane, holder, offer) && wait.reason == WAIT_NONE)
                wait = (Wait){WAIT_ONCOMING, holder->vehicle};
        note_expected(traffic, vehicle, pass, *lane, offer);
    }
    offer->sight = offer->is_against_traffic ? sight_ahead(traffic, vehicle) : FURTHEST_SIGHT;
    return wait;
}
