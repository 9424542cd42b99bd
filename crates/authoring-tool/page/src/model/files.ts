// Saving, reverting and opening, with the questions that keep them from losing anything.

import { call, Fault } from "../api";
import type { Everything, Status } from "../protocol";
import { forgetPlay } from "../play/story";
import { ask, attempt, toast } from "../ui/notices";
import { change, doc, go, useStore } from "./store";
import { adopt, inTurn, seen, send } from "./sync";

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
    const text = `${error.message} Overwriting it loses what it now holds.`;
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
  const words = (doc().name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "scenario";
}

export async function saveAs(): Promise<void> {
  const { native, files, folder } = useStore.getState().status;
  const spared =
    files.length > 0 && !native ? " The toolkit's own files are left as they are." : "";
  const answer = await ask({
    title: "Save as",
    text: `It goes in ${folder}.${spared}`,
    input: { label: "File name", value: `${fileStem()}${native ? "-copy" : ""}.json` },
    actions: ["Save"],
  });
  if (answer) await attempt(() => write(answer.value));
}

export function save(): Promise<void> {
  return useStore.getState().status.native ? attempt(() => write(null)) : saveAs();
}

export function revert(): Promise<void> {
  return attempt(() =>
    inTurn(async () => {
      await send();
      adopt(await call<Everything>("revert", seen()));
      toast("This is the version on disk. Undo brings yours back.");
    }),
  );
}

/** A folder keeps one scenario that has no file, so starting over in that one is an edit. */
export async function startNew(): Promise<void> {
  if (useStore.getState().status.files.length > 0) return open([]);
  change({ fatima: doc().fatima });
  forgetPlay();
  go("");
  toast("This is a new scenario. Undo brings the old one back.");
}

/** Unsaved work on the open files stays in its draft, and is there when they are next opened. */
export function open(files: string[]): Promise<void> {
  return attempt(() =>
    inTurn(async () => {
      await send();
      const { trouble, status } = useStore.getState();
      if (trouble?.code === "unkept" && status.unsaved)
        throw new Error(`Save first. ${trouble.message}`);
      adopt(await call<Everything>("open", { files }));
      forgetPlay();
      go("");
    }),
  );
}
