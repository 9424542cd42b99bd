// Answers from the server, and the colours of the theme for what is drawn on a canvas.

import { useEffect, useState } from "react";
import { create } from "zustand";
import type { Fault } from "../api";
import { editionOf, useStore } from "../model/store";
import { consult } from "../model/sync";
import type { Outline } from "../protocol";

interface Answer<Reply> {
  reply?: Reply;
  error?: string;
}

/**
 * Asks again whenever the fields, the story or `version` change. The old reply stays meanwhile,
 * and `isFresh` is then false.
 */
export function useAnswer<Reply>(
  op: string,
  fields: object | undefined,
  version?: string | number,
): Answer<Reply> & { isFresh: boolean } {
  const [answer, setAnswer] = useState<Answer<Reply> & { to?: string }>({});
  const request = fields && JSON.stringify(fields);
  const question = [op, request, useStore(editionOf), version].join();
  useEffect(() => {
    if (!request) return setAnswer({});
    let isWanted = true;
    consult<Reply>(op, JSON.parse(request) as object).then(
      (reply) => isWanted && setAnswer({ reply, to: question }),
      // A page that is behind soon catches up, and then asks again.
      (error: Fault) => isWanted && error.code !== "behind" && setAnswer({ error: error.message }),
    );
    return () => void (isWanted = false);
  }, [op, request, question]);
  return { reply: answer.reply, error: answer.error, isFresh: answer.to === question };
}

/** The story's graph, its lines and rules, and the events that it waits for. */
export function useOutline(): Outline | undefined {
  return useAnswer<Outline>("outline", {}).reply;
}

const system = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(): { isDark: boolean } {
  const chosen = localStorage.getItem("fatima:theme");
  const isDark = chosen ? chosen === "dark" : system.matches;
  document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  return { isDark };
}

export const useTheme = create(applyTheme);
system.addEventListener("change", () => useTheme.setState(applyTheme()));

/** Switching back to the system's theme goes back to following it. */
export function switchTheme(): void {
  const isDark = !useTheme.getState().isDark;
  if (isDark === system.matches) localStorage.removeItem("fatima:theme");
  else localStorage.setItem("fatima:theme", isDark ? "dark" : "light");
  useTheme.setState(applyTheme());
}

/** The present value of a colour of the style sheet, such as `accent`. */
export function colour(name: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
