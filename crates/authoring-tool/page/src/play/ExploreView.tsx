// Many plays at once, as a shaded graph; and the story tests.

import { type ReactNode, useMemo, useState } from "react";
import { create } from "zustand";
import { Graph } from "../dialogue/Graph";
import { statesOf } from "../dialogue/layout";
import { NO_LINES } from "../dialogue/lines";
import type { Doc } from "../api";
import { doc, reveal, useDoc, useHasErrors, useStore } from "../model/store";
import { consult } from "../model/sync";
import { counted, folded, percent } from "../model/text";
import type { Chance, Exploration, TestResult } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/notices";
import { EmotionChip, Empty, Heading, Meter, Picker, Prose } from "../ui/parts";
import { Chart } from "./Chart";
import { hueOf } from "./story";
import { Verdict } from "./WhyNot";

const MOST_LISTED = 30;
/** `of` is the document that the report is about. */
const useExploring = create<{
  report?: Exploration;
  of?: Doc;
  isBusy?: boolean;
  player?: string;
  model: string;
  plays: string;
}>(() => ({ model: "random", plays: "" }));

async function explore(player: string): Promise<void> {
  const [{ model, plays }, of] = [useExploring.getState(), doc()];
  useExploring.setState({ isBusy: true });
  await attempt(async () => {
    const chooser = /^\d+$/.test(model) ? { rules: Number(model) } : model;
    const report = await consult<Exploration>("explore", {
      player: player || null,
      model: chooser,
      plays: Number(plays) || null,
    });
    useExploring.setState({ report, of });
  });
  useExploring.setState({ isBusy: false });
}

function Share({ probability, interval: [low, high] }: Chance): ReactNode {
  return (
    <span title={low === high ? "Exact" : `95% interval: ${percent(low)} to ${percent(high)}`}>
      {percent(probability)}
    </span>
  );
}

function Findings({ report }: { report: Exploration }): ReactNode {
  const cast = Object.keys(report.moods);
  const unsaid = report.lines.flatMap((line, index) =>
    line.probability ? [] : { ...line, index },
  );
  const moods = Object.entries(report.moods)
    .slice(0, 8)
    .map(([label, values]) => ({ label, values, hue: hueOf(cast, label) }));
  return (
    <>
      <p className="muted">
        {report.exhaustive
          ? `All ${counted(report.plays, "possible play")}, so the figures are exact.`
          : `A sample of ${counted(report.plays, "play")}.`}
      </p>
      <h3>Endings</h3>
      <table className="facts">
        <tbody>
          {report.endings.slice(0, MOST_LISTED).map((ending, at) => (
            <tr key={at}>
              <td className={ending.outcome === "finished" ? "" : "warning"}>
                {report.ending_texts[at]}
              </td>
              <td>
                <Meter value={ending.probability} />
              </td>
              <td>
                <Share {...ending} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Chart
        title="Mean mood"
        ticks={moods[0]?.values.map((_, round) => round) ?? []}
        series={moods}
        isSigned
      />
      {Object.entries(report.emotions)
        .filter(([, felt]) => Object.keys(felt).length > 0)
        .map(([who, felt]) => (
          <div key={who}>
            <h3>{who} comes to feel</h3>
            <div className="row">
              {Object.entries(felt).map(([type, chance]) => (
                <span key={type}>
                  <EmotionChip type={type} /> <Share {...chance} />
                </span>
              ))}
            </div>
          </div>
        ))}
      {unsaid.length > 0 && <h3>{counted(unsaid.length, "line")} never said</h3>}
      {unsaid.slice(0, MOST_LISTED).map(({ index, text }) => (
        <Verdict key={index} isMet={false} place={`/dialogue/${index}/text`}>
          {text}
        </Verdict>
      ))}
      {report.rules_never_fired.length > 0 && <h3>Rules that never fired</h3>}
      {report.rules_never_fired.map((rule, at) => (
        <p key={at}>
          <Prose text={rule} />
        </p>
      ))}
    </>
  );
}

function Tests(): ReactNode {
  const { reply, error } = useAnswer<TestResult[]>("run_tests", {});
  return (
    <section aria-label="Story tests">
      <h3>Story tests</h3>
      {(error || reply?.length === 0) && (
        <p className="muted">{error ?? "None yet. Play the story, and keep the play as a test."}</p>
      )}
      {reply?.map(({ file, failure }) => (
        <div key={file}>
          <Verdict isMet={!failure}>
            {file.split(/[\\/]/).at(-1)} {failure ? "fails" : "passes"}
          </Verdict>
          {failure && <pre>{failure}</pre>}
        </div>
      ))}
    </section>
  );
}

export function ExploreView(): ReactNode {
  const [{ report: latest, of, isBusy, model, plays, player: picked }, whole, hasErrors] = [
    useExploring(),
    useDoc((doc) => doc),
    useHasErrors(),
  ];
  const [chosen, setChosen] = useState<string>();
  const report = of === whole ? latest : undefined;
  const states = useMemo(() => statesOf(whole.dialogue ?? NO_LINES), [whole.dialogue]);
  const chances = useMemo(
    () =>
      report && {
        states: new Map(Object.entries(report.states).map(([name, it]) => [folded(name), it])),
        lines: report.lines.map((it) => it.probability),
      },
    [report],
  );
  const names = whole.characters?.map((it) => String(it.handle ?? it.name)) ?? [];
  const player = names.find((it) => folded(it) === folded(picked ?? whole.player)) ?? "";
  const sets =
    whole.rules?.flatMap((set, index) =>
      set.decisions?.length ? [[String(index), `By the rules of ${set.name}`]] : [],
    ) ?? [];
  const id = useStore((state) => state.status.id);
  const run = (
    <button className="primary" disabled={isBusy || hasErrors} onClick={() => void explore(player)}>
      <Icon name="compass" />
      {isBusy ? "Playing…" : "Explore"}
    </button>
  );
  return (
    <>
      <Heading title="Explore & test">
        <Picker
          label="As"
          value={player}
          options={[
            ...(whole.player == null ? [["", "A spectator"]] : []),
            ...names.map((it) => [it]),
          ]}
          onChange={(player) => useExploring.setState({ player })}
        />
        {player && (
          <Picker
            label="Choosing"
            value={model}
            options={[["random", "At random"], ["greedy", "To please the others"], ...sets]}
            onChange={(model) => useExploring.setState({ model })}
          />
        )}
        <Picker
          label="Plays"
          value={plays}
          options={[["", "As many as are quick"], ["100"], ["1000", "1,000"], ["10000", "10,000"]]}
          onChange={(plays) => useExploring.setState({ plays })}
        />
        {run}
      </Heading>
      <div className="split">
        {report && states.size > 0 ? (
          <Graph
            states={states}
            chances={chances}
            chosen={chosen}
            onChoose={(state, line) =>
              line === undefined ? setChosen(state) : reveal(`/dialogue/${line}/text`)
            }
          />
        ) : (
          <Empty
            icon="compass"
            title={
              report
                ? "There is no dialogue to draw"
                : hasErrors
                  ? "The scenario has errors"
                  : latest
                    ? "The scenario has changed since"
                    : "Where does the story go?"
            }
            text="Explore plays the story many times with a simulated player, and shades each state by how often it is reached."
          />
        )}
        <aside key={id} className="report" aria-label="Report">
          {report && <Findings report={report} />}
          <Tests />
        </aside>
      </div>
    </>
  );
}
