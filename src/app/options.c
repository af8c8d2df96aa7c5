#include "app/options.h"

#include "app/flags.h"
#include "base/spelling.h"
#include "base/vec2.h"
#include "sound/wav.h"

#include <stdio.h>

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
    flags_each(flag)
        guess_offer(&guess, flag->name + strspn(flag->name, "-"));
    if (guess.nearest && guess.distance < (int)strlen(guess.word))
        return error_set(error, "unknown flag %s; did you mean -%s%s?", name, guess.nearest[1] ? "-" : "",
                         guess.nearest);
    return error_set(error, "unknown flag %s", name);
}

static uint64_t flag_bit(const Flag *flag) {
    return UINT64_C(1) << (flag - FLAGS);
}

/* Moves `index` past the flag's value, if that is the next argument. */
static bool take_flag(Options *options, char **arguments, int *index, Error *error) {
    const char *argument = arguments[*index];
    int length = (int)strcspn(argument, "=");
    const Flag *flag = flag_find(argument, length, options->command);
    if (!flag)
        return refuse_unknown_flag(argument, length, error);
    if (options->command == COMMAND_VECTORIZE && strcmp(flag->name, "--output") == 0)
        return error_set(error, "vectorize takes its output as -o FILE");
    if (!(flag->commands & options->command))
        return error_set(error, "%s is a flag of %s, not of %s", flag->name, usage_of(flag->commands)->name,
                         usage_of(options->command)->name);
    options->given |= flag_bit(flag);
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
    for (int i = 0; i < MOD_ACTION_COUNT; i++)
        if (words->count == (MOD_ACTIONS[i].operand ? 2 : 1) && strcmp(words->items[0], MOD_ACTIONS[i].name) == 0)
            return true;
    return error_set(error, "mod takes one of: new DIR, list, enable NAME, disable NAME");
}

static bool refuse_unknown_command(const char *word, Error *error) {
    char names[ERROR_LENGTH] = "";
    usages_each(usage)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", names[0] ? ", " : "", usage->name);
    return error_set(error, "unknown command '%s'; the commands are %s", word, names);
}

static bool check_flag_has_effect(const Options *options, const char *name, Error *error) {
    if (options->sweep.merge && strcmp(name, "--merge") != 0 && strcmp(name, "-o") != 0)
        return error_set(error, "%s does not go with --merge, which takes the plan from the shards' folders", name);
    if (!options->stats && strcmp(name, "--interval") == 0)
        return error_set(error, "--interval goes with --stats");
    if (options->test && (strcmp(name, "--set") == 0 || strcmp(name, "--vehicles") == 0))
        return error_set(error, "%s does not go with --test, for a test has its own settings and traffic", name);
    return true;
}

static bool check_together(const Options *options, Error *error) {
    flags_each(flag)
        if (options->given & flag_bit(flag) && !check_flag_has_effect(options, flag->name, error))
            return false;
    if (options->command == COMMAND_HELP && options->operands.count > 0 && !usage_named(options->operands.items[0]))
        return refuse_unknown_command(options->operands.items[0], error);
    if (options->command == COMMAND_MOD)
        return check_mod_action(&options->operands, error);
    array_each(setting, &options->settings)
        if (!strchr(*setting, '=') || **setting == '=')
            return error_set(error, "--set takes NAME=VALUE, not '%s'", *setting);
    if (options->command == COMMAND_RUN && options->operands.count == 0)
        return error_set(error, "run needs a world, such as: byway run town");
    if (greater(options->size[0], options->size[1]) * options->scale > LONGEST_PICTURE_SIDE)
        return error_set(error, "--size times --scale is over the limit of %d pixels a side", LONGEST_PICTURE_SIDE);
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
        return error_set(error, "'%s' is one word too many for %s", word, usage_of(options->command)->name);
    if (usage_named(options->operands.items[0]))
        return error_set(error, "the command %s must come before its flags", options->operands.items[0]);
    return refuse_unknown_command(options->operands.items[0], error);
}

static bool take_operand(Options *options, const char *word, bool has_command, Error *error) {
    if (options->operands.count == usage_of(options->command)->most_operands)
        return refuse_extra_word(options, word, has_command, error);
    array_push(&options->operands, word);
    return true;
}

/* --help and --version stand for commands, and end the reading wherever they come. */
static bool take_question(Options *options, const char *argument, const Usage *named) {
    bool wants_help = strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
    if (!wants_help && strcmp(argument, "--version") != 0)
        return false;
    options->command = wants_help ? COMMAND_HELP : COMMAND_VERSION;
    array_clear(&options->operands);
    if (named)
        array_push(&options->operands, named->name);
    return true;
}

bool options_parse(Options *options, int count, char **arguments, Error *error) {
    *options = (Options){
        .seconds = 60, .vehicles = -1, .threads = 1, .seed = 1, .runs = 3, .interval = 900, .size = {1280, 720}};
    if (count > 1 && strcmp(arguments[1], "--complete") == 0) {
        options->command = COMMAND_COMPLETE;
        for (int index = 2; index < count; index++)
            array_push(&options->operands, arguments[index]);
        return true;
    }
    const Usage *named = count > 1 ? usage_named(arguments[1]) : NULL;
    options->command = named ? named->command : COMMAND_PLAY;
    int index = named ? 2 : 1;
    for (; index < count && strcmp(arguments[index], "--") != 0; index++) {
        if (take_question(options, arguments[index], named))
            return true;
        if (arguments[index][0] == '-' ? !take_flag(options, arguments, &index, error)
                                       : !take_operand(options, arguments[index], named, error))
            return false;
    }
    while (++index < count)
        if (!take_operand(options, arguments[index], named, error))
            return false;
    return check_together(options, error);
}

void options_free(Options *options) {
    array_free(&options->operands);
    array_free(&options->mods);
    array_free(&options->settings);
    array_free(&options->sweep.varied);
}
