#!/usr/bin/env node
// From Node.js 22 on, compiled code is kept from one run to the next.
require("node:module").enableCompileCache?.();
require("../dist/support/cli/main");
