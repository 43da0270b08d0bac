// The review: which rows are shown, how far it has come, and the download.
import { html, useLayoutEffect, useState } from "../vendor/htm-preact.js";
import { count } from "../shared/language.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { useTask } from "../shared/task.js";
import { useDecisions } from "./decisions.js";
import { jobFile } from "./requests.js";
import { Rows, useRows } from "./rows.js";
import { Findings } from "./why.js";
import { words } from "./words.js";

const FILTERS = {
  doubtful: ["disagrees", "unsure", "unreadable"],
  disagrees: ["disagrees"],
  unsure: ["unsure"],
  unreadable: ["unreadable"],
  agrees: ["agrees"],
  all: ["disagrees", "unsure", "unreadable", "agrees"],
};

export function Review({ job, isRestored, onChange, onFail }) {
  const [filter, setFilter] = useState("doubtful");
  const [downloaded, setDownloaded] = useState(null);
  const downloading = useTask();
  const list = useRows(job, FILTERS[filter]);
  const decisions = useDecisions(job, (status) => onChange((open) => (open?.id === status.id ? status : open)));
  const error = decisions.error ?? list.error ?? downloading.error;

  useLayoutEffect(() => {
    if (error?.code === "job_not_found") onFail(error);
  }, [error]);

  function decide(index, key) {
    setDownloaded(null);
    downloading.stop();
    decisions.save(index, key);
  }

  function download() {
    setDownloaded(null);
    downloading.start(async (signal) => {
      if (!(await decisions.flush())) return;
      const name = `${job.name.replace(/\.\w+$/, "")}-checked.${job.format}`;
      saveAs(await jobFile(job.id, signal), name);
      setDownloaded(name);
    });
  }

  const retry = decisions.error ? decisions.flush : list.error ? list.reload : download;
  const size = (name) => FILTERS[name].reduce((sum, verdict) => sum + job.summary[verdict], 0);
  return html`
    <div id="summary" role="group">
      ${Object.keys(FILTERS).map((name) => html`
        <button class="quiet ${name}" aria-pressed=${name === filter} onClick=${() => setFilter(name)}>
          <strong>${count(size(name))}</strong> ${words[name]}
        </button>
      `)}
    </div>
    ${isRestored && html`<p id="restored" class="notice">${words.restored}</p>`}
    <${Findings} findings=${job.findings} />
    <div class="toolbar">
      <div class="actions">
        <p id="decided" role="status">
          ${list.page && html`<strong>${words.decided(list.page.decided, list.page.total)}</strong>`}
          <span class="faint">${words.changed(job.changed)}</span>
        </p>
        <button id="download" disabled=${downloading.isBusy} onClick=${download}>${words.download}</button>
      </div>
      ${downloading.isBusy && html`<${Waiting}>${words.preparing}<//>`}
      ${downloaded && html`<p id="downloaded" class="notice" role="status">${words.downloaded(downloaded)}</p>`}
      <${ErrorMessage} id="bank-error" error=${error} onRetry=${retry} />
    </div>
    ${size(filter) > 0
      ? html`<${Rows} list=${list} onDecide=${decide} />`
      : html`<p id="no-rows">${filter === "doubtful" ? words.allAgree : words.noRows}</p>`}
  `;
}

function saveAs(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
