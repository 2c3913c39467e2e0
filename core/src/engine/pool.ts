import { fork, type ChildProcess } from "node:child_process";
import { setMaxListeners } from "node:events";

export type TaskSet = Record<string, (argument: never) => unknown>;

export interface Call {
  task: string;
  argument: unknown;
}
export type Reply = { result: unknown } | { error: string };

interface Job {
  call: Call;
  crashes: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Worker {
  process: ChildProcess;
  /** The running job, then those sent ahead. */
  jobs: Job[];
  lastWords: string;
  idle?: NodeJS.Timeout;
}

/** One job waits in each worker, so that it never idles while its reply travels. */
const JOBS_IN_FLIGHT = 2;
/** Starting a process takes about as long as this many pages. */
const JOBS_WORTH_A_PROCESS = 6;

const IDLE_MILLISECONDS = 5000;

/**
 * Left to itself, glibc keeps as much memory as the largest picture ever needed, for each thread.
 * These hand large blocks back at once, and huge pages make taking them again cheap.
 */
const GLIBC_TUNABLES = ["arena_max=1", "mmap_threshold=8000000", "trim_threshold=32000000", "hugetlb=1"]
  .map((setting) => `glibc.malloc.${setting}`)
  .join(":");

/**
 * Runs tasks in child processes. Inference cannot be interrupted and native code can crash, so
 * cancelling kills the process, and a job whose process dies is given one more.
 */
export class Pool<Tasks extends TaskSet> {
  private readonly queue: Job[] = [];
  private readonly workers = new Set<Worker>();

  constructor(
    private readonly script: URL,
    private readonly size: number,
    /** How many processes stay when there is no work. */
    private readonly resident = 1,
  ) {}

  /** An urgent job, for which a person is waiting, goes before those that are queued. */
  run<T extends keyof Tasks & string>(
    task: T,
    argument: Parameters<Tasks[T]>[0],
    { signal, isUrgent }: { signal?: AbortSignal; isUrgent?: boolean } = {},
  ): Promise<Awaited<ReturnType<Tasks[T]>>> {
    let cancel = (): void => undefined;
    return new Promise<Awaited<ReturnType<Tasks[T]>>>((resolve, reject) => {
      signal?.throwIfAborted();
      const job: Job = { call: { task, argument }, crashes: 0, resolve, reject };
      if (signal) setMaxListeners(0, signal);
      cancel = () => this.cancel(job, signal?.reason);
      signal?.addEventListener("abort", cancel);
      this.queue[isUrgent ? "unshift" : "push"](job);
      this.dispatch();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  dispose(): void {
    for (const worker of this.workers) this.retire(worker);
    for (const job of this.queue.splice(0)) job.reject(new Error("the engine was stopped"));
  }

  private dispatch(): void {
    while (this.workers.size < Math.min(this.size, this.queue.length / JOBS_WORTH_A_PROCESS)) this.start();
    for (let depth = 0; depth < JOBS_IN_FLIGHT; depth++) {
      for (const worker of this.workers) {
        const job = worker.jobs.length === depth ? this.queue.shift() : undefined;
        if (job && worker.jobs.push(job)) worker.process.send(job.call);
      }
    }
    for (const worker of this.workers) {
      // An idle process does not keep a finished program alive, and ends after a while.
      clearTimeout(worker.idle);
      if (!worker.jobs.length)
        worker.idle = setTimeout(
          () => this.workers.size > this.resident && this.workers.has(worker) && this.retire(worker),
          IDLE_MILLISECONDS,
        ).unref();
      const handles = [
        worker.process,
        worker.process.channel,
        worker.process.stderr as unknown as NodeJS.RefCounted,
      ];
      for (const handle of handles) handle?.[worker.jobs.length ? "ref" : "unref"]();
    }
  }

  private start(): void {
    const process = fork(this.script, {
      env: { GLIBC_TUNABLES, ...globalThis.process.env },
      serialization: "advanced",
      execArgv: ["--max-semi-space-size=8", "--v8-pool-size=1", "--expose-gc"],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const worker: Worker = { process, jobs: [], lastWords: "" };
    this.workers.add(worker);
    process.stderr?.on(
      "data",
      (chunk: Buffer) => (worker.lastWords = (worker.lastWords + chunk.toString()).slice(-4000)),
    );
    process.on("message", (reply: Reply) => {
      const job = worker.jobs.shift();
      if ("error" in reply) job?.reject(new Error(reply.error));
      else job?.resolve(reply.result);
      this.dispatch();
    });
    // A process that cannot be started or written to also closes, which is handled below.
    process.on("error", (error) => (worker.lastWords += `\nError: ${error.message}`));
    process.on("close", (code, signal) => {
      const running = worker.jobs.at(0);
      if (running && running.crashes++ > 0) {
        const cause = /^\w*Error: (.*)$/m.exec(worker.lastWords)?.[1] ?? signal ?? `exit status ${code}`;
        worker.jobs.shift()?.reject(new Error(`the engine stopped (${cause})`));
      }
      this.retire(worker);
      this.dispatch();
    });
  }

  /** Ends a process, and puts its unfinished jobs back at the head of the queue. */
  private retire(worker: Worker): void {
    this.workers.delete(worker);
    this.queue.unshift(...worker.jobs.splice(0));
    worker.process.kill("SIGKILL");
  }

  private cancel(job: Job, reason: unknown): void {
    for (const worker of this.workers) if (worker.jobs.includes(job)) this.retire(worker);
    if (this.queue.includes(job)) this.queue.splice(this.queue.indexOf(job), 1);
    job.reject(reason);
    // The other jobs of a cancelled batch go first, or each would start a process only to kill it.
    setImmediate(() => this.dispatch());
  }
}
