#!/usr/bin/env bash
# Files as people save and name them give what clean ones do, and their text stays text in what is written.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

FORMS=(marked windows old_mac utf16le utf16be windows_1252)

# Usage: save_as FORM <UTF-8
save_as() {
  case $1 in
    marked) printf '\357\273\277' && cat ;;
    windows) sed 's/$/\r/' ;;
    old_mac) tr '\n' '\r' ;;
    utf16le) printf '\377\376' && sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE ;;
    utf16be) printf '\376\377' && iconv -f UTF-8 -t UTF-16BE ;;
    windows_1252) iconv -f UTF-8 -t WINDOWS-1252 ;;
  esac
}

test_a_mod_its_manifest_and_its_data_are_read_in_any_form() {
  local form mod='mön mod'
  mkdir "$mod"
  for form in "${FORMS[@]}"; do
    save_as "$form" >"$mod/mod.lua" <<<'return { name = "mine", version = "2.0", about = "Côte" }'
    save_as "$form" >"$mod/names.txt" <<<$'Straße\n5 €'
    save_as "$form" >"$mod/init.lua" <<'END'
-- For the café
assert(byway.read("names.txt") == "Stra\u{DF}e\n5 \u{20AC}\n" and "’" == "\u{2019}")
error(byway.mods()[2].about)
END
    expect_refusal 1 "init.lua:3: Côte" run ring --seconds 0 --mod "$mod"
  done
  expect_text err "names.txt:1 is not UTF-8, so the file is read as Windows-1252"
}

test_a_file_in_no_known_encoding_names_its_line() {
  printf -- '\n-- \201\n' >odd.lua
  expect_refusal 1 "odd.lua: line 2 is not UTF-8" run odd.lua
  printf '\377\376p' >cut.lua
  expect_refusal 1 "cut.lua: it begins like UTF-16 but is not" run cut.lua
}

test_the_files_beside_a_raster_are_read_in_any_form() {
  local form
  convert -size 2x2 xc:red 'Mà P.PNG'
  for form in "${FORMS[@]}"; do
    save_as "$form" >'Mà P.PGW' <<<$'1\n0\n0\n-1\n10.5\n50.5'
    save_as "$form" >'Mà P.PNG.aux.xml' <<<'<PAMDataset><!-- é --><SRS>EPSG:4326</SRS></PAMDataset>'
    expect_exit 0 vectorize 'Mà P.PNG' --keep-crs -o -
    expect_text out '[12,49]'
    expect_text out 4326
  done
}

test_the_list_of_mods_that_are_on_is_read_in_any_form() {
  local form
  mkdir -p data/byway
  for form in "${FORMS[@]}"; do
    save_as "$form" >data/byway/mods.txt <<<$'-ramp_meter\n+speed_camera'
    expect_exit 0 mod list
    grep -q '^on  *speed_camera' out || fail "it is not on, in the form $form"
  done
}

test_a_sweep_that_has_been_through_windows_is_merged() {
  expect_exit 0 sweep ring --seeds 1 --seconds 1 -o first
  sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' first/plan.txt first/runs/1.txt
  expect_exit 0 sweep --merge first -o second
  cmp first/runs.csv second/runs.csv || fail "the results differ"
  printf '\r\n \r\n' >>first/plan.txt
  expect_exit 0 sweep --merge first -o second
}

test_a_misnamed_file_is_read_or_explained() {
  local map=$ROOT/tests/scenarios/data/crossroads.osm
  cp "$map" 'Düren 1.TXT'
  expect_exit 0 run 'Düren 1.TXT' --seconds 0 --save SAVED.OSM
  expect_exit 0 run SAVED.OSM --seconds 0
  cp "$map" map.lua
  expect_refusal 1 "if it is a map, end its name in .osm" run map.lua
  echo 'print("hello")' | tee world.lua.txt >WORLD.LUA
  expect_refusal 1 "a script's name must end in .lua" run world.lua.txt
  mkdir -p mine data/byway/mods
  touch mine/init.lua mine/Mod.lua.txt
  expect_refusal 1 "there is only Mod.lua.txt; rename it" run ring --mod mine
  mv WORLD.LUA data/byway/mods
  expect_exit 0 run ring --seconds 0
  expect_text err hello
}

