// The page's copy of the story that the server is playing.

import { useEffect } from "react";
import { create } from "zustand";
import type { Fault } from "../api";
import { editionOf, useStore } from "../model/store";
import { consult, inTurn, send } from "../model/sync";
import { folded } from "../model/text";
import type { Entry, PlayStep, Question, SetUp, Story } from "../protocol";
import { ask, toast } from "../ui/notices";

/** Just after one deed of a frame. `who` did it. */
export interface Moment {
  frame: number;
  deed: number;
  who: string;
}

interface Playing {
  story?: Story;
  /** The edition of the story that it is known to be a play of. */
  edition?: string;
  error?: string;
  /** The name of the test that the play began as. */
  begunAs?: string;
  /** What the inspector shows. With no moment, that is the present. */
  who?: string;
  moment?: Moment;
  tab?: string;
  hidesRules?: boolean;
}

export const usePlay = create<Playing>(() => ({}));

export function forgetPlay(): void {
  usePlay.setState({}, true);
}

function isDeed(entry: Entry): entry is Entry & { kind: "acted" } {
  return entry.kind === "acted";
}

function hasMoment(story: Story, { frame, deed, who }: Moment): boolean {
  return !!story.frames[frame]?.entries.some(
    (it) => isDeed(it) && it.deed === deed && it.who === who,
  );
}

let queue = Promise.resolve(true);

/**
 * Asks the server for the play, and says whether that was granted. Requests go one at a time, since
 * each reply builds on the frames of the last.
 */
function request(
  get: (known?: Story) => Promise<Story>,
  { keepsMoment = false } = {},
): Promise<boolean> {
  queue = queue.then(async () => {
    try {
      await inTurn(send);
      const known = usePlay.getState().story;
      const edition = editionOf(useStore.getState());
      const reply = await get(known);
      const frames = [...(known?.frames.slice(0, reply.from) ?? []), ...reply.frames];
      const story = known?.version === reply.version ? known : { ...reply, frames };
      const { moment } = usePlay.getState();
      const isKept = keepsMoment && moment && hasMoment(story, moment);
      usePlay.setState({ story, edition, error: undefined, moment: isKept ? moment : undefined });
      return true;
    } catch (error) {
      const { code, message } = error as Fault;
      // The banner above every view says when the tool is not running.
      if (code !== "behind" && code !== "offline") usePlay.setState({ error: message });
      if (code === "behind" && !useStore.getState().trouble) {
        toast("The play had moved on, so that was not done. This is how it stands now.");
        void catchUp();
      }
      return false;
    }
  });
  return queue;
}

/** The set-up of the last play, as far as the story still allows it, or else the story's own. */
function usualSetUp(known?: Story): SetUp {
  const { player, cast, languages } = useStore.getState().findings.summary;
  const last = known?.set_up ?? { player, seed: 0, language: null };
  const canPlay = last.player === null || cast.map(folded).includes(folded(last.player));
  const language = languages.find((it) => it === last.language) ?? null;
  return { player: canPlay ? last.player : player, seed: last.seed, language };
}

/** Catches up with the server's play and with any edits. It starts a play if there is none. */
function catchUp(): Promise<boolean> {
  return request(
    async (known) => {
      const fields = { step: "look", version: known?.version, known: known?.frames.length ?? 0 };
      const story = await consult<Story | null>("play", fields);
      return story ?? consult("start", { set_up: usualSetUp(known), as_own_player: !known });
    },
    { keepsMoment: true },
  );
}

/** The play, kept in step with edits and with other tabs for as long as it is shown. */
export function useStory(): Story | undefined {
  const edition = useStore(editionOf);
  const version = useStore((state) => state.status.play);
  useEffect(() => void catchUp(), [edition, version]);
  return usePlay((state) => state.story);
}

/** Whether the story has been edited since the play was last caught up, so that its links may be off. */
export function useIsBehind(): boolean {
  const played = usePlay((state) => state.edition);
  return useStore((state) => state.history.now !== state.synced || editionOf(state) !== played);
}

export function play(step: PlayStep): Promise<boolean> {
  // A choice or a step back means what was on show when it was clicked.
  const shown = step === "go_on" ? undefined : usePlay.getState().story;
  return request((known) =>
    consult("play", { step, version: (shown ?? known)?.version, known: known?.frames.length ?? 0 }),
  );
}

export function hasMoves({ frames, set_up }: Story): boolean {
  return frames.some((it) => it.chosen || it.direction) || (!set_up.player && frames.length > 2);
}

export function restart(changes: Partial<SetUp> = {}): Promise<boolean> {
  usePlay.setState({ begunAs: undefined });
  return request((known) => consult("start", { set_up: { ...usualSetUp(known), ...changes } }));
}

/** Whether another play may take the place of this one. The author is asked if it has their moves. */
export async function mayReplacePlay(): Promise<boolean> {
  const { story } = usePlay.getState();
  if (!story || story.test || !hasMoves(story)) return true;
  const text = "The play so far will be lost.";
  return !!(await ask({ title: "Begin another play?", text, actions: ["Begin again"] }));
}

/** Plays a story test, given by its name or its text. */
export function follow(test: { name: string } | { text: string }): Promise<boolean> {
  usePlay.setState({ begunAs: "name" in test ? test.name : undefined });
  return request(() => consult("name" in test ? "open_test" : "replay", test));
}

export function castOf(story: Story | undefined): string[] {
  return [...new Set(story?.frames.flatMap((frame) => frame.feelings.map((it) => it.who)))];
}

/** The fields of a question about a moment, and about a character or anybody. */
export function about(
  story: Story | undefined,
  who: string | undefined,
  moment: Moment | undefined,
  question: Question,
): object | undefined {
  if (!story) return undefined;
  const frame = moment?.frame ?? story.frames.length - 1;
  return { version: story.version, frame, deed: moment?.deed, who, question };
}

/** The name of the theme's colour that a character keeps throughout a play. */
export function hueOf(cast: string[], who: string): string {
  return `hue-${Math.max(0, cast.indexOf(who)) % 8}`;
}
