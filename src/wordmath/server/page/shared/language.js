// The page's language. Each part of the page keeps its own phrases.
import { lasting } from "./storage.js";

let chinese = (lasting.get("language") ?? navigator.language).startsWith("zh");

export const isChinese = () => chinese;
export const languageTag = () => (chinese ? "zh-CN" : "en");

export function switchLanguage() {
  chinese = !chinese;
  lasting.set("language", languageTag());
}

// From `{ name: [English, Chinese] }`, an object whose `name` is always in the page's language.
// A phrase that has gaps is a function.
export function phrases(table) {
  const words = Object.create(null);
  for (const [name, [english, inChinese]] of Object.entries(table)) {
    Object.defineProperty(words, name, { get: () => (chinese ? inChinese : english) });
  }
  return words;
}

export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
