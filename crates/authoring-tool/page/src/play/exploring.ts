// The latest exploration, and the one that is under way.

import { create } from "zustand";
import { call, type Fault } from "../api";
import { editionOf, useStore } from "../model/store";
import { consult, inTurn, send } from "../model/sync";
import type { Exploration, Progress } from "../protocol";
import { attempt } from "../ui/notices";

/** Milliseconds between looks at how far it has come. */
const POLL = 250;

interface Exploring {
  report?: Exploration;
  /** The edition of the story that the report is about. */
  edition?: string;
  progress?: Progress;
  player?: string;
  model: string;
  plays: string;
}

export const useExploring = create<Exploring>(() => ({ model: "random", plays: "" }));

/** The report, unless the story has changed since. */
export function useReport(): Exploration | undefined {
  const { report, edition } = useExploring();
  return useStore(editionOf) === edition ? report : undefined;
}

async function noteProgress(): Promise<void> {
  const progress = await call<Progress>("progress").catch(() => undefined);
  if (progress && useExploring.getState().progress) useExploring.setState({ progress });
}

export async function explore(player: string | null): Promise<void> {
  const { model, plays } = useExploring.getState();
  useExploring.setState({ progress: { plays: 0, total: null } });
  const timer = setInterval(() => void noteProgress(), POLL);
  await attempt(async () => {
    await inTurn(send);
    const edition = editionOf(useStore.getState());
    const chooser = /^\d+$/.test(model) ? { rules: Number(model) } : model;
    await consult<Exploration>("explore", {
      player,
      model: chooser,
      plays: Number(plays) || null,
    }).then(
      (report) => useExploring.setState({ report, edition }),
      (error: Fault) => (error.code === "cancelled" ? undefined : Promise.reject(error)),
    );
  });
  clearInterval(timer);
  useExploring.setState({ progress: undefined });
}

export function cancel(): Promise<void> {
  return attempt(() => call("cancel"));
}

/** The probability of each line, by its route. */
export function chancesOf({ lines, line_places }: Exploration): Map<string, number> {
  const chances = new Map<string, number>();
  line_places.forEach((place, at) =>
    chances.set(place, Math.max(chances.get(place) ?? 0, lines[at]?.probability ?? 0)),
  );
  return chances;
}
