// The arrows of the graph, and its states when they are too small to read, on one canvas.
// Thousands of them as elements would make panning stutter.

import { useStoreApi } from "@xyflow/react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { colour, useTheme } from "../ui/hooks";
import { CARD, type Point, type State } from "./layout";

export interface Picture {
  states: Map<string, State>;
  places: Map<string, Point>;
  chosen?: string;
  /** The states that a search found. */
  found?: Set<string>;
  /** From `explore`: the probability of each state by its id, and of each line by its position. */
  chances?: { states: Map<string, number>; lines: number[] };
}

type Inks = Record<"faint" | "accent" | "line-strong" | "warning", string>;

function arrow(pen: CanvasRenderingContext2D, from: Point, to: Point, zoom: number): void {
  const reach = Math.min(160, Math.max(36, Math.abs(to.x - from.x) / 2));
  pen.moveTo(from.x, from.y);
  if (zoom < 0.25) return pen.lineTo(to.x, to.y);
  // An arrow that leads back would otherwise hide behind the cards of its own row.
  const lift = to.x < from.x && Math.abs(to.y - from.y) < 150 ? 110 : 0;
  pen.bezierCurveTo(from.x + reach, from.y - lift, to.x - reach, to.y - lift, to.x - 1, to.y);
  pen.moveTo(to.x - 7, to.y - 4);
  pen.lineTo(to.x - 1, to.y);
  pen.lineTo(to.x - 7, to.y + 4);
}

/** A line that stays in its state turns back at the card's own edge. */
function hook(pen: CanvasRenderingContext2D, { x, y }: Point): void {
  pen.moveTo(x, y - 5);
  pen.bezierCurveTo(x + 26, y - 11, x + 26, y + 11, x + 5, y + 5);
  pen.moveTo(x + 11, y + 2);
  pen.lineTo(x + 5, y + 5);
  pen.lineTo(x + 9, y + 10);
}

function draw(
  pen: CanvasRenderingContext2D,
  picture: Picture,
  inks: Inks,
  window: DOMRect,
  zoom: number,
): void {
  const { states, places, chosen, chances, found } = picture;
  const isSeen = (a: Point, b: Point): boolean =>
    Math.max(a.x, b.x) > window.left - 200 &&
    Math.min(a.x, b.x) < window.right + 200 &&
    Math.max(a.y, b.y) > window.top - 200 &&
    Math.min(a.y, b.y) < window.bottom + 200;
  const isDense = states.size > 150;
  for (const { id, lines, height } of states.values()) {
    const place = places.get(id);
    if (!place) continue;
    lines.forEach(({ index, to }, row) => {
      const end = places.get(to) ?? place;
      const from = {
        x: place.x + CARD.width,
        y: place.y + CARD.head + (Math.min(row, CARD.mostRows - 1) + 0.5) * CARD.row,
      };
      const target = { x: end.x, y: end.y + CARD.head / 2 };
      const [isLit, chance] = [id === chosen || to === chosen, chances?.lines[index]];
      // In a crowd, an arrow that only passes through says nothing.
      const matters =
        isDense && !isLit ? isSeen(from, from) || isSeen(target, target) : isSeen(from, target);
      if (!matters) return;
      const isFar = Math.abs(target.x - from.x) + Math.abs(target.y - from.y) > 1500;
      pen.strokeStyle = isLit || chance ? inks.accent : inks.faint;
      pen.globalAlpha = isLit ? 1 : chance ? 0.35 + 0.65 * chance : isDense && isFar ? 0.15 : 0.7;
      pen.lineWidth =
        isDense && !isLit
          ? 1 / zoom / devicePixelRatio
          : Math.max(1 / zoom, isLit ? 2 : 1.3 + (chance ?? 0));
      pen.beginPath();
      if (to === id) hook(pen, from);
      else arrow(pen, from, target, zoom);
      pen.stroke();
    });
    if (!isSeen(place, { x: place.x + CARD.width, y: place.y + height })) continue;
    const chance = chances?.states.get(id);
    pen.fillStyle = found?.has(id)
      ? inks.warning
      : chance || id === chosen
        ? inks.accent
        : inks["line-strong"];
    pen.globalAlpha = chance ? 0.25 + 0.75 * chance : 1;
    pen.fillRect(place.x + 3, place.y + 3, CARD.width - 6, height - 6);
  }
}

export function Arrows({ picture }: { picture: Picture }): ReactNode {
  const [canvas, store, { isDark }] = [useRef<HTMLCanvasElement>(null), useStoreApi(), useTheme()];
  useLayoutEffect(() => {
    const inks = Object.fromEntries(
      ["faint", "accent", "line-strong", "warning"].map((it) => [it, colour(it)]),
    ) as Inks;
    function paint(): void {
      const {
        width,
        height,
        transform: [x, y, zoom],
      } = store.getState();
      const [pen, scale] = [canvas.current?.getContext("2d"), devicePixelRatio];
      if (!pen) return;
      const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
      if (pen.canvas.width !== size.width || pen.canvas.height !== size.height)
        Object.assign(pen.canvas, size);
      pen.reset();
      pen.setTransform(zoom * scale, 0, 0, zoom * scale, x * scale, y * scale);
      draw(
        pen,
        picture,
        inks,
        new DOMRect(-x / zoom, -y / zoom, width / zoom, height / zoom),
        zoom,
      );
    }
    paint();
    return store.subscribe((now, before) => {
      if (
        now.transform !== before.transform ||
        now.width !== before.width ||
        now.height !== before.height
      )
        paint();
    });
  }, [canvas, store, picture, isDark]);
  return <canvas ref={canvas} className="arrows" />;
}
