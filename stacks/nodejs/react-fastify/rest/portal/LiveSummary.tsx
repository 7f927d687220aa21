import type { ReactNode } from "react";
import useSWR from "swr";
import type { Summary } from "../common/api.ts";
import { fetchSummary } from "./bff.ts";
import { formatTime } from "./format.ts";

export const REFRESH_SECONDS = 10;

/** Loads the summary and keeps it fresh. After a failure it shows the failure, never the last good answer. */
export function LiveSummary({ children }: { children: (summary: Summary) => ReactNode }) {
  const { data, error, mutate } = useSWR<Summary, Error>("summary", fetchSummary, {
    refreshInterval: REFRESH_SECONDS * 1000,
  });

  if (error) {
    return (
      <div className="banner failed" role="alert">
        <p>
          <strong>The status is unavailable.</strong> {error.message}
        </p>
        <button className="button" type="button" onClick={() => mutate()}>
          Try again
        </button>
      </div>
    );
  }
  if (!data) {
    return (
      <p className="banner" role="status">
        Loading the latest status…
      </p>
    );
  }
  const allHealthy = data.status === "ok";
  return (
    <>
      <div className={`banner ${allHealthy ? "healthy" : "degraded"}`}>
        <strong role="status">{allHealthy ? "All systems operational" : "Some systems need attention"}</strong>
        <span>Updated at {formatTime(data.generatedAt)}</span>
      </div>
      {children(data)}
    </>
  );
}
