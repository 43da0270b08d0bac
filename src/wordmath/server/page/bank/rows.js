// A page of rows. Only that page is ever in the browser, however large the bank.
import { html, useLayoutEffect, useState } from "../vendor/htm-preact.js";
import { count } from "../shared/language.js";
import { useTask } from "../shared/task.js";
import { jobRows } from "./requests.js";
import { Row } from "./row.js";
import { words } from "./words.js";

const PAGE_SIZE = 20;

const offsetOf = (position) => position - (position % PAGE_SIZE);

// The rows with these verdicts. `cursor.position` is the current one's place among them all,
// and starts at the first that is undecided. The page is fetched again whenever the job changes.
export function useRows(job, verdicts) {
  const [cursor, setCursor] = useState(null);
  const [page, setPage] = useState(null);
  const task = useTask();
  const offset = cursor?.verdicts === verdicts ? offsetOf(cursor.position) : null;

  function reload() {
    task.start(async (signal) => {
      if (offset === null) {
        const { first_undecided } = await jobRows(job.id, verdicts, 0, 1, signal);
        setCursor({ verdicts, position: first_undecided ?? 0, takesFocus: true });
      } else {
        setPage({ ...(await jobRows(job.id, verdicts, offset, PAGE_SIZE, signal)), verdicts, offset });
      }
    });
  }

  function moveTo(position, takesFocus = true) {
    setCursor({ verdicts, position: Math.max(0, Math.min(position, page.total - 1)), takesFocus });
  }

  useLayoutEffect(reload, [job, verdicts, offset]);
  const isStale = page?.verdicts !== verdicts || page.offset !== offset;
  return { page, cursor, isStale, error: task.error, reload, moveTo };
}

export function Rows({ list: { page, cursor, isStale, moveTo }, onDecide }) {
  if (!page) return null;
  return html`
    <p class="keyboard faint">${words.keyboard}</p>
    <ol id="rows" aria-busy=${isStale}>
      ${page.rows.map((row, index) => {
        const position = page.offset + index;
        return html`
          <${Row}
            key=${row.index}
            row=${row}
            cursor=${!isStale && position === cursor.position ? cursor : null}
            onEnter=${() => isStale || position === cursor.position || moveTo(position, false)}
            onMove=${(step) => moveTo(position + step)}
            onDecide=${(key) => onDecide(row.index, key)}
          />
        `;
      })}
    </ol>
    ${page.total > PAGE_SIZE && html`<${Pager} page=${page} moveTo=${moveTo} />`}
  `;
}

function Pager({ page: { offset, total, first_undecided }, moveTo }) {
  const number = offset / PAGE_SIZE + 1;
  const last = Math.ceil(total / PAGE_SIZE);
  const turnTo = (wanted) => moveTo((Math.min(Math.round(wanted), last) - 1) * PAGE_SIZE);
  return html`
    <nav class="actions pager">
      <button id="previous" class="quiet" disabled=${number === 1} onClick=${() => turnTo(number - 1)}>${words.previous}</button>
      <label>
        <input id="page-number" key=${number} type="number" min="1" max=${last} defaultValue=${number}
          aria-label=${words.page} onChange=${(event) => turnTo(Number(event.target.value))} />
        ${` / ${count(last)}`}
      </label>
      <button id="next" class="quiet" disabled=${number === last} onClick=${() => turnTo(number + 1)}>${words.next}</button>
      ${first_undecided !== null && offsetOf(first_undecided) !== offset && html`
        <button class="link" onClick=${() => moveTo(first_undecided)}>${words.firstUndecided}</button>
      `}
    </nav>
  `;
}
