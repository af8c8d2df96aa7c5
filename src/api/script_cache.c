#include "api/script_cache.h"

#include "base/array.h"

#include <lauxlib.h>

typedef ARRAY(char) Characters;

typedef struct {
    char *name;
    Characters text, code;
} Chunk;

struct ScriptCache {
    ARRAY(Chunk) chunks;
};

ScriptCache *script_cache_create(void) {
    return NEW(ScriptCache);
}

void script_cache_free(ScriptCache *cache) {
    array_each(chunk, &cache->chunks) {
        free(chunk->name);
        array_free(&chunk->text);
        array_free(&chunk->code);
    }
    array_free(&cache->chunks);
    free(cache);
}

bool script_cache_push(const ScriptCache *cache, lua_State *lua, const char *name, const char *text, size_t size) {
    array_each(chunk, &cache->chunks) {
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

void script_cache_keep(ScriptCache *cache, lua_State *lua, const char *name, const char *text, size_t size) {
    Chunk chunk = {.name = memory_copy_text(name)};
    append(lua, text, size, &chunk.text);
    lua_dump(lua, append, &chunk.code, false);
    array_push(&cache->chunks, chunk);
}
