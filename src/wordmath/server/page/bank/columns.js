// The sheets and their first rows, with the columns that we chose. Nothing is checked until asked.
import { html } from "../vendor/htm-preact.js";
import { errorText } from "../shared/errors.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { words } from "./words.js";

const ROLES = ["text_column", "answer_column", "id_column"];
const OPTION_KEYS = ["from-0", "from-1", "values"];
const ENCODINGS = ["UTF-8", "GB18030", "Big5", "UTF-16", "Windows-1252"];
const TEXT_FILE = /\.(csv|tsv|txt|md|jsonl?|gift)$/i;

const chosen = (sheet, role) => sheet.changes[role] ?? sheet[role] ?? "";

// An error such as `no_text_column` ends in the name of the choice that settles it.
function openQuestion({ error, changes }) {
  return Object.keys(changes).some((name) => error?.code.endsWith(name)) ? null : error;
}

export function Columns({ file, encoding, sheets, task, onSheets, onEncoding, onStart }) {
  const ticked = sheets.filter((sheet) => sheet.is_chosen);
  const unsettled = ticked.find(openQuestion);
  const isReady = ticked.length > 0 && !unsettled;
  const change = (sheet, news) => onSheets(sheets.map((old) => (old === sheet ? { ...old, ...news } : old)));
  return html`
    <p class="faint">${words.confirm}</p>
    ${sheets.map((sheet) => html`
      <${Sheet}
        key=${sheet.name}
        sheet=${sheet}
        canSkip=${sheets.length > 1 || !sheet.is_chosen}
        refusal=${task.error?.context?.sheet === sheet.name ? task.error : null}
        onChange=${(news) => change(sheet, news)}
      />
    `)}
    ${TEXT_FILE.test(file.name) && html`
      <details class="encoding">
        <summary>${words.garbled}</summary>
        <${Choice} name="encoding" value=${encoding} blank=${words.automatic} options=${ENCODINGS} onChange=${onEncoding} />
      </details>
    `}
    <${ErrorMessage} id="bank-error" error=${task.error} />
    <div class="actions start">
      <button id="start" disabled=${!isReady || task.isBusy} onClick=${onStart}>${words.start}</button>
      ${!ticked.length && html`<span class="faint hint">${words.noSheet}</span>`}
      ${unsettled && sheets.length > 1 && html`<span class="faint hint">${words.unsettled(unsettled.name)}</span>`}
      ${task.isBusy && html`<${Waiting}>${words.reading}<//>`}
    </div>
  `;
}

function Sheet({ sheet, canSkip, refusal, onChange }) {
  const question = openQuestion(sheet);
  const choose = (name) => (value) => onChange({ changes: { ...sheet.changes, [name]: value } });
  const asksOptionKeys = [sheet.error, refusal].some((error) => error?.code === "ambiguous_option_keys");
  return html`
    <div class="sheet">
      <label class="sheet-name">
        ${canSkip && html`
          <input type="checkbox" checked=${sheet.is_chosen} onChange=${() => onChange({ is_chosen: !sheet.is_chosen })} />
        `}
        ${sheet.name && html`<strong>${sheet.name}</strong>`}
        ${sheet.size !== null && html`<span class="faint">${words.rows(sheet.size)}</span>`}
        ${sheet.is_hidden && html`<span class="faint">${words.hidden}</span>`}
      </label>
      ${sheet.is_chosen && html`
        <div class="choices">
          ${ROLES.map((role) => html`
            <${Choice}
              name=${role}
              value=${chosen(sheet, role)}
              blank=${!chosen(sheet, role) && (role === "id_column" ? words.notNeeded : words.pick)}
              options=${columnsFor(sheet, role)}
              onChange=${choose(role)}
            />
          `)}
          ${(asksOptionKeys || sheet.changes.option_keys) && html`
            <${Choice}
              name="option_keys"
              value=${chosen(sheet, "option_keys")}
              blank=${!sheet.changes.option_keys && words.pick}
              options=${OPTION_KEYS}
              label=${(meaning) => words[meaning]}
              onChange=${choose("option_keys")}
            />
          `}
        </div>
        ${question && html`<p class="error question" role="alert">${errorText(question)}</p>`}
        <${FirstRows} sheet=${sheet} />
      `}
    </div>
  `;
}

// A problem may be in two columns, which are then read one after the other, as in "Body+Question".
function columnsFor(sheet, role) {
  const isOpen = role === "text_column" && sheet.error?.code === "ambiguous_text_column";
  const joined = isOpen ? sheet.error.context.candidates.slice(0, 2).join("+") : null;
  return [...new Set([...sheet.columns, sheet[role], joined])].filter(Boolean);
}

function Choice({ name, value, blank, options, label = (option) => option, onChange }) {
  return html`
    <label class="choice ${name}">
      <span>${words[name]}</span>
      <select name=${name} value=${value} onChange=${(event) => onChange(event.target.value)}>
        ${blank && html`<option value="">${blank}</option>`}
        ${options.map((option) => html`<option key=${option} value=${option}>${label(option)}</option>`)}
      </select>
    </label>
  `;
}

function FirstRows({ sheet }) {
  const holds = (role, column) => [chosen(sheet, role), ...chosen(sheet, role).split("+")].includes(column);
  const roles = sheet.columns.map((column) => ROLES.find((role) => holds(role, column)));
  return html`
    <div class="first-rows" tabindex="0">
      <table>
        <thead>
          <tr>${sheet.columns.map((column, index) => html`<th class=${roles[index]}>${column}</th>`)}</tr>
        </thead>
        <tbody>
          ${sheet.rows.map((row) => html`
            <tr>${row.map((cell, index) => html`<td class=${roles[index]}>${cell}</td>`)}</tr>
          `)}
        </tbody>
      </table>
    </div>
  `;
}
