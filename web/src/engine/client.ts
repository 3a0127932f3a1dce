/** Calls to the engine. Whatever may take longer than a frame goes to a worker. */

import packed from "embedded:engine.wasm.gz";
import workerScript from "embedded:worker.js";
import { instantiate } from "./instance";
import {
  EngineError,
  type Language,
  type Message,
  type Name,
  type Reply,
  type Report,
  type Request,
} from "./protocol";

/** A module's memory never shrinks, so only a worker that did little is used again. */
const SHORT_TASK_MS = 500;

const wasm = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const module = await WebAssembly.compile(await new Response(wasm).arrayBuffer());
const engine = await instantiate(module);
const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const idleWorkers: Worker[] = [];
let language: Language = "en";

/** Sets the language of the engine's messages, for every later request. */
export function setEngineLanguage(next: Language): void {
  language = next;
}

/** Answers at once, on this thread. */
export function ask<N extends Name>(name: N, request: Request<N>): Reply<N> {
  const messages: Message[] = [];
  engine({ language, request: { [name]: request } }, (message) => messages.push(message));
  const last = messages.at(-1) ?? { error: { kind: "internal", text: "no reply" } };
  if ("error" in last) throw new EngineError(last.error);
  return (last as { reply: Reply<N> }).reply;
}

/** Answers from a worker. Aborting ends the worker, wherever its search is, and rejects. */
export function run<N extends Name>(
  name: N,
  request: Request<N>,
  signal: AbortSignal,
  onReport?: (report: Report) => void,
): Promise<Reply<N>> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = idleWorkers.pop() ?? new Worker(workerUrl);
    const started = performance.now();
    const release = (isReusable: boolean) => {
      signal.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (isReusable) idleWorkers.push(worker);
      else worker.terminate();
    };
    const fail = (cause: unknown) => {
      release(false);
      reject(cause);
    };
    const abort = () => fail(signal.reason);

    signal.addEventListener("abort", abort);
    worker.onerror = (event) => fail(new Error(event.message));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("report" in data) return onReport?.(data.report);
      if ("error" in data) return fail(new EngineError(data.error));
      release(performance.now() - started < SHORT_TASK_MS);
      resolve(data.reply as Reply<N>);
    };
    worker.postMessage({ module, envelope: { language, request: { [name]: request } } });
  });
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}
