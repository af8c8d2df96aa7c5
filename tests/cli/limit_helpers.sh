# shellcheck shell=bash
# What the tests of docs/limits.md share.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

# The sanitizers reserve far more than this.
[[ $CONFIG != release ]] || ulimit -v 2000000

# Makes the file of that name.
write_oversized() {
  local file=$1
  "$ROOT/tests/cli/oversized.py" "$1" >"$file" || fail "$1 cannot be made"
}

# Usage: expect_world_refused NAME TEXT
expect_world_refused() {
  write_oversized "$1"
  expect_refusal 1 "$2" run "./$1"
  expect_text err "$1"
}

# Usage: expect_raster_refused NAME TEXT
expect_raster_refused() {
  write_oversized "$1"
  expect_refusal 1 "$2" vectorize "$1" -o shapes.geojson
  expect_text err "$1"
}
