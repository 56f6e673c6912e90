// The page is whole without this script, which only chooses what to show of it.
"use strict";

// Set before the body is read, so that a long campaign is never laid out all at once.
document.documentElement.classList.add("paged");

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Remembered, because searching hundreds of fights for it would slow every step.
const shown = { part: null, fight: null, step: null };

function showOnly(kind, element) {
  shown[kind]?.classList.remove("shown");
  shown[kind] = element;
  element.classList.add("shown");
}

function showPart(part) {
  showOnly("part", part);
  for (const link of document.querySelector("nav").children) {
    link.ariaCurrent = link.hash === `#${part.id}` ? "page" : null;
  }
}

function fillPicker(fights) {
  let group, episode;
  for (const fight of fights) {
    if (fight.dataset.episode !== episode) {
      episode = fight.dataset.episode;
      group = byId("picker").appendChild(document.createElement("optgroup"));
      group.label = byId(`episode-${episode}`)?.querySelector("h3").textContent ?? "";
    }
    group.append(new Option(fight.querySelector("h3").textContent, fight.id));
  }
}

// Wires up the controls, and returns the function that shows a step.
function startReplay(fights) {
  const [picker, slider, back, next] = ["picker", "slider", "back", "next"].map(byId);
  const everyStep = all(".step");
  const titleOf = (step) => step.querySelector("h4").textContent;
  let at = 0;

  function show(step) {
    const fight = step.parentElement;
    const steps = all(".step", fight);
    at = everyStep.indexOf(step);
    showOnly("fight", fight);
    showOnly("step", step);
    picker.value = fight.id;
    slider.max = steps.length - 1;
    slider.value = steps.indexOf(step);
    slider.ariaValueText = byId("position").textContent = titleOf(step);
    // Not `disabled`, which would take the keyboard's focus away.
    back.ariaDisabled = String(at === 0);
    next.ariaDisabled = String(at === everyStep.length - 1);
    next.textContent = step === steps.at(-1) && everyStep[at + 1] ? "Next fight" : "Next";
  }

  function go(step) {
    if (!step) return;
    show(step);
    const outcome = all(".outcome p", step).map((line) => line.textContent);
    byId("spoken").textContent = [titleOf(step), ...outcome].join(". ");
    try {
      history.replaceState(null, "", `#${step.id}`);
    } catch {
      // Some viewers forbid it, and the address is only a convenience.
    }
  }

  fillPicker(fights);
  picker.addEventListener("change", () => go(byId(picker.value).querySelector(".step")));
  slider.addEventListener("input", () => go(all(".step", shown.fight)[slider.value]));
  back.addEventListener("click", () => go(everyStep[at - 1]));
  next.addEventListener("click", () => go(everyStep[at + 1]));
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const chord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!by || chord || event.target === slider || shown.part.id !== "fights") return;
    event.preventDefault();
    go(everyStep[at + by]);
  });

  // The latest evening is what the players have come for.
  const latest = fights.at(-1).dataset.episode;
  show(fights.find((fight) => fight.dataset.episode === latest).querySelector(".step"));
  return show;
}

document.addEventListener("DOMContentLoaded", () => {
  const fights = all(".fight");
  const showStep = fights.length ? startReplay(fights) : null;

  function followAddress() {
    const target = byId(location.hash.slice(1));
    const part = target?.closest(".part") ?? byId(fights.length ? "fights" : "journal");
    showPart(part);
    if (target?.matches(".step")) showStep(target);
    if (target?.matches(".fight")) showStep(target.querySelector(".step"));
    if (target?.matches(".episode")) {
      target.open = true;
      target.scrollIntoView();
    }
  }

  byId("opening").remove();
  addEventListener("hashchange", followAddress);
  followAddress();

  // A link from the journal is hidden by following it, so the focus needs somewhere to go.
  byId("journal").addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    addEventListener("hashchange", () => byId("next").focus(), { once: true });
  });
});
