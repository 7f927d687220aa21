include ../../../stack.mk

BINARIES := .bin/idp-go-web .bin/idp-go-bff
# Folders are listed too, so that deleting a file causes a build.
SOURCES := $(shell find cmd internal) go.mod

# The standard library is the only dependency, so Go itself is all that can be missing.
install:
	@command -v go >/dev/null || { echo "The Go stack needs Go 1.25 or later: https://go.dev/dl/" >&2; exit 1; }

build: $(BINARIES)

clean:
	rm -rf .bin

check-lint: install
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted" >&2; exit 1; }
	go vet ./...

check-test: install
	go test ./...

run-web: build
	@.bin/idp-go-web

run-bff: build
	@.bin/idp-go-bff

# Without a VCS stamp, the build needs no git.
$(BINARIES): .bin/%: $(SOURCES) | install
	@echo "Building $@" >&2
	@go build -buildvcs=false -o $@ ./cmd/$*
