/* What is heard from where the camera is: the engines of the nearest vehicles, and whatever the widgets play. */
#include "api/sound_api.h"

#include "draw/perspective.h"

#define EAR_HEIGHT_SHARE 0.22 /* of the width of the view */
#define LOWEST_EAR 2.0        /* m */
#define TRACK_PLAY 10.0       /* m by which a vehicle may stray from its track */
#define FULL_LOAD 1.5         /* m/s2 */
#define CRUISING_LOAD 0.25
#define TUNING_SPREAD 0.08 /* by which the engines of one kind differ in pitch */
#define MUFFLING 0.25      /* of one in a tunnel */

const Record ENGINE_RECORD = {
    "byway.Engine", "The sound of a kind of vehicle. What is left out is as a car has it.",
    (const Field[]){
        {"idle?", AS_NUMBER, offsetof(EngineKind, idle), "Its pitch at rest, in hertz.", 5, 2000, NULL},
        {"top?", AS_NUMBER, offsetof(EngineKind, top), "And at the top of each gear.", 5, 2000, NULL},
        {"gears?", AS_INTEGER, offsetof(EngineKind, gears), "Each is 1.6 times as long as the last.", 1, 12, NULL},
        {"first_gear?", AS_NUMBER, offsetof(EngineKind, first_gear), "The speed at the top of that.", 0.5, 100, NULL},
        {"brightness?", AS_NUMBER, offsetof(EngineKind, brightness), "From a hum to a buzz.", 0, 1, NULL},
        {"roughness?", AS_NUMBER, offsetof(EngineKind, roughness), "From a whine to a clatter.", 0, 1, NULL},
        {"volume?", AS_NUMBER, offsetof(EngineKind, volume), "1 for a car.", 0, 4, NULL},
        {"tyres?", AS_NUMBER, offsetof(EngineKind, tyres), "The volume of their roar; 1 for a car.", 0, 4, NULL},
        {0}}};

static const EngineKind CAR_ENGINE = {
    .idle = 30, .top = 95, .first_gear = 6, .gears = 5, .brightness = 0.5, .roughness = 0.3, .volume = 1, .tyres = 1};

typedef struct {
    const World *world;
    Ear ear;
    ARRAY(EngineKind) kinds; /* as traffic numbers them; with no gears where there is no engine */
    Engine nearest[MOST_ENGINES];
    double distances[MOST_ENGINES]; /* of those, in order */
    int count;
} Listening;

int define_engine(lua_State *lua) {
    definition_store(lua, "engine", &ENGINE_RECORD, NULL);
    return 0;
}

Ear ear_of(const Camera *camera) {
    if (camera->tilt > 0)
        return (Ear){eye_of(camera).position, eye_of(camera).right};
    double height = greater(EAR_HEIGHT_SHARE * camera->viewport.x / camera->pixels_per_metre, LOWEST_EAR);
    return (Ear){vec3_above(camera->centre, height), {1, 0, 0}};
}

static int read_kinds(lua_State *lua) {
    Listening *listening = lua_touserdata(lua, 1);
    array_each(kind, &traffic_of(lua)->kinds) {
        EngineKind engine = {0};
        definition_push(lua, "vehicle", kind->name);
        if (lua_getfield(lua, -1, "engine") == LUA_TSTRING) {
            engine = CAR_ENGINE;
            definition_push(lua, "engine", lua_tostring(lua, -1));
            record_read(lua, -1, &ENGINE_RECORD, &engine);
        }
        array_push(&listening->kinds, engine);
        lua_settop(lua, 1);
    }
    return 0;
}

static Engine engine_of(const Listening *listening, const Vehicle *vehicle, const Part *part) {
    const FreeVehicle *driven = physics_vehicle(listening->world->physics, vehicle->entity);
    double load = driven ? fabs(driven->chassis.controls.throttle)
                         : (part->speed > 0 ? CRUISING_LOAD : 0) + vehicle->acceleration / FULL_LOAD;
    Engine engine = {vehicle->trip.id, listening->kinds.items[vehicle->trip.kind], vec3_above(part->pose.position, 0),
                     vec3_above(vec2_scale(part->pose.direction, part->speed), 0), clamp(load, 0, 1)};
    double tuning = 1 + TUNING_SPREAD * white_noise(&(Random){vehicle->trip.id});
    engine.kind.idle *= tuning;
    engine.kind.top *= tuning;
    engine.kind.volume *= part->level < 0 ? MUFFLING : 1;
    engine.kind.tyres *= part->level < 0 ? MUFFLING : 1;
    return engine;
}

/* Judged by its track, which spares a city's poses. */
static bool is_drowned_out(const Listening *listening, const Vehicle *vehicle) {
    return listening->count == MOST_ENGINES && vehicle->legs.count > 0 &&
           !box_contains(box_grow(vehicle_track(vehicle)->bounds, listening->distances[MOST_ENGINES - 1] + TRACK_PLAY),
                         vec3_flat(listening->ear.position));
}

static void consider(Listening *listening, Entity entity) {
    const Physics *physics = listening->world->physics;
    const Vehicle *vehicle = physics_any_vehicle(physics, entity);
    Part parts[MOST_BODIES];
    if (!vehicle || is_drowned_out(listening, vehicle) || vehicle->trip.kind >= listening->kinds.count ||
        listening->kinds.items[vehicle->trip.kind].gears == 0 || ecs_has(physics->berths, entity) ||
        physics_parts(physics, entity, parts) == 0)
        return;
    double distance = vec2_distance(parts->pose.position, vec3_flat(listening->ear.position));
    int place = listening->count;
    for (; place > 0 && listening->distances[place - 1] > distance; place--) {
        if (place == MOST_ENGINES)
            continue;
        listening->nearest[place] = listening->nearest[place - 1];
        listening->distances[place] = listening->distances[place - 1];
    }
    if (place == MOST_ENGINES)
        return;
    listening->nearest[place] = engine_of(listening, vehicle, parts);
    listening->distances[place] = distance;
    listening->count += listening->count < MOST_ENGINES;
}

void scripts_set_mixer(Scripts *scripts, Mixer *mixer) {
    scripts->mixer = mixer;
    if (!mixer)
        return;
    mixer_stop(mixer, NULL);
    mixer_forget_clip(mixer, NULL);
}

void screen_listen(Screen *screen, Scripts *scripts, double seconds) {
    call_widgets(screen, scripts, (Call){.callback = "listen", .numbers = {seconds}, .number_count = 1});
    Listening listening = {.world = scripts->world, .ear = ear_of(&screen->camera)};
    if (!screen->paused && scripts_protect(scripts, read_kinds, &listening, NULL)) {
        array_each(entity, &scripts->world->traffic->vehicles->members.entities)
            consider(&listening, *entity);
        array_each(entity, &scripts->world->physics->vehicles->members.entities)
            consider(&listening, *entity);
    }
    mixer_listen(scripts->mixer, &listening.ear, listening.nearest, listening.count);
    array_free(&listening.kinds);
}
