// A program that makes calls on one SDK. A line to it lists the calls of one frame, and a line from it has one result.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export class Driver {
  readonly #child;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>["resolve"]>();
  readonly #ended: Promise<never>;
  #frame: object[] = [];
  #calls = 0;

  constructor([program, ...args]: string[]) {
    this.#child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.#ended = new Promise((_, reject) => this.#child.on("close", () => reject(new Error(`${args} has ended`))));
    this.#ended.catch(() => {
      // Each call that is still open reports it.
    });
    createInterface(this.#child.stdout).on("line", (line) => {
      const { n, value } = JSON.parse(line);
      this.#waiting.get(n)?.(value);
      this.#waiting.delete(n);
    });
  }

  /** All calls up to the next turn of the event loop are made in one frame. */
  call(on: string, method: string, args: unknown[] = []): Promise<unknown> {
    const n = ++this.#calls;
    if (this.#frame.length === 0)
      setImmediate(() => this.#child.stdin.write(`${JSON.stringify(this.#frame.splice(0))}\n`));
    this.#frame.push({ n, on, method, args });
    return Promise.race([new Promise((resolve) => this.#waiting.set(n, resolve)), this.#ended]);
  }

  stop(): void {
    this.#child.kill();
  }
}
