/* Who wants to travel, and what is measured of them, in a save. */
#include "sim/schemas.h"

#include "traffic/demand.h"
#include "traffic/survey.h"

static bool check_mix(Checker *checker, const void *value) {
    const Mix *mix = value;
    for (int i = 0; i < mix->count; i++)
        if (!schema_check(checker, &KIND_LINK, &mix->kinds[i]))
            return false;
    return true;
}

static const SchemaField MIX_FIELDS[] = {
    FIELD(Mix, kinds),
    FIELD(Mix, weights, AT_MOST(INFINITY)),
    FIELD(Mix, count, AT_MOST(MOST_KINDS_IN_MIX)),
};
DEFINE_SCHEMA(MIX, Mix, .check = check_mix);

static const SchemaField ENDPOINT_FIELDS[] = {
    FIELD_AS(Endpoint, place, &ENTITY_SCHEMA),
    FIELD(Endpoint, share, AT_MOST(1)),
    FIELD(Endpoint, stop, AT_MOST(LONGEST_TIME)),
    FIELD_AS(Endpoint, flow, &FLOW_CHOICE),
};
DEFINE_SCHEMA(ENDPOINT, Endpoint);

static bool check_flow(Checker *checker, const void *value) {
    return checker_expect(checker, ((const FlowDef *)value)->mix.count > 0, "it has no kind of vehicle");
}

static const SchemaField FLOW_DEF_FIELDS[] = {
    FIELD_AS(FlowDef, from, &ENDPOINT_SCHEMA),
    FIELD_AS(FlowDef, to, &ENDPOINT_SCHEMA),
    FIELD_AS(FlowDef, via, &ENDPOINT_SCHEMA),
    FIELD(FlowDef, via_count, AT_MOST(MOST_VIAS)),
    FIELD_AS(FlowDef, mix, &MIX_SCHEMA),
    FIELD(FlowDef, per_hour, AT_MOST(1e5)),
    FIELD(FlowDef, start, AT_MOST(LONGEST_TIME)),
    FIELD(FlowDef, stop, .usual = INFINITY),
    FIELD(FlowDef, laps, AT_MOST(1e5)),
    FIELD(FlowDef, even),
    FIELD(FlowDef, speed, AT_MOST(INFINITY), .usual = INFINITY),
    FIELD(FlowDef, name, .traits = UNHASHED),
};
DEFINE_SCHEMA(FLOW_DEF, FlowDef, .check = check_flow);

/* One that had fallen behind the clock would make up for it all at once. */
static bool check_source(Checker *checker, const void *value) {
    const Source *source = value;
    bool is_due = source->flow != FROM_ORDER && source->next_time < source->def.stop;
    return checker_expect(checker, !is_due || source->next_time > traffic_time(checked_traffic(checker)) - 1,
                          "it is overdue");
}

/* It is a vehicle only while its source is prepared; at other times it is blank, or what is left of one. */
static bool is_prepared(const void *first) {
    return ((const Source *)(const void *)((const char *)first - offsetof(Source, first)))->prepared_for;
}

static void write_first(Writer *writer, const Schema *schema, const void *value) {
    if (is_prepared(value))
        schema_write(writer, schema->item, value);
    else
        put_nil(writer);
}

static void read_first(Reader *reader, const Schema *schema, void *value) {
    if (!take_nil(reader))
        schema_read(reader, schema->item, value);
}

static bool check_first(Checker *checker, const Schema *schema, const void *value) {
    const Vehicle *first = value;
    return is_prepared(value) ? schema_check(checker, schema->item, value)
                              : checker_expect(checker, first->route.steps.count == 0, "it is not prepared");
}

static const Schema FIRST_VEHICLE = {.kind = SCHEMA_CUSTOM,
                                     .size = sizeof(Vehicle),
                                     .item = &VEHICLE_SCHEMA,
                                     .write = write_first,
                                     .read = read_first,
                                     .check_within = check_first};

static const SchemaField SOURCE_FIELDS[] = {
    FIELD_AS(Source, def, &FLOW_DEF_SCHEMA),
    FIELD_AS(Source, flow, &FLOW_LINK),
    FIELD_AS(Source, random, &RANDOM_SCHEMA),
    FIELD(Source, next_time),
    LIST(Source, waiting, &TRIP_SCHEMA),
    FIELD_AS(Source, first, &FIRST_VEHICLE, .traits = ON_TRACKS),
    FIELD(Source, prepared_for, .traits = ON_TRACKS | UNHASHED),
};
DEFINE_SCHEMA(SOURCE, Source, .check = check_source);

static const SchemaField POPULATION_FIELDS[] = {
    FIELD(Population, count, AT_MOST(MOST_VEHICLES)),
    FIELD_AS(Population, mix, &MIX_SCHEMA),
    FIELD(Population, edge_share, AT_MOST(1)),
};
DEFINE_SCHEMA(POPULATION, Population);

