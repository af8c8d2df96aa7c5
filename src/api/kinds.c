/* Kinds of vehicle, and the groups of users that they belong to. */
#include "api/asking.h"
#include "api/physics_api.h"

#include "draw/mesh.h"

#define GENTLEST_LOCK 0.05      /* rad */
#define LEAST_RADIUS_SHARE 0.55 /* of the length ahead of the rear axle: no road vehicle turns more tightly */

typedef struct {
    double length, width, wheelbase, rear_overhang, lock, top_speed, mass, grip;
    const char *group, *driver, *lane_choice, *passing, *look, *pilot, *engine, *horn, *runs_on;
    bool walks;
} KindDef;

typedef struct {
    double length, width, rear_overhang, drawbar, hitch, mass;
    const char *look;
} TrailerDef;

const Record TRAILER_RECORD = {
    "byway.Trailer", "Its front axle, if it has one, is a trailer of its own.",
    (const Field[]){{"length", AS_NUMBER, offsetof(TrailerDef, length), "Of its body.", 0.5, 20, NULL},
                    {"width", AS_NUMBER, offsetof(TrailerDef, width), "Of its body.", 0.3, 4, NULL},
                    {"rear_overhang", AS_NUMBER, offsetof(TrailerDef, rear_overhang), "Behind its axle.", 0, 6, NULL},
                    {"drawbar", AS_NUMBER, offsetof(TrailerDef, drawbar), "From the hitch to its axle.", 0.5, 15, NULL},
                    {"hitch", AS_NUMBER, offsetof(TrailerDef, hitch),
                     "How far the hitch is ahead of the rear axle of what pulls it; negative behind.", -8, 3, NULL},
                    {"mass?", AS_NUMBER, offsetof(TrailerDef, mass), "In kilograms.", 1, 1e6, NULL},
                    {"look?", AS_TEXT, offsetof(TrailerDef, look), .about = "A look's id."},
                    {0}}};

const Record VEHICLE_RECORD = {
    "byway.VehicleKind", "",
    (const Field[]){
        {"length", AS_NUMBER, offsetof(KindDef, length), "Bumper to bumper, without trailers.", 0.5, 20, NULL},
        {"width", AS_NUMBER, offsetof(KindDef, width), "Of the body.", 0.3, 4, NULL},
        {"wheelbase", AS_NUMBER, offsetof(KindDef, wheelbase), "Between the axles.", 0.3, 15, NULL},
        {"rear_overhang", AS_NUMBER, offsetof(KindDef, rear_overhang), "Behind the rear axle.", 0, 6, NULL},
        {"lock?", AS_NUMBER, offsetof(KindDef, lock), "The greatest steering angle; by default enough for any street.",
         GENTLEST_LOCK, 1.2, NULL},
        {"top_speed?", AS_NUMBER, offsetof(KindDef, top_speed), "By default, no bar.", 0.5, 100, NULL},
        {"trailers?", AS_TABLE, 0, "From front to back.", .type = "byway.Trailer[]"},
        {"mass?", AS_NUMBER, offsetof(KindDef, mass), "In kilograms, for crashes.", 1, 1e6, NULL},
        {"grip?", AS_NUMBER, offsetof(KindDef, grip), "Its tyres' friction when it is off its tracks; 0.9 by default.",
         0.05, 3, NULL},
        {"walks?", AS_BOOLEAN, offsetof(KindDef, walks),
         .about = "It wears paths wherever it goes; by default, if its id or its group is `pedestrian`."},
        {"pilot?", AS_TEXT, offsetof(KindDef, pilot), .about = "A pilot's id, to steer it heedless of the rules."},
        {"group?", AS_TEXT, offsetof(KindDef, group),
         .about = "The users that it counts among; by default the default kind's."},
        {"runs_on?", AS_TEXT, offsetof(KindDef, runs_on),
         "It keeps to lanes whose surface is of that material, in [lines](transit.md), and its axles are bogies.",
         .type = "\"railway\"|\"water\""},
        {"driver?", AS_TEXT, offsetof(KindDef, driver), .about = "A driver's id."},
        {"lane_choice?", AS_TEXT, offsetof(KindDef, lane_choice), .about = "A lane choice's id."},
        {"passing?", AS_TEXT, offsetof(KindDef, passing), .about = "A passing's id."},
        {"params?", AS_TABLE, 0, "In place of the driver's own.", .type = "table<string, any>"},
        {"look?", AS_TEXT, offsetof(KindDef, look), .about = "A look's id."},
        {"engine?", AS_TEXT, offsetof(KindDef, engine), .about = "An engine's id. With none it is silent."},
        {"horn?", AS_TEXT, offsetof(KindDef, horn), .about = "A sound's id."},
        {"colours?", AS_TABLE, 0, "Each vehicle is painted one of them.", .type = "string[]"},
        {0}}};

