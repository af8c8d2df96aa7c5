/* The one description of the command line. Parsing, --help, the man page and shell completion all read it. */
#pragma once

#include "app/options.h"

#define BYWAY_VERSION "0.1.0"
#define BYWAY_ABOUT "a street sandbox, whose rules of the road are Lua files"
#define WORLD_ABOUT "WORLD is a bundled world (town), a .lua script, an OpenStreetMap file or a .byway save."

enum { MOST_EXAMPLES = 3, LONGEST_PICTURE_SIDE = 8192 };

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_WORDS, TAKES_NUMBER, TAKES_INTEGER, TAKES_VIEW, TAKES_SIZE } Takes;

typedef struct {
    const char *name;
    const char *value; /* as help shows it; completion offers files for FILE and PATH, and folders for DIR */
    unsigned commands;
    Takes takes;
    size_t offset; /* in Options */
    const char *about;
    double low, high;
} Flag;

typedef enum { OPERAND_NONE, OPERAND_WORLD, OPERAND_FILE, OPERAND_ACTION, OPERAND_COMMAND } Operand;

typedef struct {
    const char *line, *about;
} Example;

/* How a command is used. */
typedef struct {
    const char *name, *form, *about;
    Command command;
    Operand operand;
    int most_operands;
    Example examples[MOST_EXAMPLES + 1]; /* ended by one with no line */
} Usage;

typedef struct {
    const char *name, *operand;
} ModAction;

extern const Flag FLAGS[];
extern const Usage USAGES[];
extern const ModAction MOD_ACTIONS[];
extern const int FLAG_COUNT, USAGE_COUNT, MOD_ACTION_COUNT;

#define flags_each(flag) for (const Flag *flag = FLAGS; flag < FLAGS + FLAG_COUNT; flag++)
#define usages_each(usage) for (const Usage *usage = USAGES; usage < USAGES + USAGE_COUNT; usage++)

/* NULL if there is none. */
const Usage *usage_named(const char *name);
/* The first among those commands. */
const Usage *usage_of(unsigned commands);
/* Of two with one name, that of the command. NULL if there is none. */
const Flag *flag_find(const char *name, int length, Command command);
