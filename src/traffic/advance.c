/* The step that carries out each driver's decision. */
#include "traffic/agenda.h"
#include "traffic/courses.h"
#include "traffic/crew.h"
#include "traffic/holders.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/outlook.h"
#include "traffic/parts.h"
#include "traffic/survey.h"
#include "traffic/visits.h"

#define WAIT_MEMORY 0.3 /* weight of each vehicle's wait in its lane's recent wait */
#define TIGHT_STRETCH 0.8

enum { TIGHT_PIECES = 4, SHARE = 512, FETCHED_AHEAD = 16 };

/* How far the odometer goes while the axle travels a distance. On the inside of a tight bend it outruns the axle, so
 * the bend's end within the step would throw the axle forward. */
static double odometer_gain(const Vehicle *vehicle, double distance) {
    double stretch = vehicle_stretch(vehicle, vehicle->odometer + distance / 2);
    if (stretch > TIGHT_STRETCH)
        return distance / stretch;
    double piece = distance / TIGHT_PIECES;
    double gain = 0;
    for (int i = 0; i < TIGHT_PIECES; i++)
        gain += piece / vehicle_stretch(vehicle, vehicle->odometer + gain + piece / 2);
    return gain;
}

/* Returns the metres that the axle travels. */
static double roll(Vehicle *vehicle, bool is_plain) {
    double speed = vehicle->speed + vehicle->acceleration * STEP_SECONDS;
    double distance = speed < 0 ? stopping_distance(vehicle->speed, -vehicle->acceleration)
                                : (vehicle->speed + speed) / 2 * STEP_SECONDS;
    vehicle->speed = greater(speed, 0);
    vehicle->last_move = is_plain ? distance : odometer_gain(vehicle, distance);
    vehicle->odometer += vehicle->last_move;
    return distance;
}

static void keep_time(Vehicle *vehicle, double distance) {
    if (distance >= STANDING_SPEED * STEP_SECONDS) {
        vehicle->standing = 0;
        return;
    }
    vehicle->standing += STEP_SECONDS;
    vehicle->lane_wait += STEP_SECONDS;
    vehicle->plan_wait += STEP_SECONDS;
    vehicle->trip.time_standing += STEP_SECONDS;
}

/* Its free speed rises over distance as a lone driver's would, and is held down only by limits and bends. */
static void count_delay(Vehicle *vehicle, double distance) {
    double haste = square(vehicle->free_speed / vehicle->desired_speed);
    double gain = 2 * vehicle->manner.acceleration * (1 - square(haste)) * distance;
    double speed = lesser(sqrt(greater(square(vehicle->free_speed) + gain, 0)), vehicle->top_speed);
    double before = vehicle->free_speed;
    vehicle->free_speed = greater(speed, vehicle->speed);
    vehicle->trip.distance += distance;
    vehicle->trip.delay += STEP_SECONDS - (distance > 0 ? 2 * distance / (before + vehicle->free_speed) : 0);
}

void motion_take_manner(Vehicle *vehicle) {
    vehicle->desired_speed = desired_speed_on(vehicle, vehicle_track(vehicle));
    vehicle->bends_known_until = -INFINITY;
    outlook_forget(vehicle);
}

static void pass_leg(Traffic *traffic, Vehicle *vehicle) {
    Track *track = vehicle_track(vehicle);
    if (!track->is_turn) {
        float *recent = &traffic->map->recent_waits.items[track->id];
        *recent += (float)(WAIT_MEMORY * (vehicle->lane_wait - *recent));
        vehicle->lane_wait = 0;
    }
    vehicle->pass = (Pass){0};
    vehicle->keeps_slot = false;
    survey_pass(traffic, vehicle);
    itinerary_pass(traffic, vehicle);
    motion_take_manner(vehicle);
    if (!vehicle_track(vehicle)->is_turn)
        lane_change_note_deadline(traffic, vehicle);
}

static void keep_entries(Traffic *traffic, Vehicle *vehicle) {
    Shift *shift = &vehicle->shift;
    bool was_shifting = shift_is_under_way(shift);
    if (was_shifting && vehicle->odometer >= shift->end)
        *shift = shift_at_rest(shift->to);
    if (was_shifting || vehicle->visits.count > 0)
        visits_follow(traffic, vehicle);
    else if (vehicle->keeps_slot)
        return;
    vehicle->slot = holders_move_up(traffic, vehicle_track(vehicle), holders_own_slot(traffic, vehicle));
}

