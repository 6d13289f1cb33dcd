// The page's one Python: loads the runtime, starts the worker, and passes on only the newest answers.
import { one } from "./dom";
import type { Failure, FromWorker, Question, Reply, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;
declare global {
  interface Window {
    NativeWorker?: typeof Worker;
    longrunPart?: (name: string, packed: string) => void;
  }
}

/** A step lasts well under a second, so a worker this silent has been killed. */
const SILENCE_MS = 20_000;
const START_UP_MS = 180_000;

interface Job {
  id: number;
  onReply: (reply: Reply) => void;
}

export class Python {
  started = false;
  onStart = () => {};
  onFailure = (_failure: Failure) => {};
  private worker?: Worker;
  private readonly jobs = new Map<string, Job>();
  private lastId = 0;
  private watchdog?: number;

  start(): void {
    if (this.worker) return;
    try {
      if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") throw new Error();
      // From disk, Chromium starts a module worker from a data: URL and from nothing else.
      const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(WORKER_SOURCE)}`;
      this.worker = new (window.NativeWorker ?? Worker)(address, { type: "module" });
    } catch {
      this.fail("unsupported");
      return;
    }
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => this.receive(event.data);
    this.worker.onerror = () => this.fail(this.started ? "crashed" : "unsupported");
    this.loadParts(this.worker);
  }

  /** Replaces whatever this calculator asked before. `check` only reads the inputs. */
  ask(type: "run" | "check", question: Question, onReply: Job["onReply"]): void {
    this.start();
    if (!this.worker) return;
    const id = ++this.lastId;
    const wasIdle = this.jobs.size === 0;
    this.jobs.set(question.calculator, { id, onReply });
    this.post({ type, id, question });
    if (this.started && wasIdle) this.watch();
  }

  cancel(calculator: string): void {
    this.jobs.delete(calculator);
    this.post({ type: "cancel", calculator });
    if (this.started) this.watch();
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private loadParts(worker: Worker): void {
    const addresses: string[] = JSON.parse(one(document, "#lr-runtime").textContent);
    const delivered = new Set<Element | null>();
    window.longrunPart = (name, packed) => {
      delivered.add(document.currentScript);
      worker.postMessage({ type: "part", name, packed } satisfies ToWorker);
    };
    let awaited = addresses.length;
    for (const src of addresses) {
      const script = Object.assign(document.createElement("script"), { src });
      // A file that was cut short still "loads", but never gets as far as handing over its part.
      script.onload = script.onerror = () => {
        script.remove();
        if (worker !== this.worker) return;
        if (!delivered.has(script)) this.fail("download");
        else if (--awaited === 0) this.watchdog = window.setTimeout(() => this.fail("crashed"), START_UP_MS);
      };
      document.head.append(script);
    }
  }

  private receive(message: FromWorker): void {
    if (message.type === "failed") {
      console.error(message.detail);
      this.fail(message.failure);
      return;
    }
    if (message.type === "started") {
      this.started = true;
      this.onStart();
    } else {
      const job = this.jobs.get(message.calculator);
      if (job?.id === message.id) {
        const reply: Reply = JSON.parse(message.json);
        if (reply.status !== "working") this.jobs.delete(message.calculator);
        job.onReply(reply);
      }
    }
    this.watch();
  }

  private watch(): void {
    window.clearTimeout(this.watchdog);
    if (this.jobs.size === 0) return;
    // A phone freezes a hidden page and its worker together, which is no fault.
    const silent = () => (document.hidden ? this.watch() : this.fail("crashed"));
    this.watchdog = window.setTimeout(silent, SILENCE_MS);
  }

  private fail(failure: Failure): void {
    window.clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = undefined;
    this.started = false;
    this.jobs.clear();
    this.onFailure(failure);
  }
}
