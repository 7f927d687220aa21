import type { Component } from "../shared/api.ts";

export function StatusBadge({ status }: Pick<Component, "status">) {
  return <span className={`badge ${status}`}>{status}</span>;
}
