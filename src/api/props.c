/* Kinds of prop, and the handles of those that are placed. */
#include "api/physics_api.h"

#include "physics/props.h"

enum { MOST_PROPS = 100000 };

typedef struct {
    PropKind kind;
    const char *look, *fallen_look;
} PropDef;

typedef struct {
    double heading;
    int level;
} Placing;

const Record PROP_KIND_RECORD = {
    "byway.PropKind", "",
    (const Field[]){
        {"width", AS_NUMBER, offsetof(PropDef, kind.width), "Its diameter, if it has no length.", 0.15, 10, NULL},
        {"length?", AS_NUMBER, offsetof(PropDef, kind.length), "Makes it a box.", 0.15, 20, NULL},
        {"mass", AS_NUMBER, offsetof(PropDef, kind.mass), "In kilograms.", 0.5, 1e6, NULL},
        {"friction?", AS_NUMBER, offsetof(PropDef, kind.friction), "With the ground; 0.7 by default.", 0.01, 10, NULL},
        {"topples?", AS_NUMBER, offsetof(PropDef, kind.toppling),
         "The change of speed in a blow that knocks it over; by default none does.", 0, 100, NULL},
        {"flattens?", AS_BOOLEAN, offsetof(PropDef, kind.flattens), .about = "Once fallen, it is driven over."},
        {"look", AS_TEXT, offsetof(PropDef, look), .about = "A look's id."},
        {"fallen_look?", AS_TEXT, offsetof(PropDef, fallen_look), .about = "Its look once it is knocked over."},
        {0}}};

const Record PLACING_RECORD = {
    "byway.Placing", "",
    (const Field[]){{"heading?", AS_NUMBER, offsetof(Placing, heading),
                     "Of its length; by default along the nearest lane.", -1e3, 1e3, NULL},
                    {"level?", AS_INTEGER, offsetof(Placing, level), "By default that of the nearest lane.",
                     -DEEPEST_LEVEL, DEEPEST_LEVEL, NULL},
                    {0}}};

static int prop_compile(lua_State *lua, const char *id) {
    PropDef def = {.kind = {.name = (char *)id, .friction = 0.7, .toppling = INFINITY}};
    definition_push(lua, "prop", id);
    record_read(lua, -1, &PROP_KIND_RECORD, &def);
    lua_pop(lua, 1);
    def.kind.round = def.kind.length == 0;
    def.kind.length = def.kind.round ? def.kind.width : def.kind.length;
    return props_define_kind(physics_of(lua), &def.kind);
}

static int prop_index(lua_State *lua, const char *id) {
    const Physics *physics = physics_of(lua);
    for (int i = 0; i < physics->prop_kinds.count; i++)
        if (strcmp(physics->prop_kinds.items[i].name, id) == 0)
            return i;
    return prop_compile(lua, id);
}

void props_refresh(lua_State *lua) {
    for (int i = 0; i < physics_of(lua)->prop_kinds.count; i++)
        prop_compile(lua, physics_of(lua)->prop_kinds.items[i].name);
}

int define_prop(lua_State *lua) {
    PropDef def = {0};
    definition_read(lua, "prop", &PROP_KIND_RECORD, &def);
    definition_push(lua, "look", def.look);
    if (def.fallen_look)
        definition_push(lua, "look", def.fallen_look);
    definition_keep(lua, "prop");
    props_refresh(lua);
    return 0;
}

int place_prop(lua_State *lua) {
    Physics *physics = changeable_physics(lua);
    const char *kind = luaL_checkstring(lua, 1);
    Vec2 point = point_arguments(lua, 2);
    if (greater(fabs(point.x), fabs(point.y)) > MAP_EXTENT)
        raise_error(lua, "a prop must be within %g km of the origin", MAP_EXTENT / 1000);
    if (ecs_count(physics->props) >= MOST_PROPS)
        raise_error(lua, "there can be no more than %d props", MOST_PROPS);
    Spot near = ground_nearest(&physics->ground, map_of(lua), point);
    Placing placing = {0};
    if (near.lane)
        placing = (Placing){vec2_angle(path_pose(&near.lane->path, near.distance, 0).direction),
                            track_level(near.lane, near.distance)};
    record_read(lua, 4, &PLACING_RECORD, &placing);
    Pose pose = {point, vec2_from_angle(placing.heading)};
    return body_push(lua, props_place(physics, prop_index(lua, kind), pose, placing.level));
}

int list_props(lua_State *lua) {
    lua_newtable(lua);
    ecs_each(Prop, prop, physics_of(lua)->props) {
        body_push(lua, prop->entity);
        append_to_list(lua);
    }
    return 1;
}

static const Prop *self_prop(lua_State *lua) {
    const Prop *prop = physics_prop(physics_of(lua), handle_check(lua, 1, HANDLE_PROP)->entity);
    if (!prop)
        raise_error(lua, "this %s no longer exists", PROP_CLASS.name);
    return prop;
}

static const Rigid *self_rigid(lua_State *lua) {
    return physics_rigid(physics_of(lua), self_prop(lua)->entity);
}

static int prop_exists(lua_State *lua) {
    return give_boolean(lua, physics_prop(physics_of(lua), handle_check(lua, 1, HANDLE_PROP)->entity));
}

static int prop_id(lua_State *lua) {
    return give_integer(lua, (lua_Integer)self_rigid(lua)->id);
}

static int prop_kind(lua_State *lua) {
    return give_text(lua, physics_of(lua)->prop_kinds.items[self_prop(lua)->kind].name);
}

static int prop_x(lua_State *lua) {
    return give_number(lua, self_rigid(lua)->pieces.items[0].motion.centre.x);
}

static int prop_y(lua_State *lua) {
    return give_number(lua, self_rigid(lua)->pieces.items[0].motion.centre.y);
}

static int prop_heading(lua_State *lua) {
    return give_number(lua, self_rigid(lua)->pieces.items[0].motion.heading);
}

static int prop_speed(lua_State *lua) {
    return give_number(lua, vec2_length(self_rigid(lua)->pieces.items[0].motion.velocity));
}

static int prop_knocked(lua_State *lua) {
    return give_boolean(lua, self_prop(lua)->knocked);
}

static int prop_fallen(lua_State *lua) {
    return give_boolean(lua, self_prop(lua)->fallen);
}

static int prop_restore(lua_State *lua) {
    return give_boolean(lua, props_restore(changeable_physics(lua), self_prop(lua)->entity));
}

static int prop_remove(lua_State *lua) {
    props_remove(changeable_physics(lua), self_prop(lua)->entity);
    return 0;
}

const Class PROP_CLASS = {
    "byway.Prop", "",
    (const Entry[]){{"exists", prop_exists, NULL, "boolean", "All that can be read once it is removed."},
                    {"id", prop_id, NULL, "integer", "As in the trace."},
                    {"kind", prop_kind, NULL, "string", ""},
                    {"x", prop_x, NULL, "number", "Of its middle."},
                    {"y", prop_y, NULL, "number", "Of its middle."},
                    {"heading", prop_heading, NULL, "number", ""},
                    {"speed", prop_speed, NULL, "number", ""},
                    {"knocked", prop_knocked, NULL, "boolean", "From where it was placed."},
                    {"fallen", prop_fallen, NULL, "boolean", ""},
                    {"restore", prop_restore, "", "boolean",
                     "Stands it where it was placed, unless a vehicle is there or nearly there."},
                    {"remove", prop_remove, "", "", ""},
                    {0}}};
