# A thin front for CMake. `make help` lists the targets.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SCENE ?= scenes/wrecking-ball.json
STEPS ?= 240
# For example: CMAKE_FLAGS=-DSKUA_WERROR=ON, and TESTS=world/sleep (a regular expression).
CMAKE_FLAGS ?=
TESTS ?= .
PORT ?= 8080
WEB_TESTS ?= web/test/*.test.js
# For example: BENCH='pyramid queries --threads 2', or BENCH=--help.
BENCH ?=
# The fuzz targets, and how long `make fuzz` runs each. FUZZ_FLAGS goes to libFuzzer.
FUZZ ?= scene rube saved replay network tmx tmj ldtk
FUZZ_SECONDS ?= 600
FUZZ_FLAGS ?=
# OFF builds without skua::maps, and so without expat, zlib and zstd. WebAssembly compiles those from MAP_SOURCES.
MAPS ?= ON
MAP_SOURCES ?= $(BUILD)/map-sources
# How far clang-tidy's analyser follows the paths through one function. This is its own default.
ANALYSER_NODES ?= 225000

PICTURE = $(BUILD)/$(basename $(notdir $(SCENE))).svg
C_FILES = $(shell find * -name '*.[ch]' -not -path 'build/*' -not -path 'node_modules/*' -not -path '$(BUILD)/*')
BOX2D_ADAPTER = bench/box2d_engine.c
TIDY = clang-tidy -p $(BUILD)/tidy --quiet \
    $(addprefix --extra-arg=,-fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES))
PRETTY_FILES = '**/*.{js,html,css}'
GAME_HEADERS = $(foreach game,$(wildcard games/*/),$(game)$(notdir $(game:/=)).h)
THREADED_TESTS = world/same_bits world/pairs memory/steps memory/calls rollback/copies fluids/same_bits \
    soft/collisions soft/in_fluids
# What a game's build may pass down to the library. Without -fno-math-errno, GCC would not inline it into the game.
NATIVE_LTO = -DCMAKE_C_FLAGS='-march=native -fno-math-errno' -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON \
    -DSKUA_HIDE_INTERNALS=OFF
V3_FAST_MATH = -DCMAKE_C_FLAGS='-march=x86-64-v3 -ffast-math' -DCMAKE_C_FLAGS_RELEASE='-Ofast -ftree-slp-vectorize'
ARM64_FLAGS ?=
MAP_PACKAGES = $(if $(filter ON,$(MAPS)),maps)
WASM_FLAGS = --toolchain $(CURDIR)/cmake/wasm.cmake -DSKUA_MAPS=ON -DSKUA_MAP_SOURCES=$(abspath $(MAP_SOURCES))
RUN_ARM64 = qemu-aarch64 -L /usr/aarch64-linux-gnu
RUN_WASM = node apps/wasi/launch.js
# Tells the JavaScript tests where the native programs are, and keeps their servers' key out of the home folder.
PROGRAMS = XDG_STATE_HOME=$(abspath $(BUILD))/state SKUA_COMMAND=$(abspath $(BUILD))/skua SKUA_SERVER=$(abspath $(BUILD))/skua-server \
    SKUA_BOTS=$(abspath $(BUILD))/skua-bots
# A Node.js that is new enough for Colyseus. Recipes run it as `$(HOST_NODE) ...`.
HOST_NODE = node=$$(scripts/find-host-node $(abspath $(BUILD))/node) && $(PROGRAMS) "$$node"
# Each host would otherwise compile Colyseus afresh.
NODE_HOST_TESTS = export NODE_COMPILE_CACHE=$(abspath $(BUILD))/node-cache && $(HOST_NODE) --test --test-concurrency 2
SANITIZERS = -DSKUA_SANITIZE='address;undefined;float-cast-overflow'
UNOPTIMISED = -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-g1 -fno-sanitize-recover=all'
MAKEFLAGS += --no-print-directory

# $(call configure,FOLDER,FLAGS) and $(call run_tests,FOLDER,FLAGS,BUILD_FLAGS)
configure = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS)
define run_tests
	@scripts/install-packages build maps test
	$(call configure,$(1),-DSKUA_MAPS=ON -DSKUA_TESTS=ON -DSKUA_SERVER=OFF $(2))
	cmake --build $(1) -j $(JOBS) $(3)
	ctest --test-dir $(1) -j $(JOBS) -R '$(TESTS)' --no-tests=error --output-on-failure
endef

# $(call build_command,NAME,PACKAGES,FLAGS,TARGETS) builds the command and any further targets, in a folder of that name.
define build_command
	@scripts/install-packages build $(2)
	$(call configure,$(BUILD)/$(1),$(3))
	cmake --build $(BUILD)/$(1) -j $(JOBS) --target skua_cli $(4)
endef

# $(call compare_build,NAME,FLAGS,PLAYER) checks the command and a program of tests/targets/ against the usual build's.
define compare_build
	$(call build_command,$(1),clang,$(2) -DSKUA_MAPS=OFF,$(3))
	cmake --build $(BUILD) -j $(JOBS) --target $(3)
	tests/targets/check-fused $(BUILD)/$(1)/skua $(BUILD)/$(1)/$(3)
	tests/targets/check-hashes $(BUILD)/skua $(BUILD)/$(1)/skua '$(BUILD)/$(1)/skua|--lanes 4 --threads 2'
	tests/targets/check-script $(BUILD)/$(3) $(BUILD)/$(1)/$(3)
endef

# $(call compare_target,NAME,RUNNER,SUFFIX,OPTIONS) does that for a build that runs under another program.
define compare_target
	tests/targets/check-hashes $(BUILD)/skua '$(2) $(BUILD)/$(1)/skua$(3)|$(4)'
	for folder in . $(1); do cmake --build $(BUILD)/$$folder -j $(JOBS) --target play_script || exit; done
	tests/targets/check-script $(BUILD)/play_script '$(2) $(BUILD)/$(1)/play_script$(3)'
endef

# $(call build_module,TARGET,FOLDER,HEADERS) builds a WebAssembly module, and writes it with its bindings to a folder.
define build_module
	@scripts/install-packages build wasm js
	@scripts/fetch-map-sources $(MAP_SOURCES)
	$(call configure,$(BUILD)/wasm,$(WASM_FLAGS))
	cmake --build $(BUILD)/wasm -j $(JOBS) --target $(1) maps_module
	node js/generator/build.js $(BUILD)/wasm/$(1).wasm $(2) $(3)
	node js/maps/build.js $(BUILD)/wasm/maps_module.wasm $(2) $(MAP_SOURCES)
endef

# $(call run_fuzzers,FOLDER,FLAGS,LIBFUZZER_FLAGS) leaves each target's log beside its corpus, and shows the end of it.
define run_fuzzers
	@scripts/install-packages build maps test fuzz
	$(call configure,$(1),-DCMAKE_C_COMPILER=clang -DSKUA_FUZZ=ON -DSKUA_APPS=OFF $(SANITIZERS) $(2))
	cmake --build $(1) -j $(JOBS) --target skua-fuzz
	@for target in $(FUZZ); do \
	    log=$(1)/$$target.log; \
	    tests/fuzz/run $(1) $$target $(3) $(FUZZ_FLAGS) >$$log 2>&1 || { tail -n 80 $$log; exit 1; }; \
	    echo "$$target: $$(grep -a '^#.*DONE' $$log)"; \
	done
endef

# These install the build or bound its memory, which a sanitizer does not allow.
UNSANITIZED_TESTS = $(addprefix tests/server/,guide.test.js own-game.test.js memory.test.js)

# $(call run_server_tests,FOLDER,FLAGS). Reports go to files, since a test may kill a program or expect it to fail.
# The line about registers is no finding: LeakSanitizer writes it when a program is killed during its check.
define run_server_tests
	$(call configure,$(1),-DCMAKE_BUILD_TYPE=Sanitize -DSKUA_MAPS=ON -DSKUA_SERVER=ON -DSKUA_TESTS=ON $(2))
	cmake --build $(1) -j $(JOBS) --target skua-server skua-bots own-host stalled-disk test_online_connection
	ctest --test-dir $(1) --output-on-failure --no-tests=error -R '^online/'
	rm -rf $(1)/reports && mkdir $(1)/reports
	$(PROGRAMS) SKUA_SERVER=$(1)/skua-server SKUA_BOTS=$(1)/skua-bots SKUA_SANITIZED=1 SKUA_SLOW=1 \
	    $(foreach tool,ASAN UBSAN TSAN,$(tool)_OPTIONS=log_path=$(abspath $(1))/reports/report) \
	    node --test $(filter-out $(UNSANITIZED_TESTS),$(wildcard tests/server/*.test.js)); \
	    status=$$?; ! grep -rhv 'Unable to get registers from thread' $(1)/reports && exit $$status
endef

.PHONY: all arm64 wasm js web-engine web server run play play-peers record-hashes bench bench-js bench-server lint format clean help
.PHONY: lint-c lint-js test test-asan test-tsan test-targets test-wasm test-arm64 test-flags test-js test-server test-node-host test-web
.PHONY: package test-packaging test-mingw fuzz test-fuzz test-fast-math test-long-session test-slow
.PHONY: test-server-sanitized test-node-host-slow test-web-slow test-peers-soak
.NOTPARALLEL:

all: ## Build the optimised libraries, the skua command and the examples
	@scripts/install-packages --name-only build
	@scripts/install-packages $(MAP_PACKAGES)
	$(call configure,$(BUILD),-DSKUA_MAPS=$(MAPS) -DSKUA_TESTS=OFF -DSKUA_SERVER=OFF)
	cmake --build $(BUILD) -j $(JOBS)

package: all ## Pack the libraries, the command and the scenes into an archive in the build folder
	cmake --build $(BUILD) --target package

arm64: ## Install what is missing and build the command for ARM64 Linux
	$(call build_command,arm64,arm64,--toolchain $(CURDIR)/cmake/arm64.cmake -DCMAKE_C_FLAGS='$(ARM64_FLAGS)')

wasm: ## Install what is missing and build the command for WebAssembly
	@scripts/fetch-map-sources $(MAP_SOURCES)
	$(call build_command,wasm,wasm,$(WASM_FLAGS))

js: node_modules ## Install what is missing and build the npm package in js/
	$(call build_module,skua_module,js/dist)
	node js/generator/declarations.js

web-engine: node_modules ## Build the engine with the games into web/engine/, for the playground
	$(call build_module,games_module,web/engine,$(GAME_HEADERS))

web: web-engine ## Install what is missing and build the playground into web/dist/
	node_modules/.bin/vite build web --logLevel warn

server: ## Install what is missing and build skua-server and skua-bots
	@scripts/install-packages build server $(MAP_PACKAGES)
	$(call configure,$(BUILD),-DSKUA_MAPS=$(MAPS) -DSKUA_SERVER=ON)
	cmake --build $(BUILD) -j $(JOBS) --target skua-server skua-bots

play: web server ## Install what is missing, build the playground and serve it on loopback at PORT
	$(BUILD)/skua-server --web web/dist --port $(PORT)

play-peers: js web ## The same with no game server: players' browsers host the rooms, and `skua host` introduces them
	$(HOST_NODE) js/bin/skua.js host --web web/dist --port $(PORT)

run: ## Install what is missing, simulate SCENE for STEPS steps and draw it
	@scripts/install-packages build
	@$(MAKE) all
	$(BUILD)/skua run $(SCENE) --steps $(STEPS)
	$(BUILD)/skua render $(SCENE) --steps $(STEPS) --trails -o $(PICTURE)
	@echo "Open $(PICTURE) in a browser to see it."

test: ## Install what is missing and run the tests
	$(call run_tests,$(BUILD))

test-asan: ## Run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	$(call run_tests,$(BUILD)/asan,-DCMAKE_BUILD_TYPE=Sanitize $(SANITIZERS))

test-tsan: TESTS = $(subst $() ,|,$(THREADED_TESTS))
test-tsan: ## Run the tests that use threads under ThreadSanitizer
	$(call run_tests,$(BUILD)/tsan,-DCMAKE_BUILD_TYPE=Sanitize -DSKUA_SANITIZE=thread,\
	    --target $(subst /,_,$(THREADED_TESTS:%=test/%)))

fuzz: ## Fuzz each reader in FUZZ for FUZZ_SECONDS, under the sanitizers
	$(call run_fuzzers,$(BUILD)/fuzz,-DCMAKE_BUILD_TYPE=Sanitize,-max_total_time=$(FUZZ_SECONDS))

# Optimising would take longer than it saves.
test-fuzz: ## Fuzz each reader briefly, from its seeds alone and with the same mutations every time
	rm -rf $(FUZZ:%=$(BUILD)/test-fuzz/%)
	$(call run_fuzzers,$(BUILD)/test-fuzz,$(UNOPTIMISED),-seed=1 -runs=500 -reload=0)

test-targets: test-wasm test-arm64 ## Check that WebAssembly and ARM64 give the same bits

test-wasm: wasm all ## The same for WebAssembly alone
	@scripts/install-packages js
	$(call compare_target,wasm,$(RUN_WASM),.wasm,--rollback 3)

# ARMv8.3 adds a fused complex multiplication, which GCC would use for rotations.
test-arm64: ARM64_FLAGS = -march=armv8.3-a
test-arm64: arm64 wasm all ## The same for ARM64 alone
	@scripts/install-packages emulators
	tests/targets/check-fused $(BUILD)/arm64/libskua.a
	$(call compare_target,arm64,$(RUN_ARM64),,--threads 2)
	commands=$$(tests/docs/sample docs/rollback.md 'qemu-aarch64') && echo "$$commands" | sed 's|build/|$(BUILD)/|' | sh -e

test-flags: all ## Check that -march=native with link-time optimisation gives the same bits
	$(call compare_build,native,$(NATIVE_LTO),play_game)
	tests/targets/check-guards

test-fast-math: all ## Check that GCC and Clang give the same bits with x86-64-v3 and fast math
	$(call compare_build,v3,$(V3_FAST_MATH),play_script)
	$(call compare_build,v3-clang,$(V3_FAST_MATH) -DCMAKE_C_COMPILER=clang,play_script)

test-long-session: export SKUA_MINUTES = 10
test-long-session: TESTS = games/platformer_maps_online
test-long-session: ## Play ten minutes of the platformer on a simulated bad link; `make test` plays two
	$(call run_tests,$(BUILD),,--target skua_cli test_$(subst /,_,$(TESTS)))

test-slow: test-asan test-tsan test-arm64 test-fuzz test-flags test-fast-math test-long-session test-server-sanitized test-node-host-slow test-web-slow test-peers-soak lint-c ## Run what .ci/run leaves out or cuts short

test-packaging: all ## Test the libraries' symbols, the three ways to depend on them, the archive and the SDL2 example
	@scripts/install-packages packaging sdl2
	JOBS=$(JOBS) tests/packaging/check $(BUILD)

test-mingw: all ## Check that a MinGW build gives the same bits under Wine, and that its DLL works
	$(call build_command,mingw,mingw,--toolchain $(CURDIR)/cmake/mingw.cmake)
	cmake --build $(BUILD)/mingw -j $(JOBS)
	tests/packaging/check-mingw $(BUILD) $(BUILD)/mingw

test-js: all js ## Test the npm package, in Node and in Chromium
	@scripts/install-packages chromium
	$(PROGRAMS) node --test js/test/*.test.js tests/docs/*.test.js

test-server: all server node_modules ## Test the server, its C client and bots on loopback, alone and with nginx and Redis
	@scripts/install-packages test proxy redis
	cmake --build $(BUILD) -j $(JOBS) --target all own-host stalled-disk
	$(call configure,$(BUILD),-DSKUA_TESTS=ON)
	cmake --build $(BUILD) -j $(JOBS) --target test_online_connection
	ctest --test-dir $(BUILD) --output-on-failure -R '^online/'
	$(PROGRAMS) node --test tests/server/*.test.js

test-server-sanitized: all node_modules ## The same under the sanitizers, with the cases that test-server skips
	@scripts/install-packages server test proxy redis
	$(call run_server_tests,$(BUILD)/server-asan,$(SANITIZERS))
	$(call run_server_tests,$(BUILD)/server-tsan,-DSKUA_SANITIZE=thread)

test-node-host: js ## Test `skua host` on loopback, alone and with Redis
	@scripts/install-packages chromium redis
	$(NODE_HOST_TESTS) tests/node-host/*.test.js

test-node-host-slow: js ## Test its other limits and failures, behind nginx, through Redis's outages, and in another Colyseus server
	@scripts/install-packages chromium proxy redis
	$(NODE_HOST_TESTS) tests/node-host/*.slow.js

test-web: server all js web ## Test the playground in Chromium
	@scripts/install-packages chromium
	cmake --build $(BUILD) -j $(JOBS) --target play_route
	SKUA_HOST_NODE=$$(scripts/find-host-node $(abspath $(BUILD))/node) $(PROGRAMS) node --test $(WEB_TESTS)

test-peers-soak: js ## Put a room of peers through 400 random stories of mishaps, on a simulated network
	SKUA_SOAK_SEEDS=200 node --test js/test/peers-mishaps.test.js

test-web-slow: ## Play the playground's games with no game server, with the cases that test-web skips
	SKUA_SLOW=1 $(MAKE) test-web WEB_TESTS=web/test/peers.test.js

record-hashes: all ## Record the scenes' hashes again, after raising SKUA_SIMULATION_VERSION or editing a scene
	tests/targets/check-hashes --record $(BUILD)/skua

bench: all ## Measure steps, queries, memory and rollback, beside Box2D if it is installed
	cmake --build $(BUILD) -j $(JOBS) --target skua-bench
	$(BUILD)/skua-bench $(BENCH)

bench-js: js ## Measure the npm package beside box2d3-wasm and Rapier
	node js/bench/compare.js
	node js/bench/characters.js
	node js/bench/soft-bodies.js

bench-server: server js web-engine ## Find the most rooms of 8 for one core, for both hosts; BENCH may name some
	@scripts/install-packages redis
	$(HOST_NODE) bench/server.js $(BENCH)
	$(if $(BENCH),,$(HOST_NODE) bench/node-host.js)

node_modules: package-lock.json
	@scripts/install-packages npm
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

lint: lint-js lint-c ## Check all code

lint-js: js web-engine ## Check JavaScript with Prettier, ESLint and tsc
	node_modules/.bin/prettier --check --log-level warn $(PRETTY_FILES)
	node_modules/.bin/eslint --max-warnings 0 .
	for project in . js web; do node_modules/.bin/tsc -p $$project || exit; done

lint-c: ## Check C with clang-format and clang-tidy
	@scripts/install-packages build maps test server lint clang sdl2
	@clang-format --dry-run --Werror $(C_FILES)
	$(call configure,$(BUILD)/tidy,-DCMAKE_BUILD_TYPE=Debug -DSKUA_TESTS=ON -DSKUA_SERVER=ON \
	    -DCMAKE_C_COMPILER=clang -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
	@# The Box2D adapter is checked only where it is compiled.
	@{ printf '%s\n' $(filter-out $(BOX2D_ADAPTER),$(filter %.c,$(C_FILES))); \
	    grep -om 1 $(BOX2D_ADAPTER) $(BUILD)/tidy/compile_commands.json; } | xargs -n 1 -P $(JOBS) $(TIDY)
	@# Kernels are checked with four lanes. What differs with eight is in the headers, which any of them includes.
	@$(TIDY) --extra-arg=-DLANES=8 --extra-arg=-mavx2 $(firstword $(filter %.wide.c,$(C_FILES)))

format: node_modules ## Rewrite all C with clang-format, and JavaScript, HTML and CSS with Prettier
	@node_modules/.bin/prettier --write --log-level warn $(PRETTY_FILES)
	@scripts/install-packages lint
	@clang-format -i $(C_FILES)

clean: ## Remove everything that was built
	rm -rf $(BUILD) js/dist web/engine web/dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile
