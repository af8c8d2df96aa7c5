#include "api/bytecode.h"

#include "base/array.h"

#include <lauxlib.h>

typedef ARRAY(char) Characters;

typedef struct {
    char *name;
    Characters text, code;
} Chunk;

struct Bytecode {
    ARRAY(Chunk) chunks;
};

Bytecode *bytecode_create(void) {
    return NEW(Bytecode);
}

void bytecode_free(Bytecode *bytecode) {
    array_each(chunk, &bytecode->chunks) {
        free(chunk->name);
        array_free(&chunk->text);
        array_free(&chunk->code);
    }
    array_free(&bytecode->chunks);
    free(bytecode);
}

bool bytecode_push(const Bytecode *bytecode, lua_State *lua, const char *name, const char *text, size_t size) {
    array_each(chunk, &bytecode->chunks) {
        if ((size_t)chunk->text.count != size || strcmp(chunk->name, name) != 0 ||
            (size > 0 && memcmp(chunk->text.items, text, size) != 0))
            continue;
        if (luaL_loadbufferx(lua, chunk->code.items, (size_t)chunk->code.count, name, "b") == LUA_OK)
            return true;
        lua_pop(lua, 1);
    }
    return false;
}

static int append(lua_State *lua, const void *bytes, size_t size, void *context) {
    (void)lua;
    Characters *characters = context;
    int before = characters->count;
    if (size == 0)
        return 0;
    array_resize(characters, before + (int)size);
    memcpy(characters->items + before, bytes, size);
    return 0;
}

void bytecode_keep(Bytecode *bytecode, lua_State *lua, const char *name, const char *text, size_t size) {
    Chunk chunk = {.name = memory_copy_text(name)};
    append(lua, text, size, &chunk.text);
    lua_dump(lua, append, &chunk.code, false);
    array_push(&bytecode->chunks, chunk);
}
