#include "api/budget.h"

#define MEMORY_SLACK ((int64_t)64 << 20) /* bytes beyond the limit, for garbage */
#define NOTABLE_MEMORY ((int64_t)16 << 20)
#define ALL_MEMORY ((int64_t)1 << 32)
#define ALL_WORK ((int64_t)1 << 40)

enum {
    WORK_PER_VEHICLE = 4000, /* more in each step */
    WORK_PER_BLOCK = 40,
    WORK_PER_PIECE = 5000,
    MOST_FREE_PIECES = 1000000,
    BUILDING_FACTOR = 6,
    GREATEST_ERRAND = WORK_LIMIT / 100,
    MOST_PARDONS = 2,
    LARGE_BLOCK = 64 << 10, /* bytes */
    OWNER_BITS = 8
};

/* Before each of Lua's blocks: its serial number, and below that the mod that pays for it. */
typedef uint64_t Header;

uint64_t block_serial(const void *block) {
    return ((const Header *)block)[-1] >> OWNER_BITS;
}

static void count_work(Budget *budget, int64_t work) {
    budget->call_work += work;
    budget->meters[budget->payer].work += work;
    budget->meters[budget->payer].step_work += budget->in_step ? work : 0;
}

static bool is_overworked(const Budget *budget) {
    bool step_counts = budget->in_step && budget->payer != STOCK_MOD;
    return budget->call_work > budget->limit * (budget->building ? BUILDING_FACTOR : 1) ||
           (step_counts && budget->meters[budget->payer].step_work > budget->limit);
}

/* Small blocks are left to the next charge. The core's own are never refused, for it could not recover. */
static bool must_refuse(const Scripts *scripts, int64_t growth) {
    const Budget *budget = scripts->budget;
    lua_Debug frame;
    if (budget->payer == STOCK_MOD || !lua_getstack(scripts->lua, 0, &frame))
        return growth > ALL_MEMORY;
    return budget->meters[budget->payer].memory + growth > MEMORY_LIMIT + MEMORY_SLACK;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    const Scripts *scripts = context;
    Budget *budget = scripts->budget;
    Header *header = block ? (Header *)block - 1 : NULL;
    int64_t before = block ? (int64_t)old_size : 0;
    int64_t growth = (int64_t)lesser((double)size, 0x1p60) - before;
    int owner = header ? (int)(*header % MOST_MODS) : STOCK_MOD;
    if (size == 0) {
        budget->meters[owner].memory -= before;
        free(header);
        return NULL;
    }
    if (growth >= LARGE_BLOCK)
        budget->refusing = must_refuse(scripts, growth);
    header = growth >= LARGE_BLOCK && budget->refusing ? NULL : realloc(header, sizeof *header + size);
    if (!header)
        return NULL;
    *header = ++budget->blocks << OWNER_BITS | (unsigned)budget->payer;
    budget->meters[owner].memory -= before;
    budget->meters[budget->payer].memory += (int64_t)size;
    count_work(budget, WORK_PER_BLOCK + (growth > 0 ? growth / BYTES_PER_UNIT : 0));
    return header + 1;
}

