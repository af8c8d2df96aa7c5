/* What a reload does to the junctions that are built. Each takes the rule and the params that the world's script now
 * gives it, and one whose rule lays it out is built again if that layout may have changed. */
#include "api/reload.h"

#include "api/mods.h"
#include "api/plain.h"

#define LAYOUTS "byway.layouts"     /* in the registry: by rule number, a digest of its layout before the reload */
#define REHEARSED "byway.rehearsed" /* likewise: by rule number, the control that the rehearsal gave it */

static uint64_t digest_function(lua_State *lua, uint64_t hash) {
    int function = lua_gettop(lua);
    lua_Debug about;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &about);
    lua_newtable(lua);
    for (int i = 1; lua_getupvalue(lua, function, i); i++) {
        const char *name = lua_getupvalue(lua, function, i);
        if (name[0] != '_' && !lua_istable(lua, -1))
            lua_rawseti(lua, function + 1, i);
        lua_settop(lua, function + 1);
    }
    return hash_integer(hash_integer(hash, loader_digest(lua, about.source)), plain_digest(lua, function + 1));
}

/* Of its params, and the file of its `build` and the values that that sees. It is 0 for a rule with no layout. */
static lua_Integer digest_layout(lua_State *lua, int rule) {
    int top = lua_gettop(lua);
    const char *kind = control_push(lua, rule);
    control_push_params(lua, kind, -1);
    uint64_t hash = plain_digest(lua, -1) + 1;
    definition_push(lua, "junction", kind);
    int definition = lua_gettop(lua);
    const char *const names[] = {"build", "setback"};
    bool has_layout = false;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (lua_getfield(lua, definition, names[i]) != LUA_TFUNCTION)
            continue;
        hash = digest_function(lua, hash);
        has_layout = true;
    }
    lua_settop(lua, top);
    return has_layout ? (lua_Integer)hash : 0;
}

void relayout_push_digests(lua_State *lua) {
    lua_newtable(lua);
    ecs_each(Node, node, map_of(lua)->nodes) {
        if (lua_rawgeti(lua, -1, node->control.rule) == LUA_TNIL) {
            lua_pushinteger(lua, digest_layout(lua, node->control.rule));
            lua_rawseti(lua, -3, node->control.rule);
        }
        lua_pop(lua, 1);
    }
}

void relayout_expect(lua_State *lua) {
    lua_setfield(lua, LUA_REGISTRYINDEX, LAYOUTS);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, REHEARSED);
}

int relayout_prepare(lua_State *lua) {
    relayout_push_digests(lua);
    relayout_expect(lua);
    return 0;
}

/* A node that the player has moved or given another rule is left alone. */
int relayout_note_rehearsal(lua_State *lua) {
    const Map *real = lua_touserdata(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, REHEARSED);
    push_shelf(lua, SHELF_CONTROLS);
    array_each(entity, &map_of(lua)->nodes->members.entities) {
        const Node *rehearsed = map_node(map_of(lua), *entity);
        const Node *node = map_node(real, *entity);
        if (!node || node->control.rule != rehearsed->control.rule || !vec2_equal(node->position, rehearsed->position))
            continue;
        lua_rawgeti(lua, -1, node->control.rule);
        lua_rawseti(lua, -3, node->control.rule);
    }
    return 0;
}

int relayout_swap_controls(lua_State *lua) {
    lua_settop(lua, 0);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, REHEARSED);
    push_shelf(lua, SHELF_CONTROLS);
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_Integer rule = lua_tointeger(lua, -2);
        lua_rawgeti(lua, 2, rule);
        lua_rawseti(lua, 1, rule);
        lua_rawseti(lua, 2, rule);
    }
    return 0;
}

static void rebuild(lua_State *lua, Entity node) {
    int top = lua_gettop(lua);
    Control control = map_node(map_of(lua), node)->control;
    const char *kind = control_push(lua, control.rule);
    control.setback = control_setback(lua, kind, -1);
    lua_settop(lua, top);
    map_set_control(map_of(lua), node, control);
}

int relayout_map(lua_State *lua) {
    Map *map = map_of(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LAYOUTS);
    relayout_push_digests(lua);
    for (int i = 0; i < ecs_count(map->nodes); i++) {
        Entity node = map->nodes->members.entities.items[i];
        int rule = map_node(map, node)->control.rule;
        bool was_known = lua_rawgeti(lua, -2, rule) != LUA_TNIL;
        lua_rawgeti(lua, -2, rule);
        if (was_known && !lua_rawequal(lua, -1, -2))
            rebuild(lua, node);
        lua_pop(lua, 2);
    }
    map_settle(map);
    return 0;
}
