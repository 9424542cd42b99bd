// The simulator: play any character or watch, step back, and keep a play as a test.

import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { languagesOf, NO_LINES } from "../dialogue/lines";
import { go, useDoc, useHasErrors, useStore } from "../model/store";
import { consult } from "../model/sync";
import { folded, shown } from "../model/text";
import type { KeptTest, Story } from "../protocol";
import { Icon } from "../ui/Icon";
import { ask, attempt, toast } from "../ui/notices";
import { Empty, Heading, Picker, rove, Term, Tool } from "../ui/parts";
import { Banner } from "../views/files";
import { nextProblem } from "../views/Problems";
import { Step } from "./Chat";
import { Inspector } from "./Inspector";
import { castOf, hueOf, look, play, restart, usePlay } from "./story";

/** Milliseconds between rounds while a spectator lets the story run. */
const PACE = 350;
/** The chat shows this many of the last steps until it is asked for more. */
const RECENT = 150;

async function keepAsTest(): Promise<void> {
  const text = "It is kept beside the scenario, where `fatima test` and Explore & test run it.";
  const answer = await ask({
    title: "Keep this play as a story test",
    text,
    input: { label: "Name", value: "" },
    actions: ["Keep"],
  });
  if (!answer) return;
  const { file, replayed } = await consult<KeptTest>("keep_test", { name: answer.value });
  toast(`Kept ${file}${replayed ? ", with your choices played again under the edited rules" : ""}`);
}

