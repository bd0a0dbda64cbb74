// Keeps a press from doing what the player did not mean.

import { button, type Child } from "./dom.js";
import { shake } from "./motion.js";

/** A second tap within so many milliseconds and pixels is half of a double one. Not every phone counts them itself. */
const DOUBLE_TAP = { within: 500, near: 24 };

/** A button that stays in reach of the keyboard while it can do nothing. Pressed then, it only shakes. */
export function control(className: string, press: (event: MouseEvent) => void, ...children: Child[]) {
  const made: HTMLButtonElement = button(
    className,
    (event) => (made.ariaDisabled === "true" ? shake(made) : press(event)),
    ...children,
  );
  return made;
}

function swallow(click: Event): void {
  click.preventDefault();
  click.stopImmediatePropagation();
}

function isDoubleTap(first: PointerEvent | undefined, second: PointerEvent | undefined): boolean {
  if (!first || second?.pointerType !== "touch") return false;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.within && distance < DOUBLE_TAP.near;
}

/** The second half of a double click does not press a button that has come under the pointer since the first. */
export function guardDoublePresses(): void {
  let downs: PointerEvent[] = [];
  let aimedAt: Element | null = null;
  const judge = (click: MouseEvent) => {
    const byKey = click.detail === 0;
    const pressed = click.target instanceof Element ? click.target.closest("button") : null;
    const again = !byKey && (click.detail > 1 || isDoubleTap(downs.at(-2), downs.at(-1)));
    if (again && pressed && pressed !== aimedAt) {
      swallow(click);
      shake(pressed);
    } else {
      aimedAt = pressed;
    }
  };
  const note = (down: PointerEvent) => {
    downs = [...downs.slice(-1), down];
  };
  addEventListener("pointerdown", note, { capture: true });
  addEventListener("click", judge, { capture: true });
}

/** Spends the press that has just begun on what it has done already, so that it reaches no button. */
export function spendPress(): void {
  const over = new AbortController();
  const options = { capture: true, once: true, signal: over.signal };
  addEventListener("click", swallow, options);
  // A press that turns into a scroll has no click.
  for (const next of ["pointerdown", "keydown"]) addEventListener(next, () => over.abort(), options);
}
