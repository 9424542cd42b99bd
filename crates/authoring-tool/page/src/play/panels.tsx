// The tabs of the inspector.

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Code } from "../form/Code";
import { CONDITION } from "../form/hints";
import { brief, things } from "../model/places";
import { doc } from "../model/store";
import { counted, percent, rounded, shown, titled } from "../model/text";
import { useAnswer, useTheme } from "../ui/hooks";
import { Modal } from "../ui/notices";
import { EmotionChip, Meter, Search, Term } from "../ui/parts";
import type { Story } from "./story";
import { Reasons, Verdict } from "./WhyNot";

const MOST_ROWS = 200;
type Numbers = Record<string, number>;

/** The session protocol's `state`, with its `memories`. */
export interface Mind {
  mood: number;
  emotions: { type: string; subtype?: string; intensity: number; target: string; cause: string }[];
  goals: { name: string; significance: number; likelihood: number }[];
  beliefs: { name: string; value: string; certainty: number; perspective: string }[];
  memories: { id: number; event: string; tick: number; emotions: string[] }[];
  attitudes?: Numbers;
  features?: Numbers;
  emotional_memory?: {
    nodes: number;
    edges: number;
    episodes: number;
    praise: Numbers;
    valences: Numbers;
  };
  needs?: {
    time_of_day: string;
    activity: string;
    levels: Numbers;
    motivations: { need: string; intensity: number; feeling: string; urge: string }[];
  };
  plans?: {
    tree: { depth: number; kind: string; label: string; priority: number | null; status: string }[];
  };
  mood_machine?: {
    mood: string[];
    precision: number;
    power: number;
    delay: number;
    accuracy: number;
  };
}

interface PanelProps {
  mind: Mind;
  who: string;
  story: Story;
  asking: (question: object) => object | undefined;
}

interface Explained {
  past: boolean;
  busy: string | null;
  rules: {
    label: string;
    place: string | null;
    failure: string | null;
    condition: number | null;
    rows: { best: boolean; text: string; detail: string }[];
  }[];
  emotions: string[];
  plans: string | null;
}

function Facts({
  title,
  rows,
  none,
}: {
  title?: string;
  rows: ReactNode[][];
  none?: string;
}): ReactNode {
  if (rows.length === 0) return none && <p className="muted">{none}</p>;
  return (
    <>
      {title && <h3>{title}</h3>}
      <table className="facts">
        <tbody>
          {rows.slice(0, MOST_ROWS).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p className="muted">and {rows.length - MOST_ROWS} more</p>}
    </>
  );
}

function Bars({
  title,
  values = {},
  min,
  max,
}: {
  title: string;
  values?: Numbers;
  min?: number;
  max?: number;
}): ReactNode {
  const rows = Object.entries(values).map(([name, value]) => [
    <Term text={name} />,
    <Meter value={value} min={min} max={max} />,
    rounded(value),
  ]);
  return <Facts title={title} rows={rows} />;
}

