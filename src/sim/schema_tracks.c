/* Junctions, tracks and zones in a save. They follow from the roads, but their ids and their order follow from the
 * map's whole past, and every claim rests on them. */
#include "sim/schemas.h"

/* With its overlap spelt out, for the numbers of those follow from the map's whole past. */
typedef struct {
    int other;
    BodyId other_body;
    float from, to, lead;
    float other_from, other_to, other_lead;
    int8_t chain;
} SavedZone;

static const SchemaField SAVED_ZONE_FIELDS[] = {
    FIELD_AS(SavedZone, other, &LIVE_TRACK_ID_LINK),
    FIELD_AS(SavedZone, other_body, &BODY_LINK),
    FIELD(SavedZone, from),
    FIELD(SavedZone, to),
    FIELD(SavedZone, lead),
    FIELD(SavedZone, other_from),
    FIELD(SavedZone, other_to),
    FIELD(SavedZone, other_lead),
    FIELD(SavedZone, chain, WITHIN(1)),
};
DEFINE_SCHEMA(SAVED_ZONE, SavedZone);

static SavedZone saved_zone(const Map *map, const KeptZone *kept) {
    Zone zone = zone_store_get(&map->zones, *kept);
    return (SavedZone){kept->other,     zone.other_body, zone.from,       zone.to,   zone.lead,
                       zone.other_from, zone.other_to,   zone.other_lead, zone.chain};
}

static void write_zone(Writer *writer, const Schema *schema, const void *value) {
    SavedZone saved = saved_zone(written_map(writer), value);
    schema_write(writer, schema->item, &saved);
}

/* Each side gets an overlap of its own, in which the body of that side is never read. */
static void read_zone(Reader *reader, const Schema *schema, void *value) {
    SavedZone saved = {0};
    schema_read(reader, schema->item, &saved);
    Zone zone = {NULL,           saved.other_body, saved.from, saved.to, saved.lead, saved.other_from,
                 saved.other_to, saved.other_lead, saved.chain};
    *(KeptZone *)value = zone_store_keep(&read_map(reader)->zones, &zone, 0, saved.other);
}

static bool check_zone(Checker *checker, const Schema *schema, const void *value) {
    SavedZone saved = saved_zone(checked_map(checker), value);
    return schema_check(checker, schema->item, &saved);
}

static const Schema ZONE_SCHEMA = SAVED_AS(KeptZone, &SAVED_ZONE_SCHEMA, write_zone, read_zone, check_zone);

static const SchemaField PLACE_FIELDS[] = {FIELD(Place, from, WITHIN(FAR)), FIELD(Place, to, WITHIN(FAR))};
DEFINE_SCHEMA(PLACE, Place);

static const SchemaField CLEARANCE_FIELDS[] = {
    FIELD(Clearance, zones_known),        FIELD(Clearance, places_known),         FIELD(Clearance, roaming, A_COUNT),
    LIST(Clearance, zones, &ZONE_SCHEMA), LIST(Clearance, places, &PLACE_SCHEMA),
};
DEFINE_SCHEMA(CLEARANCE, Clearance);

static const SchemaField RIG_FIT_FIELDS[] = {FIELD(RigFit, is_judged), FIELD(RigFit, is_too_tight),
                                             FIELD(RigFit, revision), LIST(RigFit, places, &PLACE_SCHEMA)};
DEFINE_SCHEMA(RIG_FIT, RigFit);

static const char *const ASPECT_NAMES[] = {
    [ASPECT_OPEN] = "open", [ASPECT_CLOSING] = "closing", [ASPECT_CLOSED] = "closed"};
const Schema ASPECT_CHOICE = CHOICE(ASPECT_NAMES);

