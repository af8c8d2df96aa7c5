/* Kinds of junction, and calling their functions. One that fails is switched off for every junction of its kind. */
#include "api/handles.h"

#include "api/budget.h"
#include "api/reload.h"
#include "base/spelling.h"
#include "map/junction.h"
#include "traffic/alarms.h"
#include "traffic/outlook.h"

#define USUAL_GAP 4.0   /* s */
#define MOST_SETBACK 80 /* m */

enum { LETTERS_PER_SLIP = 3, WORK_PER_RESTART = 10000 };

typedef struct {
    double gathers;
    int precedence;
    const char *counts_as;
} JunctionKindDef;

const Record JUNCTION_RECORD = {
    "byway.JunctionKind", "Whatever these decide, the core keeps bodies apart.",
    (const Field[]){
        {"params?", AS_TABLE, 0,
         "Defaults for each junction. The core reads `gap`, the seconds that one who yields needs ahead of the next "
         "with priority, and `sight`, the distance from the line within which it can judge that.",
         .type = "table<string, any>"},
        {"yields?", AS_FUNCTION, 0, "Whether one turn gives way to another that it meets. Asked once for each pair.",
         .type = "fun(mine: byway.Turn, theirs: byway.Turn, junction: byway.Junction): boolean?"},
        {"build?", AS_FUNCTION, 0, "Lays out its own turns and islands; if it makes no turn, the map makes them.",
         .type = "fun(junction: byway.Junction)"},
        {"prepare?", AS_FUNCTION, 0, "Called once the turns exist, and after a reload: for markings and plans.",
         .type = "fun(junction: byway.Junction)"},
        {"update?", AS_FUNCTION, 0, "Sets aspects, and returns the seconds until it wants to be called again.",
         .type = "fun(junction: byway.Junction): number?"},
        {"admit?", AS_FUNCTION, 0, "The last word on each vehicle that could go.",
         .type = "fun(junction: byway.Junction, vehicle: byway.Vehicle, turn: byway.Turn): boolean?"},
        {"setback?", AS_FUNCTION, 0, "How far back from the node the lanes must end, to leave room for `build`.",
         .type = "fun(params: table): number"},
        {"gathers?", AS_NUMBER, offsetof(JunctionKindDef, gathers),
         "Nodes of such kinds that are closer than this make one junction.", 0, 60, NULL},
        {"precedence?", AS_INTEGER, offsetof(JunctionKindDef, precedence),
         "Among merged nodes, the highest gives the rule.", 0, 1000, NULL},
        {"counts_as?", AS_TEXT, offsetof(JunctionKindDef, counts_as), "In a run's summary.",
         .type = "\"signals\"|\"roundabouts\""},
        {0}}};

typedef struct {
    Entity junction;
    const char *name;
    const Track *turns[2];
    const Vehicle *vehicle;
    bool called, answer;
    double seconds;
} Call;

int define_junction(lua_State *lua) {
    definition_store(lua, "junction", &JUNCTION_RECORD, NULL);
    junction_rules_refresh(lua);
    return 0;
}

const char *control_push(lua_State *lua, int rule) {
    if (rule == 0) {
        const char *kind = lua_pushstring(lua, default_id(lua, "junction"));
        lua_pushnil(lua);
        return kind;
    }
    push_shelf(lua, SHELF_CONTROLS);
    lua_rawgeti(lua, -1, rule);
    lua_rawgeti(lua, -1, 1);
    lua_rawgeti(lua, -2, 2);
    lua_replace(lua, -3);
    lua_replace(lua, -3);
    return lua_tostring(lua, -2);
}

void control_push_params(lua_State *lua, const char *kind, int given) {
    given = lua_absindex(lua, given);
    lua_newtable(lua);
    definition_push(lua, "junction", kind);
    lua_getfield(lua, -1, "params");
    table_overlay(lua, -3, -1);
    table_overlay(lua, -3, given);
    lua_pop(lua, 2);
}

/* A rule may read params that have no default, so a name is refused only when it is a slip or two from one that has. */
static void check_param_name(lua_State *lua, int usual, const char *name) {
    Guess guess = {.word = name};
    for (lua_pushnil(lua); lua_next(lua, usual); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            guess_offer(&guess, lua_tostring(lua, -2));
    bool is_slip = guess.nearest && guess.distance * LETTERS_PER_SLIP <= (int)strlen(name);
    if (is_slip && strcmp(guess.nearest, name) != 0)
        raise_error(lua, "unknown param '%s' (did you mean '%s'?)", name, guess.nearest);
}

/* Against the kind on top. */
static void check_params(lua_State *lua, int given) {
    int usual = lua_gettop(lua) + 1;
    if (lua_getfield(lua, -1, "params") == LUA_TTABLE && lua_istable(lua, given)) {
        params_check_types(lua, usual, given);
        for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 1))
            if (lua_type(lua, -2) == LUA_TSTRING)
                check_param_name(lua, usual, lua_tostring(lua, -2));
    }
    lua_pop(lua, 1);
}

