// What the inspector is told, and the tables that it shows that in.

import type { ReactNode } from "react";
import { rounded } from "../model/text";
import { Meter, Term } from "../ui/parts";
import type { Story } from "./story";

const MOST_ROWS = 200;
export type Numbers = Record<string, number>;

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

export interface PanelProps {
  mind: Mind;
  who: string;
  story: Story;
  asking: (question: object) => object | undefined;
}

export interface Explained {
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

export function Facts({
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

export function Bars({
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
