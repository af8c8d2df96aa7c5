/* Follows a function's instructions in order. Jumps lead only forwards, so each instruction is met once, with its
 * registers merged from every way that leads to it. Calls are followed into the function that is called. */
#include "api/symbols.h"

#include "api/bytecode.h"
#include "base/array.h"

#include <string.h>

enum { DEEPEST_CALL = 12, MOST_EFFORT = 20000, MOST_RESULTS = 8, LARGEST_FRAME = 1 << 18 };

typedef struct {
    Symbol items[MOST_RESULTS];
    int count; /* negative before the first return */
} Results;

/* How an instruction is reached. */
typedef struct {
    Symbol *registers;
    FormulaValue condition; /* within this call */
    bool is_reached;
    int top; /* after a call that keeps all its results */
} Way;

typedef struct {
    Translator *translator;
    Symbol function;
    Bytecode code;
    int constants; /* on the stack */
    Way *ways;     /* by instruction */
    Results results;
} Frame;

static Results follow_call(Translator *translator, Symbol function, const Symbol *arguments, int count);

static void lead_to(Frame *frame, const Way *from, FormulaValue condition, int target) {
    Translator *translator = frame->translator;
    const double *known = formula_known(translator->formula, condition);
    if (known && *known == 0)
        return;
    Way *to = &frame->ways[target];
    if (to <= from)
        translator_refuse(translator, "has a loop");
    for (int i = 0; i < frame->code.register_count; i++)
        to->registers[i] = to->is_reached ? symbol_choose(translator, condition, from->registers[i], to->registers[i])
                                          : from->registers[i];
    to->condition = to->is_reached ? truth_or(translator, to->condition, condition) : condition;
    to->top = from->top;
    to->is_reached = true;
}

static Symbol constant_at(const Frame *frame, int index) {
    lua_rawgeti(frame->translator->lua, frame->constants, index + 1);
    return symbol_of_constant(frame->translator);
}

static const char *obstacle_of(Opcode opcode) {
    if (opcode >= OP_FORLOOP && opcode <= OP_TFORLOOP)
        return "has a loop";
    if (opcode == OP_SETUPVAL || (opcode >= OP_SETTABUP && opcode <= OP_SETFIELD))
        return "changes something other than a local";
    if (opcode == OP_NEWTABLE || opcode == OP_CLOSURE || opcode == OP_CONCAT)
        return "makes a table, a function or a string";
    return "does something other than arithmetic";
}

/* What an instruction that only sets register A puts there. */
static Symbol value_of(const Frame *frame, const Instruction *now, const Symbol *registers) {
    Translator *translator = frame->translator;
    if (now->opcode >= OP_ADD && now->opcode <= OP_IDIV)
        return symbol_operate(translator, now->opcode - OP_ADD, registers[now->b], registers[now->c]);
    if (now->opcode >= OP_ADDK && now->opcode <= OP_IDIVK)
        return symbol_operate(translator, now->opcode - OP_ADDK, registers[now->b], constant_at(frame, now->c));
    switch (now->opcode) {
    case OP_MOVE:
        return registers[now->b];
    case OP_LOADI:
        return symbol_integer(translator, now->signed_wide);
    case OP_LOADF:
        return symbol_float(formula_constant(translator->formula, now->signed_wide));
    case OP_LOADK:
        return constant_at(frame, now->wide);
    case OP_LOADFALSE:
    case OP_LFALSESKIP:
    case OP_LOADTRUE:
        return symbol_boolean(truth_of(translator, now->opcode == OP_LOADTRUE));
    case OP_GETUPVAL:
        return symbol_of_upvalue(translator, frame->function, now->b + 1);
    case OP_GETTABUP:
        return symbol_of_field(translator, symbol_of_upvalue(translator, frame->function, now->b + 1),
                               constant_at(frame, now->c));
    case OP_GETTABLE:
        return symbol_of_field(translator, registers[now->b], registers[now->c]);
    case OP_GETI:
        return symbol_of_field(translator, registers[now->b], symbol_integer(translator, now->c));
    case OP_GETFIELD:
        return symbol_of_field(translator, registers[now->b], constant_at(frame, now->c));
    case OP_ADDI:
        return symbol_operate(translator, PLUS, registers[now->b], symbol_integer(translator, now->signed_c));
    case OP_UNM:
        return symbol_negate(translator, registers[now->b]);
    case OP_NOT:
        return symbol_boolean(truth_not(translator, symbol_truth(translator, registers[now->b])));
    default:
        translator_refuse(translator, obstacle_of(now->opcode));
    }
}

