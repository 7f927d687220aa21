$schema: "https://moonrepo.dev/schemas/project.json"

layer: tool
language: typescript

tasks:
  build:
    command: ["make", "-s", "build"]
    options:
      cache: false
  # Checks a stack that is running, as IDP_WEB_URL, IDP_BFF_URL and IDP_STACK_PATH describe it.
  check-contract:
    command: ["npm", "run", "-s", "test:contract"]
    deps: ["build"]
    options:
      cache: false
