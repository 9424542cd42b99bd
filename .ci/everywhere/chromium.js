// Answers a request to a line in Chromium, through the installed npm package as Vite bundles it:
// chromium.js PAGE FILE SEED, where PAGE is the folder whose Vite and Playwright are used.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

const [tools, file, seed] = process.argv.slice(2);
// These are read before Vite starts, which stops when its input ends.
const requests = (await text(process.stdin)).trimEnd().split("\n");
const require = createRequire(`${tools}/`);
const { build, preview } = await import(require.resolve("vite"));
writeFileSync("index.html", '<script type="module">import { open } from "fatima-toolkit"; window.openStory = open;</script>');
await build({ logLevel: "silent" });
const server = await preview({ logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await require("playwright-core").chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(server.resolvedUrls.local[0]);
const replies = await page.evaluate(
  async ([files, seed, requests]) => {
    const story = await globalThis.openStory(files, { seed: BigInt(seed) });
    return requests.map(story.send);
  },
  [{ [file]: readFileSync(file, "utf8") }, seed, requests],
);
console.log(replies.join("\n"));
await browser.close();
await server.close();
