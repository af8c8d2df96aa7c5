/* How one saved thing names another. A track or a profile is made when it is first named, and filled in by its list. */
#include "sim/schemas.h"

#include "base/hash.h"
#include "traffic/demand.h"

#define CUSTOM(Type, ...)                                                                                              \
    { .kind = SCHEMA_CUSTOM, .size = sizeof(Type), __VA_ARGS__ }
#define INDEX(its_check)                                                                                               \
    { .kind = SCHEMA_SIGNED, .size = sizeof(int), .check = (its_check) }

typedef ARRAY(void *) PointerArray;

/* The item at `index` of the array of pointers at `list`, which is made if need be. NULL on failure. */
static void *item_at(Reader *reader, void *list, int64_t index, size_t size) {
    PointerArray items;
    memcpy(&items, list, sizeof items);
    if (index < 0 || index >= INT_MAX / 2)
        reader_fail(reader, "it names nothing");
    if (reader->failed ||
        !reader_afford(reader, index < items.count ? 0 : (size_t)(index - items.count), 2 * sizeof list))
        return NULL;
    while (items.count <= index)
        array_push(&items, NULL);
    memcpy(list, &items, sizeof items);
    if (!items.items[index] && reader_afford(reader, 1, size))
        items.items[index] = memory_zeroed(1, size);
    return items.items[index];
}

static void *read_link(Reader *reader, void *list, size_t size) {
    return take_nil(reader) ? NULL : item_at(reader, list, take_integer(reader), size);
}

static void write_all(Writer *writer, const Schema *schema, const void *value) {
    schema_write(writer, LIST_OF(POINTER_TO(schema->item)), value);
}

static void read_all(Reader *reader, const Schema *schema, void *value) {
    int count = take_list(reader);
    PointerArray items;
    for (int i = 0; i < count && !reader->failed; i++) {
        void *item = take_nil(reader) ? NULL : item_at(reader, value, i, schema->item->size);
        if (item)
            schema_read(reader, schema->item, item);
    }
    memcpy(&items, value, sizeof items);
    while (items.count < count && reader_afford(reader, 2, sizeof value))
        array_push(&items, NULL);
    memcpy(value, &items, sizeof items);
}

static bool check_all(Checker *checker, const Schema *schema, const void *value) {
    return schema_check(checker, LIST_OF(POINTER_TO(schema->item)), value);
}

const Schema ALL_TRACKS =
    CUSTOM(TrackArray, .item = &TRACK_SCHEMA, .write = write_all, .read = read_all, .check_within = check_all);
const Schema ALL_PROFILES =
    CUSTOM(PointerArray, .item = &PROFILE_SCHEMA, .write = write_all, .read = read_all, .check_within = check_all);

static void write_track(Writer *writer, const Schema *schema, const void *value) {
    (void)schema;
    const Track *track = any_pointer(value);
    if (track)
        put_integer(writer, track->id);
    else
        put_nil(writer);
}

static void read_track(Reader *reader, const Schema *schema, void *value) {
    (void)schema;
    *(Track **)value = read_link(reader, &((World *)reader->context)->map->tracks, sizeof(Track));
}

static bool is_given(Checker *checker, const void *value) {
    return checker_expect(checker, any_pointer(value), "it is missing");
}

static bool is_no_turn(Checker *checker, const void *value) {
    const Track *track = any_pointer(value);
    return checker_expect(checker, !track || !track->is_turn, "it is not a lane");
}

static bool is_lane(Checker *checker, const void *value) {
    return is_given(checker, value) && is_no_turn(checker, value);
}

const Schema ANY_TRACK_LINK = CUSTOM(Track *, .write = write_track, .read = read_track);
const Schema TRACK_LINK = CUSTOM(Track *, .write = write_track, .read = read_track, .check = is_given);
const Schema ANY_LANE_LINK = CUSTOM(Track *, .write = write_track, .read = read_track, .check = is_no_turn);
const Schema LANE_LINK = CUSTOM(Track *, .write = write_track, .read = read_track, .check = is_lane);