static FormulaValue test_of(const Frame *frame, const Instruction *now, const Symbol *registers) {
    Translator *translator = frame->translator;
    Opcode opcode = now->opcode;
    if (opcode == OP_TEST || opcode == OP_TESTSET)
        return symbol_truth(translator, registers[opcode == OP_TEST ? now->a : now->b]);
    Symbol other = opcode <= OP_LE    ? registers[now->b]
                   : opcode == OP_EQK ? constant_at(frame, now->b)
                                      : symbol_integer(translator, now->signed_b);
    if (opcode == OP_EQ || opcode == OP_EQK || opcode == OP_EQI)
        return symbol_compare(translator, FORMULA_IS_EQUAL, registers[now->a], other);
    bool is_strict = opcode == OP_LT || opcode == OP_LTI || opcode == OP_GTI;
    FormulaOperation comparison = is_strict ? FORMULA_IS_LESS : FORMULA_IS_AT_MOST;
    return opcode >= OP_GTI ? symbol_compare(translator, comparison, other, registers[now->a])
                            : symbol_compare(translator, comparison, registers[now->a], other);
}

/* The next instruction is a jump, which is skipped unless the test gives k. */
static void branch(Frame *frame, int index) {
    Translator *translator = frame->translator;
    const Instruction *now = &frame->code.instructions[index];
    Way *way = &frame->ways[index];
    FormulaValue holds = test_of(frame, now, way->registers);
    FormulaValue fails = truth_not(translator, holds);
    bool tests_truth = now->opcode == OP_TEST || now->opcode == OP_TESTSET;
    Symbol *tested = &way->registers[now->opcode == OP_TESTSET ? now->b : now->a];
    Symbol before = *tested;
    if (tests_truth)
        *tested = symbol_once_tested(translator, before, !now->k);
    lead_to(frame, way, truth_and(translator, way->condition, now->k ? fails : holds), index + 2);
    if (tests_truth)
        way->registers[now->a] = *tested = symbol_once_tested(translator, before, now->k);
    lead_to(frame, way, truth_and(translator, way->condition, now->k ? holds : fails), index + 1);
}

static void give_back(Frame *frame, const Way *way, const Symbol *values, int count) {
    Results *results = &frame->results;
    if (count > MOST_RESULTS || (results->count >= 0 && results->count != count))
        translator_refuse(frame->translator, "returns too many values, or not always as many");
    for (int i = 0; i < count; i++)
        results->items[i] = results->count < 0
                                ? values[i]
                                : symbol_choose(frame->translator, way->condition, values[i], results->items[i]);
    results->count = count;
}

/* An operand of 0 for a count of values means all up to the top. */
static int count_from(const Way *way, int first, int operand) {
    return operand > 0 ? operand - 1 : way->top - first;
}

static Results call(const Frame *frame, const Way *way, const Instruction *now) {
    return follow_call(frame->translator, way->registers[now->a], &way->registers[now->a + 1],
                       count_from(way, now->a + 1, now->b));
}

static void keep_results(const Frame *frame, Way *way, const Instruction *now, const Results *results) {
    int count = now->c > 0 ? now->c - 1 : results->count;
    if (now->a + count > frame->code.register_count)
        translator_refuse(frame->translator, "passes on too many values");
    for (int i = 0; i < count; i++)
        way->registers[now->a + i] = i < results->count ? results->items[i] : (Symbol){.type = SYMBOL_NIL};
    way->top = now->a + count;
}

/* Carries out an instruction that goes on to one other, and returns how many it skips. */
static int carry_out(Frame *frame, Way *way, const Instruction *now) {
    if (now->opcode == OP_JMP)
        return now->jump;
    if (now->opcode == OP_CALL) {
        Results results = call(frame, way, now);
        keep_results(frame, way, now, &results);
    } else if (now->opcode == OP_LOADNIL) {
        memset(&way->registers[now->a], 0, (size_t)(now->b + 1) * sizeof(Symbol));
    } else if (now->opcode != OP_SETUPVAL || !upvalue_is_counter(frame->translator, frame->function, now->b + 1)) {
        way->registers[now->a] = value_of(frame, now, way->registers);
    }
    /* After arithmetic comes the instruction that would look for a metamethod. */
    return now->opcode == OP_LFALSESKIP || (now->opcode >= OP_ADDI && now->opcode <= OP_IDIV);
}

static void follow_instruction(Frame *frame, int index) {
    const Instruction *now = &frame->code.instructions[index];
    Way *way = &frame->ways[index];
    if (now->opcode >= OP_EQ && now->opcode <= OP_TESTSET) {
        branch(frame, index);
    } else if (now->opcode == OP_TAILCALL) {
        Results results = call(frame, way, now);
        give_back(frame, way, results.items, results.count);
    } else if (now->opcode >= OP_RETURN && now->opcode <= OP_RETURN1) {
        int count = now->opcode == OP_RETURN ? count_from(way, now->a, now->b) : now->opcode == OP_RETURN1;
        give_back(frame, way, &way->registers[now->a], count);
    } else {
        lead_to(frame, way, way->condition, index + 1 + carry_out(frame, way, now));
    }
}

