// Keeps the receipts that this device has seen, and warns if the campaign no longer holds one.
// A receipt vouches for everything before it, so only the latest need be checked.
import { save as saveFile } from "./files.js";
import { one } from "./screen.js";
import { json, shelf } from "./server.js";

const MOST = 500;
const kept = shelf("localStorage", () => `receipts ${document.body.dataset.campaign}`);
const record = () => kept.get() ?? { seen: [], broken: [], accepted: 0 };
let queue = Promise.resolve();
let newest;

export function witness(receipt) {
  newest = receipt;
  // Offline, the next screen will ask again.
  queue = queue.then(() => receipt === newest && check(receipt)).catch(() => {});
}

async function check(receipt) {
  const last = record().seen.at(-1);
  if (last?.receipt !== receipt) {
    const held = !last || (await json("pages/receipt", { receipt: last.receipt })).held;
    const now = record();
    if (!held && !now.broken.some((other) => other.receipt === last.receipt)) now.broken.push(last);
    now.seen.push({ receipt, time: new Date().toISOString() });
    // When there are too many, the last of each day is enough.
    const endsItsDay = ({ time }, at) => time.slice(0, 10) !== now.seen[at + 1]?.time.slice(0, 10);
    if (now.seen.length > MOST) now.seen = now.seen.filter(endsItsDay).slice(-MOST / 2);
    kept.set(now);
  }
  warn();
}

function warn() {
  const { broken, accepted } = record();
  one("#rewritten").hidden = broken.length <= accepted;
  one("#rewritten span").textContent = `#${Number.parseInt(broken.at(-1)?.receipt)}`;
}

export function accept() {
  kept.set({ ...record(), accepted: record().broken.length });
  warn();
}

export function save() {
  const { seen, broken } = record();
  const line = (remark) => ({ receipt, time }) => `${receipt}  seen ${time}${remark}`;
  const lines = [
    `Receipts for ${one("h1").textContent}. To check one against the players' log:`,
    "fudge verify FILE.jsonl --receipt RECEIPT",
    "",
    ...broken.map(line(", and later no longer held")),
    ...seen.map(line("")).reverse(),
  ];
  saveFile(new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }), "receipts.txt");
}
