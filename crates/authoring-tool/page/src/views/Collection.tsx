// A list of things on the left, and the form of the chosen one on the right.

import { type ReactNode, useState } from "react";
import { Form, fresh } from "../form/Form";
import { nounOf } from "../form/hints";
import { Findings } from "../form/inputs";
import { captions } from "../model/places";
import { child, get, isWithin, parent, position, set } from "../model/pointer";
import type { RecordShape } from "../model/schema";
import {
  change,
  doc,
  edit,
  fieldAt,
  go,
  insert,
  itemsOf,
  move,
  reveal,
  useDoc,
  useStore,
} from "../model/store";
import { TEMPLATES } from "../model/templates";
import { titled, unused } from "../model/text";
import { WhyNot } from "../play/WhyNot";
import { Icon, type IconName } from "../ui/Icon";
import { Dot, EmotionChip, Empty, Menu, type MenuItem, rove, Search, Tool } from "../ui/parts";

export interface Group {
  /** The place of a list. If it is in a rule set that is not there yet, adding to it makes the set. */
  at: string;
  title: string;
}

/** The lists of one kind in every rule set. */
export function useRuleGroups(kind: string): Group[] {
  const sets = useDoc((doc) => doc.rules);
  const names = sets?.length ? sets.map((it) => it.name) : ["main"];
  return names.map((title, index) => ({ at: `/rules/${index}/${kind}`, title }));
}

function shapeOf(list: string): RecordShape {
  return fieldAt(child(list, 0)).shape as RecordShape;
}

/** Names that must differ are made to. */
function distinct(list: string, item: unknown): unknown {
  const field = shapeOf(list).fields.find((it) => it.key === "name" && it.required);
  const taken = itemsOf(list).map((it) => get(it, "/name"));
  return field
    ? set(item, "/name", unused(String(get(item, "/name") || shapeOf(list).name), taken))
    : item;
}

function add(list: string, item: unknown): void {
  const needsSet = list.startsWith("/rules") && !doc().rules?.length;
  const from = needsSet ? set(doc(), "/rules", [{ name: "main" }]) : doc();
  change(set(from, list, [...itemsOf(list), distinct(list, item)]));
  reveal(child(list, itemsOf(list).length - 1));
}

function waysToAdd(list: string): MenuItem[] {
  const templates = Object.entries(TEMPLATES[shapeOf(list).name] ?? {});
  return [
    { label: `New ${nounOf(fieldAt(list))}`, run: () => add(list, fresh(shapeOf(list))) },
    ...templates.map(([label, item]) => ({
      label,
      hint: "ready-made",
      run: () => add(list, item),
    })),
  ];
}

function GroupHead({ at, title }: Group): ReactNode {
  const [ways, label] = [waysToAdd(at), `Add ${nounOf(fieldAt(at))}`];
  return (
    <header data-at={at}>
      <h3>
        {title} {at.startsWith("/rules") && <span>rule set</span>}
      </h3>
      {ways.length > 1 ? (
        <Menu label={label} className="tool" items={ways}>
          <Icon name="plus" />
        </Menu>
      ) : (
        <Tool icon="plus" label={label} onClick={() => ways[0]?.run()} />
      )}
    </header>
  );
}

function Entry({
  at,
  item,
  isChosen,
}: {
  at: string;
  item: unknown;
  isChosen: boolean;
}): ReactNode {
  const { worst, forecasts } = useStore((state) => state.findings);
  const [title, under] = captions(item);
  return (
    <button
      className="entry"
      aria-current={isChosen}
      tabIndex={isChosen ? 0 : -1}
      onClick={() => go(at)}
    >
      <span className="title">{title ?? `${titled(nounOf(fieldAt(at)))} ${position(at) + 1}`}</span>
      <Dot severity={worst.get(at)} />
      {forecasts[at]?.length ? (
        <span className="row">
          {forecasts[at].map((it) => (
            <EmotionChip key={it.type} type={it.type} />
          ))}
        </span>
      ) : (
        under && <small>{under}</small>
      )}
    </button>
  );
}