double control_setback(lua_State *lua, const char *kind, int given) {
    given = lua_absindex(lua, given);
    definition_push(lua, "junction", kind);
    if (lua_getfield(lua, -1, "setback") != LUA_TFUNCTION)
        return 0;
    control_push_params(lua, kind, given);
    lua_call(lua, 1, 1);
    if (lua_type(lua, -1) != LUA_TNUMBER)
        raise_error(lua, "the setback of '%s' must return a number, not %s", kind, luaL_typename(lua, -1));
    double setback = lua_tonumber(lua, -1);
    if (!(setback >= 0 && setback <= MOST_SETBACK))
        raise_error(lua, "the junction's setback must be from 0 to %d m, not %g", MOST_SETBACK, setback);
    return setback;
}

Control control_read(lua_State *lua, const char *kind, int index) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    JunctionKindDef def = {0};
    definition_push(lua, "junction", kind);
    record_read(lua, -1, &JUNCTION_RECORD, &def);
    check_params(lua, index);
    Control control = {
        .precedence = def.precedence + 1, .gathers = def.gathers, .setback = control_setback(lua, kind, index)};
    push_shelf(lua, SHELF_CONTROLS);
    lua_newtable(lua);
    lua_pushstring(lua, kind);
    append_to_list(lua);
    lua_newtable(lua);
    table_overlay(lua, -1, index);
    append_to_list(lua);
    append_to_list(lua);
    control.rule = (int)lua_rawlen(lua, -1);
    lua_settop(lua, top);
    return control;
}

static lua_Integer record_key(Entity junction) {
    return (lua_Integer)entity_bits(junction);
}

/* The state outlasts a reload, but not a change of rule. */
static void renew_record(lua_State *lua, Entity junction) {
    int top = lua_gettop(lua);
    int rule = map_junction(map_of(lua), junction)->control.rule;
    push_shelf(lua, SHELF_JUNCTIONS);
    bool is_same = lua_rawgeti(lua, -1, record_key(junction)) == LUA_TTABLE && lua_getfield(lua, -1, "rule") &&
                   lua_tointeger(lua, -1) == rule && lua_getfield(lua, -2, "kind") == LUA_TSTRING;
    const char *former_kind = is_same ? lua_tostring(lua, -1) : "";
    is_same = is_same && strcmp(former_kind, control_push(lua, rule)) == 0;
    lua_settop(lua, top + 2);
    if (!is_same) {
        lua_newtable(lua);
        lua_replace(lua, top + 2);
        set_integer(lua, "rule", rule);
        luaL_getsubtable(lua, -1, "state");
        lua_pop(lua, 1);
    }
    const char *kind = control_push(lua, rule);
    control_push_params(lua, kind, -1);
    lua_setfield(lua, top + 2, "params");
    lua_pop(lua, 1);
    lua_setfield(lua, top + 2, "kind");
    lua_rawseti(lua, top + 1, record_key(junction));
    lua_settop(lua, top);
}

void junction_record_push(lua_State *lua, Entity junction) {
    push_shelf(lua, SHELF_JUNCTIONS);
    lua_rawgeti(lua, -1, record_key(junction));
    lua_remove(lua, -2);
}

static void push_kind(lua_State *lua, Entity junction) {
    definition_push(lua, "junction", control_push(lua, map_junction(map_of(lua), junction)->control.rule));
}

static int make_call(lua_State *lua) {
    Call *call = lua_touserdata(lua, 1);
    push_kind(lua, call->junction);
    int function = lua_gettop(lua) + 1;
    if (lua_getfield(lua, -1, call->name) == LUA_TNIL)
        return 0;
    if (call->turns[1]) {
        track_push(lua, call->turns[0]);
        track_push(lua, call->turns[1]);
    }
    handle_push(lua, HANDLE_JUNCTION, call->junction, 0);
    if (call->vehicle) {
        vehicle_push(lua, call->vehicle);
        track_push(lua, call->turns[0]);
    }
    lua_call(lua, lua_gettop(lua) - function, 1);
    call->called = true;
    call->answer = lua_toboolean(lua, -1);
    call->seconds = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : INFINITY;
    return 0;
}

static int remove_callback(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    push_kind(lua, call->junction);
    set_text(lua, call->name, NULL);
    return 0;
}

