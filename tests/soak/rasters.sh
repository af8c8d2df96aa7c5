#!/usr/bin/env bash
# GDAL finds every polygon of the shared rasters valid and in its place, and draws the rasters again from them.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

test_the_shared_rasters() {
  need_shared data/rasters
  "$ROOT/tests/cli/gdal_oracle.py" "$BYWAY" "$SHARED"/data/rasters/*.{asc,png,tif} 2>log || fail "$(tail log)"
}

test_rare_coordinate_systems() {
  "$ROOT/tests/cli/gdal_oracle.py" "$BYWAY" rare_places 2>log || fail "$(tail log)"
}

run_tests
