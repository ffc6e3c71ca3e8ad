# GNU make. CC, CFLAGS, CPPFLAGS, LDFLAGS and LDLIBS are yours to set.

VERSION = 0.1.0

CFLAGS ?= -O2 -g

# Where objects and tools go. Other builds, such as the sanitizers', set both.
BUILD = build
BIN = bin

TOOLS = csvagg csvderive csvfilter csvlookup csvorder csvselect csvshow \
	cvmax drawdown mape
JOBS = player-mape team-cvmax ticket-drawdown

WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual \
	-Wformat=2 -Wmissing-prototypes -Wstrict-prototypes -Wundef -Wvla \
	-Wwrite-strings -Wno-missing-field-initializers

# Fused multiply-adds would make the last digit depend on the CPU.
REQUIRED = -std=c11 -D_XOPEN_SOURCE=700 -DWEIR_VERSION='"$(VERSION)"' -Isrc \
	-pthread -ffp-contract=off -fno-math-errno
COMPILE = $(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS = $(LDLIBS) -lm

SOURCES = $(wildcard src/*/*.c src/cmd/*/*.c)
LIBRARY = $(BUILD)/libweir.a
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

all: $(addprefix $(BIN)/,$(TOOLS) $(JOBS))

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects,$(filter-out src/cmd/%,$(SOURCES)))
	rm -f $@
	$(AR) rcs $@ $^

.SECONDEXPANSION:
$(addprefix $(BIN)/,$(TOOLS)): $(BIN)/%: \
    $$(call objects,$$(wildcard src/cmd/$$*.c src/cmd/$$*/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS)

ifneq ($(BIN),bin)
$(addprefix $(BIN)/,$(JOBS)): $(BIN)/%: bin/%
	@mkdir -p $(@D)
	cp $< $@
endif

$(BUILD)/tests/generate: $(BUILD)/tests/bench/generate.o
	$(LINK) -o $@ $^ $(LIBS)

bench: all $(BUILD)/tests/generate
	python3 -B tests/bench/run.py $(BENCH)

unicode:
	python3 src/value/make_unicode_data.py >src/value/unicode_data.c

clean:
	rm -rf $(BUILD) $(addprefix $(BIN)/,$(TOOLS))

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)

.PHONY: all bench unicode clean
.DELETE_ON_ERROR:
