/* Any calls of the Lua API, with arguments that mostly have the types that it describes. Each may raise an error, and
 * the world must run on. The input is a list of choices, from which this writes a scenario test. */
#include "fuzz.h"

#include "api/script_cache.h"
#include "api/state.h"
#include "api/testing.h"

#define STAGE "tests/fuzz/api_stage.lua"
#define SCRIPT "build/fuzz/api/last_test.lua"
#define OUTPUT "build/fuzz/api/output"
#define PREFIX "byway."

enum { DEEPEST = 5, LONGEST_LIST = 6, ODD_ODDS = 24, EXTREME_ODDS = 6, PAUSE_ODDS = 12 };

static const char *const NUMBERS[] = {"0", "1", "2", "3", "0.5", "5", "8", "-4", "12", "30", "-60", "100"};
static const char *const EXTREMES[] = {
    "0/0",  "1/0",  "-1/0", "1e300", "-1e300", "1e-300",          "1e-9",           "-1", "2^31",
    "2^53", "1e12", "-3e9", "1e6",   "-9e4",   "math.mininteger", "math.maxinteger"};
static const char *const ODDITIES[] = {"nil",  "false", "7",     "''",  "'\\0\\255%s'", "('x'):rep(5000)",
                                       "{}",   "{{}}",  "{0/0}", "{1}", "cyclic",       "sly",
                                       "print"};

typedef struct {
    const char *text;
    int length;
} Words;

typedef struct {
    const uint8_t *at, *end;
    FILE *file;
    const char *owner; /* the module or class in hand */
    int depth;
} Author;

static int choose(Author *author, int count) {
    return author->at < author->end ? *author->at++ % count : 0;
}

/* Never once the input has run out. */
static bool by_chance(Author *author, int odds) {
    return choose(author, odds) == odds - 1;
}

#define WRITE_ONE_OF(author, texts) fputs((texts)[choose(author, COUNT_OF(texts))], (author)->file)

static Words words_of(const char *text) {
    return (Words){text, (int)strlen(text)};
}

static bool starts_with(Words words, const char *text) {
    return words.length >= (int)strlen(text) && strncmp(words.text, text, strlen(text)) == 0;
}

static bool is(Words words, const char *text) {
    return words.length == (int)strlen(text) && starts_with(words, text);
}

/* Takes all before the next separator that no bracket encloses. */
static Words take_until(Words *words, char separator) {
    while (starts_with(*words, " "))
        *words = (Words){words->text + 1, words->length - 1};
    Words taken = {words->text, 0};
    for (int depth = 0; taken.length < words->length && (depth > 0 || taken.text[taken.length] != separator);) {
        char letter = taken.text[taken.length++];
        depth += (strchr("({<", letter) != NULL) - (strchr(")}>", letter) != NULL);
    }
    int used = taken.length + (taken.length < words->length);
    *words = (Words){words->text + used, words->length - used};
    return taken;
}

static Words choose_alternative(Author *author, Words type) {
    int count = 0;
    for (Words rest = type; rest.length > 0; take_until(&rest, '|'))
        count++;
    for (int left = count > 1 ? choose(author, count) : 0; left > 0; left--)
        take_until(&type, '|');
    Words chosen = take_until(&type, '|');
    return take_until(&chosen, '?');
}

static const Record *record_named(Words name) {
    for (const Module *const *module = API_MODULES; *module; module++)
        for (const Record *const *record = (*module)->records; record && *record; record++)
            if (is(name, (*record)->name))
                return *record;
    return NULL;
}

static void write_value(Author *author, Words name, Words type);

static void write_field(Author *author, const Field *field) {
    static const char *const TYPES[] = {"number", "integer", "boolean", "string", "colour", "table", "function", "any"};
    static const double SHARES[] = {0, 1, 0.5, 0.1, 0.01, 0.001};
    Words name = {field->name, (int)strcspn(field->name, "?")};
    fprintf(author->file, "['%.*s'] = ", name.length, name.text);
    if (field->low < field->high && isfinite(field->high - field->low)) {
        double value = field->low + (field->high - field->low) * SHARES[choose(author, COUNT_OF(SHARES))];
        value = choose(author, 2) ? value : clamp(choose(author, 16), field->low, field->high);
        fprintf(author->file, "%.17g", field->storage == AS_INTEGER ? floor(value) : value);
    } else {
        write_value(author, name, words_of(field->type ? field->type : TYPES[field->storage]));
    }
    fputs(", ", author->file);
}

static void write_record(Author *author, const Record *record) {
    fputs("{ ", author->file);
    for (const Field *field = record->fields; field->name; field++)
        if (!strchr(field->name, '?') || by_chance(author, 3))
            write_field(author, field);
    fputs("}", author->file);
}

/* From "name: type", each followed by the separator. */
static void write_members(Author *author, Words members, char separator, bool named) {
    while (members.length > 0) {
        Words type = take_until(&members, separator);
        Words name = take_until(&type, ':');
        bool is_absent = name.text[name.length - 1] == '?' && choose(author, 3) == 0;
        name = take_until(&name, '?');
        if (named)
            fprintf(author->file, "%.*s = ", name.length, name.text);
        write_value(author, name, is_absent ? words_of("nil") : type);
        fputs(members.length > 0 ? ", " : "", author->file);
    }
}

