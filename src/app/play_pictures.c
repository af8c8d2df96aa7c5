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
    if (!recording->film)
        play_announce(play, "Saved %d frames in %s", recording->frames.count, recording->path);
    else if (film_finish(recording->film, clock_seconds() - recording->began, &error))
        play_announce(play, "Saved %s", recording->path);
    else
        play_announce(play, "No GIF: %s", error.message);
    *recording = (Recording){0};
    play->display.screen.recording = false;
}

static void begin_recording(Play *play, Vec2 size) {
    Recording *recording = &play->recording;
    RecordingStyle style = play->display.screen.recording_style;
    *recording = (Recording){.style = style, .began = clock_seconds(), .last_frame = -INFINITY, .size = size};
    choose_name(recording->path, style.frames ? "" : ".gif");
    Error error;
    recording->film = style.frames ? NULL : film_begin(recording->path, &error);
    recording->running = style.frames ? frames_begin(&recording->frames, recording->path, &error) : !!recording->film;
    play->display.screen.recording = recording->running;
    if (!recording->running)
        play_announce(play, "No %s: %s", style.frames ? "frames" : "GIF", error.message);
}

/* A GIF tells of its own failure when it is finished. */
static bool add_frame(Play *play, Error *error) {
    Recording *recording = &play->recording;
    double now = clock_seconds();
    if (now < recording->last_frame + SHORTEST_FILM_FRAME)
        return true;
    recording->last_frame = now;
    Image image;
    if (!recording->style.plain)
        image = renderer_read(play->display.screen.renderer);
    else if (!display_capture(&play->display, &image, error))
        return false;
    if (image.width > WIDEST_FILM)
        image_halve(&image);
    if (recording->film)
        return film_add(recording->film, image, now - recording->began, NULL);
    bool added = frames_add(&recording->frames, &image, error);
    image_free(&image);
    return added;
}

/* A film has one size, so resizing the window ends it. */
void play_record(Play *play) {
    const Screen *screen = &play->display.screen;
    const Recording *recording = &play->recording;
    Vec2 size = vec2_scale(screen->camera.viewport, screen->camera.density);
    if (screen->recording && !recording->running)
        begin_recording(play, size);
    if (!recording->running)
        return;
    bool goes_on = screen->recording && !screen->requests.quit && vec2_distance(size, recording->size) < 0.5 &&
                   clock_seconds() < recording->began + LONGEST_FILM;
    Error error = {0};
    if (!goes_on || !add_frame(play, &error))
        end_recording(play);
    if (error.message[0])
        play_announce(play, "The recording has stopped: %s", error.message);
}
