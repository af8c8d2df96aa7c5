/* The named scenes of `byway bench`: bundled worlds, set up as the figures in the manual were measured. */
#include "app/bench.h"

enum { MOST_SETTINGS = 4 };

typedef struct {
    const char *name;
    const char *settings[MOST_SETTINGS]; /* of the world `grid` */
    int vehicles;
    const char *mix;
} BenchScene;

static const BenchScene SCENES[] = {
    {"signals_30", {"size=30", "block=200", "lanes=2", "rule=signals"}, 5000, "car"},
    {"signals_100", {"size=100", "block=200", "lanes=2", "rule=signals"}, 100000, "car"},
    {"priority_30", {"size=30", "block=110", "lanes=1", "rule=priority"}, 3000, "car"},
    {"roundabouts_20", {"size=20", "block=200", "lanes=1", "rule=roundabout"}, 2000, "car"},
    {"mixed_12", {"size=12", "block=200", "lanes=2", "rule=signals"}, 700, "car=70,bus=5,moped=15,bicycle=10"},
};

void bench_take_scene(Options *options) {
    for (const BenchScene *scene = SCENES; scene < SCENES + COUNT_OF(SCENES); scene++) {
        if (options->operands.count == 0 || strcmp(options->operands.items[0], scene->name) != 0)
            continue;
        options->operands.items[0] = "grid";
        for (int i = 0; i < MOST_SETTINGS; i++)
            array_insert(&options->settings, i, scene->settings[i]);
        options->vehicles = options->vehicles < 0 ? scene->vehicles : options->vehicles;
        options->mix = options->mix ? options->mix : scene->mix;
        options->filter = options->filter ? options->filter : "traffic";
    }
}
