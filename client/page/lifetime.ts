// The page is built anew when its language changes. Whatever listens to something that outlives it stops here.

import type { Client, Snapshot } from "../src/index.js";

let lifetime = new AbortController();

/** Ends all that the present page listens to. */
export function endPage(): void {
  lifetime.abort();
  lifetime = new AbortController();
}

/** The options for a listener on the window or the document. */
export function whilePageLasts(): { signal: AbortSignal } {
  return { signal: lifetime.signal };
}

/** Takes what a subscription to the client returns. */
export function stopWithPage(stop: () => void): void {
  lifetime.signal.addEventListener("abort", stop);
}

/** Tells of the present snapshot, and of each that follows. */
export function followClient(client: Client, listener: (snapshot: Snapshot) => void): void {
  const { signal } = lifetime;
  // The snapshot that ends the page is still on its way to the other listeners.
  stopWithPage(client.subscribe(() => signal.aborted || listener(client.getSnapshot())));
  listener(client.getSnapshot());
}
