#include "traffic/contacts.h"

#include "base/hash.h"
#include "traffic/parts.h"

#define SKIN 0.05 /* m taken off each side, for rounding */

enum { CHECK_STEPS = 10 };

typedef struct Footprint {
    Slab slab;
    double west, east;
    int level;
    uint64_t id;
} Footprint;

static void add_footprints(Traffic *traffic, const Vehicle *vehicle) {
    Part parts[MOST_BODIES];
    int count = vehicle_parts(traffic->map, vehicle, parts);
    for (const Part *part = parts; part < parts + count; part++) {
        Slab slab = body_slab(part->body, part->pose);
        slab.half_length -= SKIN;
        slab.half_width -= SKIN;
        Box bounds = slab_bounds(&slab);
        array_push(&traffic->contacts->footprints,
                   (Footprint){slab, bounds.low.x, bounds.high.x, part->level, vehicle->trip.id});
    }
}

static int westmost_first(const void *a, const void *b) {
    double difference = ((const Footprint *)a)->west - ((const Footprint *)b)->west;
    return (difference > 0) - (difference < 0);
}

void contacts_note(Traffic *traffic, uint64_t first, uint64_t second) {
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
        add_footprints(traffic, vehicle);
    array_sort(&contacts->footprints, westmost_first);
    const Footprint *end = contacts->footprints.items + contacts->footprints.count;
    array_each(one, &contacts->footprints)
        for (const Footprint *other = one + 1; other < end && other->west < one->east; other++)
            if (one->level == other->level && one->id != other->id && slabs_touch(&one->slab, &other->slab))
                contacts_note(traffic, one->id, other->id);
}

void contacts_free(Contacts *contacts) {
    table_free(&contacts->pairs);
    array_free(&contacts->footprints);
    free(contacts);
}
