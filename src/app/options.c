#include "app/options.h"

#include "base/spelling.h"
#include "sound/wav.h"
#include "traffic/demand.h"

#include <stdio.h>

#define WORLD_COMMANDS (COMMAND_PLAY | COMMAND_RUN | COMMAND_BENCH)
#define LONGEST_RUN 1e8 /* s */
#define LARGEST_SEED 9e15

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_WORDS, TAKES_NUMBER, TAKES_INTEGER, TAKES_VIEW, TAKES_SIZE } Takes;

typedef struct {
    const char *name, *value;
    unsigned commands;
    Takes takes;
    size_t offset;
    const char *about;
    double low, high;
} Flag;

static const Flag FLAGS[] = {
    {"--seed", "N", WORLD_COMMANDS | COMMAND_TEST, TAKES_INTEGER, offsetof(Options, seed), "of all that is random (1)",
     0, LARGEST_SEED},
    {"--mod", "PATH", WORLD_COMMANDS | COMMAND_SWEEP | COMMAND_TEST, TAKES_WORDS, offsetof(Options, mods),
     .about = "a folder, one .lua file, or an installed mod's name; repeatable"},
    {"--safe", NULL, WORLD_COMMANDS | COMMAND_SWEEP, TAKES_NOTHING, offsetof(Options, safe),
     .about = "start with no mods"},
    {"--output", "DIR", WORLD_COMMANDS, TAKES_TEXT, offsetof(Options, output),
     .about = "for the files that mods write"},
    {"--set", "NAME=VALUE", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_WORDS, offsetof(Options, settings),
     .about = "a setting of the world or a mod; repeatable"},
    {"--vehicles", "N", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_INTEGER, offsetof(Options, vehicles),
     "keep N on random trips, in place of the world's demand", 0, MOST_VEHICLES},
    {"--mix", "car=85,bus=5", WORLD_COMMANDS | COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, mix),
     .about = "their kinds (cars)"},
    {"--threads", "N", WORLD_COMMANDS, TAKES_INTEGER, offsetof(Options, threads),
     "the most to use; results are the same (1)", 1, 1024},
    {"--no-compile", NULL, WORLD_COMMANDS, TAKES_NOTHING, offsetof(Options, interprets),
     .about = "run every driver in Lua's interpreter; results are the same"},
    {"--view", "X,Y,WIDTH", WORLD_COMMANDS, TAKES_VIEW, offsetof(Options, view),
     .about = "what the picture shows, in metres"},
    {"--size", "WxH", WORLD_COMMANDS, TAKES_SIZE, offsetof(Options, size), "of the window or picture (1280x720)", 64,
     8192},
    {"--scale", "X", WORLD_COMMANDS, TAKES_NUMBER, offsetof(Options, scale), "real pixels to each of those", 0.5, 4},
    {"--at", "S", WORLD_COMMANDS, TAKES_NUMBER, offsetof(Options, at), "simulate so long before beginning", 0,
     LONGEST_RUN},
    {"--test", "NAME", WORLD_COMMANDS, TAKES_TEXT, offsetof(Options, test),
     .about = "begin in this test of the file WORLD"},
    {"--seconds", "S", COMMAND_SWEEP | COMMAND_RUN | COMMAND_BENCH, TAKES_NUMBER, offsetof(Options, seconds),
     "to simulate (60)", 0, LONGEST_RUN},
    {"--json", NULL, COMMAND_RUN | COMMAND_BENCH, TAKES_NOTHING, offsetof(Options, json),
     .about = "print the summary as JSON"},
    {"--trace", "FILE|-", COMMAND_RUN, TAKES_TEXT, offsetof(Options, trace),
     .about = "write every pose at every step as CSV"},
    {"--save", "FILE.byway", COMMAND_RUN, TAKES_TEXT, offsetof(Options, save), .about = "save the world as it ends"},
    {"--screenshot", "FILE.png", COMMAND_RUN, TAKES_TEXT, offsetof(Options, screenshot),
     .about = "draw the last step; needs no display"},
    {"--gif", "FILE.gif", COMMAND_RUN, TAKES_TEXT, offsetof(Options, gif),
     .about = "film the last 20 seconds; needs no display"},
    {"--frames", "DIR", COMMAND_RUN, TAKES_TEXT, offsetof(Options, frames), .about = "the same, as numbered PNG files"},
    {"--sound", "FILE.wav", COMMAND_RUN, TAKES_TEXT, offsetof(Options, sound),
     .about = "write what is heard from the view; needs no device"},
    {"--stats", "DIR", COMMAND_RUN, TAKES_TEXT, offsetof(Options, stats),
     .about = "write flows, delays and queues as CSV"},
    {"--warmup", "S", COMMAND_RUN | COMMAND_SWEEP, TAKES_NUMBER, offsetof(Options, warmup),
     "leave the first S seconds out of the statistics", 0, LONGEST_RUN},
    {"--interval", "S", COMMAND_RUN, TAKES_INTEGER, offsetof(Options, interval), "seconds to each of their rows (900)",
     1, LONGEST_RUN},
    {"--watch", NULL, COMMAND_RUN | COMMAND_TEST, TAKES_NOTHING, offsetof(Options, watch),
     .about = "reload scripts when they are saved"},
    {"--pace", "X", COMMAND_RUN, TAKES_NUMBER, offsetof(Options, pace), "hold the run to X times real time", 1e-3, 1e9},
    {"--filter", "TEXT", COMMAND_TEST | COMMAND_BENCH, TAKES_TEXT, offsetof(Options, filter),
     .about = "only those with this in their name"},
    {"--raster", "FILE", COMMAND_BENCH, TAKES_TEXT, offsetof(Options, raster),
     .about = "on which to time the vectoriser"},
    {"--seeds", "N", COMMAND_TEST, TAKES_INTEGER, offsetof(Options, seeds), "run each test on at least so many seeds",
     1, 10000},
    {"--junit", "FILE", COMMAND_TEST, TAKES_TEXT, offsetof(Options, junit), .about = "write the results as JUnit XML"},
    {"--vary", "NAME=A,B,C", COMMAND_SWEEP, TAKES_WORDS, offsetof(Options, sweep.varied),
     .about = "a setting, or vehicles, and its values; repeatable"},
    {"--seeds", "1-30", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.seeds),
     .about = "on which every design runs (1-10)"},
    {"-o", "DIR", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.output),
     .about = "for the results; runs that are there already are not made again"},
    {"--jobs", "N", COMMAND_SWEEP, TAKES_INTEGER, offsetof(Options, sweep.jobs),
     "runs at a time (one to each processor)", 1, 1024},
    {"--shard", "K/N", COMMAND_SWEEP, TAKES_TEXT, offsetof(Options, sweep.shard),
     .about = "make only the Kth of N shares of the runs"},
    {"--merge", NULL, COMMAND_SWEEP, TAKES_NOTHING, offsetof(Options, sweep.merge),
     .about = "report on the shards' folders, given in place of worlds"},
    {"--types", NULL, COMMAND_API, TAKES_NOTHING, offsetof(Options, types),
     .about = "as LuaLS types, and not Markdown"},
    {"-o", "FILE.geojson|-", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.output),
     .about = "where to write them"},
    {"--breaks", "10,20,50", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.breaks),
     .about = "sort the values into bands that begin at these"},
    {"--connected", "4|8", COMMAND_VECTORIZE, TAKES_INTEGER, offsetof(Options, vectorize.connected),
     "with 8, cells that meet at a corner are one feature (4)", 4, 8},
    {"--band", "N", COMMAND_VECTORIZE, TAKES_INTEGER, offsetof(Options, vectorize.band), "which to read, of several", 1,
     UINT16_MAX},
    {"--nodata", "VALUE", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.nodata),
     .about = "the value that means no data, whatever the file says"},
    {"--keep-nodata", NULL, COMMAND_VECTORIZE, TAKES_NOTHING, offsetof(Options, vectorize.keep_nodata),
     .about = "make polygons of that too"},
    {"--crs", "EPSG:32633", COMMAND_VECTORIZE, TAKES_TEXT, offsetof(Options, vectorize.crs),
     .about = "the raster's coordinate system, whatever the file says"},
    {"--keep-crs", NULL, COMMAND_VECTORIZE, TAKES_NOTHING, offsetof(Options, vectorize.keep_crs),
     .about = "stay in it, and not in longitude and latitude"},
};