static int profile_digest(const Profile *profile) {
    Writer writer = {.for_hash = true};
    schema_write(&writer, &PROFILE_SCHEMA, profile);
    int digest = (int)(writer_hash(&writer) & INT_MAX);
    writer_free(&writer);
    return digest;
}

/* A resumed world may keep a profile twice where the straight one keeps it once, so a hash goes by their contents. */
void numbering_make(Numbering *numbering, const Map *map, bool for_hash) {
    *numbering = (Numbering){.map = map};
    for (int i = 0; i < map->profiles.count; i++) {
        int number = for_hash ? profile_digest(map->profiles.items[i]) : i;
        table_set(&numbering->profile_numbers, (uintptr_t)map->profiles.items[i], number);
    }
}

static void write_profile(Writer *writer, const Schema *schema, const void *value) {
    (void)schema;
    const Numbering *numbering = writer->context;
    if (any_pointer(value))
        put_integer(writer, table_get(&numbering->profile_numbers, (uintptr_t)any_pointer(value)));
    else
        put_nil(writer);
}

static void read_profile(Reader *reader, const Schema *schema, void *value) {
    (void)schema;
    *(const Profile **)value = read_link(reader, &((World *)reader->context)->map->profiles, sizeof(Profile));
}

const Schema ANY_PROFILE_LINK = CUSTOM(Profile *, .write = write_profile, .read = read_profile);

static bool is_node(Checker *checker, const void *value) {
    return checker_expect(checker, ecs_has(checked_map(checker)->nodes, *(const Entity *)value),
                          "there is no such node");
}

static bool is_road(Checker *checker, const void *value) {
    return checker_expect(checker, ecs_has(checked_map(checker)->roads, *(const Entity *)value),
                          "there is no such road");
}

static bool is_vehicle(Checker *checker, const void *value) {
    return checker_expect(checker, traffic_vehicle(checked_traffic(checker), *(const Entity *)value),
                          "there is no such vehicle");
}

const Schema NODE_LINK = ENTITY_SUCH_THAT(is_node);
const Schema ROAD_LINK = ENTITY_SUCH_THAT(is_road);
const Schema VEHICLE_LINK = ENTITY_SUCH_THAT(is_vehicle);

static bool is_index(Checker *checker, const void *value, int first, int end) {
    return checker_expect(checker, *(const int *)value >= first && *(const int *)value < end, "it names nothing");
}

static bool is_body(Checker *checker, const void *value) {
    return is_index(checker, value, 0, checked_map(checker)->bodies.count);
}

static bool is_kind(Checker *checker, const void *value) {
    return is_index(checker, value, 0, checked_traffic(checker)->kinds.count);
}

static bool is_rig(Checker *checker, const void *value) {
    return is_index(checker, value, 0, checked_map(checker)->rigs.count + 1);
}

static bool is_flow(Checker *checker, const void *value) {
    return is_index(checker, value, FROM_POPULATION, checked_traffic(checker)->demand->flows.count);
}

static bool is_track_id(Checker *checker, const void *value) {
    return is_index(checker, value, 0, checked_map(checker)->tracks.count);
}

static bool is_live_track_id(Checker *checker, const void *value) {
    return is_track_id(checker, value) && is_given(checker, &checked_map(checker)->tracks.items[*(const int *)value]);
}

static bool is_lane_id(Checker *checker, const void *value) {
    return is_track_id(checker, value) && is_lane(checker, &checked_map(checker)->tracks.items[*(const int *)value]);
}

static bool is_body_or_course(Checker *checker, const void *value) {
    return is_index(checker, value, ON_COURSE, checked_map(checker)->bodies.count);
}

const Schema ANY_BODY_LINK = INDEX(is_body_or_course);
const Schema BODY_LINK = INDEX(is_body);
const Schema KIND_LINK = INDEX(is_kind);
const Schema RIG_LINK = INDEX(is_rig);
const Schema FLOW_LINK = INDEX(is_flow);
const Schema TRACK_ID_LINK = INDEX(is_track_id);
const Schema LIVE_TRACK_ID_LINK = INDEX(is_live_track_id);
const Schema LANE_ID_LINK = INDEX(is_lane_id);
