// The characters, the kinds that they start from, and the extras.

import type { ReactNode } from "react";
import { Form, Labelled, Part } from "../form/Form";
import { child, get, isWithin } from "../model/pointer";
import { fieldAt, go, itemsOf, useStore } from "../model/store";
import { Heading, type Tab, Tabs } from "../ui/parts";
import { Collection } from "./Collection";

/** The first key of a tab is where it leads. A key that no tab names goes under Profile. */
const CHARACTER_TABS: Record<string, string[]> = {
  Beliefs: ["beliefs"],
  "Mood & emotions": ["mood", "emotions", "attitudes"],
  Dispositions: ["temperament"],
  Goals: ["goals"],
  Memories: ["memories", "memory_capacity", "emotional_memory"],
  Personality: ["identities", "personality", "emotional_memory/personality"],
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
  const active = tabOf(route);
  // An emotional memory may have a personality of its own, which then counts.
  const ofMemory = `${at}/emotional_memory/personality`;
  const personality = get(history.now, ofMemory) ? ofMemory : child(at, "personality");
  const pick = (id: string): void => go([at, ...(CHARACTER_TABS[id] ?? []).slice(0, 1)].join("/"));
  return (
    <>
      <Tabs tabs={tabs} active={active} onPick={pick} />
      {active === "Personality" && (
        <Labelled label="The Big Five" doc={fieldAt(personality).doc} isWide>
          <Part at={personality} />
        </Labelled>
      )}
      {active === "Profile" ? (
        <Form at={at} except={Object.values(CHARACTER_TABS).flat()} />
      ) : (
        <Form key={active} at={at} only={CHARACTER_TABS[active]} except={["personality"]} />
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
        groups={[
          { at: "/characters", title: "Characters" },
          { at: "/kinds", title: "Kinds" },
          { at: "/extras", title: "Extras" },
        ]}
        detail={(at) => (isWithin(at, "/extras") ? <Form at={at} /> : <CharacterForm at={at} />)}
      />
    </>
  );
}