/* Pushes what owns them. */
static Way *make_ways(const Translator *translator, const Bytecode *code) {
    size_t count = (size_t)code->instruction_count;
    size_t symbol_count = count * (size_t)code->register_count;
    if (symbol_count > LARGEST_FRAME)
        translator_refuse(translator, "is too long");
    size_t size = count * sizeof(Way) + symbol_count * sizeof(Symbol);
    Way *ways = memset(lua_newuserdatauv(translator->lua, size, 0), 0, size);
    for (size_t i = 0; i < count; i++)
        ways[i].registers = (Symbol *)(ways + count) + i * (size_t)code->register_count;
    return ways;
}

/* The function is on top. */
static Results follow_function(Translator *translator, Symbol function, const Symbol *arguments, int count) {
    lua_State *lua = translator->lua;
    lua_Debug source;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &source);
    Frame frame = {translator, function, bytecode_read(lua, -1), .results.count = -1};
    frame.constants = lua_absindex(lua, -2);
    frame.code.register_count += MOST_RESULTS;
    frame.ways = make_ways(translator, &frame.code);
    for (int i = 0; i < count && i < frame.code.parameter_count; i++)
        frame.ways[0].registers[i] = arguments[i];
    frame.ways[0].condition = truth_of(translator, true);
    frame.ways[0].is_reached = true;
    const char *file = lua_pushstring(lua, source.short_src);
    FormulaValue outer_is_called = translator->is_called;
    FormulaValue outer_is_reached = translator->is_reached;
    translator->is_called = truth_and(translator, outer_is_called, outer_is_reached);
    for (int i = 0; i < frame.code.instruction_count; i++) {
        if (!frame.ways[i].is_reached)
            continue;
        translator->is_reached = frame.ways[i].condition;
        translator->file = file;
        translator->line = frame.code.instructions[i].line;
        if (++translator->effort > MOST_EFFORT || translator->formula->is_too_large)
            translator_refuse(translator, "is too long");
        follow_instruction(&frame, i);
    }
    translator->is_called = outer_is_called;
    translator->is_reached = outer_is_reached;
    return frame.results;
}

static Results follow_call(Translator *translator, Symbol function, const Symbol *arguments, int count) {
    lua_State *lua = translator->lua;
    if (function.type == SYMBOL_METER)
        return (Results){.count = 0};
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    if (function.type == SYMBOL_OBJECT)
        symbol_push(translator, function);
    if (function.type != SYMBOL_OBJECT || !lua_isfunction(lua, -1))
        translator_refuse(translator, "calls something that is not one known function");
    if (++translator->depth > DEEPEST_CALL)
        translator_refuse(translator, "calls itself, or calls too deeply");
    const char *file = translator->file;
    int line = translator->line;
    Results results = lua_iscfunction(lua, -1) ? (Results){{symbol_call_library(translator, arguments, count)}, 1}
                                               : follow_function(translator, function, arguments, count);
    translator->depth--;
    translator->file = file;
    translator->line = line;
    lua_settop(lua, top);
    return results;
}

void translate(lua_State *lua, const Signature *signature, int function, int me, int objects, Translation *result) {
    lua_Debug source;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &source);
    Translator translator = {
        lua, signature, result, &result->formula, me, objects, .file = source.short_src, .line = source.linedefined};
    translator.doubt = truth_of(&translator, false);
    translator.is_called = truth_of(&translator, true);
    translator.is_reached = translator.is_called;
    const Symbol with_offer[] = {{.type = SYMBOL_ME}, {.type = SYMBOL_OFFER}};
    const Symbol with_numbers[] = {{.type = SYMBOL_ME}, symbol_float(FIRST_ARGUMENT), symbol_float(FIRST_ARGUMENT + 1)};
    lua_pushvalue(lua, function);
    Symbol called = symbol_of_constant(&translator);
    Results results = signature->offer ? follow_call(&translator, called, with_offer, COUNT_OF(with_offer))
                                       : follow_call(&translator, called, with_numbers, COUNT_OF(with_numbers));
    Symbol answer = results.count > 0 ? results.items[0] : (Symbol){.type = SYMBOL_NIL};
    if (!signature->is_question && answer.type != SYMBOL_NUMBER)
        translator_refuse(&translator, "does not always return a number");
    FormulaValue value = signature->is_question ? symbol_truth(&translator, answer) : answer.value;
    value = formula_apply(&result->formula, FORMULA_ADD, value, formula_constant(&result->formula, 0),
                          value); /* see plain_answer */
    value = formula_apply(&result->formula, FORMULA_CHOOSE, translator.doubt, formula_constant(&result->formula, NAN),
                          value);
    if (!formula_finish(&result->formula, value))
        translator_refuse(&translator, "is too long");
}
