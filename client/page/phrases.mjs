// Lists the page's own words for `contentc translate`.

import { readFileSync, writeFileSync } from "node:fs";

const OUTPUT = "internal/design/translation/phrases.json";
const LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"`;
const MARKED = new RegExp(String.raw`(?<![\w.])(?:t|mark)\(\s*(${LITERAL})`, "g");
/** The page shows the server's refusals too. In these files, each is a whole sentence in quotes. */
const REFUSALS = ["engine/core/refusal.go", "engine/account/refusal.go", "engine/host/reply.go"];
const SENTENCE = /, ("[A-Z][^"\n%]+ [^"\n%]+\.")/g;

/** Takes the page's sources, and returns the name of the file that it has written. */
export function writePhrases(sources) {
  const places = new Map();
  const collect = (file, pattern, where) => {
    for (const [, literal] of readFileSync(file, "utf8").matchAll(pattern)) {
      const text = JSON.parse(literal);
      places.set(text, new Set(places.get(text)).add(where));
    }
  };
  for (const file of [...sources].sort()) {
    const part = /^client\/page\/(.*)\.ts$/.exec(file)?.[1];
    if (part) collect(file, MARKED, part);
  }
  for (const file of REFUSALS) collect(file, SENTENCE, "server");
  const lines = [...places].map(([text, where]) => JSON.stringify({ text, where: [...where] }));
  writeFileSync(OUTPUT, `[\n${lines.join(",\n")}\n]\n`);
  return OUTPUT;
}
