// One solution: its answer, and the working of each part.
import { html, useLayoutEffect, useRef } from "../vendor/htm-preact.js";
import { MarkedText, Steps, partAnswer, percent, typeset, wholeAnswer } from "../shared/problem.js";
import { reasonText } from "../shared/reasons.js";
import { Hints } from "./hints.js";
import { Marking } from "./marking.js";
import { Practice } from "./practice.js";
import { Tree } from "./tree.js";
import { words } from "./words.js";

// Further cards under a solution. Each is a component that gets `text`, `solution` and `onSolve`.
const PANELS = [Hints, Marking, Practice];

export function Solution(props) {
  const { text, solution } = props;
  const { status, parts } = solution;
  const card = useRef();
  useLayoutEffect(() => {
    card.current.scrollIntoView({ block: "nearest" });
  }, []);
  return html`
    <section id="solution" ref=${card} class="card" data-status=${status}>
      <${MarkedText} id="marked" text=${text} quantities=${solution.quantities} />
      <div class="outcome">
        ${parts.length > 0 && html`
          <strong id="answer">${wholeAnswer(solution)}${status === "unsure" && " ?"}</strong>
        `}
        <span id="status" class="badge ${status}">${words[status]}</span>
      </div>
      ${solution.answer_sentence && html`<p id="sentence">${solution.answer_sentence}</p>`}
      ${status !== "solved" && html`<p id="reason">${reason(solution)}</p>`}
      ${parts.map((part, index) => html`
        <div class="part">
          <${PartHeading} solution=${solution} part=${part} number=${index + 1} />
          <${Working} part=${part} />
        </div>
      `)}
    </section>
    ${PANELS.map((Panel) => html`<${Panel} ...${props} />`)}
  `;
}

function reason(solution) {
  if (solution.reason_code === "empty") return words.empty;
  return reasonText(solution) + (solution.status === "unsure" ? words.doubt : "");
}

// The value behind a letter or a yes or no, or else which of several parts this is.
function PartHeading({ solution, part, number }) {
  if (solution.parts.length > 1) {
    return html`
      <h3><span class="faint">${words.part(number)}</span> ${part.question}</h3>
      <p class="outcome">
        <strong>${partAnswer(part)}</strong>
        <span class="badge ${part.status}">${words[part.status]}</span>
      </p>
    `;
  }
  const isConcluded = solution.choice !== null || solution.truth !== null;
  return isConcluded && html`<p>${words.workedOut}<strong>${partAnswer(part)}</strong></p>`;
}

function Working({ part }) {
  const expression = typeset(part.expression);
  return html`
    <div class="working">
      <div>
        ${part.steps.length + part.equations.length > 0 && html`<h4>${words.steps}</h4>`}
        <${Steps} part=${part} sources />
        <h4>${words.confidence}</h4>
        <p><meter value=${part.confidence} aria-label=${words.confidence} /> ${percent(part.confidence)}</p>
        ${part.alternatives.length > 0 && html`
          <h4>${words.alternatives}</h4>
          <ul>
            ${part.alternatives.map((other) => html`
              <li>${typeset(other.expression)} = ${other.answer_text} <small>${percent(other.confidence)}</small></li>
            `)}
          </ul>
        `}
      </div>
      <div>
        <h4>${words.expression}</h4>
        <p class="expression">${expression}</p>
        <${Tree} tree=${part.tree} label=${expression} />
      </div>
    </div>
  `;
}
