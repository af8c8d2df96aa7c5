#include "sim/cover_edits.h"

enum { MOST_EDITS = 100, MOST_TILES_TO_UNDO = MOST_COVER_TILES, MOST_TILE_VISITS = 8 * MOST_COVER_TILES };

static void edit_free(CoverEdit *edit) {
    tiles_free(&edit->paint);
    land_cover_free(&edit->land);
}

void cover_forget_edits(Cover *cover) {
    cover->forgotten += cover->done;
    array_each(edit, &cover->edits)
        edit_free(edit);
    array_free(&cover->edits);
    tiles_free(&cover->stroke);
    cover->done = 0;
}

static int tiles_to_undo(const Cover *cover) {
    int count = 0;
    array_each(edit, &cover->edits)
        count += edit->paint.all.count + edit->land.classes.count / (int)sizeof(Tile);
    return count;
}

static CoverEdit *begin_edit(Cover *cover, int map_edits) {
    tiles_free(&cover->stroke);
    while (cover->edits.count > cover->done)
        edit_free(&cover->edits.items[--cover->edits.count]);
    while (cover->edits.count >= MOST_EDITS || tiles_to_undo(cover) > MOST_TILES_TO_UNDO) {
        edit_free(&cover->edits.items[0]);
        array_remove(&cover->edits, 0);
        cover->forgotten++;
    }
    array_push(&cover->edits, (CoverEdit){.map_edits = map_edits});
    cover->done = cover->edits.count;
    return &array_last(&cover->edits);
}

static double feather_of(const Brush *brush) {
    return greater(brush->softness * brush->width / COVER_CELL, 1);
}

/* A stroke of one point has one piece, of no length. */
static void ends_of_piece(const BrushStroke *stroke, int piece, Vec2 *ends) {
    ends[0] = vec2_scale(stroke->points[piece], 1 / COVER_CELL);
    ends[1] = vec2_scale(stroke->points[piece + (stroke->count > 1)], 1 / COVER_CELL);
}

static void draw_piece(const BrushStroke *stroke, int piece, Tile *tile) {
    const Brush *brush = &stroke->brush;
    Canvas canvas = tile_canvas(tile);
    Vec2 ends[2];
    ends_of_piece(stroke, piece, ends);
    if (brush->line == BRUSH_WIDE)
        line_wide(&canvas, ends[0], ends[1], brush->width / COVER_CELL, feather_of(brush));
    else if (brush->line == BRUSH_WU && stroke->count > 1)
        line_wu(&canvas, ends[0], ends[1]);
    else
        line_bresenham(&canvas, ends[0], ends[1]);
}

/* The tiles that each piece visits, and then each of them once. */
typedef struct {
    TileKeys visits, distinct;
    IntArray piece_ends;
} Plan;

static bool plan_stroke(const Cover *cover, const BrushStroke *stroke, Plan *plan) {
    const Brush *brush = &stroke->brush;
    double reach = brush->line == BRUSH_WIDE ? (brush->width / COVER_CELL + feather_of(brush)) / 2 : 2;
    for (int piece = 0; piece < greater(stroke->count - 1, 1); piece++) {
        Vec2 ends[2];
        ends_of_piece(stroke, piece, ends);
        if (!tiles_near_line(ends[0], ends[1], reach, MOST_TILE_VISITS, &plan->visits))
            return false;
        array_push(&plan->piece_ends, plan->visits.count);
    }
    Table seen = {0};
    int fresh = 0;
    array_each(key, &plan->visits) {
        bool is_painted = tiles_find(&cover->paint, *key);
        if (table_get(&seen, tile_key_packed(*key)) != TABLE_MISSING || (brush->erases && !is_painted))
            continue;
        table_set(&seen, tile_key_packed(*key), 0);
        array_push(&plan->distinct, *key);
        fresh += !is_painted;
    }
    table_free(&seen);
    return cover->paint.all.count + fresh <= MOST_COVER_TILES;
}

