/* A new formula is trusted only once every way of running it has agreed with the interpreter on random inputs. */
#include "api/compiled.h"

#include <string.h>

/* Mostly of the size that speeds and gaps have, with some zeros, whole numbers and negatives. */
static double random_number(Random *random) {
    double number = exp(random_between(random, -3, 6));
    int shape = random_below(random, 8);
    return shape == 0 ? 0 : shape == 1 ? floor(number) : shape == 2 ? -number : number;
}

static double random_argument(Random *random, const Field *field) {
    if (field && field->storage == AS_BOOLEAN)
        return random_below(random, 2);
    return field && field->storage == AS_INTEGER ? random_below(random, 9) - 4 : random_number(random);
}

/* Pushes a copy of `me` whose numbers are scattered, and gives them as inputs. */
static void push_random_me(lua_State *lua, const Compiled *compiled, int me, Random *random, double *inputs) {
    const Translation *translation = compiled->translation;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->objects);
    int objects = lua_gettop(lua);
    lua_newtable(lua);
    table_overlay(lua, -1, me);
    for (int i = 0; i < translation->param_count; i++) {
        const Reading *param = &translation->params[i];
        reading_push(lua, param, objects, me);
        reading_accepts(lua, param, objects, &inputs[FIRST_PARAM + i]);
        if (param->found.type != SYMBOL_NUMBER || random_below(random, 2))
            continue;
        inputs[FIRST_PARAM + i] *= random_between(random, 0.5, 2);
        lua_rawgeti(lua, objects, param->key);
        lua_pushnumber(lua, inputs[FIRST_PARAM + i]);
        lua_rawset(lua, -3);
    }
    inputs[INPUT_SPEED] = fabs(random_number(random));
    inputs[INPUT_DESIRED_SPEED] = random_between(random, 1, 40);
    set_number(lua, "speed", inputs[INPUT_SPEED]);
    set_number(lua, "desired_speed", inputs[INPUT_DESIRED_SPEED]);
    lua_remove(lua, objects);
}

static double interpret_at_random(lua_State *lua, const Compiled *compiled, int me, Random *random, double *inputs) {
    const Signature *signature = compiled->signature;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->function);
    push_random_me(lua, compiled, me, random, inputs);
    const Field *fields = signature->offer ? signature->offer->fields : NULL;
    int count = 0;
    for (; fields ? fields[count].name != NULL : count < 2; count++)
        inputs[FIRST_ARGUMENT + count] = random_argument(random, fields ? &fields[count] : NULL);
    bool raised = lua_pcall(lua, 1 + arguments_push(lua, signature, inputs + FIRST_ARGUMENT, count), 1, 0) != LUA_OK;
    double answer = raised ? NAN : signature->is_question ? lua_toboolean(lua, -1) : plain_answer(lua);
    lua_pop(lua, 1);
    return answer;
}

/* NaN is no answer, and sends the call to the interpreter. */
static bool agrees(double answer, double expected) {
    return isnan(answer) || (answer == expected && !signbit(answer) == !signbit(expected));
}

void compiled_try_out(lua_State *lua, const Compiled *compiled, int me) {
    const Formula *formula = &compiled->translation->formula;
    Random random = random_stream(0, "trial run");
    FormulaRow rows[FORMULA_VALUES];
    double expected[FORMULA_LANES];
    bool is_sound = true;
    for (int lane = 0; lane < FORMULA_LANES; lane++) {
        double values[FORMULA_VALUES] = {0};
        expected[lane] = interpret_at_random(lua, compiled, me, &random, values);
        for (int input = 0; input < FORMULA_INPUTS; input++)
            rows[input].lanes[lane] = values[input];
        is_sound = is_sound && agrees(formula_run(formula, values), expected[lane]);
    }
    for (int is_portable = 0; is_portable <= 1; is_portable++) {
        formula_fill_constants(formula, rows);
        const FormulaRow *answers = formula_run_rows(formula, rows, is_portable);
        for (int lane = 0; lane < FORMULA_LANES; lane++)
            is_sound = is_sound && agrees(answers->lanes[lane], expected[lane]);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->function);
    if (!is_sound)
        luaL_error(lua, "%s gave another result when it was compiled", function_place(lua, lua_gettop(lua)));
    lua_pop(lua, 1);
}
