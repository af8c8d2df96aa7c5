#include "api/areas.h"

#include "api/budget.h"
#include "api/edits.h"
#include "api/reload.h"
#include "base/polygon.h"

enum { AREAS_PER_UNIT = 4 }; /* of work */

typedef struct {
    const char *surface, *use;
    double height;
} AreaOptions;

#define USE_FIELD(name)                                                                                                \
    { name, AS_TEXT, offsetof(AreaOptions, use), .about = "Of a building: people know `home`, `work` and `shop`." }

const Record AREA_RECORD = {
    "byway.AreaOptions", "",
    (const Field[]){
        {"surface", AS_TEXT, offsetof(AreaOptions, surface), .about = "A surface's id."},
        {"height?", AS_NUMBER, offsetof(AreaOptions, height), "Makes it a building, with a shadow.", 0, 1000, NULL},
        USE_FIELD("use?"),
        {"door?", AS_TABLE, 0, "Where people go in, as `{x, y}`.", .type = "number[]"},
        {0}}};

const Record AREA_CHANGE_RECORD = {"byway.AreaChange", "The area that results has another `id`.",
                                   (const Field[]){USE_FIELD("use"), {0}}};

const Record BUILDING_RECORD = {
    "byway.Building", "As it was when asked for.",
    (const Field[]){{"id", AS_INTEGER, .about = "It lasts through saves, and through a removal that is undone."},
                    {"x", AS_NUMBER, .about = "Of the middle of its bounds."},
                    {"y", AS_NUMBER, .about = "Likewise."},
                    {"size", AS_NUMBER, .about = "In square metres of ground."},
                    {"height", AS_NUMBER, .about = ""},
                    {"use?", AS_TEXT, .about = ""},
                    {0}}};

const Record FOUND_AREA_RECORD = {
    "byway.Area", "A building or a piece of ground, as it was when asked for.",
    (const Field[]){{"id", AS_INTEGER, .about = "This and the next five as for a `Building`."},
                    {"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {"size", AS_NUMBER, .about = ""},
                    {"height", AS_NUMBER, .about = ""},
                    {"use?", AS_TEXT, .about = ""},
                    {"outline", AS_TABLE, 0, "Without its holes.", .type = "number[][]"},
                    {"door?", AS_TABLE, 0, "", .type = "number[]"},
                    {"surface?", AS_TEXT, .about = "Its id, while that is defined."},
                    {0}}};

static void door_read(lua_State *lua, int options, Area *area) {
    area->has_door = lua_getfield(lua, options, "door") != LUA_TNIL;
    if (area->has_door)
        area->door = point_read(lua, -1, "'door'");
    if (vec2_length(area->door) > 2 * MAP_EXTENT)
        raise_error(lua, "the door is over %g km from the origin", MAP_EXTENT / 1000);
    lua_pop(lua, 1);
}

static Vec2Array ring_of(const Vec2 *points, int count) {
    Vec2Array ring = {0};
    for (int i = 0; i < count; i++)
        array_push(&ring, points[i]);
    return ring;
}

int map_area_call(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    AreaOptions options = {0};
    record_read(lua, 2, &AREA_RECORD, &options);
    Area area = {.surface = surface_read(lua, options.surface), .height = options.height};
    door_read(lua, 2, &area);
    int count;
    const Vec2 *points = points_read(lua, 1, &count);
    luaL_argcheck(lua, count >= 3, 1, "an outline needs three corners or more");
    /* Traffic takes no notice of an area, so even a rule may add one, though that is no edit. */
    bool is_edit = !scripts_in_rule(scripts_of(lua));
    EditCall call = is_edit ? edit_call_begin(lua, 2) : (EditCall){.map = map_of(lua)};
    area.use = options.use ? memory_copy_text(options.use) : NULL;
    array_push(&area.rings, ring_of(points, count));
    map_add_area(call.map, &area);
    edit_call_end(lua, &call, "area", "Add an area");
    return 0;
}

static bool has_outline(const Area *area, const Vec2 *points, int count) {
    const Vec2Array *outline = &area->rings.items[0];
    if (outline->count != count)
        return false;
    for (int i = 0; i < count; i++)
        if (!vec2_equal(outline->items[i], points[i]))
            return false;
    return true;
}

/* Of the first argument. Among those of one outline, such as a building and the ground under it, height decides. */
static Entity check_area(lua_State *lua) {
    int top = lua_gettop(lua);
    luaL_argcheck(lua, lua_getfield(lua, 1, "outline") == LUA_TTABLE, 1,
                  "a table here must be an area, with an outline");
    int count;
    const Vec2 *points = points_read(lua, -1, &count);
    lua_getfield(lua, 1, "height");
    double height = lua_tonumber(lua, -1);
    const Component *areas = map_of(lua)->areas;
    budget_charge(lua, ecs_count(areas) / AREAS_PER_UNIT);
    array_each(entity, &areas->members.entities) {
        const Area *area = ecs_get(areas, *entity);
        if (area->height == height && has_outline(area, points, count)) {
            lua_settop(lua, top);
            return *entity;
        }
    }
    raise_error(lua, "this area is not on the map");
}

int area_remove_call(lua_State *lua) {
    Entity entity = check_area(lua);
    EditCall call = edit_call_begin(lua, 1);
    map_change(call.map, (MapChange){CHANGE_OF_AREA, entity, .present = false});
    edit_call_end(lua, &call, "remove", "Remove an area");
    return 0;
}

int area_change_call(lua_State *lua) {
    AreaOptions options = {0};
    record_read(lua, 2, &AREA_CHANGE_RECORD, &options);
    Entity entity = check_area(lua);
    EditCall call = edit_call_begin(lua, 2);
    const Area *former = ecs_get(call.map->areas, entity);
    Area area = {.surface = former->surface,
                 .height = former->height,
                 .use = memory_copy_text(options.use),
                 .has_door = former->has_door,
                 .door = former->door};
    array_each(ring, &former->rings)
        array_push(&area.rings, ring_of(ring->items, ring->count));
    map_change(call.map, (MapChange){CHANGE_OF_AREA, entity, .present = false});
    map_add_area(call.map, &area);
    edit_call_end(lua, &call, "change", "Change a building");
    return 0;
}

static void push_building(lua_State *lua, Entity entity, const Area *area) {
    double size = 0;
    for (int i = 0; i < area->rings.count; i++)
        size += (i == 0 ? 1 : -1) * fabs(ring_area(area->rings.items[i].items, area->rings.items[i].count));
    lua_createtable(lua, 0, 8);
    set_integer(lua, "id", (lua_Integer)((uint64_t)(entity.generation - 1) << 32 | entity.index));
    set_number(lua, "x", box_centre(area->bounds).x);
    set_number(lua, "y", box_centre(area->bounds).y);
    set_number(lua, "size", size);
    set_number(lua, "height", area->height);
    set_text(lua, "use", area->use);
}

static void push_surface_id(lua_State *lua, Surface surface) {
    int top = lua_gettop(lua);
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, "surface");
    for (lua_pushnil(lua); lua_next(lua, top + 2); lua_pop(lua, 1))
        if (style_number(lua_tostring(lua, -2)) == surface.source) {
            lua_copy(lua, -2, top + 1);
            lua_settop(lua, top + 1);
            return;
        }
    lua_settop(lua, top);
    lua_pushnil(lua);
}

