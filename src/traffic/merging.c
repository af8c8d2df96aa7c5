#include "traffic/merging.h"

#include "traffic/claims.h"
#include "traffic/courses.h"
#include "traffic/holds.h"
#include "traffic/lane_change.h"
#include "traffic/ledger.h"
#include "traffic/motion.h"
#include "traffic/outlook.h"
#include "traffic/rivals.h"
#include "traffic/works.h"

#define SAFETY_RANGE 200.0 /* m */
#define SHORT_TURN 5.0     /* m */
#define TRODDEN_PIECE 3.0  /* m */
#define ROLLING 0.5        /* m/s */

static void find_leader(const Traffic *traffic, const Vehicle *vehicle, Opening *opening) {
    const TrackState *state = track_state(traffic, opening->lane);
    for (int slot = opening->slot - 1; slot >= 0 && !opening->leader; slot--) {
        const Holder *ahead = &state->holders.items[slot];
        const Vehicle *other = vehicle_of(traffic, ahead->vehicle);
        if (other == vehicle || band_gap(ahead->band, opening->band) >= passing_gap(vehicle, other))
            continue;
        opening->leader = other;
        opening->leader_gap = bumper_gap(vehicle, other, holder_distance(traffic, ahead) - opening->distance);
        opening->lead_speed = other->speed;
    }
    array_each(blockage, &extras_of(state)->blockages) {
        double gap = blockage->from - opening->distance - vehicle->traveller.body.front;
        bool is_its_own = entity_equal(blockage->entity, vehicle->entity);
        if (!is_its_own && blockage->to > opening->distance - vehicle->traveller.body.back &&
            gap < opening->leader_gap && bands_clash(blockage->band, opening->band)) {
            opening->leader = NULL;
            opening->leader_gap = gap;
            opening->lead_speed = blockage->speed;
        }
    }
}

static void find_neighbours(const Traffic *traffic, const Vehicle *vehicle, Opening *opening) {
    const HolderArray *holders = &track_state(traffic, opening->lane)->holders;
    opening->leader_gap = OPEN_ROAD;
    opening->follower_gap = OPEN_ROAD;
    opening->lead_speed = vehicle->speed;
    find_leader(traffic, vehicle, opening);
    for (int slot = opening->slot; slot < holders->count && !opening->follower; slot++) {
        const Holder *behind = &holders->items[slot];
        const Vehicle *other = vehicle_of(traffic, behind->vehicle);
        if (other == vehicle || !bands_clash(behind->band, opening->band))
            continue;
        opening->follower = other;
        opening->follower_gap = bumper_gap(other, vehicle, opening->distance - holder_distance(traffic, behind));
    }
}

bool opening_in(const Traffic *traffic, const Vehicle *vehicle, Spot spot, Band band, Opening *opening) {
    const Place *place = vehicle_place_from(traffic, vehicle, spot.lane, spot.distance);
    if (!place || place->from > spot.distance || works_bar_entering(traffic, spot.lane))
        return false;
    int slot = holders_slot_at(traffic, &track_state(traffic, spot.lane)->holders, spot.distance);
    *opening = (Opening){.lane = spot.lane, .distance = spot.distance, .gate = place->to, .band = band, .slot = slot};
    find_neighbours(traffic, vehicle, opening);
    return true;
}

bool opening_at(const Traffic *traffic, const Vehicle *vehicle, Track *lane, double distance, Opening *opening) {
    Leg leg = {.track = lane, .base = vehicle->odometer - distance};
    return opening_in(traffic, vehicle, (Spot){lane, distance}, vehicle_claimed_band(traffic->map, vehicle, &leg),
                      opening);
}

Opening opening_around(const Traffic *traffic, const Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[0];
    Opening opening = {.lane = leg->track,
                       .distance = vehicle_distance(vehicle),
                       .gate = vehicle->reach - leg->base,
                       .band = leg->band,
                       .slot = holders_find(&track_state(traffic, leg->track)->holders, vehicle->entity, leg->base)};
    find_neighbours(traffic, vehicle, &opening);
    return opening;
}

