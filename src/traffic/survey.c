#include "traffic/survey.h"

#include "base/hash.h"
#include "traffic/alarms.h"
#include "traffic/demand.h"
#include "traffic/holders.h"

#define QUEUE_SPEED 1.4 /* m/s */
#define HOUR 3600.0     /* s */
#define PERCENTILE 0.95

enum { SAMPLE_STEPS = 10 };

static void drop_tallies(Survey *survey) {
    array_each(tally, &survey->tallies)
        array_free(&tally->queues);
    array_free(&survey->tallies);
    table_free(&survey->tally_index);
}

void survey_begin(Survey *survey, double start, double interval) {
    drop_tallies(survey);
    survey->running = true;
    survey->start = start;
    survey->interval = interval;
}

void survey_free(Survey *survey) {
    drop_tallies(survey);
    array_each(detector, &survey->detectors) {
        array_free(&detector->passages);
        free(detector->name);
    }
    array_free(&survey->detectors);
    array_free(&survey->queued);
    free(survey);
}

/* What has just happened belongs to the step that has just ended. */
static double time_surveyed(const Traffic *traffic) {
    return traffic_time(traffic) - STEP_SECONDS / 2 - traffic->survey->start;
}

static bool is_counting(const Traffic *traffic) {
    return traffic->survey->running && time_surveyed(traffic) > 0;
}

static uint64_t hash_carriageway(uint64_t hash, Carriageway way) {
    return hash_integer(hash_integer(hash, way.road.index), 2 * way.road.generation + way.forward);
}

static int interval_now(const Traffic *traffic) {
    return (int)(time_surveyed(traffic) / traffic->survey->interval);
}

static double interval_start(const Survey *survey, int interval) {
    return survey->start + (interval ? interval * survey->interval : 0);
}

/* Whether this is an interval's first sample, and one who came at `since` is left over from before it. */
static bool is_carried_over(const Traffic *traffic, double since) {
    double start = interval_start(traffic->survey, interval_now(traffic));
    return since < start && traffic_time(traffic) - STEP_SECONDS / 2 < start + SAMPLE_STEPS * STEP_SECONDS;
}

static uint64_t tally_key(Subject subject, int interval) {
    uint64_t key = hash_integer(hash_integer(subject.kind, (uint64_t)interval), (uint64_t)subject.flow);
    return hash_carriageway(hash_carriageway(key, subject.from), subject.to);
}

void survey_index_tallies(Survey *survey) {
    for (int i = 0; i < survey->tallies.count; i++)
        table_set(&survey->tally_index, tally_key(survey->tallies.items[i].subject, survey->tallies.items[i].interval),
                  i);
}

static Tally *tally_for(const Traffic *traffic, Subject subject) {
    Survey *survey = traffic->survey;
    int interval = interval_now(traffic);
    uint64_t key = tally_key(subject, interval);
    int index = table_get(&survey->tally_index, key);
    if (index != TABLE_MISSING)
        return &survey->tallies.items[index];
    table_set(&survey->tally_index, key, survey->tallies.count);
    array_push(&survey->tallies, (Tally){.subject = subject, .interval = interval});
    return &array_last(&survey->tallies);
}

static Carriageway carriageway_of(const Track *lane) {
    return (Carriageway){lane->retired ? lane->origin : lane->owner, lane->forward};
}

/* A turn counts with the road that leads to it. Returns how many subjects the vehicle has: its trip, road and turn. */
static int subjects_of(const Map *map, const Vehicle *vehicle, const Track *track, int step, Subject subjects[3]) {
    Carriageway road = carriageway_of(track->is_turn ? turn_entry(track) : track);
    subjects[0] = (Subject){.kind = TALLY_FLOW, .flow = vehicle->trip.flow};
    subjects[1] = (Subject){.kind = TALLY_ROAD, .from = road};
    const Track *next = track->is_turn            ? turn_exit(track)
                        : vehicle->legs.count > 2 ? vehicle->legs.items[2].track
                                                  : NULL;
    if (!next && step >= 0 && step + 1 < vehicle->route.steps.count)
        next = route_lane(map, &vehicle->route, step + 1);
    if (next)
        subjects[2] = (Subject){.kind = TALLY_TURN, .from = road, .to = carriageway_of(next)};
    return next ? 3 : 2;
}

