// How files get onto the page.
import { html, useLayoutEffect, useState } from "../vendor/htm-preact.js";
import { words } from "./words.js";

export function DropZone({ onFiles }) {
  function choose({ target }) {
    const files = [...target.files];
    target.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  }

  return html`
    <label id="drop">
      <strong>${words.drop}</strong>
      <span class="button">${words.choose}</span>
      <small>${words.formats}</small>
      <input id="file" type="file" multiple onChange=${choose} />
    </label>
  `;
}

// The whole window takes a drop, or a near miss would make the browser leave the page for the file.
// Returns whether files are being held over it.
export function useDroppedFiles(onFiles) {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const types = ["dragover", "dragleave", "drop"];
    function handle(event) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
    }
    for (const type of types) window.addEventListener(type, handle);
    return () => types.forEach((type) => window.removeEventListener(type, handle));
  });
  return isOver;
}

// Of several files that were dropped together, those that still wait.
export function OtherFiles({ files, onFiles }) {
  if (!files.length) return null;
  const open = (file) => onFiles([file, ...files.filter((other) => other !== file)]);
  return html`
    <p id="other-files" class="notice">
      ${words.otherFiles}
      ${files.map((file) => html`<button class="link" onClick=${() => open(file)}>${file.name}</button>`)}
    </p>
  `;
}
