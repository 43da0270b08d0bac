// More problems like the one that was solved, each with its answer hidden until it is asked for.
import { html, useRef, useState } from "../vendor/htm-preact.js";
import { request } from "../shared/api.js";
import { phrases } from "../shared/language.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { Steps, isPlain, wholeAnswer } from "../shared/problem.js";
import { useTask } from "../shared/task.js";
import { ExpectedBox, expectedIn } from "./expected.js";
import { HintList } from "./hints.js";
import { MarkingForm } from "./marking.js";

const words = phrases({
  title: ["Practice", "练习"],
  more: ["More like this", "出几道同类题"],
  others: ["Other numbers", "换一批"],
  making: ["Making problems…", "正在出题……"],
  work: ["Work on it", "做一做"],
  answer: ["Show the answer", "看答案"],
});

export function Practice({ text, solution }) {
  const [problems, setProblems] = useState([]);
  const seed = useRef(0);
  const task = useTask();

  function submit(event) {
    event.preventDefault();
    const json = { text, seed: seed.current++, expected: expectedIn(event.currentTarget) };
    setProblems([]);
    task.start(async (signal) => setProblems(await request("POST", "v1/practice", { json, signal })));
  }

  return solution.parts.length > 0 && html`
    <section id="practice" class="card">
      <h2>${words.title}</h2>
      <form onSubmit=${submit}>
        <${ExpectedBox} solution=${solution} />
        <div class="actions">
          <button id="more" class="quiet">${problems.length > 0 ? words.others : words.more}</button>
          ${task.isBusy && html`<${Waiting}>${words.making}<//>`}
        </div>
        <${ErrorMessage} error=${task.error} />
      </form>
      <ol class="exercises">
        ${problems.map((problem) => html`<${Exercise} key=${problem.text} problem=${problem} />`)}
      </ol>
    </section>
  `;
}

function Exercise({ problem }) {
  const known = isPlain(problem) ? problem.answer : problem.answer_text;
  return html`
    <li>
      <p class="problem">${problem.text}</p>
      <details class="attempt">
        <summary>${words.work}</summary>
        <${HintList} solution=${problem} />
        <${MarkingForm} text=${problem.text} solution=${problem} known=${known} />
      </details>
      <details class="key">
        <summary>${words.answer}</summary>
        <strong>${wholeAnswer(problem)}</strong>
        ${problem.parts.map((part) => html`<${Steps} part=${part} />`)}
      </details>
    </li>
  `;
}
