/* byway.parking: spots, and the cars that go from one to another. */
#include "api/parking_api.h"

#include "api/budget.h"
#include "api/routing.h"
#include "parking/parkers.h"

#define USUAL_REACH 400.0 /* m */

enum { WORK_PER_PLACING = 2000, WORK_PER_LISTED = 50 };

typedef struct {
    double x, y, within;
    const char *kind;
    bool free;
} Wish;

static const Record SPOT_RECORD = {
    "byway.ParkingSpot", "As it was when this was made.",
    (const Field[]){{"id", AS_INTEGER, .about = "Good until its road, or something near it, is edited."},
                    {"x", AS_NUMBER, .about = "Of its middle."},
                    {"y", AS_NUMBER, .about = ""},
                    {"heading", AS_NUMBER, .about = "Of a car in it."},
                    {"style", AS_TEXT, 0, "", .type = "\"parallel\"|\"angled\"|\"square\""},
                    {"road", AS_ANYTHING, 0, "", .type = "byway.Road"},
                    {"holder?", AS_ANYTHING, 0, "That is in it, or has reserved it.", .type = "byway.Vehicle"},
                    {"occupied", AS_BOOLEAN, .about = "Its holder stands in it."},
                    {0}}};

static const Record PLACING = {
    "byway.CarPlacing", "",
    (const Field[]){{"x", AS_NUMBER, offsetof(Wish, x), "", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"y", AS_NUMBER, offsetof(Wish, y), "", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"within?", AS_NUMBER, offsetof(Wish, within), "400 m by default.", 0, INFINITY, NULL},
                    {"kind?", AS_TEXT, offsetof(Wish, kind), .about = "A vehicle's id."},
                    {0}}};

static const Record FILTER = {
    "byway.SpotFilter", "",
    (const Field[]){{"x?", AS_NUMBER, offsetof(Wish, x), "The origin by default.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"y?", AS_NUMBER, offsetof(Wish, y), "", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"within?", AS_NUMBER, offsetof(Wish, within), "Of that point.", 0, INFINITY, NULL},
                    {"free?", AS_BOOLEAN, offsetof(Wish, free), .about = "Only those that nobody holds."},
                    {0}}};

static const Record TOTALS = {
    "byway.ParkingTotals", "",
    (const Field[]){{"spots", AS_INTEGER, .about = ""},
                    {"free", AS_INTEGER, .about = ""},
                    {"cars", AS_INTEGER, .about = "That are parked, or on their way to park."},
                    {"parked", AS_INTEGER, .about = ""},
                    {"searching", AS_INTEGER, .about = ""},
                    {"parkings", AS_INTEGER, .about = "So far."},
                    {"search_distance", AS_NUMBER, .about = "Driven before those, in all."},
                    {"given_up", AS_INTEGER, .about = "Spots that were reserved and then not taken."},
                    {"towed", AS_INTEGER, .about = ""},
                    {"turns", AS_INTEGER, .about = "In three points, at dead ends."},
                    {0}}};

int bay_push(lua_State *lua, BayRef ref) {
    const Parking *parking = parking_of(lua);
    const Bay *bay = bay_at(parking, ref);
    if (!bay)
        return give_nil(lua);
    const Parker *holder = parking_parker(parking, bay->holder);
    lua_createtable(lua, 0, 8);
    set_integer(lua, "id", (lua_Integer)map_serial(map_of(lua), ref.road) * MOST_BAYS_ON_ROAD + ref.index);
    set_number(lua, "x", bay->outline.centre.x);
    set_number(lua, "y", bay->outline.centre.y);
    set_number(lua, "heading", vec2_angle(bay->axle.direction));
    set_text(lua, "style", BAY_STYLES[bay->style]);
    set_boolean(lua, "occupied", holder && parker_is_in_bay(holder));
    handle_push(lua, HANDLE_ROAD, ref.road, 0);
    lua_setfield(lua, -2, "road");
    if (holder) {
        body_push(lua, holder->entity);
        lua_setfield(lua, -2, "holder");
    }
    return 1;
}

static Parking *changeable_parking(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "parking cannot be changed from within a rule; byway.emit an event, and do it in the handler");
    Parking *parking = open_parking(lua);
    traffic_meet_map(parking->traffic);
    return parking;
}

static void check_fit(lua_State *lua, const Traveller *traveller, int kind) {
    if (!parker_fits(parking_of(lua), traveller))
        raise_error(lua, "parking spots are not made for a %s", traffic_of(lua)->kinds.items[kind].name);
}

static int place(lua_State *lua) {
    Wish wish = {.within = USUAL_REACH};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &PLACING, &wish);
    Parking *parking = changeable_parking(lua);
    int kind = kind_index(lua, wish.kind ? wish.kind : default_id(lua, "vehicle"));
    check_fit(lua, &parking->traffic->kinds.items[kind].traveller, kind);
    budget_note_errand(scripts_of(lua), WORK_PER_PLACING);
    BayRef ref = bays_nearest(parking, (BayWish){.point = {wish.x, wish.y}, .within = wish.within});
    return bay_at(parking, ref) ? body_push(lua, parker_place(parking, kind, ref)) : give_nil(lua);
}

