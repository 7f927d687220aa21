// In a checkout Cucumber runs the TypeScript sources, so an edited step needs no build.
require("ts-node").register({ projectSearchDir: __dirname, moduleTypes: { "/**/*": "cjs" } });

// The workers of --parallel don't read this file unless they are told to.
module.exports = { default: { ...require("./support/cucumber/profiles").default, requireModule: [__filename] } };
