# The targets that all stacks share. A stack's Makefile includes this file first, then defines
# install, build, clean, check-lint, check-test, run-web and run-bff.

# Relative, so that a space in the checkout's path never reaches make.
ROOT := $(dir $(lastword $(MAKEFILE_LIST)))..
STACKPROOF := node $(ROOT)/bin/stackproof.js

.DELETE_ON_ERROR:
.PHONY: all install build clean check-lint check-test check-contract check-ci check test test-contract \
	run-web run-bff dev suite

all: install build check

check-ci: build check-lint check-test

check: check-lint check-test check-contract

test: check

test-contract: check-contract

# Whatever leads up to this target writes to stderr, because stdout carries the suite's NDJSON.
check-contract: build suite
	@$(STACKPROOF) stack . --start $(ARGS)

dev: build suite
	@$(STACKPROOF) serve .

suite:
	@$(MAKE) -s -C $(ROOT) build >&2