function Prompt({ story }: { story: Story }): ReactNode {
  const { choices, ending, set_up } = story;
  const [isRunning, setRunning] = useState(false);
  const isStuck = usePlay((state) => !!state.error) || story.notes.length > 0;
  useEffect(() => {
    if (!isRunning) return;
    if (ending || choices.length || isStuck) return setRunning(false);
    const timer = setTimeout(() => void play("go_on"), PACE);
    return () => clearTimeout(timer);
  }, [isRunning, story, ending, choices, isStuck]);
  useEffect(() => {
    function onKey({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      const isTyping = (target as HTMLElement).closest(
        "input:not([type=checkbox]), select, .code, dialog",
      );
      if (!isTyping && !ctrlKey && !metaKey && !altKey && !repeat && choices[Number(key) - 1])
        void play({ choose: Number(key) - 1 });
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [choices]);

  if (ending) {
    const isSilent = !story.frames.some((frame) => frame.entries.some((it) => it.kind === "acted"));
    return (
      <div className="prompt ended">
        <b>The end.</b> {ending} {isSilent && "The Why tab says what each decision rule lacks."}
      </div>
    );
  }
  if (choices.length === 0) {
    return (
      <div className="prompt row">
        <button className="primary" onClick={() => void play("go_on")}>
          <Icon name="next" />
          {set_up.player ? "Go on" : "Next round"}
        </button>
        {!set_up.player && (
          <button onClick={() => setRunning(!isRunning)}>
            <Icon name={isRunning ? "pause" : "play"} />
            {isRunning ? "Pause" : "Run"}
          </button>
        )}
      </div>
    );
  }
  const targetsDiffer = choices.some((it) => it.target !== choices[0]?.target);
  return (
    <div className="prompt choices" role="group" aria-label="Choices" onKeyDown={rove}>
      {choices.map(({ action, target, utterance }, index) => (
        <button key={index} onClick={({ detail }) => detail > 1 || void play({ choose: index })}>
          <kbd>{index + 1}</kbd>
          <span dir="auto">{utterance ?? <Term text={action} />}</span>
          {shown(target) && (targetsDiffer || utterance === null) && <small>to {target}</small>}
        </button>
      ))}
    </div>
  );
}

function Conversation({ story, showsRules }: { story: Story; showsRules: boolean }): ReactNode {
  const [moment, description] = [
    usePlay((state) => state.moment),
    useDoc((doc) => doc.description),
  ];
  const [log, [count, setCount]] = [useRef<HTMLDivElement>(null), useState(RECENT)];
  const names = castOf(story).join("\n");
  const hues = useMemo(
    () => Object.fromEntries(names.split("\n").map((who, _, cast) => [who, hueOf(cast, who)])),
    [names],
  );
  useLayoutEffect(
    () => void log.current?.scrollTo(0, log.current.scrollHeight),
    [log, story, showsRules],
  );
  const first = Math.max(0, story.frames.length - count);
  return (
    <div className="chat">
      <div ref={log} className="log" role="log" aria-label="Story">
        {first > 0 ? (
          <button onClick={() => setCount(count + RECENT)}>Show earlier steps</button>
        ) : (
          description && <p className="premise">{description}</p>
        )}
        {story.frames.slice(first).map((frame, at) => (
          <Step
            key={first + at}
            frame={frame}
            index={first + at}
            hues={hues}
            player={story.set_up.player}
            showsRules={showsRules}
            isInspected={moment === first + at}
          />
        ))}
      </div>
      <Prompt story={story} />
    </div>
  );
}

export function PlayView(): ReactNode {
  const [{ story, error }, hasErrors] = [usePlay(), useHasErrors()];
  const [cast, lines] = [
    useDoc((doc) => doc.characters) ?? [],
    useDoc((doc) => doc.dialogue) ?? NO_LINES,
  ];
  const revision = useStore((state) => state.status.id + state.status.revision);
  const [showsRules, setShowsRules] = useState(true);
  useEffect(() => void look(), [revision]);
  const [names, languages] = [cast.map((it) => String(it.handle ?? it.name)), languagesOf(lines)];
  const player =
    names.find((it) => story?.set_up.player && folded(it) === folded(story.set_up.player)) ?? "";
  const canGoBack =
    story && (story.set_up.player ? story.frames.some((it) => it.chosen) : story.frames.length > 1);
  const mend = <button onClick={nextProblem}>Go to the problem</button>;
  if (cast.length === 0 || (!story && hasErrors)) {
    return hasErrors ? (
      <Empty
        icon="alert"
        title="The scenario has errors"
        text="It can be played once they are mended."
      >
        {mend}
      </Empty>
    ) : (
      <Empty icon="play" title="Nobody is here yet" text="A story needs at least one character.">
        <button className="primary" onClick={() => go("/characters")}>
          Go to the cast
        </button>
      </Empty>
    );
  }
  return (
    <>
      <Heading title="Play">
        <Picker
          label="As"
          value={player}
          options={[["", "A spectator"], ...names.map((it) => [it])]}
          onChange={(it) => void restart({ player: it || null })}
        />
        {languages.length > 0 && (
          <Picker
            label="In"
            value={story?.set_up.language ?? ""}
            options={[["", "The original"], ...languages.map((it) => [it])]}
            onChange={(it) => void restart({ language: it || null })}
          />
        )}
        <label className="picker" data-local>
          Seed
          <input
            className="seed"
            inputMode="numeric"
            maxLength={9}
            defaultValue={story?.set_up.seed ?? 0}
            onChange={({ target }) =>
              /^\d+$/.test(target.value) && void restart({ seed: Number(target.value) })
            }
          />
        </label>
        <label className="picker">
          <input
            type="checkbox"
            role="switch"
            checked={showsRules}
            onChange={(it) => setShowsRules(it.target.checked)}
          />
          Rules and effects
        </label>
        <button disabled={!canGoBack} onClick={() => void play({ back: null })}>
          <Icon name="undo" />
          Step back
        </button>
        <Tool
          icon="restart"
          label="Restart"
          onClick={() => void restart({ player: player || null })}
        />
        <button disabled={!story} onClick={() => void attempt(keepAsTest)}>
          Keep as a test
        </button>
      </Heading>
      {hasErrors && (
        <Banner text="The scenario has errors, so the story keeps the last rules that had none.">
          {mend}
        </Banner>
      )}
      {!hasErrors && error && <Banner text={error} />}
      {!!story?.notes.length && <Banner text={story.notes.join(" ")} />}
      {story && (
        <div className="split">
          <Conversation story={story} showsRules={showsRules} />
          <Inspector story={story} />
        </div>
      )}
    </>
  );
}
