#include "map/zone_store.h"

#include "base/hash.h"

#define STEPS_PER_METRE 64.0F

enum { MOST_RECENT = 1 << 16 };

static float rounded_up(float distance) {
    return ceilf(distance * STEPS_PER_METRE) / STEPS_PER_METRE;
}

static float rounded_down(float distance) {
    return floorf(distance * STEPS_PER_METRE) / STEPS_PER_METRE;
}

Zone zone_rounded(Zone zone) {
    zone.from = rounded_down(zone.from);
    zone.to = rounded_up(zone.to);
    zone.lead = rounded_up(zone.lead);
    zone.other_from = rounded_down(zone.other_from);
    zone.other_to = rounded_up(zone.other_to);
    zone.other_lead = rounded_up(zone.other_lead);
    return zone;
}

typedef struct {
    uint32_t words[sizeof(Overlap) / sizeof(uint32_t)];
} OverlapBits;

static OverlapBits bits_of(const Overlap *overlap) {
    OverlapBits bits;
    memcpy(&bits, overlap, sizeof bits);
    return bits;
}

static int *recent_like(ZoneStore *store, const OverlapBits *bits) {
    uint64_t digest = 0;
    for (int i = 0; i < COUNT_OF(bits->words); i++)
        digest = hash_integer(digest, bits->words[i]);
    if (!store->recent)
        store->recent = NEW_MANY(int, MOST_RECENT);
    return &store->recent[digest % MOST_RECENT];
}

static bool holds_at(const ZoneStore *store, int index, const OverlapBits *bits) {
    if (index >= store->overlaps.count)
        return false;
    OverlapBits known = bits_of(&store->overlaps.items[index]);
    return memcmp(&known, bits, sizeof known) == 0;
}

KeptZone zone_store_keep(ZoneStore *store, const Zone *zone, BodyId body, int other) {
    Overlap overlap = {{body, zone->other_body},
                       {zone->from, zone->other_from},
                       {zone->to, zone->other_to},
                       {zone->lead, zone->other_lead},
                       zone->chain};
    OverlapBits bits = bits_of(&overlap);
    int *index = recent_like(store, &bits);
    if (!holds_at(store, *index, &bits)) {
        *index = store->overlaps.count;
        array_push(&store->overlaps, overlap);
    }
    return (KeptZone){other, (unsigned)*index, 0};
}

void zone_store_free(ZoneStore *store) {
    array_free(&store->overlaps);
    free(store->recent);
}
