// Why a solution is not `solved`, by its `reason_code`. wordmath/reasons.py has the codes.
import { phrases } from "./language.js";

const words = phrases({
  not_text: ["This is not text.", "这不是文字。"],
  empty: ["There is no problem here.", "没有题目。"],
  bad_record: ["The problem in this row is empty or cannot be read.", "这一行的题目为空或无法读取。"],
  no_quantity: ["No number was found in the problem.", "题目中没有找到数量。"],
  no_expression: ["No way to work it out exactly was found.", "没有找到能精确计算的算式。"],
  no_model: ["The model in use does not know this language.", "当前模型不支持这种语言。"],
  past_a_limit: [
    "The problem is too long, or its numbers are too many or too large. Give one problem at a time.",
    "题目太长，或其中的数太多、太大。请一次只给一道题。",
  ],
  low_confidence: ["We are not confident of this answer.", "我们对这个答案把握不大。"],
  needs_picture: ["It needs a picture or a table, which we cannot read.", "题目要用到图或表，我们读不了。"],
  no_question: ["It asks no question.", "没有找到题目要问什么。"],
  missing_number: [
    "It seems to lack a number. The problem itself may be wrong.",
    "题目似乎缺少条件，可能题目本身有误。",
  ],
  vague_quantity: [
    "A quantity is vague, so no answer is exact. The problem itself may be wrong.",
    "有的数量不确切，算不出准确答案，可能题目本身有误。",
  ],
  not_arithmetic: [
    "It asks about a concept or for a reason, not for a calculation; or else the problem itself may be wrong.",
    "题目问的是概念或理由，不是计算；也可能题目本身有误。",
  ],
  unread_notation: ["A word or a sign beside a number is not understood.", "数字旁边有我们不认识的词或符号。"],
  unread_form: ["We do not understand what form the answer should have.", "没能看懂题目要求的作答形式。"],
  impossible: [
    "The numbers do not work out: a count is not whole, or more is taken than there is. The problem itself may be wrong.",
    "数据不合理：个数不是整数，或者不够减，可能题目本身有误。",
  ],
  unconfirmed: ["Only the second opinion gives this answer.", "只有外部模型给出了这个答案，我们没能印证。"],
  misfit: ["Our working does not quite fit what is asked.", "我们的算式与题目的问法不太吻合。"],
  no_option_matches: [
    "No option matches our answer. The problem itself may be wrong.",
    "没有一个选项与我们的答案相符，可能题目本身有误。",
  ],
  several_options_match: [
    "Several options match our answer. The problem itself may be wrong.",
    "有多个选项与我们的答案相符，可能题目本身有误。",
  ],
});

// Of a solution or one of its parts. A code that is new here keeps the server's own sentence.
export const reasonText = ({ reason_code, reason }) => words[reason_code] ?? reason;
