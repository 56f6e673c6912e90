// The dialog, which holds a part or a command's form. What is typed in a form survives a reload.
import { filledIn, missing } from "./fields.js";
import { morph } from "./morph.js";
import { all, load, one, told } from "./screen.js";
import { html, json, tabShelf } from "./server.js";

const PAUSE_MS = 250;
const dialog = one("dialog");
const content = one("#dialog");
const draft = tabShelf("draft");
let asked = null;
let changes = {};
let timer;
let latest = 0;
let forecasts = Promise.resolve();

const paragraph = (textContent, className = "") => Object.assign(document.createElement("p"), { textContent, className });

function begin() {
  delete content.dataset.src;
  content.replaceChildren();
  [asked, changes] = [null, {}];
  draft.set(null);
  clearTimeout(timer);
  latest += 1;
}

export function close() {
  begin();
  dialog.close();
}

dialog.addEventListener("close", () => dialog.open || begin());

export async function openPart(source) {
  begin();
  content.dataset.src = source;
  morph(content, '<p id="dialog-title" class="nothing">One moment…</p>');
  if (!dialog.open) dialog.showModal();
  await load(content);
}

export async function openForm(request) {
  const text = await html("pages/form", request);
  begin();
  asked = request;
  morph(content, text);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // A phone's keyboard would cover the buttons that may be all that is needed.
  const first = one(".form > .fields > :first-child > :is(input, textarea), .form > .fields > :first-child .pair .value", content);
  const needed = one("[data-forecast=needed]", content) !== null;
  one("footer > button", content).disabled = needed;
  (first && !first.value ? first : one(needed ? "[data-close]" : "footer > button", dialog)).focus({ preventScroll: true });
  forecast(one("form", content));
}

export async function restoreDraft() {
  const kept = draft.get();
  if (kept?.type) await openForm(kept);
  else if (kept) {
    await openPart("pages/import");
    one("textarea", content).value = kept.pasted;
    await edited(one("form", content));
  }
}

export async function commandOf(form) {
  if ("sheets" in form.dataset) return (await readSheets(form)).import;
  const command = { ...JSON.parse(form.dataset.command), ...filledIn(form) };
  const seq = Number(form.dataset.replaces);
  return { ...(seq ? { type: "amend", seq, replace: command } : command), ...(dialog.contains(form) && changes) };
}

// The way past a refusal stays part of the command from then on.
export function retryWith(change, form) {
  Object.assign(changes, change);
  if (form.dataset.forecast === "needed") forecast(form);
  else form.requestSubmit();
}

// A plugin's question writes nothing, so its answer is in no story.
export function showAnswer(lines) {
  one("#forecast", content).replaceChildren(...lines.map((line) => paragraph(line)));
}

export function showRefusal(form, refusal) {
  const ways = all("template", form).filter((way) => way.dataset.code === refusal?.code);
  one("#refusal", form).replaceChildren(...(refusal ? [told(refusal)] : []), ...ways.map((way) => way.content.cloneNode(true)));
}

export async function edited(form, input) {
  if (!dialog.contains(form)) return;
  showRefusal(form, null);
  latest += 1;
  if (form.dataset.forecast === "needed") one("footer > button", form).disabled = true;
  clearTimeout(timer);
  timer = setTimeout(() => forecast(form), PAUSE_MS);
  if (!asked) return draft.set({ pasted: form.elements.text.value });
  const now = (asked = { ...asked, chosen: [], given: filledIn(form) });
  draft.set(now);
  // Who is named decides which traits are suggested, and who has dice.
  if (!input.closest("[data-reshapes]")) return;
  const [text, seen] = [await html("pages/form", now), form.dataset.seen];
  if (asked === now) morph(content, text);
  form.dataset.seen = seen;
}

// Shows a roll's odds, or what a correction would do. That must be seen before it is done.
// A fight's odds are slow, so one is asked at a time, and none for a form that has moved on.
function forecast(form) {
  const mine = ++latest;
  if (form.dataset.forecast) forecasts = forecasts.then(() => mine === latest && foretell(form, mine));
}

async function foretell(form, mine) {
  const needed = form.dataset.forecast === "needed";
  let [text, notices, refusal] = ["", [], null];
  try {
    const reading = "sheets" in form.dataset && (await readSheets(form));
    const command = reading ? reading.import : await commandOf(form);
    if (!needed) delete command.dice;
    if (!missing(form)) text = await html("pages/forecast", command);
    if (reading) notices = [...reading.unread.map((line) => `Not understood: ${line}`), ...reading.warnings];
  } catch (error) {
    refusal = error;
  }
  if (mine !== latest) return;
  const box = one("#forecast", form);
  morph(box, text);
  box.prepend(...notices.map((line) => paragraph(line, "notice")));
  if (!needed) return;
  one("footer > button", form).disabled = !text;
  showRefusal(form, refusal?.code === "no-correction" ? null : refusal);
}

async function readSheets(form) {
  const { text, files, npc, template, update, keep_play: keep } = form.elements;
  const uploads = await Promise.all([...files.files].map(async (file) => ({ name: file.name, data: await base64(file) })));
  const pasted = text.value.trim() ? [{ name: "the pasted text", text: text.value }] : [];
  const how = { npc: npc.checked, update: update.checked || keep.checked, keep_play: keep.checked };
  const reading = await json("api/sheets", { files: [...pasted, ...uploads], ...how });
  if (template.checked) reading.import.template = true;
  return reading;
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = () => reject(new Error(`${file.name} can't be read.`));
    reader.readAsDataURL(file);
  });
}
