// Makes the page's elements match newly sent ones in place, so that focus, drags and charts carry on.

function patch(parent, wanted, isBeingEdited) {
  let old = parent.firstChild;
  for (const fresh of [...wanted.childNodes]) {
    let match = old;
    while (fresh.dataset?.key && match && !alike(match, fresh)) match = match.nextSibling;
    if (!match || !alike(match, fresh)) {
      parent.insertBefore(fresh, old);
      continue;
    }
    while (old !== match) old = remove(old);
    update(match, fresh, isBeingEdited);
    old = match.nextSibling;
  }
  while (old) old = remove(old);
}

const alike = (old, fresh) =>
  old.nodeName === fresh.nodeName && old.type === fresh.type && old.name === fresh.name && old.dataset?.key === fresh.dataset?.key &&
  !old.dataset?.tex === !fresh.dataset?.tex;

function remove(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

export function update(old, fresh, isBeingEdited) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.dataset.key === "plot") return; // Plotly owns it
  const hasValue = old.matches("input, textarea, select");
  const value = hasValue && (isBeingEdited(old) ? old.value : fresh.value);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.dataset.tex) patch(old, fresh, isBeingEdited); // KaTeX owns a formula's insides
  if (hasValue && old.value !== value) old.value = value;
}

// If `change` removes or disables the control that the keyboard is on, the focus moves to its nearest neighbour.
export function keepingFocus(root, change) {
  const focused = root.querySelector(":focus-visible");
  const around = [];
  for (let box = focused; box && box !== root; box = box.parentElement) around.push(box);
  change();
  if (!focused || (focused.isConnected && !focused.disabled)) return;
  const neighbours = around.map((box) => box.isConnected && box.querySelector("button:enabled, input"));
  neighbours.find(Boolean)?.focus({ preventScroll: true });
}