export function Why({ who, story, asking }: PanelProps): ReactNode {
  const { reply, error } = useAnswer<Explained>("inspect", asking({ about: "reasons" }), story);
  const [[search, setSearch], [asked, setAsked]] = [
    useState(""),
    useState<{ label: string; at: string }>(),
  ];
  const isMatch = (it: { label: string; at: string }): boolean =>
    /^\/(dialogue|rules|world)\//.test(it.at) &&
    it.label.toLowerCase().includes(search.toLowerCase());
  const found = search ? things(doc()).filter(isMatch).slice(0, 6) : [];
  const rank = (rule: Explained["rules"][0]): number =>
    rule.rows.some((it) => it.best) ? 0 : rule.rows.length ? 1 : 2;
  return (
    <>
      <Search label="Why not? Find a line or a rule" value={search} onChange={setSearch} />
      {found.map((it) => (
        <button key={it.at} className="entry" onClick={() => (setAsked(it), setSearch(""))}>
          <span className="title">{it.label}</span>
          <span className="muted">{it.hint}</span>
        </button>
      ))}
      {asked && (
        <div className="why" role="group" aria-label="Why not?">
          <b>{asked.label}</b>
          <Reasons place={asked.at} who={who} />
        </div>
      )}
      <h3>Decision rules, {reply?.past ? "on the last turn" : "as things stand"}</h3>
      {error && <p className="finding error">{error}</p>}
      {reply?.busy && <p className="muted">{reply.busy}: until that ends, no rule is heeded.</p>}
      {reply?.rules.length === 0 && <p className="muted">{who} has no decision rules.</p>}
      {reply?.rules
        .toSorted((a, b) => rank(a) - rank(b))
        .map((rule) => (
          <Verdict
            key={rule.place}
            isMet={rank(rule) === 0}
            place={
              rule.place && rule.failure ? `${rule.place}/conditions/${rule.condition}` : rule.place
            }
          >
            <b>{rule.label.replace(/^decision rule "(.*)"$/, "$1").replaceAll("`", "")}</b>
            {rule.failure && <small>{rule.failure}</small>}
            {rule.rows.slice(0, 4).map((row, at) => (
              <small key={at} title={row.detail}>
                {row.text}
              </small>
            ))}
            {rule.rows.length > 4 && <small>and more</small>}
          </Verdict>
        ))}
      {reply?.plans && (
        <>
          <h3>Plans</h3>
          <pre>{reply.plans}</pre>
        </>
      )}
    </>
  );
}

export function Emotions({ mind, who, story, asking }: PanelProps): ReactNode {
  const { reply } = useAnswer<Explained>("inspect", asking({ about: "reasons" }), story);
  const { mood: moods = [], ...parameters } = mind.mood_machine ?? {};
  return (
    <>
      <Facts
        rows={[["Mood", <Meter value={mind.mood} min={-10} max={10} />, rounded(mind.mood)]]}
      />
      {mind.emotions.map(({ type, subtype, intensity, target }, at) => (
        <details key={at} className="emotion">
          <summary>
            <span className="title">
              <EmotionChip type={type} /> {subtype}{" "}
              {shown(target) && <span className="muted">about {target}</span>}
            </span>
            <Meter value={intensity} max={10} />
            <span>{rounded(intensity)}</span>
          </summary>
          <pre>{reply?.emotions[at]}</pre>
        </details>
      ))}
      {mind.emotions.length === 0 && <p className="muted">{who} feels no emotion.</p>}
      <Bars title="Attitudes" values={mind.attitudes} min={-1} />
      <Bars title="Features" values={mind.features} max={10} />
      <Facts
        title={`Mood machine: ${moods.join(" + ")}`}
        rows={Object.entries(parameters as Numbers).map(([name, value]) => [
          titled(name),
          rounded(value),
        ])}
      />
    </>
  );
}

export function Beliefs({ mind, who, story, asking }: PanelProps): ReactNode {
  const [[typed, setTyped], [text, setText], [search, setSearch]] = [
    useState(""),
    useState(""),
    useState(""),
  ];
  type Found = { value?: string; solutions?: Record<string, string>[]; count?: number };
  const { reply, error } = useAnswer<Found>(
    "inspect",
    text ? asking({ about: "query", text }) : undefined,
    story,
  );
  const beliefs = mind.beliefs.filter((it) =>
    `${it.name} ${it.value}`.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <>
      <div className="item">
        <Code
          at=""
          label="Query"
          words={CONDITION}
          value={typed}
          placeholder="Mood(SELF), or Has([x]) = True; …"
          onChange={setTyped}
          onEnter={() => setText(typed.trim())}
        />
        <button onClick={() => setText(typed.trim())}>Ask</button>
      </div>
      {(reply || error) && (
        <div className="why" role="group" aria-label="Answer">
          {error && <p className="finding error">{error}</p>}
          {reply?.value !== undefined &&
            (reply.value === "-" ? (
              `${who} has no such belief.`
            ) : (
              <Term text={`${text} = ${reply.value}`} />
            ))}
          {reply?.count !== undefined && (
            <b>
              {reply.count ? `It holds in ${counted(reply.count, "way")}.` : "It does not hold."}
            </b>
          )}
          {reply?.solutions?.map((row, at) => (
            <Term
              key={at}
              text={Object.entries(row)
                .map((it) => it.join(" = "))
                .join(", ")}
            />
          ))}
        </div>
      )}
      {mind.beliefs.length > 12 && (
        <Search label="Filter beliefs" value={search} onChange={setSearch} />
      )}
      <Facts
        none="No beliefs."
        rows={beliefs.map(({ name, value, certainty, perspective }) => [
          <Term text={name} />,
          <Term text={value} />,
          <span className="muted">
            {certainty < 1 && `${percent(certainty)} sure`}{" "}
            {perspective !== "SELF" && `as ${perspective}`}
          </span>,
        ])}
      />
    </>
  );
}

