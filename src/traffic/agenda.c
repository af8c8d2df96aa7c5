#include "traffic/agenda.h"

#include "traffic/claims.h"
#include "traffic/crew.h"
#include "traffic/jams.h"
#include "traffic/lane_change.h"
#include "traffic/outlook.h"
#include "traffic/passing.h"

enum { SHARE = 512, FETCHED_AHEAD = 12, MARKS_AT_ONCE = sizeof(uint64_t) };

static unsigned mark(bool is_due, Chore chore) {
    return (unsigned)is_due << chore;
}

static unsigned chores_of(const Traffic *traffic, Vehicle *vehicle, double now) {
    const Outlook *outlook = outlook_of(traffic, vehicle);
    bool chooses = lane_change_is_due(traffic, vehicle);
    bool is_at_leisure = lane_change_is_at_leisure(vehicle);
    bool claims = claims_are_due(traffic, vehicle, now);
    return mark(outlook->holds_closed_turn | (vehicle->orders.count > 0), CHORE_REVIEW) |
           mark(chooses & is_at_leisure, CHORE_WEIGH_LANES) | mark(chooses & !is_at_leisure, CHORE_CHOOSE_LANE) |
           mark(passing_is_due(traffic, vehicle), CHORE_PASS) | mark(claims, CHORE_CLAIM) |
           mark(claims_count_waiting(vehicle) & !claims, CHORE_WAIT) | mark(vehicle->stops.count > 0, CHORE_STOP) |
           mark(jams_are_due(traffic, vehicle), CHORE_RETHINK);
}

static void mark_chores(const Traffic *traffic, int first, int end) {
    Vehicle *vehicles = traffic_vehicles(traffic);
    uint8_t *marks = traffic->agenda->marks.items;
    double now = traffic_time(traffic);
    for (int slot = first; slot < end; slot++) {
        const Vehicle *later = vehicle_further_on(traffic, slot, FETCHED_AHEAD);
        fetch_lines(later, 0, offsetof(Vehicle, bend_allowance));
        __builtin_prefetch(&later->courtesy);
        __builtin_prefetch(&later->manner);
        marks[slot] = (uint8_t)chores_of(traffic, &vehicles[slot], now);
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
