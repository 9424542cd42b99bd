// Where the dialogue's states go. Each is a card that lists the lines that leave it.

import dagre from "@dagrejs/dagre";
import type { Line } from "../api";
import { folded } from "../model/text";

export const CARD = { width: 232, head: 34, row: 26, mostRows: 8 };
const GAP = { x: 72, y: 22 };
/** Dagre makes the better picture, but takes seconds once there are hundreds of arrows. */
const MOST_FOR_DAGRE = 120;

export interface State {
  id: string;
  name: string;
  /** The positions of the lines that leave it, and the state that each leads to. */
  lines: { index: number; to: string }[];
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export function statesOf(lines: Line[]): Map<string, State> {
  const states = new Map<string, State>();
  function state(name: unknown): State {
    const id = folded(name);
    const found = states.get(id) ?? {
      id,
      name: String(name).trim() || "-",
      lines: [],
      height: CARD.head,
    };
    states.set(id, found);
    return found;
  }
  lines.forEach((line, index) => {
    const from = state(line.from);
    from.lines.push({ index, to: state(line.to).id });
    from.height = CARD.head + Math.min(from.lines.length, CARD.mostRows) * CARD.row + 4;
  });
  return states;
}

/** Changes only when the picture would, so that typing words moves nothing. */
export function outline(states: Map<string, State>): string {
  return JSON.stringify([...states.values()]);
}

function withDagre(states: Map<string, State>): Map<string, Point> {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y, edgesep: 14 });
  const keys = new Map([...states.keys()].map((id, index) => [id, `s${index}`]));
  const key = (id: string): string => keys.get(id) ?? "";
  for (const { id, height } of states.values())
    graph.setNode(key(id), { width: CARD.width, height });
  for (const { id, lines } of states.values()) {
    for (const { to } of lines) if (to !== id) graph.setEdge(key(id), key(to), {});
  }
  dagre.layout(graph);
  return new Map(
    [...states.values()].map(({ id, height }) => {
      const { x, y } = graph.node(key(id)) as Point;
      return [id, { x: x - CARD.width / 2, y: y - height / 2 }];
    }),
  );
}

/** Columns by distance from a beginning, each state level with the one that first leads to it. */
function inColumns(states: Map<string, State>): Map<string, Point> {
  const places = new Map<string, Point>();
  const entered = new Set([...states.values()].flatMap((it) => it.lines.map((line) => line.to)));
  const ids = [...states.keys()];
  let floor = 0;
  for (const root of ["start", ...ids.filter((id) => !entered.has(id)), ...ids]) {
    if (places.has(root) || !states.has(root)) continue;
    const top = floor;
    let column = new Map([[root, top]]);
    for (let x = 0; column.size > 0; x += CARD.width + GAP.x) {
      const next = new Map<string, number>();
      let free = top;
      for (const [id, wanted] of column) {
        const y = Math.max(free, wanted);
        places.set(id, { x, y });
        free = y + (states.get(id)?.height ?? 0) + GAP.y;
        for (const { to } of states.get(id)?.lines ?? []) {
          if (!places.has(to) && !column.has(to) && !next.has(to)) next.set(to, y - 2 * CARD.head);
        }
      }
      [column, floor] = [next, Math.max(floor, free + GAP.y)];
    }
  }
  return places;
}

export function layOut(states: Map<string, State>): Map<string, Point> {
  const arrows = [...states.values()].reduce(
    (sum, it) => sum + new Set(it.lines.map((line) => line.to)).size,
    0,
  );
  return arrows <= MOST_FOR_DAGRE ? withDagre(states) : inColumns(states);
}
