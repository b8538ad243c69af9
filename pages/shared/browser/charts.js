// Draws each figure's Plotly spec in place, in the page's theme and at the page's size of type.
import { dark } from "./served.js";

const NARROWEST = 460; // charts are laid out for at least this many pixels, and scaled down below it
const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, typesetMath: false };
const watched = new Set();

const loaded = import("./plotly.js");
const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => draw(target)));
const scrolledTo = new IntersectionObserver((entries) => entries.forEach(({ target }) => draw(target)));

export async function drawCharts(root) {
  await loaded;
  for (const figure of watched) if (!figure.isConnected) forget(figure);
  for (const figure of root.querySelectorAll(".bl-figure")) {
    if (!watched.has(figure)) watch(figure);
    // A chart that is out of sight waits for a pause, so that it does not slow the one being watched.
    clearTimeout(figure.later);
    if (figure.getBoundingClientRect().top < innerHeight) draw(figure);
    else figure.later = setTimeout(() => draw(figure), 1500);
  }
}

export function downloadChart(figure) {
  Plotly.downloadImage(figure.plot, { format: "png", scale: 2, filename: location.pathname.split("/").pop() || "chart" });
}

function watch(figure) {
  watched.add(figure);
  figure.plot = figure.querySelector(".bl-plot");
  resized.observe(figure);
  scrolledTo.observe(figure);
}

function forget(figure) {
  watched.delete(figure);
  resized.unobserve(figure);
  scrolledTo.unobserve(figure);
  Plotly.purge(figure.plot);
}

function draw(figure) {
  if (!figure.isConnected || !figure.clientWidth) return;
  const isDark = getComputedStyle(figure).colorScheme === "dark";
  const typeSize = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const zoom = Math.min(typeSize, figure.clientWidth / NARROWEST);
  const size = { width: figure.clientWidth / zoom, height: figure.clientHeight / zoom };
  const json = figure.querySelector("script").textContent;
  const drawn = [isDark, zoom, size.width, size.height, json].join();
  if (drawn === figure.drawn) return;
  figure.drawn = drawn;
  const { data, layout } = JSON.parse(isDark ? darkened(json) : json);
  figure.plot.style.transform = `scale(${zoom})`;
  // Plotly.react makes no room for a legend that the last chart lacked.
  const plot = figure.plot.layout?.showlegend === layout.showlegend ? Plotly.react : Plotly.newPlot;
  plot(figure.plot, data, { ...layout, ...size }, { ...CONFIG, staticPlot: !layout.hovermode });
}

function darkened(json) {
  return json.replace(/"(rgba?\()(\d+,\d+,\d+)/g, (whole, start, rgb) => `"${start}${dark[`rgb(${rgb})`]?.slice(4, -1) ?? rgb}`);
}
