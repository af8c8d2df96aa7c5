/* Makes a script count its own work, by adding a statement wherever code can repeat: at the start of each function and
 * loop, and before each goto. Lua's count hook would do the same, but it halves the speed of every instruction, and it
 * is off in error handlers and in coroutines that it has stopped.
 *
 * The statement takes the number of words in its block from a counter, and calls C when that runs out. A mod's function
 * calls C at once, which says who is paying. No line is added, so errors name the lines of the file as written. */
#include "api/budget.h"
#include "api/halting.h"
#include "api/script_cache.h"

#include <ctype.h>

#define RESERVED METERING_PREFIX
#define PRELUDE "local " RESERVED "left, " RESERVED "pay = 0, ... return function(...)"
#define COUNT_BEFORE " " RESERVED "left=" RESERVED "left-"
#define COUNT_AFTER " if " RESERVED "left<0 then " RESERVED "left=" RESERVED "pay(-" RESERVED "left,true) end;"
#define PAY_BEFORE " " RESERVED "pay("
#define PAY_AFTER ");"
#define PAY_AFTER_VARARGS ",false,...);"

enum { CREDIT = 2000, DEEPEST_BLOCK = 256, DIGITS = 9, WORK_PER_CALL = 8, UNCOUNTED = 0 };

typedef enum { BLOCK_PLAIN, BLOCK_LOOP_HEAD, BLOCK_FUNCTION_HEAD, BLOCK_BODY } BlockKind;

typedef struct {
    BlockKind kind;
    size_t digits; /* where its count goes in the output, or UNCOUNTED */
    int words;
    bool has_varargs; /* of which there may be a million, so it pays for each */
} Block;

typedef struct {
    const char *at, *end;
    luaL_Buffer output;
    Block blocks[DEEPEST_BLOCK];
    int depth;
    bool is_stock;
} Metering;

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* The end of the long bracket that opens at `at`, or NULL if none does. */
static const char *skip_long_bracket(const char *at, const char *end) {
    size_t level = at[0] == '[' ? strspn(at + 1, "=") : 0;
    if (at[0] != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; at < end; at++)
        if (at[0] == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return end;
}

static const char *skip_comment(const char *at, const char *end) {
    const char *after = skip_long_bracket(at, end);
    while (!after && at < end && *at != '\n' && *at != '\r')
        at++;
    return after ? after : at;
}

static const char *skip_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote)
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *skip_token(const char *at, const char *end) {
    if (at[0] == '-' && at[1] == '-')
        return skip_comment(at + 2, end);
    if (*at == '"' || *at == '\'')
        return skip_quoted(at, end);
    const char *after = skip_long_bracket(at, end);
    if (after || !is_word_letter(*at))
        return after ? after : at + 1;
    while (at < end && is_word_letter(*at))
        at++;
    return at;
}

/* Returns the place of its number, which is left to be filled in. */
static size_t add_count(Metering *metering, bool at_once) {
    bool has_varargs = metering->blocks[metering->depth].has_varargs;
    at_once = at_once || has_varargs;
    luaL_addstring(&metering->output, at_once ? PAY_BEFORE : COUNT_BEFORE);
    size_t digits = luaL_bufflen(&metering->output);
    luaL_addlstring(&metering->output, "000000001", DIGITS);
    luaL_addstring(&metering->output, has_varargs ? PAY_AFTER_VARARGS : at_once ? PAY_AFTER : COUNT_AFTER);
    return digits;
}

static void fill_count(Metering *metering, size_t digits, int words) {
    for (int i = DIGITS - 1; i >= 0; i--, words /= 10)
        luaL_buffaddr(&metering->output)[digits + (size_t)i] = (char)('0' + words % 10);
}

static void open_block(Metering *metering, BlockKind kind) {
    bool has_varargs = kind != BLOCK_FUNCTION_HEAD && metering->blocks[metering->depth].has_varargs;
    if (metering->depth + 1 < DEEPEST_BLOCK)
        metering->blocks[++metering->depth] = (Block){.kind = kind, .has_varargs = has_varargs};
}

static void begin_body(Metering *metering) {
    Block *block = &metering->blocks[metering->depth];
    bool is_function = block->kind == BLOCK_FUNCTION_HEAD;
    block->words += is_function ? WORK_PER_CALL : 1;
    block->digits = add_count(metering, is_function && !metering->is_stock);
    block->kind = BLOCK_BODY;
}

static void close_block(Metering *metering) {
    const Block *block = &metering->blocks[metering->depth];
    if (metering->depth == 0)
        return;
    metering->depth--;
    if (block->digits == UNCOUNTED)
        metering->blocks[metering->depth].words += block->words;
    else
        fill_count(metering, block->digits, block->words);
}

/* A goto may lead back over all that its blocks hold so far. */
static void count_goto(Metering *metering) {
    int words = 1;
    for (int depth = metering->depth; depth >= 0; depth--) {
        words += metering->blocks[depth].words;
        if (metering->blocks[depth].kind != BLOCK_PLAIN)
            break;
    }
    fill_count(metering, add_count(metering, false), words);
}

static bool token_is(const char *token, size_t length, const char *word) {
    return token[0] == word[0] && strlen(word) == length && memcmp(token, word, length) == 0;
}

