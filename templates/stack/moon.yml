$schema: "https://moonrepo.dev/schemas/project.json"

layer: application

taskOptions:
  cache: false

tasks:
  install:
    command: ["make", "install"]
  build:
    command: ["make", "build"]
  clean:
    command: ["make", "clean"]
  check-lint:
    command: ["make", "check-lint"]
  check-test:
    command: ["make", "check-test"]
  check-contract:
    command: ["make", "check-contract"]
  check-ci:
    command: ["make", "check-ci"]
  check:
    command: ["make", "check"]
  test:
    command: ["make", "test"]
  test-contract:
    command: ["make", "test-contract"]
  all:
    command: ["make", "all"]
  dev:
    command: ["make", "dev"]
    preset: server
  run-web:
    command: ["make", "run-web"]
    preset: server
  run-bff:
    command: ["make", "run-bff"]
    preset: server
