// An expression as a tree: drawn from the top down where that fits, and else as an outline.
import { html, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { SIGNS } from "../shared/problem.js";

const LEVEL = 56;
const MAX_INDENT = 22;

export function Tree({ tree, label }) {
  const frame = useRef();
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const measure = () => setRoom(frame.current.clientWidth);
    measure();
    window.addEventListener("resize", measure);
    return () => window.removeEventListener("resize", measure);
  }, []);
  const { width, height, shapes } = drawing(tree);
  const indent = Math.min(MAX_INDENT, room / 2 / depth(tree));
  return html`
    <div ref=${frame} class="tree" role="img" aria-label=${label}>
      ${width <= room
        ? html`<svg width=${width} height=${height}>${shapes}</svg>`
        : html`<ul style=${{ "--indent": `${indent}px` }}><${Outline} node=${tree} /></ul>`}
    </div>
  `;
}

const depth = (node) => 1 + Math.max(0, ...node.operands.map(depth));

function Outline({ node: { text, operator, operands } }) {
  if (!operator) return html`<li><span class="leaf">${text}</span></li>`;
  return html`
    <li>
      <span class="sign">${SIGNS[operator]}</span> <small>= ${text}</small>
      <ul>${operands.map((operand) => html`<${Outline} node=${operand} />`)}</ul>
    </li>
  `;
}

// Leaves stand side by side, and each operator above the middle of its two operands.
function drawing(tree) {
  const lines = [];
  const nodes = [];
  let width = 0;

  function place({ text, operator, operands }, y) {
    if (!operator) {
      const size = Math.max(40, 10 * text.length + 16);
      const x = width + 6 + size / 2;
      width += size + 12;
      nodes.push(html`
        <rect x=${x - size / 2} y=${y - 15} width=${size} height="30" rx="6" />
        <text x=${x} y=${y}>${text}</text>
      `);
      return x;
    }
    const below = operands.map((operand) => place(operand, y + LEVEL));
    const x = (below[0] + below[1]) / 2;
    lines.push(...below.map((x2) => html`<line x1=${x} y1=${y} x2=${x2} y2=${y + LEVEL} />`));
    nodes.push(html`
      <circle cx=${x} cy=${y} r="16" />
      <text x=${x} y=${y} class="sign">${SIGNS[operator]}</text>
    `);
    return x;
  }

  place(tree, 20);
  return { width, height: 40 + LEVEL * (depth(tree) - 1), shapes: [...lines, ...nodes] };
}