export function Goals({ mind, who }: PanelProps): ReactNode {
  const rows = mind.goals.map(({ name, significance, likelihood }) => [
    <>
      <Term text={name} /> <span className="muted">significance {rounded(significance)}</span>
    </>,
    <Meter value={likelihood} />,
    percent(likelihood),
  ]);
  return (
    <Facts
      title="How likely each goal seems"
      rows={rows}
      none={`${who} has no goals.${mind.plans ? " Those of its plans are under Plans." : ""}`}
    />
  );
}

export function Needs({ mind: { needs }, who }: PanelProps): ReactNode {
  if (!needs) return <p className="muted">{who} has no needs. They are added under Cast.</p>;
  const rows = needs.motivations.map(({ need, intensity, feeling, urge }) => [
    <>
      {need} <span className="muted">{feeling}</span>
    </>,
    <Meter value={intensity} max={5} />,
    urge,
  ]);
  return (
    <>
      <Facts title={`${needs.time_of_day} · ${needs.activity}`} rows={rows} />
      <Facts
        title="Levels"
        rows={Object.entries(needs.levels).map(([name, value]) => [name, rounded(value, 1)])}
      />
    </>
  );
}

export function Plans({ mind: { plans }, who }: PanelProps): ReactNode {
  const rows = plans?.tree.map(({ depth, kind, label, status }) => [
    <div className="branch" style={{ marginLeft: depth * 14 }}>
      <span className="chip">{kind}</span> <Term text={label} />
    </div>,
    <span className="muted">{status}</span>,
  ]);
  return (
    <Facts
      rows={rows ?? []}
      none={plans ? `${who} is pursuing no goal.` : `${who} has no plans.`}
    />
  );
}

/** The server's drawing, kept apart from the page's styles. The server escapes authors' words in it. */
function Drawing({ svg }: { svg: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    drawing.setAttribute("part", "drawing");
    root?.replaceChildren(drawing);
  }, [svg]);
  return (
    <div
      ref={host}
      className={useTheme().isDark ? "drawing dark" : "drawing"}
      role="img"
      aria-label="Memory graph"
    />
  );
}

export function Memory({ mind, story, asking }: PanelProps): ReactNode {
  const [memory, [isLarge, setLarge]] = [mind.emotional_memory, useState(false)];
  const { reply: svg } = useAnswer<string | null>(
    "inspect",
    memory?.nodes ? asking({ about: "memory_graph" }) : undefined,
    story,
  );
  const rows = mind.memories.toReversed().map(({ tick, event, emotions }) => [
    <span title={event}>
      <Term text={brief(event)} />{" "}
      {emotions.map((type) => (
        <EmotionChip key={type} type={type} />
      ))}
    </span>,
    <span className="muted">tick {tick}</span>,
  ]);
  return (
    <>
      {memory && (
        <h3>
          Memory graph: {counted(memory.nodes, "situation")}, {counted(memory.edges, "link")}
        </h3>
      )}
      {memory && !svg && (
        <p className="muted">It grows when the character consolidates what it has been through.</p>
      )}
      {svg && (
        <button className="thumbnail" title="Enlarge" onClick={() => setLarge(true)}>
          <Drawing svg={svg} />
        </button>
      )}
      {svg && isLarge && (
        <Modal label="Memory graph" onClose={() => setLarge(false)}>
          <Drawing svg={svg} />
        </Modal>
      )}
      <Bars title="Praise" values={memory?.praise} min={-1} />
      <Bars title="Valences" values={memory?.valences} min={-1} />
      <Facts title="Events, latest first" rows={rows} none="No event is remembered." />
    </>
  );
}
