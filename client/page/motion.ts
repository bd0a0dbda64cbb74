// Frames and animations, as far as the player wants them.

import { decorative, el } from "./dom.js";
import { whilePageLasts } from "./lifetime.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const CALM_FRAME = 200;
const MOST_FLOATS = 16;

/** Calls `draw` for each frame of the present page: five times a second with reduced motion, and never in a hidden tab. */
export function eachFrame(draw: (now: number) => void): void {
  let last = Number.NEGATIVE_INFINITY;
  const { signal } = whilePageLasts();
  const frame = (now: number) => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    if (document.hidden || (reduced.matches && now - last < CALM_FRAME)) return;
    last = now;
    draw(now);
  };
  requestAnimationFrame(frame);
}

function animate(element: Element, frames: PropertyIndexedKeyframes, duration: number): Animation | undefined {
  return reduced.matches ? undefined : element.animate(frames, { duration, easing: "ease-out" });
}

export function pop(element: Element, scale = 1.25): void {
  animate(element, { scale: [scale, 1] }, 260);
}

export function shake(element: Element): void {
  animate(element, { translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
}

let floats = 0;

/** Lets a few words rise from where a button was pressed. */
export function float(text: string, press: MouseEvent): void {
  if (reduced.matches || floats >= MOST_FLOATS || !text) return;
  const box = (press.currentTarget as Element).getBoundingClientRect();
  const byKey = press.detail === 0;
  const [x, y] = byKey ? [box.left + box.width / 2, box.top + box.height / 2] : [press.clientX, press.clientY - 20];
  const words = document.body.appendChild(decorative(el("span", "float", text)));
  const drift = (Math.random() - 0.5) * 150;
  const transform = [`translate(${x}px, ${y}px)`, `translate(${x + drift}px, ${y - 80}px)`];
  floats++;
  void animate(words, { transform, opacity: [1, 1, 0] }, 900)?.finished.finally(() => {
    floats--;
    words.remove();
  });
}
