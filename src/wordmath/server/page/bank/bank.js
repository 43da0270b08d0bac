// A bank's way through the page: the file, its columns, and then its job.
import { html, useLayoutEffect, useState } from "../vendor/htm-preact.js";
import { ErrorMessage, Waiting } from "../shared/messages.js";
import { lasting, whileTabIsOpen } from "../shared/storage.js";
import { useTask } from "../shared/task.js";
import { Columns } from "./columns.js";
import { DropZone, OtherFiles, useDroppedFiles } from "./drop.js";
import { Job } from "./job.js";
import { createJob, deleteJob, preview, readWhole } from "./requests.js";
import { words } from "./words.js";

export function Bank() {
  const [name, setName] = useState(null);
  const [opened, setOpened] = useState(null); // the file, its encoding and its sheets
  const [job, setJob] = useOpenJob();
  const [otherFiles, setOtherFiles] = useState([]);
  const [notice, setNotice] = useState(null); // its `text` is a function, to follow the language
  const task = useTask();

  function closeJob() {
    if (job) deleteJob(job.id);
    setJob(null);
  }

  function close() {
    task.stop();
    closeJob();
    setName(null);
    setOpened(null);
    setNotice(job?.decided ? { text: () => words.remembered(job.name) } : null);
  }

  function open(files) {
    close();
    setName(files[0].name);
    setOtherFiles(files.slice(1));
    task.start(async (signal) => {
      const file = await readWhole(files[0]);
      setOpened({ file, encoding: "", sheets: await preview(file, "", signal) });
    });
  }

  function reopen(encoding) {
    task.start(async (signal) => {
      setOpened({ ...opened, encoding, sheets: await preview(opened.file, encoding, signal) });
    });
  }

  function changeSheets(sheets) {
    task.stop();
    setOpened({ ...opened, sheets });
  }

  function check() {
    setNotice(null);
    task.start(async (signal) => setJob(await createJob(opened, signal)));
  }

  function cancel() {
    closeJob();
    setNotice({ text: () => words.cancelled });
  }

  function fail(error) {
    closeJob();
    task.start(() => Promise.reject(error));
  }

  const isOver = useDroppedFiles(open);
  const stage = job ? 2 : opened ? 1 : 0;
  const fileName = job?.name ?? name;
  return html`
    <section id="bank" class="card ${isOver ? "over" : ""}">
      <div class="heading">
        <h2>${words.title}</h2>
        <ol class="stages">
          ${words.stages.map((text, index) => html`<li aria-current=${index === stage && "step"}>${text}</li>`)}
        </ol>
      </div>
      ${stage === 0 && html`<${DropZone} onFiles=${open} />`}
      ${fileName && html`
        <p class="file">
          <strong id="file-name">${fileName}</strong>
          ${stage > 0 && html`<button id="close" class="link" onClick=${close}>${words.anotherFile}</button>`}
        </p>
      `}
      ${notice && html`<p id="notice" class="notice" role="status">${notice.text()}</p>`}
      <${OtherFiles} files=${otherFiles} onFiles=${open} />
      ${stage === 1 && html`
        <${Columns} ...${opened} task=${task} onSheets=${changeSheets} onEncoding=${reopen} onStart=${check} />
      `}
      ${stage === 2 && html`<${Job} key=${job.id} job=${job} onChange=${setJob} onCancel=${cancel} onFail=${fail} />`}
      ${stage === 0 && task.isBusy && html`<${Waiting}>${words.reading}<//>`}
      ${stage === 0 && html`<${ErrorMessage} id="bank-error" error=${task.error} />`}
    </section>
  `;
}

// A tab keeps its own job over a reload, and a new tab goes on with the latest.
function useOpenJob() {
  const [job, setJob] = useState(() => whileTabIsOpen.get("job") ?? lasting.get("job"));
  useLayoutEffect(() => {
    const kept = job && { id: job.id, name: job.name };
    whileTabIsOpen.set("job", kept);
    lasting.set("job", kept);
  }, [job?.id]);
  return [job, setJob];
}
