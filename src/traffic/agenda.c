#include "traffic/agenda.h"

#include "traffic/claims.h"
#include "traffic/crew.h"
#include "traffic/jams.h"
#include "traffic/lane_change.h"
#include "traffic/outlook.h"
#include "traffic/passing.h"
#include "traffic/precedence.h"
#include "traffic/waiting.h"

enum { SHARE = 512, FETCHED_AHEAD = 12, MARKS_AT_ONCE = sizeof(uint64_t) };

static unsigned mark(bool is_due, Chore chore) {
    return (unsigned)is_due << chore;
}

static unsigned plain_chores(const Traffic *traffic, const Vehicle *vehicle, double now) {
    return mark(claims_are_due(traffic, vehicle, now), CHORE_CLAIM) | mark(vehicle->stops.count > 0, CHORE_STOP) |
           mark(jams_are_due(traffic, vehicle), CHORE_RETHINK);
}

/* Whether its other chores depend on more than the start of the vehicle. */
static bool needs_closer_look(const Traffic *traffic, const Vehicle *vehicle) {
    return (vehicle->orders.count > 0) | vehicle->outlook.holds_closed_turn | lane_change_is_due(traffic, vehicle) |
           passing_may_be_due(traffic, vehicle) | waiting_matters(vehicle);
}

static bool would_ask_in_vain(const Traffic *traffic, const Vehicle *vehicle) {
    return vehicle->refusal.reason == WAIT_PRIORITY && vehicle->outlook.is_plain && !claims_need_plan(vehicle) &&
           vehicle->starved_time == 0 && precedence_still_bars(traffic, vehicle);
}

static unsigned look_closer(const Traffic *traffic, Vehicle *vehicle, unsigned chores) {
    claims_drop_spent_orders(traffic, vehicle);
    if (vehicle->outlook.holds_closed_turn)
        chores |= mark(claims_may_be_revoked(traffic, vehicle), CHORE_REVOKE);
    LaneChore lanes = lane_change_is_due(traffic, vehicle) ? lane_change_chore(traffic, vehicle) : LANES_IGNORED;
    if (chores & mark(true, CHORE_CLAIM) && would_ask_in_vain(traffic, vehicle))
        chores &= ~mark(true, CHORE_CLAIM);
    if (waiting_matters(vehicle) && !(chores & mark(true, CHORE_CLAIM))) {
        waiting_count(traffic, vehicle);
        chores |= mark(waiting_is_stalled(traffic, vehicle) != vehicle->stalled, CHORE_STALL);
    }
    return chores | mark(lanes == LANES_WEIGHED_TOGETHER, CHORE_WEIGH_LANES) |
           mark(lanes == LANES_CHOSEN_IN_TURN, CHORE_CHOOSE_LANE) | mark(passing_is_due(traffic, vehicle), CHORE_PASS);
}

static void mark_chores(const Traffic *traffic, int first, int end) {
    Vehicle *vehicles = traffic_vehicles(traffic);
    uint8_t *marks = traffic->agenda->marks.items;
    double now = traffic_time(traffic);
    Vehicle *unclear[SHARE];
    int count = 0;
    for (int slot = first; slot < end; slot++) {
        const Vehicle *later = vehicle_further_on(traffic, slot, FETCHED_AHEAD);
        fetch_lines(later, 0, offsetof(Vehicle, bend_allowance));
        __builtin_prefetch(&later->courtesy);
        __builtin_prefetch(&later->manner);
        outlook_of(traffic, &vehicles[slot]);
        marks[slot] = (uint8_t)plain_chores(traffic, &vehicles[slot], now);
        unclear[count] = &vehicles[slot];
        count += needs_closer_look(traffic, &vehicles[slot]);
    }
    for (int i = 0; i < count; i++) {
        fetch_for_chores(traffic, unclear, count, i);
        marks[unclear[i] - vehicles] = (uint8_t)look_closer(traffic, unclear[i], marks[unclear[i] - vehicles]);
    }
}

uint8_t *agenda_clear_marks(const Traffic *traffic) {
    Agenda *agenda = traffic->agenda;
    int count = ecs_count(traffic->vehicles);
    array_reserve(&agenda->marks, count + MARKS_AT_ONCE);
    agenda->marks.count = count;
    return memset(agenda->marks.items, 0, (size_t)count + MARKS_AT_ONCE);
}

static const VehicleList *find_marked(const Traffic *traffic, int bit) {
    Agenda *agenda = traffic->agenda;
    array_reserve(&agenda->vehicles, agenda->marks.count);
    Vehicle **next = agenda->vehicles.items;
    for (int first = 0; first < agenda->marks.count; first += MARKS_AT_ONCE) {
        uint64_t marks;
        memcpy(&marks, agenda->marks.items + first, sizeof marks);
        for (marks = le64toh(marks) & UINT64_C(0x0101010101010101) << bit; marks; marks &= marks - 1)
            *next++ = traffic_vehicles(traffic) + first + __builtin_ctzll(marks) / CHAR_BIT;
    }
    agenda->vehicles.count = (int)(next - agenda->vehicles.items);
    return &agenda->vehicles;
}

const VehicleList *agenda_marked(const Traffic *traffic) {
    return find_marked(traffic, 0);
}

void agenda_draw_up(void *context) {
    Traffic *traffic = context;
    const Entity *entities = traffic->vehicles->members.entities.items;
    agenda_clear_marks(traffic);
    crew_run(traffic, ecs_count(traffic->vehicles), SHARE, mark_chores);
    for (Chore chore = 0; chore < CHORE_COUNT; chore++) {
        const VehicleList *marked = find_marked(traffic, (int)chore);
        EntityArray *list = &traffic->agenda->lists[chore];
        array_resize(list, marked->count);
        for (int i = 0; i < marked->count; i++)
            list->items[i] = entities[marked->items[i] - traffic_vehicles(traffic)];
    }
    const VehicleList *changed = agenda_vehicles(traffic, CHORE_STALL);
    array_each(vehicle, changed)
        (*vehicle)->stalled = !(*vehicle)->stalled;
}

void agenda_free(Agenda *agenda) {
    array_free(&agenda->marks);
    array_free(&agenda->vehicles);
    array_free(&agenda->numbers);
    for (Chore chore = 0; chore < CHORE_COUNT; chore++)
        array_free(&agenda->lists[chore]);
    free(agenda);
}

const VehicleList *agenda_vehicles(const Traffic *traffic, Chore chore) {
    VehicleList *vehicles = &traffic->agenda->vehicles;
    array_clear(vehicles);
    array_each(entity, &traffic->agenda->lists[chore]) {
        Vehicle *vehicle = traffic_vehicle(traffic, *entity);
        if (vehicle)
            array_push(vehicles, vehicle);
    }
    return vehicles;
}

void agenda_attend(Traffic *traffic, const VehicleList *list, Fetch fetch,
                   void (*attend)(Traffic *traffic, Vehicle *vehicle)) {
    for (int index = 0; index < list->count; index++) {
        fetch_ahead(traffic, fetch, list->items, list->count, index);
        attend(traffic, list->items[index]);
    }
}
