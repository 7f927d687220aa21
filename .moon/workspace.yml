projects:
  contract-tests: "."
  go-net-http-rest: stacks/go/net-http/rest
  nodejs-react-fastify-rest: stacks/nodejs/react-fastify/rest

vcs:
  defaultBranch: main

telemetry: false
