/* A plan is lines of text, each a word and what follows it. Those that begin with "with" say what all runs share. */
#include "app/sweep.h"

#include "base/folders.h"
#include "base/replace.h"
#include "base/text_file.h"
#include "base/unicode.h"

#include <string.h>
#include <unistd.h>

#define USUAL_SEEDS "1-10"

enum { MOST_RUNS = 1000000, LARGEST_PLAN_MIB = 4 };

static bool read_pair(const char *text, char separator, long pair[2]) {
    char *end;
    pair[0] = pair[1] = strtol(text, &end, 10);
    if (end != text && *end == separator && end[1])
        pair[1] = strtol(end + 1, &end, 10);
    return end != text && !*end && pair[0] >= 0 && pair[0] <= pair[1] && pair[1] < INT_MAX;
}

bool shard_read(const char *text, int shard[2]) {
    long pair[2] = {1, 1};
    bool sound = !text || (strchr(text, '/') && read_pair(text, '/', pair) && pair[0] >= 1);
    shard[0] = (int)pair[0];
    shard[1] = (int)pair[1];
    return sound;
}

static bool varies_vehicles(const Options *options) {
    array_each(varied, &options->sweep.varied)
        if (strncmp(*varied, "vehicles=", strlen("vehicles=")) == 0)
            return true;
    return false;
}

/* Anything else would not be read back from the plan as it was given. */
static bool check_line(const char *text, Error *error) {
    if (text && strpbrk(text, "\r\n"))
        return error_set(error, "a sweep cannot take a line break, as there is after '%.*s'",
                         (int)strcspn(text, "\r\n"), text);
    const char *malformed = text ? unicode_find_malformed(text) : NULL;
    return !malformed ||
           error_set(error, "a sweep takes only UTF-8, unlike what follows '%.*s'", (int)(malformed - text), text);
}

static bool check_lines(const Options *options, Error *error) {
    const Words *lists[] = {&options->operands, &options->sweep.varied, &options->mods, &options->settings};
    for (int i = 0; i < COUNT_OF(lists); i++)
        array_each(text, lists[i])
            if (!check_line(*text, error))
                return false;
    return check_line(options->sweep.seeds, error) && check_line(options->mix, error);
}

bool options_check_sweep(const Options *options, Error *error) {
    if (options->operands.count == 0 || !options->sweep.output)
        return error_set(error, "sweep needs worlds and a folder, such as: byway sweep crossroads --vary "
                                "rule=signals,roundabout -o results");
    if (options->sweep.merge)
        return true;
    if (!check_lines(options, error))
        return false;
    int shard[2];
    if (!shard_read(options->sweep.shard, shard))
        return error_set(error, "--shard takes K/N, with K from 1 to N, not '%s'", options->sweep.shard);
    if (options->mix && options->vehicles < 0 && !varies_vehicles(options))
        return error_set(error, "--mix goes with --vehicles");
    Plan plan;
    bool sound = plan_from_options(&plan, options, error);
    plan_free(&plan);
    return sound;
}

static bool add_value(Factor *factor, const char *value, Error *error) {
    if (texts_contain(&factor->values, value))
        return error_set(error, "the %s '%s' is given twice", factor->name, value);
    texts_add(&factor->values, value);
    return true;
}

static bool add_factor(Plan *plan, char *text, Error *error) {
    char *values = strchr(text, '=');
    if (!values || values == text)
        return error_set(error, "--vary takes NAME=A,B,C, not '%s'", text);
    *values++ = '\0';
    for (int i = 1; i < plan->factors.count; i++)
        if (strcmp(plan->factors.items[i].name, text) == 0)
            return error_set(error, "'%s' is varied twice", text);
    array_push(&plan->factors, (Factor){.name = memory_copy_text(text)});
    for (char *value = strsep(&values, ","); value; value = strsep(&values, ","))
        if (!(value[0] ? add_value(&array_last(&plan->factors), value, error)
                       : error_set(error, "--vary has an empty value for '%s'", text)))
            return false;
    return true;
}

static bool take_line(Plan *plan, char *line, Error *error) {
    const char *word = strsep(&line, " ");
    long seeds[2];
    if (line && strcmp(word, "world") == 0)
        return add_value(&plan->factors.items[0], line, error);
    if (line && strcmp(word, "vary") == 0)
        return add_factor(plan, line, error);
    if (!line || strcmp(word, "seeds") != 0)
        return !word[0] || strcmp(word, "with") == 0 || error_set(error, "a plan has no '%s'", word);
    if (!read_pair(line, '-', seeds))
        return error_set(error, "--seeds takes a range, such as 1-30, not '%s'", line);
    plan->first_seed = seeds[0];
    plan->seed_count = (int)(seeds[1] - seeds[0] + 1);
    return true;
}

