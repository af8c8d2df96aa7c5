CONFIG ?= release
PREMAKE = $(if $(shell command -v premake5),premake5 gmake,premake4 --file=premake5.lua gmake)

.PHONY: all test clean

all: build/glad/src/gl.c
	@$(PREMAKE) >/dev/null
	@$(MAKE) --no-print-directory -s -C build -j$(shell nproc) config=$(CONFIG) $(TARGET)

build/glad/src/gl.c:
	glad --quiet --reproducible --api gl:core=3.3 --extensions '' --out-path build/glad c

test: all
	@for test in build/$(CONFIG)/*_test; do $$test || exit 1; done

clean:
	rm -rf build
