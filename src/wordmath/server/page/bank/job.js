// A job: its progress until it is done, and then its review.
import { html, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { Failure } from "../shared/api.js";
import { ErrorMessage } from "../shared/messages.js";
import { useTask } from "../shared/task.js";
import { restoreDecisions } from "./decisions.js";
import { jobStatus } from "./requests.js";
import { Review } from "./review.js";
import { words } from "./words.js";

const POLL_MILLISECONDS = 400;

export function Job({ job, onChange, onCancel, onFail }) {
  const [review, setReview] = useState(null);
  const task = useTask();

  function follow() {
    task.start(async (signal) => {
      const status = await waitForEnd(job.id, onChange, signal);
      if (status.state === "cancelled") return onCancel();
      if (status.state === "failed") return onFail(new Failure(status.error));
      const restored = await restoreDecisions(status);
      signal.throwIfAborted();
      onChange(restored ?? status);
      setReview({ isRestored: Boolean(restored) });
    });
  }

  useLayoutEffect(follow, []);
  useLayoutEffect(() => {
    if (task.error?.code === "job_not_found") onFail(task.error);
  }, [task.error]);

  if (review) return html`<${Review} job=${job} isRestored=${review.isRestored} onChange=${onChange} onFail=${onFail} />`;
  return html`
    <${Progress} job=${job} onCancel=${onCancel} />
    <${ErrorMessage} id="bank-error" error=${task.error} onRetry=${follow} />
  `;
}

async function waitForEnd(id, onStatus, signal) {
  while (true) {
    const status = await jobStatus(id, signal);
    if (status.state !== "queued" && status.state !== "running") return status;
    onStatus(status);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

// Just after a reload, only the job's id and name are known.
function Progress({ job: { state, done = 0, total }, onCancel }) {
  const minutes = useMinutesLeft(done, total);
  return html`
    <div id="checking">
      <progress max=${total || 1} value=${done} aria-labelledby="progress" />
      <div class="actions">
        <p id="progress">
          ${state === "queued" ? words.queued : total && words.progress(done, total)}
          ${minutes > 0 && html`<span class="faint"> · ${words.minutesLeft(minutes)}</span>`}
        </p>
        <button id="cancel" class="quiet" onClick=${onCancel}>${words.cancel}</button>
      </div>
    </div>
  `;
}

// At the speed since the first rows were done.
function useMinutesLeft(done, total) {
  const first = useRef(null);
  if (done) first.current ??= { done, time: Date.now() };
  if (!first.current || done === first.current.done) return 0;
  const rowsPerMinute = (60_000 * (done - first.current.done)) / (Date.now() - first.current.time);
  return Math.round((total - done) / rowsPerMinute);
}