double opening_wish(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    return motion_wish(traffic, vehicle, opening->leader_gap, opening->lead_speed);
}

/* Its entry on the lane, if it has one. */
static const Holder *own_entry(const HolderArray *holders, const Vehicle *vehicle) {
    array_each(holder, holders)
        if (entity_equal(holder->vehicle, vehicle->entity))
            return holder;
    return NULL;
}

static bool is_safe_with(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, const Holder *holder,
                         const Holder *own) {
    const Vehicle *other = vehicle_of(traffic, holder->vehicle);
    double ahead = holder_distance(traffic, holder) - opening->distance;
    double wanted = ahead > 0 || other->speed < ROLLING ? LEAST_SIDE_GAP : passing_gap(other, vehicle);
    double side_gap = band_gap(holder->band, opening->band);
    if (side_gap >= wanted || (own && band_gap(holder->band, own->band) <= greater(side_gap, LEAST_SIDE_GAP - 1e-9)))
        return true;
    if (ahead > 0)
        return motion_is_safe(vehicle->speed, bumper_gap(vehicle, other, ahead), other->speed);
    bool passes_gate = other->clear - holder->base > opening->distance && side_gap < LEAST_SIDE_GAP;
    return !passes_gate && motion_is_safe(other->speed, bumper_gap(other, vehicle, -ahead), vehicle->speed);
}

/* One that has just left the lane still has its tail on it. */
static bool is_clear_of_leavers(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    array_each(turn, &opening->lane->next)
        for (const Track *track = *turn; track;
             track = track->is_turn && track->path.length < SHORT_TURN ? turn_exit(track) : NULL) {
            const HolderArray *holders = &track_state(traffic, track)->holders;
            double start = opening->lane->path.length + (track->is_turn ? 0 : (*turn)->path.length) - opening->distance;
            for (int slot = holders_slot_at(traffic, holders, 0) - 1; slot >= 0 && start < SAFETY_RANGE / 2; slot--) {
                const Vehicle *other = vehicle_of(traffic, holders->items[slot].vehicle);
                double gap = bumper_gap(vehicle, other, start + holder_distance(traffic, &holders->items[slot]));
                if (other != vehicle && !motion_is_safe(vehicle->speed, gap, other->speed))
                    return false;
                if (gap > SHORT_TURN)
                    break;
            }
        }
    return true;
}

static void note_rival(void *context, const Rival *rival) {
    *(bool *)context = rival->other != NULL;
}

static bool has_rivals(Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    bool found = false;
    RivalSearch search = {
        traffic,          vehicle, opening->distance, opening->gate, .counts_begun = true, .visit = note_rival,
        .context = &found};
    BodyId body = vehicle_body_on(traffic, vehicle, opening->lane);
    rivals_on_track(&search, opening->lane, body == ON_COURSE ? opening->lane->design : body, 0);
    return found;
}

static bool meets_passer(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, const Holder *own) {
    Leg leg = {.track = opening->lane, .base = vehicle->odometer - opening->distance};
    array_each(entity, &track_extras(traffic, opening->lane)->passers) {
        const Vehicle *passer = vehicle_of(traffic, *entity);
        bool is_held_already = own && isfinite(holds_passer_line(vehicle, &leg, own->band, passer, &passer->pass));
        if (vehicle_is_passing(passer) && !is_held_already &&
            holds_passer_line(vehicle, &leg, opening->band, passer, &passer->pass) <
                vehicle->odometer + SAFETY_RANGE / 2)
            return true;
    }
    return false;
}

