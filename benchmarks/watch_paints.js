// Notes when the main picture is painted with something new, and every frame in which it is missing.
(selector) => {
  const look = () => {
    const picture = document.querySelector(selector);
    const chart = picture?.matches(".js-plotly-plot, :has(figure)");
    return chart ? picture.querySelector(".cartesianlayer:has(.plot *, .overplot *)") : picture;
  };
  const watch = (window.watch = { paints: [], blank: 0, pressed: 0, released: 0 });
  let [last, changed] = [look()?.innerHTML, false];
  new MutationObserver(() => (changed = true)).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener("pointerdown", (event) => (watch.pressed = event.timeStamp), true);
  addEventListener("pointerup", (event) => (watch.released = event.timeStamp), true);
  const afterPaint = new MessageChannel();
  afterPaint.port1.onmessage = () => watch.paints.push(performance.now());
  const frame = () => {
    const picture = look();
    if (!picture) watch.blank += 1;
    else if (changed && last !== (last = picture.innerHTML)) afterPaint.port2.postMessage(null);
    changed = false;
    requestAnimationFrame(frame);
  };
  frame();
}
