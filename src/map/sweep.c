#include "map/sweep.h"

#define MARGIN 0.07         /* m added all round a body */
#define BLOCK_TURN 0.45     /* rad */
#define FOLLOWING_SLACK 1.6 /* m beyond bumper to bumper at which two cells in a row may still seem to touch */
#define END_PLAY 0.05       /* m, so that one standing at the very end of its path is still in its zones */
#define ZONES_TOUCH 1.0F    /* m */

enum { BLOCK_CELLS = 12 };

typedef struct {
    const Sweep *first, *second;
    Chain ahead, behind;
    ZoneArray *zones;
    int first_zone;
} Search;

/* Round the body as it moves `half` a length either way from `pose`. */
static Slab slab_around(Pose pose, Body body, double half, double curvature) {
    double turn = fabs(curvature) * half;
    Slab slab = body_slab(body, pose_beside(pose, body.offset));
    slab.half_length += half + turn * (body.width / 2 + fabs(body.offset)) + MARGIN;
    slab.half_width += turn * (greater(body.front, body.back) + half / 2) + MARGIN;
    return slab;
}

double sweep_reach(Body body) {
    return hypot(greater(body.front, body.back), body.width / 2 + fabs(body.offset)) + CELL_LENGTH;
}

static void add_blocks(Sweep *sweep, const Segment *segment, Box near) {
    double curvature = segment->curvature;
    int count = (int)ceil(segment->length * greater(1 / (BLOCK_CELLS * CELL_LENGTH), fabs(curvature) / BLOCK_TURN));
    double length = segment->length / count;
    SweepBlock block = {
        .cells = (int)clamp(ceil(length / CELL_LENGTH), 1, BLOCK_CELLS), .curvature = curvature, .first_slab = -1};
    block.cell_length = length / block.cells;
    Pose stride = pose_advance((Pose){{0, 0}, {1, 0}}, block.cell_length, curvature);
    block.stride = stride.position;
    block.spin = stride.direction;
    for (int i = 0; i < count; i++) {
        Pose middle = pose_advance(segment->start, (i + 0.5) * length, curvature);
        block.slab = slab_around(middle, sweep->body, length / 2, curvature);
        block.bounds = slab_bounds(&block.slab);
        if (!box_overlaps(block.bounds, near))
            continue;
        block.first = pose_advance(middle, (block.cell_length - length) / 2, curvature);
        block.distance = segment->distance + i * length;
        sweep->bounds = box_union(sweep->bounds, block.bounds);
        array_push(&sweep->blocks, block);
    }
}

void sweep_make(Sweep *sweep, const Path *path, Body body, Box near) {
    sweep->body = body;
    sweep->bounds = box_empty();
    array_clear(&sweep->blocks);
    array_each(segment, &path->segments)
        add_blocks(sweep, segment, near);
}

/* Round the part at each of its poses. */
static Slab slab_round_poses(Body part, const Pose *poses, int count) {
    Pose frame = {poses[0].position, vec2_unit(vec2_add(poses[0].direction, poses[count - 1].direction))};
    Box box = box_empty();
    for (const Pose *pose = poses; pose < poses + count; pose++) {
        Slab own = body_slab(part, *pose);
        Vec2 apart = vec2_subtract(own.centre, frame.position);
        own.centre = (Vec2){vec2_dot(frame.direction, apart), vec2_cross(frame.direction, apart)};
        own.direction = (Vec2){vec2_dot(frame.direction, own.direction), vec2_cross(frame.direction, own.direction)};
        box = box_union(box, slab_bounds(&own));
    }
    return (Slab){vec2_add(frame.position, vec2_rotate(box_centre(box), frame.direction)), frame.direction,
                  (box.high.x - box.low.x) / 2 + MARGIN, (box.high.y - box.low.y) / 2 + MARGIN};
}

void sweep_add_poses(Sweep *sweep, Body part, const Pose *poses, int count, double spacing) {
    for (int first = 0; first < count - 1; first += BLOCK_CELLS) {
        SweepBlock block = {.distance = first * spacing,
                            .cell_length = spacing,
                            .cells = (int)lesser(BLOCK_CELLS, count - 1 - first),
                            .first_slab = sweep->slabs.count};
        for (int i = 0; i < block.cells; i++)
            array_push(&sweep->slabs, slab_round_poses(part, poses + first + i, 2));
        block.slab = slab_round_poses(part, poses + first, block.cells + 1);
        block.bounds = slab_bounds(&block.slab);
        sweep->bounds = box_union(sweep->bounds, block.bounds);
        array_push(&sweep->blocks, block);
    }
}

void sweep_free(Sweep *sweep) {
    array_free(&sweep->slabs);
    array_free(&sweep->blocks);
}

typedef struct {
    Slab slab;
    double distance;
} Cell;

/* The block's cells that touch `other`. */
static int cells_touching(const Sweep *sweep, const SweepBlock *block, const Slab *other, Cell *cells) {
    int count = 0;
    Pose pose = block->first;
    for (int i = 0; i < block->cells; i++) {
        cells[count].slab = block->first_slab >= 0
                                ? sweep->slabs.items[block->first_slab + i]
                                : slab_around(pose, sweep->body, block->cell_length / 2, block->curvature);
        cells[count].distance = block->distance + i * block->cell_length;
        count += slabs_touch(&cells[count].slab, other);
        pose.position = vec2_add(pose.position, vec2_rotate(block->stride, pose.direction));
        pose.direction = vec2_rotate(pose.direction, block->spin);
    }
    return count;
}

