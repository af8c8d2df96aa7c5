/* Tests that compare several worlds, or many seeds, by their statistics. */
#include "api/testing.h"
#include "api/trial.h"

#include "traffic/contacts.h"
#include "traffic/demand.h"
#include "traffic/survey.h"

#include <inttypes.h>

typedef struct {
    double seconds, warmup, seed;
    int vehicles; /* negative for the world's own demand */
    const char *mix;
    bool mods;
    const char *world;
} Experiment;

const Record EXPERIMENT_RECORD = {
    "byway.Experiment", "",
    (const Field[]){
        {"seconds", AS_NUMBER, offsetof(Experiment, seconds), "To simulate.", 0, LONGEST_TEST_RUN, NULL},
        {"warmup?", AS_NUMBER, offsetof(Experiment, warmup), "Of those, left out of the delays and the rows.", 0,
         LONGEST_TEST_RUN, NULL},
        {"seed?", AS_NUMBER, offsetof(Experiment, seed), "By default that of the test's present world.", 0, 9e15, NULL},
        {"settings?", AS_TABLE, 0, "As `--set` gives them.", .type = "table<string, number|string|boolean>"},
        {"vehicles?", AS_INTEGER, offsetof(Experiment, vehicles), "As `--vehicles`.", 0, MOST_VEHICLES, NULL},
        {"mix?", AS_TEXT, offsetof(Experiment, mix), .about = "As `--mix`."},
        {"mods?", AS_BOOLEAN, offsetof(Experiment, mods),
         .about = "False leaves out the mods that the test runs with."},
        {0}}};

const Record FINDINGS_RECORD = {
    "byway.Findings", "Rows have no handles, for their world is gone.",
    (const Field[]){{"delay", AS_NUMBER, .about = "The mean of all trips."},
                    {"per_hour", AS_NUMBER, .about = "Trips that ended."},
                    {"totals", AS_TABLE, 0, "Of the whole run.", .type = "byway.Totals"},
                    {"flows", AS_TABLE, 0, "The rows of `trips` that have a name.", .type = "table<string, byway.Row>"},
                    {"trips", AS_TABLE, 0, "", .type = "byway.Row[]"},
                    {"roads", AS_TABLE, 0, "", .type = "byway.Row[]"},
                    {"turns", AS_TABLE, 0, "", .type = "byway.Row[]"},
                    {"hash", AS_TEXT, .about = "As `byway run` prints it."},
                    {0}}};

const Record SPREAD_RECORD = {"byway.Spread", "",
                              (const Field[]){{"mean", AS_NUMBER, .about = ""},
                                              {"min", AS_NUMBER, .about = ""},
                                              {"max", AS_NUMBER, .about = ""},
                                              {"deviation", AS_NUMBER, .about = "The sample's standard deviation."},
                                              {"error", AS_NUMBER, .about = "The standard error of the mean."},
                                              {"values", AS_TABLE, 0, "In order of seed.", .type = "number[]"},
                                              {0}}};

/* Of the value on top of another state. A handle gives nil. */
static void push_copy(lua_State *lua, lua_State *from) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_isinteger(from, -1)) {
        lua_pushinteger(lua, lua_tointeger(from, -1));
    } else if (lua_type(from, -1) == LUA_TNUMBER) {
        lua_pushnumber(lua, lua_tonumber(from, -1));
    } else if (lua_isboolean(from, -1)) {
        lua_pushboolean(lua, lua_toboolean(from, -1));
    } else if (!lua_istable(from, -1)) {
        lua_pushstring(lua, lua_tostring(from, -1));
    } else {
        lua_newtable(lua);
        for (lua_pushnil(from); lua_next(from, -2);) {
            push_copy(lua, from);
            lua_pop(from, 1);
            push_copy(lua, from);
            lua_insert(lua, -2);
            lua_rawset(lua, -3);
        }
    }
}

