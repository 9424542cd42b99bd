// The graph, with the lines of the chosen state beside it.

import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Line } from "../api";
import { Value } from "../form/Form";
import { labelOf } from "../form/hints";
import { Findings, UniqueName } from "../form/inputs";
import { child } from "../model/pointer";
import { change, doc, edit, fieldAt, go, insert, reveal, useStore } from "../model/store";
import { folded, unused } from "../model/text";
import { WhyNot } from "../play/WhyNot";
import { Add, Tool } from "../ui/parts";
import { Graph } from "./Graph";
import { type State, statesOf } from "./layout";
import { renameState } from "./lines";

/** The panel lists this many of a state's lines, around the chosen one. The table has them all. */
const MOST_LISTED = 40;

function LineCard({ index }: { index: number }): ReactNode {
  const [at, [isAsking, setAsking]] = [`/dialogue/${index}`, useState(false)];
  const keys = ["from", "to", "meaning", "style"];
  return (
    <div className="card line-card" data-at={at}>
      <div className="item">
        <Value at={child(at, "text")} />
        <Tool icon="help" label="Why not?" onClick={() => setAsking(!isAsking)} />
        <Tool
          icon="cross"
          label="Delete line"
          onClick={() => (edit(at, undefined), go("/dialogue"))}
        />
      </div>
      <div className="fields">
        {keys.map((key) => (
          <div key={key}>
            <small>{labelOf(fieldAt(child(at, key)))}</small>
            <Value at={child(at, key)} isCell />
          </div>
        ))}
      </div>
      {[at, ...keys.map((key) => child(at, key))].map((it) => (
        <Findings key={it} at={it} />
      ))}
      {isAsking && <WhyNot place={at} />}
    </div>
  );
}

export function GraphEditor({
  lines,
  line,
  matches,
}: {
  lines: Line[];
  line?: number;
  matches?: number[];
}): ReactNode {
  const states = useMemo(() => statesOf(lines), [lines]);
  const [picked, setPicked] = useState<string>();
  const routed = line === undefined ? undefined : lines[line];
  const [reveals, from] = [useStore((state) => state.reveals), routed && folded(routed.from)];
  const found = useMemo(
    () => matches && new Set(matches.map((index) => folded(doc().dialogue?.[index]?.from))),
    [matches],
  );
  useEffect(() => void (from && setPicked(from)), [from, reveals]);
  useEffect(() => void (found?.size && (go("/dialogue"), setPicked([...found][0]))), [found]);
  const state = states.get(from ?? picked ?? "");

  function choose(id?: string, index?: number): void {
    setPicked(id);
    if (index === undefined) go("/dialogue");
    else reveal(`/dialogue/${index}/text`);
  }
  function link(source: string, index: number | undefined, target: string | undefined): void {
    const to = states.get(target ?? "")?.name ?? unused("State", [...states.keys()]);
    if (index !== undefined)
      return target === source ? undefined : edit(`/dialogue/${index}/to`, to);
    insert("/dialogue", { from: states.get(source)?.name, to, text: "" }, lines.length, "/text");
  }
  function remove({ id }: State): void {
    edit(
      "/dialogue",
      lines.filter((it) => folded(it.from) !== id && folded(it.to) !== id),
    );
    choose();
  }
  const first = Math.max(
    0,
    (state?.lines.findIndex((it) => it.index === line) ?? 0) - MOST_LISTED + 1,
  );
  return (
    <div className="split">
      <Graph states={states} chosen={state?.id} found={found} onChoose={choose} onLink={link} />
      {state && (
        <aside aria-label="State">
          <header>
            <UniqueName
              at="/dialogue"
              label="Name of the state"
              value={String(lines[state.lines[0]?.index ?? -1]?.from ?? state.name)}
              taken={[...states.keys()]}
              words={[]}
              onChange={(name) => (
                change(renameState(doc(), state.id, name), "state"),
                setPicked(folded(name))
              )}
            />
            <Tool
              icon="bin"
              label="Delete the state, and the lines to and from it"
              onClick={() => remove(state)}
            />
            <Tool icon="cross" label="Close" onClick={() => choose()} />
          </header>
          {state.lines.slice(first, first + MOST_LISTED).map(({ index }) => (
            <LineCard key={index} index={index} />
          ))}
          {state.lines.length > MOST_LISTED && (
            <p className="muted">The table has all {state.lines.length} lines.</p>
          )}
          {state.lines.length === 0 && (
            <p className="muted">No line leaves this state, so the conversation ends here.</p>
          )}
          <Add label="Add a line from here" onClick={() => link(state.id, undefined, undefined)} />
        </aside>
      )}
    </div>
  );
}
