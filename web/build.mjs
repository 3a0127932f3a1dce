// Bundles the page, its worker and the engine into one file: node build.mjs ENGINE.wasm OUT.html

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [wasmPath, outPath] = process.argv.slice(2);
const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The oldest browsers that have `light-dark()` and `:has()`. esbuild adds the prefixes they need. */
const BROWSERS = ["chrome123", "firefox121", "safari17.5", "ios17.5"];

/** Bundles an entry point, and returns the text of each output by its suffix. */
async function bundle(entry, options) {
  const common = { bundle: true, minify: true, write: false, outdir: "out", target: BROWSERS };
  const { outputFiles } = await build({ entryPoints: [path(entry)], ...common, ...options });
  return Object.fromEntries(outputFiles.map((file) => [file.path.split(".").pop(), file.text]));
}

const worker = await bundle("src/engine/worker.ts");
const embedded = {
  "embedded:engine.wasm.gz": { contents: gzipSync(readFileSync(wasmPath)), loader: "binary" },
  "embedded:worker.js": { contents: worker.js, loader: "text" },
};
const embed = {
  name: "embed",
  setup(plugin) {
    plugin.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    plugin.onLoad({ filter: /^/, namespace: "embedded" }, ({ path }) => embedded[path]);
  },
};
const page = await bundle("src/main.tsx", { format: "esm", plugins: [embed] });

// Only these two texts may run or style, and nothing may reach the network.
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${hash(page.js)} 'wasm-unsafe-eval'`,
  `style-src ${hash(page.css)}`,
  "worker-src blob:",
  "img-src data:",
];
// The licences of the bundled libraries ask that their notices travel with them.
const { dependencies } = JSON.parse(readFileSync(path("package.json"), "utf8"));
const licence = (name) =>
  `${name}\n\n${readFileSync(path(`node_modules/${name}/LICENSE`), "utf8")}`;
const parts = {
  licences: `<!--\n${Object.keys(dependencies).map(licence).join("\n")}-->`,
  policy: policy.join("; "),
  style: `<style>${page.css}</style>`,
  script: `<script type="module">${page.js}</script>`,
};
const template = readFileSync(path("index.html"), "utf8");
writeFileSync(
  outPath,
  template.replace(/{{(\w+)}}/g, (_, name) => parts[name]),
);
