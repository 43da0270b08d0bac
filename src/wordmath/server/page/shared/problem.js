// A problem and its answer, as both the solving and the review show them.
import { html } from "../vendor/htm-preact.js";
import { phrases } from "./language.js";

export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "^": "^" };
const PICTURE = "\uFFFC";

const words = phrases({
  unused: ["not used", "未用到"],
  picture: ["[picture]", "［图］"],
  remainder: [", remainder ", "，余 "],
});

export const typeset = (expression) => expression.replace(/ ([-*/]) /g, (_, sign) => ` ${SIGNS[sign]} `);
export const percent = (share) => `${Math.floor(100 * share)}%`;

export function partAnswer({ answer_text, unit, remainder }) {
  const leftOver = remainder === null ? "" : words.remainder + remainder;
  return `${answer_text} ${unit ?? ""}`.trim() + leftOver;
}

export const isPlain = ({ parts, choice, truth }) => parts.length === 1 && choice === null && truth === null;
export const wholeAnswer = (solution) => (isPlain(solution) ? partAnswer(solution.parts[0]) : solution.answer_text);

// The text, with the numbers that were found in it marked.
export function MarkedText({ text, quantities, id }) {
  const characters = Array.from(text); // spans count code points, not UTF-16 units
  const between = (start, end) => characters.slice(start, end).join("").replaceAll(PICTURE, words.picture);
  const pieces = [];
  let position = 0;
  for (const { start, end, used, value } of [...quantities].sort((a, b) => a.start - b.start)) {
    if (start < position || start === end) continue;
    const looks = used ? { title: value } : { title: `${value}, ${words.unused}`, class: "unused" };
    pieces.push(between(position, start), html`<mark ...${looks}>${between(start, end)}</mark>`);
    position = end;
  }
  return html`<p id=${id} class="problem">${pieces}${between(position)}</p>`;
}

// With `sources`, each step also shows the words that its numbers came from.
export function Steps({ part, sources = false }) {
  const quoted = (step) => (sources ? step.operands.filter((operand) => operand.words) : []);
  return html`
    ${part.equations.map((equation) => html`<p class="equation">${equation}</p>`)}
    <ol class="steps">
      ${part.steps.map((step) => html`
        <li>
          <span>${step.text}</span>
          ${quoted(step).map((operand) => html`<small>${operand.text}: ${operand.words}</small>`)}
        </li>
      `)}
    </ol>
  `;
}