static int book_delay(const Traffic *traffic, Vehicle *vehicle, Subject subjects[3]) {
    double delay = vehicle->trip.delay - vehicle->delay_booked;
    vehicle->delay_booked = vehicle->trip.delay;
    if (!is_counting(traffic))
        return 0;
    int count = subjects_of(traffic->map, vehicle, vehicle_track(vehicle), vehicle->legs.items[0].step, subjects);
    for (int i = 0; i < count; i++)
        tally_for(traffic, subjects[i])->delay += delay;
    return count;
}

static void count_leaver(const Traffic *traffic, Subject subject, double since) {
    Tally *tally = tally_for(traffic, subject);
    tally->count++;
    tally->present -= tally->present > 0;
    tally->carried_over += is_carried_over(traffic, since);
    tally->travel_time += traffic_time(traffic) - since;
}

void survey_pass(Traffic *traffic, Vehicle *vehicle) {
    if (!vehicle_track(vehicle)->is_turn)
        return;
    Subject subjects[3];
    int count = book_delay(traffic, vehicle, subjects);
    for (int i = 1; i < count; i++)
        count_leaver(traffic, subjects[i], vehicle->entered);
    vehicle->entered = traffic_time(traffic);
}

void survey_finish(Traffic *traffic, Vehicle *vehicle, Outcome outcome) {
    Subject subjects[3];
    if (vehicle->legs.count == 0 || book_delay(traffic, vehicle, subjects) == 0 || outcome != OUTCOME_ARRIVED)
        return;
    count_leaver(traffic, subjects[0], vehicle->trip.ordered);
    count_leaver(traffic, subjects[1], vehicle->entered);
}

static void note_present(const Traffic *traffic, Subject subject, int vehicles, int carried_over, double queue) {
    Survey *survey = traffic->survey;
    Tally *tally = tally_for(traffic, subject);
    if (tally->present_at != survey->samples)
        tally->present = 0;
    tally->present_at = survey->samples;
    tally->present += vehicles;
    tally->carried_over += carried_over;
    if (queue <= 0 || subject.kind == TALLY_FLOW)
        return;
    if (tally->queue_now == 0)
        array_push(&survey->queued, (int)(tally - survey->tallies.items));
    tally->queue_now = greater(tally->queue_now, queue);
}

static void sample_vehicle(const Traffic *traffic, Vehicle *vehicle) {
    Subject subjects[3];
    int count = book_delay(traffic, vehicle, subjects);
    const Track *track = vehicle_track(vehicle);
    bool queues = !track->is_turn && vehicle->speed < QUEUE_SPEED && vehicle->wait.reason != WAIT_NONE;
    double queue = queues ? track->path.length - vehicle_distance(vehicle) + vehicle->traveller.body.back : 0;
    for (int i = 0; i < count; i++) {
        double since = subjects[i].kind == TALLY_FLOW ? vehicle->trip.ordered : vehicle->entered;
        note_present(traffic, subjects[i], 1, is_carried_over(traffic, since), queue);
    }
}

/* Those who cannot enter are booked to the road, and the turn, that they wait for. */
static void sample_entrance(const Traffic *traffic, const Source *source) {
    double now = traffic_time(traffic);
    double delay = 0;
    int waiting = 0;
    int carried_over = 0;
    array_each(trip, &source->waiting) {
        delay += clamp(now - trip->ordered, 0, SAMPLE_STEPS * STEP_SECONDS);
        waiting += trip->ordered <= now;
        carried_over += is_carried_over(traffic, trip->ordered);
    }
    if (waiting == 0)
        return;
    Subject subjects[3] = {{.kind = TALLY_FLOW, .flow = source->flow}};
    const Route *route = &source->first.route;
    int count = route->steps.count > 0 ? subjects_of(traffic->map, &source->first, route->start.lane, 0, subjects) : 1;
    for (int i = 0; i < count; i++) {
        tally_for(traffic, subjects[i])->delay += delay;
        note_present(traffic, subjects[i], waiting, carried_over, 0);
    }
}

