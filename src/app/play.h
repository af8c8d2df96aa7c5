/* What the parts of `byway play` share. */
#pragma once

#include "api/stepper.h"
#include "app/app.h"
#include "app/display.h"
#include "app/session.h"
#include "base/relay.h"
#include "platform/speaker.h"
#include "raster/film.h"
#include "raster/frames.h"

#define LONGEST_FRAME 0.25 /* s; the world does not make up for more lost time than this */

/* A film of the window that is being made. */
typedef struct {
    bool running;
    RecordingStyle style;
    Film *film; /* NULL unless it is a GIF */
    Frames frames;
    char path[NAME_MAX];
    double began, last_frame;
    Vec2 size; /* of the window, in real pixels */
} Recording;

/* How a world was opened. Its options point into its own texts, and into the command line. */
typedef struct {
    Options options;
    ARRAY(char *) texts;
} Opening;

/* The gallery's next picture, whose world is being opened and run on another thread. */
typedef struct {
    Relay *relay; /* NULL while there is none */
    const char *root;
    int slot;
    Postcard postcard;
    Scripts *scripts; /* once the thread is done; NULL if it failed */
} Sitting;

typedef struct {
    Stepper *stepper;
    bool is_shown;   /* the picture moves smoothly through the latest step */
    bool was_halted; /* likewise of that step */
    bool is_unseen;  /* it was halted, and no frame has been drawn since it ended */
} Pace;

typedef struct {
    const char *root;
    Opening opening;
    Scripts *scripts;
    Session *session;
    Pace pace;
    Display display;
    Watcher *watcher;
    Mixer *mixer;
    Speaker *speaker; /* NULL with no device */
    Recording recording;
    Sitting sitting;
    double drawing_seconds;
    double last_input, notice_ends;
    int errors_seen;
    Error script_problem, shader_problem;
    double base_scale, scale; /* as the window opened, and with the player's preference */
    int samples;
    char save_path[PATH_MAX]; /* as last put among the recent files */
} Play;

bool play_show_frame(Play *play, double painting_budget, Error *error);

/* play_reloading.c */
/* Shows a line for a few seconds, and prints it. */
void play_announce(Play *play, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Reloads the scripts. A failure is shown, with its traceback, until the next reload. */
bool play_reload(Play *play);
void play_reload_if_needed(Play *play);
/* Puts the latest error and notice on the screen. */
void play_refresh_messages(Play *play);

/* play_pace.c */
/* Takes the steps that are due after so many seconds, or as much of them as fits in a frame. */
void play_keep_pace(Play *play, double seconds);
/* Moves a running average towards a value that has held for so many seconds. */
void play_smooth(double *average, double value, double seconds);

/* play_worlds.c */
/* Copies the lists. */
Opening opening_create(const Options *options);
void opening_free(Opening *opening);
/* Takes the scripts, which the opening gave, in place of any before them. */
void play_take_world(Play *play, Scripts *scripts, const Opening *opening);
/* Opens the world or adds the mod that the interface has asked for, if any. */
void play_follow_requests(Play *play);

/* play_postcards.c */
/* In each frame: begins or finishes the next picture that the gallery is waiting for, if any. */
void play_make_postcards(Play *play);
void sitting_end(Sitting *sitting);

/* play_pictures.c */
void play_save_picture(Play *play);
/* After each frame: starts, continues or ends the recording, as the interface has asked. */
void play_record(Play *play);