static void take_token(Metering *metering, const char *token, size_t length) {
    BlockKind within = metering->blocks[metering->depth].kind;
    metering->blocks[metering->depth].words += !isspace((unsigned char)*token) && !(token[0] == '-' && length > 1);
    if (within == BLOCK_FUNCTION_HEAD && token[0] == '.' && token[1] == '.')
        metering->blocks[metering->depth].has_varargs = true;
    if (token_is(token, length, "goto"))
        count_goto(metering);
    luaL_addlstring(&metering->output, token, length);
    if (token_is(token, length, "function")) {
        open_block(metering, BLOCK_FUNCTION_HEAD);
    } else if (token_is(token, length, "for") || token_is(token, length, "while")) {
        open_block(metering, BLOCK_LOOP_HEAD);
    } else if (token_is(token, length, "repeat")) {
        open_block(metering, BLOCK_LOOP_HEAD);
        begin_body(metering);
    } else if ((within == BLOCK_FUNCTION_HEAD && *token == ')') ||
               (within == BLOCK_LOOP_HEAD && token_is(token, length, "do"))) {
        begin_body(metering);
    } else if (token_is(token, length, "if") || token_is(token, length, "do")) {
        open_block(metering, BLOCK_PLAIN);
    } else if (token_is(token, length, "end") || token_is(token, length, "until")) {
        close_block(metering);
    }
}

/* Pushes the source with its counts, unless it uses a name that is kept for them. */
static bool push_metered(lua_State *lua, const char *text, size_t size, bool is_stock) {
    Metering metering = {.at = text, .end = text + size, .is_stock = is_stock};
    bool honest = true;
    luaL_buffinit(lua, &metering.output);
    luaL_addstring(&metering.output, PRELUDE);
    open_block(&metering, BLOCK_FUNCTION_HEAD);
    begin_body(&metering);
    while (metering.at < metering.end) {
        const char *token = metering.at;
        metering.at = skip_token(token, metering.end);
        honest = honest && (*token != '_' || strncmp(token, RESERVED, strlen(RESERVED)) != 0);
        take_token(&metering, token, (size_t)(metering.at - token));
    }
    close_block(&metering);
    luaL_addstring(&metering.output, "\nend");
    luaL_pushresult(&metering.output);
    return honest;
}

/* Its upvalue is the mod. If its second argument is true, a counter has run out and is given more. */
static int pay(lua_State *lua) {
    int mod = (int)lua_tointeger(lua, lua_upvalueindex(1));
    if (mod != STOCK_MOD && scripts_of(lua)->stepper)
        halting_note_code(scripts_of(lua), mod);
    if (mod != STOCK_MOD)
        budget_bill(scripts_of(lua), mod);
    bool refills = lua_toboolean(lua, 2);
    budget_charge(lua, lua_tointeger(lua, 1) + (refills ? CREDIT : lua_gettop(lua)));
    return refills ? give_integer(lua, CREDIT) : 0;
}

/* Pushes an error unless the source is sound as it is written. */
static bool check_source(lua_State *lua, const char *text, size_t size, const char *name) {
    if (size > (size_t)LARGEST_SCRIPT_MIB << 20) {
        lua_pushfstring(lua, "%s: a script is over the limit of %d MiB", name + 1, LARGEST_SCRIPT_MIB);
        return false;
    }
    if (luaL_loadbufferx(lua, text, size, name, "t") == LUA_OK) {
        lua_pop(lua, 1);
        return true;
    }
    /* Lua names no file for this. */
    if (lua_isstring(lua, -1) && strcmp(lua_tostring(lua, -1), "C stack overflow") == 0) {
        lua_pop(lua, 1);
        lua_pushfstring(lua, "%s: it nests deeper than the limit of about 200 blocks and brackets", name + 1);
    }
    return false;
}

/* Only what is sound as written is sure to be counted. The stock scripts are spared that check until they fail. */
static int compile(lua_State *lua, const char *text, size_t size, const char *name, int mod) {
    if (mod != STOCK_MOD && !check_source(lua, text, size, name))
        return LUA_ERRSYNTAX;
    if (!push_metered(lua, text, size, mod == STOCK_MOD)) {
        lua_pop(lua, 1);
        lua_pushfstring(lua, "%s: names that begin with " RESERVED " are not for scripts", name + 1);
        return LUA_ERRSYNTAX;
    }
    int status = luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), name, "t");
    lua_remove(lua, -2);
    if (status != LUA_OK && !check_source(lua, text, size, name))
        lua_remove(lua, -2);
    return status;
}

int metering_load(lua_State *lua, const char *text, size_t size, const char *name, int mod, int environment) {
    environment = lua_absindex(lua, environment);
    ScriptCache *cache = mod == STOCK_MOD ? scripts_of(lua)->def.cache : NULL;
    if (!cache || !script_cache_push(cache, lua, name, text, size)) {
        int status = compile(lua, text, size, name, mod);
        if (status != LUA_OK)
            return status;
        if (cache)
            script_cache_keep(cache, lua, name, text, size);
    }
    lua_pushvalue(lua, environment);
    lua_setupvalue(lua, -2, 1);
    lua_pushinteger(lua, mod);
    lua_pushcclosure(lua, pay, 1);
    lua_call(lua, 1, 1);
    return LUA_OK;
}
