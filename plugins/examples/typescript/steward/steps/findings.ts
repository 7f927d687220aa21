import assert from "node:assert/strict";
import { field, Then } from "stackproof/steps";

Then("every finding has a remediation that ends with a full stop", async function () {
  await this.plugin.eachPlan((findings) => {
    for (const finding of findings) assert.match(String(field(finding, "params.remediation")), /\.$/);
  });
});
