// Why a row has its verdict, and what we found about the bank as a whole.
import { html } from "../vendor/htm-preact.js";
import { isChinese, phrases } from "../shared/language.js";
import { reasonText } from "../shared/reasons.js";

const FINDINGS_IN_SIGHT = 2;

const words = phrases({
  agrees: ["The key matches our answer.", "原答案与我们算出的一致。"],
  disagrees: ["The key is probably wrong.", "原答案很可能有误。"],
  unsure: ["We cannot tell whether the key is right.", "我们无法判断原答案是否正确。"],
  unreadable: ["The key cannot be read.", "无法识别原答案。"],
  more: [(number) => `${number} more about the whole bank`, (number) => `整个题库还有 ${number} 条提示`],
});

// The server sends notes in both languages, with no capital and no full stop.
const sentence = ({ en, zh }) => (isChinese() ? `${zh}。` : `${en[0].toUpperCase()}${en.slice(1)}.`);

export function whyText({ solution, note }) {
  const { verdict, status } = solution;
  const sentences = [
    verdict === "disagrees" && words.disagrees,
    note && sentence(note),
    (verdict === "unsure" || status === "refused") && status !== "solved" && reasonText(solution),
  ];
  return sentences.filter(Boolean).join(isChinese() ? "" : " ") || words[verdict];
}

export function Findings({ findings }) {
  const lines = findings.map((finding) => html`<p class="finding">${sentence(finding)}</p>`);
  const others = lines.slice(FINDINGS_IN_SIGHT);
  return lines.length > 0 && html`
    <div id="findings" class="notice">
      ${lines.slice(0, FINDINGS_IN_SIGHT)}
      ${others.length > 0 && html`<details><summary>${words.more(others.length)}</summary>${others}</details>`}
    </div>
  `;
}
