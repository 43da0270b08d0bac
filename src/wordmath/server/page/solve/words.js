import { phrases } from "../shared/language.js";

export const words = phrases({
  title: ["Solve a problem", "解一道应用题"],
  placeholder: [
    "Type or paste a problem, such as: Ann has 5 boxes of 12 pencils. How many pencils does she have?",
    "输入或粘贴一道题，例如：每盒有8支笔，买了6盒，一共多少支？",
  ],
  examples: [
    [
      "A baker makes 96 rolls and packs them in bags of 8. How many bags does she fill?",
      "A ticket costs 15 dollars. How much do 4 tickets cost?\nA. 19  B. 45  C. 60  D. 75",
      "A garden is 8 m long and 5 m wide. What is its perimeter? What is its area?",
      "Mia has 7 bags with 12 beads in each. She uses 19 beads. How many beads are left?",
    ],
    [
      "一桶油重50千克，用去了25%，还剩多少千克？",
      "学校买来3箱粉笔，每箱40盒，平均分给8个班，每班分到多少盒？",
      "一个长方形长8厘米，宽5厘米，周长是多少厘米？面积是多少平方厘米？",
      "每本笔记本6元，买8本，带50元够吗？",
      "一条路长两千四百米，已经修了三分之一，还剩多少米？",
    ],
  ],
  solve: ["Solve", "求解"],
  example: ["Try an example", "试试例题"],
  solving: ["Solving…", "正在求解……"],
  empty: ["Type a problem first, or try an example.", "请先输入题目，或者试试例题。"],
  solved: ["Solved", "已解出"],
  unsure: ["Unsure", "不确定"],
  refused: ["Not solved", "无法求解"],
  doubt: [" Check it before you use it.", "使用前请核对答案。"],
  workedOut: ["Worked out: ", "算得："],
  part: [(number) => `Part ${number}`, (number) => `第 ${number} 问`],
  steps: ["Steps", "步骤"],
  confidence: ["Confidence", "把握"],
  alternatives: ["Other likely answers", "其他可能的答案"],
  expression: ["Expression", "算式"],
});
