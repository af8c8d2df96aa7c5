/* byway.birds: flocks, their goals, and their trees. */
#include "api/birds_api.h"

#include "api/budget.h"

#define WIDEST_SEARCH 1e4 /* m */

enum { LONGEST_NAME = 64, WORK_PER_BIRD = 10, WORK_PER_PERCH = 60, WORK_PER_TREE = 60, WORK_PER_HAZARD = 150 };

typedef struct {
    const char *kind;
    int count;
    Vec3 position;
} Release;

typedef struct {
    Tree tree;
    const char *form;
    bool is_last_area;
} Planting;

static const Record RELEASE_RECORD = {
    "byway.Release", "",
    (const Field[]){{"kind", AS_TEXT, offsetof(Release, kind), .about = "A kind of bird."},
                    {"count", AS_INTEGER, offsetof(Release, count), "", 1, MOST_BIRDS, NULL},
                    {"x?", AS_NUMBER, offsetof(Release, position.x), "Of their middle.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"y?", AS_NUMBER, offsetof(Release, position.y), "Likewise.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"z?", AS_NUMBER, offsetof(Release, position.z), "Their height; 30 by default.", 0, 1000, NULL},
                    {0}}};

static const Record PLANTING_RECORD = {
    "byway.Planting", "",
    (const Field[]){{"height?", AS_NUMBER, offsetof(Planting, tree.height), "10 by default.", 0.5, TALLEST_TREE, NULL},
                    {"radius?", AS_NUMBER, offsetof(Planting, tree.radius), "Of its crown; 3.5 by default.", 0.2,
                     WIDEST_CROWN, NULL},
                    {"form?", AS_TEXT, offsetof(Planting, form), "", .type = "\"broadleaf\"|\"conifer\""},
                    {"colour?", AS_COLOUR, offsetof(Planting, tree.colour), .about = "Of its leaves."},
                    {"is_last_area?", AS_BOOLEAN, offsetof(Planting, is_last_area),
                     .about = "The area that was last added draws it from above. It is felled when that is removed."},
                    {0}}};

static const Record TREE_RECORD = {"byway.Tree", "",
                                   (const Field[]){{"x", AS_NUMBER, .about = ""},
                                                   {"y", AS_NUMBER, .about = ""},
                                                   {"height", AS_NUMBER, .about = ""},
                                                   {"radius", AS_NUMBER, .about = "Of its crown."},
                                                   {0}}};

static const Record FLOCK_RECORD = {
    "byway.Flock", "As it was when asked for.",
    (const Field[]){{"kind", AS_TEXT, .about = ""},
                    {"count", AS_INTEGER, .about = ""},
                    {"x", AS_NUMBER, .about = "Of its middle."},
                    {"y", AS_NUMBER, .about = "Likewise."},
                    {"z", AS_NUMBER, .about = "Likewise."},
                    {"spread", AS_NUMBER, .about = "From the middle, as a root mean square."},
                    {"speed", AS_NUMBER, .about = "Of the middle."},
                    {"polarisation", AS_NUMBER, .about = "1 when all fly one way, and near 0 when they fly every way."},
                    {"perched", AS_INTEGER, .about = "How many sit."},
                    {"alarmed", AS_INTEGER, .about = "How many have been frightened in the last 5 s."},
                    {"errand", AS_TEXT, .about = "", .type = "\"roam\"|\"fly\"|\"settle\""},
                    {"goal", AS_TABLE, .about = "Its x, y and z.", .type = "number[]"},
                    {"rules", AS_TABLE, .about = "That it flies by.", .type = "byway.BirdKind"},
                    {0}}};