test_names_stay_text_in_tables_and_summaries() {
  write_crossroads
  cat >>cross.lua <<'END'
map.change(road, { name = ' =HYPERLINK("x"),\255' })
traffic.flow({ from = west, to = east, per_hour = 3000, name = "@ถนน\n" })
byway.on("summary", function(summary) summary.note = '"\\\n\255é' end)
END
  expect_exit 0 run cross.lua --seconds 30 --json --stats tables
  expect_text out '"note":"\"\\\u000a�é"'
  expect_text tables/roads.csv $',"\' =HYPERLINK(""x""),�",'
  expect_text tables/trips.csv $',"\'@ถนน'
}

test_names_stay_text_in_reports() {
  printf '%s\n' 'byway.test("<b> & \1\255", function() error("]]>\"") end)' >ODD_TEST.LUA
  expect_exit 1 test . --junit report.xml
  expect_text report.xml 'name="&#60;b&#62; &#38; ��"'
  expect_text report.xml ']]&#62;&#34;'
  echo 'byway.setting("label", { default = "" })' >label.lua
  expect_exit 0 sweep ring --mod label.lua --vary 'label=<script>,=1+1' --seeds 1 --seconds 1 -o swept
  expect_text swept/report.html '&#60;script&#62;'
  ! grep -q '<script>' swept/report.html || fail "the report has a script"
  expect_text swept/runs.csv $'"\'=1+1"'
}

test_a_map_in_utf16_may_still_declare_utf8() {
  local form
  for form in utf16le utf16be; do
    { echo '<?xml version="1.0" encoding="UTF-8"?>' && grep -v '<?xml' "$ROOT/tests/scenarios/data/crossroads.osm"; } |
      save_as "$form" >map.osm
    expect_exit 0 run map.osm --seconds 0
  done
}

test_a_failing_line_is_quoted_from_a_test_in_any_form() {
  local form
  for form in "${FORMS[@]}"; do
    save_as "$form" >a_test.lua <<<$'byway.test("a", function()\n  assert("é" == "e")\nend)'
    expect_exit 1 test a_test.lua
    expect_text out 'line:     assert("é" == "e")'
  done
}

test_a_save_needs_no_extension_and_a_packed_file_is_explained() {
  expect_exit 0 run crossroads --seconds 1 --save monday
  expect_exit 0 run monday --seconds 1 --json --save ring
  expect_json seconds == 2
  expect_exit 0 run ring --seconds 1 --json
  expect_json seconds == 1
  echo 'byway.test("a", function(sim) sim.open("monday") sim.equal(byway.time(), 1) end)' >a_test.lua
  expect_exit 0 test a_test.lua
  gzip monday
  expect_refusal 1 "it is a save" run monday.gz
  printf 'PK\3\4\0' >mod.zip
  expect_refusal 1 "unpack it first" run ring --mod mod.zip
}

test_a_first_line_for_the_shell_is_skipped_and_counted() {
  mkdir mine
  printf '%s\n' '#!/usr/bin/env byway' 'return { name = "mine", version = "1" }' >mine/mod.lua
  printf '%s\n' '#!/usr/bin/env byway' 'error("here")' >mine/init.lua
  expect_refusal 1 "init.lua:2: here" run ring --mod mine
}

test_a_misnamed_test_is_not_passed_over_in_silence() {
  echo 'byway.test("a", function() end)' | tee a_test.lua >b_test.lua.txt
  expect_exit 0 test
  expect_text err "b_test.lua.txt is not run"
}

run_tests