static void run(Scripts *scripts, Call *call) {
    Error error;
    if (scripts_protect_rule(scripts, make_call, call, &error))
        return;
    char what[ERROR_LENGTH / 8];
    snprintf(what, sizeof what, "this junction's %s", call->name);
    scripts_report(scripts, what, error.message);
    scripts_protect(scripts, remove_callback, call, NULL);
}

static double number_param(lua_State *lua, const char *name, double usual) {
    double value = number_field(lua, -1, name, usual);
    return value >= 0 ? value : usual;
}

static int take_rule(lua_State *lua) {
    Entity entity = *(Entity *)lua_touserdata(lua, 1);
    renew_record(lua, entity);
    Junction *junction = map_junction(map_of(lua), entity);
    junction_record_push(lua, entity);
    lua_getfield(lua, -1, "params");
    array_each(turn, &junction->turns) {
        (*turn)->gap = number_param(lua, "gap", USUAL_GAP);
        (*turn)->sight = number_param(lua, "sight", 0);
    }
    push_kind(lua, entity);
    junction->screens = lua_getfield(lua, -1, "admit") != LUA_TNIL;
    alarms_end_vigil(traffic_of(lua), entity);
    alarms_set(traffic_of(lua), entity, lua_getfield(lua, -2, "update") == LUA_TNIL ? INFINITY : 0);
    return 0;
}

static void take_rule_and_run(Scripts *scripts, Entity junction, const char *name) {
    Error error;
    if (scripts_protect(scripts, take_rule, &junction, &error))
        run(scripts, &(Call){.junction = junction, .name = name});
    else
        scripts_report(scripts, "this junction's rule", error.message);
}

static void build(void *context, Entity junction) {
    Scripts *scripts = context;
    scripts->building = junction;
    int errors = scripts->error_count;
    take_rule_and_run(scripts, junction, "build");
    scripts->building = (Entity){0};
    if (scripts->error_count > errors)
        map_junction(scripts->world->map, junction)->own_layout = false;
}

static void prepare(void *context, Entity junction) {
    take_rule_and_run(context, junction, "prepare");
}

static bool yields(void *context, Entity junction, const Track *mine, const Track *theirs) {
    Scripts *scripts = context;
    Call call = {.junction = junction, .name = "yields", .turns = {mine, theirs}};
    scripts->asking = mine;
    run(scripts, &call);
    scripts->asking = NULL;
    return call.answer;
}

static bool admit(void *context, const Vehicle *vehicle, const Track *turn) {
    Call call = {.junction = turn->owner, .name = "admit", .turns = {turn}, .vehicle = vehicle};
    run(context, &call);
    return call.answer || !call.called;
}

/* A junction that has lost its update must not stay closed. */
static double update(void *context, Entity junction) {
    Scripts *scripts = context;
    Call call = {.junction = junction, .name = "update"};
    run(scripts, &call);
    if (call.called)
        return isnan(call.seconds) ? INFINITY : call.seconds;
    array_each(turn, &map_junction(scripts->world->map, junction)->turns)
        traffic_set_aspect(scripts->world->traffic, *turn, ASPECT_OPEN, 0);
    return INFINITY;
}

void junction_rules_attach(Scripts *scripts) {
    scripts->world->map->rules = (MapRules){.context = scripts, .build = build, .prepare = prepare, .yields = yields};
    scripts->world->traffic->rules.admit = admit;
    scripts->world->traffic->rules.update = update;
}

void junction_rules_refresh(lua_State *lua) {
    Map *map = map_of(lua);
    if (ecs_count(map->junctions) == 0)
        return;
    map_settle(map);
    budget_note_errand(scripts_of(lua), (int64_t)WORK_PER_RESTART * ecs_count(map->junctions));
    array_each(junction, &map->junctions->members.entities) {
        push_kind(lua, *junction);
        lua_pop(lua, 3);
    }
    array_each(junction, &map->junctions->members.entities)
        junction_restart(map, *junction);
    outlooks_forget_all(traffic_of(lua));
}

typedef struct {
    const char *counts_as;
    int count;
} Census;

static int count_junctions(lua_State *lua) {
    Census *census = lua_touserdata(lua, 1);
    array_each(junction, &map_of(lua)->junctions->members.entities) {
        push_kind(lua, *junction);
        census->count +=
            lua_getfield(lua, -1, "counts_as") == LUA_TSTRING && strcmp(lua_tostring(lua, -1), census->counts_as) == 0;
        lua_settop(lua, 1);
    }
    return 0;
}

int scripts_count_junctions(Scripts *scripts, const char *counts_as) {
    Census census = {counts_as, 0};
    scripts_protect(scripts, count_junctions, &census, NULL);
    return census.count;
}
