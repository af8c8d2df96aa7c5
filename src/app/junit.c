#include "app/junit.h"

#include <errno.h>

/* The bytes in the UTF-8 character at `text`, or 0 if none that XML allows begins there. */
static int character_length(const unsigned char *text) {
    static const uint32_t least_codes[] = {' ', 0, 0x80, 0x800, 0x10000};
    int ones = __builtin_clz(~((uint32_t)text[0] << 24));
    if (ones == 1 || ones >= COUNT_OF(least_codes))
        return 0;
    uint32_t code = text[0] & 0xFFU >> ones;
    for (int i = 1; i < ones; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    if (code < least_codes[ones] || is_reserved)
        return 0;
    return ones ? ones : 1;
}

static void put_text(FILE *file, const char *text) {
    while (*text) {
        int length = character_length((const unsigned char *)text);
        if (strchr("<>&\"\n\t", *text))
            fprintf(file, "&#%d;", *text);
        else if (length > 0)
            fprintf(file, "%.*s", length, text);
        else
            fputc('?', file);
        text += length ? length : 1;
    }
}

static void put_attribute(FILE *file, const char *name, const char *text) {
    fprintf(file, " %s=\"", name);
    put_text(file, text);
    fputc('"', file);
}

static int count_results(const TestReports *reports, TestResult result) {
    int count = 0;
    array_each(report, reports)
        count += report->result == result;
    return count;
}

static void put_report(FILE *file, const TestReport *report) {
    fputs("  <testcase", file);
    put_attribute(file, "classname", report->file);
    put_attribute(file, "name", report->name);
    fprintf(file, " time=\"%.3f\">", report->seconds);
    if (report->result != TEST_PASSED) {
        const char *element = report->result == TEST_FAILED ? "failure" : "skipped";
        fprintf(file, "<%s", element);
        put_attribute(file, "message", report->message);
        fputc('>', file);
        put_text(file, report->details ? report->details : "");
        fprintf(file, "</%s>", element);
    }
    fputs("</testcase>\n", file);
}

bool junit_write(const char *path, const TestReports *reports, Error *error) {
    FILE *file = fopen(path, "w");
    if (!file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    fprintf(file, "<testsuite name=\"byway\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n", reports->count,
            count_results(reports, TEST_FAILED), count_results(reports, TEST_SKIPPED));
    array_each(report, reports)
        put_report(file, report);
    fputs("</testsuite>\n", file);
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || error_set(error, "cannot write %s: %s", path, strerror(errno));
}
