#include "osm/lines.h"

#include "base/hash.h"
#include "base/table.h"

enum { NO_END = TABLE_MISSING };

/* Finds lines by where they end. End 2n is the start of line n, and 2n + 1 its finish. */
typedef struct {
    Lines *lines;
    Table first_at_point;
    int *next_at_point;
} Ends;

static bool same_point(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

bool line_is_closed(const Vec2Array *line) {
    return line->count > 2 && same_point(line->items[0], array_last(line));
}

bool line_is_loose(const Vec2Array *line) {
    return line->count && !line_is_closed(line);
}

int lines_count_loose(const Lines *lines) {
    int count = 0;
    array_each(line, lines)
        count += line_is_loose(line);
    return count;
}

void line_add_point(Vec2Array *line, Vec2 point) {
    if (!line->count || !same_point(array_last(line), point))
        array_push(line, point);
}

void line_absorb(Vec2Array *line, Vec2Array *other) {
    array_each(point, other)
        line_add_point(line, *point);
    array_free(other);
}

void line_reverse(Vec2Array *line) {
    for (int front = 0, back = line->count - 1; front < back; front++, back--) {
        Vec2 kept = line->items[front];
        line->items[front] = line->items[back];
        line->items[back] = kept;
    }
}

static void end_run(Lines *lines, Vec2Array *run) {
    if (run->count >= 2)
        array_push(lines, *run);
    else
        array_free(run);
    *run = (Vec2Array){0};
}

void lines_add_way(Lines *lines, const OsmData *data, const OsmProjection *projection, const OsmWay *way) {
    Vec2Array run = {0};
    for (int i = 0; i < way->node_count; i++) {
        if (way->nodes[i] == OSM_MISSING)
            end_run(lines, &run);
        else
            line_add_point(&run, osm_project(projection, data->nodes.items[way->nodes[i]].position));
    }
    end_run(lines, &run);
}

void lines_free(Lines *lines) {
    array_each(line, lines)
        array_free(line);
    array_free(lines);
}

static uint64_t point_key(Vec2 point) {
    return hash_number(hash_number(0, point.x), point.y);
}

static Ends index_ends(Lines *lines) {
    Ends ends = {.lines = lines, .next_at_point = NEW_MANY(int, 2 * lines->count)};
    for (int end = 0; end < 2 * lines->count; end++) {
        const Vec2Array *line = &lines->items[end / 2];
        if (line_is_closed(line))
            continue;
        uint64_t key = point_key(end % 2 ? array_last(line) : line->items[0]);
        ends.next_at_point[end] = table_get(&ends.first_at_point, key);
        table_set(&ends.first_at_point, key, end);
    }
    return ends;
}

/* Grows `line` at its tail with lines that start there, or that finish there, for as long as there are any. */
static void extend(Vec2Array *line, Ends *ends, bool with_starts, bool with_finishes) {
    int end = table_get(&ends->first_at_point, point_key(array_last(line)));
    while (end != NO_END && !line_is_closed(line)) {
        Vec2Array *other = &ends->lines->items[end / 2];
        bool is_finish = end % 2;
        if (!other->count || !(is_finish ? with_finishes : with_starts)) {
            end = ends->next_at_point[end];
            continue;
        }
        if (is_finish)
            line_reverse(other);
        line_absorb(line, other);
        end = table_get(&ends->first_at_point, point_key(array_last(line)));
    }
}

void lines_join(Lines *lines, bool may_reverse) {
    if (lines->count < 2)
        return;
    Ends ends = index_ends(lines);
    Lines joined = {0};
    array_each(unused, lines) {
        if (!unused->count)
            continue;
        Vec2Array line = *unused;
        *unused = (Vec2Array){0};
        extend(&line, &ends, true, may_reverse);
        line_reverse(&line);
        extend(&line, &ends, may_reverse, true);
        line_reverse(&line);
        array_push(&joined, line);
    }
    table_free(&ends.first_at_point);
    free(ends.next_at_point);
    array_free(lines);
    *lines = joined;
}
