// What buttons and forms do. web/_pages/__init__.py lists the attributes that ask for it.
import * as dialog from "./dialog.js";
import { growPairs, missing } from "./fields.js";
import { copy, download } from "./files.js";
import * as receipts from "./receipts.js";
import { all, chooseNobody, chosen, load, one, seq, showChosen, showRoll, showTab, toast, told } from "./screen.js";
import { json, Refusal, send, tabShelf } from "./server.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 40;
const note = tabShelf("note");
const busy = new Set();
let lastTap = { timeStamp: -Infinity };

async function perform(command, seen) {
  const outcome = await send(command, seen);
  // A newcomer has written a character, and now has that character's seat.
  if (outcome.seat && outcome.token) location.replace(`?seat=${encodeURIComponent(outcome.seat)}`);
  if (outcome.answer) return dialog.showAnswer(outcome.answer);
  dialog.close();
  chooseNobody();
  // The story shows what was done, but not what was taken away.
  const words = [...(/^(undo|redo)$/.test(command.type) ? outcome.text.slice(0, 3) : []), ...outcome.warnings];
  toast(words.join("\n"));
  if (outcome.events.some(({ type }) => type === "rolled")) showRoll(outcome.seq);
}

const BUTTONS = {
  do: (text, { dataset }) => perform({ ...JSON.parse(text), ...(dataset.chosen && { [dataset.chosen]: chosen() }) }, seq()),
  form: (text) => dialog.openForm({ ...JSON.parse(text), chosen: chosen() }),
  open: dialog.openPart,
  close: dialog.close,
  retry: (text, button) => dialog.retryWith(JSON.parse(text), button.form),
  download: (_, link) => download(link.href),
  receipts: (what) => receipts[what](),
  copy: (text, button) => toast(copy(text, button) ? "The link is copied." : text),
  async post(path, { dataset }) {
    if (dataset.confirm && !confirm(dataset.confirm)) return;
    await json(path, JSON.parse(dataset.body ?? "{}"));
    showTab();
  },
  load(source, button) {
    const part = button.closest("[data-src]");
    part.dataset.src = source;
    return load(part);
  },
  fill(id, button) {
    const input = document.getElementById(id);
    input.value = button.value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },
  choose(which, button) {
    if (which === "none") return chooseNobody();
    // The fallen take no orders in a fight, but can be treated or retired after it.
    const boxes = all("[type=checkbox]", button.closest(".side, .field")).filter((box) => !box.closest(".out")?.querySelector(".strike"));
    const every = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !every;
    boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  },
};

// Does a thing unless it is being done, and shows a refusal.
async function once(element, work, refused = (refusal) => toast(told(refusal), "refused")) {
  if (busy.has(element)) return;
  busy.add(element);
  element.classList.add("busy");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused(error);
  } finally {
    busy.delete(element);
    element.classList.remove("busy");
  }
}

// The second tap may land on whatever the first has put under the finger, so it goes by place.
function isDoubleTap(event) {
  const near = event.detail
    ? Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS
    : event.target === lastTap.target;
  return near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
}

function clicked(event) {
  if (isDoubleTap(event)) return event.preventDefault();
  const { target } = event;
  if (target.closest("[data-do], [data-form], [data-open], [data-post], form button:not([type])")) lastTap = event;
  // Outside the dialog. A form stays, or a slip of the thumb would lose what is typed in it.
  if (target.matches("dialog") && !one("form", target)) return dialog.close();
  if (target.closest("#toast")) return toast("");
  const number = target.closest(".narrator fudge-journal a.number");
  if (number) return dialog.openPart(`pages/entry?seq=${number.hash.split("-")[1]}`);
  const button = target.closest("button, a");
  const name = Object.keys(BUTTONS).find((name) => button && name in button.dataset);
  if (!name) return;
  event.preventDefault();
  once(button, () => BUTTONS[name](button.dataset[name], button));
}

function submitted(event) {
  const form = event.target;
  if (!form.matches("[data-command], [data-sheets]")) return;
  event.preventDefault();
  const inDialog = form.closest("dialog");
  async function work() {
    const empty = missing(form);
    if (empty) throw new Refusal({ message: `${one(".caption", empty).textContent}:`, hint: "choose at least one." });
    await perform(await dialog.commandOf(form), form.dataset.seen ?? seq());
    if (form.id === "note") {
      form.reset();
      note.set(null);
    }
  }
  function refused(refusal) {
    if (refusal.code === "conflict") form.dataset.seen = seq();
    dialog.showRefusal(form, refusal);
  }
  once(form, work, inDialog ? refused : undefined);
}

function typed({ target }) {
  if (target.matches(".choose")) return showChosen();
  if (!target.form) return;
  if (target.form.id === "note") note.set(all("input", target.form).map(({ value, checked }) => ({ value, checked })));
  growPairs(target);
  // If the form can't be drawn again, sending it will say why.
  dialog.edited(target.form, target).catch(() => {});
}

// Call this once the first screen is there.
export function listen() {
  document.addEventListener("click", clicked);
  document.addEventListener("submit", submitted);
  document.addEventListener("input", typed);
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    if (event.key === "Escape" && !one("dialog").open) chooseNobody();
  });
  all("#note input").forEach((input, at) => Object.assign(input, note.get()?.[at]));
  once(document.body, dialog.restoreDraft);
}
