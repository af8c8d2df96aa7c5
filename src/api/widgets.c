/* The definitions that make the interface. The core calls only widgets; those in scripts/ui call the rest. */
#include "api/state.h"

#define ORDER_FIELD(about)                                                                                             \
    { "order?", AS_NUMBER, 0, about, -1e6, 1e6, NULL }
#define ICON_FIELD                                                                                                     \
    { "icon?", AS_TEXT, 0, .about = "A name from `ui.icons`, or SVG path data on a grid of 24." }
#define SHORTCUT_FIELD                                                                                                 \
    { "shortcut?", AS_TEXT, 0, .about = "Its key, such as `r` or `ctrl+shift+z`." }

const Record WIDGET_RECORD = {
    "byway.Widget", "A piece of the interface. Places are in logical pixels from the top left.",
    (const Field[]){
        ORDER_FIELD("Higher ones are drawn later and get input sooner. Panels are at 20."),
        {"update?", AS_FUNCTION, 0, "Before each frame of a window.", .type = "fun(seconds: number)"},
        {"sample?", AS_FUNCTION, 0, "Once in each simulated second that a window shows, for charts.", .type = "fun()"},
        {"listen?", AS_FUNCTION, 0, "Before each frame that is heard, and each step of `--sound`.",
         .type = "fun(seconds: number)"},
        {"draw?", AS_FUNCTION, 0, "With `byway.draw`.", .type = "fun(width: number, height: number)"},
        {"input?", AS_FUNCTION, 0, "Returns true to keep the input from the widgets beneath.",
         .type = "fun(input: byway.Input): boolean?"},
        {0}}};

const Record COMMAND_RECORD = {
    "byway.Command", "It is listed in the palette, and one with an icon is also in the toolbar.",
    (const Field[]){{"about", AS_TEXT, 0, .about = "What it does, in a few words."},
                    {"run?", AS_FUNCTION, 0, "When its key is pressed.", .type = "fun()"},
                    {"hold?", AS_FUNCTION, 0, "In each frame while its key is down.", .type = "fun(seconds: number)"},
                    {"enabled?", AS_FUNCTION, 0, "Whether it can run now.", .type = "fun(): boolean"},
                    ICON_FIELD,
                    SHORTCUT_FIELD,
                    ORDER_FIELD("Lower ones come first."),
                    {0}}};

const Record TOOL_RECORD = {
    "byway.Tool", "What the pointer does on the map. One tool is in hand at a time.",
    (const Field[]){
        {"name", AS_TEXT, 0, .about = "In the toolbar and the palette."},
        {"about?", AS_TEXT, 0, .about = "For its tooltip."},
        ICON_FIELD,
        SHORTCUT_FIELD,
        ORDER_FIELD("Lower ones come first in the toolbar; 100 by default."),
        {"hint?", AS_ANYTHING, 0, "What to do next, shown at the bottom.", .type = "string|fun(): string?"},
        {"start?", AS_FUNCTION, 0, "When it is taken up, and again after a reload.", .type = "fun()"},
        {"stop?", AS_FUNCTION, 0, "When it is put down.", .type = "fun()"},
        {"update?", AS_FUNCTION, 0, "Before each frame.", .type = "fun(seconds: number)"},
        {"hover?", AS_FUNCTION, 0, "When the pointer moves over the map, or the map under it.",
         .type = "fun(pointer: byway.Pointer)"},
        {"click?", AS_FUNCTION, 0, "The left button went down and up.", .type = "fun(pointer: byway.Pointer)"},
        {"grab?", AS_FUNCTION, 0,
         "A press has moved 8 pixels from this place. Returns true to take the drag, which otherwise pans.",
         .type = "fun(pointer: byway.Pointer): boolean?"},
        {"drag?", AS_FUNCTION, 0, "Each move of a drag that it took.", .type = "fun(pointer: byway.Pointer)"},
        {"drop?", AS_FUNCTION, 0, "The end of that drag.", .type = "fun(pointer: byway.Pointer)"},
        {"cancel?", AS_FUNCTION, 0,
         "Escape or a right click, which also end a drag. Unless it returns true, the tool is put down.",
         .type = "fun(): boolean?"},
        {"key?", AS_FUNCTION, 0, "Returns true to keep a key, such as `delete`, from the commands.",
         .type = "fun(name: string): boolean?"},
        {"draw?", AS_FUNCTION, 0, "With `byway.sketch`. There is no pointer while it is over a panel.",
         .type = "fun(pointer: byway.Pointer?)"},
        {"options?", AS_FUNCTION, 0, "Fills its panel, with the controls of `ui.kit`.", .type = "fun(ui: ui.Kit)"},
        {0}}};

