#!/usr/bin/env bash
# Makes 2,000 random edits, undos and redos under mixed traffic, on several seeds.
set -euo pipefail
cd "$(dirname "$0")/../.."
"${BYWAY:-build/release/byway}" test tests/scenarios/random_edits_in_full.lua --seeds 3
