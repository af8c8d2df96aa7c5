/* The frames of a window that runs at 60 a second and in real time: all that the processor does for them, with the
 * interface and the uploads to GL, and apart from that the steps that fall between them. */
#include "app/bench.h"

enum { STEPS = 100, FRAMES_PER_STEP = 6 };

static int vehicles_in_view(const Bench *bench) {
    Box view = camera_visible(&bench->display.screen.camera);
    int count = 0;
    ecs_each(Vehicle, vehicle, scripts_world(bench->scripts)->traffic->vehicles)
        count += box_contains(view, vehicle_placement(vehicle).pose.position);
    return count;
}

bool bench_frames(Bench *bench, Error *error) {
    Screen *screen = &bench->display.screen;
    Timings frames = {0};
    Timings steps = {0};
    int draw_calls = 0;
    bool sound = true;
    for (int step = 0; step < STEPS && sound; step++) {
        double began = bench_clock();
        display_step(&bench->display, true);
        array_push(&steps, bench_clock() - began);
        for (int frame = 1; frame <= FRAMES_PER_STEP && sound; frame++) {
            began = bench_clock();
            screen->share = (double)frame / FRAMES_PER_STEP;
            screen_update(screen, bench->scripts, STEP_SECONDS / FRAMES_PER_STEP);
            sound = display_draw(&bench->display, INFINITY, error);
            array_push(&frames, bench_clock() - began);
            draw_calls = (int)greater(draw_calls, renderer_statistics(screen->renderer).draw_calls);
        }
    }
    bench_print(bench, "vehicles_in_view", "Vehicles in view", vehicles_in_view(bench), "");
    bench_print_timings(bench, "frame", "A frame before GL draws it", &frames);
    bench_print(bench, "draw_calls", "Draw calls in a frame, at most", draw_calls, "");
    bench_print_timings(bench, "step", "A step, with its poses and figures", &steps);
    return sound;
}
