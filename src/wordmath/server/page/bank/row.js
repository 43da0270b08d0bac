// One row under review, and the ways to decide it.
import { html, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { MarkedText, Steps, typeset, wholeAnswer } from "../shared/problem.js";
import { whyText } from "./why.js";
import { words } from "./words.js";

// `cursor` is given to the current row alone. Deciding by keyboard moves on; by mouse it does not.
export function Row({ row, cursor, onEnter, onMove, onDecide }) {
  const [isTyping, setTyping] = useState(false);
  const item = useRef();
  useLayoutEffect(() => {
    if (!cursor?.takesFocus) return;
    item.current.focus({ preventScroll: true });
    item.current.scrollIntoView({ block: "nearest" });
  }, [cursor]);

  function decideAndMoveOn(key) {
    if (key === null) return;
    setTyping(false);
    onDecide(key);
    onMove(1);
  }

  function stopTyping() {
    setTyping(false);
    item.current.focus();
  }

  function undo() {
    onDecide(null);
    item.current.focus();
  }

  const shortcuts = {
    1: () => decideAndMoveOn(row.key),
    2: () => decideAndMoveOn(row.our_key),
    3: () => setTyping(true),
    0: undo,
    ArrowDown: () => onMove(1),
    ArrowUp: () => onMove(-1),
  };

  function onKeyDown(event) {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!cursor || !isPlain || event.target.matches("input") || !shortcuts[event.key]) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) shortcuts[event.key]();
  }

  const { solution, decision } = row;
  const isKept = decision === row.key;
  const isTaken = !isKept && decision !== null && decision === row.our_key;
  const isTyped = decision !== null && !isKept && !isTaken;
  return html`
    <li ref=${item} class="row ${solution.verdict}" tabindex=${cursor ? 0 : -1} aria-current=${Boolean(cursor)}
      data-decided=${decision !== null} onfocusin=${onEnter} onKeyDown=${onKeyDown}>
      <p class="place">
        <span class="badge ${solution.verdict}">${words[solution.verdict]}</span>
        <span class="faint">${placeOf(row)}</span>
      </p>
      <${MarkedText} text=${row.text} quantities=${solution.quantities} />
      <${Comparison} row=${row} />
      <p class="why">${whyText(row)}</p>
      <div class="actions">
        <${Option} class="keep" shortcut="1" isOn=${isKept} onClick=${() => onDecide(row.key)}>${words.keep}<//>
        <${Option} class="take" shortcut="2" isOn=${isTaken} disabled=${row.our_key === null}
          onClick=${() => onDecide(row.our_key)}>${words.take}<//>
        <${Option} class="type" shortcut="3" isOn=${isTyped} onClick=${() => setTyping(true)}>${words.type}<//>
        ${decision !== null && html`
          <p class="decision">
            <strong>${isKept ? words.kept : words.changedTo(decision)}</strong>
            <button class="link undo" onClick=${undo}>${words.undo}</button>
          </p>
        `}
      </div>
      ${isTyping && html`<${KeyForm} start=${isTyped ? decision : ""} onSave=${decideAndMoveOn} onCancel=${stopTyping} />`}
    </li>
  `;
}

// A row without an id of its own has its number in the bank, which would tell the user nothing.
function placeOf({ sheet, line, index, solution: { id } }) {
  const isOwn = String(id) !== String(index + 1);
  return [sheet, line && words.line(line), isOwn && words.number(id)].filter(Boolean).join(" · ");
}

function Comparison({ row: { key, decision, solution } }) {
  const isReplaced = decision !== null && decision !== key;
  return html`
    <dl class="comparison">
      <div>
        <dt>${words.yourKey}</dt>
        <dd class="key ${isReplaced ? "replaced" : ""}">${key || html`<small>${words.blank}</small>`}</dd>
      </div>
      <div>
        <dt>${words.ourAnswer}</dt>
        <dd class="ours">${solution.parts.length ? wholeAnswer(solution) : html`<small>${words.noAnswer}</small>`}</dd>
      </div>
      ${solution.parts.length > 0 && html`
        <div class="how">
          <dt>${words.working}</dt>
          ${solution.parts.map((part) => html`
            <dd>${part.steps.length ? html`<${Steps} part=${part} />` : typeset(part.expression)}</dd>
          `)}
        </div>
      `}
    </dl>
  `;
}

function Option({ class: name, shortcut, isOn, children, ...rest }) {
  return html`
    <button class="quiet ${name}" aria-pressed=${isOn} aria-keyshortcuts=${shortcut} ...${rest}>
      <kbd aria-hidden="true">${shortcut}</kbd>${children}
    </button>
  `;
}

function KeyForm({ start, onSave, onCancel }) {
  const box = useRef();
  useLayoutEffect(() => {
    box.current.value = start;
    box.current.focus();
  }, []);

  function submit(event) {
    event.preventDefault();
    onSave(box.current.value.trim() || null);
  }

  const cancelOnEscape = (event) => event.key === "Escape" && !event.isComposing && onCancel();
  return html`
    <form class="actions new-key" onSubmit=${submit} onKeyDown=${cancelOnEscape}>
      <input ref=${box} required maxlength="2000" autocomplete="off" placeholder=${words.newKey} aria-label=${words.newKey} />
      <button>${words.save}</button>
      <button type="button" class="quiet" onClick=${onCancel}>${words.cancel}</button>
    </form>
  `;
}
