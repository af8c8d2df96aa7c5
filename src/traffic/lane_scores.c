#include "traffic/lane_scores.h"

#include "traffic/crew.h"
#include "traffic/fetching.h"
#include "traffic/lane_change.h"
#include "traffic/ledger.h"
#include "traffic/moves.h"
#include "traffic/wishes.h"

#define EASY_SECONDS 4.0
#define ROOM_TO_RETURN 250.0 /* m needed to leave a lane that leads on for one that does not */

enum { ASTRAY = 3, NOT_ASKED = -1 };

/* The places among the wishes of what one driver would do before a change, and after it. */
typedef struct {
    int before, after;
} Comparison;

typedef struct {
    Change change;
    Opening own;
    Comparison driver, old_follower, new_follower;
    double *score;
} Candidate;

/* Changes that are put to their drivers together. */
typedef struct {
    Candidate candidates[MOST_OFFERS];
    ChangeOffers offers;
    Wishes wishes;
} Ballot;

double change_length(const Vehicle *vehicle) {
    return shortest_lane_change(vehicle->traveller.body) +
           (vehicle->traveller.has_trailers ? shift_lag(&vehicle->traveller) : 0);
}

bool change_find(const Traffic *traffic, const Vehicle *vehicle, Track *target, Change *change) {
    const Track *lane = vehicle_track(vehicle);
    double distance = vehicle_distance(vehicle);
    double beside = path_abreast(&lane->path, distance, &target->path);
    if (!track_admits(target, &vehicle->traveller) || !opening_at(traffic, vehicle, target, beside, &change->opening))
        return false;
    double shortest = shortest_lane_change(vehicle->traveller.body);
    double room = lesser(vehicle->reach - vehicle->odometer, change->opening.gate - beside) - DEADLINE_SPARE / 3 -
                  (change_length(vehicle) - shortest);
    double length = lesser(greater(shortest, EASY_SECONDS * vehicle->speed), room);
    change->distance_left = room - shortest;
    if (length < greater(shortest, BRISK_SECONDS * vehicle->speed) ||
        path_greatest_curvature(&lane->path, distance, distance + length) > CHANGE_CURVATURE)
        return false;
    change->length = length;
    return true;
}

/* The fewest lane changes that the route needs from `lane`, if those on this road all go towards `side`. */
static int changes_towards(const Map *map, const Vehicle *vehicle, const Track *lane, int side) {
    int least = NO_WAY_ON;
    for (int changes = 0; lane && track_admits(lane, &vehicle->traveller); changes++, lane = lane->beside[side])
        if (lane_changes_after(map, vehicle, lane) != NO_WAY_ON &&
            changes + lane_changes_after(map, vehicle, lane) < least)
            least = changes + lane_changes_after(map, vehicle, lane);
    return least;
}

static int route_gain(const Map *map, const Vehicle *vehicle, int side) {
    const Track *lane = vehicle_track(vehicle);
    int staying = lane_changes_after(map, vehicle, lane);
    int moving = changes_towards(map, vehicle, lane->beside[side], side);
    if (moving == NO_WAY_ON)
        return -ASTRAY;
    if (staying == NO_WAY_ON)
        return moving <= changes_towards(map, vehicle, lane, 1 - side) ? ASTRAY : -ASTRAY;
    return staying - moving;
}

Entity queue_within(const Traffic *traffic, const Vehicle *vehicle, const Track *lane, int slot, Band band,
                    double end) {
    Tail tail = ledger_tail_ahead(traffic, lane, slot, band);
    return tail_room(tail, vehicle) < end ? tail.last : (Entity){0};
}

/* Whether it might be left standing across both lanes. */
static bool might_straddle(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, double length) {
    bool at_rest = opening->leader && opening->leader->speed < UNDER_WAY && opening->leader_gap < length;
    return at_rest || !entity_is_none(queue_within(traffic, vehicle, opening->lane, opening->slot, opening->band,
                                                   opening->distance + length));
}

static Comparison compare_for_driver(Wishes *wishes, const Vehicle *vehicle, const Opening *own, const Opening *other) {
    int after = wishes_add(wishes, vehicle, other->leader_gap, other->lead_speed);
    bool is_alike = own->leader_gap == other->leader_gap && own->lead_speed == other->lead_speed;
    return (Comparison){is_alike ? after : wishes_add(wishes, vehicle, own->leader_gap, own->lead_speed), after};
}

/* Without the vehicle between the follower and the leader, and with it. */
static Comparison compare_for_follower(Wishes *wishes, const Vehicle *vehicle, const Opening *opening) {
    const Vehicle *follower = opening->follower;
    if (!follower)
        return (Comparison){NOT_ASKED, NOT_ASKED};
    Body body = vehicle->traveller.body;
    double whole_gap = opening->follower_gap + body.front + body.back + opening->leader_gap;
    double lead_speed = opening->leader_gap < OPEN_ROAD ? opening->lead_speed : follower->speed;
    int without = wishes_add(wishes, follower, lesser(whole_gap, OPEN_ROAD), lead_speed);
    return (Comparison){without, wishes_add(wishes, follower, opening->follower_gap, vehicle->speed)};
}

