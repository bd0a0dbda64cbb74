// Building and updating elements. A string only ever becomes a text node or an attribute's value.

export type Child = Node | string;

export function el<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", ...children: Child[]) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(className: string, press: (event: MouseEvent) => void, ...children: Child[]) {
  const element = el("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", press);
  return element;
}

export function form(className: string, submit: () => unknown, ...children: Child[]) {
  const element = el("form", className, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** Hides from screen readers what only repeats or decorates. */
export function decorative<E extends Element>(element: E): E {
  element.ariaHidden = "true";
  return element;
}

/** A line drawing on a grid of 24. */
export function glyph(outline: string): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  svg.append(path);
  return decorative(svg);
}

let ids = 0;

export function idOf(element: Element): string {
  element.id ||= `e${++ids}`;
  return element.id;
}

// The setters leave alone what is right already, so that a frame without news costs no layout.

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string | boolean): void {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function show(element: Element, shown: unknown): void {
  element.toggleAttribute("hidden", !shown);
}

/** Makes these an element's children, and moves none that is in its place, since a move takes the focus. */
export function arrange(parent: Element, children: readonly Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}

/** Fills a bar from 0 to 1, or hides it. */
export function setBar(bar: HTMLProgressElement, fraction: number | undefined): void {
  show(bar, fraction !== undefined);
  const value = Math.round(Math.max(0, Math.min(fraction || 0, 1)) * 2000) / 2000;
  if (bar.position !== value) bar.value = value;
}

/** Gives a function that builds an element's children anew, but only when what they show has changed. */
export function refiller<Shown>(parent: Element, build: (shown: Shown) => Child[]): (shown: Shown) => void {
  let last: string | undefined;
  return (shown) => {
    const key = JSON.stringify(shown);
    if (key !== last) parent.replaceChildren(...build(shown));
    last = key;
  };
}

/** Keeps a name's direction from reordering the words around it. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}
