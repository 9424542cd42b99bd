// The editors that the schema alone would make clumsy.

import type { ComponentType, ReactNode } from "react";
import type { Belief, Character, Doc, RuleSet, Step, Variable } from "../api";
import { VIEWS } from "../model/places";
import { child, get, parent, position, set } from "../model/pointer";
import { blank, type Field, type RecordShape } from "../model/schema";
import {
  change,
  doc,
  edit,
  fieldAt,
  go,
  type,
  useDoc,
  useStore,
  useValue,
  useWorst,
} from "../model/store";
import { consult } from "../model/sync";
import { compact, detailed, folded, titled, unused } from "../model/text";
import { attempt } from "../ui/notices";
import { EmotionChip, Tool } from "../ui/parts";
import { Form, Part, Value } from "./Form";
import { labelOf } from "./hints";
import { Findings, Scalar, UniqueName } from "./inputs";
import { Items, ItemTools, Table, useItems } from "./lists";

function columnsOf(list: string): Field[] {
  return (fieldAt(child(list, 0)).shape as RecordShape).fields;
}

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

/** Picks which of several keys a record has, where it may have only one. */
function KindPicker(props: {
  at: string;
  label: string;
  kinds: Record<string, string>;
  kind: string;
  onPick: (kind: string) => void;
}): ReactNode {
  return (
    <select
      aria-label={props.label}
      title={fieldAt(child(props.at, props.kind)).doc}
      value={props.kind}
      onChange={(it) => props.onPick(it.target.value)}
    >
      {Object.entries(props.kinds).map(([key, label]) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}

function VariableRow({ at }: { at: string }): ReactNode {
  const variable = useValue<Variable>(at) ?? {};
  const fields = columnsOf(parent(at)).filter((it) => it.key !== "target");
  const kind = fields.find((it) => get(variable, `/${it.key}`) != null)?.key ?? "desirability";
  const [value, place] = [get(variable, `/${kind}`) ?? "", child(at, kind)];
  const kinds = Object.fromEntries(fields.map((it) => [it.key, labelOf(it)]));
  return (
    <div data-at={at}>
      <div className="item variable">
        <KindPicker
          at={at}
          label="Variable"
          kinds={kinds}
          kind={kind}
          onPick={(it) => edit(at, { [it]: value, target: variable.target })}
        />
        <span className="joint">is</span>
        <Scalar
          at={place}
          field={{ ...fieldAt(place), required: true }}
          value={value}
          onChange={(it) => type(place, it)}
          isCell
        />
        {(kind !== "desirability" || variable.target != null) && (
          <>
            <span className="joint">{kind === "goal_probability" ? "of goal" : "for"}</span>
            <Value
              at={child(at, "target")}
              isCell
              placeholder={
                kind === "praiseworthiness" || kind === "like" ? "whoever acts" : undefined
              }
            />
          </>
        )}
        <ItemTools at={at} noun="variable" />
      </div>
      {[at, place, child(at, "target")].map((it) => (
        <Findings key={it} at={it} />
      ))}
    </div>
  );
}

function Variables({ at }: { at: string }): ReactNode {
  const rule = parent(at);
  const forecast = useStore((state) => state.findings.forecasts[rule]) ?? [];
  const emotions = useStore((state) => state.reference.emotions);
  const write = (emotion: string): Promise<void> =>
    attempt(async () => edit(at, await consult("variables", { rule: get(doc(), rule), emotion })));
  return (
    <>
      <div className="forecast" aria-label="Emotions that it causes" role="group">
        <span>{forecast.some((it) => it.intensity === null) ? "Can cause" : "Causes"}</span>
        {forecast.map((it) => (
          <EmotionChip key={it.type} {...it} />
        ))}
        {forecast.length === 0 && <span className="muted">no emotion</span>}
        <select
          aria-label="Write the variables for an emotion"
          value=""
          onChange={(it) => void write(it.target.value)}
        >
          <option value="">Make it cause…</option>
          {[...new Set(emotions.map((it) => it.group))].map((group) => (
            <optgroup key={group} label={titled(group)}>
              {emotions
                .filter((it) => it.group === group)
                .map((it) => (
                  <option key={it.name}>{it.name}</option>
                ))}
            </optgroup>
          ))}
        </select>
      </div>
      <Items at={at}>
        {useItems(at).map((row) => (
          <VariableRow key={row} at={row} />
        ))}
      </Items>
    </>
  );
}

const STEP_KINDS = {
  action: "Do",
  goal: "Pursue",
  belief: "Believe",
  ticks: "Wait ticks",
  until: "Wait until",
  outcome: "End",
};
/** The key that goes with each kind of step, and the word that joins them. */
const COMPANIONS: Record<string, [string, string]> = {
  action: ["target", "to"],
  belief: ["value", "is"],
  goal: ["spawn", "and go on"],
};

function StepRow({ at }: { at: string }): ReactNode {
  const step = useValue<Step>(at) ?? {};
  const isSet = (key: string): boolean => get(step, `/${key}`) != null;
  const kind = ["action", "goal", "belief", "ticks", "outcome"].find(isSet) ?? "until";
  const [place, [companion, joint] = []] = [child(at, kind), COMPANIONS[kind]];
  const inline = kind === "until" ? [] : [kind, ...(companion ? [companion] : [])];
  const others = [...Object.keys(STEP_KINDS), "target", "value", "spawn"].filter(
    (key) => key !== "until" && !isSet(key),
  );
  function pick(to: string): void {
    const rest = inline.reduce((it, key) => set(it, `/${key}`, undefined), step);
    edit(at, { [to]: to === "until" ? [""] : blank(fieldAt(child(at, to)).shape), ...rest });
  }
  return (
    <div className="card step" data-at={at}>
      <div className="item">
        <span className="joint">{position(at) + 1}</span>
        <KindPicker at={at} label="Kind of step" kinds={STEP_KINDS} kind={kind} onPick={pick} />
        {kind !== "until" && (
          <div className="value" data-at={place}>
            <Scalar
              at={place}
              field={{ ...fieldAt(place), required: true, nullable: false }}
              value={get(step, `/${kind}`)}
              onChange={(it) => type(place, it)}
              isCell
            />
          </div>
        )}
        {companion && <span className="joint">{joint}</span>}
        {companion && <Value at={child(at, companion)} isCell />}
        <ItemTools at={at} noun="step" />
      </div>
      {inline.map((key) => (
        <Findings key={key} at={child(at, key)} />
      ))}
      <Form key={kind} at={at} except={[...inline, ...others]} isTerse />
    </div>
  );
}

function Steps({ at }: { at: string }): ReactNode {
  return (
    <Items at={at}>
      {useItems(at).map((row) => (
        <StepRow key={row} at={row} />
      ))}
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
