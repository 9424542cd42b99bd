// The story so far, with the rules behind each step.

import { memo, type ReactNode } from "react";
import { reveal } from "../model/store";
import { folded, shown } from "../model/text";
import type { Entry, Fired, Frame } from "../protocol";
import { EmotionChip, Term, Tool } from "../ui/parts";
import { play, usePlay } from "./story";

function Rules({ rules }: { rules: Fired[] }): ReactNode {
  return rules.map(({ place, label }, index) => (
    <button
      key={index}
      className="link"
      disabled={!place}
      title={label}
      onClick={() => place && reveal(place)}
    >
      {label.replace(/ `.*/, "").replace(/^\S+ rule "(.*)"$/, "$1")}
    </button>
  ));
}

function Aside({ entry }: { entry: Entry }): ReactNode {
  if (entry.kind === "narrated") {
    return (
      <div className="aside" dir="auto">
        <i>{entry.words}</i>
      </div>
    );
  }
  if (entry.kind === "applied") {
    return (
      <div className="aside">
        <Rules rules={entry.rules} /> applies
      </div>
    );
  }
  const { kind, who } = entry;
  return (
    <div className="aside">
      {kind === "appraised" ? (
        <>
          {who} feels{" "}
          {entry.felt.map((type) => (
            <EmotionChip key={type} type={type} />
          ))}
          {entry.felt.length === 0 && "nothing"} by <Rules rules={entry.rules} />
        </>
      ) : kind === "announced" ? (
        <>
          {who} <Term text={entry.action} /> {shown(entry.target)}
        </>
      ) : (
        <>
          {kind === "stirred" && `In ${who}, `}
          <Term text={entry.action} /> → <Term text={entry.target} />
        </>
      )}
    </div>
  );
}

interface StepProps {
  frame: Frame;
  index: number;
  /** The colour of each character. */
  hues: Record<string, string>;
  player: string | null;
  showsRules: boolean;
  isInspected: boolean;
}

export const Step = memo(function Step({
  frame,
  index,
  hues,
  player,
  showsRules,
  isInspected,
}: StepProps): ReactNode {
  const entries = frame.entries.filter(
    (it) => showsRules || it.kind === "acted" || it.kind === "narrated",
  );
  return (
    entries.length > 0 && (
      <div className={isInspected ? "moment inspected" : "moment"}>
        {entries.map((entry, at) => {
          if (entry.kind !== "acted") return <Aside key={at} entry={entry} />;
          const { who, action, target, utterance, style, emotion } = entry;
          const isAimed = shown(target) && (utterance == null || Object.keys(hues).length > 2);
          return (
            <article
              key={at}
              className={player && folded(who) === folded(player) ? "deed own" : "deed"}
            >
              <header>
                <b style={{ color: `var(--${hues[who]})` }}>{who}</b>
                {isAimed && <span>to {target}</span>}
                {style && <span>{style}</span>}
                {emotion && <EmotionChip type={emotion} />}
                {frame.chosen && (
                  <Tool
                    icon="undo"
                    label="Go back, and choose again"
                    onClick={() => void play({ back: index })}
                  />
                )}
              </header>
              <button
                className="bubble"
                dir="auto"
                title="Inspect this moment"
                onClick={() => usePlay.setState({ moment: index, who })}
              >
                {utterance ?? <Term text={action} />}
              </button>
              {showsRules && entry.rules.length > 0 && (
                <footer>
                  <Rules rules={entry.rules} />
                </footer>
              )}
            </article>
          );
        })}
      </div>
    )
  );
});
