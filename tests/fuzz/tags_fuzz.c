/* Any tags on any small tangle of ways, through the stock importer and into traffic. No script may fail.
 *
 * The input is lines, in which a letter from `a` to `p` names a point of a small, uneven lattice:
 *
 *     w abf       a way through those points
 *     n b         what follows is about that point
 *     r 0b1       a relation of ways, by their number, and points; as a restriction has them, or else as a polygon
 *     key=value   a tag of the last of those */
#include "fuzz.h"

#include "api/state.h"
#include "base/hash.h"
#include "base/quoting.h"

#include <ctype.h>

enum { SIDE = 4, POINTS = SIDE * SIDE, STEPS = 20, VEHICLES = 4, LINE_COUNTERS = 4096 };

static const double PLACES[SIDE] = {0, 0.0006, 0.00066, 0.0012}; /* degrees */

/* So that libFuzzer learns which lines of Lua an input reaches. */
__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t lines_reached[LINE_COUNTERS];

static void note_line(lua_State *lua, lua_Debug *frame) {
    lua_getinfo(lua, "S", frame);
    lines_reached[hash_integer(frame->srclen, (uint64_t)frame->currentline) % LINE_COUNTERS] = 1;
}

static int point_named(char letter) {
    return (unsigned char)(letter - 'a') % POINTS;
}

static void open_node(FILE *file, int point) {
    fprintf(file, "<node id='%d' lat='%.7f' lon='%.7f'>", point + 1, PLACES[point / SIDE], PLACES[point % SIDE]);
}

static void open_relation(FILE *file, int id, const char *members) {
    fprintf(file, "<relation id='%d'>", id);
    for (const char *member = members; *member; member++) {
        bool is_way = isdigit((unsigned char)*member);
        const char *role = member == members ? "from" : member[1] ? "via" : "to";
        fprintf(file, "<member type='%s' ref='%d' role='%s'/>", is_way ? "way" : "node",
                1 + (is_way ? *member - '0' : point_named(*member)), id % 2 ? role : "");
    }
}

/* Returns the name of the element that it leaves open. */
static const char *open_element(FILE *file, const char *line, int *ways, int *relations) {
    const char *rest = line + 1 + strspn(line + 1, " ");
    if (line[0] == 'n') {
        open_node(file, point_named(rest[0]));
        return "node";
    }
    if (line[0] == 'r') {
        open_relation(file, ++*relations, rest);
        return "relation";
    }
    fprintf(file, "<way id='%d'>", ++*ways);
    for (; *rest; rest++)
        fprintf(file, "<nd ref='%d'/>", point_named(*rest) + 1);
    return "way";
}

static void write_tag(FILE *file, const char *key, const char *value) {
    fputs("<tag k=\"", file);
    quote_markup(file, key);
    fputs("\" v=\"", file);
    quote_markup(file, value);
    fputs("\"/>", file);
}

static void write_map(FILE *file, char *lines) {
    int ways = 0;
    int relations = 0;
    const char *open = "note";
    fputs("<osm><note>", file);
    for (char *line = strtok_r(lines, "\n", &lines); line; line = strtok_r(NULL, "\n", &lines)) {
        const char *key = strsep(&line, "=");
        if (line) {
            write_tag(file, key, line);
            continue;
        }
        fprintf(file, "</%s>", open);
        open = open_element(file, key, &ways, &relations);
    }
    fprintf(file, "</%s>", open);
    for (int point = 0; point < POINTS; point++) {
        open_node(file, point);
        fputs("</node>", file);
    }
    fputs("</osm>", file);
}

static const char *map_file(const uint8_t *data, size_t size) {
    char *lines = strndup((const char *)data, size);
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    write_map(file, lines);
    fclose(file);
    const char *path = fuzz_file(text, length);
    free(text);
    free(lines);
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Scripts *scripts;
    Error error;
    if (!scripts)
        scripts = scripts_create(&(ScriptsDef){.root = ".", .seed = 1, .quiet = true}, &error);
    fuzz_require(scripts, error.message);
    scripts_renew_world(scripts, 1);
    lua_sethook(scripts->lua, note_line, LUA_MASKLINE, 0);
    fuzz_require(scripts_open(scripts, map_file(data, size), &error), error.message);
    lua_sethook(scripts->lua, NULL, 0, 0);
    scripts_keep_vehicles(scripts, VEHICLES, NULL, NULL);
    world_start(scripts_world(scripts));
    for (int step = 0; step < STEPS; step++)
        world_step(scripts_world(scripts));
    fuzz_require(scripts_error_count(scripts) == 0, scripts_last_error(scripts));
    return 0;
}
