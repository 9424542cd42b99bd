// Finds any view, command, character, rule or line from the keyboard.

import { type ReactNode, useMemo, useState } from "react";
import { things, VIEWS } from "../model/places";
import { doc, go, reveal } from "../model/store";
import { Modal } from "../ui/notices";
import type { MenuItem } from "../ui/parts";

const MOST_SHOWN = 12;

export function Palette({
  commands,
  onClose,
}: {
  commands: MenuItem[];
  onClose: () => void;
}): ReactNode {
  const [[text, index], setChoice] = useState(["", 0]);
  const contents = useMemo(
    () => things(doc()).map((it) => ({ ...it, run: () => reveal(it.at) })),
    [],
  );
  const views = VIEWS.map((view) => ({
    label: view.label,
    hint: "View",
    run: () => go(view.route),
  }));
  const words = text.toLowerCase().split(/\s+/);
  const found = [...views, ...commands, ...contents]
    .filter((it) => words.every((word) => it.label.toLowerCase().includes(word)))
    .slice(0, text ? MOST_SHOWN : views.length);
  function run(item?: MenuItem): void {
    onClose();
    item?.run();
  }
  return (
    <Modal label="Go to" onClose={onClose}>
      <div className="palette">
        <input
          role="combobox"
          aria-expanded
          aria-controls="found"
          aria-activedescendant={`found-${index}`}
          aria-label="Go to"
          placeholder="A view, a command, a character, a rule or a line…"
          value={text}
          onChange={(it) => setChoice([it.target.value, 0])}
          onKeyDown={(event) => {
            const by = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
            if (by !== undefined) setChoice([text, (index + by) % Math.max(1, found.length)]);
            else if (event.key === "Enter") run(found[index]);
            else return;
            event.preventDefault();
          }}
        />
        <div id="found" role="listbox">
          {found.map((item, at) => (
            <div
              key={at}
              id={`found-${at}`}
              role="option"
              aria-selected={at === index}
              onClick={() => run(item)}
            >
              <span>{item.label}</span>
              <small>{item.hint}</small>
            </div>
          ))}
          {found.length === 0 && <p className="muted">Nothing matches.</p>}
        </div>
      </div>
    </Modal>
  );
}