/* From the definition on top. The rig borrows `trailers`. */
static Rig rig_read(lua_State *lua, const KindDef *def, Trailer trailers[MOST_TRAILERS]) {
    Rig rig = {.unit = {def->length - def->rear_overhang, def->rear_overhang, def->width, 0},
               .wheelbase = def->wheelbase};
    rig.least_radius =
        greater(def->lock > 0 ? def->wheelbase / tan(def->lock) : 0, LEAST_RADIUS_SHARE * rig.unit.front);
    rig.floats =
        def->runs_on && choice_read(lua, "'runs_on'", def->runs_on, (const char *[]){"railway", "water", NULL});
    if (def->runs_on)
        rig.runs_on = rig.floats ? MATERIAL_WATER : MATERIAL_RAILWAY;
    rig.trailers.items = trailers;
    rig.trailers.count = lua_getfield(lua, -1, "trailers") == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    if (rig.trailers.count > MOST_TRAILERS)
        raise_error(lua, "a vehicle can have no more than %d trailers", MOST_TRAILERS);
    for (int i = 0; i < rig.trailers.count; i++) {
        TrailerDef own = {0};
        if (lua_rawgeti(lua, -1, i + 1) != LUA_TTABLE)
            raise_error(lua, "trailer %d must be a table", i + 1);
        record_read(lua, -1, &TRAILER_RECORD, &own);
        lua_pop(lua, 1);
        trailers[i] =
            (Trailer){{own.length - own.rear_overhang, own.rear_overhang, own.width, 0}, own.hitch, own.drawbar};
        if (own.rear_overhang >= own.length)
            raise_error(lua, "the rear overhang of trailer %d leaves nothing ahead of its axle", i + 1);
        if (own.drawbar - own.hitch < (i > 0 ? trailers[i - 1].body.back : rig.unit.back))
            raise_error(lua, "the axle of trailer %d would be under what pulls it", i + 1);
    }
    lua_pop(lua, 1);
    return rig;
}

int define_vehicle(lua_State *lua) {
    KindDef def = {0};
    definition_read(lua, "vehicle", &VEHICLE_RECORD, &def);
    if (def.wheelbase + def.rear_overhang > def.length)
        raise_error(lua, "the wheelbase and the rear overhang come to more than the length");
    Trailer trailers[MOST_TRAILERS];
    rig_read(lua, &def, trailers);
    if (def.pilot)
        definition_push(lua, "pilot", def.pilot);
    if (def.engine)
        definition_push(lua, "engine", def.engine);
    if (def.horn)
        definition_push(lua, "sound", def.horn);
    if (def.driver)
        definition_push(lua, "driver", def.driver);
    if (def.passing)
        definition_push(lua, "passing", def.passing);
    if (def.lane_choice)
        definition_push(lua, "lane_choice", def.lane_choice);
    if (definition_keep(lua, "vehicle"))
        drivers_refresh(lua);
    return 0;
}

