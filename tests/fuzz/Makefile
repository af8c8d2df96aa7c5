# Builds each tests/fuzz/NAME_fuzz.c into build/fuzz/NAME_fuzz, from the repository's root. tests/fuzz/run uses it.
# libFuzzer needs clang, and brings its own main, so this stands apart from premake5.lua.
PACKAGES := $(shell sed -n 's/^local packages = "\(.*\)"/\1/p' premake5.lua)
OBJECTS := $(patsubst %.c,build/fuzz/%.o,$(filter-out src/app/%,$(wildcard src/*/*.c)) $(wildcard build/glad/src/*.c))

CC := clang
CFLAGS := -std=c17 -D_GNU_SOURCE -O1 -gline-tables-only -ffp-contract=off -fopenmp-simd -w -MMD \
	-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-Isrc -Ibuild/glad/include -I/usr/include/geotiff $(shell pkg-config --cflags $(PACKAGES))
LDLIBS := $(shell pkg-config --libs $(PACKAGES)) -lbz2 -lchipmunk -lgif -ldl -lm $(if $(wildcard build/glad/src),,-lOpenGL)

# Tracing comparisons helps to pass a reader's checks, and only slows the rest. There, too, an empty array ends at
# NULL + 0, which clang's check of pointers objects to.
READERS := build/fuzz/src/osm/% build/fuzz/src/raster/% build/fuzz/src/save/%
$(filter-out $(READERS),$(OBJECTS)): CFLAGS += -fno-sanitize-coverage=trace-cmp -fno-sanitize=pointer-overflow

.PRECIOUS: build/fuzz/%.o

build/fuzz/%_fuzz: build/fuzz/tests/fuzz/%_fuzz.o build/fuzz/libbyway.a
	$(CC) -fsanitize=fuzzer,address,undefined $^ $(LDLIBS) -o $@

build/fuzz/libbyway.a: $(OBJECTS)
	rm -f $@
	ar rcsT $@ $^

build/fuzz/%.o: %.c
	mkdir -p $(@D)
	$(CC) $(CFLAGS) -c $< -o $@

-include $(wildcard build/fuzz/*/*/*.d)
