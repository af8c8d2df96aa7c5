#!/usr/bin/env bash
# Measures the stock car at full length, and prints each figure beside the published one.
set -euo pipefail
cd "$(dirname "$0")/../.."
"${BYWAY:-build/release/byway}" test tests/scenarios/validation_in_full.lua
