import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds by the clock, and on the processor. */
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** A trace is collected this often, so that its buffer never fills. */
const sliceMilliseconds = 15_000;

/**
 * Times each task on the page's main thread while some work runs, and samples the memory of its process.
 * Processor time is given beside the clock's, which also counts the waits that other programs cause.
 */
export async function watch(page: Page, work: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page);
  const found = { tasks: 0, longestOnProcessor: 0, over50OnProcessor: 0, over50ByClock: 0, megabytes: [] as number[] };
  let events: TraceEvent[] = [];
  session.on("Tracing.dataCollected", ({ value }) => {
    events = events.concat(
      (value as unknown as TraceEvent[]).filter(({ name }) => /^(RunTask|thread_name)$/.test(name)),
    );
  });
  const start = () =>
    session.send("Tracing.start", { traceConfig: { includedCategories: ["disabled-by-default-devtools.timeline"] } });

  async function collect() {
    await Promise.all([
      new Promise((done) => session.once("Tracing.tracingComplete", done)),
      session.send("Tracing.end"),
    ]);
    const threads = events.filter(({ args }) => args?.name === "CrRendererMain");
    const tasks = events.filter(
      ({ pid, tid, dur }) => dur && threads.some((main) => main.pid === pid && main.tid === tid),
    );
    for (const { dur = 0, tdur = 0 } of tasks) {
      found.tasks++;
      found.longestOnProcessor = Math.max(found.longestOnProcessor, Math.round(tdur / 1000));
      if (tdur > 50_000) {
        found.over50OnProcessor++;
        console.info(`A task took ${Math.round(tdur / 1000)} ms, in slice ${found.megabytes.length + 1}.`);
      }
      if (dur > 50_000) found.over50ByClock++;
    }
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", threads.map(({ pid }) => pid).join()]).toString();
    found.megabytes.push(Math.round(Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1024));
    events = [];
  }

  await start();
  const began = performance.now();
  const ended = work().then(() => true);
  while (!(await Promise.race([ended, new Promise((wake) => setTimeout(wake, sliceMilliseconds))]))) {
    await collect();
    await start();
  }
  await collect();
  return { seconds: Math.round((performance.now() - began) / 1000), ...found };
}
