// What the player needs of a session, and how far a play has come. The types are those parts of the
// session protocol's replies that somebody who only plays may see.

interface Deed {
  action: string;
  target: string;
  utterance?: string;
}

export interface Round {
  deeds: (Deed & { who: string })[];
  narration?: { text: string; after: number }[];
  ended?: boolean;
}

/** The requests `step`, `choices` and `choose`, each for the one player. */
export interface Session {
  step(): Promise<Round>;
  choices(): Promise<Deed[]>;
  choose(position: number): Promise<Round>;
}

interface Line {
  /** Narration is nobody's. */
  who?: string;
  text: string;
  isAction?: boolean;
}

export interface Progress {
  lines: Line[];
  choices: string[];
  hasBegun: boolean;
  hasEnded: boolean;
}

export const BEGINNING: Progress = { lines: [], choices: [], hasBegun: false, hasEnded: false };

/** With no choice to stop at, the player is asked to go on after this many lines, or rounds. */
const MOST_LINES_AT_ONCE = 12;
const MOST_ROUNDS_AT_ONCE = 200;
/** How many of the latest lines are kept. */
const MOST_LINES = 2000;

function wordsOf({ utterance, action, target }: Deed): string {
  return utterance ?? (target === "-" ? action : `${action} → ${target}`);
}

function linesOf({ deeds, narration = [] }: Round): Line[] {
  const narratedAfter = (count: number): Line[] =>
    narration.filter(({ after }) => after === count).map(({ text }) => ({ text }));
  const done = deeds.flatMap((deed, at): Line[] => {
    const isAction = deed.utterance === undefined;
    const text = isAction ? `${deed.who}: ${wordsOf(deed)}` : wordsOf(deed);
    return [{ who: deed.who, text, isAction }, ...narratedAfter(at + 1)];
  });
  return [...narratedAfter(0), ...done];
}

/** Takes a choice, if one is given, and plays up to the next pause. After a failure, all before it still counts. */
export async function advance(
  session: Session,
  from: Progress,
  choice?: number,
): Promise<{ reached: Progress; failure?: string }> {
  const added: Line[] = [];
  let { choices, hasEnded } = from;
  let failure: string | undefined;
  function take(round: Round): void {
    added.push(...linesOf(round));
    choices = [];
    hasEnded = round.ended === true;
  }
  try {
    if (choice !== undefined) take(await session.choose(choice));
    for (let rounds = 0; rounds < MOST_ROUNDS_AT_ONCE; rounds++) {
      if (hasEnded || choices.length > 0 || added.length >= MOST_LINES_AT_ONCE) break;
      take(await session.step());
      choices = (await session.choices()).map(wordsOf);
    }
  } catch (error) {
    failure = (error as Error).message;
  }
  const lines = [...from.lines, ...added].slice(-MOST_LINES);
  return { reached: { lines, choices, hasEnded, hasBegun: true }, failure };
}
