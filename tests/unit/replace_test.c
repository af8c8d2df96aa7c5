#include "unit.h"

#include "base/folders.h"
#include "base/memory.h"
#include "base/replace.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    char folder[PATH_MAX], path[PATH_MAX];
} Place;

static int make_place(void **state) {
    Place *place = *state = NEW(Place);
    path_compose(place->folder, "%s/byway-replace-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(place->folder));
    path_compose(place->path, "%s/file", place->folder);
    return !replace_file(place->path, "old", 3, NULL);
}

/* It fails if anything but the file has been left in the folder. */
static int clear_place(void **state) {
    Place *place = *state;
    int status = unlink(place->path) || rmdir(place->folder);
    free(place);
    return status;
}

static void assert_holds(const char *path, const char *text) {
    char found[32] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_non_null(fgets(found, sizeof found, file));
    fclose(file);
    assert_string_equal(found, text);
}

static bool write_half_and_die(void *context, FILE *file, Error *error) {
    (void)context;
    (void)error;
    fputs("half", file);
    fflush(file);
    return raise(SIGKILL) == 0;
}

static void a_kill_while_writing_leaves_the_old_file_and_nothing_else(void **state) {
    const Place *place = *state;
    pid_t writer = fork();
    if (writer == 0)
        _exit(replace_file_by(place->path, write_half_and_die, NULL, NULL));
    int status;
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_true(WIFSIGNALED(status));
    assert_holds(place->path, "old");
}

static void two_drafts_of_one_file_do_not_mix(void **state) {
    const Place *place = *state;
    Draft *kept = draft_open(place->path, NULL);
    Draft *discarded = draft_open(place->path, NULL);
    fputs("kept", draft_file(kept));
    fputs("discarded", draft_file(discarded));
    assert_holds(place->path, "old");
    assert_true(draft_keep(kept, KEEP_QUICKLY, NULL));
    draft_discard(discarded);
    assert_holds(place->path, "kept");
}

static void a_private_file_stays_private(void **state) {
    const Place *place = *state;
    struct stat status;
    chmod(place->path, S_IRUSR | S_IWUSR);
    assert_true(replace_file(place->path, "new", 3, NULL));
    assert_int_equal(stat(place->path, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, S_IRUSR | S_IWUSR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_kill_while_writing_leaves_the_old_file_and_nothing_else, make_place,
                                        clear_place),
        cmocka_unit_test_setup_teardown(two_drafts_of_one_file_do_not_mix, make_place, clear_place),
        cmocka_unit_test_setup_teardown(a_private_file_stays_private, make_place, clear_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