const Record POINTER_RECORD = {
    "byway.Pointer", "",
    (const Field[]){{"x", AS_NUMBER, 0, .about = "In the world."},
                    {"y", AS_NUMBER, 0, .about = "In the world."},
                    {"screen_x", AS_NUMBER, 0, .about = "In logical pixels from the left."},
                    {"screen_y", AS_NUMBER, 0, .about = "In logical pixels from the top."},
                    {"metres_per_pixel", AS_NUMBER, 0, .about = "For a reach that feels the same at any zoom."},
                    {"clicks", AS_INTEGER, 0, .about = "2 for a double click."},
                    {"control", AS_BOOLEAN, 0, .about = "Is down."},
                    {"alt", AS_BOOLEAN, 0, .about = "Is down."},
                    {"shift", AS_BOOLEAN, 0, .about = "Is down."},
                    {0}}};

const Record PANEL_RECORD = {
    "byway.Panel", "A card at the right edge. The palette opens it, and so does a button if it has an icon.",
    (const Field[]){
        {"title", AS_TEXT, 0, .about = "At its top."},
        {"build", AS_FUNCTION, 0, "Fills it in each frame, with the controls of `ui.kit`.", .type = "fun(ui: ui.Kit)"},
        {"about?", AS_TEXT, 0, .about = "For its tooltip."},
        ICON_FIELD,
        SHORTCUT_FIELD,
        ORDER_FIELD("Lower ones come first; 100 by default."),
        {"open?", AS_BOOLEAN, 0, .about = "It is open until the player closes it."},
        {0}}};

const Record OVERLAY_RECORD = {
    "byway.Overlay", "Something drawn over the map. One is shown at a time.",
    (const Field[]){{"name", AS_TEXT, 0, .about = "In the list of overlays, and over its legend."},
                    {"draw", AS_FUNCTION, 0, "With `byway.sketch`.", .type = "fun()"},
                    {"about?", AS_TEXT, 0, .about = "What it shows."},
                    {"legend?", AS_TABLE, 0, "What its colours mean.", .type = "{colour: string, label: string}[]"},
                    SHORTCUT_FIELD,
                    ORDER_FIELD("Lower ones come first; 100 by default."),
                    {0}}};

const Record INPUT_RECORD = {
    "byway.Input", "",
    (const Field[]){
        {"kind", AS_TEXT, 0, "What happened.",
         .type = "\"key_down\"|\"key_up\"|\"text\"|\"move\"|\"press\"|\"release\"|\"wheel\"|\"file\""},
        {"text", AS_TEXT, 0, .about = "A key's name in lower case, the text typed, or a dropped file's path."},
        {"x", AS_NUMBER, 0, .about = "Of the pointer."},
        {"y", AS_NUMBER, 0, .about = "Of the pointer."},
        {"motion_x", AS_NUMBER, 0, .about = "How far the pointer moved, or the wheel's notches."},
        {"motion_y", AS_NUMBER, 0, .about = "Likewise; the wheel's are positive away from the user."},
        {"button?", AS_TEXT, 0, "That was pressed or released.", .type = "\"left\"|\"middle\"|\"right\""},
        {"clicks", AS_INTEGER, 0, .about = "2 for a double click."},
        {"repeated", AS_BOOLEAN, 0, .about = "The key is being held."},
        {"control", AS_BOOLEAN, 0, .about = "Is down."},
        {"alt", AS_BOOLEAN, 0, .about = "Is down."},
        {"shift", AS_BOOLEAN, 0, .about = "Is down."},
        {0}}};

/* The stock definitions give an order, and a mod's that does not comes after them. */
static int store_in_order(lua_State *lua, const char *category, const Record *record) {
    enum { USUAL_ORDER = 100 };
    definition_store(lua, category, record, NULL);
    if (lua_getfield(lua, -1, "order") == LUA_TNIL) {
        lua_pop(lua, 1);
        set_integer(lua, "order", USUAL_ORDER);
    }
    return 0;
}

int define_widget(lua_State *lua) {
    definition_store(lua, "widget", &WIDGET_RECORD, NULL);
    return 0;
}

int define_command(lua_State *lua) {
    return store_in_order(lua, "command", &COMMAND_RECORD);
}

int define_tool(lua_State *lua) {
    return store_in_order(lua, "tool", &TOOL_RECORD);
}

int define_panel(lua_State *lua) {
    return store_in_order(lua, "panel", &PANEL_RECORD);
}

int define_overlay(lua_State *lua) {
    return store_in_order(lua, "overlay", &OVERLAY_RECORD);
}
