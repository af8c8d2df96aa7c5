#include "api/polls.h"

#include "api/asking.h"
#include "api/compiled.h"
#include "traffic/fetching.h"

enum { FEWEST_FOR_ROWS = 3, KINDS_IN_MASK = 64 };

/* Those of one kind whom its formula can answer. There is room to fill the last row with copies. */
typedef struct {
    const Compiled *compiled;
    int count;
    int places[MOST_WISHES + FORMULA_LANES]; /* in the poll */
    const double *params[MOST_WISHES + FORMULA_LANES];
} Panel;

static void fill_rows(const Poll *poll, const int *places, FormulaRow *rows) {
#pragma GCC unroll 8
    for (int lane = 0; lane < FORMULA_LANES; lane++) {
        const Vehicle *vehicle = poll->vehicles[places[lane]];
        rows[INPUT_SPEED].lanes[lane] = vehicle->speed;
        rows[INPUT_DESIRED_SPEED].lanes[lane] = vehicle->desired_speed;
    }
    bool is_unbroken = places[FORMULA_LANES - 1] - places[0] == FORMULA_LANES - 1;
    for (int column = 0; column < poll->column_count; column++) {
        const double *values = poll->columns[column];
        if (is_unbroken)
            memcpy(&rows[FIRST_ARGUMENT + column], values + places[0], sizeof(FormulaRow));
        for (int lane = 0; lane < FORMULA_LANES && !is_unbroken; lane++)
            rows[FIRST_ARGUMENT + column].lanes[lane] = values[places[lane]];
    }
}

static void fill_params(const double *const *params, int count, FormulaRow *rows) {
    for (int param = 0; param < count; param++)
#pragma GCC unroll 16
        for (int lane = 0; lane < FORMULA_LANES; lane++)
            rows[FIRST_PARAM + param].lanes[lane] = params[lane][param];
}

static void ask_panel(const Poll *poll, Panel *panel) {
    const Translation *translation = panel->compiled->translation;
    FormulaRow rows[FORMULA_VALUES];
    for (int lane = 0; lane < FORMULA_LANES; lane++) {
        panel->places[panel->count + lane] = panel->places[0];
        panel->params[panel->count + lane] = panel->params[0];
    }
    formula_fill_constants(&translation->formula, rows);
    for (int first = 0; first + FEWEST_FOR_ROWS <= panel->count; first += FORMULA_LANES) {
        fill_rows(poll, panel->places + first, rows);
        fill_params(panel->params + first, translation->param_count, rows);
        const double *answers = formula_run_rows(&translation->formula, rows, false)->lanes;
        for (int lane = 0; lane < FORMULA_LANES && first + lane < panel->count; lane++)
            poll->answers[panel->places[first + lane]] = answers[lane];
    }
}

static void fetch_params(const Compiled *compiled, const Poll *poll, int first) {
    for (int place = first; place < poll->count; place++) {
        int end = (poll->vehicles[place]->script + 1) * compiled->row_length;
        if (end > compiled->rows.count)
            continue;
        __builtin_prefetch(compiled->rows.items + end - compiled->row_length);
        __builtin_prefetch(compiled->rows.items + end - 1);
    }
    KEEP_FETCHES();
}

/* Those of the kind at `first`, from there on. Any whose params are yet to be read are left unanswered. */
static void ask_kind(Scripts *scripts, const Poll *poll, int first) {
    int kind = poll->vehicles[first]->trip.kind;
    Compiled *compiled = scripts->kinds.items[kind].callbacks[poll->question].compiled;
    if (!compiled || !compiled->translation || compiled->obstacle || !compiled_is_current(scripts, compiled))
        return;
    Panel panel;
    panel.compiled = compiled;
    int count = 0;
    fetch_params(compiled, poll, first);
    for (int place = first; place < poll->count; place++) {
        const Vehicle *vehicle = poll->vehicles[place];
        int start = vehicle->script * compiled->row_length;
        if (vehicle->trip.kind != kind || start >= compiled->rows.count)
            continue;
        panel.places[count] = place;
        panel.params[count] = compiled->rows.items + start + 1;
        count += compiled->rows.items[start] == ROW_READY;
    }
    panel.count = count;
    if (count >= FEWEST_FOR_ROWS)
        ask_panel(poll, &panel);
}

static double ask_one(Scripts *scripts, const Poll *poll, int place) {
    double arguments[MOST_ARGUMENTS];
    for (int column = 0; column < poll->column_count; column++)
        arguments[column] = poll->columns[column][place];
    return asking_ask(scripts, poll->vehicles[place], poll->question, arguments, poll->column_count);
}

/* The interpreter may change what formulas read, so answers found ahead of time hold only until it has run. */
void poll_take(Scripts *scripts, const Poll *poll) {
    uint64_t kinds_done = 0;
    for (int place = 0; place < poll->count; place++)
        poll->answers[place] = NAN;
    uint64_t calls = scripts->budget->calls;
    bool is_spoilt = false;
    for (int place = 0; place < poll->count; place++) {
        if (!isnan(poll->answers[place]) && !is_spoilt)
            continue;
        uint64_t kind = UINT64_C(1) << poll->vehicles[place]->trip.kind % KINDS_IN_MASK;
        if (!(kinds_done & kind) && !is_spoilt)
            ask_kind(scripts, poll, place);
        kinds_done |= kind;
        if (!isnan(poll->answers[place]) && !is_spoilt)
            continue;
        poll->answers[place] = ask_one(scripts, poll, place);
        is_spoilt = scripts->budget->calls != calls;
    }
}

void poll_accelerations(void *context, Wishes *wishes) {
    poll_take(context, &(Poll){.question = QUESTION_ACCELERATE,
                               .vehicles = wishes->vehicles,
                               .count = wishes->count,
                               .columns = {wishes->gaps, wishes->lead_speeds},
                               .column_count = 2,
                               .answers = wishes->accelerations});
}
