/* Counting the times that a convoy overlaps anything, each of which is a failure. */
#include "traffic/contacts.h"
#include "ways/convoys.h"

#define SKIN 0.05          /* m taken off each side, for rounding */
#define VEHICLE_REACH 60.0 /* m from its track that any part of a vehicle may be */

enum { CHECK_STEPS = 10 };

static bool parts_touch(const Part *own, int own_count, const Part *others, int other_count) {
    for (const Part *part = own; part < own + own_count; part++) {
        Slab slab = slab_grow(body_slab(part->body, part->pose), -2 * SKIN);
        for (const Part *other = others; other < others + other_count; other++) {
            Slab theirs = body_slab(other->body, other->pose);
            if (part->level == other->level && slabs_touch(&slab, &theirs))
                return true;
        }
    }
    return false;
}

static void count_contacts_of(const Ways *ways, const Convoy *convoy) {
    Traffic *traffic = ways->traffic;
    Part own[MOST_BODIES];
    Part others[MOST_BODIES];
    int count = convoy_parts(ways, convoy, 1, own);
    Box near = box_empty();
    for (int i = 0; i < count; i++)
        near = box_union(near, box_around(own[i].pose.position, VEHICLE_REACH));
    for (const Convoy *other = ways->convoys.items; other < convoy; other++)
        if (parts_touch(own, count, others, convoy_parts(ways, other, 1, others)))
            contacts_note(traffic, convoy->id, other->id);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        if (box_overlaps(near, vehicle_track(vehicle)->bounds) &&
            parts_touch(own, count, others, vehicle_parts(traffic->map, vehicle, others)))
            contacts_note(traffic, convoy->id, vehicle->trip.id);
}

void convoys_count_contacts(void *context) {
    const Ways *ways = context;
    if (ways->traffic->contacts->every_step || ways->traffic->steps % CHECK_STEPS == 0)
        array_each(convoy, &ways->convoys)
            count_contacts_of(ways, convoy);
}