static const SchemaField TRACK_FIELDS[] = {
    FIELD(Track, id),
    FIELD_AS(Track, owner, &ENTITY_SCHEMA),
    FIELD_AS(Track, path, &PATH_SCHEMA),
    LIST(Track, next, &TRACK_LINK),
    LIST(Track, previous, &TRACK_LINK),
    FIELD(Track, users),
    FIELD_AS(Track, design, &BODY_LINK),
    FIELD(Track, width, AT_MOST(1000)),
    FIELD(Track, speed_limit, BETWEEN(0.01, FASTEST)),
    FIELD(Track, radius, AT_MOST(INFINITY)),
    FIELD(Track, longest_front),
    FIELD(Track, levels, A_LEVEL),
    FIELD_AS(Track, bounds, &BOX_SCHEMA),
    LIST(Track, clearances, POINTER_TO(&CLEARANCE_SCHEMA), .traits = CACHED),
    FIELD(Track, change_room, WITHIN(FAR), .traits = CACHED),
    LIST(Track, fits, &RIG_FIT_SCHEMA, .traits = CACHED),
    LIST(Track, ground, &BAND_SCHEMA, .traits = CACHED),
    FIELD(Track, bend, AT_MOST(FAR)),
    FIELD(Track, aside, WITHIN(FAR)),
    FIELD(Track, box, AT_MOST(100)),
    FIELD(Track, early),
    FIELD(Track, is_turn),
    FIELD(Track, revision, A_COUNT, .traits = UNHASHED),
    FIELD(Track, retired),
    FIELD(Track, is_wanted),
    UNSAVED(Track, is_kept),
    UNSAVED(Track, first_next),
    UNSAVED(Track, first_previous),
    UNSAVED(Track, first_body),
    UNSAVED(Track, first_clearance),
    FIELD(Track, is_sole),
    LIST(Track, former_next, &TRACK_LINK),
    FIELD_AS(Track, origin, &ENTITY_SCHEMA),
    FIELD(Track, lane, A_COUNT),
    FIELD(Track, keep_clear),
    FIELD(Track, forward),
    FIELD(Track, position, AT_MOST(MOST_LANES_ONE_WAY - 1)),
    FIELD_AS(Track, beside, &ANY_LANE_LINK),
    FIELD(Track, index, A_COUNT),
    FIELD(Track, from_arm, A_COUNT),
    FIELD(Track, to_arm, A_COUNT),
    FIELD(Track, angle, WITHIN(FAR)),
    FIELD(Track, gap, AT_MOST(INFINITY)),
    FIELD(Track, sight, AT_MOST(INFINITY)),
    FIELD_AS(Track, aspect, &ASPECT_CHOICE),
    FIELD(Track, switched),
};
DEFINE_SCHEMA(TRACK, Track);

static const SchemaField ARM_FIELDS[] = {
    FIELD_AS(Arm, road, &ROAD_LINK),
    FIELD(Arm, end, BETWEEN(START, END)),
    FIELD(Arm, needed, AT_MOST(FAR)),
    FIELD(Arm, wanted, AT_MOST(FAR)),
};
DEFINE_SCHEMA(ARM, Arm);

static const SchemaField LINK_FIELDS[] = {
    FIELD(Link, from_arm, A_COUNT),
    FIELD(Link, from_lane, A_COUNT),
    FIELD(Link, to_arm, A_COUNT),
    FIELD(Link, to_lane, A_COUNT),
    FIELD(Link, users),
    FIELD(Link, spare),
};
DEFINE_SCHEMA(LINK, Link);

static const SchemaField DISC_FIELDS[] = {
    FIELD_AS(Disc, centre, &VEC2_SCHEMA),
    FIELD(Disc, radius, AT_MOST(1000)),
    FIELD(Disc, inner_radius),
    FIELD_AS(Disc, surface, &SURFACE_SCHEMA),
};
DEFINE_SCHEMA(DISC, Disc);

static const SchemaField ENTRY_MARK_FIELDS[] = {
    FIELD_AS(EntryMark, lane, &LANE_LINK),
    FIELD_AS(EntryMark, line, &LINE_STYLE_SCHEMA),
    FIELD_AS(EntryMark, box, &SURFACE_SCHEMA),
    FIELD(EntryMark, sign, A_COUNT),
};
DEFINE_SCHEMA(ENTRY_MARK, EntryMark);

static const SchemaField JUNCTION_FIELDS[] = {
    LIST(Junction, nodes, &NODE_LINK),
    FIELD_AS(Junction, centre, &VEC2_SCHEMA),
    FIELD_AS(Junction, control, &CONTROL_SCHEMA),
    LIST(Junction, arms, &ARM_SCHEMA),
    LIST(Junction, links, &LINK_SCHEMA),
    LIST(Junction, turns, &TRACK_LINK),
    FIELD(Junction, own_layout),
    LIST(Junction, discs, &DISC_SCHEMA, .traits = UNHASHED),
    LIST(Junction, marks, &ENTRY_MARK_SCHEMA, .traits = UNHASHED),
    FIELD(Junction, screens),
    LIST(Junction, yields, &INT8_SCHEMA, .traits = CACHED),
};
DEFINE_SCHEMA(JUNCTION, Junction);
