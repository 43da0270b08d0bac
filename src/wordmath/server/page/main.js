// The page. Its parts are Preact components, which put users' text in only as text.
import { html, render } from "./vendor/htm-preact.js";
import { Bank } from "./bank/bank.js";
import { KeyDialog } from "./shared/key.js";
import { languageTag, phrases, switchLanguage } from "./shared/language.js";
import { Solve } from "./solve/solve.js";

const words = phrases({
  tagline: ["Solves word problems, and finds the wrong keys in a question bank", "解应用题，找出题库里的错答案"],
  otherLanguage: ["中文", "English"],
  api: ["API for developers", "开发者接口文档"],
});

function Page() {
  return html`
    <header>
      <h1>wordmath</h1>
      <p>${words.tagline}</p>
      <button id="language" class="quiet" onClick=${changeLanguage}>${words.otherLanguage}</button>
    </header>
    <main>
      <${Bank} />
      <${Solve} />
    </main>
    <footer><a href="docs">${words.api}</a></footer>
    <${KeyDialog} />
  `;
}

function changeLanguage() {
  switchLanguage();
  show();
}

function show() {
  document.documentElement.lang = languageTag();
  render(html`<${Page} />`, document.getElementById("app"));
}

show();
