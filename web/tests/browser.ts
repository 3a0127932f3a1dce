/** What the tests and the benchmark run: a browser, the built page and the binary. */

import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";

export const inRepository = (path: string) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PAGE = pathToFileURL(
  process.env.EDITOR_PAGE ?? inRepository("target/editor.html"),
).href;

export const onPath = (name: string) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

/** The headless shell takes half the processor time of a whole Chromium. `CHROMIUM` names another. */
export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell"),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
  ],
};

export function solveur(args: string, input = "", env = {}) {
  const binary = process.env.SOLVEUR ?? inRepository("target/release/solveur");
  const options = {
    input,
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: 1 << 26,
  } as const;
  const result = spawnSync(binary, args.split(" ").filter(Boolean), options);
  if (result.error) throw result.error;
  return result;
}