static bool parse(Plan *plan, Error *error) {
    array_push(&plan->factors, (Factor){.name = memory_copy_text("world")});
    char *copy = memory_copy_text(plan->text);
    char *rest = copy;
    bool sound = true;
    while (rest && sound)
        sound = take_line(plan, strsep(&rest, "\n"), error);
    free(copy);
    double designs = 1;
    array_each(factor, &plan->factors)
        designs *= factor->values.count;
    if (sound && !(designs * plan->seed_count >= 1 && designs * plan->seed_count <= MOST_RUNS))
        return error_set(error, "a sweep has from 1 to %d runs, not %.0f", MOST_RUNS, designs * plan->seed_count);
    plan->design_count = sound ? (int)designs : 0;
    return sound;
}

static void put_lines(FILE *file, const char *word, const Words *words) {
    array_each(text, words)
        fprintf(file, "%s %s\n", word, *text);
}

bool plan_from_options(Plan *plan, const Options *options, Error *error) {
    *plan = (Plan){0};
    size_t size;
    FILE *file = open_memstream(&plan->text, &size);
    if (!file)
        return error_set(error, "there is no memory for a plan");
    put_lines(file, "world", &options->operands);
    put_lines(file, "vary", &options->sweep.varied);
    fprintf(file, "seeds %s\n", options->sweep.seeds ? options->sweep.seeds : USUAL_SEEDS);
    fprintf(file, "with --seconds %.16g --warmup %.16g%s\n", options->seconds, options->warmup,
            options->safe ? " --safe" : "");
    if (options->vehicles >= 0)
        fprintf(file, "with --vehicles %.0f\n", options->vehicles);
    if (options->mix)
        fprintf(file, "with --mix %s\n", options->mix);
    put_lines(file, "with --mod", &options->mods);
    put_lines(file, "with --set", &options->settings);
    fclose(file);
    return parse(plan, error);
}

/* NULL if it cannot be read. It ends in one line feed, whatever an editor has left there. */
static char *read_text(const char *path, Error *error) {
    TextFile file;
    if (!text_file_read(&file, path, LARGEST_PLAN_MIB, error)) {
        error_prefix(error, "cannot read %s", path);
        return NULL;
    }
    char *text = memory_resize(file.text, file.size + sizeof "\n", 1);
    size_t end = file.size;
    for (size_t at = end; at > 0 && strchr(" \t\n", text[at - 1]); at--)
        end = text[at - 1] == '\n' ? at - 1 : end;
    memcpy(text + end, "\n", sizeof "\n");
    return text;
}

bool plan_read(Plan *plan, const char *folder, Error *error) {
    char path[PATH_MAX];
    path_compose(path, "%s/plan.txt", folder);
    *plan = (Plan){.text = read_text(path, error)};
    return plan->text && (parse(plan, error) || error_prefix(error, "%s", path));
}

bool plan_is_in(const char *folder) {
    char path[PATH_MAX];
    path_compose(path, "%s/plan.txt", folder);
    return access(path, F_OK) == 0;
}

bool plan_write(const Plan *plan, const char *folder, Error *error) {
    char path[PATH_MAX];
    path_compose(path, "%s/runs", folder);
    if (!folder_make(path, error))
        return false;
    path_compose(path, "%s/plan.txt", folder);
    if (!plan_is_in(folder))
        return replace_file(path, plan->text, strlen(plan->text), error);
    char *earlier = read_text(path, error);
    if (!earlier)
        return false;
    bool is_same = strcmp(earlier, plan->text) == 0;
    free(earlier);
    return is_same || error_set(error, "%s holds another sweep, as its plan.txt shows; choose another folder", folder);
}

void plan_free(Plan *plan) {
    array_each(factor, &plan->factors) {
        texts_free(&factor->values);
        free(factor->name);
    }
    array_free(&plan->factors);
    free(plan->text);
}

const char *plan_value(const Plan *plan, int design, int factor) {
    for (int later = plan->factors.count - 1; later > factor; later--)
        design /= plan->factors.items[later].values.count;
    const TextArray *values = &plan->factors.items[factor].values;
    return values->items[design % values->count];
}

int plan_changes(const Plan *plan, int design) {
    int changes = 0;
    for (int factor = 0; factor < plan->factors.count; factor++)
        changes += plan_value(plan, design, factor) != plan_value(plan, 0, factor);
    return changes;
}

void plan_describe(const Plan *plan, int design, Error *description) {
    bool names_world = plan->factors.items[0].values.count > 1 || plan->design_count == 1;
    error_set(description, "%s", names_world ? plan_value(plan, design, 0) : "");
    for (int factor = 1; factor < plan->factors.count; factor++) {
        Error before = *description;
        if (plan->factors.items[factor].values.count > 1)
            error_set(description, "%s%s%s=%s", before.message, before.message[0] ? " " : "",
                      plan->factors.items[factor].name, plan_value(plan, design, factor));
    }
}
