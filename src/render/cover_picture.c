#include "render/cover_picture.h"

#include "base/clock.h"
#include "render/renderer_state.h"

#define SMALLEST_CELL 1.6 /* logical pixels */

enum { PAGE_SIDE = 128, PAGE_CELLS = PAGE_SIDE * PAGE_SIDE, COVER_UNIT = 2 };
/* Blocks that are all grass are not drawn, which a software driver is glad of. */
enum { BLOCK_SIDE = 8, BLOCKS_ACROSS = PAGE_SIDE / BLOCK_SIDE };

typedef struct {
    CoverRegion region; /* has no width until it is composed */
    bool is_stale;
    bool shows[BLOCKS_ACROSS][BLOCKS_ACROSS];
} Page;

typedef struct {
    int left, bottom, right, top; /* inclusive */
    int level;
} PageRange;

struct CoverPicture {
    Renderer *renderer;
    const World *world;
    GLuint texture;
    int columns, rows; /* of pages in it */
    Page *pages;
    int next; /* of those, to be refreshed, so that all have their turn */
    long change_count;
    int map_revision;
    Mesh quads;
    Splat cells[PAGE_CELLS];
};

CoverPicture *cover_picture_create(Renderer *renderer, const World *world) {
    CoverPicture *picture = NEW(CoverPicture);
    picture->renderer = renderer;
    picture->world = world;
    glGenTextures(1, &picture->texture);
    return picture;
}

void cover_picture_destroy(CoverPicture *picture) {
    glDeleteTextures(1, &picture->texture);
    mesh_free(&picture->quads);
    free(picture->pages);
    free(picture);
}

