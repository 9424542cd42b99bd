// Saving, reverting and opening, with the questions that keep them from losing anything.

import { call, type Doc, Fault } from "../api";
import type { Everything, Status } from "../protocol";
import { forgetPlay } from "../play/story";
import { ask, attempt, toast } from "../ui/notices";
import { change, doc, go, titleOf, useStore } from "./store";
import { adopt, consult, inTurn, seen, send } from "./sync";

async function write(name: string | null, overwrite = false): Promise<void> {
  try {
    await inTurn(async () => {
      await send();
      const status = await call<Status>("save", { ...seen(), name, overwrite });
      useStore.setState({ status, trouble: undefined });
      toast(`Saved ${status.files.join()}`);
    });
  } catch (error) {
    if (!(error instanceof Fault && error.code === "overwrite")) throw error;
    const text = `${error.message} Overwriting cannot be undone.`;
    const answer = await ask({
      title: "Overwrite the file?",
      text,
      actions: ["Overwrite", "Save under another name"],
    });
    if (answer?.action === "Overwrite") await write(name, true);
    else if (answer) await saveAs();
  }
}

export function fileStem(): string {
  const words = titleOf(useStore.getState())
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "scenario";
}

/** Whether the story has a file to be saved in. One that has just become a script has none. */
function hasOwnFile(): boolean {
  const { native, files } = useStore.getState().status;
  return native && /\.fatima$/i.test(files[0] ?? "") === (doc().script !== undefined);
}

export async function saveAs(): Promise<void> {
  const { files, folder } = useStore.getState().status;
  const native = hasOwnFile();
  const spared = files.length > 0 && !native ? ` ${files.join(" and ")} will stay unchanged.` : "";
  const ending = doc().script === undefined ? "json" : "fatima";
  const answer = await ask({
    title: "Save as",
    text: `It goes in ${folder}.${spared}`,
    input: { label: "File name", value: `${fileStem()}${native ? "-copy" : ""}.${ending}` },
    actions: ["Save"],
  });
  if (answer) await attempt(() => write(answer.value));
}

export function save(): Promise<void> {
  return hasOwnFile() ? attempt(() => write(null)) : saveAs();
}

export async function revert(): Promise<void> {
  const { status, synced } = useStore.getState();
  const question = {
    title: "Give up your unsaved work?",
    text: "Undo can bring it back, but only until this page is closed or reloaded.",
    actions: ["Give it up"],
  };
  if ((status.unsaved || doc() !== synced) && !(await ask(question))) return;
  return attempt(() =>
    inTurn(async () => {
      await send();
      adopt(await call<Everything>("revert", seen()));
      toast("This is the version on disk. Undo brings yours back.");
    }),
  );
}

export function turnIntoScript(): Promise<void> {
  return attempt(async () => {
    change(await consult<Doc>("as_script"));
    go("/script");
    toast("This is the story as a script. Saving puts it in a new file.", { canUndo: true });
  });
}

async function offerWindow(address: string): Promise<void> {
  const answer = await ask({
    title: "That story is open already",
    text: `Another \`fatima author\` has it, at ${address}.`,
    actions: ["Go to that window"],
  });
  if (answer) window.open(address);
}

/** Runs a job that another `fatima author` may stand in the way of. */
function unlessElsewhere(job: () => Promise<unknown>): Promise<void> {
  return attempt(() =>
    job().catch((error: Fault) => {
      if (error.code !== "elsewhere") throw error;
      return offerWindow(error.message);
    }),
  );
}

/**
 * Opens some files; or with none, a draft; or with neither, a new story.
 * Unsaved work on the open story stays in its draft, which Open lists.
 */
export function open(files: string[], draft?: string): Promise<void> {
  return unlessElsewhere(() =>
    inTurn(async () => {
      await send();
      const { trouble, status } = useStore.getState();
      if (trouble?.code === "unkept" && status.unsaved)
        throw new Error(`Save first. ${trouble.message}`);
      const everything = await call<Everything>("open", { files, draft });
      forgetPlay();
      adopt(everything);
      go("");
    }),
  );
}

export async function discardDraft(draft: string, name: string): Promise<void> {
  const answer = await ask({
    title: "Discard this unsaved work?",
    text: `The unsaved work on ${name} will be deleted. This cannot be undone.`,
    actions: ["Discard"],
  });
  if (answer) await unlessElsewhere(() => call("discard", { draft }));
}