bool sweep_touches(const Sweep *sweep, const Slab *slab, Place *where) {
    *where = (Place){INFINITY, -INFINITY};
    array_each(block, &sweep->blocks) {
        Cell cells[BLOCK_CELLS + 1];
        int count = slabs_touch(&block->slab, slab) ? cells_touching(sweep, block, slab, cells) : 0;
        if (count > 0)
            *where = (Place){lesser(where->from, cells[0].distance),
                             greater(where->to, cells[count - 1].distance + block->cell_length)};
    }
    return where->from <= where->to;
}

static void zone_include(Zone *zone, const Zone *part) {
    zone->from = (float)lesser(zone->from, part->from);
    zone->to = (float)greater(zone->to, part->to);
    zone->lead = (float)greater(zone->lead, part->lead);
    zone->other_from = (float)lesser(zone->other_from, part->other_from);
    zone->other_to = (float)greater(zone->other_to, part->other_to);
    zone->other_lead = (float)greater(zone->other_lead, part->other_lead);
}

static bool zones_touch(const Zone *a, const Zone *b) {
    return a->chain == b->chain && a->from < b->to + ZONES_TOUCH && b->from < a->to + ZONES_TOUCH &&
           a->other_from < b->other_to + ZONES_TOUCH && b->other_from < a->other_to + ZONES_TOUCH;
}

static void add_zone(const Search *search, Zone zone) {
    for (int i = search->zones->count - 1; i >= search->first_zone; i--) {
        if (!zones_touch(&search->zones->items[i], &zone))
            continue;
        zone_include(&zone, &search->zones->items[i]);
        array_remove(search->zones, i);
        i = search->zones->count;
    }
    array_push(search->zones, zone);
}

static bool follows(Chain chain, double behind, Body follower, double ahead, Body leader) {
    double apart = chain.offset + ahead - behind;
    bool applies = chain.exists && (chain.before == chain.after || (ahead > chain.before && ahead < chain.after));
    return applies && apart > -CELL_LENGTH && apart < follower.front + leader.back + FOLLOWING_SLACK;
}

static Zone cell_zone(const SweepBlock *first, double from, const SweepBlock *second, double other_from,
                      double other_last) {
    double to = from + first->cell_length + END_PLAY;
    double other_to = other_last + second->cell_length + END_PLAY;
    return (Zone){.from = (float)from,
                  .to = (float)to,
                  .lead = (float)(other_to - from),
                  .other_from = (float)other_from,
                  .other_to = (float)other_to,
                  .other_lead = (float)(to - other_from)};
}

static void note(Zone *found, bool *any, const Zone *part) {
    if (*any)
        zone_include(found, part);
    else
        *found = *part;
    *any = true;
}

typedef struct {
    const SweepBlock *first, *second;
    Cell rows[BLOCK_CELLS + 1], columns[BLOCK_CELLS + 1];
    int row_count, column_count;
} BlockPair;

/* Only the first and the last touch of each row can widen the zone. */
static void search_apart(const Search *search, const BlockPair *pair) {
    Zone found = {0};
    bool any = false;
    for (const Cell *row = pair->rows; row < pair->rows + pair->row_count; row++) {
        int first = 0;
        int last = pair->column_count - 1;
        while (first <= last && !slabs_touch(&row->slab, &pair->columns[first].slab))
            first++;
        if (first > last)
            continue;
        while (last > first && !slabs_touch(&row->slab, &pair->columns[last].slab))
            last--;
        Zone part = cell_zone(pair->first, row->distance, pair->second, pair->columns[first].distance,
                              pair->columns[last].distance);
        note(&found, &any, &part);
    }
    if (any)
        add_zone(search, found);
}

static void search_chained(const Search *search, const BlockPair *pair) {
    Zone found[3] = {0};
    bool any[3] = {false};
    Body own = search->first->body;
    Body other = search->second->body;
    for (const Cell *row = pair->rows; row < pair->rows + pair->row_count; row++)
        for (const Cell *column = pair->columns; column < pair->columns + pair->column_count; column++) {
            bool is_behind = follows(search->ahead, row->distance, own, column->distance, other);
            bool is_ahead = follows(search->behind, column->distance, other, row->distance, own);
            if ((is_behind && !search->ahead.forks) || (is_ahead && !search->behind.forks))
                continue;
            if (!slabs_touch(&row->slab, &column->slab))
                continue;
            Zone part = cell_zone(pair->first, row->distance, pair->second, column->distance, column->distance);
            part.chain = (int8_t)(is_behind - is_ahead);
            note(&found[part.chain + 1], &any[part.chain + 1], &part);
        }
    for (int i = 0; i < COUNT_OF(found); i++)
        if (any[i])
            add_zone(search, found[i]);
}

static void search_blocks(const Search *search, const SweepBlock *first, const SweepBlock *second) {
    BlockPair pair;
    pair.first = first;
    pair.second = second;
    pair.row_count = cells_touching(search->first, first, &second->slab, pair.rows);
    if (pair.row_count == 0)
        return;
    pair.column_count = cells_touching(search->second, second, &first->slab, pair.columns);
    if (search->ahead.exists || search->behind.exists)
        search_chained(search, &pair);
    else
        search_apart(search, &pair);
}

void sweep_find_zones(const Sweep *first, const Sweep *second, Chain ahead, Chain behind, ZoneArray *zones) {
    Search search = {first, second, ahead, behind, zones, zones->count};
    array_each(own, &first->blocks) {
        if (!box_overlaps(own->bounds, second->bounds))
            continue;
        array_each(other, &second->blocks)
            if (box_overlaps(own->bounds, other->bounds) && slabs_touch(&own->slab, &other->slab))
                search_blocks(&search, own, other);
    }
}
