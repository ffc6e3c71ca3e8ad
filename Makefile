# GNU make. CC, CFLAGS, CPPFLAGS, LDFLAGS and LDLIBS are yours to set, and to
# cross-compile, AR, STRIP and SYSTEM, which is the target's `uname -s`.

VERSION = 0.3.0

CFLAGS ?= -O2 -g

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/weir
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

# Where objects and tools go. Other builds, such as the sanitizers', set both.
BUILD = build
BIN = bin

TOOLS = $(sort $(basename $(notdir $(wildcard src/cmd/*))))
JOBS = player-mape team-cvmax ticket-drawdown

WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual \
	-Wformat=2 -Wmissing-prototypes -Wstrict-prototypes -Wundef -Wvla \
	-Wwrite-strings -Wno-missing-field-initializers

# glibc and musl hide POSIX unless it is asked for. macOS and the BSDs show it,
# and asking hides the rest, such as the number of CPUs.
SYSTEM := $(shell uname -s)
FEATURES = $(if $(filter Darwin %BSD DragonFly,$(SYSTEM)),,-D_XOPEN_SOURCE=700)
ICONV = $(if $(filter Darwin,$(SYSTEM)),-liconv)

# Fused multiply-adds would make the last digit depend on the CPU.
REQUIRED = -std=c11 $(FEATURES) -DWEIR_VERSION='"$(VERSION)"' -Isrc \
	-pthread -ffp-contract=off -fno-math-errno
COMPILE = $(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS = $(LDLIBS) $(ICONV) -lm

SOURCES := $(sort $(shell find src -name '[!.]*.c'))
LIBRARY = $(BUILD)/libweir.a
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
tool_objects = $(call objects,$(filter src/cmd/$(1).c src/cmd/$(1)/%,$(SOURCES)))

all: $(addprefix $(BIN)/,$(TOOLS) $(JOBS))

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# An archive names its members without their folders. `ar q` appends, where
# `ar r` may replace one object with another of the same name.
$(LIBRARY): $(call objects,$(filter-out src/cmd/%,$(SOURCES)))
	rm -f $@
	$(AR) qcs $@ $^

.SECONDEXPANSION:
$(addprefix $(BIN)/,$(TOOLS)): $(BIN)/%: $$(call tool_objects,$$*) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS)

ifneq ($(BIN),bin)
$(addprefix $(BIN)/,$(JOBS)): $(BIN)/%: bin/%
	@mkdir -p $(@D)
	cp $< $@
endif

# Tests

# `make test` runs the quick tests, and `make test-all` the slow ones too. TESTS
# names other files or folders to run. With a TAG, such as threads, libc or cpu,
# only the tests that have that tag run.
SLOW_TESTS = $(wildcard tests/differential/*.bats tests/terminal/*.bats)
QUICK_TESTS = $(filter-out $(SLOW_TESTS),$(sort $(wildcard tests/*/*.bats)))
TAG =

# The target that the sanitizer builds run.
CHECK = test-all

UNITS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
FAULTY = $(addprefix $(BUILD)/faulty/,$(TOOLS))
INJECTOR = tests/faults/inject.c
GENERATOR = $(wildcard tests/bench/generate/*.c)

$(UNITS): %: %.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/tests/generate: $(call objects,$(GENERATOR))
	$(LINK) -o $@ $^ $(LIBS)

# Copies of the tools in which the calls that the injector wraps can be made to fail.
$(FAULTY): $(BUILD)/faulty/%: $$(call tool_objects,$$*) \
    $(call objects,$(INJECTOR)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS) \
	    $$(sed -n 's/^__wrap_\([a-z_0-9]*\)(.*/-Wl,--wrap=\1/p' $(INJECTOR))

faulty-tools: $(FAULTY)
	@rm -f $(BUILD)/no-wrap

# Some linkers, such as Apple's, have no --wrap. The file no-wrap then tells the
# tests that inject faults to skip.
test-programs: all $(UNITS) $(BUILD)/tests/generate
	@if $(LINK) -o $(BUILD)/wrap-probe $(call objects,$(GENERATOR)) $(LIBS) \
	    -Wl,--wrap=no_such_function 2>$(BUILD)/no-wrap; \
	then $(MAKE) --no-print-directory faulty-tools; \
	else echo "The linker has no --wrap, so fault injection will be skipped."; fi

test: TESTS = $(QUICK_TESTS)
test-all: TESTS = $(SLOW_TESTS) $(QUICK_TESTS)
test test-all: test-programs
	WEIR_BIN=$(abspath $(BIN)) WEIR_BUILD=$(abspath $(BUILD)) \
	    WEIR_TAG='$(TAG)' tests/run $(TESTS)

check: test

test-sanitized:
	WEIR_SLOW=1 $(MAKE) BUILD=build/asan BIN=build/asan/bin $(CHECK) \
	    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

test-threads:
	WEIR_SLOW=1 TSAN_OPTIONS=atexit_sleep_ms=0 \
	    $(MAKE) BUILD=build/tsan BIN=build/tsan/bin $(CHECK) TAG=threads \
	    CFLAGS='-O1 -g1 -fsanitize=thread'

FUZZ_SECONDS = 10
fuzz:
	tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ)

lint:
	tests/lint $(REQUIRED) $(WARNINGS)

bench: all $(BUILD)/tests/generate
	WEIR_BIN=$(BIN) WEIR_BUILD=$(BUILD) python3 -B tests/bench/run.py $(BENCH)

demo:
	@echo "Building into $(BIN)/" && $(MAKE) -s all
	@PATH="$(abspath $(BIN)):$$PATH" tests/demo

# Installation

SAMPLES = $(patsubst tests/data/%,%,$(wildcard tests/data/*.csv tests/data/*/*))
SAMPLE_FOLDERS = $(addprefix examples/,$(sort $(subst ./,,$(dir $(SAMPLES)))))
PICTURE = drawdown.svg
STRIP ?= strip
PAGES = $(notdir $(wildcard man/*.[157]))
page = $(MANDIR)/man$(subst .,,$(suffix $(1)))/$(1)

# Shells load a completion by the command's name, so each tool gets a link. The
# README loses the links to files that are not installed beside it.
install: all
	mkdir -p "$(DESTDIR)$(BINDIR)" \
	    $(foreach d,$(SAMPLE_FOLDERS),"$(DESTDIR)$(DOCDIR)/$(d)") \
	    "$(DESTDIR)$(BASHDIR)" "$(DESTDIR)$(ZSHDIR)" "$(DESTDIR)$(FISHDIR)" \
	    $(foreach n,1 5 7,"$(DESTDIR)$(MANDIR)/man$(n)")
	install -m 755 $(addprefix $(BIN)/,$(TOOLS)) "$(DESTDIR)$(BINDIR)"
	for n in 1 5 7; do \
	    install -m 644 man/*.$$n "$(DESTDIR)$(MANDIR)/man$$n" || exit; done
	sed -e 's|](man/\([a-z]*\.svg\))|](\1)|' \
	    -e 's|\[\([^]]*\)]([a-z]*/[^)]*)|\1|g' README.md >$(BUILD)/README.md
	install -m 644 $(BUILD)/README.md man/$(PICTURE) "$(DESTDIR)$(DOCDIR)"
	install -m 755 $(addprefix bin/,$(JOBS)) "$(DESTDIR)$(DOCDIR)/examples"
	for file in $(SAMPLES); do install -m 644 tests/data/$$file \
	    "$(DESTDIR)$(DOCDIR)/examples/$$file" || exit; done
	install -m 644 completions/weir.bash "$(DESTDIR)$(BASHDIR)/weir"
	install -m 644 completions/_weir "$(DESTDIR)$(ZSHDIR)"
	install -m 644 completions/weir.fish "$(DESTDIR)$(FISHDIR)"
	for tool in $(TOOLS); do \
	    ln -sf weir "$(DESTDIR)$(BASHDIR)/$$tool" && \
	    ln -sf weir.fish "$(DESTDIR)$(FISHDIR)/$$tool.fish" || exit; done

install-strip: install
	$(STRIP) $(foreach t,$(TOOLS),"$(DESTDIR)$(BINDIR)/$(t)")

uninstall:
	for tool in $(TOOLS); do rm -f "$(DESTDIR)$(BINDIR)/$$tool"; done
	for name in weir $(TOOLS); do rm -f "$(DESTDIR)$(BASHDIR)/$$name" \
	    "$(DESTDIR)$(FISHDIR)/$$name.fish"; done
	rm -f "$(DESTDIR)$(ZSHDIR)/_weir" "$(DESTDIR)$(DOCDIR)/README.md" \
	    "$(DESTDIR)$(DOCDIR)/$(PICTURE)" \
	    $(foreach p,$(PAGES),"$(DESTDIR)$(call page,$(p))") \
	    $(foreach f,$(JOBS) $(SAMPLES),"$(DESTDIR)$(DOCDIR)/examples/$(f)")
	-rmdir $(foreach d,$(SAMPLE_FOLDERS) examples/ /,"$(DESTDIR)$(DOCDIR)/$(d)")

dist:
	git archive --prefix=weir-$(VERSION)/ -o weir-$(VERSION).tar.gz HEAD

unicode:
	python3 src/lib/unicode/make_unicode_data.py >src/lib/unicode/unicode_data.c

clean:
	rm -rf $(BUILD) $(addprefix $(BIN)/,$(TOOLS))

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(GENERATOR) $(wildcard tests/*/*.c))

.PHONY: all bench check clean demo dist faulty-tools fuzz install install-strip \
    lint test test-all test-programs test-sanitized test-threads unicode uninstall
.DELETE_ON_ERROR:
