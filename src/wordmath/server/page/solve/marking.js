// A box for a pupil's working, and its marks.
import { html, useState } from "../vendor/htm-preact.js";
import { request } from "../shared/api.js";
import { phrases } from "../shared/language.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { useTask } from "../shared/task.js";
import { ExpectedBox, expectedIn } from "./expected.js";

const words = phrases({
  title: ["Mark a working", "批改解题过程"],
  label: ["Your working, a step a line", "解题过程，每步一行"],
  placeholder: ["8 × 6 = 48\nThere are 48 pens.", "8×6=48（支）\n答：一共48支。"],
  mark: ["Mark", "批改"],
  marking: ["Marking…", "正在批改……"],
  right: ["Right", "对"],
  wrong: ["Wrong", "错"],
  unsure: ["Unsure", "不确定"],
  slip: ["Slip", "出错"],
  follows: ["Follows from it", "沿用了前面的错"],
  off_track: ["Off track", "思路不对"],
  unread: ["Not read", "未批改"],
});

export function Marking({ text, solution }) {
  return solution.reason_code !== "empty" && html`
    <section id="marking" class="card">
      <h2>${words.title}</h2>
      <${MarkingForm} text=${text} solution=${solution} />
    </section>
  `;
}

// `known` is the key, where the page has one.
export function MarkingForm({ text, solution, known }) {
  const [marks, setMarks] = useState(null);
  const task = useTask();

  function submit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    const json = { text, work: form.elements.work.value, expected: known ?? expectedIn(form) };
    setMarks(null);
    task.start(async (signal) => setMarks(await request("POST", "v1/mark", { json, signal })));
  }

  function submitOnCtrlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  }

  return html`
    <form onSubmit=${submit} onKeyDown=${submitOnCtrlEnter}>
      <label>
        <span class="faint">${words.label}</span>
        <textarea name="work" rows="4" placeholder=${words.placeholder} />
      </label>
      <${ExpectedBox} solution=${solution} />
      <div class="actions">
        <button class="mark">${words.mark}</button>
        ${task.isBusy && html`<${Waiting}>${words.marking}<//>`}
      </div>
      <${ErrorMessage} error=${task.error} />
    </form>
    ${marks && html`<${Marks} ...${marks} />`}
  `;
}

function Marks({ verdict, message, lines }) {
  return html`
    <div class="marks" data-verdict=${verdict}>
      <ol>
        ${lines.map((line) => html`
          <li><span class="line">${line.text}</span> <span class="badge ${line.verdict}">${words[line.verdict]}</span></li>
        `)}
      </ol>
      <p class="outcome"><span class="badge ${verdict}">${words[verdict]}</span> <span class="message">${message}</span></p>
    </div>
  `;
}
