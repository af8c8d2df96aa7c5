# `CONFIG=sanitize` builds and tests with ASan and UBSan, and `make TARGET=curve_test` builds one test.
CONFIG ?= release
TARGET ?= byway
PREFIX ?= /usr/local
QUOTED_PREFIX = '$(subst ','\'',$(DESTDIR)$(PREFIX))'

.PHONY: all run test soak fuzz install uninstall package lint format clean

all:
	@tools/build $(CONFIG) $(TARGET)

run:
	@tools/build release byway
	@build/release/byway

test:
	@tools/test $(CONFIG)

soak:
	@tools/test --soak release

fuzz:
	@tests/fuzz/run

install:
	@tools/build release byway
	@tools/install build/release/byway $(QUOTED_PREFIX)

uninstall:
	@tools/install --remove $(QUOTED_PREFIX)

package:
	@tools/build release byway
	@tools/package build/release/byway build

lint:
	@tools/lint

format:
	@tools/lint --fix clang-format
	@tools/lint --fix stylua

clean:
	rm -rf build
