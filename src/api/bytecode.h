/* The stock scripts as bytecode, for a process that starts them many times, as a run of tests does. It is in memory
 * only, and holds only what this process has compiled. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Bytecode Bytecode;
struct lua_State;

Bytecode *bytecode_create(void);
void bytecode_free(Bytecode *bytecode);
/* Pushes the function that this text compiled to under this name, if it is known. */
bool bytecode_push(const Bytecode *bytecode, struct lua_State *lua, const char *name, const char *text, size_t size);
/* Keeps the function on top of the stack as what the text compiles to. */
void bytecode_keep(Bytecode *bytecode, struct lua_State *lua, const char *name, const char *text, size_t size);
