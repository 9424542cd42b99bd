// Answers from the server, and the colours of the theme for what is drawn on a canvas.

import { useEffect, useState } from "react";
import { create } from "zustand";
import { useStore } from "../model/store";
import { consult } from "../model/sync";

/** Asks again whenever the fields, the document or `version` change. The old reply stays meanwhile. */
export function useAnswer<Reply>(
  op: string,
  fields: object | undefined,
  version?: unknown,
): { reply?: Reply; error?: string } {
  const [answer, setAnswer] = useState<{ reply?: Reply; error?: string }>({});
  const revision = useStore((state) => state.status.id + state.status.revision);
  const request = fields && JSON.stringify(fields);
  useEffect(() => {
    if (!request) return setAnswer({});
    let isWanted = true;
    consult<Reply>(op, JSON.parse(request) as object).then(
      (reply) => isWanted && setAnswer({ reply }),
      (error: Error) => isWanted && setAnswer({ error: error.message }),
    );
    return () => void (isWanted = false);
  }, [op, request, revision, version]);
  return answer;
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
