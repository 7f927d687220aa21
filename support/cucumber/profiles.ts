import { optionsFromVariables } from "../config/options";
import { configuration } from "./configuration";

// Cucumber takes each key of a configuration file for a profile, so there must be no other.
export = { default: configuration(optionsFromVariables()) };
