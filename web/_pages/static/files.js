// Downloads, and the clipboard, which plain http leaves only the old way to reach.
import { request } from "./server.js";

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Fetched first, so that a refusal is shown and not saved as the file.
export async function download(path) {
  const response = await request(path);
  const [, name] = /filename\*?=(?:utf-8'')?"?([^";]+)/i.exec(response.headers.get("Content-Disposition"));
  save(await response.blob(), decodeURIComponent(name));
}

export function copy(text, button) {
  const field = Object.assign(document.createElement("input"), { value: text, className: "unseen" });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
