/** Each role's base class and profile. A role that is not always applied reaches real systems when it is. */
export const ROLES = {
  provider: { base: "InfraProvider", profile: "provider", alwaysApplied: false },
  custom_scaffold: { base: "CustomScaffold", profile: "custom-scaffold", alwaysApplied: true },
  validator: { base: "Validator", profile: "validator", alwaysApplied: true },
  catalog: { base: "CatalogAdapter", profile: "catalog", alwaysApplied: false },
} as const;

export type Role = keyof typeof ROLES;

export const ROLE_NAMES = Object.keys(ROLES) as Role[];
