#include "traffic/contacts.h"

#include "base/hash.h"
#include "traffic/crew.h"
#include "traffic/fetching.h"
#include "traffic/parts.h"

#define SKIN 0.05 /* m taken off each side, for rounding */
#define CELL 16.0 /* m */

enum { CHECK_STEPS = 10, SHARE = 512, BUCKETS_PER_BODY = 2, FETCHED_AHEAD = 8 };

typedef struct Footprint {
    Slab slab;
    int level;
    uint32_t bucket_digest; /* of the cell of its centre */
    uint64_t id;
} Footprint;

/* A footprint in one cell of a grid whose cells are hashed into buckets. */
typedef struct Footmark {
    float west, south, east, north;
    int footprint;
    int next; /* in its bucket; -1 for none */
} Footmark;

/* Any cell of the map has a positive number. */
static uint64_t cell_at(double coordinate) {
    return (uint64_t)(int64_t)(coordinate / CELL + MAP_EXTENT);
}

static uint32_t cell_digest(uint64_t column, uint64_t row) {
    return (uint32_t)(hash_scramble(row << 32 | column) >> 32);
}

static int *bucket_of(const Contacts *contacts, uint32_t digest) {
    return &contacts->buckets.items[digest * (uint64_t)contacts->buckets.count >> 32];
}

static Footprint footprint_of(const Vehicle *vehicle, Body body, Pose pose, int level) {
    Slab slab = body_slab(body, pose);
    slab.half_length -= SKIN;
    slab.half_width -= SKIN;
    return (Footprint){slab, level, cell_digest(cell_at(slab.centre.x), cell_at(slab.centre.y)), vehicle->trip.id};
}

/* Those of rigs are left with no id. */
static void find_footprints(const Traffic *traffic, int first, int end) {
    Vehicle *vehicles[SHARE];
    for (int slot = first; slot < end; slot++)
        vehicles[slot - first] = traffic_vehicles(traffic) + slot;
    for (int i = 0; i < end - first; i++) {
        fetch_ahead(traffic, FETCH_POSE, vehicles, end - first, i);
        const Vehicle *vehicle = vehicles[i];
        Placement placement = vehicle_placement(vehicle);
        Footprint *footprint = &traffic->contacts->footprints.items[first + i];
        *footprint = footprint_of(vehicle, vehicle->traveller.body, placement.pose, placement.level);
        footprint->id = vehicle->traveller.rig ? 0 : footprint->id;
    }
}

static void add_rig(const Traffic *traffic, int slot) {
    const Vehicle *vehicle = traffic_vehicles(traffic) + slot;
    Contacts *contacts = traffic->contacts;
    Part parts[MOST_BODIES];
    int count = vehicle_parts(traffic->map, vehicle, parts);
    contacts->footprints.items[slot] = footprint_of(vehicle, parts->body, parts->pose, parts->level);
    for (const Part *part = parts + 1; part < parts + count; part++)
        array_push(&contacts->footprints, footprint_of(vehicle, part->body, part->pose, part->level));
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

static bool may_touch(const Footmark *a, const Footmark *b) {
    return (a->west <= b->east) & (b->west <= a->east) & (a->south <= b->north) & (b->south <= a->north);
}

static void add_to_bucket(Traffic *traffic, Footmark mark, int *bucket) {
    Contacts *contacts = traffic->contacts;
    const Footprint *one = &contacts->footprints.items[mark.footprint];
    for (int i = *bucket; i >= 0; i = contacts->marks.items[i].next) {
        if (!may_touch(&mark, &contacts->marks.items[i]))
            continue;
        const Footprint *other = &contacts->footprints.items[contacts->marks.items[i].footprint];
        if (one->level == other->level && one->id != other->id && slabs_touch(&one->slab, &other->slab))
            contacts_note(traffic, other->id, one->id);
    }
    mark.next = *bucket;
    *bucket = contacts->marks.count;
    array_push(&contacts->marks, mark);
}

static void add_to_grid(Traffic *traffic, int footprint) {
    Box box = slab_bounds(&traffic->contacts->footprints.items[footprint].slab);
    Footmark mark = {(float)box.low.x, (float)box.low.y, (float)box.high.x, (float)box.high.y, footprint, -1};
    for (uint64_t row = cell_at(box.low.y); row <= cell_at(box.high.y); row++)
        for (uint64_t column = cell_at(box.low.x); column <= cell_at(box.high.x); column++)
            add_to_bucket(traffic, mark, bucket_of(traffic->contacts, cell_digest(column, row)));
}

static void fill_grid(Traffic *traffic) {
    const Contacts *contacts = traffic->contacts;
    const Footprint *footprints = contacts->footprints.items;
    for (int i = 0; i < contacts->footprints.count; i++) {
        if (i + 2 * FETCHED_AHEAD < contacts->footprints.count) {
            int first = *bucket_of(contacts, footprints[i + FETCHED_AHEAD].bucket_digest);
            __builtin_prefetch(bucket_of(contacts, footprints[i + 2 * FETCHED_AHEAD].bucket_digest));
            __builtin_prefetch(first < 0 ? NULL : &contacts->marks.items[first]);
        }
        add_to_grid(traffic, i);
    }
}

void contacts_count(void *context) {
    Traffic *traffic = context;
    Contacts *contacts = traffic->contacts;
    int count = ecs_count(traffic->vehicles);
    if (!contacts->every_step && traffic->steps % CHECK_STEPS != 0)
        return;
    array_resize(&contacts->footprints, count);
    crew_run(traffic, count, SHARE, find_footprints);
    for (int slot = 0; slot < count; slot++)
        if (contacts->footprints.items[slot].id == 0)
            add_rig(traffic, slot);
    array_clear(&contacts->marks);
    array_resize(&contacts->buckets, BUCKETS_PER_BODY * contacts->footprints.count);
    array_each(bucket, &contacts->buckets)
        *bucket = -1;
    fill_grid(traffic);
}

void contacts_free(Contacts *contacts) {
    table_free(&contacts->pairs);
    array_free(&contacts->footprints);
    array_free(&contacts->marks);
    array_free(&contacts->buckets);
    free(contacts);
}