/* Sets a field of the table on top to what the API function of that name gives. */
static void set_answer(lua_State *lua, const Module *module, const char *name) {
    const Entry *entry = module->entries;
    while (strcmp(entry->name, name) != 0)
        entry++;
    lua_pushcfunction(lua, entry->function);
    lua_call(lua, 0, 1);
    lua_setfield(lua, -2, name);
}

static void set_trip_means(lua_State *lua) {
    TripMeans means = survey_trip_means(traffic_of(lua));
    set_number(lua, "delay", means.delay);
    set_number(lua, "per_hour", means.per_hour);
}

static void set_named_flows(lua_State *lua) {
    int findings = lua_gettop(lua);
    lua_newtable(lua);
    lua_getfield(lua, findings, "trips");
    for (int i = 1; lua_rawgeti(lua, findings + 2, i) == LUA_TTABLE; i++, lua_settop(lua, findings + 2)) {
        if (lua_getfield(lua, -1, "name") != LUA_TSTRING)
            continue;
        lua_insert(lua, -2);
        lua_rawset(lua, findings + 1);
    }
    lua_settop(lua, findings + 1);
    lua_setfield(lua, findings, "flows");
}

/* Leaves them in the registry, under the address of their record. */
static int gather_findings(lua_State *lua) {
    lua_newtable(lua);
    digest_push(lua, world_hash(scripts_of(lua)->world));
    lua_setfield(lua, -2, "hash");
    set_trip_means(lua);
    set_answer(lua, &TRAFFIC_MODULE, "totals");
    set_answer(lua, &STATS_MODULE, "trips");
    set_answer(lua, &STATS_MODULE, "roads");
    set_answer(lua, &STATS_MODULE, "turns");
    set_named_flows(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &FINDINGS_RECORD);
    return 0;
}

static int copy_findings(lua_State *lua) {
    lua_State *from = lua_touserdata(lua, 1);
    lua_rawgetp(from, LUA_REGISTRYINDEX, &FINDINGS_RECORD);
    push_copy(lua, from);
    return 1;
}

static bool carry_out(Scripts *apart, const Experiment *experiment, bool allows_overlaps, Error *error) {
    if (!scripts_open(apart, experiment->world, error) ||
        (experiment->vehicles >= 0 && !scripts_keep_vehicles(apart, experiment->vehicles, experiment->mix, error)))
        return false;
    World *world = apart->world;
    const Contacts *contacts = world->traffic->contacts;
    world_start(world);
    survey_begin(world->traffic->survey, world_time(world) + experiment->warmup, INFINITY);
    world->traffic->contacts->every_step = true;
    for (long step = 0; step < steps_in(experiment->seconds) && apart->error_count == 0; step++) {
        world_step(world);
        if (contacts->pairs.count > 0 && !allows_overlaps)
            return error_set(error, "vehicles %" PRIu64 " and %" PRIu64 " overlap at %.1f s", contacts->last_pair[0],
                             contacts->last_pair[1], world_time(world));
    }
    if (apart->error_count > 0)
        return error_set(error, "%s at %.1f s", apart->last_error.message, world_time(world));
    return scripts_protect(apart, gather_findings, NULL, error);
}

/* Pushes a block that holds the texts of the list on top. */
static const char *const *push_text_block(lua_State *lua, int *count) {
    *count = (int)lua_rawlen(lua, -1);
    const char **texts = lua_newuserdatauv(lua, (size_t)*count * sizeof *texts, 0);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(lua, -2, i + 1);
        texts[i] = lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }
    return texts;
}

static void add_argument(Error *lines, const char *flag, const char *value) {
    Error before = *lines;
    error_set(lines, "%s%s\n%s\n", before.message, flag, value);
}

