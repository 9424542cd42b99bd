// Builds the playground as one file, in the folder that is given. crates/wasm/build runs this, once it
// has built the WebAssembly.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const ROOT = join(import.meta.dirname, "../../../..");
const EXAMPLES = ["scripts/tavern", "scripts/overdue", "scripts/orchard", "village/village"];

const packed = (bytes) => gzipSync(bytes, { level: 9 }).toString("base64url");
const wasm = (name) => packed(readFileSync(join(ROOT, `crates/wasm/package/dist/${name}.wasm`)));

/** A page that runs one entry, carries some texts by their ids, and may load nothing at all. */
async function page(entry, carried) {
  const [{ output }] = [
    await build({
      logLevel: "warn",
      build: { write: false, rolldownOptions: { input: join(import.meta.dirname, entry) } },
    }),
  ].flat();
  const style = output.find((file) => file.fileName.endsWith(".css")).source;
  // HTML would end the script at these, or change them. They stand only in strings and patterns.
  const unsafe = /<(?=\/script|!--)|[\0\r]/gi;
  const escaped = (letter) => `\\x${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const script = output.find((file) => file.isEntry).code.replace(unsafe, escaped);
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${hash}' 'wasm-unsafe-eval'`;
  const texts = Object.entries(carried).map(
    ([id, text]) => `<script type="text/plain" id="${id}">${text}</script>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>fatima</title>
<style>${style}</style>
<div id="root"></div>
${texts.join("\n")}
<script type="module">${script}</script>
`;
}

const scripts = EXAMPLES.map((name) => readFileSync(join(ROOT, `examples/${name}.fatima`), "utf8"));
const examples = Object.fromEntries(
  scripts.map((script) => [/^story (.*)/m.exec(script)[1], script]),
);
const offline = await page("offline.tsx", { engine: wasm("play"), story: "<!--story-->" });
const playground = await page("main.tsx", {
  tools: wasm("tools"),
  offline: packed(offline),
  examples: JSON.stringify(examples).replaceAll("<", "\\u003c"),
});

const path = join(argv[2], "index.html");
mkdirSync(argv[2], { recursive: true });
writeFileSync(`${path}.part`, playground);
renameSync(`${path}.part`, path);
