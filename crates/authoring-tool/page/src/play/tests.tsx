// Story tests: keeping a play as one, and running, replaying, updating and deleting them.

import type { ReactNode } from "react";
import { create } from "zustand";
import type { Fault } from "../api";
import { textAt } from "../model/places";
import { saveAs } from "../model/files";
import { forget, go, useStore } from "../model/store";
import { consult } from "../model/sync";
import { counted } from "../model/text";
import type { ShownTest, TestResult } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { ask, attempt, toast } from "../ui/notices";
import { Menu, Prose } from "../ui/parts";
import { follow, mayReplacePlay, usePlay } from "./story";

/** Counts the writes to the tests' files, which are no edits of the story. */
const useWrites = create(() => ({ count: 0 }));

/** Writes or deletes a test's file. Any unsaved text of that test is then out of date, and is dropped. */
async function write(op: string, fields: { name: string; overwrite?: boolean }): Promise<string> {
  const file = await consult<string>(op, fields);
  forget(textAt(`.stories/${fields.name.replace(/\.story$/, "")}.story`));
  useWrites.setState(({ count }) => ({ count: count + 1 }));
  return file;
}

export async function keepAsTest(): Promise<void> {
  // Tests are kept beside the story's file.
  const hasFile = (): boolean => useStore.getState().status.files.length > 0;
  if (!hasFile()) await saveAs();
  if (!hasFile()) return;
  const answer = await ask({
    title: "Keep this play as a story test",
    text: "It is kept beside the story, where `fatima test` and Explore & test run it.",
    input: { label: "Name", value: usePlay.getState().begunAs ?? "" },
    actions: ["Keep"],
  });
  if (!answer) return;
  const name = answer.value.trim();
  const file = await write("keep_test", { name, overwrite: false }).catch(async (error: Fault) => {
    if (error.code !== "overwrite") throw error;
    const isSure = await ask({
      title: "Replace the test?",
      text: error.message,
      actions: ["Replace"],
    });
    return isSure && write("keep_test", { name, overwrite: true });
  });
  if (file) toast(`Kept ${file}`);
}

/** Shows a test in Play, with what it expects where that does not happen. */
export async function replay(test: Parameters<typeof follow>[0]): Promise<void> {
  if (!(await mayReplacePlay())) return;
  await follow(test);
  go("play");
}

async function update(name: string): Promise<void> {
  const answer = await ask({
    title: `Update ${name}?`,
    text: "It keeps its choices, even if they have been slightly reworded, and will expect what now comes of them. Anything else that was written in it is replaced.",
    actions: ["Update"],
  });
  if (!answer) return;
  toast(`Updated ${await write("update_test", { name })}`);
  if (usePlay.getState().story?.test?.name === name) await follow({ name });
}

async function discard(name: string): Promise<void> {
  const text = "Its file is deleted. This cannot be undone.";
  if (await ask({ title: `Delete ${name}?`, text, actions: ["Delete"] }))
    await write("delete_test", { name });
}

export function TestBanner({ test: { name, failures } }: { test: ShownTest }): ReactNode {
  const passes = failures.length === 0;
  const verdict = passes ? "passes" : `fails in ${counted(failures.length, "place")}`;
  return (
    <div className={passes ? "banner fine" : "banner"}>
      <Icon name={passes ? "check" : "alert"} />
      <p>{name ? `The test ${name} ${verdict}.` : "This is a play that Explore found."}</p>
      {name && !passes && (
        <button onClick={() => void attempt(() => update(name))}>Update the test</button>
      )}
    </div>
  );
}

function Test({ result: { name, key, failure } }: { result: TestResult }): ReactNode {
  const actions = [
    { label: "Replay", run: () => replay({ name }) },
    { label: "Open its text", run: () => go(textAt(key)) },
    { label: "Update…", run: () => attempt(() => update(name)) },
    { label: "Delete…", run: () => attempt(() => discard(name)) },
  ];
  return (
    <div className="item">
      <button
        className={failure ? "reason" : "reason applied"}
        title="Replay it"
        onClick={actions[0]?.run}
      >
        <Icon name={failure ? "cross" : "check"} />
        <span>
          {name} {failure ? "fails" : "passes"}
          {failure && (
            <small>
              <Prose text={failure} />
            </small>
          )}
        </span>
      </button>
      <Menu label={`More for ${name}`} className="tool" items={actions}>
        <Icon name="more" />
      </Menu>
    </div>
  );
}

export function Tests(): ReactNode {
  const { reply, error } = useAnswer<TestResult[]>("run_tests", {}, useWrites().count);
  return (
    <section aria-label="Story tests">
      <h3>Story tests</h3>
      {(error || reply?.length === 0) && (
        <p className="muted">{error ?? "None yet. Play the story, and keep the play as a test."}</p>
      )}
      {reply?.map((result) => (
        <Test key={result.key} result={result} />
      ))}
    </section>
  );
}
