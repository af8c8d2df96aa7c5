/* What the files that load and reload the scripts share. */
#pragma once

#include "api/state.h"

/* Runs the stock game and the mods for the first time. */
bool reload_first(Scripts *scripts, Error *error);

void scripts_renew_shelves(Scripts *scripts, Shelf first, Shelf end);
void scripts_drop_shelves(const Scripts *scripts, const int *shelves, Shelf first, Shelf end);
/* The caller has dealt with the world before. */
void scripts_start_world(Scripts *scripts, uint64_t seed);
void scripts_end_world(Scripts *scripts);
/* Has the drivers, junctions and props of the world take their definitions again. */
int reload_take_definitions(lua_State *lua);

/* restyle.c */
/* Before the definitions are replaced. */
int restyle_prepare(lua_State *lua);
/* Pushes the id of each profile that has had one, by its table. */
void restyle_push_ids(lua_State *lua);
void restyle_map(lua_State *lua);

/* relayout.c, in the order of their use */
int relayout_prepare(lua_State *lua);
/* Its two halves, which a save puts apart: the first pushes a table, and the second pops it. */
void relayout_push_digests(lua_State *lua);
void relayout_expect(lua_State *lua);
/* While the scratch world is there. It is given the real map. */
int relayout_note_rehearsal(lua_State *lua);
/* Doing it again undoes it. */
int relayout_swap_controls(lua_State *lua);
int relayout_map(lua_State *lua);

/* junction_rules.c */
/* Pushes the kind's id, and then the params that were given, or nil. */
const char *control_push(lua_State *lua, int rule);
/* Pushes the kind's params with those at `given` over them. */
void control_push_params(lua_State *lua, const char *kind, int given);
/* Leaves values on the stack. */
double control_setback(lua_State *lua, const char *kind, int given);

/* profiles.c */
/* From the table at `index`. The caller frees it. */
Profile *profile_compile(lua_State *lua, int index);

/* The `source` of a surface or a line with that id. It is the same in every process, so it can be saved. */
static inline uint32_t style_number(const char *id) {
    return (uint32_t)hash_text(0, id);
}
