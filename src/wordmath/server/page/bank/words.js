import { count, counted, phrases } from "../shared/language.js";

export const words = phrases({
  title: ["Check a question bank", "核对题库"],
  stages: [
    ["Choose a file", "Confirm the columns", "Review and download"],
    ["选择文件", "确认各列", "审核并下载"],
  ],

  // The file
  drop: ["Drop a file of problems and their keys here", "把含有题目和答案的文件拖到这里"],
  choose: ["Choose a file", "选择文件"],
  formats: [
    "Excel, Word, CSV, JSON or Moodle, up to 16 MB. Your own file is not changed.",
    "支持 Excel、Word、CSV、JSON 和 Moodle，最大 16 MB。您的原文件不会被改动。",
  ],
  reading: ["Reading the file…", "正在读取文件……"],
  anotherFile: ["Check another file", "换一个文件"],
  otherFiles: [
    "Files are checked one at a time. When you are done with this one, open the next:",
    "一次核对一个文件。处理完这个以后，再打开下一个：",
  ],
  remembered: [
    (name) => `Your decisions on ${name} are remembered. To go on with them, drop that file again.`,
    (name) => `您对 ${name} 做的决定已经记住。重新拖入该文件即可继续。`,
  ],

  // Its columns
  confirm: [
    "These are the first rows. Check that the right columns are marked, and change them if not.",
    "下面是开头几行。请确认题目列和答案列选得对不对，不对可以修改。",
  ],
  rows: [(number) => counted(number, "row"), (number) => `${count(number)} 行`],
  hidden: ["hidden", "已隐藏"],
  text_column: ["Problems", "题目列"],
  answer_column: ["Keys", "答案列"],
  id_column: ["Numbering", "题号列"],
  pick: ["Choose…", "请选择……"],
  notNeeded: ["(none)", "（无）"],
  option_keys: ["A key that is a number means", "答案中的数字表示"],
  "from-0": ["which option: 0 is A", "第几个选项：0 是 A"],
  "from-1": ["which option: 1 is A", "第几个选项：1 是 A"],
  values: ["the answer itself", "答案本身的数值"],
  garbled: ["Does the text look garbled?", "文字是乱码？"],
  encoding: ["Encoding", "文字编码"],
  automatic: ["Automatic", "自动识别"],
  noSheet: ["Tick at least one sheet.", "请至少勾选一张工作表。"],
  unsettled: [
    (name) => `The sheet “${name}” needs a choice first, or untick it.`,
    (name) => `请先为“${name}”选好各列，或取消勾选。`,
  ],
  start: ["Start checking", "开始核对"],

  // Progress
  queued: ["Waiting for another bank to finish…", "正在等待别的题库核对完毕……"],
  progress: [
    (done, total) => `Checked ${count(done)} of ${counted(total, "row")}`,
    (done, total) => `已核对 ${count(done)} / ${count(total)} 行`,
  ],
  minutesLeft: [(minutes) => `about ${counted(minutes, "minute")} left`, (minutes) => `大约还要 ${minutes} 分钟`],
  cancel: ["Cancel", "取消"],
  cancelled: ["The check was cancelled.", "已取消核对。"],

  // The review
  doubtful: ["To look at", "待查看"],
  disagrees: ["Disagrees", "不一致"],
  unsure: ["Unsure", "不确定"],
  unreadable: ["Key unreadable", "答案无法识别"],
  agrees: ["Agrees", "一致"],
  all: ["All", "全部"],
  allAgree: ["Every key agrees with our answer. There is nothing to look at.", "所有答案都与我们算出的一致，没有需要查看的题目。"],
  noRows: ["There are no such rows.", "没有这类题目。"],
  decided: [
    (decided, total) => `${count(decided)} of ${count(total)} decided`,
    (decided, total) => `已处理 ${count(decided)} / ${count(total)}`,
  ],
  changed: [(number) => `${counted(number, "key")} changed`, (number) => `改了 ${count(number)} 个答案`],
  restored: ["Your earlier decisions on this file are back.", "已恢复您之前对这个文件做的决定。"],
  download: ["Download", "下载结果"],
  preparing: ["Preparing the file…", "正在生成文件……"],
  downloaded: [
    (name) => `${name} is in your downloads. Each new key is in its cell, and the old one in the column wordmath_old_key.`,
    (name) => `${name} 已下载。新答案写在原来的单元格里，旧答案保存在 wordmath_old_key 列。`,
  ],
  keyboard: [
    "Keyboard: 1 keeps the key, 2 takes ours, 3 types another, 0 undoes, ↑ and ↓ move.",
    "键盘操作：1 保留原答案，2 采用我们的答案，3 另行输入，0 撤销，↑ ↓ 切换题目。",
  ],
  previous: ["Previous", "上一页"],
  next: ["Next", "下一页"],
  page: ["Page", "页码"],
  firstUndecided: ["First undecided", "第一道未处理的题"],

  // A row
  line: [(line) => `row ${line}`, (line) => `第 ${line} 行`],
  number: [(id) => `no. ${id}`, (id) => `题号 ${id}`],
  yourKey: ["Your key", "原答案"],
  ourAnswer: ["Our answer", "我们的答案"],
  working: ["Working", "计算过程"],
  blank: ["(empty)", "（空）"],
  noAnswer: ["(none)", "（未解出）"],
  keep: ["Keep the key", "保留原答案"],
  take: ["Take ours", "采用我们的答案"],
  type: ["Type another", "另行输入"],
  newKey: ["The right key", "正确答案"],
  save: ["Save", "保存"],
  undo: ["Undo", "撤销"],
  kept: ["Key kept", "已保留原答案"],
  changedTo: [(key) => `Changed to ${key}`, (key) => `已改为 ${key}`],
});
