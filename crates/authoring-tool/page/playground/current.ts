// The story that this tab has open, which is kept in the browser from its first edit on.

import { create } from "zustand";
import type { Doc } from "../src/api";
import { begin } from "../src/model/history";
import { doc, go, titleOf, useStore } from "../src/model/store";
import { PAINTING } from "../src/model/templates";
import { forgetPlay, restart } from "../src/play/story";
import { ask } from "../src/ui/notices";
import { allWorks, isKeyOf, isLink, keep, linked } from "./works";

/** Where a tab remembers which story it has, so that a reload brings back that one. */
const CURRENT = "fatima:current";

interface Current {
  id: string;
  /** The document as it was last kept, or opened. */
  kept?: Doc;
  /** Whether the browser has refused to keep it. */
  isUnkept?: boolean;
}

export const useCurrent = create<Current>(() => ({ id: "" }));

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function keepNow(): void {
  const { id } = useCurrent.getState();
  try {
    keep(id, titleOf(useStore.getState()), doc());
    sessionStorage.setItem(CURRENT, id);
    useCurrent.setState({ kept: doc(), isUnkept: false });
  } catch {
    useCurrent.setState({ isUnkept: true });
  }
}

/** Puts a story in place of the open one, which stays in the browser. With no id, it is a new one. */
export async function show(story: Doc, id?: string): Promise<void> {
  useCurrent.setState({ id: id ?? newId(), kept: story, isUnkept: false });
  useStore.setState({ history: begin(story) });
  if (id) sessionStorage.setItem(CURRENT, id);
  go("/script");
  forgetPlay();
  await restart();
}

async function showLinked(address: string): Promise<boolean> {
  try {
    const story = await linked(address);
    const text = (of: Doc): string => JSON.stringify([of.script, of.texts]);
    await show(story, allWorks().find((work) => text(work.doc) === text(story))?.id);
    keepNow();
    return true;
  } catch (error) {
    const text = `It may have been cut short when it was sent. ${(error as Error).message}`;
    void ask({ title: "This link cannot be opened", text, actions: ["OK"] });
    return false;
  } finally {
    history.replaceState(null, "", "#/script");
  }
}

/** Opens the story in the address, or else this tab's, or else the latest, or else an example. */
export async function showFirst(): Promise<void> {
  if (!isLink(location.href) || !(await showLinked(location.href))) {
    const works = allWorks();
    const work = works.find(({ id }) => id === sessionStorage.getItem(CURRENT)) ?? works[0];
    await show(work?.doc ?? { fatima: 2, script: PAINTING }, work?.id);
  }
  useStore.subscribe((now, before) => {
    const isEdited = now.history.now !== useCurrent.getState().kept;
    // A script's title is known only once the edit has been checked.
    const isRetitled = now.history.past.length > 0 && titleOf(now) !== titleOf(before);
    if (isEdited || isRetitled) keepNow();
  });
  addEventListener("hashchange", ({ newURL }) => isLink(newURL) && void showLinked(newURL));
  addEventListener(
    "beforeunload",
    (event) => useCurrent.getState().isUnkept && event.preventDefault(),
  );
  // If another tab edits the same story, this one's next edit makes a copy, so that neither is lost.
  addEventListener("storage", ({ key }) => {
    if (isKeyOf(useCurrent.getState().id, key)) useCurrent.setState({ id: newId() });
  });
}
