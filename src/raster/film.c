#include "raster/film.h"

#include "base/replace.h"
#include "base/vec2.h"
#include "raster/palette.h"

#include <errno.h>
#include <gif_lib.h>
#include <limits.h>

enum { UNCHANGED = MOST_PALETTE_COLOURS, COLOUR_BITS = 8, TICKS_PER_SECOND = 100, FEWEST_TICKS = 2 };

struct Film {
    char path[PATH_MAX];
    Draft *draft;
    GifFileType *gif;
    ColourCensus *census;
    Image shown, waiting; /* a frame is written once the next has told how long it lasts */
    long ticks;           /* written so far */
    Error failure;
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int count) {
    return (int)fwrite(bytes, 1, (size_t)count, draft_file(((Film *)gif->UserData)->draft));
}

Film *film_begin(const char *path, Error *error) {
    Film *film = NEW(Film);
    snprintf(film->path, sizeof film->path, "%s", path);
    film->draft = draft_open(path, error);
    film->gif = film->draft ? EGifOpen(film, write_bytes, NULL) : NULL;
    if (film->gif) {
        film->census = census_create();
        return film;
    }
    if (film->draft)
        error_set(error, "cannot write %s: %s", path, strerror(ENOMEM));
    draft_discard(film->draft);
    free(film);
    return NULL;
}

static bool write_header(GifFileType *gif, const Image *first) {
    static const char LOOPING[] = "NETSCAPE2.0";
    static const GifByteType FOR_EVER[] = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, first->width, first->height, COLOUR_BITS, 0, NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof LOOPING - 1, LOOPING) &&
           EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) && EGifPutExtensionTrailer(gif);
}

static bool has_changed(const Film *film, size_t pixel) {
    return !film->shown.pixels || memcmp(&film->shown.pixels[pixel], &film->waiting.pixels[pixel], sizeof(Colour)) != 0;
}

/* Counts the colours of the pixels that have changed, and gives the box round them, which is never empty. */
static Box survey_changes(Film *film) {
    Box changed = box_empty();
    census_clear(film->census);
    size_t pixel = 0;
    for (int y = 0; y < film->waiting.height; y++) {
        for (int x = 0; x < film->waiting.width; x++, pixel++) {
            if (!has_changed(film, pixel))
                continue;
            census_count(film->census, film->waiting.pixels[pixel]);
            changed = box_include(changed, (Vec2){x, y});
        }
    }
    return box_is_empty(changed) ? (Box){0} : changed;
}

static bool write_pixels(Film *film, int left, int top, int width, int height) {
    GifPixelType *row = NEW_MANY(GifPixelType, width);
    bool written = true;
    for (int y = top; y < top + height && written; y++) {
        size_t pixel = (size_t)y * (size_t)film->waiting.width + (size_t)left;
        for (int x = 0; x < width; x++, pixel++)
            row[x] = (GifPixelType)(has_changed(film, pixel) ? census_place(film->census, film->waiting.pixels[pixel])
                                                             : UNCHANGED);
        written = EGifPutLine(film->gif, row, width);
    }
    free(row);
    return written;
}

static bool write_frame(Film *film, int ticks) {
    Box changed = survey_changes(film);
    Colour palette[MOST_PALETTE_COLOURS];
    GifColorType colours[1 << COLOUR_BITS] = {0};
    for (int i = census_choose(film->census, palette) - 1; i >= 0; i--)
        colours[i] = (GifColorType){palette[i].red, palette[i].green, palette[i].blue};
    ColorMapObject map = {.ColorCount = COUNT_OF(colours), .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT, .DelayTime = ticks, .TransparentColor = UNCHANGED};
    GifByteType block[4];
    int size = (int)EGifGCBToExtension(&control, block);
    int left = (int)changed.low.x;
    int top = (int)changed.low.y;
    int width = (int)changed.high.x - left + 1;
    int height = (int)changed.high.y - top + 1;
    return EGifPutExtension(film->gif, GRAPHICS_EXT_FUNC_CODE, size, block) &&
           EGifPutImageDesc(film->gif, left, top, width, height, false, &map) &&
           write_pixels(film, left, top, width, height);
}

static void write_waiting(Film *film, double until) {
    if (!film->waiting.pixels || film->failure.message[0])
        return;
    int ticks = (int)clamp(round(until * TICKS_PER_SECOND) - (double)film->ticks, FEWEST_TICKS, UINT16_MAX);
    film->ticks += ticks;
    if (!((film->shown.pixels || write_header(film->gif, &film->waiting)) && write_frame(film, ticks)))
        error_set(&film->failure, "%s",
                  draft_is_sound(film->draft, NULL) ? GifErrorString(film->gif->Error) : strerror(errno));
    image_free(&film->shown);
    film->shown = film->waiting;
    film->waiting = (Image){0};
}

static bool is_sound(const Film *film, Error *error) {
    return !film->failure.message[0] || error_set(error, "cannot write %s: %s", film->path, film->failure.message);
}

bool film_add(Film *film, Image image, double seconds, Error *error) {
    write_waiting(film, seconds);
    if (film->shown.pixels && (image.width != film->shown.width || image.height != film->shown.height))
        error_set(&film->failure, "its frames differ in size");
    image_free(&film->waiting);
    film->waiting = image;
    return is_sound(film, error);
}

static void free_film(Film *film) {
    draft_discard(film->draft);
    image_free(&film->shown);
    image_free(&film->waiting);
    census_free(film->census);
    free(film);
}

bool film_finish(Film *film, double seconds, Error *error) {
    write_waiting(film, seconds);
    if (!film->shown.pixels && !film->failure.message[0])
        error_set(&film->failure, "it has no frames");
    EGifCloseFile(film->gif, NULL);
    bool sound = is_sound(film, error);
    if (sound) {
        sound = draft_keep(film->draft, KEEP_SURELY, error);
        film->draft = NULL;
    }
    free_film(film);
    return sound;
}

void film_abandon(Film *film) {
    EGifCloseFile(film->gif, NULL);
    free_film(film);
}
