import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("grammar.json", "utf8")),
}).loadGrammar("source.fatima");

/** The innermost scope of the token in which some text begins. */
function scope(line, text) {
  const at = line.indexOf(text);
  const token = grammar
    .tokenizeLine(line, textmate.INITIAL)
    .tokens.find((one) => one.endIndex > at);
  return token.scopes.at(-1).replace(/\.fatima$/, "");
}

const SPEECH = "string.unquoted.speech";

for (const [line, scopes] of [
  ["  // Ann: a note", { Ann: "comment.line.double-slash" }],
  ["story When: a tale", { story: "keyword.other", When: "string.unquoted" }],
  ["scene Bär(Keeper)", { scene: "keyword.other", Bär: "entity.name.function" }],
  [
    "  or Ann to Bob: go when // #1 is [[Age([x])]] 😀 #Tell(Age) ~Warm",
    {
      or: "keyword.control",
      Bob: "entity.name.class",
      go: SPEECH,
      "//": SPEECH,
      "#1": SPEECH,
      Age: "variable.other.property",
      "[x]": "variable.parameter",
      "😀": SPEECH,
      "#Tell": "entity.name.tag",
      "~Warm": "entity.name.tag",
    },
  ],
  [
    "  * Say: #this is it. @say-1",
    { "*": "keyword.operator.marker", Say: SPEECH, "#this": SPEECH, "@say": "entity.name.tag" },
  ],
  [
    '  when Mood(SELF) >= -1.5 and Name(Ann) = "or: not"',
    {
      when: "keyword.control",
      SELF: "constant.language",
      ">=": "keyword.operator",
      "-1": "constant.numeric",
      Ann: "source",
      "or:": "string.quoted.double",
    },
  ],
]) {
  test(line, () => {
    const found = Object.keys(scopes).map((text) => [text, scope(line, text)]);
    assert.deepEqual(Object.fromEntries(found), scopes);
  });
}

test("nothing that is left open colours the next line", () => {
  const lines = readFileSync("../../../examples/scripts/tavern.fatima", "utf8").split("\n");
  for (const line of [...lines, "  Ann: [[Age(", '  when Name(Ann) = "']) {
    assert.equal(grammar.tokenizeLine(line, textmate.INITIAL).ruleStack.depth, 1, line);
  }
});
