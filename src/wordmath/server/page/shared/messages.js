// Errors, and the sign that we are waiting.
import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { errorText } from "./errors.js";
import { phrases } from "./language.js";

const SLOW_SECONDS = 5;

const words = phrases({
  slow: ["The server has not answered yet. Still waiting…", "服务还没有回应，仍在等待……"],
  retry: ["Try again", "重试"],
});

// It brings itself on screen.
export function ErrorMessage({ error, id, onRetry }) {
  const line = useRef();
  useLayoutEffect(() => {
    line.current?.scrollIntoView({ block: "nearest" });
  }, [error?.message]);
  if (!error) return null;
  return html`
    <p id=${id} ref=${line} class="error" role="alert">
      ${errorText(error)}
      ${onRetry && html`<button class="quiet" onClick=${onRetry}>${words.retry}</button>`}
    </p>
  `;
}

export function Waiting({ children }) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), 1000 * SLOW_SECONDS);
    return () => clearTimeout(timer);
  }, []);
  return html`<p class="waiting" role="status">${children} ${isSlow && words.slow}</p>`;
}
