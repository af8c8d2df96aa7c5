/* byway.traffic.park, which stands a vehicle at any kerb. Spots, and the cars that seek them, are in parking_api.c. */
#include "api/physics_api.h"

#include "api/budget.h"
#include "physics/berths.h"

enum { MOST_PARKED = 100000, WORK_PER_PARKING = 5000 };

typedef struct {
    double share;
    const char *kind, *direction;
} ParkingDef;

const Record PARKING_RECORD = {
    "byway.Parking", "",
    (const Field[]){{"road", AS_ANYTHING, 0, "", .type = "byway.Road"},
                    {"at?", AS_NUMBER, offsetof(ParkingDef, share),
                     "Of its middle, as a share of the way from the road's `from` to its `to`; half by default.", 0, 1,
                     NULL},
                    {"direction?", AS_TEXT, offsetof(ParkingDef, direction),
                     "It stands on the side that traffic this way keeps to; forward by default.",
                     .type = "\"forward\"|\"backward\""},
                    {"kind?", AS_TEXT, offsetof(ParkingDef, kind), .about = "A vehicle's id."},
                    {0}}};

int park_vehicle(lua_State *lua) {
    static const char *const directions[] = {"forward", "backward", NULL};
    Physics *physics = changeable_physics(lua);
    ParkingDef def = {.share = 0.5, .direction = "forward"};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &PARKING_RECORD, &def);
    lua_getfield(lua, 1, "road");
    if (!handle_test(lua, -1, HANDLE_ROAD))
        raise_error(lua, "'road' must be a road");
    Endpoint place = {check_road(lua, -1), def.share,
                      FLOW_FORWARD + choice_read(lua, "'direction'", def.direction, directions), 0};
    if (ecs_count(physics->berths) >= MOST_PARKED)
        raise_error(lua, "no more than %d vehicles can be parked", MOST_PARKED);
    budget_note_errand(scripts_of(lua), WORK_PER_PARKING);
    const char *kind = def.kind ? def.kind : default_id(lua, "vehicle");
    Error error;
    Entity entity = berth_place(physics, kind_index(lua, kind), place, &error);
    if (entity_is_none(entity))
        raise_error(lua, "the %s cannot be parked: %s", kind, error.message);
    return body_push(lua, entity);
}

int list_parked(lua_State *lua) {
    lua_newtable(lua);
    array_each(entity, &physics_of(lua)->berths->members.entities) {
        body_push(lua, *entity);
        append_to_list(lua);
    }
    return 1;
}
