// Each phrase in English and Chinese.
const PHRASES = {
  otherLanguage: ["中文", "English"],
  apiKey: ["This server needs an API key. Enter it, and try again.", "此服务需要 API 密钥，请输入后重试。"],
  problem: ["Solve a problem", "解一道应用题"],
  solve: ["Solve", "求解"],
  example: ["Try an example", "试试例题"],
  steps: ["Steps", "步骤"],
  confidence: ["Confidence", "把握"],
  alternatives: ["Other likely answers", "其他可能的答案"],
  expression: ["Expression", "算式"],
  solved: ["Solved", "已解出"],
  unsure: ["Unsure", "不确定"],
  refused: ["Not solved", "无法求解"],
  doubt: ["Check this answer before you use it: ", "使用前请核对答案："],
  unused: ["not used", "未用到"],
  bank: ["Check a question bank", "核对题库"],
  drop: ["Drop a file with problems and answers here, or choose one: xlsx, CSV or JSON.",
    "把含题目和答案的文件拖到这里，或点击选择：xlsx、CSV 或 JSON。"],
  options: ["Options", "选项"],
  textColumn: ["Problem column", "题目列"],
  answerColumn: ["Answer column", "答案列"],
  sheet: ["Sheet", "工作表"],
  format: ["Download as", "下载格式"],
  checking: ["Checking… A large bank takes a minute or two.", "正在核对……大题库需要一两分钟。"],
  download: ["Download the checked bank", "下载核对结果"],
  agrees: ["Agrees", "一致"],
  disagrees: ["Disagrees", "不一致"],
  unreadable: ["Key unreadable", "答案无法识别"],
  offline: ["The server cannot be reached.", "无法连接到服务。"],
};

// The server speaks English. These are the messages that the page's users meet most.
const MESSAGES = [
  [/^the text is empty/, "请输入题目。"],
  [/^the text has no quantity/, "题目中没有找到数量。"],
  [/^the text is longer than (\S+) characters/, "题目超过 $1 个字符。"],
  [/^the text has more than (\d+) quantities/, "题目中的数量超过 $1 个。"],
  [/^a number has more than (\d+) digits/, "有一个数超过 $1 位。"],
  [/^there is no model for.*/, "当前模型不支持这种语言。"],
  [/^no expression with.*/, "没有找到能精确计算的算式。"],
  [/^the confidence is below (.*)/, "把握低于 $1。"],
  [/^it refers to a picture.*/, "题目要用到图或表。"],
  [/^it is a system.*/, "题目是方程组。"],
  [/^it asks for several.*/, "题目有多个问题。"],
  [/^it asks for (yes|a choice).*/, "题目问的不是一个数。"],
  [/^it asks no question/, "没有找到问题。"],
  [/^it seems to lack.*/, "题目似乎缺少条件。"],
  [/^it asks for a remainder.*/, "题目问余数，但算式不是除法。"],
  [/^its rounding is.*/, "取近似值的单位与答案的单位不同。"],
  [/ \(rounded up\)/, "（进一）"],
  [/ \(rounded down\)/, "（去尾）"],
  [/ remainder /, " 余 "],
  [/^send the API key.*/, "API 密钥缺失或有误。"],
  [/^the queue is full.*/, "服务正忙，请稍后再试。"],
  [/^the body is larger than (.*)/, "内容超过 $1。"],
  [/no column or key is named text.*/, "找不到题目列，请在“选项”中填写列名。"],
  [/no column or key is named answer.*/, "找不到答案列，请在“选项”中填写列名。"],
  [/the sheets (.*) all hold problems.*/, "工作表 $1 都有题目，请在“选项”中指定一个。"],
];

let chinese = navigator.language.startsWith("zh");

export const phrase = (name) => PHRASES[name][Number(chinese)];

export function message(text) {
  const known = chinese && MESSAGES.find(([pattern]) => pattern.test(text));
  return known ? text.replace(...known) : text;
}

export function switchLanguage() {
  chinese = !chinese;
}

export function showPhrases() {
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = phrase(node.dataset.text);
  for (const node of document.querySelectorAll("[data-message]")) node.textContent = message(node.dataset.message);
}
