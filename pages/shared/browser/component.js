// Shows the HTML that Python sends, and reports what the visitor does with it. No lesson logic lives here.
import { drawCharts, downloadChart } from "./charts.js";
import { setFormulas } from "./formulas.js";
import { keepingFocus, update } from "./patch.js";

await new Promise((onload) => {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("style.css", import.meta.url), onload }));
});

const PAUSE = 120; // ms of quiet after which the rest of the page catches up with the stage
const LIVE = new URL("../../live", import.meta.url).href.replace(/^http/, "ws");
const root = document.documentElement;
const progress = document.body.appendChild(Object.assign(document.createElement("div"), { className: "bl-progress" }));
let waiting = []; // edits not sent yet, as [name, part, text]
let inFlight = null; // one message at a time, so that a drag never builds a backlog
let restDue = null; // while the rest of the page is behind the stage, the ms to wait before it catches up
let timer, held, shownPath, wasOffline, isRejoining, socket, tellStreamlit;

export async function render({ data, parentElement, setTriggerValue }) {
  const html = new TextDecoder().decode(data);
  // Streamlit may hand over the same data again, which a live move has outdated.
  if (html !== parentElement.html) show(parentElement.firstChild ?? parentElement.appendChild(document.createElement("div")), parse(html)[0]);
  parentElement.html = html;
  const [toolbar, stage, footer] = ["path", "piece=stage", "link"].map((mark) => parentElement.querySelector(`[data-${mark}]`));
  if (toolbar) tellStreamlit = setTriggerValue;
  if (toolbar && toolbar.dataset.path !== shownPath) {
    // What was meant for the last page will never be answered.
    [shownPath, waiting, restDue] = [toolbar.dataset.path, [], null];
    next();
  }
  if (stage && !(socket?.readyState <= WebSocket.OPEN)) connect();
  if (inFlight && footer?.dataset.done === inFlight.id) next();
  else if (footer && isRejoining) sendAgain(); // what was done while the connection was down
  if (footer) isRejoining = false;
  await paint(parentElement);
}

const parse = (html) => [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
const paint = (element) => Promise.all([drawCharts(element), setFormulas(element)]);

function show(element, fresh) {
  keepingFocus(element, () => update(element, fresh, isBeingEdited));
  // On the root, because a :has() selector there would restyle the whole page at every move.
  const step = document.querySelector("[data-step]")?.dataset.step;
  if (!step) delete root.dataset.lecture;
  else if (root.dataset.lecture !== step) root.dataset.lecture = step;
  const link = element.querySelector("[data-link]")?.dataset.link;
  const isStillHere = !wasOffline && location.pathname.endsWith(`/${document.querySelector("[data-path]")?.dataset.path}`);
  if (link && isStillHere && location.search !== `?${link}`) history.replaceState(history.state, "", `?${link}`);
}

function connect() {
  const asked = [];
  socket = Object.assign(new WebSocket(LIVE), { asked });
  socket.onmessage = ({ data }) => {
    if (asked.shift() !== inFlight) return;
    if (!data) return transmit("rest", { isLive: false }); // the page has gained some of Streamlit's widgets
    const pieces = parse(data).map((fresh) => [document.querySelector(`[data-piece=${fresh.dataset.piece}]`), fresh]);
    for (const [piece, fresh] of pieces) if (piece) show(piece, fresh);
    next(); // Python can work on the next move while this one is being drawn.
    for (const [piece] of pieces) if (piece) paint(piece);
  };
  socket.onclose = () => asked.includes(inFlight) && sendAgain();
}

function isBeingEdited(input) {
  const typing = input.typing && (input === document.activeElement || input.form);
  return input === held || typing || waiting.some(([name]) => name === input.name);
}

function send(...edits) {
  const [last, first] = [waiting.at(-1), edits[0]];
  if (last?.input && last.input === first?.input) waiting.pop();
  waiting.push(...edits);
  if (inFlight) showProgress();
  else next();
}

function sendAgain() {
  waiting.unshift(...(inFlight?.edits ?? []));
  if (inFlight) restDue = 0;
  next();
}

function next() {
  clearTimeout(timer);
  inFlight = null;
  if (waiting.length) transmit(waiting.every((edit) => edit.isDrag) ? "drag" : "click");
  else if (restDue !== null && !held) timer = setTimeout(transmit, restDue, "rest");
  showProgress();
}

function showProgress() {
  progress.classList.toggle("bl-busy", !held && (inFlight !== null || restDue !== null));
}

// Our own socket redraws the stage after a "drag" or "click", and then the "rest". Streamlit redraws both at once.
function transmit(kind, { isLive = socket?.readyState === WebSocket.OPEN } = {}) {
  clearTimeout(timer);
  const [id, edits, screen] = [Math.random().toString(36).slice(2), waiting, document.querySelector("[data-screen]")?.dataset.screen];
  [inFlight, waiting, restDue] = [{ id, edits }, [], null];
  if (isLive && (kind === "drag" || document.querySelector(`[data-plain="${screen}"]`))) {
    restDue = { drag: PAUSE, click: 0, rest: null }[kind];
    socket.asked.push(inFlight);
    socket.send(JSON.stringify({ screen, kind, edits }));
  } else tellStreamlit("message", { id, edits });
  timer = setTimeout(next, 30_000); // in case the answer is lost
}

function editOf(input) {
  const isDrag = "live" in input.dataset && input.closest("[data-piece=stage]");
  return Object.assign([input.name, input.dataset.part ?? "", input.value], { input, isDrag });
}

function followAddressBar() {
  dispatchEvent(new PopStateEvent("popstate"));
}

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(`.bl :is(${selector})`);
    if (element) handle(element, event);
  });
}

