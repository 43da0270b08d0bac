// Drawing one solution. Text only ever goes in as text nodes.
import { message, phrase } from "./words.js";

const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "^": "^" };
const LEVEL = 58;

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const typeset = (expression) => expression.replace(/ ([-*/]) /g, (_, sign) => ` ${SIGNS[sign]} `);
const percent = (share) => `${Math.floor(100 * share)}%`;

export function showSolution(text, solution) {
  const { status, tree, alternatives } = solution;
  $("solution").hidden = false;
  $("solution").dataset.status = status;
  $("marked").replaceChildren(...marked(text, solution.quantities));
  $("status").textContent = phrase(status);
  $("working").hidden = $("answer").hidden = !tree;
  $("reason").hidden = status === "solved";
  $("reason").textContent = (tree ? phrase("doubt") : "") + message(solution.reason ?? "");
  if (!tree) return;
  const left = solution.remainder ? message(` remainder ${solution.steps.at(-1).text.split(" remainder ")[1] ?? 0}`) : "";
  const answer = `${solution.answer_text} ${solution.unit ?? ""}`.trim() + left;
  $("answer").textContent = status === "unsure" ? `${answer} ?` : answer;
  $("expression").textContent = typeset(solution.expression);
  $("steps").replaceChildren(...solution.steps.map(step));
  $("meter").value = solution.confidence;
  $("confidence").textContent = percent(solution.confidence);
  $("others").hidden = !alternatives.length;
  $("alternatives").replaceChildren(...alternatives.map((other) =>
    element("li", {}, `${typeset(other.expression)} = ${other.answer_text} `, element("small", {}, percent(other.confidence)))));
  $("tree").replaceChildren(drawn(tree, typeset(solution.expression)));
}

function* marked(text, quantities) {
  const characters = Array.from(text); // spans count code points, not UTF-16 units
  let position = 0;
  for (const { start, end, used, value } of quantities) {
    yield characters.slice(position, start).join("");
    const looks = used ? { title: value } : { title: `${value}, ${phrase("unused")}`, className: "unused" };
    yield element("mark", looks, characters.slice(start, end).join(""));
    position = end;
  }
  yield characters.slice(position).join("");
}

function step({ text, operands }) {
  const sources = operands.filter(({ words }) => words).map((o) => element("small", {}, `${o.text}: ${o.words}`));
  return element("li", {}, element("span", {}, typeset(message(text))), ...sources);
}

function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

// Leaves stand side by side, and each operator above the middle of its two operands.
function drawn(tree, label) {
  const lines = [], nodes = [];
  let width = 0, height = 0;

  function place({ text, operator, operands }, y) {
    height = Math.max(height, y + 20);
    if (!operator) {
      const size = Math.max(40, 9 * text.length + 18), x = width + 8 + size / 2;
      width += size + 16;
      nodes.push(shape("rect", { x: x - size / 2, y: y - 15, width: size, height: 30, rx: 6 }), shape("text", { x, y }, text));
      return x;
    }
    const below = operands.map((side) => place(side, y + LEVEL)), x = (below[0] + below[1]) / 2;
    lines.push(...below.map((x2) => shape("line", { x1: x, y1: y, x2, y2: y + LEVEL })));
    nodes.push(shape("circle", { cx: x, cy: y, r: 16 }), shape("text", { x, y, class: "sign" }, SIGNS[operator]));
    return x;
  }

  place(tree, 20);
  const svg = shape("svg", { width, height, role: "img", "aria-label": label });
  svg.append(...lines, ...nodes);
  return svg;
}
