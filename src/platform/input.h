/* What the user does, as plain values that a test can make as easily as a window. Places are in logical pixels. */
#pragma once

#include "base/vec2.h"

typedef enum {
    INPUT_QUIT,
    INPUT_RESIZE, /* Ask the window for its new size. */
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_TEXT,
    INPUT_POINTER_MOVE,
    INPUT_POINTER_DOWN,
    INPUT_POINTER_UP,
    INPUT_WHEEL,
    INPUT_DROPPED_FILE,
} InputKind;

typedef enum { BUTTON_NONE, BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } PointerButton;

typedef struct {
    bool control, alt, shift, super;
} Modifiers;

typedef struct {
    InputKind kind;
    /* Never NULL. UTF-8 text, a dropped file's path, or a key's name in lower case: "a", "=", "space", "return",
     * "escape", "left", "pageup", "f5", "keypad +". */
    const char *text;
    Modifiers modifiers;
    bool repeated; /* The key is being held. */
    Vec2 pointer;  /* Given with every kind. */
    Vec2 motion;   /* How far the pointer moved, or the wheel's notches, y being away from the user. */
    PointerButton button;
    int clicks; /* 2 for a double click. */
} Input;