on("pointerdown", "[type=range]", (slider) => (held = Object.assign(slider, { unsent: "blank" in slider.dataset })));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    const released = held;
    held = null;
    if (released) send(...(released.unsent ? [editOf(released)] : []));
  });
}
on("input", "[type=range]", (slider) => {
  slider.unsent = slider === held && !("live" in slider.dataset);
  if (!slider.unsent) send(editOf(slider));
});
on("input", "[type=text], textarea", (box) => {
  box.typing = true;
  if ("live" in box.dataset) send(editOf(box));
});
on("change", "[type=text], textarea, select", (box) => {
  if (box.form) return;
  box.typing = false;
  if (!("live" in box.dataset)) send(editOf(box));
});
on("submit", "form", (form, event) => {
  event.preventDefault();
  const boxes = [...form.querySelectorAll("[name]")];
  for (const box of boxes) box.typing = false;
  send(...boxes.map(editOf));
});
on("click", "[data-edits]", (button) => {
  send(...JSON.parse(button.dataset.edits));
  if ("toTop" in button.dataset) document.querySelector(".bl-toolbar").scrollIntoView({ block: "end" });
});
on("click", ".bl-download", (button) => downloadChart(button.parentElement));
on("click", ".bl-copy", (button) => {
  getSelection().selectAllChildren(button.previousSibling);
  document.execCommand("copy"); // navigator.clipboard is missing on a plain http address, such as a lecturer shares
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
on("click", "a[data-page]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  followAddressBar();
  document.querySelector(".bl-toolbar").scrollIntoView({ block: "end", behavior: "instant" });
});

// The server may have forgotten a visitor who was away, so the page is opened afresh from its link.
setInterval(() => {
  const isOnline = document.querySelector(".stApp").dataset.testConnectionState === "CONNECTED";
  if (!isOnline) socket?.close();
  if (isOnline && wasOffline) {
    isRejoining = true;
    followAddressBar();
  }
  wasOffline = !isOnline;
}, 300);

// A poll's count of guesses changes without the lecturer doing anything.
setInterval(() => !inFlight && !held && document.querySelector("[data-refresh]") && transmit("click"), 1000);

// Clickers send the page keys or the arrows. The arrows stay with a slider or box that is using them.
const TURNS = { PageDown: "forward", ArrowRight: "forward", ArrowDown: "forward", " ": "forward", PageUp: "back", ArrowLeft: "back", ArrowUp: "back" };
addEventListener("keydown", (event) => {
  if (!TURNS[event.key] || event.altKey || event.metaKey || !root.dataset.lecture) return;
  const owners = event.key === " " ? "input:not([type=range]), textarea, select, button" : "input, textarea, select";
  if (!event.key.startsWith("Page") && event.target.matches(owners)) return;
  event.preventDefault();
  send(["turn", "", TURNS[event.key]]);
});
on("pointerup", "[type=range], button", (control) => root.dataset.lecture && control.blur());
