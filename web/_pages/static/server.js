// Requests to the table, in this page's seat.

const TIMEOUT_MS = 8000;
const RETRY_AFTER_MS = [300, 1500, 3000];
const UNANSWERED_MS = 120_000;

export class Refusal extends Error {
  constructor({ code, message, hint }) {
    super(message);
    Object.assign(this, { code, hint });
  }
}

const unreachable = () =>
  new Refusal({ code: "offline", message: "The table can't be reached.", hint: "Try again when it is back." });

// One browser may hold several seats, so each request says which it means.
export function address(path, query = {}) {
  const url = new URL(path, location.href);
  for (const pair of Object.entries({ ...query, seat: document.body.dataset.seat })) url.searchParams.set(...pair);
  return url;
}

// A GET, or with a body a POST. Whatever goes wrong is thrown as a Refusal.
export async function request(path, body, { headers, signal } = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(address(path), { ...post, signal, headers: { "Content-Type": "application/json", ...headers } });
  } catch {
    throw unreachable();
  }
  if (response.ok) return response;
  // A proxy answers for a table that is down, and not in JSON.
  throw await response.json().then((refusal) => new Refusal(refusal), unreachable);
}

export const html = async (path, body) => (await request(path, body)).text();
export const json = async (path, body, options) => (await request(path, body, options)).json();

// Storage may be full or forbidden, and play goes on without it.
export function shelf(kind, name) {
  return {
    get() {
      try {
        return JSON.parse(window[kind].getItem(name()));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        window[kind].setItem(name(), JSON.stringify(value));
      } catch {
        // As above.
      }
    },
  };
}

export const tabShelf = (what) =>
  shelf("sessionStorage", () => `${what} ${document.body.dataset.campaign} ${document.body.dataset.seat}`);

const unanswered = tabShelf("unanswered");

// Plain http has no randomUUID.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16).padStart(8, "0")).join("");

// A command keeps its key until it is answered, so that trying again can't do it twice.
export async function send(command, seen) {
  const text = JSON.stringify(command);
  const last = unanswered.get();
  const key = last?.text === text && Date.now() - last.time < UNANSWERED_MS ? last.key : newKey();
  unanswered.set({ text, key, time: Date.now() });
  for (const wait of [...RETRY_AFTER_MS, null]) {
    const options = { headers: { "Idempotency-Key": key }, signal: AbortSignal.timeout?.(TIMEOUT_MS) };
    try {
      const outcome = await json(address("api/commands", { seen }), command, options);
      unanswered.set(null);
      return outcome;
    } catch (error) {
      if (error instanceof Refusal && error.code !== "offline") {
        unanswered.set(null);
        throw error;
      }
      if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  throw new Refusal({
    code: "offline",
    message: "The table did not answer.",
    hint: "See whether it arrived once you are back online, and if not try again.",
  });
}
