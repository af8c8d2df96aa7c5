#include "app/taping.h"

#include "sound/wav.h"

enum { FRAMES_PER_STEP = SAMPLE_RATE / 10 };

Taping taping_begin(Scripts *scripts, const Options *options, long steps, FILE *file) {
    Camera camera = {.pixels_per_metre = 1, .viewport = {options->size[0], options->size[1]}, .density = 1};
    Taping taping = {scripts, {.camera = camera, .share = 1, .speed = 1, .achieved_speed = 1}, mixer_create(), file};
    screen_aim(&taping.screen, scripts_world(scripts), options);
    scripts_set_mixer(scripts, taping.mixer);
    wav_write_header(file, steps * FRAMES_PER_STEP);
    return taping;
}

void taping_hear(Taping *taping) {
    Stereo frames[FRAMES_PER_STEP];
    screen_listen(&taping->screen, taping->scripts, STEP_SECONDS);
    mixer_render(taping->mixer, frames, FRAMES_PER_STEP);
    wav_write_frames(taping->file, frames, FRAMES_PER_STEP);
}

void taping_end(Taping *taping) {
    scripts_set_mixer(taping->scripts, NULL);
    mixer_free(taping->mixer);
    screen_free(&taping->screen);
}