static const Record BIRD_RECORD = {
    "byway.Bird", "As it was when asked for.",
    (const Field[]){{"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {"z", AS_NUMBER, .about = ""},
                    {"velocity", AS_TABLE, .about = "Its x, y and z.", .type = "number[]"},
                    {"leader?", AS_INTEGER, .about = "A lower number than its own. The first bird has none."},
                    {"activity", AS_TEXT, .about = "", .type = "\"flying\"|\"landing\"|\"perched\""},
                    {0}}};

static Sky *sky_of(lua_State *lua) {
    return scripts_of(lua)->world->sky;
}

static const Habitat *habitat_of(lua_State *lua) {
    int surveys = sky_of(lua)->habitat.surveys;
    const Habitat *habitat = sky_habitat(sky_of(lua));
    int64_t work = habitat->surveys > surveys ? WORK_PER_HAZARD : 1;
    budget_note_errand(scripts_of(lua), work * (habitat->hazards.count + habitat->areas.count));
    return habitat;
}

static void list_names(lua_State *lua, bool as_keys) {
    lua_newtable(lua);
    array_each(flock, &sky_of(lua)->flocks) {
        if (as_keys) {
            set_boolean(lua, flock->name, true);
        } else {
            lua_pushstring(lua, flock->name);
            append_to_list(lua);
        }
    }
}

static Flock *check_flock(lua_State *lua, int work_per_bird) {
    const char *name = luaL_checkstring(lua, 1);
    Flock *flock = sky_flock(sky_of(lua), name);
    if (!flock) {
        list_names(lua, true);
        raise_unknown(lua, "flock", name, -1);
    }
    budget_note_errand(scripts_of(lua), sky_of(lua)->flocks.count + (int64_t)work_per_bird * flock->birds.count);
    return flock;
}

static double bounded_argument(lua_State *lua, int index, double usual, double low, double high) {
    double value = lua_isnoneornil(lua, index) && !isnan(usual) ? usual : finite_argument(lua, index);
    if (value < low || value > high)
        luaL_argerror(lua, index, lua_pushfstring(lua, "must be from %f to %f", low, high));
    return value;
}

static Vec2 ground_arguments(lua_State *lua, int first) {
    double x = bounded_argument(lua, first, NAN, -MAP_EXTENT, MAP_EXTENT);
    return (Vec2){x, bounded_argument(lua, first + 1, NAN, -MAP_EXTENT, MAP_EXTENT)};
}

static Vec3 place_arguments(lua_State *lua, int first) {
    Vec2 point = ground_arguments(lua, first);
    return vec3_above(point, bounded_argument(lua, first + 2, NAN, 0, HIGHEST_FLIGHT));
}

static int release(lua_State *lua) {
    Sky *sky = sky_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, name[0] && strlen(name) <= LONGEST_NAME, 1, "a name has from 1 to 64 characters");
    Release given = {.position.z = 30};
    record_read(lua, 2, &RELEASE_RECORD, &given);
    const Flock *old = sky_flock(sky, name);
    if (sky_count_birds(sky) - (old ? old->birds.count : 0) + given.count > MOST_BIRDS)
        raise_error(lua, "a world can have at most %d birds", MOST_BIRDS);
    if (!old && sky->flocks.count == MOST_FLOCKS)
        raise_error(lua, "a world can have at most %d flocks", MOST_FLOCKS);
    budget_charge(lua, (int64_t)WORK_PER_PERCH * given.count);
    Flock rules = {.species = species_usual()};
    definition_push(lua, "bird", given.kind);
    flock_tune(lua, &rules, -1);
    Flock *flock = sky_add_flock(sky, name);
    flock->kind = memory_copy_text(given.kind);
    flock->prey = rules.prey;
    flock->species = rules.species;
    flock_populate(flock, given.count, given.position);
    return 0;
}

static int remove_flock(lua_State *lua) {
    sky_remove_flock(sky_of(lua), check_flock(lua, 0));
    return 0;
}

static int tune(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    flock_tune(lua, check_flock(lua, 0), 2);
    return 0;
}

static int fly(lua_State *lua) {
    flock_send(check_flock(lua, 1), ERRAND_FLY, place_arguments(lua, 2));
    return 0;
}

