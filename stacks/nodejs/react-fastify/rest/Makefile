include ../../../stack.mk

INSTALLED := node_modules/.package-lock.json
BUILT := dist/.built
# Folders are listed too, so that deleting a file causes a build.
SOURCES := $(shell find bff common portal web) tsconfig.json vite.config.ts

install: $(INSTALLED)

build: $(BUILT)

clean:
	rm -rf dist

check-lint: install suite
	$(ROOT)/node_modules/.bin/biome check .
	npm run -s check:types

check-test: build
	npm test -s

run-web: build
	@node dist/servers/web.js

run-bff: build
	@node dist/servers/bff.js

$(INSTALLED): package.json package-lock.json
	@echo "Installing the Node.js stack's packages" >&2
	@npm ci --include=dev --no-audit --no-fund --loglevel=error >&2

$(BUILT): $(INSTALLED) $(SOURCES)
	@echo "Building the Node.js stack" >&2
	@npm run -s build >&2
	@touch $@
