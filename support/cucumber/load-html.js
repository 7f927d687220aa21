// Cucumber loads this with import(), which ts-node does not reach.
module.exports = require("./html").default;
