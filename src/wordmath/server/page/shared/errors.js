// What each error's code means, and what to do next. A phrase with gaps gets the error's context.
import { isChinese, phrases } from "./language.js";

const listed = (names) => names.map((name) => `“${name}”`).join(isChinese() ? "、" : " or ");

const words = phrases({
  // On the way
  offline: [
    "The server cannot be reached. Check that the window in which wordmath runs is still open, and try again.",
    "连不上服务。请确认运行 wordmath 的窗口没有关闭，然后重试。",
  ],
  timeout: [
    "The server did not answer in time. Try again; if this goes on, start wordmath again.",
    "服务长时间没有回应。请重试；如果仍然如此，请重新启动 wordmath。",
  ],
  cut_off: ["The server's reply was cut off. Try again.", "服务的回复中断了，请重试。"],
  upload_timeout: [
    "Sending the file took too long. Check your connection, and try again.",
    "文件上传超时。请检查网络后重试。",
  ],

  // The server
  missing_key: [
    "This server needs an API key. Try again, and enter it when asked.",
    "此服务需要 API 密钥。请重试，并按提示输入密钥。",
  ],
  wrong_key: [
    "The API key is wrong. Try again, and enter the right one.",
    "API 密钥有误。请重试，并输入正确的密钥。",
  ],
  origin_not_allowed: [
    "The server does not accept requests from this address. Tell the person who runs it.",
    "服务不接受来自这个网址的请求，请联系管理此服务的人。",
  ],
  queue_full: ["The server is busy. Try again in a moment.", "服务正忙，请稍后重试。"],
  too_many_jobs: [
    "The server holds too many banks under review. Try again when someone has closed theirs.",
    "正在审核的题库太多。请等别人关闭题库后重试。",
  ],
  job_not_found: [
    "The server no longer has this bank. Drop the same file again, and your decisions will come back.",
    "服务上已经没有这个题库了。请重新拖入同一个文件，您做过的决定会自动恢复。",
  ],
  unexpected: [
    "Something went wrong. Try again; if it happens again, tell the person who runs wordmath.",
    "出了点问题。请重试；如果再次出现，请联系管理 wordmath 的人。",
  ],

  // The file
  unopened: [
    "This cannot be opened. If it is a folder, drop the files that are in it.",
    "无法打开。如果这是文件夹，请拖入里面的文件。",
  ],
  empty: [
    "The file is empty: it has no problems in it. Check that it was saved, or choose another.",
    "文件是空的，里面没有题目。请确认已经保存，或换一个文件。",
  ],
  pdf: [
    "This is a PDF, which cannot be read. Use the Word or Excel file that it was made from, or copy the problems and their keys into Excel.",
    "这是 PDF 文件，无法读取。请改用生成它的 Word 或 Excel 文件，或把题目和答案复制到 Excel 中。",
  ],
  unsupported_format: [
    "This kind of file cannot be read. Save the problems as Excel (.xlsx), Word (.docx) or CSV, and drop that.",
    "无法读取这种文件。请把题目另存为 Excel（.xlsx）、Word（.docx）或 CSV 后再拖入。",
  ],
  protected: [
    "The file has a password. Save a copy without one, and drop that.",
    "文件有密码保护。请另存一份不带密码的再拖入。",
  ],
  damaged: [
    "The file is damaged. Open it in the program that made it, save it again, and drop that.",
    "文件已损坏。请用原来的软件打开并重新保存后再拖入。",
  ],
  encoding: [
    "The file's text cannot be decoded. Choose another encoding if one is offered, or save it as Excel (.xlsx).",
    "无法识别文件的文字编码。请换一种编码（如果可选），或另存为 Excel（.xlsx）。",
  ],
  invalid: [
    "The file cannot be read as a question bank. Save it as Excel (.xlsx), with a column of problems and a column of keys.",
    "无法把这个文件读成题库。请另存为 Excel（.xlsx），题目一列，答案一列。",
  ],
  body_too_large: [
    "It is too large: a file may have 16 MB, and a problem 2,000 characters. Split it into smaller ones.",
    "内容太大：文件最大 16 MB，一道题最多 2,000 字。请拆分后重试。",
  ],
  too_large: [
    "The bank is too large: it may have 50,000 rows and 1,000 columns. Split it into smaller files.",
    "题库太大：最多 50,000 行、1,000 列。请拆成几个小文件。",
  ],
  output_too_large: [
    "The checked file would be far larger than yours. Delete its empty columns and repeated text, and drop it again.",
    "核对后的文件会比原文件大得多。请删除空列和重复的内容后重新拖入。",
  ],
  cell_too_long: [
    "A cell is longer than the 32,767 characters that Excel holds. Shorten it, and drop the file again.",
    "有一个单元格超过了 Excel 的 32,767 字上限。请删短后重新拖入。",
  ],

  // Its columns
  no_text_column: ["Choose the column that holds the problems.", "请选择题目所在的列。"],
  no_answer_column: [
    "Choose the column that holds the keys. If there is none, add one to the file and drop it again.",
    "请选择答案所在的列。如果没有答案列，请在文件中补上后重新拖入。",
  ],
  ambiguous_text_column: [
    ({ candidates }) => `The problems could be in ${listed(candidates)}. Choose which.`,
    ({ candidates }) => `${listed(candidates)}都像题目列，请选择一个。`,
  ],
  ambiguous_answer_column: [
    ({ candidates }) => `The keys could be in ${listed(candidates)}. Choose which.`,
    ({ candidates }) => `${listed(candidates)}都像答案列，请选择一个。`,
  ],
  ambiguous_option_keys: [
    "The problems have options, and the keys are numbers. Choose what those numbers mean.",
    "题目带有选项，而答案是数字。请选择这些数字的含义。",
  ],
  unknown_column: ["That column was not found. Choose another.", "找不到这一列，请另选一列。"],
  unknown_sheet: ["That sheet was not found. Choose another.", "找不到这张工作表，请另选一张。"],

  // Marking and practice
  unreadable_key: ["That answer cannot be read. Type it as a number.", "无法识别这个答案，请输入一个数。"],
  working_too_long: [
    "The working is too long. Keep it to 60 lines and 4,000 characters.",
    "解题过程太长，请不要超过 60 行或 4000 个字。",
  ],
  not_solved: [
    "We are not sure how to solve this problem. Type its answer if you know it, and try again.",
    "这道题的解法没有把握。如果知道答案，请填入后重试。",
  ],
  not_confirmed: [
    "We found no way to reach that answer, so we cannot make more problems like this.",
    "没有找到能得出这个答案的解法，无法出同类题。",
  ],
  no_other_numbers: ["No other numbers fit this problem.", "这道题换不成别的数。"],
});

export function errorText({ code, context = {} }) {
  const isPdf = code === "unsupported_format" && context.kind?.includes("PDF");
  const phrase = words[isPdf ? "pdf" : code] ?? words.unexpected;
  return typeof phrase === "function" ? phrase(context) : phrase;
}
