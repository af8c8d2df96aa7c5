#include "app/flags.h"

#include "traffic/demand.h"

#define WORLD_COMMANDS (COMMAND_PLAY | COMMAND_RUN | COMMAND_BENCH)
#define LONGEST_RUN 1e8 /* s */
#define LARGEST_SEED 9e15

const Flag FLAGS[] = {
    {"--seed", "N", WORLD_COMMANDS | COMMAND_TEST, TAKES_INTEGER, offsetof(Options, seed),
     "seeds all that is random (1)", 0, LARGEST_SEED},
    {"--mod", "PATH", WORLD_COMMANDS | COMMAND_SWEEP | COMMAND_TEST, TAKES_WORDS, offsetof(Options, mods),
     .about = "a folder, one .lua file, or an installed mod's name; repeatable"},
    {"--safe", NULL, WORLD_COMMANDS | COMMAND_SWEEP, TAKES_NOTHING, offsetof(Options, safe),
     .about = "start with no mods"},
    {"--output", "DIR", WORLD_COMMANDS, TAKES_TEXT, offsetof(Options, output),
     .about = "the folder for the files that mods write"},
    {"--set", "NAME=VALUE", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_WORDS, offsetof(Options, settings),
     .about = "a setting of the world or a mod; repeatable"},
    {"--vehicles", "N", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_INTEGER, offsetof(Options, vehicles),
     "keep N on random trips, in place of the world's demand", 0, MOST_VEHICLES},
    {"--mix", "car=85,bus=5", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, mix),
     .about = "the kinds of those vehicles, by weight (cars)"},
    {"--threads", "N", WORLD_COMMANDS, TAKES_INTEGER, offsetof(Options, threads),
     "the most threads to use; results are the same (1)", 1, 1024},
    {"--no-compile", NULL, WORLD_COMMANDS, TAKES_NOTHING, offsetof(Options, interprets),
     .about = "run every driver in Lua's interpreter; results are the same"},
    {"--view", "X,Y,WIDTH", WORLD_COMMANDS, TAKES_VIEW, offsetof(Options, view),
     .about = "what the picture shows, in metres"},
    {"--size", "WxH", WORLD_COMMANDS, TAKES_SIZE, offsetof(Options, size),
     "the size of the window or picture (1280x720)", 64, LONGEST_PICTURE_SIDE},
    {"--scale", "X", WORLD_COMMANDS, TAKES_NUMBER, offsetof(Options, scale), "real pixels to each pixel of that size",
     0.5, 4},
    {"--at", "S", WORLD_COMMANDS, TAKES_NUMBER, offsetof(Options, at), "simulate so long before beginning", 0,
     LONGEST_RUN},
    {"--test", "NAME", WORLD_COMMANDS, TAKES_TEXT, offsetof(Options, test),
     .about = "begin in this test of the file WORLD"},
    {"--dialogs", NULL, COMMAND_PLAY, TAKES_NOTHING, offsetof(Options, dialogs),
     .about = "tell of a failure in a dialog too, for a launcher that has no terminal"},
    {"--seconds", "S", COMMAND_SWEEP | COMMAND_RUN | COMMAND_BENCH, TAKES_NUMBER, offsetof(Options, seconds),
     "how long to simulate (60)", 0, LONGEST_RUN},
    {"--json", NULL, COMMAND_RUN | COMMAND_BENCH, TAKES_NOTHING, offsetof(Options, json),
     .about = "print the summary as JSON"},
    {"--trace", "FILE|-", COMMAND_RUN, TAKES_TEXT, offsetof(Options, trace),
     .about = "write every pose at every step as CSV"},
    {"--save", "FILE.byway", COMMAND_RUN, TAKES_TEXT, offsetof(Options, save), .about = "save the world as it ends"},
    {"--screenshot", "FILE.png", COMMAND_RUN, TAKES_TEXT, offsetof(Options, screenshot),
     .about = "draw the last step; needs no display"},
    {"--gif", "FILE.gif", COMMAND_RUN, TAKES_TEXT, offsetof(Options, gif),
     .about = "film the last 20 seconds; needs no display"},
    {"--frames", "DIR", COMMAND_RUN, TAKES_TEXT, offsetof(Options, frames), .about = "film them as numbered PNG files"},
    {"--sound", "FILE.wav", COMMAND_RUN, TAKES_TEXT, offsetof(Options, sound),
     .about = "write what is heard from the view; needs no device"},
    {"--stats", "DIR", COMMAND_RUN, TAKES_TEXT, offsetof(Options, stats),
     .about = "write flows, delays and queues as CSV"},
    {"--warmup", "S", COMMAND_RUN | COMMAND_SWEEP, TAKES_NUMBER, offsetof(Options, warmup),
     "leave the first S seconds out of the statistics", 0, LONGEST_RUN},
    {"--interval", "S", COMMAND_RUN, TAKES_INTEGER, offsetof(Options, interval),
     "seconds to each row of the statistics (900)", 1, LONGEST_RUN},
    {"--watch", NULL, COMMAND_RUN | COMMAND_TEST, TAKES_NOTHING, offsetof(Options, watch),
     .about = "reload scripts when they are saved"},
    {"--pace", "X", COMMAND_RUN, TAKES_NUMBER, offsetof(Options, pace), "hold the run to X times real time", 1e-3, 1e9},
    {"--filter", "TEXT", COMMAND_TEST | COMMAND_BENCH, TAKES_TEXT, offsetof(Options, filter),
     .about = "only those with this in their name"},
    {"--runs", "N", COMMAND_BENCH, TAKES_INTEGER, offsetof(Options, runs), "how often to run the traffic (3)", 1, 99},
    {"--raster", "FILE", COMMAND_BENCH, TAKES_TEXT, offsetof(Options, raster),
     .about = "the raster on which to time the vectoriser"},
    {"--seeds", "N", COMMAND_TEST, TAKES_INTEGER, offsetof(Options, seeds), "run each test on at least so many seeds",
     1, 10000},
    {"--junit", "FILE", COMMAND_TEST, TAKES_TEXT, offsetof(Options, junit), .about = "write the results as JUnit XML"},
    {"--vary", "NAME=A,B,C", COMMAND_SWEEP, TAKES_WORDS, offsetof(Options, sweep.varied),
     .about = "a setting, or vehicles, and its values; repeatable"},
    {"--seeds", "1-30", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.seeds),
     .about = "the seeds on which every design runs (1-10)"},
    {"-o", "DIR", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.output),
     .about = "the results' folder; runs that it has are not made again"},
    {"--jobs", "N", COMMAND_SWEEP, TAKES_INTEGER, offsetof(Options, sweep.jobs),
     "runs at a time (one to each processor)", 1, 1024},
    {"--shard", "K/N", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.shard),
     .about = "make only the Kth of N shares of the runs"},
    {"--merge", NULL, COMMAND_SWEEP, TAKES_NOTHING, offsetof(Options, sweep.merge),
     .about = "report on the shards' folders, given in place of worlds"},
    {"--types", NULL, COMMAND_API, TAKES_NOTHING, offsetof(Options, types),
     .about = "as LuaLS types, and not Markdown"},
    {"-o", "FILE.geojson|-", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.output),
     .about = "where to write the polygons"},
    {"--breaks", "10,20,50", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.breaks),
     .about = "sort the values into bands that begin at these"},
    {"--connected", "4|8", COMMAND_VECTORIZE, TAKES_INTEGER, offsetof(Options, vectorize.connected),
     "with 8, cells that meet at a corner are one feature (4)", 4, 8},
    {"--band", "N", COMMAND_VECTORIZE, TAKES_INTEGER, offsetof(Options, vectorize.band),
     "which band to read, of several", 1, UINT16_MAX},
    {"--nodata", "VALUE", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.nodata),
     .about = "the value that means no data, whatever the file says"},
    {"--keep-nodata", NULL, COMMAND_VECTORIZE, TAKES_NOTHING, offsetof(Options, vectorize.keep_nodata),
     .about = "make polygons of the cells with no data too"},
    {"--crs", "EPSG:32633", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.crs),
     .about = "the raster's coordinate system, whatever the file says"},
    {"--keep-crs", NULL, COMMAND_VECTORIZE, TAKES_NOTHING, offsetof(Options, vectorize.keep_crs),
     .about = "keep that system, and not longitude and latitude"},
    {"--man", NULL, COMMAND_HELP, TAKES_NOTHING, offsetof(Options, man), .about = "print the man page, as roff"},
};
const int FLAG_COUNT = COUNT_OF(FLAGS);
_Static_assert(COUNT_OF(FLAGS) <= CHAR_BIT * sizeof(uint64_t), "Options.given has a bit for each flag");

