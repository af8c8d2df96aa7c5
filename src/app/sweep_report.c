/* What a finished sweep leaves: every run as CSV, and each design beside the first as CSV, a page and a summary. */
#include "app/sweep.h"

#include "base/estimate.h"
#include "base/folders.h"
#include "base/quoting.h"
#include "base/replace.h"

static const struct {
    const char *column, *title, *unit;
} MEASURES[MEASURE_COUNT] = {{"delay", "Delay to each trip", "s"},        {"per_hour", "Trips finished", "an hour"},
                             {"mean_speed", "Mean speed", "m/s"},         {"longest_wait", "Longest wait", "s"},
                             {"removed", "Removed", "vehicles in a run"}, {"collisions", "Collisions", "in a run"}};

enum { CHART_WIDTH = 260, CHART_HEIGHT = 18, CHART_MARGIN = 6 };

typedef struct {
    const Plan *plan;
    const RunResult *results;
} Report;

/* Of the design itself, or of its difference from the first on the same seed. */
static Estimate estimate_design(const Report *report, int design, Measure measure, bool is_difference) {
    const Plan *plan = report->plan;
    double *samples = NEW_MANY(double, plan->seed_count);
    const RunResult *first = report->results;
    for (int seed = 0; seed < plan->seed_count; seed++, first += plan->design_count)
        samples[seed] = first[design].measures[measure] - (is_difference ? first->measures[measure] : 0);
    Estimate estimate = estimate_mean(samples, plan->seed_count);
    free(samples);
    return estimate;
}

/* A negative `design` gives the columns' names. */
static void put_design(FILE *file, const Plan *plan, int design) {
    for (int factor = 0; factor < plan->factors.count; factor++) {
        const char *text = design < 0 ? plan->factors.items[factor].name : plan_value(plan, design, factor);
        char *end;
        bool is_number = isfinite(strtod(text, &end)) && !*end;
        if (is_number)
            fputs(text, file);
        else
            quote_csv(file, text);
        fputc(',', file);
    }
}

static bool put_runs(void *context, FILE *file, Error *error) {
    (void)error;
    const Report *report = context;
    const Plan *plan = report->plan;
    put_design(file, plan, -1);
    fputs("seed", file);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        fprintf(file, ",%s", MEASURES[measure].column);
    fputs(",hash\n", file);
    for (int run = 0; run < plan_run_count(plan); run++) {
        put_design(file, plan, run % plan->design_count);
        fprintf(file, "%ld", plan->first_seed + run / plan->design_count);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            fprintf(file, ",%.8g", report->results[run].measures[measure]);
        fprintf(file, ",\"%s\"\n", report->results[run].hash);
    }
    return true;
}

static void put_interval(FILE *file, Estimate estimate) {
    fprintf(file, ",%.8g,", estimate.mean);
    if (isfinite(estimate.margin))
        fprintf(file, "%.8g,%.8g", estimate.mean - estimate.margin, estimate.mean + estimate.margin);
    else
        fputc(',', file);
}

static bool put_designs(void *context, FILE *file, Error *error) {
    (void)error;
    const Report *report = context;
    put_design(file, report->plan, -1);
    fputs("measure,mean,low,high,difference,difference_low,difference_high\n", file);
    for (int design = 0; design < report->plan->design_count; design++)
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            put_design(file, report->plan, design);
            fputs(MEASURES[measure].column, file);
            put_interval(file, estimate_design(report, design, measure, false));
            put_interval(file, estimate_design(report, design, measure, true));
            fputc('\n', file);
        }
    return true;
}

static void put_estimate(FILE *file, Estimate estimate, bool is_difference) {
    fprintf(file, is_difference ? "%+.2f" : "%.2f", estimate.mean);
    if (isfinite(estimate.margin))
        fprintf(file, " ± %.2f", estimate.margin);
}

/* The values that a column of charts must show, 0 among them. */
typedef struct {
    double low, high;
} Scale;

static double shown_margin(Estimate estimate) {
    return isfinite(estimate.margin) ? estimate.margin : 0;
}

static Scale scale_of(const Report *report, Measure measure, bool is_difference) {
    Scale scale = {0, 0};
    for (int design = 0; design < report->plan->design_count; design++) {
        Estimate estimate = estimate_design(report, design, measure, is_difference);
        scale.low = lesser(scale.low, estimate.mean - shown_margin(estimate));
        scale.high = greater(scale.high, estimate.mean + shown_margin(estimate));
    }
    return scale;
}

