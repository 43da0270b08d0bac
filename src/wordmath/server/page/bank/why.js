// Why a row has its verdict.
import { phrases } from "../shared/language.js";
import { reasonText } from "../shared/reasons.js";

const words = phrases({
  agrees: ["The key matches our answer.", "原答案与我们算出的一致。"],
  disagrees: ["We are confident of another answer, so the key is probably wrong.", "我们有把握地算出了另一个答案，原答案很可能有误。"],
  unsure: ["The key may be right, but in another unit or form, or before rounding.", "原答案可能没错，只是单位、写法不同，或者没有取近似值。"],
  unreadable: ["No number or option could be read in the key.", "没能从原答案中读出数字或选项。"],
});

export function whyText(solution) {
  const isOurDoubt = solution.verdict === "unsure" && solution.reason_code !== null;
  return isOurDoubt ? reasonText(solution) : words[solution.verdict];
}