static int roam(lua_State *lua) {
    flock_send(check_flock(lua, 1), ERRAND_ROAM, place_arguments(lua, 2));
    return 0;
}

static int roost(lua_State *lua) {
    Vec2 point = ground_arguments(lua, 2);
    double reach = bounded_argument(lua, 4, 50, 0, WIDEST_SEARCH);
    return give_boolean(lua, flock_roost(check_flock(lua, WORK_PER_PERCH), habitat_of(lua), point, reach));
}

static int land(lua_State *lua) {
    Vec2 point = ground_arguments(lua, 2);
    double radius = bounded_argument(lua, 4, 4, 0, WIDEST_SEARCH);
    flock_land(check_flock(lua, WORK_PER_PERCH), habitat_of(lua), point, radius);
    return 0;
}

/* When there are too many, the oldest ends. */
static int scare(lua_State *lua) {
    Sky *sky = sky_of(lua);
    Scare added = {.position = place_arguments(lua, 1)};
    added.reach = bounded_argument(lua, 4, NAN, 0, 1000);
    added.seconds = bounded_argument(lua, 5, 0.5, 0, 1e8);
    if (sky->scares.count == MOST_SCARES)
        array_remove(&sky->scares, 0);
    array_push(&sky->scares, added);
    return 0;
}

static int plant(lua_State *lua) {
    static const char *const forms[] = {[TREE_BROADLEAF] = "broadleaf", [TREE_CONIFER] = "conifer", NULL};
    const EntityArray *areas = &map_of(lua)->areas->members.entities;
    Planting given = {
        .tree = {ground_arguments(lua, 1), 10, 3.5, .colour = {0x6f, 0xa2, 0x5c, UINT8_MAX}}, forms[0], false};
    record_read(lua, 3, &PLANTING_RECORD, &given);
    given.tree.form = choice_read(lua, "'form'", given.form, forms);
    if (given.is_last_area && areas->count == 0)
        raise_error(lua, "the map has no area to stand for this tree");
    if (given.is_last_area)
        given.tree.area = array_last(areas);
    if (sky_of(lua)->habitat.trees.count == MOST_TREES)
        raise_error(lua, "a world can have at most %d trees", MOST_TREES);
    array_push(&sky_of(lua)->habitat.trees, given.tree);
    return 0;
}

static int list_trees(lua_State *lua) {
    Vec2 point = ground_arguments(lua, 1);
    double reach = bounded_argument(lua, 3, NAN, 0, WIDEST_SEARCH);
    const Habitat *habitat = habitat_of(lua);
    IntArray *found = &sky_of(lua)->listed;
    habitat_trees_near(habitat, point, reach, found);
    budget_note_errand(scripts_of(lua), (int64_t)WORK_PER_TREE * found->count);
    lua_createtable(lua, found->count, 0);
    array_each(index, found) {
        const Tree *tree = habitat->hazards.items[*index].tree;
        lua_createtable(lua, 0, 4);
        set_number(lua, "x", tree->position.x);
        set_number(lua, "y", tree->position.y);
        set_number(lua, "height", tree->height);
        set_number(lua, "radius", tree->radius);
        append_to_list(lua);
    }
    return 1;
}

static int list_flocks(lua_State *lua) {
    list_names(lua, false);
    return 1;
}

static void set_place(lua_State *lua, Vec3 place) {
    set_number(lua, "x", place.x);
    set_number(lua, "y", place.y);
    set_number(lua, "z", place.z);
}

static void set_triple(lua_State *lua, const char *name, Vec3 value) {
    set_numbers(lua, name, (const double[]){value.x, value.y, value.z}, 3);
}

