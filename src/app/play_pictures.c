/* Pictures and GIFs of the window, saved in the current folder. */
#include "app/play.h"

#include "base/clock.h"

#include <time.h>
#include <unistd.h>

#define SHORTEST_FILM_FRAME 0.05 /* s */
#define LONGEST_FILM 120.0       /* s */
#define WIDEST_FILM 1600.0       /* real pixels; a wider window is recorded at half its size */

static void choose_name(char path[NAME_MAX], const char *ending) {
    char stamp[sizeof "byway-20000101-000000"];
    struct tm local;
    strftime(stamp, sizeof stamp, "byway-%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    snprintf(path, NAME_MAX, "%s%s", stamp, ending);
    for (int number = 2; access(path, F_OK) == 0; number++)
        snprintf(path, NAME_MAX, "%s-%d%s", stamp, number, ending);
}

void play_save_picture(Play *play) {
    char path[NAME_MAX];
    choose_name(path, ".png");
    Error error;
    if (display_save(&play->display, path, &error))
        play_announce(play, "Saved %s", path);
    else
        play_announce(play, "No picture: %s", error.message);
}

static void end_recording(Play *play) {
    Recording *recording = &play->recording;
    Error error;
    if (film_finish(recording->film, clock_seconds() - recording->began, &error))
        play_announce(play, "Saved %s", recording->path);
    else
        play_announce(play, "No GIF: %s", error.message);
    recording->film = NULL;
    play->display.screen.recording = false;
}

static void begin_recording(Play *play, Vec2 size) {
    Recording *recording = &play->recording;
    *recording = (Recording){.began = clock_seconds(), .last_frame = -INFINITY, .size = size};
    choose_name(recording->path, ".gif");
    Error error;
    recording->film = film_begin(recording->path, &error);
    play->display.screen.recording = recording->film;
    if (!recording->film)
        play_announce(play, "No GIF: %s", error.message);
}

static bool add_frame(Play *play) {
    Recording *recording = &play->recording;
    double now = clock_seconds();
    if (now < recording->last_frame + SHORTEST_FILM_FRAME)
        return true;
    recording->last_frame = now;
    Image image = renderer_read(play->display.screen.renderer);
    if (image.width > WIDEST_FILM)
        image_halve(&image);
    return film_add(recording->film, image, now - recording->began, NULL);
}

/* A GIF has one size, so resizing the window ends it. */
void play_record(Play *play) {
    const Screen *screen = &play->display.screen;
    const Recording *recording = &play->recording;
    Vec2 size = vec2_scale(screen->camera.viewport, screen->camera.density);
    if (screen->recording && !recording->film)
        begin_recording(play, size);
    if (!recording->film)
        return;
    bool goes_on = screen->recording && !screen->requests.quit && vec2_distance(size, recording->size) < 0.5 &&
                   clock_seconds() < recording->began + LONGEST_FILM;
    if (!goes_on || !add_frame(play))
        end_recording(play);
}