function Detail({
  at,
  groups,
  children,
}: {
  at: string;
  groups: Group[];
  children: ReactNode;
}): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const [list, index, item] = [parent(at), position(at), useDoc((doc) => get(doc, at))];
  const [noun, shape] = [nounOf(fieldAt(at)), shapeOf(list)];
  const canAsk = shape.name === "WorldRule" || shape.fields.some((it) => it.key === "conditions");
  const others = groups.filter((it) => it.at !== list && shapeOf(it.at).name === shape.name);
  function moveTo(other: string): void {
    change(set(set(doc(), at, undefined), other, [...itemsOf(other), item]));
    go(child(other, itemsOf(other).length - 1));
  }
  function remove(): void {
    go(at);
    edit(at, undefined);
    go(child(list, Math.max(0, Math.min(index, itemsOf(list).length - 1))));
  }
  return (
    <section className="detail" aria-label={titled(noun)}>
      <header>
        <h2>{captions(item)[0] ?? `${titled(noun)} ${index + 1}`}</h2>
        {canAsk && (
          <button aria-pressed={isAsking} onClick={() => setAsking(!isAsking)}>
            <Icon name="help" />
            Why not?
          </button>
        )}
        {others.length > 0 && (
          <Menu
            label="Move to another rule set"
            items={others.map((it) => ({ label: it.title, run: () => moveTo(it.at) }))}
          >
            Move to
            <Icon name="chevron" />
          </Menu>
        )}
        <Tool
          icon="up"
          label="Move up the list"
          disabled={index === 0}
          onClick={() => go(move(at, -1))}
        />
        <Tool
          icon="down"
          label="Move down the list"
          disabled={index === itemsOf(list).length - 1}
          onClick={() => go(move(at, 1))}
        />
        <Tool
          icon="copy"
          label={`Duplicate ${noun}`}
          onClick={() => insert(list, distinct(list, item), index + 1)}
        />
        <Tool icon="bin" label={`Delete ${noun}`} onClick={remove} />
      </header>
      {isAsking && <WhyNot place={at} />}
      {children}
    </section>
  );
}

export function Collection(props: {
  groups: Group[];
  icon: IconName;
  detail?: (at: string) => ReactNode;
}): ReactNode {
  const { groups, detail = (at) => <Form at={at} /> } = props;
  const [route, whole] = [useStore((state) => state.route), useDoc((doc) => doc)];
  const [search, setSearch] = useState("");
  const places = groups.flatMap(({ at }) => itemsOf(at, whole).map((_, index) => child(at, index)));
  const chosen = places.find((at) => isWithin(route, at)) ?? places[0];
  const list = groups[0]?.at ?? "";
  const matches = (item: unknown): boolean =>
    !search || JSON.stringify(item).toLowerCase().includes(search.toLowerCase());
  return (
    <div className="collection">
      <div className="master" onKeyDown={(event) => rove(event, ".entry")?.click()}>
        {(places.length > 7 || search) && (
          <Search label="Search" value={search} onChange={setSearch} />
        )}
        {groups.map((group) => (
          <section key={group.at} aria-label={group.title}>
            <GroupHead {...group} />
            <Findings at={group.at} />
            {itemsOf(group.at, whole).map((item, index) => {
              const at = child(group.at, index);
              return (
                (at === chosen || matches(item)) && (
                  <Entry key={at} at={at} item={item} isChosen={at === chosen} />
                )
              );
            })}
          </section>
        ))}
      </div>
      {chosen === undefined ? (
        <Empty icon={props.icon} title={`No ${nounOf(fieldAt(list))} yet`} text={shapeOf(list).doc}>
          {waysToAdd(list).map(({ label, run }, index) => (
            <button key={label} className={index ? "" : "primary"} onClick={run}>
              {label}
            </button>
          ))}
        </Empty>
      ) : (
        <Detail key={chosen} at={chosen} groups={groups}>
          {detail(chosen)}
        </Detail>
      )}
    </div>
  );
}
