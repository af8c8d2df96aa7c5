#include "app/man_page.h"

#include "app/flags.h"

#include <time.h>

typedef struct {
    const char *term, *about;
} Entry;

static const Entry STATUSES[] = {
    {"0", "Success."},
    {"1", "A failed test, an error in a script, bad input, or an output that could not be written."},
    {"2", "A wrong command line."},
    {0}};

static const Entry VARIABLES[] = {{"XDG_CONFIG_HOME", "Takes the place of ~/.config."},
                                  {"XDG_DATA_HOME", "Takes the place of ~/.local/share."},
                                  {"BYWAY_FONTS", "A folder to search for fonts, in place of the system's."},
                                  {0}};

static const Entry FILES[] = {{"~/.config/byway/preferences", "Preferences, keys and recent files."},
                              {"~/.local/share/byway/saves", "Saves that were given only a name."},
                              {"~/.local/share/byway/autosaves", "Work that was not saved."},
                              {"~/.local/share/byway/mods", "Your installed mods."},
                              {"~/.local/share/byway/output", "What mods and charts write."},
                              {0}};

/* A bare hyphen would be set as a sign that no shell takes for one. */
static void put_text(FILE *file, const char *font, const char *text) {
    fprintf(file, "\\f%s", font);
    for (; *text; text++)
        fprintf(file, *text == '-' ? "\\%c" : *text == '~' ? "\\(ti" : "%c", *text);
    fputs("\\fR", file);
}

static void put_line(FILE *file, const char *font, const char *text) {
    put_text(file, font, text);
    fputc('\n', file);
}

static void put_entry(FILE *file, const char *term, const char *value, const char *about) {
    fputs(".TP\n", file);
    put_text(file, "B", term);
    if (value) {
        fputc(' ', file);
        put_text(file, "I", value);
    }
    fputc('\n', file);
    put_line(file, "R", about);
}

static void put_section(FILE *file, const char *title, const Entry *entries) {
    fprintf(file, ".SH %s\n", title);
    for (const Entry *entry = entries; entry->term; entry++)
        put_entry(file, entry->term, NULL, entry->about);
}

static void put_command(FILE *file, const Usage *usage) {
    fprintf(file, ".SS byway %s\n", usage->form);
    put_line(file, "R", usage->about);
    flags_each(flag)
        if (flag->commands & usage->command)
            put_entry(file, flag->name, flag->value, flag->about);
}

/* A package's build fixes the date, so that it gives the same bytes each time. */
static void put_title(FILE *file) {
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    time_t moment = fixed ? (time_t)strtoll(fixed, NULL, 10) : time(NULL);
    struct tm parts = {0};
    char date[sizeof "2000-01-01"] = "";
    if (gmtime_r(&moment, &parts))
        strftime(date, sizeof date, "%F", &parts);
    fprintf(file, ".TH BYWAY 1 %s \"byway " BYWAY_VERSION "\"\n.nh\n.ad l\n", date);
}

void man_page_write(FILE *file) {
    put_title(file);
    fputs(".SH NAME\nbyway \\- " BYWAY_ABOUT "\n.SH SYNOPSIS\n", file);
    usages_each(usage)
        fprintf(file, ".B byway\n%s [\\fIFLAG\\fR...]\n.br\n", usage->form);
    fputs(".B byway \\-\\-version\n"
          ".SH DESCRIPTION\n"
          "Draw streets or open a real town, and mixed traffic drives on it.\n"
          "Every driver and junction rule is a script that you can change while it runs.\n"
          ".PP\n",
          file);
    put_line(file, "R", WORLD_ABOUT);
    fputs("Results go to standard output, and messages to standard error.\n"
          "A value follows its flag as the next word or after =.\n"
          "Defaults are in brackets.\n"
          ".SH COMMANDS\n",
          file);
    usages_each(usage)
        put_command(file, usage);
    put_section(file, "ENVIRONMENT", VARIABLES);
    put_section(file, "FILES", FILES);
    put_section(file, "EXIT STATUS", STATUSES);
    fputs(".SH EXAMPLES\n", file);
    usages_each(usage)
        for (const Example *example = usage->examples; example->line; example++)
            put_entry(file, example->line, NULL, example->about);
    fputs(".SH SEE ALSO\nThe manual begins at\n.I share/doc/byway/README.md\n"
          "under the folder that byway is installed in, such as /usr.\n",
          file);
}
