/* The stock scripts as bytecode, for a process that starts them many times, as a run of tests does. It is in memory
 * only, and holds only what this process has compiled. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ScriptCache ScriptCache;
struct lua_State;

ScriptCache *script_cache_create(void);
void script_cache_free(ScriptCache *cache);
/* Pushes the function that this text compiled to under this name, if it is known. */
bool script_cache_push(const ScriptCache *cache, struct lua_State *lua, const char *name, const char *text,
                       size_t size);
/* Keeps the function on top of the stack as what the text compiles to. */
void script_cache_keep(ScriptCache *cache, struct lua_State *lua, const char *name, const char *text, size_t size);
