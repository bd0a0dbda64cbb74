// Reads the files in client/scenarios, whose README describes their form.

export interface Step {
  /** The line as it was written, for messages. */
  readonly source: string;
  /** The name under which the result is kept. */
  readonly name: string | undefined;
  /** How often the call is made, if its results are to be a list. */
  readonly times: number | undefined;
  /** Either a call, or the name of an earlier result. */
  readonly call: { readonly on: string; readonly method: string; readonly args: unknown[] } | string;
  /** The part of the result that counts. */
  readonly path: string;
  readonly expected: { readonly pattern: unknown; readonly eventually: boolean } | undefined;
}

export interface Scenario {
  readonly title: string;
  readonly steps: Step[];
}

const STEP =
  /^(?:(?<name>\w+) = )?(?:(?<times>\d+) x )?(?:\$(?<kept>\w+)|(?<on>\w+)\.(?<method>[\w.]+)\((?<args>(?:"(?:[^"\\]|\\.)*"|[^")])*)\))(?<path>(?:\.[\w*$-]+)*)(?: (?<arrow>[=~]>) (?<pattern>.+))?$/;

function parseStep(source: string): Step {
  const parts = STEP.exec(source)?.groups;
  if (!parts) throw new SyntaxError(`This is no step: ${source}`);
  try {
    return {
      source,
      name: parts.name,
      times: parts.times === undefined ? undefined : Number(parts.times),
      call: parts.kept ?? { on: parts.on, method: parts.method, args: JSON.parse(`[${parts.args}]`) },
      path: parts.path,
      expected: parts.arrow ? { pattern: JSON.parse(parts.pattern), eventually: parts.arrow === "~>" } : undefined,
    };
  } catch (cause) {
    throw new SyntaxError(`This step's JSON is wrong: ${source}`, { cause });
  }
}

export function parseScenarios(text: string): Scenario[] {
  const all: Scenario[] = [];
  for (const line of text.replace(/\r?\n[ \t]+/g, " ").split(/\r?\n/)) {
    if (line === "" || line.startsWith("#")) continue;
    const included = all.find(({ title }) => title === line);
    if (line.startsWith("== ")) all.push({ title: line.slice(3), steps: [] });
    else all.at(-1).steps.push(...(included?.steps ?? [parseStep(line)]));
  }
  return all.filter(({ title }) => !title.startsWith("@"));
}