const Usage USAGES[] = {
    {"play",
     "[play] [WORLD]",
     "open the window",
     COMMAND_PLAY,
     OPERAND_WORLD,
     1,
     {{"byway", "the bundled town"},
      {"byway my-town.osm.pbf", "your own town, from OpenStreetMap"},
      {"byway crossroads --mod reservation", "a bundled world, with an example mod"}}},
    {"run",
     "run WORLD",
     "simulate with no window, as fast as it goes",
     COMMAND_RUN,
     OPERAND_WORLD,
     1,
     {{"byway run town --vehicles 150 --seconds 600 --json", "ten minutes, summed up as JSON"},
      {"byway run crossroads --set rule=roundabout --stats figures", "delays and queues, as CSV"},
      {"byway run ring --save ring.byway --screenshot ring.png", "a save and a picture"}}},
    {"mod",
     "mod ACTION",
     "start a mod (new DIR), or choose mods (list, enable NAME, disable NAME)",
     COMMAND_MOD,
     OPERAND_ACTION,
     2,
     {{"byway mod new calm", "a working mod, with a test"},
      {"byway mod list", "the installed mods, and which are on"},
      {"byway mod enable speed_camera", "load it from now on"}}},
    {"test",
     "test [PATH...]",
     "run the *_test.lua files there",
     COMMAND_TEST,
     OPERAND_FILE,
     INT_MAX,
     {{"byway test calm", "the tests of the mod in that folder"},
      {"byway test calm --seeds 5 --junit results.xml", "each on five seeds, with a report"}}},
    {"sweep",
     "sweep WORLD...",
     "compare designs on many seeds, on all processors",
     COMMAND_SWEEP,
     OPERAND_WORLD,
     INT_MAX,
     {{"byway sweep crossroads --vary rule=signals,roundabout -o results", "then open results/report.html"}}},
    {"bench",
     "bench [WORLD]",
     "time the traffic, the window and the rest, with 5,000 vehicles",
     COMMAND_BENCH,
     OPERAND_WORLD,
     1,
     {{"byway bench town --vehicles 150 --filter traffic", "vehicle updates a second"},
      {"byway bench mixed_12", "the same on a named scene"}}},
    {"vectorize",
     "vectorize RASTER",
     "turn a PNG, a GeoTIFF or an ESRI ASCII grid into polygons",
     COMMAND_VECTORIZE,
     OPERAND_FILE,
     1,
     {{"byway vectorize landcover.tif -o landcover.geojson", "a polygon for each patch of one value"},
      {"byway vectorize elevation.asc -o bands.geojson --breaks 100,200", "heights, in bands"}}},
    {"api",
     "api",
     "print the Lua reference",
     COMMAND_API,
     OPERAND_NONE,
     0,
     {{"byway api --types >byway.lua", "annotations for an editor"}}},
    {"help",
     "help [COMMAND]",
     "explain a command and its flags, as COMMAND --help does",
     COMMAND_HELP,
     OPERAND_COMMAND,
     1,
     {{"byway help run", "every flag of run"}}},
};
const int USAGE_COUNT = COUNT_OF(USAGES);

const ModAction MOD_ACTIONS[] = {{"new", "DIR"}, {"list", NULL}, {"enable", "NAME"}, {"disable", "NAME"}};
const int MOD_ACTION_COUNT = COUNT_OF(MOD_ACTIONS);

const Usage *usage_named(const char *name) {
    usages_each(usage)
        if (strcmp(usage->name, name) == 0)
            return usage;
    return NULL;
}

const Usage *usage_of(unsigned commands) {
    const Usage *usage = USAGES;
    while (!(usage->command & commands))
        usage++;
    return usage;
}

const Flag *flag_find(const char *name, int length, Command command) {
    const Flag *found = NULL;
    flags_each(flag)
        if (strncmp(flag->name, name, (size_t)length) == 0 && !flag->name[length] &&
            (!found || flag->commands & command))
            found = flag;
    return found;
}
