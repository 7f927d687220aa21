// In a checkout Cucumber runs the TypeScript sources, so an edited step needs no build.
require("ts-node").register({ projectSearchDir: __dirname });

module.exports = require("./support/cucumber/profiles");
