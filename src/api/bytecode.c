#include "api/bytecode.h"

#include <lauxlib.h>
#include <string.h>

_Static_assert(LUA_VERSION_NUM == 504, "the layout of a dump, and the opcodes, are those of Lua 5.4");

enum {
    HEADER_BYTES = 16 + sizeof(lua_Integer) + sizeof(lua_Number), /* with the count of upvalues that follows it */
    UPVALUE_BYTES = 3,
    ABSOLUTE_LINE = -128,
    TAG_NIL = 0,
    TAG_FALSE = 1,
    TAG_TRUE = 17,
    TAG_INTEGER = 3,
    TAG_FLOAT = 19
};

typedef struct {
    lua_State *lua;
    const unsigned char *at;
} Dump;

typedef struct {
    luaL_Buffer buffer;
    bool has_begun;
} Dumping;

/* The buffer may not go on the stack until lua_dump has taken the function from its top. */
static int keep_bytes(lua_State *lua, const void *bytes, size_t size, void *context) {
    Dumping *dumping = context;
    if (!dumping->has_begun)
        luaL_buffinit(lua, &dumping->buffer);
    dumping->has_begun = true;
    luaL_addlstring(&dumping->buffer, bytes, size);
    return 0;
}

/* Seven bits to a byte, the highest first; the last byte has its top bit set. */
static int read_count(Dump *dump) {
    int count = 0;
    do
        count = count << 7 | (*dump->at & 0x7F);
    while (!(*dump->at++ & 0x80));
    return count;
}

static void read_bytes(Dump *dump, void *out, size_t size) {
    memcpy(out, dump->at, size);
    dump->at += size;
}

static void push_text(Dump *dump) {
    int stored = read_count(dump);
    size_t length = stored > 0 ? (size_t)stored - 1 : 0;
    lua_pushlstring(dump->lua, (const char *)dump->at, length);
    dump->at += length;
}

static void skip_text(Dump *dump) {
    push_text(dump);
    lua_pop(dump->lua, 1);
}

static void push_constant(Dump *dump) {
    int tag = *dump->at++;
    lua_Integer integer;
    lua_Number number;
    if (tag == TAG_NIL) {
        lua_pushnil(dump->lua);
    } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(dump->lua, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        read_bytes(dump, &integer, sizeof integer);
        lua_pushinteger(dump->lua, integer);
    } else if (tag == TAG_FLOAT) {
        read_bytes(dump, &number, sizeof number);
        lua_pushnumber(dump->lua, number);
    } else {
        push_text(dump);
    }
}

static void push_constants(Dump *dump) {
    int count = read_count(dump);
    lua_createtable(dump->lua, count, 0);
    for (int i = 1; i <= count; i++) {
        push_constant(dump);
        lua_rawseti(dump->lua, -2, i);
    }
}

static Instruction decode(uint32_t bits) {
    int b = (int)(bits >> 16 & 0xFF);
    int c = (int)(bits >> 24);
    int wide = (int)(bits >> 15);
    return (Instruction){.opcode = bits & 0x7F,
                         .a = (int)(bits >> 7 & 0xFF),
                         .k = bits >> 15 & 1,
                         .b = b,
                         .c = c,
                         .signed_b = b - 0x7F,
                         .signed_c = c - 0x7F,
                         .wide = wide,
                         .signed_wide = wide - 0xFFFF,
                         .jump = (int)(bits >> 7) - 0xFFFFFF};
}

/* Each instruction has the difference from the line before, or a mark that its line is next in a second list. */
static void read_lines(Dump *dump, Instruction *instructions, int line) {
    int count = read_count(dump);
    const signed char *differences = (const signed char *)dump->at;
    dump->at += count;
    read_count(dump);
    for (int i = 0; i < count; i++) {
        line += differences[i];
        if (differences[i] == ABSOLUTE_LINE) {
            read_count(dump);
            line = read_count(dump);
        }
        instructions[i].line = line;
    }
}

static void skip_names(Dump *dump) {
    for (int locals = read_count(dump); locals > 0; locals--) {
        skip_text(dump);
        read_count(dump);
        read_count(dump);
    }
    for (int upvalues = read_count(dump); upvalues > 0; upvalues--)
        skip_text(dump);
}

static Bytecode read_function(Dump *dump) {
    luaL_checkstack(dump->lua, LUA_MINSTACK, NULL);
    skip_text(dump);
    int first_line = read_count(dump);
    read_count(dump);
    Bytecode code = {.parameter_count = dump->at[0], .register_count = dump->at[2]};
    dump->at += 3;
    code.instruction_count = read_count(dump);
    Instruction *instructions = lua_newuserdatauv(dump->lua, (size_t)code.instruction_count * sizeof(Instruction), 0);
    for (int i = 0; i < code.instruction_count; i++) {
        uint32_t bits;
        read_bytes(dump, &bits, sizeof bits);
        instructions[i] = decode(bits);
    }
    push_constants(dump);
    lua_insert(dump->lua, -2);
    int upvalue_count = read_count(dump);
    dump->at += (size_t)UPVALUE_BYTES * (size_t)upvalue_count;
    for (int inner = read_count(dump); inner > 0; inner--) {
        read_function(dump);
        lua_pop(dump->lua, 2);
    }
    read_lines(dump, instructions, first_line);
    skip_names(dump);
    code.instructions = instructions;
    return code;
}

Bytecode bytecode_read(lua_State *lua, int index) {
    Dumping dumping = {.has_begun = false};
    lua_pushvalue(lua, index);
    lua_dump(lua, keep_bytes, &dumping, false);
    luaL_pushresult(&dumping.buffer);
    Bytecode code = read_function(&(Dump){lua, (const unsigned char *)lua_tostring(lua, -1) + HEADER_BYTES});
    lua_rotate(lua, -4, 2);
    lua_pop(lua, 2);
    return code;
}