static int push_area(lua_State *lua, Entity entity, const Area *area) {
    push_building(lua, entity, area);
    points_push(lua, area->rings.items[0].items, area->rings.items[0].count);
    lua_setfield(lua, -2, "outline");
    push_surface_id(lua, area->surface);
    lua_setfield(lua, -2, "surface");
    if (area->has_door)
        set_point(lua, "door", area->door);
    return 1;
}

int map_areas_call(lua_State *lua) {
    Box box = {point_arguments(lua, 1), point_arguments(lua, 3)};
    const Component *areas = map_of(lua)->areas;
    budget_charge(lua, ecs_count(areas) / AREAS_PER_UNIT);
    lua_newtable(lua);
    array_each(entity, &areas->members.entities) {
        const Area *area = ecs_get(areas, *entity);
        if (!box_overlaps(area->bounds, box))
            continue;
        push_area(lua, *entity, area);
        append_to_list(lua);
    }
    return 1;
}

int map_buildings_call(lua_State *lua) {
    const Component *areas = map_of(lua)->areas;
    budget_charge(lua, ecs_count(areas) / AREAS_PER_UNIT);
    lua_newtable(lua);
    array_each(entity, &areas->members.entities) {
        const Area *area = ecs_get(areas, *entity);
        if (area->height == 0)
            continue;
        push_building(lua, *entity, area);
        append_to_list(lua);
    }
    return 1;
}

int map_building_call(lua_State *lua) {
    uint64_t id = (uint64_t)luaL_checkinteger(lua, 1);
    Entity entity = {(uint32_t)id, (uint32_t)(id >> 32) + 1};
    const Area *area = ecs_get(map_of(lua)->areas, entity);
    if (!area || area->height == 0)
        return give_nil(lua);
    return push_area(lua, entity, area);
}