Users user_group(lua_State *lua, const char *name) {
    TextArray *groups = &scripts_of(lua)->user_groups;
    for (int i = 0; i < groups->count; i++)
        if (strcmp(groups->items[i], name) == 0)
            return 1U << i;
    if (groups->count == MOST_USER_GROUPS)
        raise_error(lua, "there can be no more than %d groups of users", MOST_USER_GROUPS);
    array_push(groups, memory_copy_text(name));
    return 1U << (groups->count - 1);
}

Users users_read(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    Users users = 0;
    for (int i = 1; lua_istable(lua, index) && i <= (int)lua_rawlen(lua, index); i++) {
        if (lua_rawgeti(lua, index, i) != LUA_TSTRING)
            raise_error(lua, "a group of users must be named by a string");
        users |= user_group(lua, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    return users;
}

/* Leaves the definition on the stack. */
static KindDef kind_read(lua_State *lua, const char *id) {
    KindDef def = {.top_speed = INFINITY};
    definition_push(lua, "vehicle", id);
    record_read(lua, -1, &VEHICLE_RECORD, &def);
    def.driver = def.driver ? def.driver : default_id(lua, "driver");
    def.lane_choice = def.lane_choice ? def.lane_choice : default_id(lua, "lane_choice");
    def.passing = def.passing ? def.passing : default_id(lua, "passing");
    return def;
}

static Body body_of(const KindDef *def) {
    return (Body){def->length - def->rear_overhang, def->rear_overhang, def->width, 0};
}

Body kind_body(lua_State *lua, const char *id) {
    KindDef def = kind_read(lua, id);
    lua_pop(lua, 1);
    return body_of(&def);
}

int kind_compile(lua_State *lua, const char *id) {
    Scripts *scripts = scripts_of(lua);
    int top = lua_gettop(lua);
    KindDef def = kind_read(lua, id);
    Trailer trailers[MOST_TRAILERS];
    Rig rig = rig_read(lua, &def, trailers);
    if (!def.group)
        def.group = kind_read(lua, default_id(lua, "vehicle")).group;
    Traveller traveller = {.users = user_group(lua, def.group ? def.group : ""),
                           .body = rig_outline(&rig),
                           .least_radius = rig.least_radius,
                           .top_speed = def.top_speed};
    traveller.has_trailers = rig.trailers.count > 0;
    if (traveller.has_trailers || rig.runs_on || !body_contains(kind_body(lua, default_id(lua, "vehicle")), rig.unit))
        traveller.rig = map_keep_rig(map_of(lua), &rig);
    int index = traffic_define_kind(traffic_of(lua), &(Kind){(char *)id, traveller, .wheelbase = def.wheelbase});
    kind_build_compile(lua, top + 1, index);
    while (scripts->kinds.count <= index)
        array_push(&scripts->kinds,
                   (KindScript){{{LUA_NOREF, NULL}, {LUA_NOREF, NULL}, {LUA_NOREF, NULL}, {LUA_NOREF, NULL}}});
    KindScript *kind = &scripts->kinds.items[index];
    asking_set(lua, kind, QUESTION_ACCELERATE, def.driver);
    asking_set(lua, kind, QUESTION_CHANGE, def.lane_choice);
    asking_set(lua, kind, QUESTION_PLACE, def.lane_choice);
    asking_set(lua, kind, QUESTION_PASS, def.passing);
    lua_settop(lua, top);
    return index;
}

int kind_index(lua_State *lua, const char *id) {
    const Traffic *traffic = traffic_of(lua);
    for (int i = 0; i < traffic->kinds.count; i++)
        if (strcmp(traffic->kinds.items[i].name, id) == 0)
            return i;
    return kind_compile(lua, id);
}

int kind_argument(lua_State *lua, int index) {
    return kind_index(lua, lua_isnoneornil(lua, index) ? default_id(lua, "vehicle") : luaL_checkstring(lua, index));
}
