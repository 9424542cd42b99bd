// The views of the scenario, the cast, the world and the rules.

import type { ReactNode } from "react";
import { Form, Labelled, Part } from "../form/Form";
import { labelOf } from "../form/hints";
import { Findings } from "../form/inputs";
import type { View } from "../model/places";
import { child, isWithin, steps } from "../model/pointer";
import type { RecordShape } from "../model/schema";
import { change, doc, fieldAt, go, itemsOf, useDoc, useStore } from "../model/store";
import { CONVERSATION } from "../model/templates";
import { Heading, type Tab, Tabs } from "../ui/parts";
import { Collection, useRuleGroups } from "./Collection";
import { FileList } from "./files";

export function ScenarioView(): ReactNode {
  const isEmpty = useDoc((doc) =>
    [doc.characters, doc.dialogue, doc.rules, doc.world].every((it) => !it?.length),
  );
  const isUntitled = useStore((state) => state.status.files.length === 0);
  return (
    <>
      <Heading
        title="Scenario"
        about="What the story is, who plays it, and the sets that its rules are kept in."
      />
      <div className="detail">
        {isEmpty && (
          <section className="welcome">
            <h2>Start a story</h2>
            <p>
              Add a <b>cast</b>, write their <b>dialogue</b>, and give them <b>rules</b> for what to
              feel and say. Or begin with two characters who can already talk, and make them yours.
            </p>
            <div className="row">
              <button
                className="primary"
                onClick={() => (change({ ...doc(), ...CONVERSATION }), go("/dialogue"))}
              >
                Start from a conversation
              </button>
              <button onClick={() => go("/characters")}>Start from the cast</button>
            </div>
            {isUntitled && <FileList title="Or open one from this folder" />}
          </section>
        )}
        <Form at="" except={["fatima", "characters", "dialogue", "world", "timeouts"]} />
      </div>
    </>
  );
}

/** The first key of a tab is where it leads. A key that no tab names goes under Profile. */
const CHARACTER_TABS: Record<string, string[]> = {
  Beliefs: ["beliefs"],
  "Mood & emotions": ["mood", "emotions", "attitudes"],
  Dispositions: ["temperament"],
  Goals: ["goals"],
  Memories: ["memories", "memory_capacity", "emotional_memory"],
  Personality: ["emotional_memory/personality", "identities"],
  Needs: ["needs"],
};

function CharacterForm({ at }: { at: string }): ReactNode {
  const { route, findings, history } = useStore();
  const tabOf = (place: string): string =>
    Object.entries(CHARACTER_TABS).findLast(([, keys]) =>
      keys.some((key) => isWithin(place, `${at}/${key}`)),
    )?.[0] ?? "Profile";
  const found = findings.diagnostics.filter(
    (it) => it.severity !== "note" && isWithin(it.place, at),
  );
  const tabs = ["Profile", ...Object.keys(CHARACTER_TABS)].map((label): Tab => ({
    id: label,
    label,
    count: itemsOf(`${at}/${CHARACTER_TABS[label]?.[0]}`, history.now).length,
    severity: found.find((it) => tabOf(it.place) === label)?.severity,
  }));
  const [active, memory] = [tabOf(route), child(at, "emotional_memory")];
  const pick = (id: string): void => go([at, ...(CHARACTER_TABS[id] ?? []).slice(0, 1)].join("/"));
  return (
    <>
      <Tabs tabs={tabs} active={active} onPick={pick} />
      {active === "Personality" && (
        <Labelled
          label="The Big Five"
          doc="They shape what the character's emotional memory learns and feels. Setting one gives it such a memory."
          isWide
        >
          <Part at={child(memory, "personality")} />
        </Labelled>
      )}
      {active === "Profile" ? (
        <Form at={at} except={Object.values(CHARACTER_TABS).flat()} />
      ) : (
        <Form key={active} at={at} only={CHARACTER_TABS[active]} />
      )}
    </>
  );
}

export function CastView(): ReactNode {
  return (
    <>
      <Heading title="Cast" about="Each character as it is when the story starts, in turn order." />
      <Collection
        icon="people"
        groups={[{ at: "/characters", title: "Characters" }]}
        detail={(at) => <CharacterForm at={at} />}
      />
    </>
  );
}

export function WorldView(): ReactNode {
  return (
    <>
      <Heading title="World" about={fieldAt("/world").doc} />
      <Collection
        icon="globe"
        groups={[
          { at: "/world", title: "After an action" },
          { at: "/timeouts", title: "After a wait" },
        ]}
      />
    </>
  );
}

export function RulesView({ view }: { view: View }): ReactNode {
  return (
    <>
      <Heading title={view.label} about={fieldAt(view.route).doc} />
      <Collection icon={view.icon} groups={useRuleGroups(view.id)} />
    </>
  );
}

/** Hap, Em or the mood machine: a tab for each of its lists, and one for the rest. */
export function SystemView({ view }: { view: View }): ReactNode {
  const { route, findings, history } = useStore();
  const [sets, { shape, doc: about }] = [useRuleGroups(view.id), fieldAt(view.route)];
  const lists = (shape as RecordShape).fields.filter(
    (it) => it.shape.kind === "list" && it.shape.item.kind === "record",
  );
  lists.sort((a, b) => Number(b.key === "plans") - Number(a.key === "plans"));
  const [, set, , key] = steps(route);
  const isAboutSystem = key === undefined && set !== "-" && findings.at.has(route);
  const active =
    key === undefined && !isAboutSystem ? lists[0] : lists.find((it) => it.key === key);
  const tabs = lists.map((list): Tab => {
    const places = sets.map((it) => child(it.at, list.key));
    const count = places.reduce((sum, at) => sum + itemsOf(at, history.now).length, 0);
    return {
      id: list.key,
      label: labelOf(list),
      count,
      severity: places.map((at) => findings.worst.get(at)).find(Boolean),
    };
  });
  return (
    <>
      <Heading title={view.label} about={about} />
      <Tabs
        className="tabs top"
        tabs={[...tabs, { id: "settings", label: "Settings" }]}
        active={active?.key ?? "settings"}
        onPick={(id) => go(child(view.route, id))}
      />
      {active ? (
        <Collection
          key={active.key}
          icon={view.icon}
          groups={sets.map((it) => ({ ...it, at: child(it.at, active.key) }))}
        />
      ) : (
        <div className="detail">
          {history.now.rules?.map((one, index) => (
            <Labelled key={index} label={`In the rule set “${one.name}”`} isWide>
              <Part at={`/rules/${index}/${view.id}`} except={lists.map((it) => it.key)} />
            </Labelled>
          ))}
          {!history.now.rules?.length && (
            <p className="muted">Settings belong to a rule set. Add one under Scenario.</p>
          )}
          <Findings at="/rules" />
        </div>
      )}
    </>
  );
}
