import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 15;

/** The promise's value, or undefined once the time is up. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([promise, timeUp]).finally(() => clearTimeout(timer));
}

/** Whether the condition came true in time. A condition that hangs counts as false. */
export async function eventually(ms: number, condition: () => Promise<boolean> | boolean): Promise<boolean> {
  const deadline = performance.now() + ms;
  do {
    if (await within(deadline - performance.now(), Promise.resolve(condition()))) return true;
    await sleep(POLL_MS);
  } while (performance.now() < deadline);
  return false;
}
