STACKS := stacks/go/net-http/rest stacks/nodejs/react-fastify/rest
NODE_STACK := stacks/nodejs/react-fastify/rest
FIVE_PROFILES := core,operational,status-profile,ui-profile,auth-profile

# STACK names a folder, with or without "stacks/" before it.
PICKED := $(if $(STACK),$(or $(wildcard stacks/$(STACK)),$(STACK)))
ONE_STACK := $(or $(PICKED),$(firstword $(STACKS)))

STACKPROOF := node bin/stackproof.js
INSTALLED := $(or $(wildcard node_modules/.modules.yaml),node_modules/.package-lock.json)
BUILT := dist/.built
SOURCES := $(shell find plugins steps support world features schemas -name __pycache__ -prune -o -print) tsconfig.json
BENCH ?= stacks interfaces plugins report
TESTS ?= test/*/*.test.ts

GO := $(shell go version 2>/dev/null)
PYTHON := $(shell for name in python3 python; do $$name -c 'import ensurepip, sys; assert sys.version_info >= (3, 10)' 2>/dev/null && echo $$name && break; done)
VENV := .venv/.installed
VENV_BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
USABLE_STACKS := $(if $(GO),$(STACKS),$(filter-out stacks/go/%,$(STACKS)))

.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help demo dev check-contract check test docs bench install build browser clean \
	check-lint check-stacks check-test report-skips

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' Makefile
	@printf '\nSTACK=nodejs/react-fastify/rest picks a stack for dev, check-contract, check and test.\n'
	@printf 'Without it, dev and check-contract use go/net-http/rest.\n'
	@printf 'ARGS="--tags @core" passes flags to demo and check-contract.\n'

demo: build browser ## Check the Node.js reference stack against the five profiles, and write reports/index.html
	@$(MAKE) -s -C $(NODE_STACK) build >&2
	@IDP_CONTRACT_PROFILES=$(FIVE_PROFILES) $(STACKPROOF) stack $(NODE_STACK) --start --out reports $(ARGS)

dev: ## Run a stack on ports 3000 and 8000, with the mock OAuth provider
	@$(MAKE) -s -C "$(ONE_STACK)" dev

check-contract: ## Start a stack on its test ports, check it, and stop it
	@$(MAKE) -s -C "$(ONE_STACK)" check-contract

test: check ## Lint, types, both stacks with their contract checks, and the suite's own tests

check: $(if $(CI),report-skips) browser check-lint check-stacks check-test report-skips ## The same as test

check-lint: install $(if $(PYTHON),$(VENV)) ## Formatters, linters and type checkers
	npx --no biome ci --error-on-warnings .
	npx --no tsc -- --noEmit
ifneq ($(PYTHON),)
	$(VENV_BIN)/ruff format --check .
	$(VENV_BIN)/ruff check .
	$(VENV_BIN)/mypy
endif

check-stacks: build
	@for stack in $(or $(PICKED),$(USABLE_STACKS)); do $(MAKE) -s -C "$$stack" check ARGS="--format pretty" || exit 1; done

check-test: build $(if $(PYTHON),$(VENV)) ## The suite's own tests; TESTS="test/stack/*.test.ts" picks some
	node --require ts-node/register --test --test-concurrency=2 --test-reporter=spec $(TESTS)

report-skips:
ifeq ($(GO),)
	@echo "Skipped: the Go stack's lint, tests and contract check. Get Go 1.25 or later from https://go.dev/dl/" >&2
endif
ifeq ($(PYTHON),)
	@echo "Skipped: the Python lint and plugin tests. Get Python 3.10 or later, with venv, from https://www.python.org/downloads/" >&2
endif
ifeq ($(CI)$(and $(GO),$(PYTHON)),true)
	@echo "With CI=true, nothing may be skipped." >&2; exit 1
endif

docs: build browser $(if $(PYTHON),$(VENV)) ## Check the reference stacks and example plugins, and write reports/docs/index.html
	@PLUGIN_PYTHON=$(if $(PYTHON),$(VENV_BIN)/python) sh scripts/docs.sh $(USABLE_STACKS) \
		$(wildcard plugins/examples/typescript/* $(if $(PYTHON),plugins/examples/python/*))

bench: build browser $(VENV) bench/baseline/node_modules/.package-lock.json ## Time it all beside the baselines; needs full Chromium too
	@$(MAKE) -s -C $(NODE_STACK) build
	@for name in $(BENCH); do node --require ts-node/register bench/$$name.ts && echo || exit 1; done

install: $(INSTALLED) ## Install the suite's packages

build: $(BUILT) ## Compile the stackproof command

browser: build
	@sh scripts/ensure-browser.sh >&2

clean: ## Remove what was built
	rm -rf dist reports
	@for stack in $(STACKS); do $(MAKE) -s -C $$stack clean; done

# What follows writes to stderr, because stdout may carry NDJSON.
node_modules/.package-lock.json: package-lock.json
	@echo "Installing Stackproof's packages" >&2
	@npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2

bench/baseline/node_modules/.package-lock.json: bench/baseline/package-lock.json
	@cd bench/baseline && npm ci --no-audit --no-fund --loglevel=error >&2

$(BUILT): $(INSTALLED) $(SOURCES)
	@echo "Building Stackproof" >&2
	@npm run -s build >&2
	@touch $@

$(VENV): test/requirements.txt
	@echo "Installing the Python SDK and linters into .venv" >&2
	@$(PYTHON) -m venv .venv
	@$(VENV_BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $< >&2
	@touch $@
