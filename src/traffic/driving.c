/* The system that has every driver decide. */
#include "traffic/crew.h"
#include "traffic/cruising.h"
#include "traffic/fetching.h"
#include "traffic/outlook.h"

#include <assert.h>

enum { SHARE = 512, FETCHED_AHEAD = 16 };

/* The drivers of one share. */
typedef struct {
    Cruiser cruisers[SHARE];
    Vehicle *others[SHARE];
    int cruiser_count, other_count;
} Sorting;

/* NULL where its outlook or its bends are out of date. */
static const Vehicle *kept_leader(const Traffic *traffic, const Vehicle *vehicle) {
    const Outlook *outlook = &vehicle->outlook;
    const Entity entities[2] = {vehicle->entity, outlook->leader};
    const Vehicle *leader = traffic_vehicle(traffic, entities[outlook->lead != LEAD_NONE]);
    bool is_kept = outlook->is_known & (vehicle->odometer < vehicle->bends_known_until);
    return leader && is_kept & ((leader == vehicle) | (leader->moves == outlook->leader_moves)) ? leader : NULL;
}

/* Leaves all that those in a tangle need in the cache, too. */
static void look_again(const Traffic *traffic, int first, int end, const Vehicle **leaders) {
    Vehicle *vehicles = traffic_vehicles(traffic);
    Vehicle *stale[SHARE];
    int count = 0;
    for (int slot = first; slot < end; slot++) {
        const Vehicle *later = vehicle_further_on(traffic, slot, FETCHED_AHEAD);
        fetch_lines(later, 0, offsetof(Vehicle, legs));
        __builtin_prefetch(&later->manner);
        outlook_verify_if_asked(traffic, &vehicles[slot]);
        leaders[slot - first] = kept_leader(traffic, &vehicles[slot]);
        stale[count] = &vehicles[slot];
        count += !leaders[slot - first];
    }
    for (int i = 0; i < count; i++) {
        Vehicle *vehicle = stale[i];
        fetch_ahead(traffic, FETCH_LEADER, stale, count, i);
        if (!outlook_keeps_lead(traffic, outlook_of(traffic, vehicle)))
            outlook_find_leader(traffic, vehicle);
        motion_know_bends(vehicle);
        const Vehicle *leader = traffic_vehicle(traffic, vehicle->outlook.leader);
        leaders[vehicle - vehicles - first] = leader ? leader : vehicle;
    }
}

static void sort_drivers(const Traffic *traffic, int first, int end, Sorting *sorting) {
    const Vehicle *leaders[SHARE] = {0};
    double now = traffic_time(traffic);
    int cruisers = 0;
    look_again(traffic, first, end, leaders);
    for (int i = 0; i < end - first; i++) {
        Cruiser cruiser = {traffic_vehicles(traffic) + first + i, leaders[i]};
        assert(cruiser.leader);
        if (cruiser.vehicle->orders.count > 0)
            __builtin_prefetch(cruiser.vehicle->orders.items);
        sorting->cruisers[cruisers] = cruiser;
        sorting->others[i - cruisers] = cruiser.vehicle;
        cruisers += is_cruising(cruiser, now);
    }
    sorting->cruiser_count = cruisers;
    sorting->other_count = end - first - cruisers;
}

static void decide_share(const Traffic *traffic, int first, int end) {
    Sorting sorting;
    sort_drivers(traffic, first, end, &sorting);
    for (int done = 0; done < sorting.cruiser_count; done += MOST_CRUISERS)
        cruisers_decide(traffic, sorting.cruisers + done, at_most(sorting.cruiser_count - done, MOST_CRUISERS));
    for (int done = 0; done < sorting.other_count; done += MOST_DECISIONS)
        decisions_make(traffic, sorting.others + done, at_most(sorting.other_count - done, MOST_DECISIONS));
}

void motion_decide(void *context) {
    const Traffic *traffic = context;
    crew_ask(traffic, ecs_count(traffic->vehicles), SHARE, decide_share);
}
