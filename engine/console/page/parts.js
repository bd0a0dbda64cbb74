// What all parts of the admin page share. All that comes from the server is put in as text, never as markup.

export const $ = (selector) => document.querySelector(selector);
export const time = (moment) => moment.slice(0, 19).replace("T", " ");

/** A call to which no answer came. The server may have acted on it all the same. */
export class Unanswered extends Error {}

export async function call(path, body) {
  const { secret } = sessionStorage;
  const request = { method: body ? "POST" : "GET", headers: { Authorization: `Bearer ${secret}` }, body: body && JSON.stringify(body) };
  const lost = () => Promise.reject(new Unanswered("The server did not answer."));
  const response = await fetch(`v1/${path}`, request).catch(lost);
  const answer = await response.json().catch(lost);
  if (secret !== sessionStorage.secret) throw new Error("You signed out before the answer came.");
  if (response.status === 401) {
    signOut();
    throw new Error("That key is not known.");
  }
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** Leaves nothing on the page that was shown or typed. */
export function signOut() {
  delete sessionStorage.secret;
  for (const form of document.forms) form.reset();
  for (const filled of document.querySelectorAll("table, datalist, [data-filled]")) filled.replaceChildren();
  $("#player").hidden = true;
  showSignedIn(false);
  say("");
}

export function showSignedIn(signedIn) {
  $("main").hidden = $("#signOut").hidden = !signedIn;
  $("#signIn").hidden = signedIn;
}

function say(text, failed = false) {
  Object.assign($("#message"), { textContent: text ?? "", hidden: !text, className: failed ? "failed" : "" });
}

/** Does a button's work, once at a time, and tells what came of it. */
export async function attempt(button, work) {
  button.disabled = true;
  try {
    say(await work());
  } catch (error) {
    say(error.message, true);
  }
  button.disabled = false;
}

export function onSubmit(selector, work) {
  const form = $(selector);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form.querySelector("button"), () => work(Object.fromEntries(new FormData(form)), form));
  });
}

export function fill(selector, headings, rows) {
  const row = (tag, cells) => {
    const tr = document.createElement("tr");
    for (const cell of cells) tr.appendChild(document.createElement(tag)).append(cell ?? "");
    return tr;
  };
  $(selector).replaceChildren(row("th", headings), ...rows.map((cells) => row("td", cells)));
}

let names = new Map();

export function learnNames(entries) {
  names = new Map(entries.map(({ id, name }) => [id, name]));
}

/** An entry that the game no longer has goes by its id. */
export const nameOf = (id) => names.get(id) ?? id;
