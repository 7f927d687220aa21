import type { Component } from "../common/api.ts";

export function StatusBadge({ status }: Pick<Component, "status">) {
  return <span className={`badge ${status}`}>{status}</span>;
}
