import { startStack } from "../stack/server";

/** A stack that runs until the test ends. */
export async function stackFor(t, variant = {}) {
  const stack = await startStack(variant);
  t.after(stack.close);
  return stack;
}

export const HTTP_ONLY = { contractProfiles: ["core", "operational"] };