static double place_on(Scale scale, double value) {
    double share = scale.high > scale.low ? (value - scale.low) / (scale.high - scale.low) : 0;
    return CHART_MARGIN + share * (CHART_WIDTH - 2 * CHART_MARGIN);
}

/* A figure, and a bar from 0 with a whisker. A difference that may be chance is grey. */
static void put_cells(FILE *file, Estimate estimate, Scale scale, bool is_difference) {
    fputs("<td>", file);
    put_estimate(file, estimate, is_difference);
    const char *colour = !is_difference ? "#56b4e9" : fabs(estimate.mean) > estimate.margin ? "#e69f00" : "#ccc";
    fprintf(file, "<td><svg width=%d height=%d stroke-width=1.5>", CHART_WIDTH, CHART_HEIGHT);
    fprintf(file, "<path d='M%.1f 9H%.1f' stroke='%s' stroke-width=14 />", place_on(scale, 0),
            place_on(scale, estimate.mean), colour);
    fprintf(file, "<path d='M%.1f 0v18' stroke='#888' /><path d='M%.1f 5v8m0-4H%.1fm0-4v8' stroke='#222' /></svg>",
            place_on(scale, 0), place_on(scale, estimate.mean - shown_margin(estimate)),
            place_on(scale, estimate.mean + shown_margin(estimate)));
}

static void put_measure(FILE *file, const Report *report, Measure measure) {
    Scale scale = scale_of(report, measure, false);
    Scale difference_scale = scale_of(report, measure, true);
    fprintf(file, "<h2>%s, %s</h2>\n", MEASURES[measure].title, MEASURES[measure].unit);
    if (scale.high == scale.low) {
        fputs("<p>None in any run.\n", file);
        return;
    }
    fputs("<table><tr><th>Design<th colspan=2>Mean<th colspan=2>Difference from the first\n", file);
    for (int design = 0; design < report->plan->design_count; design++) {
        Error name;
        plan_describe(report->plan, design, &name);
        fputs("<tr><th>", file);
        quote_markup(file, name.message);
        put_cells(file, estimate_design(report, design, measure, false), scale, false);
        if (design > 0)
            put_cells(file, estimate_design(report, design, measure, true), difference_scale, true);
        fputc('\n', file);
    }
    fputs("</table>\n", file);
}

static bool put_page(void *context, FILE *file, Error *error) {
    (void)error;
    const Report *report = context;
    fputs("<!doctype html>\n<meta charset=utf-8><title>byway sweep</title>\n<style>body{font:15px Inter,sans-serif;"
          "margin:2em;color:#222}h2{font-size:17px;margin-top:1.6em}th{text-align:left;font-weight:500}"
          "td{text-align:right}td,th{padding:3px 8px;white-space:nowrap}svg{display:block}</style>\n"
          "<h1>byway sweep</h1>\n<pre>",
          file);
    quote_markup(file, report->plan->text);
    fputs("</pre>\n<p>Each ± is a 95% confidence interval over the seeds. Differences are paired by seed, and are grey "
          "where their interval holds 0.\n",
          file);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        put_measure(file, report, measure);
    return true;
}

static void print_summary(const Report *report, const char *page) {
    for (int design = 0; design < report->plan->design_count; design++) {
        Error name;
        plan_describe(report->plan, design, &name);
        printf("%s: delay ", name.message);
        put_estimate(stdout, estimate_design(report, design, MEASURE_DELAY, false), false);
        fputs(design > 0 ? " s, against the first " : "", stdout);
        if (design > 0)
            put_estimate(stdout, estimate_design(report, design, MEASURE_DELAY, true), true);
        puts(" s");
    }
    printf("The report is %s\n", page);
}

bool sweep_report(const Plan *plan, const RunResult *results, const char *folder, Error *error) {
    static const struct {
        const char *name;
        FileWriter *write;
    } FILES[] = {{"runs.csv", put_runs}, {"designs.csv", put_designs}, {"report.html", put_page}};
    Report report = {plan, results};
    char path[PATH_MAX];
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        path_compose(path, "%s/%s", folder, FILES[i].name);
        if (!replace_file_by(path, FILES[i].write, &report, error))
            return false;
    }
    print_summary(&report, path);
    return true;
}
