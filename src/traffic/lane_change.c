#include "traffic/lane_change.h"

#include "traffic/agenda.h"
#include "traffic/crew.h"
#include "traffic/favours.h"
#include "traffic/holders.h"
#include "traffic/itinerary.h"
#include "traffic/lane_scores.h"
#include "traffic/motion.h"
#include "traffic/moves.h"
#include "traffic/weaving.h"

#define PATIENCE_SHARE 0.6  /* of a driver's patience, spent waiting for a gap before it goes another way */
#define COURTESY_RANGE 60.0 /* m before its deadline from which it asks to be let in */
#define WEAVER_PATIENCE 2.0 /* s */
#define STAGGER 8.0         /* m */

enum { URGENT_STEPS = 3, SHARE = 128 };

int lane_changes_after(const Map *map, const Vehicle *vehicle, const Track *lane) {
    int step = vehicle->legs.items[0].step;
    return step < 0 || step >= vehicle->route.steps.count
               ? 0
               : changes_leaving(map, &vehicle->route.steps.items[step], lane);
}

/* How many lanes away the nearest that leads on is, and on which side; 0 if this one does or none does. */
static int lanes_astray(const Map *map, const Vehicle *vehicle, int *side) {
    const Track *lanes[2] = {vehicle_track(vehicle), vehicle_track(vehicle)};
    for (int count = 0; lanes[LEFT] || lanes[RIGHT]; count++)
        for (*side = LEFT; *side <= RIGHT; ++*side) {
            const Track *lane = lanes[*side];
            if (lane && lane_changes_after(map, vehicle, lane) != NO_WAY_ON)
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
        vehicle_place_from(traffic, vehicle, lane, vehicle->reach - vehicle->legs.items[0].base - DEADLINE_SPARE / 2);
    int tries = own ? (int)((own->to - own->from - length) / DEADLINE_SPARE) : 0;
    for (int back = 1; back <= tries; back++) {
        double start = own->to - length - back * DEADLINE_SPARE;
        double beside = path_abreast(&lane->path, start - DEADLINE_SPARE, &other->path);
        const Place *place = vehicle_place_from(traffic, vehicle, other, beside);
        if (place && place->from <= beside && beside + length + 2 * DEADLINE_SPARE <= place->to &&
            path_greatest_curvature(&lane->path, start - DEADLINE_SPARE, start + length) <= CHANGE_CURVATURE)
            return start;
    }
    return -1;
}

void lane_change_note_deadline(Traffic *traffic, Vehicle *vehicle) {
    vehicle->change_deadline = weaving_deadline(vehicle);
    vehicle->change_wait = 0;
    int side = LEFT;
    int count = vehicle->held == 1 && !vehicle->ending ? lanes_astray(traffic->map, vehicle, &side) : 0;
    if (count == 0)
        return;
    double length = change_length(vehicle);
    double start = last_start(traffic, vehicle, vehicle_track(vehicle)->beside[side], length);
    double deadline = vehicle->legs.items[0].base + start - (count - 1) * (length + 2 * DEADLINE_SPARE);
    double earliest = shift_is_under_way(&vehicle->shift) ? vehicle->shift.end : vehicle->clear;
    /* Two who need each other's lane must not wait side by side. */
    if ((side == LEFT) != traffic->map->left_hand &&
        deadline - STAGGER >=
            greater(earliest, vehicle->odometer + stopping_distance(vehicle->speed, vehicle->manner.braking)))
        deadline -= STAGGER;
    if (start >= 0 && deadline >= earliest && vehicle_can_stop(vehicle, deadline, 2 * vehicle->manner.braking))
        vehicle->change_deadline = lesser(vehicle->change_deadline, deadline);
}

Entity lane_change_hindrance(const Traffic *traffic, const Vehicle *vehicle) {
    array_each(visit, &vehicle->visits) {
        const HolderArray *holders = &track_state(traffic, visit->track)->holders;
        int slot = isinf(visit->until) ? holders_find(holders, vehicle->entity, AS_GUEST) : -1;
        if (slot < 0)
            continue;
        const Holder *guest = &holders->items[slot];
        double out = vehicle->shift.end - (1 - PULLED_OUT) * vehicle->shift.length;
        Entity last = queue_within(traffic, vehicle, visit->track, slot, guest->band, out - guest->base);
        if (!entity_is_none(last))
            return last;
    }
    return (Entity){0};
}

static bool try_change(Traffic *traffic, Vehicle *vehicle, int side) {
    const Track *lane = vehicle_track(vehicle);
    Track *target = lane->beside[side];
    Change change;
    if (!change_find(traffic, vehicle, target, &change))
        return false;
    Shift shift = shift_make(&vehicle->traveller, vehicle->shift.to, target->aside - lane->aside, vehicle->odometer,
                             change.length);
    if (!move_is_free(traffic, vehicle, &shift) || !opening_is_fit(traffic, vehicle, &change.opening))
        return false;
    move_begin(traffic, vehicle, shift, target);
    return true;
}

/* True when it begins a change. */
static bool take_best_side(Traffic *traffic, Vehicle *vehicle, const double scores[2]) {
    int best = scores[RIGHT] > scores[LEFT] ? RIGHT : LEFT;
    return (scores[best] > 0 && try_change(traffic, vehicle, best)) ||
           (scores[1 - best] > 0 && try_change(traffic, vehicle, 1 - best));
}

static bool choose_lane(Traffic *traffic, Vehicle *vehicle) {
    double scores[2];
    lanes_score(traffic, &vehicle, 1, scores);
    return take_best_side(traffic, vehicle, scores);
}

static bool may_ask_to_be_let_in(const Vehicle *vehicle) {
    return vehicle->change_deadline - vehicle->odometer < COURTESY_RANGE;
}

/* A narrow one needs only the nearest file, and asks only once it has had to stop. */
static void ask_to_be_let_in(Traffic *traffic, const Vehicle *vehicle) {
    Track *lane = vehicle_track(vehicle);
    int side = LEFT;
    bool weaves = vehicle->manner.weaves;
    if (!may_ask_to_be_let_in(vehicle) || (weaves && vehicle->change_wait < WEAVER_PATIENCE))
        return;
    bool is_astray = lanes_astray(traffic->map, vehicle, &side) > 0;
    Track *target = is_astray ? lane->beside[side] : lane;
    double offset = vehicle->shift.to + lane->aside - target->aside;
    double edge = target->width / 2 - vehicle->traveller.body.width;
    Band file = band_around(clamp(offset, -edge, edge), 2 * vehicle->traveller.body.width);
    if (is_astray || weaves)
        move_ask_to_be_let_in(traffic, vehicle, target, weaves ? file : band_around(0, target->width),
                              vehicle->change_deadline);
    if (weaves && !is_astray && vehicle->change_wait > PATIENCE_SHARE * vehicle->manner.patience &&
        vehicle->relents_until <= traffic_time(traffic))
        favours_keep_lane(traffic, vehicle);
    if (is_astray && weaves)
        move_ask_to_be_let_in(traffic, vehicle, lane,
                              band_hull(vehicle->legs.items[0].band, band_on_other(file, target, lane)),
                              vehicle->change_deadline);
}

static bool is_held_by_deadline(const Vehicle *vehicle) {
    return vehicle->wait.reason == WAIT_LANE_CHANGE && vehicle->speed < UNDER_WAY;
}

static bool has_missed_deadline(const Vehicle *vehicle) {
    return vehicle->odometer > vehicle->change_deadline + DEADLINE_SPARE / 2;
}

static bool is_time_to_choose(const Traffic *traffic, const Vehicle *vehicle) {
    return isinf(vehicle->change_deadline) || is_due(traffic, vehicle, URGENT_STEPS);
}

static bool is_fed_up(const Traffic *traffic, const Vehicle *vehicle) {
    return is_due(traffic, vehicle, 10 * CHOICE_STEPS) &&
           vehicle->change_wait > PATIENCE_SHARE * vehicle->manner.patience;
}

LaneChore lane_change_chore(const Traffic *traffic, Vehicle *vehicle) {
    bool is_urgent = isfinite(vehicle->change_deadline);
    if (is_urgent && is_held_by_deadline(vehicle))
        vehicle->change_wait += STEP_SECONDS;
    if (is_urgent && (has_missed_deadline(vehicle) || is_fed_up(traffic, vehicle)))
        return LANES_CHOSEN_IN_TURN;
    if (!is_time_to_choose(traffic, vehicle))
        return LANES_IGNORED;
    if (vehicle->outlook.is_plain && !vehicle->outlook.is_narrow)
        return LANES_WEIGHED_TOGETHER;
    return move_is_allowed(vehicle) ? LANES_CHOSEN_IN_TURN : LANES_IGNORED;
}

/* Once it has waited long enough it takes any route that its own lane offers; if there is none, it waits longer. */
static void watch_deadline(Traffic *traffic, Vehicle *vehicle) {
    double longest_wait = 5 * PATIENCE_SHARE * vehicle->manner.patience;
    if (has_missed_deadline(vehicle) ||
        (is_fed_up(traffic, vehicle) &&
         (itinerary_replan(traffic, vehicle, true, NULL, 0) || vehicle->change_wait > longest_wait)))
        vehicle->change_deadline = weaving_deadline(vehicle);
}

static void attend(Traffic *traffic, Vehicle *vehicle) {
    if (isfinite(vehicle->change_deadline))
        watch_deadline(traffic, vehicle);
    if (!is_time_to_choose(traffic, vehicle) || !move_is_allowed(vehicle))
        return;
    bool moves = vehicle->manner.weaves ? weaving_choose(traffic, vehicle) : choose_lane(traffic, vehicle);
    if (!moves)
        ask_to_be_let_in(traffic, vehicle);
}

/* Whether it would ask to be let in, and anybody is behind it on the lane that it needs. Unlike `ask_to_be_let_in` it
 * only reads, so it may run on any thread. */
static bool has_anybody_to_ask(const Traffic *traffic, const Vehicle *vehicle) {
    const Track *lane = vehicle_track(vehicle);
    int side = LEFT;
    if (!may_ask_to_be_let_in(vehicle) || !move_is_allowed(vehicle) || lanes_astray(traffic->map, vehicle, &side) == 0)
        return false;
    const HolderArray *holders = &track_state(traffic, lane->beside[side])->holders;
    double beside = distance_on_other(vehicle_distance(vehicle), lane, lane->beside[side]);
    return holders->count > 0 && holder_distance(traffic, &array_last(holders)) < beside;
}

/* Leaves the two scores of each among the agenda's numbers; the first is NaN where it has nothing to do. */
static void weigh_lanes(const Traffic *traffic, int first, int end) {
    Vehicle *const *vehicles = traffic->agenda->vehicles.items;
    double *scores = traffic->agenda->numbers.items + (ptrdiff_t)2 * first;
    lanes_score(traffic, vehicles + first, end - first, scores);
    for (int i = first; i < end; i++, scores += 2)
        if (scores[LEFT] <= 0 && scores[RIGHT] <= 0 && !has_anybody_to_ask(traffic, vehicles[i]))
            scores[LEFT] = NAN;
}

/* Leaves on the agenda's list, with their scores, only those who have something to do. */
static void keep_the_keen(Agenda *agenda) {
    double *scores = agenda->numbers.items;
    int kept = 0;
    for (int i = 0; i < agenda->vehicles.count; i++) {
        const double *own = scores + (ptrdiff_t)2 * i;
        if (isnan(own[LEFT]))
            continue;
        memmove(scores + (ptrdiff_t)2 * kept, own, 2 * sizeof *own);
        agenda->vehicles.items[kept++] = agenda->vehicles.items[i];
    }
    agenda->vehicles.count = kept;
}

/* Most weigh the lanes as they are, and then move in turn if that is still safe. */
void lane_changes_decide(void *context) {
    Traffic *traffic = context;
    agenda_attend(traffic, agenda_vehicles(traffic, CHORE_CHOOSE_LANE), FETCH_LANES, attend);
    const VehicleList *vehicles = agenda_vehicles(traffic, CHORE_WEIGH_LANES);
    DoubleArray *scores = &traffic->agenda->numbers;
    array_resize(scores, 2 * vehicles->count);
    crew_ask(traffic, vehicles->count, SHARE, weigh_lanes);
    keep_the_keen(traffic->agenda);
    for (int i = 0; i < vehicles->count; i++) {
        fetch_ahead(traffic, FETCH_LANES, vehicles->items, vehicles->count, i);
        if (!take_best_side(traffic, vehicles->items[i], scores->items + (ptrdiff_t)2 * i))
            ask_to_be_let_in(traffic, vehicles->items[i]);
    }
}
