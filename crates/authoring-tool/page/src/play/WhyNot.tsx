// Why a character did not say a line or act on a rule, in the story that is being played.

import { type ReactNode, useEffect, useState } from "react";
import { get, steps } from "../model/pointer";
import { reveal, useDoc, useHasErrors } from "../model/store";
import { folded } from "../model/text";
import type { Entry, Reason } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Picker } from "../ui/parts";
import { about, castOf, look, usePlay } from "./story";

export function Verdict(props: {
  isMet: boolean;
  place?: string | null;
  children: ReactNode;
}): ReactNode {
  const { isMet, place } = props;
  return (
    <button
      className={isMet ? "reason met" : "reason"}
      disabled={!place}
      title="Go to it"
      onClick={() => place && reveal(place)}
    >
      <Icon name={isMet ? "check" : "cross"} />
      <span>{props.children}</span>
    </button>
  );
}

/** Whether an entry is a use of the line or the rule at a place. */
function uses(entry: Entry, place: string): boolean {
  if (entry.kind === "acted" && `/dialogue/${entry.line}` === place) return true;
  return "rules" in entry && entry.rules.some((rule) => rule.place === place);
}

export function Reasons({ place, who }: { place: string; who?: string }): ReactNode {
  const { story, moment } = usePlay();
  const { reply, error } = useAnswer<Reason[]>(
    "inspect",
    about(story, who, moment, { about: "why_not", place }),
    story,
  );
  const entries = story?.frames.flatMap((frame) => frame.entries) ?? [];
  const times = entries.filter((entry) => uses(entry, place)).length;
  return (
    <>
      {error && <p className="finding error">{error}</p>}
      {reply?.map((it, index) => (
        <Verdict key={index} isMet={!it.obstacle} place={it.place}>
          {it.text}
        </Verdict>
      ))}
      {times > 0 && (
        <p className="muted">
          It has been used {times === 1 ? "once" : `${times} times`} in this play.
        </p>
      )}
    </>
  );
}

export function WhyNot({ place }: { place: string }): ReactNode {
  const [{ story, error, moment }, hasErrors, whole] = [
    usePlay(),
    useHasErrors(),
    useDoc((doc) => doc),
  ];
  const [picked, setPicked] = useState<string>();
  useEffect(() => void (hasErrors || usePlay.getState().story || look()), [hasErrors]);
  const [cast, [list, index]] = [castOf(story), steps(place)];
  const set = list === "rules" ? folded(get(whole, `/rules/${index}/name`)) : undefined;
  const users = cast.filter((who) => {
    const sets = whole.characters?.find(
      (it) => folded(it.handle ?? it.name) === folded(who),
    )?.rules;
    return !set || !sets || sets.some((it) => folded(it) === set);
  });
  const who =
    picked ??
    users.find((it) => folded(it) !== folded(story?.set_up.player)) ??
    users[0] ??
    cast[0];
  return (
    <div className="why" role="group" aria-label="Why not?">
      {!who ? (
        <p className="muted">
          {hasErrors
            ? "Mend the scenario's errors, and this will be answered."
            : (error ?? "There is nobody in the scene to ask.")}
        </p>
      ) : (
        <>
          <div className="row">
            <Picker
              label="Why not, for"
              value={who}
              options={cast.map((it) => [it])}
              onChange={setPicked}
            />
            <span className="muted">
              at tick {story?.frames.at(moment ?? -1)?.tick} of the play
              {hasErrors && ", under the last rules that had no errors"}
            </span>
          </div>
          <Reasons place={place} who={who} />
        </>
      )}
    </div>
  );
}
