// The dialogue: search, translations and sheets, above a table or a graph.

import {
  type ReactNode,
  useCallback,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { create } from "zustand";
import { type Line, readSheet, writeSheet } from "../api";
import { Form } from "../form/Form";
import { fileStem } from "../model/files";
import { steps } from "../model/pointer";
import { change, doc, go, move, useDoc, useStore } from "../model/store";
import { inTurn, send } from "../model/sync";
import { counted } from "../model/text";
import { WhyNot } from "../play/WhyNot";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { ask, attempt, toast } from "../ui/notices";
import { Empty, Heading, Menu, Prose, Search, Tabs, Tool } from "../ui/parts";
import { Finder } from "./finding";
import { GraphEditor } from "./GraphEditor";
import { statesOf } from "./layout";
import {
  arrowsOf,
  hiddenBy,
  type Hit,
  hitsIn,
  languagesOf,
  NO_LINES,
  stateAt,
  stateIn,
  wordsOf,
} from "./lines";
import { addLine, COLUMNS, LineTable } from "./LineTable";

const useDisplay = create<{ mode: string; language?: string }>(() => ({ mode: "table" }));

async function exportAs(extension: string): Promise<void> {
  await inTurn(send);
  download(`${fileStem()}-dialogue.${extension}`, await writeSheet(extension));
}

async function importFrom(file: File): Promise<void> {
  await inTurn(send);
  const { document, count, notes } = await readSheet(file);
  change(document);
  const text = `The dialogue is now the ${counted(count, "line")} of ${file.name}. Undo brings the old one back.`;
  if (notes.length === 0) return toast(text);
  await ask({ title: "Imported, with notes", text, list: notes, actions: ["OK"] });
}

async function addLanguage(): Promise<void> {
  const input = { label: "Language", value: "" };
  const answer = await ask({
    title: "Add a language",
    text: "Give its code, such as `pt` or `pt-BR`.",
    input,
    actions: ["Add"],
  });
  if (answer?.value.trim()) useDisplay.setState({ language: answer.value.trim(), mode: "table" });
}

/** Digests that importing a sheet writes. They are kept with the line, and mean nothing to a person. */
const TRANSLATION_MARKS = "translation_marks";

function LineDetails({ index, onClose }: { index: number; onClose: () => void }): ReactNode {
  const at = `/dialogue/${index}`;
  return (
    <aside aria-label="Line">
      <header>
        <h2>Line {index + 1}</h2>
        <Tool icon="up" label="Move up" onClick={() => go(move(at, -1))} />
        <Tool icon="down" label="Move down" onClick={() => go(move(at, 1))} />
        <Tool icon="cross" label="Close" onClick={onClose} />
      </header>
      <WhyNot place={at} />
      <Form key={index} at={at} except={[...COLUMNS, TRANSLATION_MARKS]} />
    </aside>
  );
}

export function DialogueView(): ReactNode {
  const lines = useDoc((doc) => doc.dialogue) ?? NO_LINES;
  const hasScenes = useDoc((doc) => doc.scenes !== undefined);
  const { mode, language } = useDisplay();
  const [typed, setTyped] = useState("");
  const [hasDetails, setDetails] = useState(false);
  const search = useDeferredValue(typed);
  const picker = useRef<HTMLInputElement>(null);
  const route = useStore((state) => state.route);
  const reveals = useStore((state) => state.reveals);
  const [, step, key] = steps(route);
  const state = stateIn(route);
  const line = step !== undefined && lines[Number(step)] ? Number(step) : undefined;
  const hidden = useMemo(() => hiddenBy(doc().dialogue ?? [], search), [search]);
  const rows = useMemo(
    () =>
      lines.flatMap((one, at) =>
        hidden.size > 0 && at !== line && hidden.has(JSON.stringify(one)) ? [] : at,
      ),
    [lines, hidden, line],
  );
  const arrows = useMemo(() => arrowsOf(lines), [lines]);
  const states = useMemo(() => statesOf(arrows), [arrows]);
  const find = useCallback(
    (text: string) => hitsIn(states, arrows, text, (at) => wordsOf(lines[at] as Line)),
    [states, arrows, lines],
  );
  const hits = useMemo(() => (mode === "graph" ? find(search) : []), [mode, find, search]);
  const found = useMemo(() => new Set(hits.map((hit) => hit.state)), [hits]);
  const goToHit = (hit: Hit): void =>
    go(hit.line === undefined ? stateAt(hit.state) : `/dialogue/${hit.line}`);

  /** The chosen line stays chosen. Without one, the graph goes to what was searched for, and the table to the state. */
  function switchTo(mode: string): void {
    const hit = find(search)[0];
    const first = states.get(state ?? "")?.lines[0];
    if (mode === "graph" && line === undefined && hit) goToHit(hit);
    if (mode === "table" && state !== undefined)
      go(first ? `/dialogue/${first.index}` : "/dialogue");
    useDisplay.setState({ mode });
  }
  useEffect(() => {
    if (state !== undefined) useDisplay.setState({ mode: "graph" });
    else if (key && !COLUMNS.includes(key) && !(key === "translations" && language))
      setDetails(true);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only on being sent to a field
  }, [reveals]);
  const languages = useMemo(() => languagesOf(lines), [lines]);
  const ends = useStore(
    (state) => state.findings.diagnostics.find((it) => it.code === "end-states")?.message,
  );
  const showDetails = useCallback(() => setDetails(true), []);
  const add = (): void => addLine(mode === "table" && line !== undefined ? line : lines.length - 1);

  return (
    <>
      <Heading
        title="Dialogue"
        about="Each line can be said in one state of a conversation, and leads to the next."
      >
        {mode === "graph" ? (
          <Finder
            search={typed}
            onSearch={setTyped}
            find={find}
            count={hits.length}
            onHit={goToHit}
          />
        ) : (
          <Search
            label="Search lines"
            value={typed}
            onChange={(text) => {
              setTyped(text);
              go("/dialogue");
            }}
          />
        )}
        <Tabs
          className="segments"
          tabs={[
            { id: "table", label: "Table" },
            { id: "graph", label: "Graph" },
          ]}
          active={mode}
          onPick={switchTo}
        />
        <Menu
          label="Translations"
          items={[
            { label: "Original only", run: () => useDisplay.setState({ language: undefined }) },
            ...languages.map((code) => ({
              label: code,
              hint: `${lines.filter((one) => one.translations?.[code]).length} of ${lines.length}`,
              run: () => useDisplay.setState({ language: code, mode: "table" }),
            })),
            { label: "Add a language…", run: addLanguage },
          ]}
        >
          <Icon name="globe" />
          {language ?? "Translate"}
        </Menu>
        <Menu
          label="Sheets"
          items={[
            { label: "Import a sheet…", hint: "xlsx, csv", run: () => picker.current?.click() },
            {
              label: "Export a workbook",
              hint: "xlsx",
              run: () => attempt(() => exportAs("xlsx")),
            },
            { label: "Export as CSV", hint: "csv", run: () => attempt(() => exportAs("csv")) },
            { label: "Export the graph", hint: "svg", run: () => attempt(() => exportAs("svg")) },
          ]}
        >
          Sheets
          <Icon name="chevron" />
        </Menu>
        <button onClick={add}>
          <Icon name="plus" />
          Add line
        </button>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".xlsx,.csv,.tsv,.txt"
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) void attempt(() => importFrom(file)).then(() => (target.value = ""));
          }}
        />
      </Heading>
      {lines.length === 0 ? (
        <Empty
          icon="speech"
          title={hasScenes ? "No lines outside scenes" : "Nothing to say yet"}
          text={
            hasScenes
              ? "The lines of scenes are under Scenes. A sheet holds those too, with their translations."
              : "Conversations usually begin in the state `Start`."
          }
        >
          <button className="primary" onClick={add}>
            Write the first line
          </button>
          <button onClick={() => picker.current?.click()}>Import a sheet</button>
        </Empty>
      ) : mode === "graph" ? (
        <GraphEditor {...{ arrows, states, line, found }} />
      ) : (
        <div className="split">
          <LineTable rows={rows} chosen={line} language={language} onDetails={showDetails} />
          {hasDetails && line !== undefined && (
            <LineDetails index={line} onClose={() => setDetails(false)} />
          )}
        </div>
      )}
      <footer className="foot">
        <span className="title">
          {mode === "table" && search.trim() && `${rows.length} of `}
          {counted(lines.length, "line")}
          {ends && (
            <>
              {" "}
              · <Prose text={ends} />
            </>
          )}
        </span>
        <span>
          {mode === "graph"
            ? "Drag from a state's + to add a line, or from a line's dot to redirect it"
            : "Enter: next row · Alt+Enter: new line · Shift+Enter: line break"}
        </span>
      </footer>
    </>
  );
}
