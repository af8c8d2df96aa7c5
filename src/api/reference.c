/* Writes the API's descriptions out as LuaLS types and as a page of Markdown. */
#include "api/choices.h"
#include "api/events.h"

/* One of the items of a list whose parts are set apart by semicolons. */
typedef struct {
    const char *text;
    int length;
} Item;

static bool next_item(const char **list, Item *item) {
    *list += strspn(*list, "; ");
    *item = (Item){*list, (int)strcspn(*list, ";")};
    *list += item->length;
    return item->length > 0;
}

static const char *field_type(const Field *field) {
    static const char *const types[] = {"number", "integer", "boolean", "string", "string", "table", "function", "any"};
    return field->type ? field->type : types[field->storage];
}

static bool is_definition(const Module *module, const Record *record) {
    bool is_offer = record == &OFFER_RECORD || record == &FILE_OFFER_RECORD || record == &PASS_OFFER_RECORD;
    return module == &DEFINE_MODULE && !is_offer && record != &ME_RECORD && record != &LANE_RECORD &&
           record != &LOOK_SIZE_RECORD;
}

static void write_comment(FILE *file, const char *about) {
    if (about[0])
        fprintf(file, "---%s\n", about);
}

/* A definition that extends another may leave out any field. */
static void write_record_types(FILE *file, const Record *record, bool extensible) {
    write_comment(file, record->about);
    fprintf(file, "---@class %s\n%s", record->name, extensible ? "---@field extends? string\n" : "");
    for (const Field *field = record->fields; field->name; field++)
        fprintf(file, "---@field %s%s (%s) %s\n", field->name, extensible && !strchr(field->name, '?') ? "?" : "",
                field_type(field), field->about);
    fputc('\n', file);
}

static void write_function_types(FILE *file, const char *owner, char separator, const Entry *entry) {
    write_comment(file, entry->about);
    Item item;
    for (const char *list = entry->parameters; next_item(&list, &item);) {
        int name = (int)strcspn(item.text, ":");
        fprintf(file, "---@param %.*s%.*s\n", name, item.text, item.length - name - 1, item.text + name + 1);
    }
    for (const char *list = entry->returns; next_item(&list, &item);)
        fprintf(file, "---@return %.*s\n", item.length, item.text);
    for (const Record *const *event = EVENT_RECORDS; entry->function == event_listen && *event; event++)
        fprintf(file, "---@overload fun(event: \"%s\", handler: fun(event: %s))\n",
                (*event)->name + strlen(EVENT_PREFIX), (*event)->name);
    fprintf(file, "function %s%c%s(", owner, separator, entry->name);
    for (const char *list = entry->parameters; next_item(&list, &item);)
        fprintf(file, "%s%.*s", item.text == entry->parameters ? "" : ", ", (int)strcspn(item.text, "?:"), item.text);
    fputs(") end\n\n", file);
}

static void write_member_types(FILE *file, const Entry *entries, const char *owner, const char *scope, char separator) {
    for (const Entry *entry = entries; entry->name; entry++)
        if (!entry->parameters)
            fprintf(file, "---@field %s %s %s\n", entry->name, entry->returns, entry->about);
    fprintf(file, "%s%s = {}\n\n", scope, owner);
    for (const Entry *entry = entries; entry->name; entry++)
        if (entry->parameters)
            write_function_types(file, owner, separator, entry);
}

static void write_class_types(FILE *file, const Class *class) {
    write_comment(file, class->about);
    fprintf(file, "---@class %s\n", class->name);
    write_member_types(file, class->entries, strchr(class->name, '.') + 1, "local ", ':');
}

static void module_title(const Module *module, char *title, size_t size) {
    snprintf(title, size, "%s%s%s", module == &SIM_MODULE ? "" : "byway",
             module->name && module != &SIM_MODULE ? "." : "", module->name ? module->name : "");
}

