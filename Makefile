# `CONFIG=sanitize` builds and tests with ASan and UBSan, and `make TARGET=curve_test` builds one test.
CONFIG ?= release
TARGET ?= byway

.PHONY: all run test soak lint format clean

all:
	@tools/build $(CONFIG) $(TARGET)

run:
	@tools/build release byway
	@build/release/byway

test:
	@tools/test $(CONFIG)

soak:
	@tools/test --soak release

lint:
	@tools/lint

format:
	@tools/lint --fix clang-format
	@tools/lint --fix stylua

clean:
	rm -rf build
