#include "unit.h"

#include "base/folders.h"
#include "base/replace.h"
#include "platform/preferences.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char root[PATH_MAX], folder[PATH_MAX], file[PATH_MAX];
} Home;

static Home home_with_preferences(const char *text) {
    Home home = {.root = "/tmp/byway-preferences-XXXXXX"};
    assert_non_null(mkdtemp(home.root));
    setenv("XDG_CONFIG_HOME", home.root, true);
    path_compose(home.folder, "%s/byway", home.root);
    path_compose(home.file, "%s/preferences", home.folder);
    assert_true(folder_make(home.folder, NULL));
    assert_true(replace_file(home.file, text, strlen(text), NULL));
    return home;
}

static void home_remove(const Home *home) {
    assert_int_equal(unlink(home->file) + rmdir(home->folder) + rmdir(home->root), 0);
}

TEST(preferences_survive_being_edited_by_hand_and_written_again) {
    Home home = home_with_preferences(
        "\xEF\xBB\xBFscale = 1.5\r\n\r\n# quality=high\nnonsense\r=\rkey.zoom_in=ctrl+=\nquality=medium\nquality=low");

    Preferences preferences = preferences_load();
    assert_int_equal(preferences.entries.count, 3);
    assert_string_equal(preference_get(&preferences, "quality"), "low");
    assert_false(preference_set(&preferences, "a", "one\nrecent.1=two", NULL));
    assert_false(preference_set(&preferences, "recent.1=a", "", NULL));
    assert_true(preference_set(&preferences, "quality", NULL, NULL));
    assert_true(preference_set(&preferences, "key.pause", "", NULL));
    assert_true(preferences_keep(&preferences, NULL));
    preferences_free(&preferences);

    preferences = preferences_load();
    assert_string_equal(preference_get(&preferences, "scale"), "1.5");
    assert_string_equal(preference_get(&preferences, "key.zoom_in"), "ctrl+=");
    assert_string_equal(preference_get(&preferences, "key.pause"), "");
    assert_null(preference_get(&preferences, "quality"));
    preferences_free(&preferences);
    home_remove(&home);
}

TEST(preferences_that_cannot_be_read_are_not_written_over) {
    const char text[] = "scale=2\n\x81\n";
    Home home = home_with_preferences(text);

    Preferences preferences = preferences_load();
    assert_true(preference_set(&preferences, "quality", "low", NULL));
    assert_true(preferences_keep(&preferences, NULL));
    preferences_free(&preferences);
    struct stat status;
    assert_int_equal(stat(home.file, &status), 0);
    assert_int_equal(status.st_size, strlen(text));
    home_remove(&home);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(preferences_survive_being_edited_by_hand_and_written_again),
                                       cmocka_unit_test(preferences_that_cannot_be_read_are_not_written_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
