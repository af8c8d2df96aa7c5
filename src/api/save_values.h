/* Lua's values in a save: numbers, texts, booleans, handles, tables that may share parts and hold themselves, and by
 * name, functions and metatables. Both of these may raise Lua's errors, and count in `lost` what they must leave out.
 */
#pragma once

#include "api/state.h"
#include "save/schema.h"

extern const Schema HANDLE_SCHEMA;

/* Writes the table at `index` as one value. `roots` is from code_roots_push. */
void values_write(lua_State *lua, int index, int roots, Writer *writer, int *lost);
/* Pushes such a table, which is empty if the reader has failed. Its handles belong to the present world. */
void values_read(lua_State *lua, int roots, Reader *reader, int *lost);
