/** The script of a worker: answers one request at a time. */

import { type Engine, instantiate } from "./instance";
import type { Message } from "./protocol";

let engine: Engine | undefined;

const post = (message: Message) => postMessage(message);

self.onmessage = async ({
  data,
}: MessageEvent<{ module: WebAssembly.Module; envelope: unknown }>) => {
  try {
    engine ??= await instantiate(data.module);
    engine(data.envelope, post);
  } catch (error) {
    post({ error: { kind: "internal", text: String(error) } });
  }
};