/* The whole stroke so far is put on what was there before it. */
static void coat_tile(Cover *cover, CoverEdit *edit, const Brush *brush, TileKey key) {
    Tile *paint = tiles_find_or_add(&cover->paint, key);
    const Tile *before = tiles_find(&edit->paint, key);
    if (!before)
        before = memcpy(tiles_find_or_add(&edit->paint, key), paint, sizeof *paint);
    const Tile *coverage = tiles_find_or_add(&cover->stroke, key);
    for (int i = 0; i < TILE_CELLS; i++) {
        int weight = (int)lrint(brush->strength * SPLAT_WHOLE * coverage->cells[i] / FULLY_COVERED);
        paint->cells[i] = brush->erases ? splat_thinned(before->cells[i], SPLAT_WHOLE - weight)
                                        : splat_over(splat_of(brush->layer, weight), before->cells[i]);
    }
}

static void carry_out(Cover *cover, const BrushStroke *stroke, const Plan *plan) {
    bool continues = stroke->continues && cover->stroke.all.count > 0 &&
                     cover->stroke.all.count + plan->distinct.count <= MOST_COVER_TILES;
    CoverEdit *edit = continues ? &array_last(&cover->edits) : begin_edit(cover, stroke->map_edits);
    array_each(key, &plan->distinct)
        tiles_find_or_add(&cover->stroke, *key);
    for (int visit = 0, piece = 0; visit < plan->visits.count; visit++) {
        while (visit >= plan->piece_ends.items[piece])
            piece++;
        Tile *tile = tiles_find(&cover->stroke, plan->visits.items[visit]);
        if (tile)
            draw_piece(stroke, piece, tile);
    }
    Box changed = box_empty();
    array_each(key, &plan->distinct) {
        coat_tile(cover, edit, &stroke->brush, *key);
        changed = box_union(changed, cover_tile_bounds(*key));
    }
    tiles_prune_changed(&cover->paint, &plan->distinct);
    cover_note_change(cover, changed);
}

int cover_paint(Cover *cover, const BrushStroke *stroke, Error *error) {
    Plan plan = {0};
    bool fits = plan_stroke(cover, stroke, &plan);
    if (!fits)
        error_set(error, "no more than 4 square kilometres of ground can be painted");
    else if (plan.distinct.count > 0)
        carry_out(cover, stroke, &plan);
    else if (!stroke->continues)
        tiles_free(&cover->stroke);
    int work = plan.visits.count + plan.distinct.count;
    array_free(&plan.visits);
    array_free(&plan.distinct);
    array_free(&plan.piece_ends);
    return fits ? work : -1;
}

static const CoverEdit *swap(Cover *cover, CoverEdit *edit) {
    Box changed = box_empty();
    tiles_free(&cover->stroke);
    array_each(other, &edit->paint.all) {
        Tile *tile = tiles_find_or_add(&cover->paint, (*other)->key);
        Tile held = *tile;
        *tile = **other;
        **other = held;
        changed = box_union(changed, cover_tile_bounds(tile->key));
    }
    tiles_prune(&cover->paint);
    if (edit->is_import) {
        LandCover held = cover->land;
        cover->land = edit->land;
        edit->land = held;
        changed = box_union(land_cover_bounds(&held), land_cover_bounds(&cover->land));
    }
    cover_note_change(cover, changed);
    return edit;
}

void cover_replace_land(Cover *cover, const LandCover *land, int map_edits) {
    CoverEdit *edit = begin_edit(cover, map_edits);
    edit->is_import = true;
    edit->land = *land;
    swap(cover, edit);
}

const CoverEdit *cover_undo(Cover *cover) {
    return cover->done > 0 ? swap(cover, &cover->edits.items[--cover->done]) : NULL;
}

const CoverEdit *cover_redo(Cover *cover) {
    return cover->done < cover->edits.count ? swap(cover, &cover->edits.items[cover->done++]) : NULL;
}
