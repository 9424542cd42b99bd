// One character at one moment: its feelings over time, and everything in its head.

import { type ReactNode, useState } from "react";
import { folded } from "../model/text";
import type { Feelings, Mind, Question, Story } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Picker, Tabs } from "../ui/parts";
import { Chart } from "./Chart";
import { Beliefs, Emotions, Goals, Memory, Needs, Plans } from "./panels";
import { Why } from "./Why";
import { about, castOf, hueOf, usePlay } from "./story";

/** As many as the theme has colours. */
const MOST_SERIES = 8;
const PANELS = { Why, Emotions, Beliefs, Goals, Needs, Plans, Memory };

function Charts({ story, who }: { story: Story; who: string }): ReactNode {
  const [cast, moment] = [castOf(story), usePlay((state) => state.moment)];
  // A choice takes no time, so it is drawn halfway to the next tick.
  const ticks = story.frames.map((frame) => frame.tick + (frame.chosen ? 0.5 : 0));
  const feelings = (of: string): (Feelings | undefined)[] =>
    story.frames.map((frame) => frame.feelings.find((it) => it.who === of));
  const charted = cast.filter((it, index) => it === who || index < MOST_SERIES - 1);
  const moods = charted.map((label) => ({
    label,
    hue: hueOf(cast, label),
    values: feelings(label).map((it) => it?.mood ?? null),
  }));
  const own = feelings(who);
  const types = [...new Set(own.flatMap((it) => Object.keys(it?.emotions ?? {})))].slice(
    -MOST_SERIES,
  );
  const emotions = types.map((label, index) => ({
    label,
    hue: `hue-${(index + 2) % MOST_SERIES}`,
    values: own.map((it) => it?.emotions[label] ?? 0),
  }));
  return (
    <div className="charts">
      <Chart title="Mood" ticks={ticks} series={moods} at={moment} isSigned />
      <Chart title="Emotions" ticks={ticks} series={emotions} at={moment} />
    </div>
  );
}

export function Inspector({ story }: { story: Story }): ReactNode {
  const [{ who: picked, moment }, cast] = [usePlay(), castOf(story)];
  const who =
    cast.find((it) => it === picked) ??
    cast.find((it) => folded(it) !== folded(story.set_up.player)) ??
    cast[0];
  const [tab, setTab] = useState<keyof typeof PANELS>("Why");
  const asking = (question: Question): object | undefined => about(story, who, moment, question);
  const { reply: mind, error } = useAnswer<Mind>("inspect", asking({ about: "state" }), story);
  if (!who) return null;
  const Panel = PANELS[tab];
  return (
    <aside className="inspector" aria-label="Inspector">
      <header>
        <Picker
          label="Inside"
          value={who}
          options={cast.map((it) => [it])}
          onChange={(who) => usePlay.setState({ who })}
        />
        <span className="muted">at tick {story.frames.at(moment ?? -1)?.tick}</span>
        {moment !== undefined && (
          <button className="link" onClick={() => usePlay.setState({ moment: undefined })}>
            Back to now
          </button>
        )}
      </header>
      <Charts story={story} who={who} />
      <Tabs
        tabs={Object.keys(PANELS).map((id) => ({ id, label: id }))}
        active={tab}
        onPick={(id) => setTab(id as typeof tab)}
      />
      <div className="panel" role="tabpanel">
        {error && <p className="finding error">{error}</p>}
        {mind && <Panel mind={mind} who={who} story={story} asking={asking} />}
      </div>
    </aside>
  );
}
