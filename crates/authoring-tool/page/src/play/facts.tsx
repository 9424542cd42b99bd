// What the inspector is told, and the tables that it shows that in.

import type { ReactNode } from "react";
import { rounded } from "../model/text";
import type { Mind, Question } from "../protocol";
import { Meter, Term, useFirst } from "../ui/parts";

const MOST_ROWS = 200;
export type Numbers = Record<string, number>;

export interface PanelProps {
  mind: Mind;
  who: string;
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
  const [listed, showAll] = useFirst(rows, MOST_ROWS);
  if (rows.length === 0) return none && <p className="muted">{none}</p>;
  return (
    <>
      {title && <h3>{title}</h3>}
      <table className="facts">
        <tbody>
          {listed.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {showAll}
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
