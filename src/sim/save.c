#include "sim/save.h"

#include "map/history.h"
#include "map/retirement.h"
#include "sim/soundness.h"
#include "traffic/demand.h"
#include "traffic/works.h"

#include <assert.h>

enum { WORLD_PARTS = 3 }; /* the version of its tracks, the world itself, and its journeys */

static const SchemaField IMPORT_FACTS_FIELDS[] = {
    FIELD(ImportFacts, imported),
    FIELD(ImportFacts, drivable_metres, AT_MOST(1e15)),
    FIELD(ImportFacts, drawn_metres, AT_MOST(1e15)),
    FIELD(ImportFacts, signals, A_COUNT),
    FIELD(ImportFacts, roundabouts, A_COUNT),
    FIELD(ImportFacts, buildings, A_COUNT),
};
DEFINE_SCHEMA(IMPORT_FACTS, ImportFacts);

static void write_view(Writer *writer, const Schema *schema, const void *value) {
    const Box *view = value;
    if (greater(vec2_length(view->low), vec2_length(view->high)) < FAR)
        schema_write(writer, schema->item, view);
    else
        put_nil(writer);
}

static void read_view(Reader *reader, const Schema *schema, void *value) {
    if (!take_nil(reader))
        schema_read(reader, schema->item, value);
}

static const Schema VIEW = {
    .kind = SCHEMA_CUSTOM, .size = sizeof(Box), .item = &BOX_SCHEMA, .write = write_view, .read = read_view};

static_assert(offsetof(World, ecs) == 0, "components find the ECS at the start of their reader's context");

static const SchemaField WORLD_FIELDS[] = {
    FIELD_AS(World, ecs, POINTER_TO(&ECS_SCHEMA)),
    FIELD_AS(World, map, POINTER_TO(&MAP_SCHEMA)),
    FIELD_AS(World, traffic, POINTER_TO(&TRAFFIC_SCHEMA)),
    FIELD_AS(World, ways, POINTER_TO(&WAYS_SCHEMA)),
    FIELD_AS(World, physics, POINTER_TO(&PHYSICS_SCHEMA)),
    FIELD_AS(World, walking, POINTER_TO(&WALKING_SCHEMA)),
    FIELD_AS(World, parking, POINTER_TO(&PARKING_SCHEMA)),
    FIELD_AS(World, sky, POINTER_TO(&SKY_SCHEMA)),
    FIELD_AS(World, fluids, &FLUIDS_SCHEMA, .item_size = sizeof(Fluid *)),
    FIELD_AS(World, cover, &COVER_SCHEMA),
    FIELD(World, started),
    FIELD_AS(World, import, &IMPORT_FACTS_SCHEMA, .traits = UNHASHED),
    FIELD(World, title, .traits = UNHASHED),
    FIELD(World, credit, .traits = UNHASHED),
    FIELD(World, tilt, AT_MOST(M_PI), .traits = UNHASHED),
    FIELD_AS(World, view, &VIEW, .traits = UNHASHED),
    UNSAVED(World, schedule),
    UNSAVED(World, rules),
    UNSAVED(World, stepping),
};
DEFINE_SCHEMA(WORLD, World);

static void write_state(const World *world, Writer *writer) {
    Numbering numbering;
    numbering_make(&numbering, world->map, writer->for_hash);
    void *outer = writer->context;
    writer->context = &numbering;
    schema_write(writer, &WORLD_SCHEMA, world);
    writer->context = outer;
    table_free(&numbering.profile_numbers);
}

uint64_t world_hash(const World *world) {
    Writer writer = {.for_hash = true, .hash = world->rules.digest ? world->rules.digest(world->rules.context) : 0};
    write_state(world, &writer);
    uint64_t hash = writer_hash(&writer);
    writer_free(&writer);
    return hash;
}

void world_write(World *world, Writer *writer) {
    map_settle(world->map);
    traffic_meet_map(world->traffic);
    put_list(writer, WORLD_PARTS);
    put_integer(writer, TRACKS_VERSION);
    write_state(world, writer);
    Journeys journeys = journeys_note(world->traffic);
    schema_write(writer, &JOURNEYS_SCHEMA, &journeys);
    journeys_free(&journeys);
}

