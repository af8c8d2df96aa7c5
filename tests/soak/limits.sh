#!/usr/bin/env bash
# The limits that take a large file to reach: past each, the file is refused in under 2 GB.
# shellcheck source=tests/cli/limit_helpers.sh
source "$(dirname "$0")/../cli/limit_helpers.sh"

test_a_map_with_too_much_in_it() {
  expect_world_refused unpacked "unpacks to more than the limit of 2048 MiB"
  expect_world_refused nodes "limit of 8000000 nodes"
  expect_world_refused ways "limit of 2000000 ways"
  expect_world_refused relations "limit of 250000 relations"
  expect_world_refused way_nodes "limit of 16000000 nodes along ways"
  expect_world_refused tags "limit of 8000000 tags"
  expect_world_refused strings "limit of 2000000 different strings"
  expect_world_refused text "limit of 128000000 bytes of text"
  expect_world_refused highways "limit of 250000 roads"
  expect_world_refused roads "limit of 250000 roads"
}

test_a_raster_with_too_many_corners() {
  expect_raster_refused corners "over 60 million corners"
}

run_tests