static int fail_elsewhere(lua_State *lua, const Experiment *experiment, const ScriptsDef *def, double time,
                          const Error *error) {
    Trial *trial = trial_of(lua);
    trial->expected = trial->actual = (Error){0};
    error_set(&trial->sentence, "in %s with seed %" PRIu64 ": %.500s", experiment->world, def->seed, error->message);
    error_set(&trial->elsewhere, "%s\n--seed\n%" PRIu64 "\n--at\n%.10g\n", experiment->world, def->seed,
              greater(time - LEAD_UP, 0));
    for (int i = 0; i < def->mod_count; i++)
        add_argument(&trial->elsewhere, "--mod", def->mods[i]);
    for (int i = 0; i < def->setting_count; i++)
        add_argument(&trial->elsewhere, "--set", def->settings[i]);
    if (experiment->vehicles >= 0)
        add_argument(&trial->elsewhere, "--vehicles", lua_pushfstring(lua, "%d", experiment->vehicles));
    if (experiment->mix)
        add_argument(&trial->elsewhere, "--mix", experiment->mix);
    raise_error(lua, "%s", trial->sentence.message);
}

int experiment_measure(lua_State *lua) {
    Experiment experiment = {.seed = (double)trial_idle_world(lua)->traffic->seed, .vehicles = -1, .mods = true};
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    record_read(lua, 2, &EXPERIMENT_RECORD, &experiment);
    if (experiment.warmup > 0 && experiment.warmup >= experiment.seconds)
        raise_error(lua, "'warmup' must be less than 'seconds'");
    if (experiment.mix && experiment.vehicles < 0)
        raise_error(lua, "'mix' goes with 'vehicles'");
    bool allows_overlaps = trial_of(lua)->allows_overlaps;
    experiment.world = strpbrk(name, "/.") ? loader_resolve(lua, name) : name;
    ScriptsDef def = scripts_of(lua)->def;
    def.seed = (uint64_t)experiment.seed;
    def.mod_count = experiment.mods ? def.mod_count : 0;
    lua_getfield(lua, 2, "settings");
    settings_to_texts(lua, -1);
    def.settings = push_text_block(lua, &def.setting_count);
    Error error;
    Scripts *apart = scripts_create(&def, &error);
    bool sound = apart && carry_out(apart, &experiment, allows_overlaps, &error);
    if (sound) {
        lua_pushcfunction(lua, copy_findings);
        lua_pushlightuserdata(lua, apart->lua);
        sound = lua_pcall(lua, 1, 1, 0) == LUA_OK || error_set(&error, "there is no room for its findings");
    }
    double time = apart ? world_time(apart->world) : 0;
    if (apart)
        scripts_free(apart);
    return sound ? 1 : fail_elsewhere(lua, &experiment, &def, time, &error);
}

int experiment_over_seeds(lua_State *lua) {
    lua_Integer count = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, count >= 1 && count <= MOST_TEST_SEEDS, 1, "must be from 1 to 10000");
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    double mean = 0;
    double squares = 0; /* of the differences from the mean, by Welford's method */
    double least = INFINITY;
    double most = -INFINITY;
    lua_newtable(lua);
    lua_newtable(lua);
    for (int i = 0; i < count; i++) {
        uint64_t seed = scripts_of(lua)->def.seed + (uint64_t)i;
        trial_reset(lua, seed);
        lua_pushvalue(lua, 2);
        lua_pushinteger(lua, (lua_Integer)seed);
        lua_call(lua, 1, 1);
        double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (!isfinite(value))
            raise_error(lua, "the function must give a finite number, not %s", luaL_tolstring(lua, -1, NULL));
        append_to_list(lua);
        double difference = value - mean;
        mean += difference / (i + 1);
        squares += difference * (value - mean);
        least = lesser(least, value);
        most = greater(most, value);
    }
    lua_setfield(lua, -2, "values");
    double deviation = sqrt(squares / greater((double)count - 1, 1));
    set_number(lua, "mean", mean);
    set_number(lua, "min", least);
    set_number(lua, "max", most);
    set_number(lua, "deviation", deviation);
    set_number(lua, "error", deviation / sqrt((double)count));
    return 1;
}
