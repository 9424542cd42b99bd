// What the language service does for the page: completing, renaming, finding uses and fixing.

import { call, type Doc, Fault } from "../api";
import type { Diagnostic, Help } from "../protocol";
import { ask, attempt, toast } from "../ui/notices";
import { trail } from "./places";
import { get, isWithin, set } from "./pointer";
import { change, doc, useStore } from "./store";
import { inTurn, seen, send } from "./sync";
import { counted, folded } from "./text";

/** The server looks for this in what it is sent. Unicode keeps the code free for such uses. */
const CURSOR = "\ufdd0";

/** Gives the document with a text in one of its fields or files. */
export type Probe = (text: string) => Doc;

export function probeAt(at: string): Probe {
  return (text) => set(doc(), at, text);
}

export function withCursor(text: string, position: number): string {
  return text.slice(0, position) + CURSOR + text.slice(position);
}

/** Asks about the word at the cursor that a document has in it. */
export function assist<Reply>(document: Doc, help: Help): Promise<Reply> {
  return call<Reply>("assist", { document, help });
}

/** The document, with the cursor at the start of the name in a field. */
function cursorAt(at: string): Doc {
  return probeAt(at)(withCursor(String(get(doc(), at) ?? "").trim(), 0));
}

/** Makes an edit that the server works out, and asks again if the author has typed meanwhile. */
function editBy(work: () => Promise<Doc>): Promise<void> {
  return inTurn(async () => {
    for (;;) {
      const before = doc();
      const after = await work();
      if (doc() === before) return change(after);
    }
  });
}

/** Every text in a part of a document. Its keys, such as the names of files, are left out. */
function textsIn(part: unknown): string[] {
  if (typeof part === "string") return [part];
  return part && typeof part === "object" ? Object.values(part).flatMap(textsIn) : [];
}

/** Renames the word at the cursor, and says if the story's words still have it. */
async function renamed(document: Doc, word: string, rename: string): Promise<Doc> {
  const after = await assist<Doc>(document, { rename });
  const words = textsIn(after).flatMap((text) => text.split(/[^\p{L}\p{N}_]/u));
  const left = words.filter((it) => it === word).length;
  if (left > 0)
    toast(
      `Renamed. Words that are said or shown never change, and “${word}” is still there ${counted(left, "time")}.`,
    );
  return after;
}

/** Gives the thing that a field names a new name, there and wherever it is used, as one edit. */
export function renameAt(at: string, name: string): Promise<void> {
  // Of `Haggle(Seller, Buyer)`, only `Haggle` is used elsewhere.
  const head = (text: unknown): string =>
    String(text ?? "")
      .replace(/\(.*/s, "")
      .trim();
  return editBy(async () => {
    if (head(get(doc(), at)) === head(name)) return set(doc(), at, name);
    try {
      return set(await renamed(cursorAt(at), head(get(doc(), at)), head(name)), at, name);
    } catch (error) {
      // What nothing refers to can be called anything. `check` reports a name that will not do.
      const uses = await assist<string[]>(cursorAt(at), "uses");
      if (uses.length > 1) throw error;
      return set(doc(), at, name);
    }
  });
}

/** Asks for a new name for the word at the cursor, and puts that wherever the word is used. */
export function askToRename(probe: Probe, marked: string, word: string): Promise<void> {
  return attempt(async () => {
    const answer = await ask({
      title: `Rename ${word}`,
      text: "It changes wherever it is used as a name, in included files and story tests too. Words that are said or shown stay as they are.",
      input: { label: "New name", value: word },
      actions: ["Rename"],
    });
    const rename = answer?.value.trim();
    if (rename && rename !== word) await editBy(() => renamed(probe(marked), word, rename));
  });
}

export function applyFix(found: Diagnostic): Promise<void> {
  return attempt(() =>
    editBy(async () => {
      await send();
      const finding = useStore.getState().findings.diagnostics.indexOf(found);
      if (finding < 0) throw new Fault("refused", "The story has changed since. Try again.");
      return call<Doc>("fix", { ...seen(), finding });
    }),
  );
}

/** Takes something out of the document, and says so. */
export function remove(next: Doc, what: string): void {
  change(next);
  toast(`Removed ${what}.`, { canUndo: true });
}

/**
 * Whether the thing that a field names may be deleted. If places that are not going with it refer
 * to it, they are listed and the author is asked.
 */
export async function mayDelete(nameAt: string, going: string[]): Promise<boolean> {
  await inTurn(() => Promise.resolve());
  const name = get(doc(), nameAt);
  if (folded(name) === "-") return true;
  const uses = await assist<string[]>(cursorAt(nameAt), "uses");
  const left = uses.filter((use) => !going.some((place) => isWithin(use, place)));
  if (left.length === 0) return true;
  const answer = await ask({
    title: `Delete ${String(name)}?`,
    text: `${counted(left.length, "place")} will still refer to it:`,
    list: left.map((use) => trail(useStore.getState().root, doc(), use)),
    actions: ["Delete"],
  });
  return answer !== undefined;
}
