// The one stream of a tab. It is closed while the tab is hidden, since a browser allows only six,
// and opened again whenever it may have died, since a phone kills it without a word.
import { address, request } from "./server.js";

const SILENCE_MS = 25_000;
const RETRY_MS = 1500;

// `heard` has a function for each of the server's events, and `online(yes)`.
export function openLine(heard) {
  let source, timer, ended;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function end() {
    ended = true;
    close();
    heard.online(true);
    heard.revoked();
  }

  function lost() {
    close();
    heard.online(false);
    timer = setTimeout(open, RETRY_MS);
    // A stream can't tell a withdrawn link from a server that is down.
    request("api/seat").catch(({ code }) => code === "no-seat" && end());
  }

  function watch() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function open() {
    close();
    if (ended || document.hidden) return;
    source = new EventSource(address("pages/line"));
    source.addEventListener("error", lost);
    source.addEventListener("revoked", end);
    for (const name of ["screen", "connected", "trouble", "heartbeat"]) {
      source.addEventListener(name, ({ data }) => {
        watch();
        heard.online(true);
        heard[name]?.(data);
      });
    }
    watch();
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", lost);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
