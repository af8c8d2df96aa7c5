#include "sim/observer.h"

#include "base/hash.h"

#define CELL_MEMORY 8.0     /* s in which a cell's past fades by a factor of e */
#define STREET_MEMORY 90.0  /* s, likewise */
#define CELL_LIFE 60.0      /* s after its last vehicle at which a cell counts as empty */
#define LEAST_WATCHED 20.0  /* s; a flow is not reckoned from less */
#define LEAST_ARRIVALS 0.05 /* vehicles, below which a street counts as idle */
#define QUEUE_SPEED 1.4     /* m/s */
#define HOUR 3600.0         /* s */

enum { SAMPLE_STEPS = 10, MOST_ROWS = 180 };

/* Sums that fade. They are as they were at `time`. */
typedef struct {
    float time, seconds, shares;
} Cell;

typedef struct {
    Entity owner; /* with its length, tells it from a later track of the same id */
    double length;
    ARRAY(Cell) cells;
} TrackRecord;

typedef struct {
    Entity road;
    double since, time;
    double passed, delay;
} StreetRecord;

typedef struct {
    Entity node;
    uint64_t design; /* a digest of its junction */
    double changed;
    JunctionRows rows; /* only of intervals with traffic */
} NodeRecord;

/* A vehicle at the last sample. */
typedef struct {
    Entity vehicle, road;
    bool forward;
    double delay;
} Sighting;

struct Observer {
    ARRAY(TrackRecord) tracks;   /* by id */
    ARRAY(StreetRecord) streets; /* two to each entity index */
    ARRAY(NodeRecord) nodes;     /* by entity index */
    ARRAY(Sighting) sightings;   /* likewise */
    long steps;                  /* at the last sample; negative before the first */
    long revision;
    double began, now;
    int map_revision; /* negative until it has seen a map */
};

/* The item, after adding zeroed ones up to it. */
#define slot_of(array, index)                                                                                          \
    ((array)->items =                                                                                                  \
         extend((array)->items, &(array)->count, &(array)->capacity, (int)(index), array_item_size(array)),            \
     &(array)->items[index])

static void *extend(void *items, int *count, int *capacity, int index, size_t size) {
    if (index < *count)
        return items;
    items = index < *capacity ? items : array_grow(items, capacity, index + 1, size);
    memset((char *)items + (size_t)*count * size, 0, (size_t)(index + 1 - *count) * size);
    *count = index + 1;
    return items;
}

Observer *observer_create(void) {
    Observer *observer = NEW(Observer);
    *observer = (Observer){.steps = -1, .map_revision = -1};
    return observer;
}

static void forget_recent(Observer *observer) {
    array_each(record, &observer->tracks)
        array_free(&record->cells);
    array_free(&observer->tracks);
    array_free(&observer->streets);
    array_free(&observer->sightings);
}

void observer_free(Observer *observer) {
    if (!observer)
        return;
    forget_recent(observer);
    array_each(record, &observer->nodes)
        array_free(&record->rows);
    array_free(&observer->nodes);
    free(observer);
}

long observer_revision(const Observer *observer) {
    return observer->revision;
}

static long interval_at(double time) {
    return (long)floor(time / OBSERVED_INTERVAL);
}

void observer_jump(Observer *observer, double time) {
    forget_recent(observer);
    array_each(record, &observer->nodes) {
        while (record->rows.count > 0 && array_last(&record->rows).interval >= interval_at(time))
            record->rows.count--;
        record->changed = record->changed > time ? -INFINITY : record->changed;
    }
    observer->steps = -1;
    observer->map_revision = -1;
    observer->began = lesser(observer->began, time);
}

static bool is_record_of(const TrackRecord *record, const Track *track) {
    return record->cells.count > 0 && entity_equal(record->owner, track->owner) && record->length == track->path.length;
}

