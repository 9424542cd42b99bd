// The page's copy of the story that the server is playing.

import { create } from "zustand";
import { doc } from "../model/store";
import { consult } from "../model/sync";
import type { Frame, PlayStep, Question, SetUp, Story } from "../protocol";

interface Playing {
  story?: Story;
  error?: string;
  /** The character and the frame in the inspector. By default, the latest frame. */
  who?: string;
  moment?: number;
}

export const usePlay = create<Playing>(() => ({}));

export function forgetPlay(): void {
  usePlay.setState({}, true);
}

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, since each reply builds on the frames of the last. */
function request(get: (known: Frame[]) => Promise<Story>): Promise<unknown> {
  return (queue = queue.then(async () => {
    const known = usePlay.getState().story?.frames ?? [];
    try {
      const reply = await get(known);
      const story = { ...reply, frames: [...known.slice(0, reply.from), ...reply.frames] };
      usePlay.setState({ story, error: undefined, moment: undefined });
    } catch (error) {
      usePlay.setState({ error: (error as Error).message });
    }
  }));
}

function usualSetUp(): SetUp {
  return { player: doc().player == null ? null : String(doc().player), seed: 0, language: null };
}

export function restart(changes: Partial<SetUp> = {}): Promise<unknown> {
  const set_up = { ...(usePlay.getState().story?.set_up ?? usualSetUp()), ...changes };
  return request(() => consult("start", { set_up }));
}

export function play(step: PlayStep): Promise<unknown> {
  return request((known) => consult("play", { step, known: known.length }));
}

/** Catches up with the server's story and with any edits. It starts a story if there is none. */
export function look(): Promise<unknown> {
  return request(async () => {
    const story = await consult<Story | null>("play", { step: "look", known: 0 });
    // Nothing is lost by beginning again, and it takes in the latest cast, player and beliefs.
    const isUntouched =
      story?.edited &&
      !story.frames.some((it) => it.chosen || it.entries.some((one) => one.kind === "acted"));
    return story && !isUntouched ? story : consult("start", { set_up: usualSetUp() });
  });
}

export function castOf(story: Story | undefined): string[] {
  return [...new Set(story?.frames.flatMap((frame) => frame.feelings.map((it) => it.who)))];
}

/** The fields of a question about a character at a moment. */
export function about(
  story: Story | undefined,
  who: string | undefined,
  moment: number | undefined,
  question: Question,
): object | undefined {
  return story && who ? { frame: moment ?? story.frames.length - 1, who, question } : undefined;
}

/** Each character keeps one of the theme's colours. */
export function hueOf(cast: string[], who: string): string {
  return `hue-${Math.max(0, cast.indexOf(who)) % 8}`;
}
