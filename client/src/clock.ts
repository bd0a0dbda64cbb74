// The server's time, kept without trusting the device's date.

/** A difference beyond this is a clock that jumped, and not a slow message. */
const JUMP = 5000;

export class ServerClock {
  #offset = 0;
  #deviceOffset = 0;

  /** Is never ahead of the server, since each reading was already old when it arrived. */
  now(): number {
    return Math.floor(performance.now() + this.#offset);
  }

  /** Starts from a new connection's first reading. */
  set(serverTime: number): void {
    this.#offset = serverTime - performance.now();
    this.#deviceOffset = Date.now() - performance.now();
  }

  /** Takes a further reading. The least delayed one wins, so that time does not run backwards. */
  observe(serverTime: number): void {
    const behind = performance.now() + this.#offset - serverTime;
    if (behind < 0 || behind > JUMP) this.#offset -= behind;
  }

  /** Says that the device may have slept, during which `performance.now` can stand still. */
  get doubtful(): boolean {
    return Math.abs(Date.now() - performance.now() - this.#deviceOffset) > JUMP;
  }
}

export function randomHex(digits: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(digits)), (byte) => (byte % 16).toString(16)).join("");
}

/** Makes a UUID of version 7. */
export function commandId(time: number): string {
  const stamp = time.toString(16).padStart(12, "0");
  return `${stamp.slice(0, 8)}-${stamp.slice(8)}-7${randomHex(3)}-8${randomHex(3)}-${randomHex(12)}`;
}

/** The wait after so many failures in a row. It doubles up to 10 s, and is spread so that clients do not return as one. */
export function backoff(failures: number): number {
  return Math.min(200 * 2 ** failures, 10_000) * (0.5 + Math.random() / 2);
}

/** How long an HTTP request may take. */
export const PATIENCE = 15_000;