static void note_speed(Observer *observer, const Vehicle *vehicle, double seconds) {
    const Track *track = vehicle_track(vehicle);
    TrackRecord *record = slot_of(&observer->tracks, track->id);
    int count = observed_cells(track);
    if (!is_record_of(record, track)) {
        record->owner = track->owner;
        record->length = track->path.length;
        array_resize(&record->cells, count);
        memset(record->cells.items, 0, (size_t)count * sizeof(Cell));
    }
    /* A fast one passes several cells between two samples. */
    double per_metre = count / greater(track->path.length, 1);
    double distance = vehicle_distance(vehicle);
    double reach = vehicle->speed * SAMPLE_STEPS * STEP_SECONDS / 2;
    int first = (int)clamp((distance - reach) * per_metre, 0, count - 1);
    int last = (int)clamp((distance + greater(reach, vehicle->traveller.body.front)) * per_metre, first, count - 1);
    double own_seconds = seconds / (last - first + 1);
    for (Cell *cell = record->cells.items + first; cell <= record->cells.items + last; cell++) {
        double kept = exp((cell->time - observer->now) / CELL_MEMORY);
        *cell =
            (Cell){(float)observer->now, (float)(cell->seconds * kept + own_seconds),
                   (float)(cell->shares * kept + own_seconds * vehicle->speed / greater(vehicle->desired_speed, 1))};
    }
}

double observer_speed(const Observer *observer, const Track *track, int cell) {
    if (track->id >= observer->tracks.count || !is_record_of(&observer->tracks.items[track->id], track))
        return NAN;
    Cell sums = observer->tracks.items[track->id].cells.items[cell];
    bool is_empty = sums.seconds == 0 || observer->now - sums.time > CELL_LIFE;
    return is_empty ? NAN : sums.shares / sums.seconds;
}

static int street_index(Entity road, bool forward) {
    return 2 * (int)road.index + forward;
}

static NodeRecord *node_record(Observer *observer, Entity node) {
    NodeRecord *record = slot_of(&observer->nodes, node.index);
    if (!entity_equal(record->node, node)) {
        array_free(&record->rows);
        *record = (NodeRecord){.node = node, .changed = -INFINITY};
    }
    return record;
}

static void add_to_row(JunctionRow *row, JunctionRow more) {
    row->passed += more.passed;
    row->delay += more.delay;
    row->queued += more.queued;
}

static void book(Observer *observer, const Map *map, const Sighting *where, JunctionRow what) {
    const Road *road = map_road(map, where->road);
    if (!road)
        return;
    StreetRecord *street = slot_of(&observer->streets, street_index(where->road, where->forward));
    if (!entity_equal(street->road, where->road))
        *street = (StreetRecord){.road = where->road, .since = observer->now, .time = observer->now};
    double kept = street->time == observer->now ? 1 : exp((street->time - observer->now) / STREET_MEMORY);
    street->time = observer->now;
    street->passed = street->passed * kept + what.passed;
    street->delay = street->delay * kept + what.delay;
    JunctionRows *rows = &node_record(observer, road->nodes[where->forward ? END : START])->rows;
    long interval = interval_at(observer->now - STEP_SECONDS / 2);
    if (rows->count == 0 || array_last(rows).interval != interval)
        array_push(rows, (JunctionRow){.interval = interval});
    if (rows->count > MOST_ROWS)
        array_remove(rows, 0);
    add_to_row(&array_last(rows), what);
}

StreetFigures observer_street(const Observer *observer, const Track *lane) {
    int index = street_index(lane->owner, lane->forward);
    if (index >= observer->streets.count || !entity_equal(observer->streets.items[index].road, lane->owner))
        return (StreetFigures){0, NAN};
    const StreetRecord *street = &observer->streets.items[index];
    double kept = exp((street->time - observer->now) / STREET_MEMORY);
    /* Until it has been watched for long, the sums have not had their whole time to grow. */
    double seconds = STREET_MEMORY * (1 - exp(-greater(observer->now - street->since, LEAST_WATCHED) / STREET_MEMORY));
    bool is_idle = (street->passed + street->delay) * kept < LEAST_ARRIVALS;
    return (StreetFigures){street->passed * kept * HOUR / seconds,
                           is_idle ? NAN : street->delay / greater(street->passed, 1)};
}

