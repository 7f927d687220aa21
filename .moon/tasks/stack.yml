# Every project tagged `stack` gets one task for each of its Make targets.
inheritedBy:
  tags: [stack]

taskOptions:
  # Make already knows what is up to date, and a verdict must come from live servers.
  cache: false
  outputStyle: stream

tasks:
  install:
    command: make -s install
  build:
    command: make -s build
  clean:
    command: make -s clean
  check-lint:
    command: make -s check-lint
  check-test:
    command: make -s check-test
  check-contract:
    command: make -s check-contract
  check-ci:
    command: make -s check-ci
  check:
    command: make -s check
  test:
    command: make -s test
  test-contract:
    command: make -s test-contract
  all:
    command: make -s all
  run-web:
    command: make -s run-web
    preset: server
  run-bff:
    command: make -s run-bff
    preset: server
  dev:
    command: make -s dev
    preset: server