static int get_flock(lua_State *lua) {
    static const char *const errands[] = {[ERRAND_ROAM] = "roam", [ERRAND_FLY] = "fly", [ERRAND_SETTLE] = "settle"};
    if (!sky_flock(sky_of(lua), luaL_checkstring(lua, 1)))
        return give_nil(lua);
    const Flock *flock = check_flock(lua, WORK_PER_BIRD);
    FlockSummary summary = flock_summarise(flock);
    lua_newtable(lua);
    set_text(lua, "kind", flock->kind);
    set_integer(lua, "count", flock->birds.count);
    set_place(lua, summary.centre);
    set_number(lua, "spread", summary.spread);
    set_number(lua, "speed", vec3_length(summary.velocity));
    set_number(lua, "polarisation", summary.polarisation);
    set_integer(lua, "perched", summary.perched);
    set_integer(lua, "alarmed", summary.alarmed);
    set_text(lua, "errand", errands[flock->errand]);
    set_triple(lua, "goal", flock->goal);
    species_push(lua, flock);
    lua_setfield(lua, -2, "rules");
    return 1;
}

static int get_bird(lua_State *lua) {
    static const char *const activities[] = {
        [BIRD_FLYING] = "flying", [BIRD_LANDING] = "landing", [BIRD_PERCHED] = "perched"};
    const Flock *flock = check_flock(lua, 0);
    lua_Integer number = luaL_checkinteger(lua, 2);
    if (number < 1 || number > flock->birds.count)
        raise_error(lua, "the birds of '%s' are numbered from 1 to %d", flock->name, flock->birds.count);
    const Bird *bird = &flock->birds.items[number - 1];
    lua_newtable(lua);
    set_place(lua, bird->position);
    set_triple(lua, "velocity", bird->velocity);
    if (bird->leader != NO_LEADER)
        set_integer(lua, "leader", bird->leader + 1);
    set_text(lua, "activity", activities[bird->activity]);
    return 1;
}

static int draw_random(lua_State *lua) {
    double low = finite_argument(lua, 1);
    return give_number(lua, random_between(&sky_of(lua)->random, low, finite_argument(lua, 2)));
}

const Module BIRDS_MODULE = {
    .name = "birds",
    .about =
        "Flocks, which go by name, and their trees. z is the height above the ground. Birds never change the traffic.",
    .entries =
        (const Entry[]){
            {"release", release, "name: string; flock: byway.Release", "",
             "Puts a flock in the air, in place of any of that name. It roams there."},
            {"remove", remove_flock, "name: string", "", ""},
            {"tune", tune, "name: string; changes: byway.BirdKind", "", "Changes one flock's rules, until a reload."},
            {"fly", fly, "name: string; x: number; y: number; z: number", "", "Sends it to wheel about a point."},
            {"roam", roam, "name: string; x: number; y: number; z: number", "",
             "Lets it wander within about 60 m of a point, or hunt if it has prey."},
            {"roost", roost, "name: string; x: number; y: number; reach?: number", "boolean",
             "Sends it to sit in the nearest trees, if any are within reach (50 m)."},
            {"land", land, "name: string; x: number; y: number; radius?: number", "",
             "Sends it to sit on the ground or the roofs, within a radius (4 m)."},
            {"scare", scare, "x: number; y: number; z: number; reach: number; seconds?: number", "",
             "Frightens all birds away from a point, for half a second by default."},
            {"flocks", list_flocks, "", "string[]", "Their names."},
            {"flock", get_flock, "name: string", "byway.Flock?", ""},
            {"bird", get_bird, "name: string; number: integer", "byway.Bird", "One of a flock, from 1 up."},
            {"plant", plant, "x: number; y: number; tree?: byway.Planting", "",
             "Adds a tree to avoid and roost in. Only the view in perspective draws it."},
            {"trees", list_trees, "x: number; y: number; reach: number", "byway.Tree[]", "The nearest first."},
            {"random", draw_random, "low: number; high: number", "number",
             "From the birds' own stream, so that what else is random stays as it was."},
            {0}},
    .records =
        (const Record *const[]){&RELEASE_RECORD, &FLOCK_RECORD, &BIRD_RECORD, &PLANTING_RECORD, &TREE_RECORD, NULL},
};