static int send(lua_State *lua) {
    Parking *parking = changeable_parking(lua);
    const Vehicle *vehicle = vehicle_at(lua, 1);
    Vec2 goal = point_arguments(lua, 2);
    Error error;
    if (!map_check_position(goal, &error))
        raise_error(lua, "%s", error.message);
    if (!vehicle)
        return give_boolean(lua, false);
    check_fit(lua, &vehicle->traveller, vehicle->trip.kind);
    routing_note_search(lua);
    return give_boolean(lua, parker_send(parking, vehicle->entity, goal));
}

static int leave(lua_State *lua) {
    Parking *parking = changeable_parking(lua);
    const Vehicle *vehicle = vehicle_at(lua, 1);
    lua_settop(lua, 2);
    Endpoint to = endpoint_read(lua, "to");
    routing_note_search(lua);
    return give_boolean(lua, vehicle && parker_send_away(parking, vehicle->entity, to));
}

static const Parker *parker_at(lua_State *lua, int index) {
    const Parking *parking = open_parking(lua);
    const Vehicle *vehicle = vehicle_at(lua, index);
    return vehicle ? parking_parker(parking, vehicle->entity) : NULL;
}

static int door(lua_State *lua) {
    const Parker *parker = parker_at(lua, 1);
    const Parking *parking = parking_of(lua);
    if (!parker || !parker_is_in_bay(parker) || !bay_at(parking, parker->bay))
        return give_nil(lua);
    return give_point(lua, bay_door(parking, parker->bay));
}

static int spot_of(lua_State *lua) {
    const Parker *parker = parker_at(lua, 1);
    return bay_push(lua, parker ? parker->bay : (BayRef){0});
}

static int stage_of(lua_State *lua) {
    static const char *const names[] = {
        [PARKER_STANDING] = "standing",  [PARKER_WAITING] = "waiting",   [PARKER_LEAVING] = "leaving",
        [PARKER_DRIVING] = "driving",    [PARKER_ENTERING] = "entering", [PARKER_PASSING] = NULL,
        [PARKER_SEARCHING] = "searching"};
    const Parker *parker =
        parking_parker(parking_of(lua), vehicle_at(lua, 1) ? vehicle_at(lua, 1)->entity : (Entity){0});
    return give_text(lua, parker ? names[parker->stage] : NULL);
}

static int find_car(lua_State *lua) {
    lua_Integer id = luaL_checkinteger(lua, 1);
    const Handle *known = handle_find(lua, HANDLE_VEHICLE, (Entity){0}, id);
    if (known && parking_parker(parking_of(lua), known->entity))
        return body_push(lua, known->entity);
    budget_note_errand(scripts_of(lua), ecs_count(parking_of(lua)->parkers));
    array_each(entity, &parking_of(lua)->parkers->members.entities)
        if (physics_any_vehicle(physics_of(lua), *entity)->trip.id == (uint64_t)id)
            return body_push(lua, *entity);
    return give_nil(lua);
}

static int nearest(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    double within = lua_isnoneornil(lua, 3) ? USUAL_REACH : luaL_checknumber(lua, 3);
    Parking *parking = changeable_parking(lua);
    budget_note_errand(scripts_of(lua), WORK_PER_PLACING);
    return bay_push(lua, bays_nearest(parking, (BayWish){.point = point, .within = within}));
}

typedef struct {
    double distance;
    BayRef ref;
} Listed;

static int nearest_first(const void *a, const void *b) {
    const Listed *one = a;
    const Listed *other = b;
    if (one->distance != other->distance)
        return one->distance < other->distance ? -1 : 1;
    if (one->ref.road.index != other->ref.road.index)
        return one->ref.road.index < other->ref.road.index ? -1 : 1;
    return one->ref.index - other->ref.index;
}

/* Returns how many there are. `listed` may be NULL. */
static int gather(const Parking *parking, const Wish *wish, Listed *listed) {
    Vec2 point = {wish->x, wish->y};
    int count = 0;
    array_each(road, &parking->bays->members.entities) {
        const RoadBays *own = ecs_get(parking->bays, *road);
        if (!box_overlaps(own->bounds, box_around(point, wish->within)))
            continue;
        array_each(bay, &own->bays) {
            double distance = vec2_distance(bay->outline.centre, point);
            if (bay->is_closed || distance > wish->within || (wish->free && !bay_is_free(parking, bay)))
                continue;
            if (listed)
                listed[count] = (Listed){distance, {*road, (int)(bay - own->bays.items)}};
            count++;
        }
    }
    return count;
}

static int list_spots(lua_State *lua) {
    Wish wish = {.within = INFINITY};
    record_read(lua, 1, &FILTER, &wish);
    const Parking *parking = open_parking(lua);
    int count = gather(parking, &wish, NULL);
    budget_note_errand(scripts_of(lua), WORK_PER_PLACING + (long)count * WORK_PER_LISTED);
    Listed *listed = lua_newuserdatauv(lua, (size_t)(count + 1) * sizeof *listed, 0);
    gather(parking, &wish, listed);
    qsort(listed, (size_t)count, sizeof *listed, nearest_first);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        bay_push(lua, listed[i].ref);
        append_to_list(lua);
    }
    return 1;
}

