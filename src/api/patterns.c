/* Counts the work of string patterns, which can backtrack for years within one call to C. Each search is first made
 * here, step for step but building nothing, and Lua's own runs only if that ends within the budget. */
#include "api/libraries.h"

#include <ctype.h>

enum { MOST_CAPTURES = 32, DEEPEST_MATCH = 220, STEPS_PER_CHARGE = 4096, WORK_PER_STEP = 2, OPEN = -1, POSITION = -2 };

typedef struct {
    lua_State *lua;
    const char *text, *text_end, *pattern_end;
    struct {
        const char *start;
        ptrdiff_t length; /* or OPEN or POSITION */
    } captures[MOST_CAPTURES];
    int capture_count, depth;
    int64_t steps;
    bool malformed; /* Lua's own will say how, at the same point */
} Trial;

static void count_steps(Trial *trial, int64_t steps) {
    trial->steps += steps;
    if (trial->steps < STEPS_PER_CHARGE)
        return;
    budget_charge(trial->lua, trial->steps * WORK_PER_STEP);
    trial->steps = 0;
}

static const char *give_up(Trial *trial) {
    trial->malformed = true;
    return NULL;
}

static bool in_class(int letter, int class) {
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *name = class ? strchr(names, tolower(class)) : NULL;
    if (!name && tolower(class) != 'z')
        return class == letter;
    bool member = name ? tests[name - names](letter) != 0 : letter == 0;
    return member != (isupper(class) != 0);
}

/* `last` is the set's closing bracket. */
static bool in_set(int letter, const unsigned char *set, const unsigned char *last) {
    bool inverted = set[1] == '^';
    for (set += inverted + 1; set < last; set++) {
        bool is_range = *set != '%' && set[1] == '-' && set + 2 < last;
        bool member = *set == '%' ? in_class(letter, set[1]) : letter >= *set && letter <= set[is_range ? 2 : 0];
        if (member)
            return !inverted;
        set += is_range ? 2 : *set == '%';
    }
    return inverted;
}

/* The end of the single letter, class or set that begins at `item`. */
static const char *item_end(Trial *trial, const char *item) {
    const char *at = item + 1;
    if (*item == '%')
        return at < trial->pattern_end ? at + 1 : give_up(trial);
    if (*item != '[')
        return at;
    at += *at == '^';
    do {
        if (at >= trial->pattern_end)
            return give_up(trial);
        at += *at == '%' && at + 1 < trial->pattern_end ? 2 : 1;
    } while (*at != ']');
    count_steps(trial, at - item);
    return at + 1;
}

static bool item_takes(Trial *trial, const char *at, const char *item, const char *end) {
    count_steps(trial, end - item);
    if (at >= trial->text_end)
        return false;
    int letter = (unsigned char)*at;
    if (*item == '[')
        return in_set(letter, (const unsigned char *)item, (const unsigned char *)end - 1);
    return *item == '%' ? in_class(letter, (unsigned char)item[1]) : *item == '.' || *item == *at;
}

static const char *try_match(Trial *trial, const char *at, const char *pattern);

static const char *try_repeats(Trial *trial, const char *at, const char *item, const char *end) {
    const char *least = at + (*end == '+');
    bool lazy = *end == '-';
    while (!lazy && item_takes(trial, at, item, end))
        at++;
    while (at >= least && !trial->malformed) {
        const char *after = try_match(trial, at, end + 1);
        if (after || (lazy ? !item_takes(trial, at, item, end) : at == least))
            return after;
        at += lazy ? 1 : -1;
    }
    return NULL;
}

static const char *try_capture(Trial *trial, const char *at, const char *pattern) {
    if (trial->capture_count == MOST_CAPTURES)
        return give_up(trial);
    bool is_position = pattern[1] == ')';
    trial->captures[trial->capture_count].start = at;
    trial->captures[trial->capture_count++].length = is_position ? POSITION : OPEN;
    const char *after = try_match(trial, at, pattern + 1 + is_position);
    trial->capture_count -= !after;
    return after;
}