static int panic(lua_State *lua) {
    fprintf(stderr, "byway: Lua cannot go on: %s\n", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error");
    exit(EXIT_FAILURE);
}

void budget_create(Scripts *scripts) {
    scripts->budget = NEW(Budget);
    scripts->budget->limit = WORK_LIMIT;
    scripts->lua = lua_newstate(allocate, scripts);
    if (!scripts->lua)
        abort();
    lua_atpanic(scripts->lua, panic);
}

static bool is_overfed(lua_State *lua, const Budget *budget) {
    const Meter *meter = &budget->meters[budget->payer];
    if (budget->payer == STOCK_MOD || meter->memory <= MEMORY_LIMIT + MEMORY_SLACK / 2)
        return budget->refusing;
    lua_gc(lua, LUA_GCCOLLECT);
    return meter->memory > MEMORY_LIMIT || budget->refusing;
}

void budget_charge(lua_State *lua, int64_t work) {
    Budget *budget = scripts_of(lua)->budget;
    count_work(budget, work < ALL_WORK ? work : ALL_WORK);
    if (budget->breach == WITHIN_BUDGET && is_overfed(lua, budget))
        budget->breach = OUT_OF_MEMORY;
    if (budget->breach == WITHIN_BUDGET && is_overworked(budget))
        budget->breach = OUT_OF_WORK;
    if (budget->breach == OUT_OF_MEMORY)
        raise_error(lua, TOO_MUCH_MEMORY);
    int64_t held = budget->payer == STOCK_MOD ? 0 : budget->meters[budget->payer].memory;
    if (budget->breach == OUT_OF_WORK && held > NOTABLE_MEMORY)
        raise_error(lua, "stopped for doing too much work at once, with %d MiB of memory; does it loop for ever?",
                    (int)(held >> 20));
    if (budget->breach == OUT_OF_WORK)
        raise_error(lua, "stopped for doing too much work at once; does it loop for ever?");
}

void budget_note_errand(Scripts *scripts, int64_t work) {
    scripts->budget->errands += work;
}

int budget_call_api(lua_State *lua, lua_CFunction function) {
    Budget *budget = scripts_of(lua)->budget;
    int64_t outer = budget->errands;
    budget->calls++;
    budget->errands = 0;
    int results = function(lua);
    int64_t work = budget->errands < GREATEST_ERRAND ? budget->errands : GREATEST_ERRAND;
    budget->errands = outer;
    if (work > 0)
        budget_charge(lua, work);
    return results;
}

void budget_bill(Scripts *scripts, int mod) {
    Budget *budget = scripts->budget;
    budget->payer = mod;
    budget->building |= !budget->in_step && mod_numbered(scripts, mod)->kind > MOD_ADDED && mod != UNKNOWN_MOD;
}

void budget_charge_piece(lua_State *lua) {
    Budget *budget = scripts_of(lua)->budget;
    if (budget->building && budget->pieces++ < MOST_FREE_PIECES)
        budget->call_work = budget->call_work > WORK_PER_PIECE ? budget->call_work - WORK_PER_PIECE : 0;
    else
        budget_charge(lua, WORK_PER_PIECE);
}

BudgetMark budget_enter(Scripts *scripts, bool afresh) {
    Budget *budget = scripts->budget;
    BudgetMark mark = {budget->payer, budget->call_work, afresh || budget->depth == 0 || budget->in_step,
                       budget->building};
    budget->calls++;
    if (budget->depth++ == 0) {
        budget->pardons = 0;
        budget->pieces = 0;
        budget->errands = 0;
    }
    if (mark.afresh) {
        budget->call_work = 0;
        budget->building = false;
    }
    budget->payer = STOCK_MOD;
    return mark;
}

/* A caller is not stopped for what it has called, unless that keeps happening. */
void budget_leave(Scripts *scripts, BudgetMark mark) {
    Budget *budget = scripts->budget;
    bool breached = budget->breach != WITHIN_BUDGET || budget->refusing;
    budget->depth--;
    budget->calls++;
    if (mark.afresh)
        budget->errands += budget->call_work;
    if (breached)
        budget_pardon(scripts);
    if (mark.afresh || breached)
        budget->call_work = mark.call_work;
    if (breached && budget->depth > 0 && !budget->in_step && ++budget->pardons > MOST_PARDONS)
        budget->call_work = ALL_WORK;
    budget->payer = mark.payer;
    budget->building = mark.building;
}

void budget_pardon(Scripts *scripts) {
    Budget *budget = scripts->budget;
    Meter *meter = &budget->meters[budget->payer];
    if (budget->breach == WITHIN_BUDGET && !budget->refusing)
        return;
    if (budget->in_step && !meter->pardoned)
        meter->step_work = 0;
    meter->pardoned |= budget->in_step;
    budget->call_work = 0;
    budget->breach = WITHIN_BUDGET;
    budget->refusing = false;
    budget->payer = STOCK_MOD;
}

void budget_exchange_calls(Budget *budget, Budget *other) {
    SWAP(budget->payer, other->payer);
    SWAP(budget->call_work, other->call_work);
    SWAP(budget->errands, other->errands);
    SWAP(budget->depth, other->depth);
    SWAP(budget->pardons, other->pardons);
    SWAP(budget->pieces, other->pieces);
    SWAP(budget->in_step, other->in_step);
    SWAP(budget->building, other->building);
    SWAP(budget->refusing, other->refusing);
    SWAP(budget->breach, other->breach);
    budget->calls++;
}

void budget_begin_step(Scripts *scripts) {
    Budget *budget = scripts->budget;
    for (int i = 0; i < scripts->mods->known.count; i++) {
        budget->meters[i].step_work = 0;
        budget->meters[i].pardoned = false;
    }
    budget->limit = WORK_LIMIT + (int64_t)WORK_PER_VEHICLE * ecs_count(scripts->world->traffic->vehicles);
    budget->call_work = 0;
    budget->payer = STOCK_MOD;
    budget->in_step = true;
    budget->calls++;
    budget->building = false;
}

void budget_end_step(Scripts *scripts) {
    Budget *budget = scripts->budget;
    budget->call_work = 0;
    budget->errands = 0;
    budget->payer = STOCK_MOD;
    budget->in_step = false;
}