static bool check_world(World *world, const Journeys *journeys, Error *error) {
    Checker checker = {.context = world, .skipped_traits = FLEETING | (journeys ? ON_TRACKS : 0)};
    if (!schema_check(&checker, &WORLD_SCHEMA, world) ||
        (journeys && !schema_check(&checker, &JOURNEYS_SCHEMA, journeys)))
        return error_set(error, "%s", checker.error.message);
    array_each(profile, &world->map->profiles) {
        if (!*profile)
            return error_set(error, "a profile is missing");
        profile_measure(*profile);
    }
    if (world->started && !world->map->in_use)
        return error_set(error, "its traffic is on a map that is not in use");
    return soundness_of_roads(world->map, error) && soundness_of_released(world->traffic, error) &&
           (journeys || (soundness_of_tracks(world->map, error) && soundness_of_traffic(world->traffic, error) &&
                         soundness_of_sideways(world->traffic, error) && soundness_of_works(world->traffic, error)));
}

static void tag_all(Map *map, const Component *component, Component *tag) {
    array_each(entity, &component->members.entities)
        ecs_add(map->ecs, *entity, tag, NULL);
}

static void measure_roads(const Component *roads) {
    ecs_each(Road, road, roads)
        if (road->centre.segments.count > 0)
            road->bounds = path_bounds(&road->centre, 0, road->centre.length);
}

static void measure_area(Area *area) {
    area->bounds = box_empty();
    array_each(ring, &area->rings)
        array_each(point, ring)
            area->bounds = box_include(area->bounds, *point);
}

/* What the save leaves out because it follows at once from the rest. */
static void rebuild_indexes(World *world) {
    Map *map = world->map;
    array_each(track, &map->tracks) {
        array_push(&map->derived_at, map->revision);
        if (*track)
            map_index_track(map, *track);
    }
    measure_roads(map->roads);
    measure_roads(map->former_roads);
    ecs_each(Area, area, map->areas)
        measure_area(area);
    array_each(edit, &map->history->edits)
        array_each(change, &edit->changes)
            measure_area(&change->area);
    tag_all(map, map->roads, map->stale_picture);
    tag_all(map, map->former_roads, map->stale_picture);
    tag_all(map, map->junctions, map->stale_picture);
    tag_all(map, map->areas, map->stale_picture);
    /* Until the traffic has met an edit, nobody knows which of the old tracks it needs. */
    if (world->traffic->works->revision == map->revision)
        retired_note_deserted(map);
    cover_index(&world->cover);
    survey_index_tallies(world->traffic->survey);
}

bool world_read(World *world, Reader *reader, Journeys *journeys) {
    void *outer = reader->context;
    reader->context = world;
    reader->skipped_traits |= journeys ? ON_TRACKS : 0;
    if (take_list(reader) != WORLD_PARTS)
        reader_fail(reader, "it holds no world");
    if (take_integer(reader) != TRACKS_VERSION && !journeys)
        reader_fail(reader, "its tracks are another release's");
    schema_read(reader, &WORLD_SCHEMA, world);
    if (journeys)
        schema_read(reader, &JOURNEYS_SCHEMA, journeys);
    else
        reader_skip(reader);
    reader->context = outer;
    Error error;
    if (reader->failed || !check_world(world, journeys, &error))
        return reader->failed ? false : reader_fail(reader, "%s", error.message);
    rebuild_indexes(world);
    return true;
}

void world_derive_afresh(World *world) {
    Map *map = world->map;
    bool in_use = map->in_use;
    map->in_use = false;
    map->revision++;
    tag_all(map, map->roads, map->stale_shape);
    tag_all(map, map->nodes, map->stale_junction);
    map_settle(map);
    map->in_use = in_use;
    traffic_meet_map(world->traffic);
}

void world_each_driven(World *world, void (*visit)(void *context, Vehicle *vehicle), void *context) {
    Traffic *traffic = world->traffic;
    ecs_each(Vehicle, vehicle, traffic->released)
        visit(context, vehicle);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        visit(context, vehicle);
    array_each(flow, &traffic->demand->flows)
        if (flow->prepared_for)
            visit(context, &flow->first);
    array_each(order, &traffic->demand->orders)
        if (order->prepared_for)
            visit(context, &order->first);
}
