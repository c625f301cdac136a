// The list of traces, and the keys and buttons.

const FRAMES_PER_SECOND = 60;
const page = JSON.parse(byId("data").textContent);
let chosen = 0;
let viewer = null;
let playing = 0;  // the pending animation frame, if any

function pause() {
  cancelAnimationFrame(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (playing) return pause();
  const [began, from] = [performance.now(), viewer.row === viewer.last ? 0 : viewer.row];
  const advance = () => {
    viewer.seek(from + Math.floor((performance.now() - began) * FRAMES_PER_SECOND / 1000));
    if (viewer.row === viewer.last) pause();
    else playing = requestAnimationFrame(advance);
  };
  byId("play").textContent = "Pause";
  advance();
}

function goTo(row) {
  pause();
  viewer.seek(row);
}

function zoomBy(factor) {
  viewer.zoom = clamp(viewer.zoom * factor, 1 / 8, 8);
  viewer.draw();
}

function choose(index) {
  const entry = page.entries[index];
  if (!entry) return;
  pause();
  chosen = index;
  [...byId("entries").children].forEach((button, n) => button.ariaCurrent = n === index ? "true" : null);
  Object.assign(byId("label"), {textContent: entry.label, className: entry.tone});
  byId("name").textContent = entry.name;
  byId("summary").textContent = entry.summary.replace(/^(differs|match,|not judged:) /, "");
  const left = entry.drawing || ["trouble", "skipped", "left out"].includes(entry.label) ? [] : ["Not drawn here: give this trace alone to see it."];
  byId("hints").replaceChildren(...(entry.drawing?.hints ?? left).map((hint) => element("li", {}, hint)));
  byId("viewer").hidden = !entry.drawing;
  viewer = entry.drawing && new Viewer(entry.drawing);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button:focus-visible")) return;
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    n: () => choose(chosen + 1),
    p: () => choose(chosen - 1),
    ...viewer && {
      arrowleft: () => goTo(viewer.row - stride),
      arrowright: () => goTo(viewer.row + stride),
      home: () => goTo(0),
      end: () => goTo(viewer.last),
      f: () => goTo(viewer.drawing.first?.row ?? viewer.row),
      " ": playOrPause,
      "+": () => zoomBy(1.5),
      "=": () => zoomBy(1.5),
      "-": () => zoomBy(1 / 1.5),
    },
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

document.title = `hbx ${page.entries.length === 1 ? page.entries[0].name : page.title}`;
byId("title").textContent = page.title;
byId("facts").append(...page.facts.map(([name, text]) => element(
    "div", {className: "card"}, element("dt", {}, name), element("dd", {}, text))));
byId("entries").hidden = page.entries.length < 2;
byId("entries").append(...page.entries.map((entry, index) => element(
    "button", {className: entry.tone, onclick: () => choose(index)},
    element("span", {}, entry.name), element("small", {}, entry.label))));
if (page.unlisted > 0) byId("entries").append(element("p", {}, `and ${page.unlisted} more`));
if (page.entries.length === 0) byId("name").textContent = "No findings";

addEventListener("keydown", onKey);
addEventListener("resize", () => viewer?.draw());
byId("play").onclick = playOrPause;
byId("to-first").onclick = () => goTo(viewer.drawing.first.row);
byId("scrubber").oninput = (event) => goTo(event.target.valueAsNumber);
byId("overview").onpointerdown = byId("overview").onpointermove = (event) => {
  if (event.buttons !== 1) return;
  pause();
  viewer.seekNear(event.offsetX, event.offsetY);
};
choose(0);