static const struct {
    const char *name, *usage, *about;
    Command command;
    int most_operands;
} COMMANDS[] = {
    {"play", "[play] [WORLD]", "open the window", COMMAND_PLAY, 1},
    {"run", "run WORLD", "simulate with no window, as fast as it goes", COMMAND_RUN, 1},
    {"test", "test [PATH...]", "run the *_test.lua files there", COMMAND_TEST, INT_MAX},
    {"mod", "mod new DIR", "start a mod; also: mod list, mod enable NAME, mod disable NAME", COMMAND_MOD, 2},
    {"sweep", "sweep WORLD...", "compare designs on many seeds, on all processors", COMMAND_SWEEP, INT_MAX},
    {"bench", "bench [WORLD]", "time the traffic, the window and the rest, with 5,000 vehicles", COMMAND_BENCH, 1},
    {"vectorize", "vectorize RASTER", "turn a PNG, a GeoTIFF or an ESRI ASCII grid into polygons", COMMAND_VECTORIZE,
     1},
    {"api", "api", "print the Lua reference", COMMAND_API, 0},
};

void options_print_help(void) {
    puts("byway: a street sandbox. WORLD is a bundled world (town), a .lua script, an OpenStreetMap file or a .byway "
         "save.");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        printf("\nbyway %-22s %s\n", COMMANDS[i].usage, COMMANDS[i].about);
        for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
            if (flag->commands & COMMANDS[i].command)
                printf("  %s %-*s %s\n", flag->name, 25 - (int)strlen(flag->name), flag->value ? flag->value : "",
                       flag->about);
    }
}