static ChangeOffer offer_of(const Traffic *traffic, const Track *lane, int side) {
    Users users = lane->beside[side]->users;
    return (ChangeOffer){.towards_kerb = (side == LEFT) == traffic->map->left_hand,
                         .lane_is_reserved = users != lane->users && (users & lane->users) == users,
                         .leaves_reserved = users != lane->users && (users & lane->users) == lane->users};
}

/* Near its gate, a driver is not offered a lane from which it would not find its way back. */
static void nominate(const Traffic *traffic, Ballot *ballot, const Vehicle *vehicle, int side, double *score) {
    Track *target = vehicle_track(vehicle)->beside[side];
    int gain = route_gain(traffic->map, vehicle, side);
    if (gain <= -ASTRAY && vehicle->reach - vehicle->odometer < ROOM_TO_RETURN)
        return;
    if (!zones_are_known(target, track_body(traffic->map, target, vehicle->body)) && crew_defers(traffic))
        return;
    Candidate *candidate = &ballot->candidates[ballot->offers.count];
    Change *change = &candidate->change;
    if (!change_find(traffic, vehicle, target, change) || (gain <= -ASTRAY && change->distance_left < ROOM_TO_RETURN))
        return;
    candidate->own = opening_around(traffic, vehicle);
    candidate->driver = compare_for_driver(&ballot->wishes, vehicle, &candidate->own, &change->opening);
    candidate->old_follower = compare_for_follower(&ballot->wishes, vehicle, &candidate->own);
    candidate->new_follower = compare_for_follower(&ballot->wishes, vehicle, &change->opening);
    candidate->score = score;
    ChangeOffer *offer = &ballot->offers.offers[ballot->offers.count];
    *offer = offer_of(traffic, vehicle_track(vehicle), side);
    offer->route_gain = gain;
    offer->distance_left = change->distance_left;
    ballot->offers.vehicles[ballot->offers.count++] = vehicle;
}

static double answer_at(const Wishes *wishes, int place) {
    return place == NOT_ASKED ? 0 : wishes->accelerations[place];
}

static double gain_in(const Wishes *wishes, Comparison comparison) {
    return answer_at(wishes, comparison.after) - answer_at(wishes, comparison.before);
}

static void fill_in_gains(ChangeOffer *offer, const Candidate *candidate, const Wishes *wishes) {
    offer->own_acceleration = answer_at(wishes, candidate->driver.after);
    offer->own_gain = gain_in(wishes, candidate->driver);
    offer->old_follower_gain = -gain_in(wishes, candidate->old_follower);
    offer->new_follower_acceleration = answer_at(wishes, candidate->new_follower.after);
    offer->new_follower_gain = gain_in(wishes, candidate->new_follower);
}

static void count_votes(const Traffic *traffic, Ballot *ballot) {
    ChangeOffers *offers = &ballot->offers;
    wishes_answer(traffic, &ballot->wishes);
    for (int i = 0; i < offers->count; i++)
        fill_in_gains(&offers->offers[i], &ballot->candidates[i], &ballot->wishes);
    traffic->rules.judge_changes(traffic->rules.context, offers);
    for (int i = 0; i < offers->count; i++) {
        const Candidate *candidate = &ballot->candidates[i];
        const Change *change = &candidate->change;
        bool is_idle = !(offers->scores[i] > 0) ||
                       (offers->offers[i].route_gain < ASTRAY &&
                        (might_straddle(traffic, offers->vehicles[i], &candidate->own, change->length) ||
                         might_straddle(traffic, offers->vehicles[i], &change->opening, change->length)));
        *candidate->score = is_idle ? 0 : offers->scores[i];
    }
    offers->count = 0;
    ballot->wishes.count = 0;
}

void lanes_score(const Traffic *traffic, Vehicle *const *vehicles, int count, double *scores) {
    Ballot ballot;
    ballot.offers.count = 0;
    ballot.wishes.count = 0;
    for (int i = 0; i < count; i++) {
        const Vehicle *vehicle = vehicles[i];
        if (count > 1)
            fetch_ahead(traffic, FETCH_LANES, vehicles, count, i);
        bool may_move = move_is_allowed(vehicle) && !vehicle->ending;
        for (int side = LEFT; side <= RIGHT; side++, scores++) {
            *scores = 0;
            if (may_move && vehicle_track(vehicle)->beside[side])
                nominate(traffic, &ballot, vehicle, side, scores);
            if (ballot.offers.count == MOST_OFFERS)
                count_votes(traffic, &ballot);
        }
    }
    if (ballot.offers.count > 0)
        count_votes(traffic, &ballot);
}
