/* The instructions of a Lua 5.4 function, read from what lua_dump writes. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* In Lua's order and by its names, so that `luac -l` can be read beside this. */
// clang-format off
typedef enum {
    OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP, OP_LOADTRUE, OP_LOADNIL,
    OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD,
    OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
    OP_ADDI, OP_ADDK, OP_SUBK, OP_MULK, OP_MODK, OP_POWK, OP_DIVK, OP_IDIVK, OP_BANDK, OP_BORK, OP_BXORK, OP_SHRI, OP_SHLI,
    OP_ADD, OP_SUB, OP_MUL, OP_MOD, OP_POW, OP_DIV, OP_IDIV, OP_BAND, OP_BOR, OP_BXOR, OP_SHL, OP_SHR,
    OP_MMBIN, OP_MMBINI, OP_MMBINK, OP_UNM, OP_BNOT, OP_NOT, OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC,
    OP_JMP, OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI, OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET,
    OP_CALL, OP_TAILCALL, OP_RETURN, OP_RETURN0, OP_RETURN1,
    OP_FORLOOP, OP_FORPREP, OP_TFORPREP, OP_TFORCALL, OP_TFORLOOP, OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_VARARGPREP
} Opcode;
// clang-format on

/* Every reading of its bits; the opcode says which are meant. */
typedef struct {
    Opcode opcode;
    int a, b, c;
    bool k;
    int signed_b, signed_c, wide, signed_wide, jump;
    int line;
} Instruction;

typedef struct {
    int parameter_count, register_count, instruction_count;
    const Instruction *instructions;
} Bytecode;

/* Reads the Lua function at `index`. Pushes a list of its constants, and then what owns its instructions. */
Bytecode bytecode_read(lua_State *lua, int index);