static bool check_demand(Checker *checker, const void *value) {
    const Demand *demand = value;
    bool sound = demand->next_kind < checked_traffic(checker)->kinds.count &&
                 (demand->population.count == 0 || demand->population.mix.count > 0);
    for (int i = 0; i < demand->flows.count; i++)
        sound = sound && demand->flows.items[i].flow == i;
    array_each(order, &demand->orders)
        sound = sound && order->flow == FROM_ORDER;
    return checker_expect(checker, sound, "it does not hang together");
}

static const SchemaField DEMAND_FIELDS[] = {
    LIST(Demand, flows, &SOURCE_SCHEMA),
    LIST(Demand, orders, &SOURCE_SCHEMA),
    FIELD_AS(Demand, population, &POPULATION_SCHEMA),
    FIELD(Demand, populated, A_COUNT),
    FIELD(Demand, next_kind),
    FIELD(Demand, failures, A_COUNT),
    FIELD_AS(Demand, random, &RANDOM_SCHEMA),
    FIELD(Demand, last_id, AN_ID),
    UNSAVED(Demand, serving),
    UNSAVED(Demand, networks),
};
DEFINE_SCHEMA(DEMAND, Demand, .check = check_demand);

static const SchemaField CARRIAGEWAY_FIELDS[] = {
    FIELD_AS(Carriageway, road, &ENTITY_SCHEMA),
    FIELD(Carriageway, forward),
};
DEFINE_SCHEMA(CARRIAGEWAY, Carriageway);

static const char *const TALLY_NAMES[] = {[TALLY_ROAD] = "road", [TALLY_TURN] = "turn", [TALLY_FLOW] = "flow"};
static const Schema TALLY_CHOICE = CHOICE(TALLY_NAMES);

static bool check_subject(Checker *checker, const void *value) {
    const Subject *subject = value;
    return subject->kind != TALLY_FLOW || schema_check(checker, &FLOW_LINK, &subject->flow);
}

static const SchemaField SUBJECT_FIELDS[] = {
    FIELD_AS(Subject, kind, &TALLY_CHOICE),
    FIELD_AS(Subject, from, &CARRIAGEWAY_SCHEMA),
    FIELD_AS(Subject, to, &CARRIAGEWAY_SCHEMA),
    FIELD(Subject, flow),
};
DEFINE_SCHEMA(SUBJECT, Subject, .check = check_subject);

static const SchemaField TALLY_FIELDS[] = {
    FIELD_AS(Tally, subject, &SUBJECT_SCHEMA),
    FIELD(Tally, interval, A_COUNT),
    FIELD(Tally, count, A_COUNT),
    FIELD(Tally, carried_over, A_COUNT),
    FIELD(Tally, present, A_COUNT),
    FIELD(Tally, present_at, A_COUNT),
    FIELD(Tally, travel_time),
    FIELD(Tally, delay),
    LIST(Tally, queues, &INT_SCHEMA, A_COUNT),
    UNSAVED(Tally, queue_now),
};
DEFINE_SCHEMA(TALLY, Tally);

static const SchemaField DETECTION_FIELDS[] = {
    FIELD(Detection, time),
    FIELD(Detection, speed),
    FIELD_AS(Detection, kind, &KIND_LINK),
};
DEFINE_SCHEMA(DETECTION, Detection);

static const SchemaField DETECTOR_FIELDS[] = {
    FIELD_AS(Detector, where, &CARRIAGEWAY_SCHEMA), FIELD(Detector, before_end, AT_MOST(FAR)),
    FIELD_AS(Detector, wakes, &ENTITY_SCHEMA),      FIELD(Detector, name),
    LIST(Detector, passages, &DETECTION_SCHEMA),
};
DEFINE_SCHEMA(DETECTOR, Detector);

static bool check_survey(Checker *checker, const void *value) {
    const Survey *survey = value;
    bool sound = !survey->running || survey->interval >= 1;
    array_each(detector, &survey->detectors)
        sound = sound && detector->name;
    return checker_expect(checker, sound, "it has no interval, or a detector has no name");
}

/* To measure a run does not change it. */
static const SchemaField SURVEY_FIELDS[] = {
    FIELD(Survey, running, .traits = UNHASHED),
    FIELD(Survey, start, AT_MOST(LONGEST_TIME), .traits = UNHASHED),
    FIELD(Survey, interval, .traits = UNHASHED),
    FIELD(Survey, samples, A_COUNT, .traits = UNHASHED),
    LIST(Survey, tallies, &TALLY_SCHEMA, .traits = UNHASHED),
    LIST(Survey, detectors, &DETECTOR_SCHEMA),
    UNSAVED(Survey, tally_index),
    UNSAVED(Survey, queued),
};
DEFINE_SCHEMA(SURVEY, Survey, .check = check_survey);
