#include "unit.h"

#include "base/folders.h"
#include "base/replace.h"
#include "platform/preferences.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(preferences_survive_being_edited_by_hand_and_written_again) {
    char home[] = "/tmp/byway-preferences-XXXXXX";
    char folder[PATH_MAX];
    char path[PATH_MAX];
    assert_non_null(mkdtemp(home));
    setenv("XDG_CONFIG_HOME", home, true);
    path_compose(folder, "%s/byway", home);
    path_compose(path, "%s/preferences", folder);
    assert_true(folder_make(folder, NULL));
    FILE *file = fopen(path, "w");
    fputs("\xEF\xBB\xBFscale = 1.5\r\n\r\n# quality=high\nnonsense\r=\rkey.zoom_in=ctrl+=\nquality=medium\nquality=low",
          file);
    fclose(file);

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
    assert_int_equal(unlink(path) + rmdir(folder) + rmdir(home), 0);
}

TEST(preferences_that_cannot_be_read_are_not_written_over) {
    char home[] = "/tmp/byway-preferences-XXXXXX";
    char folder[PATH_MAX];
    char path[PATH_MAX];
    assert_non_null(mkdtemp(home));
    setenv("XDG_CONFIG_HOME", home, true);
    path_compose(folder, "%s/byway", home);
    path_compose(path, "%s/preferences", folder);
    assert_true(folder_make(folder, NULL));
    const char text[] = "scale=2\n\x81\n";
    assert_true(replace_file(path, text, strlen(text), NULL));

    Preferences preferences = preferences_load();
    assert_true(preference_set(&preferences, "quality", "low", NULL));
    assert_true(preferences_keep(&preferences, NULL));
    preferences_free(&preferences);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_size, strlen(text));
    assert_int_equal(unlink(path) + rmdir(folder) + rmdir(home), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(preferences_survive_being_edited_by_hand_and_written_again),
                                       cmocka_unit_test(preferences_that_cannot_be_read_are_not_written_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
