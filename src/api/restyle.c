/* Gives what is already built its new colours, surfaces and lines after a reload. Lanes keep their widths and users. */
#include "api/reload.h"

#define PROFILE_IDS "byway.profile_ids" /* in the registry: by definition of a profile, its id */

static bool same_colour(Colour one, Colour other) {
    return memcmp(&one, &other, sizeof one) == 0;
}

/* Each of these two says whether that changes it. */
static bool take_surface(Surface *surface, Surface fresh) {
    bool changes = !same_colour(surface->colour, fresh.colour) || surface->material != fresh.material ||
                   surface->layer != fresh.layer;
    *surface = fresh;
    return changes;
}

static bool take_line(LineStyle *line, LineStyle fresh) {
    bool changes = !same_colour(line->colour, fresh.colour) || line->width != fresh.width || line->dash != fresh.dash ||
                   line->gap != fresh.gap;
    *line = fresh;
    return changes;
}

/* The table at `ids` has the id of each style by its number. */
static bool renew_surface(lua_State *lua, int ids, Surface *surface) {
    bool changes = lua_rawgeti(lua, ids, surface->source) == LUA_TSTRING &&
                   take_surface(surface, surface_read(lua, lua_tostring(lua, -1)));
    lua_pop(lua, 1);
    return changes;
}

static bool renew_line(lua_State *lua, int ids, LineStyle *line) {
    bool changes =
        lua_rawgeti(lua, ids, line->source) == LUA_TSTRING && take_line(line, line_read(lua, lua_tostring(lua, -1)));
    lua_pop(lua, 1);
    return changes;
}

static int push_ids(lua_State *lua, const char *category) {
    lua_newtable(lua);
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, category);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -5, style_number(lua_tostring(lua, -1)));
    }
    lua_pop(lua, 2);
    return lua_gettop(lua);
}

static bool take_looks(Profile *profile, const Profile *fresh) {
    if (profile->lanes.count != fresh->lanes.count)
        return false;
    bool changes = take_surface(&profile->surface, fresh->surface);
    changes |= take_surface(&profile->kerb, fresh->kerb);
    for (int i = 0; i < profile->lanes.count; i++) {
        changes |= take_surface(&profile->lanes.items[i].surface, fresh->lanes.items[i].surface);
        changes |= take_line(&profile->lanes.items[i].line, fresh->lanes.items[i].line);
    }
    return changes;
}

static void push_profile_ids(lua_State *lua) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, PROFILE_IDS))
        return;
    make_weak(lua, "k");
}

void restyle_push_ids(lua_State *lua) {
    push_profile_ids(lua);
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, "profile");
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -6);
    }
    lua_pop(lua, 2);
}

int restyle_prepare(lua_State *lua) {
    restyle_push_ids(lua);
    return 0;
}

/* Each is compiled again from its table, or from the definition that has taken that table's place. */
static bool renew_from_tables(lua_State *lua) {
    bool changes = false;
    push_profile_ids(lua);
    int ids = lua_gettop(lua);
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, "profile");
    push_shelf(lua, SHELF_PROFILES);
    int table = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, table - 1); lua_settop(lua, table)) {
        lua_pushvalue(lua, table);
        lua_rawget(lua, ids);
        Profile *fresh = profile_compile(lua, lua_rawget(lua, ids + 2) == LUA_TTABLE ? table + 2 : table);
        changes |= take_looks(lua_touserdata(lua, table + 1), fresh);
        profile_free(fresh);
    }
    lua_settop(lua, ids - 1);
    return changes;
}

static bool renew_profile(lua_State *lua, int surfaces, int lines, Profile *profile) {
    bool changes = renew_surface(lua, surfaces, &profile->surface);
    changes |= renew_surface(lua, surfaces, &profile->kerb);
    array_each(lane, &profile->lanes) {
        changes |= renew_surface(lua, surfaces, &lane->surface);
        changes |= renew_line(lua, lines, &lane->line);
    }
    return changes;
}

void restyle_map(lua_State *lua) {
    Map *map = map_of(lua);
    bool changes = renew_from_tables(lua);
    int surfaces = push_ids(lua, "surface");
    int lines = push_ids(lua, "line");
    array_each(profile, &map->profiles)
        changes |= renew_profile(lua, surfaces, lines, *profile);
    ecs_each(Area, area, map->areas)
        changes |= renew_surface(lua, surfaces, &area->surface);
    ecs_each(Junction, junction, map->junctions)
        array_each(disc, &junction->discs)
            changes |= renew_surface(lua, surfaces, &disc->surface);
    lua_pop(lua, 2);
    const Component *drawn[] = {map->roads, map->junctions, map->areas};
    for (int i = 0; changes && i < COUNT_OF(drawn); i++)
        array_each(entity, &drawn[i]->members.entities)
            ecs_add(map->ecs, *entity, map->stale_picture, NULL);
}
