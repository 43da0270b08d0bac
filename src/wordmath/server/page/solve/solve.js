// The form that solves one problem.
import { html, useRef, useState } from "../vendor/htm-preact.js";
import { request } from "../shared/api.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { useTask } from "../shared/task.js";
import { Solution } from "./solution.js";
import { words } from "./words.js";

export function Solve() {
  const [shown, setShown] = useState(null);
  const box = useRef();
  const examplesShown = useRef(0);
  const task = useTask();

  function solve(text) {
    box.current.value = text;
    setShown(null);
    task.start(async (signal) => {
      const { solutions } = await request("POST", "v1/solve", { json: { problems: [text] }, signal });
      setShown({ text, solution: solutions[0] });
    });
  }

  function submit(event) {
    event.preventDefault();
    solve(box.current.value);
  }

  function submitOnCtrlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  }

  const solveExample = () => solve(words.examples[examplesShown.current++ % words.examples.length]);

  return html`
    <form id="solve-form" class="card" onSubmit=${submit}>
      <h2><label for="problem">${words.title}</label></h2>
      <textarea id="problem" ref=${box} rows="3" placeholder=${words.placeholder} onKeyDown=${submitOnCtrlEnter} />
      <div class="actions">
        <button id="solve">${words.solve}</button>
        <button id="example" type="button" class="quiet" onClick=${solveExample}>${words.example}</button>
        ${task.isBusy && html`<${Waiting}>${words.solving}<//>`}
      </div>
      <${ErrorMessage} id="solve-error" error=${task.error} />
    </form>
    <div aria-live="polite">${shown && html`<${Solution} ...${shown} onSolve=${solve} />`}</div>
  `;
}
