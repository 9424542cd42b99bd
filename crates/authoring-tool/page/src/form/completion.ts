// Completion and colouring for the field that has the cursor.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { Decoration, EditorView } from "@codemirror/view";
import { doc, useStore } from "../model/store";
import { tokens } from "../model/text";
import { type Word, type WordKind, wordsOf } from "../model/words";

const ARGUMENTS: WordKind[] = [
  "variable",
  "constant",
  "character",
  "state",
  "meaning",
  "style",
  "emotion",
  "goal",
];

function describe(text: string): HTMLElement {
  const box = document.createElement("div");
  text.split("`").forEach((part, at) => {
    box.appendChild(document.createElement(at % 2 ? "code" : "span")).textContent = part;
  });
  return box;
}

function option({ label, kind, params, doc }: Word, boost: number): Completion {
  const detail = params ? `(${params.join(", ")})` : kind;
  const plain = { label, detail, boost, info: doc ? () => describe(doc) : undefined };
  const holes = params?.map((param) => `\${${param}}`).join(", ");
  return params?.length ? snippetCompletion(`${label}(${holes})\${}`, plain) : plain;
}

export function complete(
  context: CompletionContext,
  kinds: WordKind[],
  at: string,
): CompletionResult | null {
  const word = context.matchBefore(/\[?[\p{L}\p{N}_-]*/u);
  if (!word || (!word.text && !context.explicit) || /^-?[\d.]*$/.test(word.text || "a"))
    return null;
  const whole = context.state.doc.toString();
  const isInner = /[(=<>]/.test(whole.slice(0, word.from));
  const wanted = isInner
    ? [...ARGUMENTS, ...kinds.filter((it) => it === "belief" || it === "meta")]
    : kinds;
  const { reference } = useStore.getState();
  const lists = wanted.map((kind) => wordsOf(kind, doc(), reference, at));
  // A word that is finished needs no list, which would only be in the way of Enter.
  const isDone = (it: Word): boolean => !it.params && it.label === word.text && it.label !== whole;
  if (!context.explicit && lists.flat().some(isDone)) return null;
  const options = lists.flatMap((words, rank) =>
    words.filter((it) => it.params || it.label !== whole).map((it) => option(it, -rank)),
  );
  const closes = word.text.startsWith("[") && whole[word.to] === "]";
  return { from: word.from, to: word.to + Number(closes), options };
}

export const colouring = EditorView.decorations.compute(["doc"], (state) =>
  Decoration.set(
    tokens(state.doc.toString()).flatMap(({ from, text, kind }) =>
      kind ? Decoration.mark({ class: `token-${kind}` }).range(from, from + text.length) : [],
    ),
  ),
);
