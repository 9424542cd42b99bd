// The playground: the authoring tool's page, with the tool itself running inside it as WebAssembly.

import "../src/styles/all";

import { type ReactNode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { instantiate } from "../../../wasm/package/src/instance";
import { answerWith, Fault } from "../src/api";
import { Frame } from "../src/Frame";
import { fileStem } from "../src/model/files";
import { doc, titleOf, useStore } from "../src/model/store";
import { connect, inTurn, send } from "../src/model/sync";
import type { Refusal } from "../src/protocol";
import { download } from "../src/ui/download";
import { ask, attempt, toast } from "../src/ui/notices";
import { Banner, Empty, Menu, type MenuItem } from "../src/ui/parts";
import { Icon } from "../src/ui/Icon";
import { show, showFirst, useCurrent } from "./current";
import { carried, carriedModule, packed, unpacked } from "./packed";
import { allWorks, drop, linkTo } from "./works";

/** What the offline page has where its story goes. */
const STORY_HOLE = "<!--story-->";

async function startTool(): Promise<void> {
  const call = await instantiate(await carriedModule("tools"), () => "");
  answerWith(async (request) => {
    const reply = JSON.parse(call("fatima_author", request)) as Partial<Refusal> | null;
    if (reply?.fault) throw new Fault(reply.fault.code, reply.fault.message);
    return reply;
  });
  await connect();
  await showFirst();
}

/** The story's files, with the main one first. */
function files(): Record<string, string> {
  const { script = "", texts = {} } = doc();
  const included = useStore.getState().findings.included;
  return {
    [`${fileStem()}.fatima`]: script,
    ...Object.fromEntries(included.map((key) => [key, texts[key] ?? ""])),
  };
}

async function downloadPage(): Promise<void> {
  await inTurn(send);
  const { diagnostics, summary } = useStore.getState().findings;
  if (diagnostics.some((it) => it.severity === "error") || summary.cast.length === 0) {
    throw new Error("A page needs a story that has a character, and no errors.");
  }
  const [before, after] = (await (await unpacked(carried("offline"))).text()).split(STORY_HOLE);
  // The story goes in as Base64, so none of its text can be taken for part of the page.
  const page = [before ?? "", await packed(JSON.stringify(files())), after ?? ""];
  download(`${fileStem()}.html`, new Blob(page, { type: "text/html" }));
}

function downloadScript(): void {
  for (const [name, text] of Object.entries(files())) download(name, new Blob([text]));
}

async function share(): Promise<void> {
  const value = await linkTo(doc());
  const text = "Whoever opens this gets a copy of the story as it is now.";
  const answer = await ask({
    title: "A link to this story",
    text,
    input: { label: "Link", value },
    actions: ["Copy"],
  });
  if (answer) await navigator.clipboard.writeText(value).then(() => toast("Copied."));
}

async function deleteStory(): Promise<void> {
  const text = "It is deleted from this browser. This cannot be undone.";
  if (!(await ask({ title: "Delete this story?", text, actions: ["Delete"] }))) return;
  drop(useCurrent.getState().id);
  await show({ fatima: 2, script: "" });
}

function Playground(): ReactNode {
  const { id, isUnkept } = useCurrent();
  const title = useStore(titleOf) || "Untitled";
  useEffect(() => void (document.title = `${title} – fatima playground`), [title]);
  const works = allWorks();
  const examples = Object.entries(JSON.parse(carried("examples")) as Record<string, string>);
  const commands: MenuItem[] = [
    { label: "New story", run: () => show({ fatima: 2, script: "" }) },
    { label: "Download the script", run: downloadScript },
    { label: "Delete this story…", run: deleteStory },
    ...works
      .filter((work) => work.id !== id)
      .map((work) => ({
        label: work.title || "Untitled",
        hint: new Date(work.changed).toLocaleString(undefined, {
          dateStyle: "medium",
          timeStyle: "short",
        }),
        run: () => show(work.doc, work.id),
      })),
  ];
  return (
    <Frame
      commands={commands}
      keys={{ "mod s": downloadScript }}
      standing={works.some((work) => work.id === id) && !isUnkept ? "Kept in this browser" : ""}
      without={["explore"]}
      trouble={
        isUnkept && (
          <Banner text="This browser has no room to keep your story. Download the script, or delete another story." />
        )
      }
      actions={
        <>
          <Menu
            label="Examples"
            items={examples.map(([label, script]) => ({
              label,
              run: () => show({ fatima: 2, script }),
            }))}
          >
            Examples
            <Icon name="chevron" />
          </Menu>
          <button onClick={() => void attempt(share)}>Share</button>
          <button className="primary" onClick={() => void attempt(downloadPage)}>
            Download as a page
          </button>
        </>
      }
    />
  );
}

const root = createRoot(document.getElementById("root") ?? document.body);
root.render(<Empty icon="play" title="fatima" text="The playground is starting…" />);
startTool().then(
  () => root.render(<Playground />),
  (error: Error) =>
    root.render(<Empty icon="alert" title="The playground could not start" text={error.message} />),
);
