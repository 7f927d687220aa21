// Neither helper uses Intl, whose first use delays the first paint.
export function formatTime(timestamp: string): string {
  return new Date(timestamp).toTimeString().slice(0, 8);
}

export function formatLatency(milliseconds: number): string {
  return milliseconds < 1 ? "<1 ms" : `${Math.round(milliseconds)} ms`;
}