void scripts_write_types(FILE *file) {
    fputs("---@meta\n\n", file);
    for (const Module *const *each = API_MODULES; *each; each++) {
        const Module *module = *each;
        char title[ERROR_LENGTH / 8];
        module_title(module, title, sizeof title);
        write_comment(file, module->about);
        fprintf(file, "---@class byway.%s\n", module->name ? module->name : "root");
        write_member_types(file, module->entries, title, module == &SIM_MODULE ? "local " : "", '.');
        for (int i = 0; module->records && module->records[i]; i++)
            write_record_types(file, module->records[i], is_definition(module, module->records[i]));
        for (int i = 0; module->classes && module->classes[i]; i++)
            write_class_types(file, module->classes[i]);
    }
    for (const Record *const *event = EVENT_RECORDS; *event; event++)
        write_record_types(file, *event, false);
}

/* As code in a table's cell, without the prefix that every type has. */
static void write_code(FILE *file, const char *text) {
    for (; *text; text++) {
        if (strncmp(text, "byway.", strlen("byway.")) == 0)
            text += strlen("byway.");
        if (*text == '|')
            fputc('\\', file);
        fputc(*text == ';' ? ',' : *text, file);
    }
}

static void write_entries(FILE *file, const Entry *entries) {
    fputs("| Name | Gives | |\n| --- | --- | --- |\n", file);
    for (const Entry *entry = entries; entry->name; entry++) {
        fprintf(file, "| `%s%s", entry->name, entry->parameters ? "(" : "");
        write_code(file, entry->parameters ? entry->parameters : "");
        fprintf(file, "%s` | %s", entry->parameters ? ")" : "", entry->returns[0] ? "`" : "");
        write_code(file, entry->returns);
        fprintf(file, "%s | %s |\n", entry->returns[0] ? "`" : "", entry->about);
    }
}

static void write_heading(FILE *file, const char *marks, const char *title, const char *about) {
    fprintf(file, "\n%s %s\n\n%s%s", marks, title, about, about[0] ? "\n\n" : "");
}

static void write_record(FILE *file, const Record *record) {
    write_heading(file, "###", strchr(record->name, '.') + 1, record->about);
    fputs("| Field | Type | |\n| --- | --- | --- |\n", file);
    for (const Field *field = record->fields; field->name; field++) {
        fprintf(file, "| `%s` | `", field->name);
        write_code(file, field_type(field));
        fputc('`', file);
        if (field->low < field->high && isfinite(field->high - field->low))
            fprintf(file, ", %.8g to %.8g", field->low, field->high);
        fprintf(file, " | %s |\n", field->about);
    }
}

static void write_events(FILE *file) {
    write_heading(file, "##", "Events", "For `byway.on`. Each handler is given a table with these fields.");
    fputs("| Event | Fields | |\n| --- | --- | --- |\n", file);
    for (const Record *const *event = EVENT_RECORDS; *event; event++) {
        fprintf(file, "| `%s` |", (*event)->name + strlen(EVENT_PREFIX));
        for (const Field *field = (*event)->fields; field->name; field++) {
            fprintf(file, "%s `%s: ", field == (*event)->fields ? "" : ",", field->name);
            write_code(file, field_type(field));
            fputc('`', file);
        }
        fprintf(file, " | %s |\n", (*event)->about);
    }
}

void scripts_write_reference(FILE *file) {
    for (const Module *const *each = API_MODULES; *each; each++) {
        const Module *module = *each;
        char title[ERROR_LENGTH / 8];
        module_title(module, title, sizeof title);
        write_heading(file, "##", title, module->about);
        write_entries(file, module->entries);
        for (int i = 0; module->records && module->records[i]; i++)
            write_record(file, module->records[i]);
        for (int i = 0; module->classes && module->classes[i]; i++) {
            write_heading(file, "###", strchr(module->classes[i]->name, '.') + 1, module->classes[i]->about);
            write_entries(file, module->classes[i]->entries);
        }
    }
    write_events(file);
}
