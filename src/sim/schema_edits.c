/* What editing leaves in a map and in its traffic, in a save. */
#include "sim/schemas.h"

#include "map/history.h"
#include "traffic/works.h"

static const SchemaField HEIRS_FIELDS[] = {FIELD_AS(Heirs, roads, &ENTITY_SCHEMA),
                                           FIELD(Heirs, share, BETWEEN(1e-9, 1 - 1e-9))};
DEFINE_SCHEMA(HEIRS, Heirs);

static const SchemaField CONSTRUCTION_FIELDS[] = {FIELD(Construction, seconds, AT_MOST(LONGEST_TIME))};
DEFINE_SCHEMA(CONSTRUCTION, Construction);

static const char *const SUBJECT_NAMES[] = {
    [CHANGE_OF_NODE] = "node", [CHANGE_OF_ROAD] = "road", [CHANGE_OF_AREA] = "area", [CHANGE_OF_BAN] = "ban"};
static const Schema SUBJECT_CHOICE = CHOICE(SUBJECT_NAMES);

static const SchemaField MAP_CHANGE_FIELDS[] = {
    FIELD_AS(MapChange, subject, &SUBJECT_CHOICE),
    FIELD_AS(MapChange, entity, &ENTITY_SCHEMA),
    FIELD(MapChange, present),
    FIELD(MapChange, quiet),
    FIELD_AS(MapChange, node, &NODE_SCHEMA),
    FIELD_AS(MapChange, road, &ROAD_SCHEMA),
    FIELD_AS(MapChange, area, &AREA_SCHEMA),
    FIELD(MapChange, ban),
    FIELD(MapChange, users),
};
DEFINE_SCHEMA(MAP_CHANGE, MapChange);

static const SchemaField EDIT_FIELDS[] = {FIELD(Edit, name), LIST(Edit, changes, &MAP_CHANGE_SCHEMA)};
DEFINE_SCHEMA(EDIT, Edit);

static const SchemaField HISTORY_FIELDS[] = {
    LIST(History, edits, &EDIT_SCHEMA),
    FIELD(History, done),
    UNSAVED(History, open),
    UNSAVED(History, depth),
};
DEFINE_SCHEMA(HISTORY, History);

static const SchemaField DISPLACEMENT_FIELDS[] = {
    FIELD(Displacement, is_broken),
    FIELD(Displacement, is_ungraded),
    FIELD(Displacement, seeks_goal),
    FIELD(Displacement, useless_lane),
};
DEFINE_SCHEMA(DISPLACEMENT, Displacement);

static const SchemaField SENIORITY_FIELDS[] = {FIELD(Seniority, revision), FIELD(Seniority, until)};
DEFINE_SCHEMA(SENIORITY, Seniority);

static const SchemaField WORKS_FIELDS[] = {
    COMPONENT(Works, seniorities, &SENIORITY_SCHEMA),
    COMPONENT(Works, displaced, &DISPLACEMENT_SCHEMA),
    COMPONENT(Works, lost_goals, &POSE_SCHEMA),
    FIELD(Works, revision, A_COUNT, .traits = UNHASHED),
};
DEFINE_SCHEMA(WORKS, Works);
