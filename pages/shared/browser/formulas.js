// Sets LaTeX with the KaTeX that Streamlit ships, whose style sheet and fonts the page already has.
import { katexFile } from "./served.js";

let loaded;

export async function setFormulas(root) {
  const boxes = root.querySelectorAll("[data-tex]");
  if (!boxes.length) return;
  const rehypeKatex = (await (loaded ??= import(katexFile))).default;
  for (const box of boxes) {
    if (box.tex === box.dataset.tex) continue;
    box.tex = box.dataset.tex;
    const className = [box.matches("div") ? "math-display" : "math-inline"];
    const tree = { type: "root", children: [{ type: "element", properties: { className }, children: [{ type: "text", value: box.tex }] }] };
    rehypeKatex()(tree, { message() {} });
    box.replaceChildren(...tree.children.map((node) => toDom(node, box.namespaceURI)));
  }
}

function toDom({ type, value, tagName, properties, children }, outerNamespace) {
  if (type === "text") return value;
  const element = document.createElementNS(properties.xmlns ?? outerNamespace, tagName);
  for (const [name, setting] of Object.entries(properties)) {
    element.setAttribute({ className: "class", ariaHidden: "aria-hidden" }[name] ?? name, [setting].flat().join(" "));
  }
  element.append(...children.map((child) => toDom(child, element.namespaceURI)));
  return element;
}
