// The page's two forms.
import { $, element, showSolution } from "./solution.js";
import { phrase, showPhrases, switchLanguage } from "./words.js";

const EXAMPLES = [
  "一桶油重50千克，用去了25%，还剩多少千克？",
  "Mia has 7 bags with 12 beads in each. She uses 19 beads. How many beads are left?",
  "学校买来3箱粉笔，每箱40盒，平均分给8个班，每班分到多少盒？",
  "一条路长两千四百米，已经修了三分之一，还剩多少米？",
];
let shown = null, asked = 0, examples = 0, bank = null, uploads = 0;

// The reply; or null, with the cause shown in `errorLine`.
async function post(path, options, errorLine) {
  errorLine.hidden = true;
  const key = $("key").value.trim();
  let cause;
  try {
    const headers = { ...options.headers, ...(key && { "X-API-Key": key }) };
    const reply = await fetch(path, { ...options, method: "POST", headers });
    if (reply.ok) return reply;
    if (reply.status === 401) $("key-panel").hidden = false;
    cause = (await reply.json()).detail;
  } catch {
    cause = phrase("offline");
  }
  errorLine.dataset.message = cause;
  errorLine.hidden = false;
  showPhrases();
  return null;
}

async function solve() {
  const text = $("problem").value, turn = ++asked;
  const options = { headers: { "Content-Type": "application/json" }, body: JSON.stringify({ problems: [text] }) };
  const found = await (await post("v1/solve", options, $("solve-error")))?.json();
  if (turn !== asked) return;
  shown = found && [text, found.solutions[0]];
  if (shown) showSolution(...shown);
  else $("solution").hidden = true;
}

async function check(file) {
  if (!(bank = file)) return;
  const options = new URLSearchParams([...new FormData($("bank-options"))].filter(([, value]) => value.trim()));
  const body = new FormData(), turn = ++uploads;
  body.append("file", file);
  $("checked").hidden = true;
  $("checking").hidden = false;
  const reply = await post(`v1/check?${options}`, { body }, $("bank-error")), checked = await reply?.blob();
  if (turn !== uploads) return;
  $("checking").hidden = true;
  if (!reply) return;
  URL.revokeObjectURL($("download").href);
  $("download").href = URL.createObjectURL(checked);
  $("download").download = `${file.name.replace(/\.\w+$/, "")}-checked.${options.get("format")}`;
  $("summary").replaceChildren(...Object.entries(JSON.parse(reply.headers.get("X-Wordmath-Summary"))).map(([verdict, count]) => {
    const name = element("span", {});
    name.dataset.text = verdict;
    return element("li", { className: verdict }, element("strong", {}, count), " ", name);
  }));
  $("checked").hidden = false;
  showPhrases();
}

function on(id, type, act) {
  $(id).addEventListener(type, (event) => {
    event.preventDefault();
    act(event);
  });
}

on("solve-form", "submit", solve);
on("example", "click", () => {
  $("problem").value = EXAMPLES[examples++ % EXAMPLES.length];
  solve();
});
$("problem").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) solve();
});
on("file", "change", () => {
  check($("file").files[0]);
  $("file").value = ""; // so that the same file can be chosen again
});
on("bank", "dragover", () => $("drop").classList.add("over"));
on("bank", "dragleave", () => $("drop").classList.remove("over"));
on("bank", "drop", (event) => {
  $("drop").classList.remove("over");
  check(event.dataTransfer.files[0]);
});
on("bank-options", "change", () => check(bank));
on("language", "click", () => {
  switchLanguage();
  showPhrases();
  if (shown) showSolution(...shown);
});
showPhrases();