static void note_vehicle(Observer *observer, const Map *map, const Vehicle *vehicle, double seconds) {
    const Track *track = vehicle_track(vehicle);
    if (track->is_turn && track->previous.count == 0)
        return;
    const Track *lane = track->is_turn ? turn_entry(track) : track;
    Sighting now = {vehicle->entity, lane->retired ? lane->origin : lane->owner, lane->forward, vehicle->trip.delay};
    Sighting *slot = slot_of(&observer->sightings, vehicle->entity.index);
    Sighting last = *slot;
    *slot = now;
    if (!entity_equal(last.vehicle, vehicle->entity))
        return;
    note_speed(observer, vehicle, seconds);
    bool has_left = !entity_equal(last.road, now.road) || last.forward != now.forward;
    bool queues = vehicle->speed < QUEUE_SPEED && vehicle->wait.reason != WAIT_NONE;
    book(observer, map, &last,
         (JunctionRow){
             .passed = has_left, .delay = (float)(now.delay - last.delay), .queued = queues ? (float)seconds : 0});
}

bool observer_sample(Observer *observer, const Traffic *traffic) {
    if (traffic->steps < observer->steps)
        observer_jump(observer, traffic_time(traffic));
    if (observer->steps >= 0 && traffic->steps / SAMPLE_STEPS == observer->steps / SAMPLE_STEPS)
        return false;
    double seconds = traffic_time(traffic) - observer->now;
    observer->now = traffic_time(traffic);
    observer->began = observer->revision == 0 ? observer->now : observer->began;
    observer->steps = traffic->steps;
    observer->revision++;
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        if (vehicle->legs.count > 0)
            note_vehicle(observer, traffic->map, vehicle, seconds);
    return true;
}

/* Never 0. It does not depend on the order of the turns, nor on small changes of their length. */
static uint64_t design_of(const Junction *junction) {
    uint64_t design = hash_integer((uint64_t)junction->control.rule, (uint64_t)junction->arms.count);
    array_each(turn, &junction->turns)
        design += hash_integer((uint64_t)lround((*turn)->angle), (*turn)->users);
    return design | 1;
}

void observer_notice_edits(Observer *observer, const Traffic *traffic) {
    const Map *map = traffic->map;
    if (observer->map_revision == map->revision)
        return;
    TrackArray derived = map_tracks_derived_since(map, observer->map_revision);
    array_each(track, &derived) {
        if (!(*track)->is_turn || (*track)->retired || (*track)->index > 0)
            continue;
        const Junction *junction = map_junction(map, (*track)->owner);
        uint64_t design = design_of(junction);
        array_each(node, &junction->nodes) {
            NodeRecord *record = node_record(observer, *node);
            if (record->design != design && observer->map_revision >= 0)
                record->changed = traffic_time(traffic);
            record->design = design;
        }
    }
    array_free(&derived);
    observer->map_revision = map->revision;
}

static const NodeRecord *known_node(const Observer *observer, Entity node) {
    bool is_known =
        (int)node.index < observer->nodes.count && entity_equal(observer->nodes.items[node.index].node, node);
    return is_known ? &observer->nodes.items[node.index] : NULL;
}

void observer_junction(const Observer *observer, const Junction *junction, JunctionRows *rows) {
    long end = interval_at(observer->now);
    long first = (long)greater(ceil(observer->began / OBSERVED_INTERVAL), (double)(end - MOST_ROWS + 1));
    array_clear(rows);
    for (long interval = first; interval < end; interval++)
        array_push(rows, (JunctionRow){.interval = interval});
    array_each(node, &junction->nodes) {
        const NodeRecord *record = known_node(observer, *node);
        for (int i = 0; record && i < record->rows.count; i++) {
            JunctionRow row = record->rows.items[i];
            if (row.interval >= first && row.interval < end)
                add_to_row(&rows->items[row.interval - first], row);
        }
    }
}

double observer_changed(const Observer *observer, const Junction *junction) {
    double latest = -INFINITY;
    array_each(node, &junction->nodes) {
        const NodeRecord *record = known_node(observer, *node);
        latest = record ? greater(latest, record->changed) : latest;
    }
    return latest;
}