static void write_list(Author *author, Words name, Words item) {
    int count = by_chance(author, 3) ? choose(author, LONGEST_LIST + 1) : 2 + is(item, "number[]");
    fputs("{ ", author->file);
    for (int i = 0; i < count; i++) {
        write_value(author, name, item);
        fputs(", ", author->file);
    }
    fputs("}", author->file);
}

static void write_call(Author *author);

/* It calls the API in its turn, from wherever the core calls it. */
static void write_function(Author *author, Words name) {
    const char *owner = author->owner;
    fputs("function(...) keep(...) ", author->file);
    if (by_chance(author, 2))
        write_call(author);
    fputs("return ", author->file);
    write_value(author, name, words_of("number|boolean|any"));
    fputs(" end", author->file);
    author->owner = owner;
}

static void write_typed(Author *author, Words name, Words type) {
    FILE *file = author->file;
    const Record *record = record_named(type);
    if (starts_with(type, "fun")) {
        write_function(author, name);
    } else if (type.length > 2 && type.text[type.length - 1] == ']') {
        write_list(author, name, (Words){type.text, type.length - 2});
    } else if (starts_with(type, "(")) {
        write_value(author, name, (Words){type.text + 1, type.length - 2});
    } else if (starts_with(type, "{")) {
        fputs("{ ", file);
        write_members(author, (Words){type.text + 1, type.length - 2}, ',', true);
        fputs(" }", file);
    } else if (record) {
        write_record(author, record);
    } else if (is(type, "number") || is(type, "integer")) {
        by_chance(author, EXTREME_ODDS) ? WRITE_ONE_OF(author, EXTREMES) : WRITE_ONE_OF(author, NUMBERS);
    } else if (starts_with(type, "\"") || is(type, "nil") || is(type, "false")) {
        fprintf(file, "%.*s", type.length, type.text);
    } else if (starts_with(type, "table")) {
        fprintf(file, "{ [pick('string', '%s', 'key', %d)] = ", author->owner, choose(author, UINT8_MAX));
        write_value(author, name, words_of("number|any"));
        fputs(" }", file);
    } else {
        fprintf(file, "pick('%.*s', '%s', '%.*s', %d)", type.length, type.text, author->owner, name.length, name.text,
                choose(author, UINT8_MAX));
    }
}

static void write_value(Author *author, Words name, Words type) {
    author->depth++;
    if (author->depth > DEEPEST || by_chance(author, ODD_ODDS))
        WRITE_ONE_OF(author, ODDITIES);
    else
        write_typed(author, name, choose_alternative(author, type));
    author->depth--;
}

static const Entry *choose_entry(Author *author, const Entry *entries) {
    int count = 0;
    while (entries[count].name)
        count++;
    return &entries[choose(author, count)];
}

static const Class *choose_class(Author *author, const Module *module) {
    int count = 0;
    while (module->classes && module->classes[count])
        count++;
    return count > 0 && by_chance(author, 3) ? module->classes[choose(author, count)] : NULL;
}

static void write_call(Author *author) {
    int modules = 0;
    while (API_MODULES[modules] != &SIM_MODULE)
        modules++;
    const Module *module = API_MODULES[choose(author, modules)];
    const Class *class = choose_class(author, module);
    const Entry *entry = choose_entry(author, class ? class->entries : module->entries);
    author->owner = module->name ? module->name : "byway";
    fprintf(author->file, "try('%s', function() return ", author->owner);
    if (class)
        fprintf(author->file, "pick('%s', '', '', %d)%s", class->name, choose(author, UINT8_MAX),
                entry->parameters ? ":" : ".");
    else
        fprintf(author->file, PREFIX "%s%s", module->name ? module->name : "", module->name ? "." : "");
    fprintf(author->file, "%s%s", entry->name, entry->parameters ? "(" : "");
    write_members(author, words_of(entry->parameters ? entry->parameters : ""), ';', false);
    fprintf(author->file, "%s end)\n", entry->parameters ? ")" : "");
}

static void write_script(const uint8_t *data, size_t size) {
    FILE *stage = fopen(STAGE, "r");
    Author author = {data, data + size, fopen(SCRIPT, "w")};
    fuzz_require(stage && author.file, "cannot write " SCRIPT " from " STAGE);
    fputs("local perform, try, pick, keep, cyclic, sly = (function()\n", author.file);
    for (int letter = getc(stage); letter != EOF; letter = getc(stage))
        putc(letter, author.file);
    fputs("end)()\nperform(function(pause)\n", author.file);
    while (author.at < author.end) {
        write_call(&author);
        if (by_chance(&author, PAUSE_ODDS))
            fputs("pause()\n", author.file);
    }
    fputs("end)\n", author.file);
    fclose(author.file);
    fclose(stage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ScriptCache *cache;
    cache = cache ? cache : script_cache_create();
    write_script(data, size);
    Error error;
    ScriptsDef def = {.root = ".", .seed = 1, .quiet = true, .output = OUTPUT, .cache = cache};
    Scripts *scripts = scripts_create(&def, &error);
    fuzz_require(scripts && testing_load(scripts, SCRIPT, &error), error.message);
    Verdict verdict;
    testing_run(scripts, 0, &verdict);
    fuzz_require(!strstr(verdict.why.message, "cannot be set up"), verdict.why.message);
    fuzz_require(!strstr(verdict.why.message, "does not open again"), verdict.why.message);
    scripts_free(scripts);
    return 0;
}
