// Where we have not solved a problem, the box for an answer that the user knows.
import { html } from "../vendor/htm-preact.js";
import { phrases } from "../shared/language.js";

const words = phrases({ label: ["The right answer, if you know it", "正确答案（如果知道）"] });

export function ExpectedBox({ solution }) {
  return solution.status !== "solved" && html`
    <label class="expected">${words.label} <input name="expected" autocomplete="off" /></label>
  `;
}

export const expectedIn = (form) => form.elements.expected?.value.trim() || null;
