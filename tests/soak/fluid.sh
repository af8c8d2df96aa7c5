#!/usr/bin/env bash
# Runs the fluid's published cases at full size on both back ends, and prints each figure.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools/build "${CONFIG:-release}" fluid_figures_test
FULL_SIZE=1 "build/${CONFIG:-release}/fluid_figures_test"
