// Work of which only the latest counts.
import { useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";

const IDLE = { isBusy: false, error: null };

// `start(work)` stops the work before it, and clears its error. `work` gets an abort signal,
// which it passes to its requests, so that a late reply never replaces a newer one.
export function useTask() {
  const [state, setState] = useState(IDLE);
  const latest = useRef(null);
  useLayoutEffect(() => () => latest.current?.abort(), []);

  async function start(work) {
    latest.current?.abort();
    const { signal } = (latest.current = new AbortController());
    setState({ isBusy: true, error: null });
    let error = null;
    try {
      await work(signal);
    } catch (thrown) {
      error = thrown;
    }
    if (!signal.aborted) setState({ isBusy: false, error });
  }

  function stop() {
    latest.current?.abort();
    setState(IDLE);
  }

  return { ...state, start, stop };
}