void motion_follow_odometer(Traffic *traffic, Vehicle *vehicle) {
    while (vehicle->held > 1 && vehicle->odometer >= vehicle->legs.items[1].base)
        pass_leg(traffic, vehicle);
    keep_entries(traffic, vehicle);
}

static bool has_arrived(const Vehicle *vehicle) {
    return vehicle->ending & (vehicle->odometer >= vehicle->reach);
}

/* Whether there is more to its move than a new odometer reading. */
static bool moves_on(const Vehicle *vehicle) {
    const Outlook *outlook = &vehicle->outlook;
    return !(outlook->is_known & outlook->is_plain & vehicle->keeps_slot) | (vehicle->odometer >= outlook->next_base) |
           has_arrived(vehicle);
}

/* False unless it can finish its move without a change to any queue. */
static bool move_on_alone(const Traffic *traffic, Vehicle *vehicle) {
    bool is_shifting = shift_is_under_way(&vehicle->shift);
    bool ends_leg = vehicle->held > 1 && vehicle->odometer >= vehicle->legs.items[1].base;
    if (!vehicle->keeps_slot || ends_leg || vehicle->traveller.rig || has_arrived(vehicle) ||
        (is_shifting && vehicle->odometer >= vehicle->shift.end))
        return false;
    if ((is_shifting || vehicle->visits.count > 0) && !visits_follow_in_place(traffic, vehicle))
        return false;
    outlook_of(traffic, vehicle); /* while its legs are in the cache */
    return true;
}

typedef struct {
    double distance, longest_wait;
} RollSums;

/* True when there is more to its move. */
static inline bool roll_and_count(Vehicle *vehicle, bool is_plain, RollSums *rolled) {
    double distance = roll(vehicle, is_plain);
    keep_time(vehicle, distance);
    count_delay(vehicle, distance);
    rolled->distance += distance;
    rolled->longest_wait = greater(rolled->longest_wait, vehicle->standing);
    return moves_on(vehicle);
}

/* Marks those whose moves change a queue, and leaves the share's sums among the agenda's numbers. */
static void roll_together(const Traffic *traffic, int first, int end) {
    Vehicle *vehicles = traffic_vehicles(traffic);
    uint8_t *marks = traffic->agenda->marks.items;
    Vehicle *others[SHARE];
    int count = 0;
    RollSums rolled = {0};
    for (int slot = first; slot < end; slot++) {
        Vehicle *vehicle = &vehicles[slot];
        const Vehicle *later = vehicle_further_on(traffic, slot, FETCHED_AHEAD);
        fetch_lines(later, 0, offsetof(Vehicle, refusal));
        __builtin_prefetch(&later->top_speed);
        __builtin_prefetch(&later->manner);
        if (vehicle->outlook.is_known && vehicle->outlook.is_plain)
            marks[slot] = roll_and_count(vehicle, true, &rolled);
        else
            others[count++] = vehicle;
    }
    for (int i = 0; i < count; i++) {
        fetch_ahead(traffic, FETCH_SHIFT, others, count, i);
        marks[others[i] - vehicles] = roll_and_count(others[i], false, &rolled) && !move_on_alone(traffic, others[i]);
    }
    double *sums = traffic->agenda->numbers.items + (ptrdiff_t)2 * (first / SHARE);
    sums[0] = rolled.distance;
    sums[1] = rolled.longest_wait;
}

static void move_on(Traffic *traffic, Vehicle *vehicle) {
    motion_follow_odometer(traffic, vehicle);
    if (vehicle->traveller.rig) {
        courses_advance(traffic, vehicle);
        trailers_drag(traffic->map, vehicle);
    }
    if (has_arrived(vehicle))
        traffic_finish(traffic, vehicle, vehicle->trip.diverted ? OUTCOME_DIVERTED : OUTCOME_ARRIVED);
    else
        outlook_of(traffic, vehicle); /* while its legs are in the cache */
}

void motion_advance(void *context) {
    Traffic *traffic = context;
    DoubleArray *sums = &traffic->agenda->numbers;
    int count = ecs_count(traffic->vehicles);
    traffic->steps++;
    traffic->totals.vehicle_updates += count;
    array_resize(sums, 2 * ((count + SHARE - 1) / SHARE));
    agenda_clear_marks(traffic);
    crew_run(traffic, count, SHARE, roll_together);
    for (int i = 0; i < sums->count; i += 2) {
        traffic->totals.distance += sums->items[i];
        traffic->totals.longest_wait = greater(traffic->totals.longest_wait, sums->items[i + 1]);
    }
    agenda_attend(traffic, agenda_marked(traffic), FETCH_PASSAGE, move_on);
}
