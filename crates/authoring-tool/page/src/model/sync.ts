// Keeps the server's copy of the document, and so its draft on disk, in step with the page's.

import { call, type Doc, Fault } from "../api";
import type { Edited, Everything, Reference, Status } from "../protocol";
import { ask, toast } from "../ui/notices";
import { begin } from "./history";
import { readSchema } from "./schema";
import { change, doc, indexed, useStore } from "./store";

/** Milliseconds from an edit to its check, and between looks at the files on disk. */
const DELAY = 250;
const POLL = 2000;

let queue: Promise<unknown> = Promise.resolve();

/** Runs a job after those before it. Requests that read or move the revision must not overlap. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

/**
 * The story and the revision that the page last saw, so that the server can refuse a stale edit.
 */
export function seen(): Pick<Status, "id" | "revision"> {
  const { id, revision } = useStore.getState().status;
  return { id, revision };
}

function stashKey(): string {
  return `fatima:unsent:${useStore.getState().status.folder}:${seen().id}`;
}

/** Whether the stash is this page's to drop. One that the author has yet to be asked about is not. */
let ownsStash = false;

function dropStash(): void {
  localStorage.removeItem(stashKey());
  ownsStash = false;
}

/** Keeps in the browser what the server has not got. Says whether nothing could now be lost. */
function stash(): boolean {
  if (doc() === useStore.getState().synced) {
    if (ownsStash) dropStash();
    return true;
  }
  try {
    ownsStash = true;
    localStorage.setItem(
      stashKey(),
      JSON.stringify({ revision: seen().revision, document: doc() }),
    );
    return true;
  } catch {
    return false;
  }
}

async function restoreStash(): Promise<void> {
  const text = localStorage.getItem(stashKey());
  if (!text) return;
  const { revision, document } = JSON.parse(text) as { revision: string; document: Doc };
  const answer =
    revision === seen().revision
      ? { action: "Restore" }
      : await ask({
          title: "Restore your last edits?",
          text: "This browser kept edits that may not have reached the tool. Restoring them can be undone.",
          actions: ["Discard", "Restore"],
        });
  if (answer?.action === "Discard") dropStash();
  if (answer?.action !== "Restore") return;
  ownsStash = true;
  change(document);
}

/** Sends the document, if the server has not got it, and takes the findings. Run it `inTurn`. */
export async function send(): Promise<void> {
  const document = doc();
  if (document === useStore.getState().synced) return void stash();
  try {
    const { status, review, unkept } = await call<Edited>("edit", { ...seen(), document });
    const trouble = unkept ? { code: "unkept", message: unkept } : undefined;
    useStore.setState({ status, findings: indexed(review), synced: document, trouble });
    dropStash();
  } catch (error) {
    stash();
    if (error instanceof Fault) useStore.setState({ trouble: error });
    throw error;
  }
}

/** Asks about the document as it now stands on the page. */
export async function consult<Reply>(op: string, fields?: object): Promise<Reply> {
  await inTurn(send);
  return call<Reply>(op, fields).catch((error: Fault) => {
    if (error.code === "offline") useStore.setState({ trouble: error });
    throw error;
  });
}

/** Takes the server's document: as an edit that can be undone, unless it is another scenario's. */
export function adopt({ status, document, review, notes }: Everything): void {
  const isOther = status.id !== seen().id;
  if (isOther) stash();
  else dropStash();
  ownsStash = false;
  useStore.setState({ status, findings: indexed(review), synced: document, trouble: undefined });
  if (!isOther) return change(document);
  useStore.setState({ history: begin(document) });
  const hasContents = Object.entries(document).some(([key, part]) => key !== "fatima" && part);
  if (status.unsaved && (status.files.length === 0 || hasContents)) {
    toast("Your unsaved work is as you left it.");
  }
  if (notes.length > 0) {
    void ask({
      title: "Notes on reading the files",
      list: notes,
      actions: ["OK"],
    }).then(restoreStash);
  } else void restoreStash();
}

/** Puts this tab's document in place of another tab's. */
export async function prevail(): Promise<void> {
  const { id, files } = useStore.getState().status;
  const now = await call<Status>("status");
  const story = { files, draft: files.length === 0 ? id : null };
  const status = now.id === id ? now : (await call<Everything>("open", story)).status;
  useStore.setState({ status, synced: undefined });
  await send();
}

/** Notices what other tabs and the disk have changed, and sends any edit that is waiting. */
async function poll(): Promise<void> {
  const status = await call<Status>("status");
  const { synced, trouble, status: known } = useStore.getState();
  if (status.id !== seen().id || (status.revision !== seen().revision && doc() !== synced)) {
    const message =
      status.id === seen().id
        ? "The scenario was changed in another tab."
        : `The tool now has ${status.files.join(" and ") || "a new scenario"} open.`;
    useStore.setState({ trouble: { code: "behind", message } });
  } else if (status.revision !== seen().revision) {
    const before = doc();
    const everything = await call<Everything>("everything");
    if (doc() === before) adopt(everything);
  } else {
    if (status.rereadings !== known.rereadings) {
      useStore.setState({ findings: indexed((await call<Everything>("everything")).review) });
    }
    useStore.setState({ status, trouble: trouble?.code === "unkept" ? trouble : undefined });
    await send();
  }
}

/** Loads the story from the server, and from then on sends each edit and polls for changes. */
export async function connect(): Promise<void> {
  const [reference, everything] = await Promise.all([
    call<Reference>("reference"),
    call<Everything>("everything"),
  ]);
  useStore.setState({ reference, root: readSchema(reference.schema) });
  adopt(everything);

  const quietly = (job: () => Promise<void>): void =>
    void inTurn(job).catch((trouble: Fault) => useStore.setState({ trouble }));
  let timer = 0;
  useStore.subscribe((now, before) => {
    if (before.trouble?.code === "offline" && now.trouble?.code !== "offline") {
      useStore.setState({ connections: now.connections + 1 });
    }
    if (now.history.now === before.history.now) return;
    clearTimeout(timer);
    timer = window.setTimeout(quietly, DELAY, send);
  });
  quietly(send);
  setInterval(() => document.hidden || quietly(poll), POLL);
  addEventListener("focus", () => quietly(poll));
  addEventListener("beforeunload", (event) => {
    if (!stash() || useStore.getState().trouble?.code === "unkept") event.preventDefault();
  });
}
