/* When the window's world takes its steps. Those that do not fit in a frame are dropped, and one that is too long for
 * a frame is spread over several: the world slows down, and the camera and the interface do not. */
#include "app/play.h"

#include "base/clock.h"

#define STEPPING_BUDGET 0.01 /* s in a frame, or as long as drawing takes */
#define SMOOTHING_SECONDS 0.5

void play_smooth(double *average, double value, double seconds) {
    *average += (value - *average) * lesser(seconds / SMOOTHING_SECONDS, 1);
}

static double stepping_budget(const Play *play) {
    return greater(STEPPING_BUDGET, play->drawing_seconds);
}

static void take_step(void *context) {
    Play *play = context;
    display_step_world(&play->display, play->pace.is_shown);
}

/* False if it had to be halted. */
static bool step(Play *play, bool is_shown) {
    Pace *pace = &play->pace;
    pace->is_shown = is_shown || pace->was_halted;
    stepper_begin(pace->stepper, take_step, play);
    pace->was_halted = !stepper_run(pace->stepper, clock_seconds() + stepping_budget(play));
    pace->is_unseen = pace->was_halted;
    screen_sample(&play->display.screen, play->scripts);
    return !pace->was_halted;
}

/* Some things are drawn afresh only between steps, so a halted step is followed by a frame with none. */
static bool go_on_with_step(Play *play) {
    Pace *pace = &play->pace;
    if (!pace->is_unseen)
        return false;
    pace->is_unseen = !stepper_run(pace->stepper, clock_seconds() + STEPPING_BUDGET);
    screen_sample(&play->display.screen, play->scripts);
    return true;
}

static void run_world(Play *play, double seconds) {
    Screen *screen = &play->display.screen;
    double deadline = clock_seconds() + stepping_budget(play);
    double shown = -screen->share;
    screen->share += lesser(seconds, LONGEST_FRAME) * screen->speed / STEP_SECONDS;
    bool has_time = !go_on_with_step(play);
    while (has_time && screen->share > 1) {
        has_time = step(play, screen->share <= 2) && clock_seconds() < deadline;
        screen->share--;
        shown++;
    }
    screen->share = lesser(screen->share, 1);
    play_smooth(&screen->achieved_speed, (shown + screen->share) * STEP_SECONDS / seconds, seconds);
}

/* A paused picture comes to rest on a whole step. */
static void hold_world(Play *play, double seconds) {
    Screen *screen = &play->display.screen;
    for (bool has_time = !go_on_with_step(play); has_time && screen->requests.steps > 0; screen->requests.steps--) {
        has_time = step(play, true);
        screen->share = 0;
    }
    screen->share = lesser(screen->share + seconds / STEP_SECONDS, 1);
}

void play_keep_pace(Play *play, double seconds) {
    if (play->display.screen.paused)
        hold_world(play, seconds);
    else
        run_world(play, seconds);
}
