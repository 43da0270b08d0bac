// Decisions are kept by the server. The browser keeps a copy for the last few files, so that
// they also outlast the server: dropping the same file again brings them back.
import { useRef, useState } from "../vendor/htm-preact.js";
import { lasting } from "../shared/storage.js";
import { decide } from "./requests.js";

const FILES_KEPT = 10;

const copies = () => lasting.get("decisions") ?? [];
const copyFor = ({ fingerprint }) => copies().find((copy) => copy.fingerprint === fingerprint)?.keys ?? {};

function keepCopy(job, index, key) {
  const keys = { ...copyFor(job), [index]: key ?? undefined };
  const others = copies().filter((copy) => copy.fingerprint !== job.fingerprint);
  lasting.set("decisions", [{ fingerprint: job.fingerprint, keys }, ...others].slice(0, FILES_KEPT));
}

// The job's new status, or null if there was nothing to restore.
export async function restoreDecisions(job) {
  const keys = copyFor(job);
  return job.decided === 0 && Object.keys(keys).length > 0 ? decide(job.id, keys) : null;
}

// `save(index, key)` sends decisions in the order in which they were made. One that fails is sent
// again with the next, or by `flush()`, which resolves to whether all have arrived.
export function useDecisions(job, onSaved) {
  const [error, setError] = useState(null);
  const unsent = useRef(new Map());
  const sending = useRef(Promise.resolve(true));

  async function send() {
    const sent = new Map(unsent.current);
    if (!sent.size) return true;
    try {
      onSaved(await decide(job.id, Object.fromEntries(sent)));
    } catch (failure) {
      setError(failure);
      return false;
    }
    for (const [index, key] of sent) {
      if (unsent.current.get(index) === key) unsent.current.delete(index);
    }
    setError(null);
    return true;
  }

  const flush = () => (sending.current = sending.current.then(send));

  function save(index, key) {
    keepCopy(job, index, key);
    unsent.current.set(index, key);
    flush();
  }

  return { save, flush, error };
}
