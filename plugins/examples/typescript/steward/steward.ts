import { type Contract, finding, Validator } from "stackproof";

/** Every product needs someone to write to, and a domain to be found under. */
export class StewardValidator extends Validator {
  readonly name = "steward";

  plan({ metadata, domain }: Contract) {
    const noEmail = finding({
      severity: "error",
      code: "OWNER_EMAIL_MISSING",
      message: "The product's owner has no email address.",
      remediation: "Add metadata.owner.email.",
    });
    const noDomain = finding({
      severity: "warn",
      code: "DOMAIN_MISSING",
      message: "The product belongs to no domain.",
      remediation: "Add domain.",
    });
    return [...(metadata?.owner?.email ? [] : [noEmail]), ...(domain ? [] : [noDomain])];
  }
}
