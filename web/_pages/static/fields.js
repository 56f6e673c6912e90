// Reads a form back into a command, by the shape of each field.
import { all, one } from "./screen.js";

// What is no number goes as it is, for the server to say so.
const number = (text) => (Number.isNaN(Number(text)) ? text : Number(text));

function parsed(text, shape) {
  if (shape === "flag") return text === "true";
  if (shape === "int" || shape === "float") return number(text);
  // A second throw, for a critical test, comes after a slash.
  if (shape === "list" && text.includes("/")) return text.split("/").map((part) => part.trim());
  return text;
}

function readMapping(field, command) {
  const mapping = {};
  for (const pair of field.matches(".pair") ? [field] : all(".pair", field)) {
    const [key, value] = [one(".key", pair), one(".value", pair).value.trim()];
    if (pair.dataset.was && !value) (command.drop ??= []).push(key.value);
    else if (value && value !== pair.dataset.was && (key.value.trim() || key.type === "hidden")) {
      mapping[key.value.trim()] = parsed(value, field.dataset.values);
    }
  }
  return Object.keys(mapping).length ? mapping : undefined;
}

// An edit adds the lines that it names, and takes off those in `drop`.
function newLines(lines, before, command) {
  for (const line of before) if (!lines.includes(line)) (command.drop ??= []).push(line);
  const added = lines.filter((line) => !before.includes(line));
  return added.length ? added : undefined;
}

function read(field, command) {
  const { shape, values, was } = field.dataset;
  if (shape === "mapping") return readMapping(field, command);
  const inputs = all("input, select, textarea", field).filter((input) => input.checked || !/radio|checkbox/.test(input.type));
  const texts = inputs.flatMap(({ value }) => (shape === "list" ? value.split("\n") : value));
  const filled = texts.map((text) => text.trim()).filter(Boolean);
  if (shape === "list" && was) return newLines(filled, JSON.parse(was), command);
  if (!filled.length) return was && JSON.parse(was) ? "" : undefined;
  const value = shape === "list" ? filled.map((text) => parsed(text, values)) : parsed(filled[0], shape);
  return JSON.stringify(value) === was ? undefined : value;
}

// The fields that have been filled in.
export function filledIn(form) {
  const given = {};
  for (const field of all("[data-field]", form)) {
    const value = read(field, given);
    if (value !== undefined) given[field.dataset.field] = value;
  }
  return given;
}

// The first field that must be filled in and is not.
export function missing(form) {
  const given = filledIn(form);
  return all("[data-required]", form).find((field) => !(field.dataset.field in given));
}

// There is always an empty row to write the next trait in.
export function growPairs(input) {
  const pair = input.closest(".pairs > .pair:last-child");
  if (!pair || !one(".key", pair).value) return;
  const blank = pair.cloneNode(true);
  for (const field of all("input", blank)) field.value = "";
  pair.after(blank);
}