static void record_queues(Survey *survey) {
    array_each(index, &survey->queued) {
        Tally *tally = &survey->tallies.items[*index];
        int metres = (int)ceil(tally->queue_now);
        while (tally->queues.count <= metres)
            array_push(&tally->queues, 0);
        tally->queues.items[metres]++;
        tally->queue_now = 0;
    }
    array_clear(&survey->queued);
}

static void watch_lane(Traffic *traffic, Detector *detector, const Track *lane, double before_end) {
    double line = greater(lane->path.length - before_end, 0);
    array_each(holder, &track_state(traffic, lane)->holders) {
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        double past = vehicle->odometer - holder->base + vehicle->traveller.body.front - line;
        if (holder->is_guest || past < 0 || past >= vehicle->last_move)
            continue;
        double time = traffic_time(traffic) - STEP_SECONDS * past / vehicle->last_move;
        array_push(&detector->passages, (Detection){time, vehicle->speed, vehicle->trip.kind});
        const Node *node = map_node(traffic->map, detector->wakes);
        if (node && map_junction(traffic->map, node->junction))
            alarms_set(traffic, node->junction, 0);
    }
}

static void watch_detectors(Traffic *traffic) {
    array_each(detector, &traffic->survey->detectors) {
        double before_end = detector->before_end;
        const Road *road =
            map_heir_before_end(traffic->map, detector->where.road, detector->where.forward, &before_end);
        for (int i = 0; road && i < road->lanes.count; i++)
            if (road->lanes.items[i]->forward == detector->where.forward)
                watch_lane(traffic, detector, road->lanes.items[i], before_end);
    }
}

void survey_sample(void *context) {
    Traffic *traffic = context;
    watch_detectors(traffic);
    if (!traffic->survey->running || traffic->steps % SAMPLE_STEPS != 0)
        return;
    traffic->survey->samples = (int)(traffic->steps / SAMPLE_STEPS);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        sample_vehicle(traffic, vehicle);
    if (!is_counting(traffic))
        return;
    array_each(source, &traffic->demand->flows)
        sample_entrance(traffic, source);
    array_each(source, &traffic->demand->orders)
        sample_entrance(traffic, source);
    record_queues(traffic->survey);
}

static double queue_percentile(const Tally *tally, double samples) {
    double above = 0;
    for (int metres = tally->queues.count - 1; metres > 0; metres--) {
        above += tally->queues.items[metres];
        if (above > (1 - PERCENTILE) * samples)
            return metres;
    }
    return 0;
}

/* Those who came or those who left, whichever are more. To count all who were there would count twice each vehicle
 * that spans two intervals, and so understate the mean. */
static double vehicles_delayed(const Tally *tally, int unfinished) {
    double vehicles = tally->count + greater(unfinished - tally->carried_over, 0);
    return vehicles > 0 ? vehicles : greater(unfinished, 1);
}

Reading survey_read(const Traffic *traffic, const Tally *tally) {
    const Survey *survey = traffic->survey;
    double start = interval_start(survey, tally->interval);
    double end = lesser(start + survey->interval, traffic_time(traffic));
    double sample_seconds = SAMPLE_STEPS * STEP_SECONDS;
    int unfinished = tally->present_at == (int)((end + STEP_SECONDS / 2) / sample_seconds) ? tally->present : 0;
    return (Reading){.start = start,
                     .end = end,
                     .vehicles = tally->count,
                     .unfinished = unfinished,
                     .per_hour = tally->count * HOUR / (end - start),
                     .total_delay = tally->delay,
                     .mean_delay = tally->delay / vehicles_delayed(tally, unfinished),
                     .mean_travel_time = tally->count ? tally->travel_time / tally->count : NAN,
                     .queue_95 = queue_percentile(tally, (end - start) / sample_seconds)};
}

TripMeans survey_trip_means(const Traffic *traffic) {
    double delay = 0;
    double travellers = 0;
    double per_hour = 0;
    array_each(tally, &traffic->survey->tallies) {
        if (tally->subject.kind != TALLY_FLOW)
            continue;
        Reading reading = survey_read(traffic, tally);
        delay += reading.total_delay;
        travellers += reading.mean_delay > 0 ? reading.total_delay / reading.mean_delay : reading.vehicles;
        per_hour += reading.per_hour;
    }
    return (TripMeans){delay / greater(travellers, 1), per_hour};
}
