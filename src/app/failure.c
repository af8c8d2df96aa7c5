#include "app/failure.h"

#include "base/quoting.h"
#include "base/text_file.h"

#include <errno.h>
#include <inttypes.h>

enum { MOST_SEEDS_LISTED = 20 };

static void put_word(FILE *out, const char *word, size_t length) {
    fputc(' ', out);
    quote_shell(out, word, length);
}

static void put_flag(FILE *out, const char *flag, const char *value) {
    fprintf(out, " %s", flag);
    put_word(out, value, strlen(value));
}

static void put_command(FILE *out, const Failure *failure) {
    fprintf(out, FAILURE_INDENT "see it:  ");
    put_word(out, program_invocation_name, strlen(program_invocation_name));
    fputs(" play", out);
    const char *lines = failure->verdict.elsewhere.message;
    for (const char *end = strchr(lines, '\n'); end; lines = end + 1, end = strchr(lines, '\n'))
        put_word(out, lines, (size_t)(end - lines));
    if (!failure->verdict.elsewhere.message[0]) {
        put_word(out, failure->path, strlen(failure->path));
        put_flag(out, "--test", failure->name);
        array_each(mod, &failure->options->mods)
            put_flag(out, "--mod", *mod);
        fprintf(out, " --seed %" PRIu64 " --at %.10g", failure->seeds.items[0], failure->verdict.lead_up);
    }
    fputc('\n', out);
}

/* The line of the test's file that the error names, for a bare `assert` says nothing else. */
static void put_source_line(FILE *out, const Failure *failure) {
    const char *name = basename(failure->path);
    const char *place = strstr(failure->verdict.why.message, name);
    long number = place && place[strlen(name)] == ':' ? strtol(place + strlen(name) + 1, NULL, 10) : 0;
    TextFile file;
    if (number <= 0 || !text_file_read(&file, failure->path, LARGEST_SCRIPT_MIB, NULL))
        return;
    const char *line = text_file_line(&file, number);
    if (line) {
        const char *code = line + strspn(line, " \t");
        fprintf(out, FAILURE_INDENT "line:     %.*s\n", (int)strcspn(code, "\n"), code);
    }
    free(file.text);
}

static void put_seeds(FILE *out, const Failure *failure) {
    fprintf(out, FAILURE_INDENT "seeds:    %d of %d fail:", failure->seeds.count, failure->seed_count);
    for (int i = 0; i < failure->seeds.count && i < MOST_SEEDS_LISTED; i++)
        fprintf(out, " %" PRIu64, failure->seeds.items[i]);
    fputs(failure->seeds.count > MOST_SEEDS_LISTED ? " and more\n" : "\n", out);
}

char *failure_describe(const Failure *failure) {
    const Verdict *verdict = &failure->verdict;
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    put_source_line(out, failure);
    if (verdict->expected.message[0])
        fprintf(out, FAILURE_INDENT "expected: %s\n" FAILURE_INDENT "actual:   %s\n", verdict->expected.message,
                verdict->actual.message);
    if (!verdict->elsewhere.message[0])
        fprintf(out, FAILURE_INDENT "when:     at %.1f s, seed %" PRIu64 "\n", verdict->time, verdict->seed);
    if (failure->seed_count > 1)
        put_seeds(out, failure);
    put_command(out, failure);
    fclose(out);
    return text;
}
