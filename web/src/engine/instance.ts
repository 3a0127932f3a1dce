/** One instance of the WebAssembly module, which takes and gives JSON through its memory. */

import type { Message } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  /** Makes room for a request, and returns its address. */
  reserve(length: number): number;
  /** Answers that request, through `send`. */
  run(): void;
}

export type Engine = (envelope: unknown, listen: (message: Message) => void) => void;

export async function instantiate(module: WebAssembly.Module): Promise<Engine> {
  let listener: (message: Message) => void;
  const bytes = (start: number, length: number) =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const send = (start: number, length: number) =>
    listener(JSON.parse(new TextDecoder().decode(bytes(start, length))));
  const page = { send, now: () => performance.now() };
  const exports = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;

  return (envelope, listen) => {
    listener = listen;
    const json = new TextEncoder().encode(JSON.stringify(envelope));
    bytes(exports.reserve(json.length), json.length).set(json);
    exports.run();
  };
}