static int any_spot(lua_State *lua) {
    double share = finite_argument(lua, 1);
    luaL_argcheck(lua, share >= 0 && share <= 1, 1, "must be from 0 to 1");
    const Parking *parking = open_parking(lua);
    int count = gather(parking, &(Wish){.within = INFINITY}, NULL);
    int skipped = (int)lesser(share * count, count - 1);
    budget_note_errand(scripts_of(lua), count);
    array_each(road, &parking->bays->members.entities) {
        const RoadBays *own = ecs_get(parking->bays, *road);
        for (int i = 0; i < own->bays.count; i++)
            if (!own->bays.items[i].is_closed && skipped-- == 0)
                return bay_push(lua, (BayRef){*road, i});
    }
    return give_nil(lua);
}

static int remove_spot(lua_State *lua) {
    lua_Integer id = luaL_checkinteger(lua, 1);
    Parking *parking = changeable_parking(lua);
    const EntityArray *things = &map_of(lua)->things;
    lua_Integer serial = id / MOST_BAYS_ON_ROAD;
    if (serial < 1 || serial > things->count)
        return give_boolean(lua, false);
    BayRef ref = {things->items[serial - 1], (int)(id % MOST_BAYS_ON_ROAD)};
    bool is_there = bay_at(parking, ref) && !bay_at(parking, ref)->is_closed;
    budget_note_errand(scripts_of(lua), WORK_PER_PLACING);
    if (is_there)
        parkers_close_bay(parking, ref);
    return give_boolean(lua, is_there);
}

static int totals(lua_State *lua) {
    const Parking *parking = open_parking(lua);
    int stages[PARKER_PASSING + 1] = {0};
    ecs_each(Parker, parker, parking->parkers)
        stages[parker->stage]++;
    int spots = gather(parking, &(Wish){.within = INFINITY}, NULL);
    budget_note_errand(scripts_of(lua), spots);
    lua_newtable(lua);
    set_integer(lua, "spots", spots);
    set_integer(lua, "free", gather(parking, &(Wish){.within = INFINITY, .free = true}, NULL));
    set_integer(lua, "cars", ecs_count(parking->parkers) - stages[PARKER_PASSING]);
    set_integer(lua, "parked", stages[PARKER_STANDING] + stages[PARKER_WAITING]);
    set_integer(lua, "searching", stages[PARKER_SEARCHING]);
    set_integer(lua, "parkings", parking->totals.parkings);
    set_number(lua, "search_distance", parking->totals.search_distance);
    set_integer(lua, "given_up", parking->totals.given_up);
    set_integer(lua, "turns", parking->totals.turns);
    set_integer(lua, "towed", parking->totals.towed);
    return 1;
}

const Module PARKING_MODULE = {
    .name = "parking",
    .about = "Spots are laid out when one of these is first called, and then follow the map.",
    .entries =
        (const Entry[]){
            {"place", place, "placing: byway.CarPlacing", "byway.Vehicle?",
             "A new car, parked in the free spot nearest the point; nil if there is none."},
            {"send", send, "car: byway.Vehicle; x: number; y: number", "boolean",
             "It goes to park near the point, from its spot or from where it drives, and `parked` is raised when it "
             "has. "
             "False if it has no way there, or is steering into a spot."},
            {"leave", leave, "car: byway.Vehicle; to: byway.Node|byway.Road|byway.Place", "boolean",
             "A parked car drives there and ends its trip. False if it has no way."},
            {"door", door, "car: byway.Vehicle", "number?; number?",
             "Where its driver gets in and out, away from the traffic; nil unless it stands in a spot."},
            {"spot_of", spot_of, "car: byway.Vehicle", "byway.ParkingSpot?", "That it is in, or has reserved."},
            {"stage_of", stage_of, "car: byway.Vehicle",
             "\"standing\"|\"waiting\"|\"leaving\"|\"driving\"|\"searching\"|\"entering\"|nil",
             "Nil for a vehicle that is not going to park."},
            {"car", find_car, "id: integer", "byway.Vehicle?", "The car with that id, if it parks."},
            {"spots", list_spots, "filter?: byway.SpotFilter", "byway.ParkingSpot[]", "Nearest first."},
            {"nearest", nearest, "x: number; y: number; within?: number", "byway.ParkingSpot?",
             "The one that `place` would take."},
            {"any", any_spot, "luck: number", "byway.ParkingSpot?", "Drawn evenly from all, by a number from 0 to 1."},
            {"remove", remove_spot, "spot: integer", "boolean",
             "Deletes the spot with that id, if there is one. A car in it is towed to the nearest that is free."},
            {"totals", totals, "", "byway.ParkingTotals", ""},
            {0}},
    .records = (const Record *const[]){&SPOT_RECORD, &PLACING, &FILTER, &TOTALS, &PARKING_ROW_RECORD, NULL},
};
