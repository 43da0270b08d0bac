// The API key, which is asked for when the server wants one.
import { html, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { phrases } from "./language.js";
import { whileTabIsOpen } from "./storage.js";

const words = phrases({
  label: ["This server needs an API key", "此服务需要 API 密钥"],
  help: ["Ask the person who runs it.", "请向管理此服务的人索取。"],
  wrong: ["That key is wrong. Check it, and try again.", "密钥有误，请核对后重新输入。"],
  submit: ["Continue", "继续"],
  cancel: ["Cancel", "取消"],
});

let key = whileTabIsOpen.get("key") ?? "";
let pendingAnswer = null;
let showQuestion;

// A header holds bytes, so the key goes as UTF-8.
export function keyHeader() {
  return key ? { "X-API-Key": String.fromCharCode(...new TextEncoder().encode(key)) } : {};
}

// Resolves to whether a key was given. Requests that fail together share one question.
export function askForKey(wasWrong) {
  pendingAnswer ??= new Promise((resolve) => showQuestion({ wasWrong, resolve }));
  return pendingAnswer;
}

// A Chinese input method types full-width letters, and copying can add invisible characters.
const cleaned = (typed) => typed.normalize("NFKC").replaceAll("。", ".").replace(/\p{C}/gu, "").trim();

export function KeyDialog() {
  const [question, setQuestion] = useState(null);
  const dialog = useRef();
  showQuestion = setQuestion;
  useLayoutEffect(() => {
    if (question) dialog.current.showModal();
  }, [question]);
  if (!question) return null;

  function answer(isGiven) {
    dialog.current.close();
    setQuestion(null);
    pendingAnswer = null;
    question.resolve(isGiven);
  }

  function submit(event) {
    event.preventDefault();
    key = cleaned(event.target.elements.key.value);
    whileTabIsOpen.set("key", key);
    answer(true);
  }

  return html`
    <dialog ref=${dialog} class="card" oncancel=${() => answer(false)}>
      <form onSubmit=${submit}>
        <h2><label for="key">${words.label}</label></h2>
        <p class="faint">${words.help}</p>
        <input id="key" type="password" autocomplete="off" required />
        ${question.wasWrong && html`<p class="error" role="alert">${words.wrong}</p>`}
        <div class="actions">
          <button>${words.submit}</button>
          <button type="button" class="quiet" onClick=${() => answer(false)}>${words.cancel}</button>
        </div>
      </form>
    </dialog>
  `;
}
