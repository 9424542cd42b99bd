// What the inspector is told, and the tables that it shows that in.

import type { ReactNode } from "react";
import { rounded } from "../model/text";
import type { Mind, Question, Story } from "../protocol";
import { Meter, Term } from "../ui/parts";

const MOST_ROWS = 200;
export type Numbers = Record<string, number>;

export interface PanelProps {
  mind: Mind;
  who: string;
  story: Story;
  asking: (question: Question) => object | undefined;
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
