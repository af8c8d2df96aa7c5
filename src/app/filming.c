#include "app/filming.h"

#include "raster/film.h"
#include "raster/frames.h"

#define FILMED_SECONDS 20.0

struct Filming {
    Display display;
    Film *film; /* NULL when there is no GIF */
    Frames frames;
    long frame; /* negative until the filmed part begins */
};

Filming *filming_begin(Scripts *scripts, const Options *options, const char *root, long steps, Error *error) {
    Filming *filming = NEW(Filming);
    filming->frame = steps > steps_in(FILMED_SECONDS) ? steps_in(FILMED_SECONDS) - steps : 0;
    bool sound = display_open(&filming->display, scripts, options, root, error) &&
                 (!options->frames || frames_begin(&filming->frames, options->frames, error));
    if (sound && options->gif)
        filming->film = film_begin(options->gif, error);
    if (options->gif ? filming->film != NULL : sound)
        return filming;
    display_close(&filming->display);
    free(filming);
    return NULL;
}

bool filming_see(Filming *filming, Error *error) {
    long frame = filming->frame++;
    Image image;
    screen_sample(&filming->display.screen, filming->display.scripts);
    if (frame < 0)
        return true;
    bool sound = display_capture(&filming->display, &image, error) &&
                 (!filming->frames.folder[0] || frames_add(&filming->frames, &image, error));
    if (sound && filming->film)
        return film_add(filming->film, image, (double)frame * STEP_SECONDS, error);
    image_free(&image);
    return sound;
}

void filming_abandon(Filming *filming) {
    if (filming->film)
        film_abandon(filming->film);
    filming->film = NULL;
    filming_finish(filming, NULL);
}

bool filming_finish(Filming *filming, Error *error) {
    bool written = !filming->film || film_finish(filming->film, (double)filming->frame * STEP_SECONDS, error);
    display_close(&filming->display);
    free(filming);
    return written;
}