/* Those still on their way to the lane need not be in the order of their distances, so each is checked. */
bool opening_is_safe(Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    const HolderArray *holders = &track_state(traffic, opening->lane)->holders;
    const Holder *own = own_entry(holders, vehicle);
    array_each(holder, holders)
        if (holder != own && !is_safe_with(traffic, vehicle, opening, holder, own))
            return false;
    if (!own && !motion_is_safe(vehicle->speed, opening->gate - opening->distance + LEAST_GAP, 0))
        return false;
    if (meets_passer(traffic, vehicle, opening, own))
        return false;
    Ledger ledger;
    int slot = own ? (int)lesser(opening->slot, (double)(own - holders->items)) : opening->slot;
    ledger_ahead(traffic, opening->lane, slot, &ledger);
    return ledger_admits(traffic, opening->lane, slot, &ledger, vehicle, opening->band, opening->gate) &&
           (own || (is_clear_of_leavers(traffic, vehicle, opening) && !has_rivals(traffic, vehicle, opening)));
}

static bool course_has_rivals(Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    double base = vehicle->odometer - opening->distance;
    Course course = courses_opening(traffic, vehicle, (Stage){opening->lane, base}, base + opening->gate);
    TrackArray near = tracks_near_sweep(traffic->map, &course.survey.sweep, &course.stages);
    array_each(track, &near)
        array_push(&course.near, (*track)->id);
    bool found = false;
    rivals_on_course(&(RivalSearch){traffic, vehicle, -INFINITY, INFINITY, true, true, note_rival, .context = &found},
                     &course);
    array_free(&near);
    course_free(&course);
    return found;
}

/* Whether anybody on foot is where it would be before it could stop. */
static bool is_trodden(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    Body body = vehicle->traveller.body;
    double from = opening->distance - body.back;
    double length = body.back + body.front + LEAST_GAP + stopping_distance(vehicle->speed, AMBER_BRAKING);
    for (int piece = 0; traffic->crowd.is_on && piece * TRODDEN_PIECE < length; piece++) {
        Pose pose = path_pose(&opening->lane->path, from + (piece + 0.5) * TRODDEN_PIECE,
                              (opening->band.low + opening->band.high) / 2);
        Slab slab = {pose.position, pose.direction, TRODDEN_PIECE / 2, (opening->band.high - opening->band.low) / 2};
        if (traffic->crowd.is_on(traffic->crowd.context, &slab, opening->lane->levels[START], false))
            return true;
    }
    return false;
}

bool opening_is_fit(Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    if (is_trodden(traffic, vehicle, opening))
        return false;
    if (!opening->leader && opening->leader_gap < OPEN_ROAD) {
        double stand_off = holds_stand_off(vehicle, 2 * vehicle->traveller.body.width) - vehicle->traveller.body.front;
        if (!motion_is_safe(vehicle->speed, opening->leader_gap - stand_off, opening->lead_speed))
            return false;
    }
    return !vehicle->traveller.rig || !course_has_rivals(traffic, vehicle, opening);
}

void opening_settle_in(Traffic *traffic, Vehicle *vehicle, double gate) {
    const Leg *leg = &vehicle->legs.items[0];
    claims_settle_in(vehicle, leg->base + gate);
    if (vehicle->traveller.rig) {
        courses_drop_from(traffic, vehicle, -INFINITY);
        courses_add(traffic, vehicle,
                    courses_opening(traffic, vehicle, (Stage){leg->track, leg->base}, vehicle->reach));
    }
    vehicle->bends_known_until = -INFINITY;
    lane_change_note_deadline(traffic, vehicle);
}

void opening_take(Traffic *traffic, Vehicle *vehicle, const Opening *opening) {
    Leg *leg = &vehicle->legs.items[0];
    leg->band = opening->band;
    leg->body = vehicle_body_on(traffic, vehicle, opening->lane);
    HolderArray *holders = &track_state(traffic, opening->lane)->holders;
    array_make_room(holders, 1);
    array_insert(holders, opening->slot, (Holder){vehicle->entity, leg->base, leg->band, leg->body, false});
    outlook_note_move(vehicle);
    outlooks_note_newcomer(traffic, opening->lane, opening->slot + 1);
    opening_settle_in(traffic, vehicle, opening->gate);
}
