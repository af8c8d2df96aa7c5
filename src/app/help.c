/* byway help: the commands in brief, or one in full. */
#include "app/app.h"
#include "app/flags.h"
#include "app/man_page.h"

enum { LINE_WIDTH = 100, FORM_WIDTH = 22, FLAG_WIDTH = 24 };

static void print_flag_names(Command command) {
    int column = 0;
    flags_each(flag) {
        if (!(flag->commands & command))
            continue;
        if (column == 0)
            column = printf("    flags:");
        else if (column + (int)strlen(flag->name) >= LINE_WIDTH)
            column = printf("\n          ");
        column += printf(" %s", flag->name);
    }
    if (column > 0)
        putchar('\n');
}

static void print_overview(void) {
    puts("byway: " BYWAY_ABOUT ".\n" WORLD_ABOUT);
    usages_each(usage) {
        printf("\nbyway %-*s %s\n", FORM_WIDTH, usage->form, usage->about);
        printf("    as in: %s\n", usage->examples[0].line);
        print_flag_names(usage->command);
    }
    printf("\nbyway %-*s %s\n", FORM_WIDTH, "--version", "print the version");
}

static void print_usage(const Usage *usage) {
    printf("byway %s: %s\n", usage->form, usage->about);
    if (usage->operand == OPERAND_WORLD)
        puts(WORLD_ABOUT);
    const char *heading = "\nFlags, with defaults in brackets:\n";
    flags_each(flag) {
        if (!(flag->commands & usage->command))
            continue;
        printf("%s  %s %-*s %s\n", heading, flag->name, FLAG_WIDTH - (int)strlen(flag->name),
               flag->value ? flag->value : "", flag->about);
        heading = "";
    }
    puts("\nExamples:");
    for (const Example *example = usage->examples; example->line; example++)
        printf("  %s\n      %s\n", example->line, example->about);
}

int command_help(const Options *options) {
    if (options->man)
        man_page_write(stdout);
    else if (options->operands.count > 0)
        print_usage(usage_named(options->operands.items[0]));
    else
        print_overview();
    return EXIT_SUCCESS;
}
