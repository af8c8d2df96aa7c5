/* What the interface's scripts see of a window or a picture, and what they may ask of it. It outlives reloads and
 * worlds. A scenario test has one too, with no window and no renderer. */
#pragma once

#include "api/scripts.h"
#include "base/texts.h"
#include "platform/preferences.h"
#include "platform/window.h"
#include "render/scene.h"
#include "render/text.h"
#include "sim/observer.h"

#include <limits.h>

/* A text or a named control, by which a test finds it. */
typedef struct {
    Box box;
    char *text;
} Label;

/* Colour on the streets, beneath their traffic. The next one is painted over a few frames while this one is shown. */
typedef struct {
    Mesh levels[DEEPEST_LEVEL + 1], draft[DEEPEST_LEVEL + 1];
    uint64_t subject, state; /* digests of what it shows, and of the figures, map and zoom of the latest draft */
    Box covered;
    int next_track; /* 0 when the draft is finished */
    bool wanted;    /* in this frame */
} Underlay;

/* A bundled world in the gallery. Its index is its slot in the picture atlas. */
typedef struct {
    char name[NAME_MAX];
    char title[NAME_MAX];
    char about[ERROR_LENGTH / 4];
    enum { POSTCARD_UNSEEN, POSTCARD_WANTED, POSTCARD_READY, POSTCARD_FAILED } state;
} Postcard;

/* Whoever owns the window carries these out, and clears them. */
typedef struct {
    int steps;
    bool picture, quit, restart, full_screen;
    char world[PATH_MAX], mod[PATH_MAX]; /* to open, and to add; empty for none */
} ScreenRequests;

typedef struct {
    bool frames; /* PNG files, and not a GIF */
    bool plain;  /* with only as much of the interface as suits a picture */
} RecordingStyle;

typedef struct Screen {
    Renderer *renderer;
    Window *window;
    const Scene *scene;
    Mesh canvas;                     /* what the widgets have drawn in this frame */
    Mesh beneath[DEEPEST_LEVEL + 1]; /* likewise, but under the vehicles of each level */
    Underlay underlay;
    FlockGuides flock_guides;           /* wanted in this frame */
    Night night;                        /* likewise */
    FluidLook fluid_looks[MOST_FLUIDS]; /* that they have asked for */
    Camera camera;
    Entity followed;
    double share;     /* of the last step that is shown */
    bool interactive; /* false in a picture, where nobody can press a key */
    bool paused, recording;
    RecordingStyle recording_style;
    double speed;          /* simulated seconds to a real one */
    double achieved_speed; /* lately; less than `speed` when the machine cannot keep up */
    double frame_seconds;  /* of work in a frame, lately */
    Error problem;         /* what is wrong with the scripts or the shaders; empty for nothing */
    Error notice;          /* what has just happened; likewise */
    double progress;       /* of the long work that the notice tells of, up to 1; 0 for none */
    ScreenRequests requests;
    Preferences preferences;
    Observer *observer;
    ARRAY(Postcard) postcards;
    TextArray offered;     /* the paths that the user has picked or dropped */
    struct Picker *picker; /* while a file is being picked */
    bool is_acting;        /* the widgets are answering a click, a key or the like */
    /* While the widgets draw. */
    bool unseen; /* only so that they can answer an input: no shape is made */
    bool again;  /* they have asked to start over */
    Vec2Array points;
    JunctionRows rows;
    /* Where there is no window. */
    Font *fonts[WEIGHT_COUNT];
    ARRAY(Label) labels;
    char *clipboard;
} Screen;

/* Leaves the renderer, the scene and the window alone. */
void screen_free(Screen *screen);
/* Drops all that belongs to the scripts or their world, before others take their place. */
void screen_forget_world(Screen *screen);

/* Gives new scripts the names, numbers and booleans that the old ones have in `view.memory`. */
void screen_copy_memory(Scripts *to, Scripts *from);

/* Each calls the widgets in their order. One that fails is reported and switched off until the next reload. */
void screen_update(Screen *screen, Scripts *scripts, double seconds);
/* After each step. It calls them only once in a simulated second. */
void screen_sample(Screen *screen, Scripts *scripts);
/* Has the scripts' mixer hear the world from the camera. They must have one. */
void screen_listen(Screen *screen, Scripts *scripts, double seconds);
/* Moves the camera with whatever it follows, and fills the canvas and the underlay for the next frame. */
void screen_draw(Screen *screen, Scripts *scripts);
/* From the topmost widget down, until one takes it. They then draw unseen, so that however many inputs come in one
 * frame, each meets the interface as the last one left it. */
void screen_give_input(Screen *screen, Scripts *scripts, const Input *input);

/* Shows all of the map that is driven on. */
void screen_fit(Screen *screen, const Map *map);
/* Puts a file first among the recent ones. */
void screen_note_recent(Screen *screen, const char *path);
