import { Account, SignInNotice } from "./Account.tsx";
import { HomePage } from "./HomePage.tsx";
import { StatusPage } from "./StatusPage.tsx";

export function Portal() {
  const onStatusPage = location.pathname === "/status";
  return (
    <>
      <header className="masthead">
        <strong>Developer Portal</strong>
        <nav>
          <a href="/" aria-current={onStatusPage ? undefined : "page"}>
            Overview
          </a>
          <a href="/status" aria-current={onStatusPage ? "page" : undefined}>
            Details
          </a>
        </nav>
        <Account />
      </header>
      <main>
        <SignInNotice />
        {onStatusPage ? <StatusPage /> : <HomePage />}
      </main>
    </>
  );
}
