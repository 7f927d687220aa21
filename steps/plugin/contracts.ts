import { Given } from "../../world";

Given("the contract(s) {string}", function (name: string) {
  this.plugin.use(this.plugin.stage.findContracts(name));
});

Given("the contract {string}, which it may refuse", function (name: string) {
  this.plugin.use(this.plugin.stage.findContracts(name));
  this.plugin.mayRefuse = true;
});

Given("the contract:", function (yaml: string) {
  this.plugin.useContract(this.plugin.stage.parseContract(yaml));
});
