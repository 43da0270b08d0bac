// A solution's hints, one at a time.
import { html, useState } from "../vendor/htm-preact.js";
import { phrases } from "../shared/language.js";

const words = phrases({
  title: ["Hints", "提示"],
  first: ["Show a hint", "看一条提示"],
  next: [(left) => `Next hint (${left} left)`, (left) => `下一条提示（还有 ${left} 条）`],
  done: ["That was the last hint.", "提示已全部给出。"],
  doubt: ["We are not sure of this way to solve it.", "这种解法没有把握，仅供参考。"],
});

export function Hints({ solution }) {
  return solution.parts.length > 0 && html`
    <section id="hints" class="card">
      <h2>${words.title}</h2>
      ${solution.status === "unsure" && html`<p class="faint">${words.doubt}</p>`}
      <${HintList} solution=${solution} />
    </section>
  `;
}

export function HintList({ solution }) {
  const [shown, setShown] = useState(0);
  const hints = solution.parts.flatMap((part) => part.steps.map((step) => step.hint));
  const left = hints.length - shown;
  return html`
    <ol class="hints">${hints.slice(0, shown).map((hint) => html`<li>${hint}</li>`)}</ol>
    <div class="actions">
      <button class="quiet next-hint" disabled=${left === 0} onClick=${() => setShown(shown + 1)}>
        ${left === 0 ? words.done : shown === 0 ? words.first : words.next(left)}
      </button>
    </div>
  `;
}
