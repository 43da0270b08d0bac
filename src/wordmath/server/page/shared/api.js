// Requests to the server. Every failure is a `Failure`, whose code `errors.js` translates.
import { askForKey, keyHeader } from "./key.js";

const USUAL_SECONDS = 30;
export const FILE_SECONDS = 300;

export class Failure extends Error {
  constructor({ code, detail = code, context = {} }) {
    super(detail);
    Object.assign(this, { code, context });
  }
}

// The reply's JSON, or its bytes if `as` is "blob". The body is `json` or `form`.
export async function request(method, path, options = {}) {
  while (true) {
    try {
      return await attempt(method, path, options);
    } catch (failure) {
      const wantsKey = failure.code === "missing_key" || failure.code === "wrong_key";
      if (!wantsKey || !(await askForKey(failure.code === "wrong_key"))) throw failure;
    }
  }
}

async function attempt(method, path, { json, form, signal, as = "json", seconds = USUAL_SECONDS }) {
  signal?.throwIfAborted();
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  const timer = setTimeout(stop, 1000 * seconds);
  signal?.addEventListener("abort", stop);
  const headers = { ...keyHeader(), ...(json && { "Content-Type": "application/json" }) };
  const body = json ? JSON.stringify(json) : form;
  let reply;
  try {
    reply = await fetch(path, { method, headers, body, signal: stopper.signal, cache: "no-store" });
    if (reply.ok) return await reply[as]();
    throw await refusal(reply);
  } catch (error) {
    if (error instanceof Failure || signal?.aborted) throw error;
    if (stopper.signal.aborted) throw new Failure({ code: "timeout" });
    throw new Failure({ code: reply ? "cut_off" : "offline" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

// A proxy in front of the server has error pages of its own.
async function refusal(reply) {
  const body = await reply.json().catch(() => null);
  if (body?.code) return new Failure(body);
  return new Failure({ code: reply.status === 413 ? "body_too_large" : "offline" });
}