static const char *try_closing(Trial *trial, const char *at, const char *pattern) {
    int last = trial->capture_count - 1;
    while (last >= 0 && trial->captures[last].length != OPEN)
        last--;
    if (last < 0)
        return give_up(trial);
    trial->captures[last].length = at - trial->captures[last].start;
    const char *after = try_match(trial, at, pattern + 1);
    if (!after)
        trial->captures[last].length = OPEN;
    return after;
}

static const char *take_balanced(Trial *trial, const char *at, const char *pair) {
    if (pair + 1 >= trial->pattern_end)
        return give_up(trial);
    int open = *at == pair[0];
    while (open > 0 && ++at < trial->text_end) {
        count_steps(trial, 1);
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *take_copy(Trial *trial, const char *at, int capture) {
    if (capture < 0 || capture >= trial->capture_count || trial->captures[capture].length == OPEN)
        return give_up(trial);
    ptrdiff_t length = trial->captures[capture].length;
    if (length == POSITION || length > trial->text_end - at)
        return NULL;
    count_steps(trial, length / BYTES_PER_UNIT);
    return memcmp(trial->captures[capture].start, at, (size_t)length) == 0 ? at + length : NULL;
}

/* One of %b, %f and %1 to %9. Moves `pattern` past it. */
static const char *take_special(Trial *trial, const char *at, const char **pattern) {
    const char *item = *pattern + 2;
    if (item[-1] != 'f') {
        *pattern = item[-1] == 'b' ? item + 2 : item;
        return item[-1] == 'b' ? take_balanced(trial, at, item) : take_copy(trial, at, item[-1] - '1');
    }
    const char *end = *item == '[' ? item_end(trial, item) : give_up(trial);
    if (!end)
        return NULL;
    *pattern = end;
    const unsigned char *set = (const unsigned char *)item;
    const unsigned char *last = (const unsigned char *)end - 1;
    bool was_in = in_set(at == trial->text ? 0 : (unsigned char)at[-1], set, last);
    return !was_in && in_set((unsigned char)*at, set, last) ? at : NULL;
}

static const char *try_items(Trial *trial, const char *at, const char *pattern) {
    while (at && pattern < trial->pattern_end && !trial->malformed) {
        count_steps(trial, 1);
        if (*pattern == '(' || *pattern == ')')
            return (*pattern == '(' ? try_capture : try_closing)(trial, at, pattern);
        if (*pattern == '$' && pattern + 1 == trial->pattern_end)
            return at == trial->text_end ? at : NULL;
        if (*pattern == '%' && pattern[1] && strchr("bf0123456789", pattern[1])) {
            at = take_special(trial, at, &pattern);
            continue;
        }
        const char *end = item_end(trial, pattern);
        if (!end)
            return NULL;
        bool takes = item_takes(trial, at, pattern, end);
        bool may_skip = *end && strchr("*-?", *end);
        if (takes && *end && strchr("*+-", *end))
            return try_repeats(trial, at, pattern, end);
        const char *after = takes && *end == '?' ? try_match(trial, at + 1, end + 1) : NULL;
        if (after || (!takes && !may_skip))
            return after;
        at += !may_skip;
        pattern = end + may_skip;
    }
    return trial->malformed ? NULL : at;
}

/* The end of the match, or NULL. */
static const char *try_match(Trial *trial, const char *at, const char *pattern) {
    if (trial->depth == DEEPEST_MATCH)
        return give_up(trial);
    trial->depth++;
    const char *after = try_items(trial, at, pattern);
    trial->depth--;
    return after;
}

typedef struct {
    lua_Integer start; /* as Lua counts */
    lua_Integer most_matches;
    bool may_anchor;
    size_t work_per_match;
} Search;

static size_t start_offset(lua_Integer start, size_t length) {
    if (start > 0)
        return (size_t)start - 1;
    return start == 0 || start < -(lua_Integer)length ? 0 : (size_t)((lua_Integer)length + start);
}

static int search_then_call(lua_State *lua, Search search) {
    size_t length;
    size_t pattern_length;
    const char *text = luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length);
    Trial trial = {.lua = lua, .text = text, .text_end = text + length, .pattern_end = pattern + pattern_length};
    bool anchored = search.may_anchor && *pattern == '^';
    const char *last = NULL;
    for (size_t offset = start_offset(search.start, length); offset <= length && search.most_matches > 0;) {
        trial.capture_count = 0;
        const char *after = try_match(&trial, text + offset, pattern + anchored);
        bool matched = after && after != last;
        count_steps(&trial, 1 + (matched ? (int64_t)search.work_per_match : 0));
        search.most_matches -= matched;
        last = matched ? after : last;
        offset = matched ? (size_t)(after - text) : offset + 1;
        if (anchored || trial.malformed)
            break;
    }
    budget_charge(lua, (trial.steps + (int64_t)pattern_length) * WORK_PER_STEP);
    return call_wrapped(lua);
}

static int counted_match(lua_State *lua) {
    return search_then_call(lua, (Search){luaL_optinteger(lua, 3, 1), 1, true, 0});
}

/* Lua compares the whole of the text sought at each place where its first letter is. */
static int find_plain(lua_State *lua) {
    size_t length;
    size_t wanted_length;
    const char *text = luaL_checklstring(lua, 1, &length);
    const char *wanted = luaL_checklstring(lua, 2, &wanted_length);
    Trial trial = {.lua = lua};
    size_t offset = start_offset(luaL_optinteger(lua, 3, 1), length);
    for (; offset <= length && wanted_length <= length - offset; offset++) {
        size_t same = 0;
        while (same < wanted_length && text[offset + same] == wanted[same])
            same++;
        count_steps(&trial, 1 + (int64_t)same);
        if (same == wanted_length)
            break;
    }
    budget_charge(lua, trial.steps * WORK_PER_STEP);
    return call_wrapped(lua);
}

static int counted_find(lua_State *lua) {
    size_t length;
    const char *pattern = luaL_checklstring(lua, 2, &length);
    budget_charge(lua, (int64_t)(length / BYTES_PER_UNIT));
    bool is_special = false;
    for (size_t i = 0; i < length && !is_special; i++)
        is_special = pattern[i] && strchr("^$*+?.([%-", pattern[i]);
    return lua_toboolean(lua, 4) || !is_special ? find_plain(lua) : counted_match(lua);
}

/* Its upvalue is the iterator that Lua made, which would search the rest again at each call past the end. */
static int next_match(lua_State *lua) {
    lua_settop(lua, 0);
    if (lua_isnil(lua, lua_upvalueindex(1)))
        return 0;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 0, LUA_MULTRET);
    if (lua_gettop(lua) > 0)
        return lua_gettop(lua);
    lua_pushnil(lua);
    lua_replace(lua, lua_upvalueindex(1));
    return 0;
}

static int counted_gmatch(lua_State *lua) {
    search_then_call(lua, (Search){luaL_optinteger(lua, 3, 1), LUA_MAXINTEGER, false, 0});
    lua_pushcclosure(lua, next_match, 1);
    return 1;
}

static int counted_gsub(lua_State *lua) {
    size_t replacing = lua_type(lua, 3) == LUA_TSTRING ? lua_rawlen(lua, 3) : 0;
    return search_then_call(lua, (Search){1, luaL_optinteger(lua, 4, LUA_MAXINTEGER), true, 8 + replacing});
}

void patterns_install(lua_State *lua) {
    library_wrap(
        lua,
        (const luaL_Reg[]){
            {"find", counted_find}, {"match", counted_match}, {"gmatch", counted_gmatch}, {"gsub", counted_gsub}, {0}});
}
