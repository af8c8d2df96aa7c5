#!/usr/bin/env bash
# byway vectorize: formats and coordinate systems as GDAL reads them, and files that are bad, huge or cut off.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: write_grid FILE CELLS [MORE_HEADER]
write_grid() {
  printf 'ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 0.5\n%s\n%s\n' "${3-}" "$2" >"$1"
}

write_noise() {
  convert -size 90x90 -seed 1 xc: +noise Random -colorspace Gray -posterize 3 -depth 8 "$@"
}

# Usage: expect_failure TEXT RASTER [FLAG...]
expect_failure() {
  echo precious >kept.geojson
  local before
  before=$(ls -A . --ignore out --ignore err)
  expect_refusal 1 "$1" vectorize "${@:2}" -o kept.geojson
  expect_text err "$2"
  [[ $(<kept.geojson) == precious && $(ls -A . --ignore out --ignore err) == "$before" ]] || fail "$2 left its mark"
}

test_gdal_agrees_on_each_format_and_place() {
  "$ROOT/tests/cli/gdal_oracle.py" "$BYWAY" formats places 2>log || fail "$(tail log)"
}

test_no_data_is_left_out_unless_kept() {
  write_grid a.asc "7 7 -9999 7 7 -9999" "NODATA_value -9999"
  expect_exit 0 vectorize a.asc -o -
  expect_text out '{"value":7},"geometry":{"type":"Polygon","coordinates":[[[10,51],[10,50],[11,50],[11,51],[10,51]]]}'
  expect_text err "Features: 1,"
  expect_exit 0 vectorize a.asc -o - --keep-nodata
  expect_text out '{"value":-9999}'
  expect_exit 0 vectorize a.asc -o - --keep-nodata --breaks -1,7
  expect_text out '{"value":2,"from":7,"to":null}'
  expect_text out '{"value":null,"from":null,"to":null}'
  expect_exit 0 vectorize a.asc -o - --nodata 7
  expect_text out '{"value":-9999}'
}

test_a_grid_may_be_written_as_windows_writes_it() {
  write_grid plain.asc "1.5 1.5 2 1.5 2 2"
  expect_exit 0 vectorize plain.asc -o plain.geojson
  printf '\xEF\xBB\xBFNCOLS 3\r\nNROWS\t2\r\nXLLCENTER 10,25\r\nYLLCENTER 50,25\r\nCELLSIZE 0,5\r\n1,5 1,5 2\r\n1,5 2 2' >odd.txt
  expect_exit 0 vectorize odd.txt -o odd.geojson
  cmp -s plain.geojson odd.geojson || fail "they differ"
}

test_a_world_file_places_the_middle_of_the_first_cell() {
  convert -size 2x1 xc:gray50 -depth 8 a.png
  expect_exit 0 vectorize a.png -o -
  expect_text out '[[[0,0],[0,-1],[2,-1],[2,0],[0,0]]]'
  expect_failure "no world file" a.png --crs EPSG:32631
  printf '%s\r\n' 10 0 0 -10 500005 -5 >a.PGW
  expect_exit 0 vectorize a.png -o -
  expect_text out '[[[500000,0],[500000,-10],[500020,-10],'
  expect_exit 0 vectorize a.png -o - --crs EPSG:32631
  expect_text out '[[[3,0],'
  expect_failure "is not a coordinate system" a.png --crs EPSG:999999
  echo 10 0 0 -10 500005 4000000 >a.PGW
  expect_failure "not on the globe" a.png --crs EPSG:4326
}

test_interlacing_and_palettes_change_no_polygon() {
  write_noise -define png:color-type=0 plain.png
  convert plain.png -interlace PNG -define png:color-type=0 laced.png
  convert plain.png PNG8:palette.png
  expect_exit 0 vectorize plain.png -o plain.geojson
  expect_exit 0 vectorize laced.png -o laced.geojson
  cmp -s plain.geojson laced.geojson || fail "interlacing matters"
  expect_exit 0 vectorize palette.png -o palette.geojson
  expect_text palette.geojson '"colour":"#ffffff"'
  cmp -s <(cut -d '}' -f 2 plain.geojson) <(cut -d '}' -f 2 palette.geojson) || fail "a palette matters"
}

test_a_file_that_is_cut_off_leaves_no_output() {
  write_noise a.png
  gdal_translate -q a.png a.tif
  local file size
  for file in a.png a.tif; do
    for size in 6 40 900 -1; do
      head -c "$size" "$file" >"cut.${file#*.}"
      expect_failure "cut off" "cut.${file#*.}"
    done
  done
  write_grid short.asc "1 2 3 4"
  expect_failure "ends after 4 of its 3 by 2 cells" short.asc
}

test_a_bad_file_is_named_with_its_cause() {
  write_noise a.png
  cp a.png damaged.png
  printf 'spoilt' | dd of=damaged.png bs=1 seek=500 conv=notrunc status=none
  expect_failure "the PNG is damaged" damaged.png
  expect_failure "there is no band 5" a.png --band 5
  echo 1 0 0 -1 5 >a.wld
  expect_failure "a.wld: it has 5 numbers" a.png
  write_grid word.asc $'1 2 3\n4 five 6'
  expect_failure "line 8: 'five' is not a number" word.asc
  write_grid long.asc "1 2 3 4 5 6 7"
  expect_failure "more than the 3 by 2 cells" long.asc
  sed '/cellsize/d' long.asc >bare.asc
  expect_failure "no cellsize" bare.asc
  sed 's/ncols 3/ncols 4000000000/' long.asc >huge.asc
  expect_failure "too large" huge.asc
  printf 'ncols 2\nnrows 1\nxllcorner -1000\nyllcorner -500\ncellsize 1000\n1 2\n' >pole.asc
  expect_failure "surrounds a pole" pole.asc --crs EPSG:3413
  touch empty.tif
  expect_failure "it is empty" empty.tif
  convert a.png photo.jpg
  expect_failure "it is a JPEG" photo.jpg
  expect_failure "No such file" absent.png
}

test_an_output_that_cannot_be_written_fails() {
  write_noise a.png
  expect_refusal 1 "No space left" vectorize a.png -o /dev/full
  expect_refusal 1 "cannot write no/folder.geojson" vectorize a.png -o no/folder.geojson
  (ulimit -f 8 && expect_refusal 1 "File too large" vectorize a.png -o a.geojson) || exit
  [[ ! -e a.geojson ]] || fail "half a file is left"
}

test_a_wrong_command_line_says_what_is_right() {
  write_grid a.asc "1 2 3 4 5 6"
  expect_refusal 2 "needs a raster and an output" vectorize a.asc
  expect_refusal 2 "would replace the input" vectorize a.asc -o ./a.asc
  expect_refusal 2 "rising numbers" vectorize a.asc -o b --breaks 5,1
  expect_refusal 2 "4 or 8" vectorize a.asc -o b --connected 6
}

run_tests
