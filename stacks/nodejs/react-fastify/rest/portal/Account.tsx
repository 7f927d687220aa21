import { useState } from "react";
import useSWR from "swr";
import { fetchUser, signOut } from "./bff.ts";

const SIGN_IN_PROBLEMS = new Map([
  ["denied", "Sign-in was cancelled."],
  ["failed", "The identity provider could not complete the sign-in. Please try again."],
]);

export function Account() {
  const { data: user, mutate } = useSWR("user", fetchUser, { shouldRetryOnError: false });
  const [signOutFailed, setSignOutFailed] = useState(false);

  function endSession() {
    signOut().then(
      () => mutate(null),
      () => setSignOutFailed(true),
    );
  }

  if (user === undefined) return null;
  if (user === null) {
    return (
      <a className="button" href="/auth/login">
        Sign in
      </a>
    );
  }
  return (
    <div className="account">
      {signOutFailed ? <span role="alert">Still signed in</span> : <span>{user.name || user.login}</span>}
      <button className="button" type="button" onClick={endSession}>
        Sign out
      </button>
    </div>
  );
}

export function SignInNotice() {
  const problem = SIGN_IN_PROBLEMS.get(new URLSearchParams(location.search).get("sign-in") ?? "");
  if (!problem) return null;
  return (
    <p className="banner degraded" role="alert">
      {problem}
    </p>
  );
}
