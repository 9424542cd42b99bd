// What each decision rule gave, and "why not?" on any line or rule.

import { type ReactNode, useState } from "react";
import { things } from "../model/places";
import { doc } from "../model/store";
import type { Explained, RuleVerdict } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Search } from "../ui/parts";
import { Reasons, Verdict } from "./WhyNot";
import type { PanelProps } from "./facts";

export function Why({ who, story, asking }: PanelProps): ReactNode {
  const { reply, error } = useAnswer<Explained>("inspect", asking({ about: "reasons" }), story);
  const [[search, setSearch], [asked, setAsked]] = [
    useState(""),
    useState<{ label: string; at: string }>(),
  ];
  const isMatch = (it: { label: string; at: string }): boolean =>
    /^\/(dialogue|rules|world)\//.test(it.at) &&
    it.label.toLowerCase().includes(search.toLowerCase());
  const found = search ? things(doc()).filter(isMatch).slice(0, 6) : [];
  const rank = (rule: RuleVerdict): number =>
    rule.rows.some((it) => it.best) ? 0 : rule.rows.length ? 1 : 2;
  return (
    <>
      <Search label="Why not? Find a line or a rule" value={search} onChange={setSearch} />
      {found.map((it) => (
        <button key={it.at} className="entry" onClick={() => (setAsked(it), setSearch(""))}>
          <span className="title">{it.label}</span>
          <span className="muted">{it.hint}</span>
        </button>
      ))}
      {asked && (
        <div className="why" role="group" aria-label="Why not?">
          <b>{asked.label}</b>
          <Reasons place={asked.at} who={who} />
        </div>
      )}
      <h3>Decision rules, {reply?.past ? "on the last turn" : "as things stand"}</h3>
      {error && <p className="finding error">{error}</p>}
      {reply?.busy && <p className="muted">{reply.busy}: until that ends, no rule is heeded.</p>}
      {reply?.rules.length === 0 && <p className="muted">{who} has no decision rules.</p>}
      {reply?.rules
        .toSorted((a, b) => rank(a) - rank(b))
        .map((rule) => (
          <Verdict
            key={rule.place}
            isMet={rank(rule) === 0}
            place={
              rule.place && rule.failure ? `${rule.place}/conditions/${rule.condition}` : rule.place
            }
          >
            <b>{rule.label.replace(/^decision rule "(.*)"$/, "$1").replaceAll("`", "")}</b>
            {rule.failure && <small>{rule.failure}</small>}
            {rule.rows.slice(0, 4).map((row, at) => (
              <small key={at} title={row.detail}>
                {row.text}
              </small>
            ))}
            {rule.rows.length > 4 && <small>and more</small>}
          </Verdict>
        ))}
      {reply?.plans && (
        <>
          <h3>Plans</h3>
          <pre>{reply.plans}</pre>
        </>
      )}
    </>
  );
}
