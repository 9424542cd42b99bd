// fatima for JavaScript: opening a story, and checking one.

import { instantiate } from "./instance.js";
import type { Problem } from "./protocol.js";
import {
  FatimaError,
  type Files,
  granted,
  openIn,
  type Options,
  optionsText,
  type Scenario,
} from "./scenario.js";

export type * from "./protocol.js";
export type { Files, MetaBelief, Options, Replies, Scenario } from "./scenario.js";
export { FatimaError };

/** Node's, which is reached in this way so that no bundler tries to bring its modules along. */
declare const process: {
  getBuiltinModule(name: "node:fs"): { readFileSync(path: URL): Uint8Array<ArrayBuffer> };
};

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function compile(address: URL): Promise<WebAssembly.Module> {
  if (address.protocol === "file:") {
    return WebAssembly.compile(process.getBuiltinModule("node:fs").readFileSync(address));
  }
  const response = await fetch(address);
  if (!response.ok) {
    throw new FatimaError(
      `cannot fetch ${address.href} (${response.status}); serve it, or give it as \`wasm\``,
    );
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles a module once. One that could not be fetched is tried again when it is next wanted. */
function moduleAt(address: URL): Promise<WebAssembly.Module> {
  const module = compiled.get(address.href) ?? compile(address);
  compiled.set(address.href, module);
  module.catch(() => compiled.delete(address.href));
  return module;
}

/**
 * Opens a script or a native scenario, with the files that it includes; or the C# toolkit's files.
 * If they have errors, it fails with a `FatimaError` that lists them.
 */
export async function open(files: Files, options: Options = {}): Promise<Scenario> {
  const module = options.wasm ?? (await moduleAt(new URL("./play.wasm", import.meta.url)));
  return openIn(module, files, options);
}

/**
 * Finds what is wrong or doubtful in a story, without playing it. Its WebAssembly, `tools.wasm`, is
 * larger, and is fetched only when this is first called.
 */
export async function check(files: Files, options: Options = {}): Promise<Problem[]> {
  const module = options.wasm ?? (await moduleAt(new URL("./tools.wasm", import.meta.url)));
  const call = await instantiate(module, () => JSON.stringify({ value: null }));
  return granted<{ problems: Problem[] }>(call("fatima_check", optionsText(files, options)))
    .problems;
}
