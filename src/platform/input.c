#include "platform/window_state.h"

static Modifiers modifiers_of(unsigned held) {
    return (Modifiers){
        .control = held & KMOD_CTRL,
        .alt = held & KMOD_ALT,
        .shift = held & KMOD_SHIFT,
        .super = held & KMOD_GUI,
    };
}

static char *keep_text(Window *window, const char *text) {
    free(window->input_text);
    window->input_text = memory_copy_text(text);
    return window->input_text;
}

static Vec2 to_logical(const Window *window, int x, int y) {
    return (Vec2){x / window->scale, y / window->scale};
}

static void read_key(Window *window, const SDL_KeyboardEvent *event, Input *input) {
    input->kind = event->type == SDL_KEYDOWN ? INPUT_KEY_DOWN : INPUT_KEY_UP;
    input->text = SDL_strlwr(keep_text(window, SDL_GetKeyName(event->keysym.sym)));
    input->modifiers = modifiers_of(event->keysym.mod);
    input->repeated = event->repeat;
}

static bool read_button(Window *window, const SDL_MouseButtonEvent *event, Input *input) {
    static const PointerButton BUTTONS[] = {
        [SDL_BUTTON_LEFT] = BUTTON_LEFT,
        [SDL_BUTTON_MIDDLE] = BUTTON_MIDDLE,
        [SDL_BUTTON_RIGHT] = BUTTON_RIGHT,
    };
    if (event->button >= COUNT_OF(BUTTONS))
        return false;
    window->pointer = to_logical(window, event->x, event->y);
    input->kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_POINTER_DOWN : INPUT_POINTER_UP;
    input->button = BUTTONS[event->button];
    input->clicks = event->clicks;
    return true;
}

static void read_motion(Window *window, const SDL_MouseMotionEvent *event, Input *input) {
    Vec2 pointer = to_logical(window, event->x, event->y);
    input->kind = INPUT_POINTER_MOVE;
    input->motion = vec2_subtract(pointer, window->pointer);
    window->pointer = pointer;
}

/* False for the events that byway has no use for. */
static bool read_event(Window *window, const SDL_Event *event, Input *input) {
    switch (event->type) {
    case SDL_QUIT:
        input->kind = INPUT_QUIT;
        return true;
    case SDL_WINDOWEVENT:
        input->kind = INPUT_RESIZE;
        return event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        read_key(window, &event->key, input);
        return true;
    case SDL_TEXTINPUT:
        input->kind = INPUT_TEXT;
        input->text = keep_text(window, event->text.text);
        return true;
    case SDL_MOUSEMOTION:
        read_motion(window, &event->motion, input);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return read_button(window, &event->button, input);
    case SDL_MOUSEWHEEL:
        input->kind = INPUT_WHEEL;
        input->motion = (Vec2){event->wheel.preciseX, event->wheel.preciseY};
        return true;
    case SDL_DROPFILE:
        input->kind = INPUT_DROPPED_FILE;
        input->text = keep_text(window, event->drop.file);
        SDL_free(event->drop.file);
        return true;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return false;
    default:
        return false;
    }
}

const char *window_paste(Window *window) {
    char *text = SDL_GetClipboardText();
    keep_text(window, text ? text : "");
    SDL_free(text);
    return window->input_text;
}

void window_copy(const char *text) {
    SDL_SetClipboardText(text);
}

void window_answer(Window *window) {
    (void)window;
    SDL_PumpEvents();
}

bool window_poll(Window *window, Input *input) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        *input = (Input){.text = "", .modifiers = modifiers_of(SDL_GetModState())};
        if (read_event(window, &event, input)) {
            input->pointer = window->pointer;
            return true;
        }
    }
    return false;
}
