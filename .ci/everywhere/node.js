// Answers a request to a line through the installed npm package: node.js FILE SEED.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { open } from "fatima-toolkit";

const [file, seed] = process.argv.slice(2);
const story = await open({ [file]: readFileSync(file, "utf8") }, { seed: BigInt(seed) });
for (const request of (await text(process.stdin)).trimEnd().split("\n")) console.log(story.send(request));