static void fit_texture(CoverPicture *picture, Vec2 viewport) {
    int columns = (int)(viewport.x / (SMALLEST_CELL * PAGE_SIDE)) + 3;
    int rows = (int)(viewport.y / (SMALLEST_CELL * PAGE_SIDE)) + 3;
    if (columns == picture->columns && rows == picture->rows)
        return;
    picture->columns = columns;
    picture->rows = rows;
    free(picture->pages);
    picture->pages = NEW_MANY(Page, columns * rows);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, columns * PAGE_SIDE, rows * PAGE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

/* With a cell to spare all round, for the blending between cells. */
static PageRange pages_in_view(const Camera *camera) {
    int level = (int)clamp(ceil(log2(SMALLEST_CELL / (COVER_CELL * camera->pixels_per_metre))), 0, COARSEST_COVER);
    Box view = box_grow(camera_visible(camera), cover_cell_size(level));
    double side = PAGE_SIDE * cover_cell_size(level);
    double most = ceil(2 * MAP_EXTENT / side);
    return (PageRange){
        (int)clamp(floor(view.low.x / side), -most, most), (int)clamp(floor(view.low.y / side), -most, most),
        (int)clamp(floor(view.high.x / side), -most, most), (int)clamp(floor(view.high.y / side), -most, most), level};
}

static void follow_changes(CoverPicture *picture) {
    const Cover *cover = &picture->world->cover;
    bool is_all_stale = picture->map_revision != picture->world->map->revision ||
                        cover->change_count - picture->change_count > REMEMBERED_CHANGES;
    for (Page *page = picture->pages; page < picture->pages + picture->columns * picture->rows; page++) {
        Box bounds = cover_region_bounds(page->region);
        page->is_stale |= is_all_stale;
        for (long change = picture->change_count; change < cover->change_count && !page->is_stale; change++)
            page->is_stale = box_overlaps(cover->changes[change % REMEMBERED_CHANGES], bounds);
    }
    picture->change_count = cover->change_count;
    picture->map_revision = picture->world->map->revision;
}

static int wrapped(int index, int count) {
    return (index % count + count) % count;
}

static Page *page_at(const CoverPicture *picture, int column, int row) {
    return &picture->pages[wrapped(row, picture->rows) * picture->columns + wrapped(column, picture->columns)];
}

/* A cell is blended with its neighbours, which may be in the next block. */
static void show_round(Page *page, int column, int row) {
    const int columns[] = {column - (column > 0), column + (column < PAGE_SIDE - 1)};
    const int rows[] = {row - (row > 0), row + (row < PAGE_SIDE - 1)};
    for (int corner = 0; corner < 4; corner++)
        page->shows[rows[corner / 2] / BLOCK_SIDE][columns[corner % 2] / BLOCK_SIDE] = true;
}

static void compose(CoverPicture *picture, Page *page) {
    cover_compose(&picture->world->cover, picture->world->map, page->region, picture->cells);
    page->is_stale = false;
    memset(page->shows, 0, sizeof page->shows);
    for (int i = 0; i < PAGE_CELLS; i++)
        if (picture->cells[i] != splat_of(COVER_GRASS, SPLAT_WHOLE))
            show_round(page, i % PAGE_SIDE, i / PAGE_SIDE);
    int slot = (int)(page - picture->pages);
    glTexSubImage2D(GL_TEXTURE_2D, 0, slot % picture->columns * PAGE_SIDE, slot / picture->columns * PAGE_SIDE,
                    PAGE_SIDE, PAGE_SIDE, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, picture->cells);
}

static void compose_missing(CoverPicture *picture, PageRange range) {
    for (int row = range.bottom; row <= range.top; row++)
        for (int column = range.left; column <= range.right; column++) {
            CoverRegion region = {range.level, column * PAGE_SIDE, row * PAGE_SIDE, PAGE_SIDE, PAGE_SIDE};
            Page *page = page_at(picture, column, row);
            if (memcmp(&page->region, &region, sizeof region) == 0)
                continue;
            page->region = region;
            compose(picture, page);
        }
}

static void compose_stale(CoverPicture *picture, PageRange range, double budget_seconds) {
    double deadline = clock_seconds() + budget_seconds;
    int across = range.right - range.left + 1;
    int count = across * (range.top - range.bottom + 1);
    for (int i = 0; i < count; i++) {
        picture->next = (picture->next + 1) % count;
        Page *page = page_at(picture, range.left + picture->next % across, range.bottom + picture->next / across);
        if (!page->is_stale)
            continue;
        compose(picture, page);
        if (clock_seconds() >= deadline)
            return;
    }
}

static int add_vertex(CoverPicture *picture, const Page *page, int column, int row) {
    int slot = (int)(page - picture->pages);
    int slot_row = slot / picture->columns;
    Vec2 texel = {slot % picture->columns * PAGE_SIDE + column, slot_row * PAGE_SIDE + row};
    Vec2 cell = {page->region.column + column, page->region.row + row};
    return mesh_vertex(&picture->quads, vec2_scale(cell, cover_cell_size(page->region.level)), texel, (Ink){0});
}

/* A quad for each run of blocks. */
static void add_quads(CoverPicture *picture, const Page *page) {
    for (int row = 0; row < BLOCKS_ACROSS; row++)
        for (int start = 0, end = 0; start < BLOCKS_ACROSS; start = ++end) {
            while (end < BLOCKS_ACROSS && page->shows[row][end])
                end++;
            int corners[4];
            for (int i = 0; i < COUNT_OF(corners) && end > start; i++)
                corners[i] = add_vertex(picture, page, (i % 2 ? end : start) * BLOCK_SIDE, (row + i / 2) * BLOCK_SIDE);
            if (end > start)
                mesh_quad(&picture->quads, corners[0], corners[1], corners[3], corners[2]);
        }
}

static void use_program(const Renderer *renderer, const Palette *palette) {
    GLuint program = renderer->shaders.programs[PROGRAM_COVER];
    GLfloat colours[COUNT_OF(palette->cover)][3];
    for (int i = 0; i < COUNT_OF(palette->cover); i++) {
        Colour colour = palette->cover[i].colour;
        colours[i][0] = (float)colour.red / UINT8_MAX;
        colours[i][1] = (float)colour.green / UINT8_MAX;
        colours[i][2] = (float)colour.blue / UINT8_MAX;
    }
    renderer_use_world_program(renderer, program);
    shader_set_vec2(program, "pattern_centre", renderer_pattern_centre(renderer));
    glUniform3fv(glGetUniformLocation(program, "colours"), COUNT_OF(colours), colours[0]);
    glUniform1i(glGetUniformLocation(program, "splats"), COVER_UNIT);
}

void cover_picture_draw(CoverPicture *picture, const Palette *palette, double budget_seconds) {
    const Camera *camera = &picture->renderer->camera;
    PageRange range = pages_in_view(camera);
    glActiveTexture(GL_TEXTURE0 + COVER_UNIT);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    fit_texture(picture, camera->viewport);
    follow_changes(picture);
    compose_missing(picture, range);
    compose_stale(picture, range, budget_seconds);
    glActiveTexture(GL_TEXTURE0);
    mesh_clear(&picture->quads);
    picture->quads.origin = camera->centre;
    for (int row = range.bottom; row <= range.top; row++)
        for (int column = range.left; column <= range.right; column++)
            add_quads(picture, page_at(picture, column, row));
    use_program(picture->renderer, palette);
    renderer_draw_mesh(picture->renderer, &picture->quads);
}