/* Reads `count` numbers with `separator` between them. */
static bool read_numbers(const char *text, char separator, int count, double *numbers) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? separator : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static bool take_numbers(const Flag *flag, const char *text, double *numbers, Error *error) {
    if (flag->takes == TAKES_VIEW) {
        bool sound = read_numbers(text, ',', 3, numbers) && numbers[2] > 0;
        return sound || error_set(error, "%s takes %s, not '%s'", flag->name, flag->value, text);
    }
    int count = flag->takes == TAKES_SIZE ? 2 : 1;
    bool sound = read_numbers(text, 'x', count, numbers);
    for (int i = 0; i < count; i++)
        sound = sound && numbers[i] >= flag->low && numbers[i] <= flag->high &&
                (flag->takes == TAKES_NUMBER || numbers[i] == floor(numbers[i]));
    const char *what = flag->takes == TAKES_SIZE     ? "WxH, each"
                       : flag->takes == TAKES_NUMBER ? "a number"
                                                     : "a whole number";
    return sound ||
           error_set(error, "%s takes %s from %.16g to %.16g, not '%s'", flag->name, what, flag->low, flag->high, text);
}

static bool take_value(Options *options, const Flag *flag, const char *text, Error *error) {
    void *field = (char *)options + flag->offset;
    if (flag->takes == TAKES_TEXT)
        *(const char **)field = text;
    else if (flag->takes == TAKES_WORDS)
        array_push((Words *)field, text);
    else
        return take_numbers(flag, text, field, error);
    return true;
}

static bool refuse_unknown_flag(const char *argument, int length, Error *error) {
    char name[ERROR_LENGTH / 4];
    snprintf(name, sizeof name, "%.*s", length, argument);
    Guess guess = {.word = name + strspn(name, "-")};
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
        guess_offer(&guess, flag->name + strspn(flag->name, "-"));
    if (guess.nearest)
        return error_set(error, "unknown flag %s; did you mean -%s%s?", name, guess.nearest[1] ? "-" : "",
                         guess.nearest);
    return error_set(error, "unknown flag %s", name);
}

static bool refuse_misplaced_flag(const Flag *flag, const char *command, Error *error) {
    int owner = 0;
    while (!(flag->commands & COMMANDS[owner].command))
        owner++;
    return error_set(error, "%s is a flag of %s, not of %s", flag->name, COMMANDS[owner].name, command);
}

static const char *command_name(Command command) {
    int index = 0;
    while (COMMANDS[index].command != command)
        index++;
    return COMMANDS[index].name;
}

/* Of two with one name, that of the command. NULL if there is none. */
static const Flag *find_flag(const char *name, int length, Command command) {
    const Flag *found = NULL;
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
        if (strncmp(flag->name, name, (size_t)length) == 0 && !flag->name[length] &&
            (!found || flag->commands & command))
            found = flag;
    return found;
}

