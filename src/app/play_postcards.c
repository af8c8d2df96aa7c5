/* The gallery's pictures of the bundled worlds. Each world takes up to seconds to open and fill, so that is done beside
 * the window, which only draws it. */
#include "app/play.h"

#include "render/pictures.h"

#define POSTCARD_SECONDS 20.0 /* for which its world runs first */
#define POSTCARD_WIDTH 430.0  /* m at most, so that streets show */

static void prepare_world(void *context) {
    Sitting *sitting = context;
    Error error;
    Scripts *scripts =
        scripts_create(&(ScriptsDef){.root = sitting->root, .safe = true, .quiet = true, .seed = 1}, &error);
    if (!scripts)
        return;
    if (!scripts_open(scripts, sitting->postcard.name, &error)) {
        scripts_free(scripts);
        return;
    }
    for (long step = 0; step < steps_in(POSTCARD_SECONDS) && !relay_is_wanted(sitting->relay); step++)
        world_step(scripts_world(scripts));
    sitting->scripts = scripts;
}

static bool draw_postcard(Renderer *renderer, Scripts *scripts, int slot) {
    World *world = scripts_world(scripts);
    Screen framing = {.camera = {.pixels_per_metre = 1, .viewport = {PICTURE_WIDTH, PICTURE_HEIGHT}, .density = 1}};
    screen_aim_at_world(&framing, world);
    framing.camera.pixels_per_metre = greater(framing.camera.pixels_per_metre, PICTURE_WIDTH / POSTCARD_WIDTH);
    Scene *scene = scene_create(renderer, world);
    Looks looks = scripts_make_looks(scripts);
    scene_set_looks(scene, &looks);
    bool drawn = scene_draw(scene, &framing.camera, (SceneMoment){.share = 1, .budget_seconds = INFINITY}, NULL);
    if (drawn) {
        renderer_end(renderer);
        Image image = renderer_read(renderer);
        picture_set(renderer, slot, &image);
        image_free(&image);
    }
    scene_destroy(scene);
    return drawn;
}

static void begin_next(Sitting *sitting, const Screen *screen, const char *root) {
    int slot = 0;
    while (slot < screen->postcards.count && screen->postcards.items[slot].state != POSTCARD_WANTED)
        slot++;
    if (slot == screen->postcards.count)
        return;
    *sitting = (Sitting){relay_create(1), root, slot, .postcard = screen->postcards.items[slot]};
    relay_begin(sitting->relay, prepare_world, sitting);
    relay_resume(sitting->relay);
}

static void finish(Sitting *sitting, Screen *screen) {
    Postcard *postcard = &screen->postcards.items[sitting->slot];
    bool made = sitting->scripts && draw_postcard(screen->renderer, sitting->scripts, sitting->slot);
    postcard->state = made ? POSTCARD_READY : POSTCARD_FAILED;
    if (made && scripts_world(sitting->scripts)->title)
        snprintf(postcard->title, sizeof postcard->title, "%s", scripts_world(sitting->scripts)->title);
    sitting_end(sitting);
}

void play_make_postcards(Play *play) {
    if (!play->sitting.relay)
        begin_next(&play->sitting, &play->display.screen, play->root);
    else if (relay_is_done(play->sitting.relay))
        finish(&play->sitting, &play->display.screen);
}

void sitting_end(Sitting *sitting) {
    if (!sitting->relay)
        return;
    relay_halt(sitting->relay);
    relay_free(sitting->relay);
    if (sitting->scripts)
        scripts_free(sitting->scripts);
    *sitting = (Sitting){0};
}
