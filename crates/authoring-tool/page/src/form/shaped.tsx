// The editors that the schema alone would make clumsy.

import type { ComponentType, ReactNode } from "react";
import type { Belief, Character, Doc, RuleSet } from "../api";
import { VIEWS } from "../model/places";
import { child, get, set } from "../model/pointer";
import type { Field } from "../model/schema";
import { change, doc, edit, fieldAt, go, useDoc, useValue, useWorst } from "../model/store";
import { compact, detailed, folded, unused } from "../model/text";
import { Tool } from "../ui/parts";
import { Part } from "./Form";
import { Findings, Scalar, UniqueName } from "./inputs";
import { columnsOf, Items, Table, useItems } from "./lists";
import { Steps, Variables } from "./rules";

function BeliefCell({ row, field }: { row: string; field: Field }): ReactNode {
  const [belief, at] = [detailed(useValue<Belief>(row) ?? ""), child(row, field.key)];
  const onChange = (value: unknown): void =>
    change(set(doc(), row, compact(set(belief, `/${field.key}`, value))), at);
  return (
    <div className={`value ${useWorst(row) ?? ""}`} data-at={at}>
      <Scalar
        at={at}
        field={field}
        value={get(belief, `/${field.key}`)}
        onChange={onChange}
        isCell
      />
    </div>
  );
}

function Beliefs({ at }: { at: string }): ReactNode {
  return (
    <Items at={at} className="items beliefs" start={() => " = True"}>
      <Table
        columns={columnsOf(at)}
        rows={useItems(at)}
        noun="belief"
        cell={(row, field) => <BeliefCell row={row} field={field} />}
      />
    </Items>
  );
}

function Player({ at }: { at: string }): ReactNode {
  const [player, cast] = [useValue(at), useDoc((doc) => doc.characters) ?? []];
  const names = cast.map((it) => String(it.handle ?? it.name));
  const known = names.find((name) => folded(name) === folded(player));
  return (
    <>
      <select
        aria-label="Player"
        value={known ?? String(player ?? "")}
        onChange={(it) => edit(at, it.target.value || undefined)}
      >
        <option value="">Nobody</option>
        {names.map((name, index) => (
          <option key={index}>{name}</option>
        ))}
        {player !== undefined && known === undefined && <option>{String(player)}</option>}
      </select>
      <Findings at={at} />
    </>
  );
}

/** The scenario's `player` follows a change of its character's name. */
function CharacterName({ at }: { at: string }): ReactNode {
  const name = useValue(at);
  function rename(to: unknown): void {
    const namesakes = doc().characters?.filter((it) => folded(it.name) === folded(name));
    const isPlayer =
      doc().player != null && folded(doc().player) === folded(name) && namesakes?.length === 1;
    change(set(isPlayer ? set(doc(), "/player", to) : doc(), at, to), at);
  }
  return (
    <div className={`value ${useWorst(at) ?? ""}`}>
      <Scalar at={at} field={fieldAt(at)} value={name} onChange={rename} />
      <Findings at={at} />
    </div>
  );
}

function ChosenSets({ at }: { at: string }): ReactNode {
  const [chosen, sets] = [
    useValue<string[]>(at),
    (useDoc((doc) => doc.rules) ?? []).map((it) => it.name),
  ];
  const has = (names: string[], name: string): boolean =>
    names.some((it) => folded(it) === folded(name));
  const toggle = (name: string, isOn: boolean): void =>
    edit(
      at,
      isOn
        ? [...(chosen ?? []), name]
        : (chosen ?? sets).filter((it) => folded(it) !== folded(name)),
    );
  return (
    <>
      <div className="checks">
        <label>
          <input
            type="checkbox"
            checked={!chosen}
            onChange={(it) => edit(at, it.target.checked ? undefined : sets)}
          />
          <i>All of them</i>
        </label>
        {[...sets, ...(chosen ?? []).filter((it) => !has(sets, it))].map((name, index) => (
          <label key={index}>
            <input
              type="checkbox"
              checked={has(chosen ?? sets, name)}
              onChange={(it) => toggle(name, it.target.checked)}
            />
            {name}
          </label>
        ))}
      </div>
      {[at, ...useItems(at)].map((it) => (
        <Findings key={it} at={it} />
      ))}
    </>
  );
}

/** Renames a rule set, or with no name removes it, here and in every character that uses it. */
function renameSet(from: Doc, index: number, name?: string): Doc {
  const old = folded(from.rules?.[index]?.name);
  const follow = (it: Character): Character =>
    it.rules
      ? { ...it, rules: it.rules.flatMap((set) => (folded(set) === old ? (name ?? []) : set)) }
      : it;
  const renamed = set(from, name === undefined ? `/rules/${index}` : `/rules/${index}/name`, name);
  return set(renamed, "/characters", from.characters?.map(follow));
}

function RuleSets({ at }: { at: string }): ReactNode {
  const sets = useValue<RuleSet[]>(at) ?? [];
  const names = sets.map((it) => it.name);
  return (
    <Items at={at} start={() => ({ name: unused("rules", names) })}>
      {sets.map((one, index) => (
        <div key={index} data-at={child(at, index)}>
          <div className="item pair">
            <UniqueName
              at={at}
              label="Name of the rule set"
              value={one.name}
              taken={names}
              words={[]}
              onChange={(it) => change(renameSet(doc(), index, it), child(at, index))}
            />
            <div className="row">
              {VIEWS.filter((view) => view.group === "Rules").map(({ id, label }) => {
                const part = get(one, `/${id}`);
                const count = Array.isArray(part) ? part.length : undefined;
                return (
                  part != null &&
                  count !== 0 && (
                    <button
                      key={id}
                      className="chip"
                      onClick={() => go(`${at}/${index}/${id}${count ? "/0" : ""}`)}
                    >
                      {label} <b>{count}</b>
                    </button>
                  )
                );
              })}
            </div>
            <div className="tools">
              <Tool
                icon="cross"
                label="Remove the rule set and its rules"
                onClick={() => change(renameSet(doc(), index))}
              />
            </div>
          </div>
          <Findings at={child(at, index)} />
          <Findings at={`${at}/${index}/name`} />
        </div>
      ))}
    </Items>
  );
}

export const SHAPED: Record<string, ComponentType<{ at: string }>> = {
  "Scenario.player": Player,
  "Scenario.rules": RuleSets,
  "Character.name": CharacterName,
  "Character.rules": ChosenSets,
  "Character.beliefs": Beliefs,
  // The Big Five have a tab of their own.
  "Character.emotional_memory": ({ at }) => <Part at={at} except={["personality"]} />,
  "AppraisalRule.variables": Variables,
  "Plan.steps": Steps,
};
