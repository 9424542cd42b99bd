// Who is where, who likes whom, and how each thing that a character has heard came to it.

import type { ReactNode } from "react";
import { counted, percent, rounded } from "../model/text";
import type { Rumour, Town as TownState } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Meter, Term, useFirst } from "../ui/parts";
import { Facts, type PanelProps } from "./facts";
import { usePlay } from "./story";

const MOST_LISTED = 12;
const HOW: Record<string, string> = {
  heard: "heard it",
  saw: "saw it",
  began: "began with it",
  "made up": "made it up",
};

function Person({ who }: { who: string }): ReactNode {
  return (
    <button className="chip" title={`Look inside ${who}`} onClick={() => usePlay.setState({ who })}>
      {who}
    </button>
  );
}

function People({ names }: { names: string[] }): ReactNode {
  const [listed, showAll] = useFirst(names, MOST_LISTED);
  return (
    <div className="row">
      {listed.map((who) => (
        <Person key={who} who={who} />
      ))}
      {showAll}
      {names.length === 0 && <span className="muted">Nobody</span>}
    </div>
  );
}

function Trail({ belief, value, believers, trail }: Rumour): ReactNode {
  return (
    <div className="why" role="group" aria-label={`The trail of ${belief}`}>
      <div className="row">
        <Term text={`${belief} = ${value}`} />
        <small>{counted(believers, "believer")}</small>
      </div>
      <ol className="trail">
        {trail.map(({ who, how, tick, certainty }, at) => (
          <li key={at}>
            <Person who={who} /> {HOW[how] ?? how} at tick {tick}
            {certainty < 1 && `, ${percent(certainty)} sure`}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Town({ who, asking }: PanelProps): ReactNode {
  const { reply: town, error } = useAnswer<TownState>("inspect", asking({ about: "town" }));
  const [likings, showAllLikings] = useFirst(town?.likings ?? [], MOST_LISTED);
  const [rumours, showAllRumours] = useFirst(town?.rumours ?? [], MOST_LISTED);
  if (!town) return error && <p className="finding error">{error}</p>;
  const places = Object.entries(town.places).map(([place, names]) => [
    <b>{place}</b>,
    <People names={names} />,
  ]);
  return (
    <>
      <h3>Who is where · {town.date}</h3>
      <Facts rows={places} none="The story has no places, so everybody is together." />
      <h3>Who likes whom</h3>
      <Facts
        none="Nobody has a liking for anybody yet."
        rows={likings.map(({ who, whom, value }) => [
          `${who} ${value < 0 ? "dislikes" : "likes"} ${whom}`,
          <Meter value={value} min={-1} />,
          rounded(value),
        ])}
      />
      {showAllLikings}
      <h3>News that has reached {who}</h3>
      {rumours.map((rumour) => (
        <Trail key={rumour.belief} {...rumour} />
      ))}
      {rumours.length === 0 && <p className="muted">No belief of theirs has a trail yet.</p>}
      {showAllRumours}
    </>
  );
}