/* Moves `index` past the flag's value, if that is the next argument. */
static bool take_flag(Options *options, char **arguments, int *index, Error *error) {
    const char *argument = arguments[*index];
    int length = (int)strcspn(argument, "=");
    const Flag *flag = find_flag(argument, length, options->command);
    if (!flag)
        return refuse_unknown_flag(argument, length, error);
    if (options->command == COMMAND_VECTORIZE && strcmp(flag->name, "--output") == 0)
        return error_set(error, "vectorize takes its output as -o FILE");
    if (!(flag->commands & options->command))
        return refuse_misplaced_flag(flag, command_name(options->command), error);
    if (flag->takes == TAKES_NOTHING) {
        *(bool *)((char *)options + flag->offset) = true;
        return !argument[length] || error_set(error, "%s takes no value", flag->name);
    }
    const char *text = argument[length] ? argument + length + 1 : arguments[++*index];
    if (!text || !text[0] || strncmp(text, "--", 2) == 0)
        return error_set(error, "%s needs a value: %s", flag->name, flag->value);
    return take_value(options, flag, text, error);
}

static bool check_mix(const char *mix, Error *error) {
    for (const char *rest = mix; rest && *rest;) {
        size_t name = strcspn(rest, "=,");
        char *end = (char *)rest + name;
        double weight = *end == '=' ? strtod(rest + name + 1, &end) : 1;
        if (name == 0 || end == rest + name + 1 || !(weight >= 0) || isinf(weight) || (*end && *end != ','))
            return error_set(error, "--mix takes kinds and weights, such as car=85,bus=5, not '%s'", mix);
        rest = end + (*end == ',');
    }
    return true;
}

static bool check_mod_action(const Words *words, Error *error) {
    const char *action = words->count > 0 ? words->items[0] : "";
    bool takes_word = strcmp(action, "new") == 0 || strcmp(action, "enable") == 0 || strcmp(action, "disable") == 0;
    if (takes_word ? words->count == 2 : strcmp(action, "list") == 0 && words->count == 1)
        return true;
    return error_set(error, "mod takes one of: new DIR, list, enable NAME, disable NAME");
}

static bool check_together(const Options *options, Error *error) {
    if (options->command == COMMAND_MOD)
        return check_mod_action(&options->operands, error);
    array_each(setting, &options->settings)
        if (!strchr(*setting, '=') || **setting == '=')
            return error_set(error, "--set takes NAME=VALUE, not '%s'", *setting);
    if (options->command == COMMAND_RUN && options->operands.count == 0)
        return error_set(error, "run needs a world, such as: byway run town");
    if (options->sound && options->seconds > LONGEST_WAV)
        return error_set(error, "--sound can write at most %g seconds", LONGEST_WAV);
    if (options->command == COMMAND_SWEEP && !options_check_sweep(options, error))
        return false;
    if (options->mix && options->vehicles < 0 && options->command != COMMAND_SWEEP)
        return error_set(error, "--mix goes with --vehicles");
    if (options->warmup > 0 && !options->stats && options->command != COMMAND_SWEEP)
        return error_set(error, "--warmup goes with --stats");
    if (options->warmup > 0 && options->warmup >= options->seconds)
        return error_set(error, "--warmup must be less than --seconds");
    return check_mix(options->mix, error);
}

/* Two words with no command before them are likelier a misspelt command and its world than two worlds. */
static bool refuse_extra_word(const Options *options, const char *word, bool has_command, Error *error) {
    if (has_command)
        return error_set(error, "'%s' is one word too many for %s", word, command_name(options->command));
    return error_set(error,
                     "unknown command '%s'; the commands are play, run, test, mod, sweep, bench, vectorize and api",
                     options->operands.items[0]);
}

bool options_parse(Options *options, int count, char **arguments, Error *error) {
    *options = (Options){.seconds = 60, .vehicles = -1, .threads = 1, .seed = 1, .interval = 900, .size = {1280, 720}};
    int command = COUNT_OF(COMMANDS) - 1;
    while (command >= 0 && (count < 2 || strcmp(arguments[1], COMMANDS[command].name) != 0))
        command--;
    bool has_command = command >= 0;
    command = has_command ? command : 0;
    options->command = COMMANDS[command].command;
    for (int index = has_command ? 2 : 1; index < count; index++) {
        const char *argument = arguments[index];
        options->help = strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 ||
                        (index == 1 && strcmp(argument, "help") == 0);
        if (options->help)
            return true;
        if (argument[0] == '-' && !take_flag(options, arguments, &index, error))
            return false;
        if (argument[0] == '-')
            continue;
        if (options->operands.count == COMMANDS[command].most_operands)
            return refuse_extra_word(options, argument, has_command, error);
        array_push(&options->operands, argument);
    }
    return check_together(options, error);
}

void options_free(Options *options) {
    array_free(&options->operands);
    array_free(&options->mods);
    array_free(&options->settings);
    array_free(&options->sweep.varied);
}
