// An ES module's default import would otherwise be the whole set of profiles, not the default one.
import profiles from "./profiles.js";

export default profiles.default;
