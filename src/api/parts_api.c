#include "api/parts_api.h"

#include "traffic/swept.h"

const Record PART_RECORD = {"byway.Part", "One body of a vehicle, as in the trace.",
                            (const Field[]){{"x", AS_NUMBER, .about = "Of its rear axle."},
                                            {"y", AS_NUMBER, .about = "Likewise."},
                                            {"heading", AS_NUMBER, .about = ""},
                                            {"steer", AS_NUMBER, .about = "To the left; 0 for a trailer."},
                                            {"front", AS_NUMBER, .about = "From the axle to the body's end."},
                                            {"back", AS_NUMBER, .about = "Likewise."},
                                            {"width", AS_NUMBER, .about = ""},
                                            {0}}};

int parts_push(lua_State *lua, const Part *parts, int count) {
    lua_createtable(lua, count, 0);
    for (const Part *part = parts; part < parts + count; part++) {
        lua_newtable(lua);
        set_number(lua, "x", part->pose.position.x);
        set_number(lua, "y", part->pose.position.y);
        set_number(lua, "heading", vec2_angle(part->pose.direction));
        set_number(lua, "steer", part->steer);
        set_number(lua, "front", part->body.front);
        set_number(lua, "back", part->body.back);
        set_number(lua, "width", part->body.width);
        append_to_list(lua);
    }
    return 1;
}

static int push_samples(lua_State *lua) {
    const SweptPath *path = lua_touserdata(lua, 1);
    lua_newtable(lua);
    for (int first = 0; first < path->parts.count; first += path->part_count) {
        parts_push(lua, path->parts.items + first, path->part_count);
        append_to_list(lua);
    }
    return 1;
}

int swept_path_push(lua_State *lua, Traffic *traffic, const FlowDef *trip) {
    const Kind *kind = &traffic->kinds.items[trip->mix.kinds[0]];
    Route route = {0};
    if (!demand_find_way(traffic, trip, &kind->traveller, 0, &route)) {
        route_free(&route);
        return give_nil(lua);
    }
    SweptPath path = swept_path_of(traffic->map, kind, &route);
    route_free(&route);
    /* The script may run out of memory. */
    lua_pushcfunction(lua, push_samples);
    lua_pushlightuserdata(lua, &path);
    int status = lua_pcall(lua, 1, 1, 0);
    array_free(&path.parts);
    return status == LUA_OK ? 1 : lua_error(lua);
}
