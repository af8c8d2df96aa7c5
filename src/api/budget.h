/* Budgets for the work and the memory of scripts. Work is counted in units of about one word of source, and is never
 * timed, so a script is stopped at the same place on any machine. */
#pragma once

#include "api/mods.h"

#define MEMORY_LIMIT ((int64_t)256 << 20) /* bytes for each mod */
#define TOO_MUCH_MEMORY "stopped for using more than 256 MiB of memory"

enum { WORK_LIMIT = 50000000, BYTES_PER_UNIT = 4 };

typedef struct {
    int64_t work; /* in all */
    int64_t step_work;
    int64_t memory; /* bytes */
    bool pardoned;  /* it has been stopped once in this step */
} Meter;

typedef enum { WITHIN_BUDGET, OUT_OF_WORK, OUT_OF_MEMORY } Breach;

typedef struct Budget {
    Meter meters[MOST_MODS];
    int payer;         /* the mod whose code ran last */
    int64_t call_work; /* since the core last called a script afresh */
    int64_t errands;   /* work of rules that the core has run for the API function in hand */
    int64_t limit;
    int depth; /* of calls from the core */
    int pardons;
    int pieces; /* of map and of demand that the call has built */
    bool in_step;
    bool building; /* a world or a test is running, outside a step, and may do more */
    bool refusing; /* the last large block was refused */
    Breach breach; /* no script can catch its error while this holds */
    uint64_t blocks;
    uint64_t calls; /* grows whenever control passes between the core and a script */
} Budget;

/* What a call from the core must put back when it ends. */
typedef struct {
    int payer;
    int64_t call_work;
    bool afresh, building;
} BudgetMark;

/* Makes the budget, and the Lua state that it governs. */
void budget_create(Scripts *scripts);

/* Raises an error once a budget is spent. */
void budget_charge(lua_State *lua, int64_t work);
/* Then charges what the function has had the core do, but never so much that one such call fails. */
int budget_call_api(lua_State *lua, lua_CFunction function);
/* Has the core's own work for a script charged in that way. */
void budget_note_errand(Scripts *scripts, int64_t work);
/* For a road, a trip or the like. A world earns work by building, so that only memory limits its size. */
void budget_charge_piece(lua_State *lua);
/* Makes the mod the one who pays. */
void budget_bill(Scripts *scripts, int mod);

/* With `afresh`, or in a step, where each mod's total is limited too, the call has a budget of its own. Otherwise it
 * shares its caller's. */
BudgetMark budget_enter(Scripts *scripts, bool afresh);
void budget_leave(Scripts *scripts, BudgetMark mark);
/* For a driver's callback, which is called too often for the two above. */
static inline void budget_enter_driver(Budget *budget) {
    budget->payer = STOCK_MOD;
    budget->call_work = 0;
}

/* After the callback that overspent has been switched off, so that others can run. */
void budget_pardon(Scripts *scripts);
/* For two calls into the scripts that take turns. The meters are left as they are. */
void budget_exchange_calls(Budget *budget, Budget *other);
void budget_begin_step(Scripts *scripts);
void budget_end_step(Scripts *scripts);

/* Of a table or a closure: grows with the time at which it was made. */
uint64_t block_serial(const void *block);

/* metering.c */
#define METERING_PREFIX "__byway_"
#define METERING_COUNTER METERING_PREFIX "left"
#define METERING_PAY METERING_PREFIX "pay"
/* As luaL_loadbufferx for source, but the chunk counts its work. Its globals are the table at `environment`. */
int metering_load(lua_State *lua, const char *text, size_t size, const char *name, int mod, int environment);
