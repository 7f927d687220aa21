STACKPROOF ?= node "{{command}}"
# The start commands stand once, in stack.json.
start = $(shell node -p "require('./stack.json').run.$(1)")

.PHONY: all install build clean check-lint check-test check-contract check-ci check test test-contract \
	run-web run-bff dev

# These five are yours to fill in.
install:

build: install

clean:

check-lint:

check-test:

# Starts both servers on free ports, checks them and stops them. ARGS="--tags @core" narrows the run.
check-contract: build
	@$(STACKPROOF) stack . --start $(ARGS)

# Runs both servers on ports 3000 and 8000, until Ctrl-C.
dev: build
	@$(STACKPROOF) serve .

run-web: build
	$(call start,web)

run-bff: build
	$(call start,bff)

check-ci: build check-lint check-test

check: check-lint check-test check-contract

test: check

test-contract: check-contract

all: install build check
