#include "traffic/contacts.h"

#include "base/hash.h"
#include "base/slab.h"

#define SKIN 0.05 /* m taken off each side, for rounding */

enum { CHECK_STEPS = 10 };

typedef struct Footprint {
    Slab slab;
    double west, east;
    int level;
    uint64_t id;
} Footprint;

static Footprint footprint_of(const Vehicle *vehicle) {
    Placement placement = vehicle_placement(vehicle);
    Body body = vehicle->traveller.body;
    Slab slab = {.centre =
                     vec2_advance(placement.pose.position, placement.pose.direction, (body.front - body.back) / 2),
                 .direction = placement.pose.direction,
                 .half_length = (body.front + body.back) / 2 - SKIN,
                 .half_width = body.width / 2 - SKIN};
    Box bounds = slab_bounds(&slab);
    return (Footprint){slab, bounds.low.x, bounds.high.x, placement.level, vehicle->trip.id};
}

static int westmost_first(const void *a, const void *b) {
    double difference = ((const Footprint *)a)->west - ((const Footprint *)b)->west;
    return (difference > 0) - (difference < 0);
}

static void note_contact(Traffic *traffic, uint64_t first, uint64_t second) {
    Contacts *contacts = traffic->contacts;
    uint64_t pair = hash_scramble(first) + hash_scramble(second);
    if (table_get(&contacts->pairs, pair) != TABLE_MISSING)
        return;
    table_set(&contacts->pairs, pair, 1);
    contacts->last_pair[0] = first;
    contacts->last_pair[1] = second;
    contacts->last_time = traffic_time(traffic);
    traffic->totals.collisions++;
}

void contacts_count(void *context) {
    Traffic *traffic = context;
    Contacts *contacts = traffic->contacts;
    if (!contacts->every_step && traffic->steps % CHECK_STEPS != 0)
        return;
    array_clear(&contacts->footprints);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        array_push(&contacts->footprints, footprint_of(vehicle));
    array_sort(&contacts->footprints, westmost_first);
    const Footprint *end = contacts->footprints.items + contacts->footprints.count;
    array_each(one, &contacts->footprints)
        for (const Footprint *other = one + 1; other < end && other->west < one->east; other++)
            if (one->level == other->level && slabs_touch(&one->slab, &other->slab))
                note_contact(traffic, one->id, other->id);
}

void contacts_free(Contacts *contacts) {
    table_free(&contacts->pairs);
    array_free(&contacts->footprints);
    free(contacts);
}
