#include "app/filming.h"

#include "raster/film.h"

#define FILMED_SECONDS 20.0

struct Filming {
    Display display;
    Film *film;
    long frame; /* negative until the filmed part begins */
};

Filming *filming_begin(Scripts *scripts, const Options *options, const char *root, long steps, Error *error) {
    Filming *filming = NEW(Filming);
    filming->frame = steps > steps_in(FILMED_SECONDS) ? steps_in(FILMED_SECONDS) - steps : 0;
    if (display_open(&filming->display, scripts, options, root, error))
        filming->film = film_begin(options->gif, error);
    if (filming->film)
        return filming;
    display_close(&filming->display);
    free(filming);
    return NULL;
}

bool filming_see(Filming *filming, Error *error) {
    long frame = filming->frame++;
    Image image;
    screen_sample(&filming->display.screen, filming->display.scripts);
    return frame < 0 || (display_capture(&filming->display, &image, error) &&
                         film_add(filming->film, image, (double)frame * STEP_SECONDS, error));
}

bool filming_finish(Filming *filming, Error *error) {
    bool written = film_finish(filming->film, (double)filming->frame * STEP_SECONDS, error);
    display_close(&filming->display);
    free(filming);
    return written;
}
