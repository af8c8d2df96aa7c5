#include "map/sweep.h"

#include "map/cells.h"

#define MARGIN 0.07         /* m added all round a body */
#define BLOCK_TURN 0.45     /* rad */
#define FOLLOWING_SLACK 1.6 /* m beyond bumper to bumper at which two cells in a row may still seem to touch */
#define END_PLAY 0.05       /* m, so that one standing at the very end of its path is still in its zones */
#define ZONES_TOUCH 1.0F    /* m */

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

static void cut_into_cells(const Sweep *sweep, const SweepBlock *block, Cells *cells) {
    *cells = (Cells){.origin = block->slab.centre};
    if (block->first_slab >= 0) {
        for (int i = 0; i < block->cells; i++)
            cells_add(cells, &sweep->slabs.items[block->first_slab + i]);
        return;
    }
    Slab local = slab_around((Pose){{0, 0}, {1, 0}}, sweep->body, block->cell_length / 2, block->curvature);
    Pose pose = block->first;
    for (int i = 0; i < block->cells; i++) {
        Vec2 centre = vec2_add(pose.position, vec2_rotate(local.centre, pose.direction));
        cells_add(cells, &(Slab){centre, pose.direction, local.half_length, local.half_width});
        pose.position = vec2_add(pose.position, vec2_rotate(block->stride, pose.direction));
        pose.direction = vec2_rotate(pose.direction, block->spin);
    }
}

static double cell_distance(const SweepBlock *block, int cell) {
    return block->distance + cell * block->cell_length;
}

bool sweep_touches(const Sweep *sweep, const Slab *slab, Place *where) {
    *where = (Place){INFINITY, -INFINITY};
    array_each(block, &sweep->blocks) {
        if (!slabs_touch(&block->slab, slab))
            continue;
        Cells cells;
        cut_into_cells(sweep, block, &cells);
        CellSet touching = cells_touching(&cells, ALL_CELLS, slab);
        if (touching)
            *where = (Place){lesser(where->from, cell_distance(block, first_cell(touching))),
                             greater(where->to, cell_distance(block, last_cell(touching) + 1))};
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

/* Those that begin before the distance. */
static CellSet cells_before(const SweepBlock *block, double distance) {
    double count = clamp((distance - block->distance) / block->cell_length, 0, BLOCK_CELLS);
    return (1U << ((int)count + ((int)count < count))) - 1;
}

static CellSet cells_between(const SweepBlock *block, double from, double to) {
    return cells_before(block, to) & ~cells_before(block, from);
}

static double following_range(Body follower, Body leader) {
    return follower.front + leader.back + FOLLOWING_SLACK;
}

/* The other's cells that the first would merely be running into, from that distance. */
static CellSet cells_followed(const Search *search, const SweepBlock *other, double distance) {
    Chain chain = search->ahead;
    if (!chain.exists)
        return 0;
    double from = distance - chain.offset - CELL_LENGTH;
    double to = distance - chain.offset + following_range(search->first->body, search->second->body);
    return chain.before == chain.after ? cells_between(other, from, to)
                                       : cells_between(other, greater(from, chain.before), lesser(to, chain.after));
}

/* And those that would be running into it. */
static CellSet cells_following(const Search *search, const SweepBlock *other, double distance) {
    Chain chain = search->behind;
    if (!chain.exists || (chain.before != chain.after && (distance <= chain.before || distance >= chain.after)))
        return 0;
    double abreast = chain.offset + distance;
    return cells_between(other, abreast - following_range(search->second->body, search->first->body),
                         abreast + CELL_LENGTH);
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
    Cells rows, columns;
} BlockPair;

/* Sorts the columns that a row touches by their zone's `chain`, plus one. False if it touches none that matters. */
static bool sort_columns(const Search *search, const BlockPair *pair, int row, CellSet columns, CellSet by_chain[3]) {
    double distance = cell_distance(pair->first, row);
    CellSet followed = cells_followed(search, pair->second, distance);
    CellSet following = cells_following(search, pair->second, distance);
    columns &= ~(search->ahead.forks ? 0 : followed) & ~(search->behind.forks ? 0 : following);
    if (!columns)
        return false;
    Slab slab = cells_slab(&pair->rows, row);
    CellSet touching = cells_touching(&pair->columns, columns, &slab);
    by_chain[0] = touching & following & ~followed;
    by_chain[1] = touching & ~(following ^ followed);
    by_chain[2] = touching & followed & ~following;
    return touching;
}

static void search_cells(const Search *search, const BlockPair *pair, CellSet rows) {
    Zone found[3];
    bool any[3] = {false};
    /* Both are sifted alike, so that two rigs agree on their zones whichever of them asks. */
    CellSet columns = cells_touching(&pair->columns, ALL_CELLS, &pair->first->slab);
    for (; rows && columns; rows &= rows - 1) {
        CellSet by_chain[3];
        if (!sort_columns(search, pair, first_cell(rows), columns, by_chain))
            continue;
        double distance = cell_distance(pair->first, first_cell(rows));
        for (int i = 0; i < COUNT_OF(by_chain); i++) {
            if (!by_chain[i])
                continue;
            Zone part =
                cell_zone(pair->first, distance, pair->second, cell_distance(pair->second, first_cell(by_chain[i])),
                          cell_distance(pair->second, last_cell(by_chain[i])));
            part.chain = (int8_t)(i - 1);
            note(&found[i], &any[i], &part);
        }
    }
    for (int i = 0; i < COUNT_OF(found); i++)
        if (any[i])
            add_zone(search, found[i]);
}

static void search_block(const Search *search, const SweepBlock *own) {
    BlockPair pair;
    pair.first = NULL;
    array_each(other, &search->second->blocks) {
        if (!box_overlaps(own->bounds, other->bounds) || !slabs_touch(&own->slab, &other->slab))
            continue;
        if (!pair.first)
            cut_into_cells(search->first, own, &pair.rows);
        pair.first = own;
        pair.second = other;
        CellSet rows = cells_touching(&pair.rows, ALL_CELLS, &other->slab);
        if (!rows)
            continue;
        cut_into_cells(search->second, other, &pair.columns);
        search_cells(search, &pair, rows);
    }
}

void sweep_find_zones(const Sweep *first, const Sweep *second, Chain ahead, Chain behind, ZoneArray *zones) {
    Search search = {first, second, ahead, behind, zones, zones->count};
    array_each(own, &first->blocks)
        if (box_overlaps(own->bounds, second->bounds))
            search_block(&search, own);
}
