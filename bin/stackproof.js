#!/usr/bin/env node
require("../dist/support/cli/main");
