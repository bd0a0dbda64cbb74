// The admin calls, typed by their routes. The key's secret lasts as long as the browser's tab.

import { AccountError } from "../src/index.js";
import { type Calls, type Holder, SCOPES } from "./calls.js";

export type Call = keyof Calls;

/** Each {name} in a route needs a value. */
type Blanks<Route> = Route extends `${string}{${infer Name}}${infer Rest}`
  ? { readonly [Key in Name]: string } & Blanks<Rest>
  : unknown;

export type Details<C extends Call> = Blanks<C> & {
  /** What is undefined or empty is left out. */
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly signal?: AbortSignal;
  /** A file is sent as it is. */
  readonly body?: Calls[C]["body"] | Blob;
};

type Arguments<C extends Call> = unknown extends Blanks<C> ? [details?: Details<C>] : [details: Details<C>];

const SECRET = "tickless console key";
let holder: Holder | undefined;

/** A failure that the page's forms show as text. */
export function failure(message: string, code = "bad_request"): AccountError {
  return new AccountError({ code, message, retryable: false });
}

function noAnswer(): never {
  throw failure("The server did not answer.", "unreachable");
}

/** Makes a call whose answer is not read as JSON, such as a download. */
export async function callRaw<C extends Call>(route: C, ...[details]: Arguments<C>): Promise<Response> {
  const [method, pattern = ""] = route.split(" ");
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Object(details)[name]));
  const given = Object.entries(details?.query ?? {}).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const secret = sessionStorage.getItem(SECRET);
  const body = details?.body instanceof Blob ? details.body : JSON.stringify(details?.body);
  // The path is relative, so that a proxy can serve the console in a folder.
  const response = await fetch(`.${path}?${query}`, {
    method,
    headers: { Authorization: `Bearer ${secret}` },
    body,
    signal: details?.signal,
  }).catch(noAnswer);
  if (response.ok) return response;
  const problem = await response.json().catch(noAnswer);
  if (response.status === 401 && holder) signOut();
  throw failure(
    problem.message.replace(/^[a-z](?=[a-z]* )/, (first: string) => first.toUpperCase()),
    problem.code,
  );
}

export async function call<C extends Call>(route: C, ...details: Arguments<C>): Promise<Calls[C]["result"]> {
  return (await callRaw(route, ...details)).json().catch(noAnswer);
}

/** Says whether the key that is signed in allows a call. */
export function may(route: Call): boolean {
  return holder?.allows.includes(SCOPES[route]) ?? false;
}

export function hasSecret(): boolean {
  return sessionStorage.getItem(SECRET) !== null;
}

/** Without a secret, it tries the one that this tab has. */
export async function signIn(secret = sessionStorage.getItem(SECRET) ?? ""): Promise<Holder> {
  // A header cannot hold every character, and no secret has any but these.
  sessionStorage.setItem(SECRET, secret.replace(/[^A-Za-z0-9]/g, ""));
  try {
    const key = await call("GET /v1/key");
    if (!key.allows.includes("read")) throw failure(`That key is only for ${key.scope}, and cannot use the console.`);
    holder = key;
    return key;
  } catch (error) {
    const code = error instanceof AccountError ? error.code : "";
    if (code !== "unreachable") sessionStorage.removeItem(SECRET);
    throw code === "unauthorized" ? failure("That key is not known.") : error;
  }
}

/** Loads the page anew, which leaves nothing that was shown or typed. */
export function signOut(): void {
  sessionStorage.removeItem(SECRET);
  location.reload();
}
