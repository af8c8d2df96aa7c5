#include "app/junit.h"

#include "base/quoting.h"
#include "base/replace.h"

static void put_attribute(FILE *file, const char *name, const char *text) {
    fprintf(file, " %s=\"", name);
    quote_markup(file, text);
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
        quote_markup(file, report->details ? report->details : "");
        fprintf(file, "</%s>", element);
    }
    fputs("</testcase>\n", file);
}

bool junit_write(const char *path, const TestReports *reports, Error *error) {
    Draft *draft = draft_open(path, error);
    if (!draft)
        return false;
    FILE *file = draft_file(draft);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    fprintf(file, "<testsuite name=\"byway\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n", reports->count,
            count_results(reports, TEST_FAILED), count_results(reports, TEST_SKIPPED));
    array_each(report, reports)
        put_report(file, report);
    fputs("</testsuite>\n", file);
    return draft_keep(draft, KEEP_SURELY, error);
}
