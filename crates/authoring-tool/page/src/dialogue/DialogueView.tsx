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
import { readSheet, writeSheet } from "../api";
import { Form } from "../form/Form";
import { fileStem } from "../model/files";
import { steps } from "../model/pointer";
import { doc, edit, go, move, useDoc, useStore } from "../model/store";
import { inTurn, send } from "../model/sync";
import { counted } from "../model/text";
import { WhyNot } from "../play/WhyNot";
import { Icon } from "../ui/Icon";
import { ask, attempt, toast } from "../ui/notices";
import { Empty, Heading, Menu, Prose, Search, Tabs, Tool } from "../ui/parts";
import { GraphEditor } from "./GraphEditor";
import { languagesOf, matching, NO_LINES } from "./lines";
import { addLine, COLUMNS, LineTable } from "./LineTable";

const useLook = create<{ mode: string; language?: string }>(() => ({ mode: "table" }));

async function exportAs(extension: string): Promise<void> {
  await inTurn(send);
  const href = URL.createObjectURL(await writeSheet(extension));
  Object.assign(document.createElement("a"), {
    href,
    download: `${fileStem()}-dialogue.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function importFrom(file: File): Promise<void> {
  await inTurn(send);
  const { lines, warnings } = await readSheet(file);
  edit("/dialogue", lines);
  const text = `The dialogue is now the ${counted(lines.length, "line")} of ${file.name}. Undo brings the old one back.`;
  if (warnings.length === 0) return toast(text);
  await ask({
    title: "Imported, with warnings",
    text,
    details: warnings.join("\n"),
    actions: ["OK"],
  });
}

async function addLanguage(): Promise<void> {
  const input = { label: "Language", value: "" };
  const answer = await ask({
    title: "Add a language",
    text: "Give its code, such as `pt` or `pt-BR`.",
    input,
    actions: ["Add"],
  });
  if (answer?.value.trim()) useLook.setState({ language: answer.value.trim(), mode: "table" });
}

/** Digests that importing a sheet writes. They are kept with the line, and mean nothing to a person. */
const MARKS = "translation_marks";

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
      <Form key={index} at={at} except={[...COLUMNS, MARKS]} />
    </aside>
  );
}

export function DialogueView(): ReactNode {
  const lines = useDoc((doc) => doc.dialogue) ?? NO_LINES;
  const { mode, language } = useLook();
  const [typed, setTyped] = useState("");
  const [hasDetails, setDetails] = useState(false);
  const [search, picker] = [useDeferredValue(typed), useRef<HTMLInputElement>(null)];
  const [, step, key] = steps(useStore((state) => state.route));
  const line = step !== undefined && lines[Number(step)] ? Number(step) : undefined;
  // A row stays while it is edited, even if it no longer matches.
  // eslint-disable-next-line react-hooks/exhaustive-deps
  const rows = useMemo(() => matching(doc().dialogue ?? [], search), [search, lines.length]);
  const reveals = useStore((state) => state.reveals);
  useEffect(() => {
    if (line !== undefined && !rows.includes(line)) setTyped("");
    if (key && !COLUMNS.includes(key) && !(key === "translations" && language)) setDetails(true);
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
        <Search label="Search lines" value={typed} onChange={setTyped} />
        <Tabs
          className="segments"
          tabs={[
            { id: "table", label: "Table" },
            { id: "graph", label: "Graph" },
          ]}
          active={mode}
          onPick={(mode) => useLook.setState({ mode })}
        />
        <Menu
          label="Translations"
          items={[
            { label: "Original only", run: () => useLook.setState({ language: undefined }) },
            ...languages.map((it) => ({
              label: it,
              hint: `${lines.filter((one) => one.translations?.[it]).length} of ${lines.length}`,
              run: () => useLook.setState({ language: it, mode: "table" }),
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
          title="Nothing to say yet"
          text="Conversations usually begin in the state `Start`."
        >
          <button className="primary" onClick={add}>
            Write the first line
          </button>
          <button onClick={() => picker.current?.click()}>Import a sheet</button>
        </Empty>
      ) : mode === "graph" ? (
        <GraphEditor lines={lines} line={line} matches={search.trim() ? rows : undefined} />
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
          {search.trim() && `${rows.length} of `}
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
