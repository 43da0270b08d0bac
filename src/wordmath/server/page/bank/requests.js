// What the page asks the server about a bank.
import { FILE_SECONDS, Failure, request } from "../shared/api.js";

const MAX_FILE_BYTES = 16 * 2 ** 20;

// A copy, so that saving the file in Excel meanwhile changes nothing here.
export async function readWhole(file) {
  if (file.size > MAX_FILE_BYTES) throw new Failure({ code: "body_too_large" });
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Failure({ code: "unopened" });
  }
}

function formOf(file, encoding) {
  const form = new FormData();
  form.append("file", file);
  if (encoding) form.append("encoding", encoding);
  return form;
}

// Each sheet gains `changes`: the columns that the user has chosen in place of ours.
export async function preview(file, encoding, signal) {
  // If the API key is wanted, ask now: a browser may not show a refusal in the midst of an upload.
  await request("POST", "v1/solve", { json: { problems: [] }, signal });
  const form = formOf(file, encoding);
  const { sheets } = await request("POST", "v1/preview", { form, signal, seconds: FILE_SECONDS });
  return sheets.map((sheet) => ({ ...sheet, changes: {} }));
}

export function createJob({ file, encoding, sheets }, signal) {
  const form = formOf(file, encoding);
  const chosen = sheets.filter((sheet) => sheet.is_chosen);
  for (const { name } of chosen) form.append("sheet", name);
  form.append("per_sheet", JSON.stringify(Object.fromEntries(chosen.map(({ name, changes }) => [name, changes]))));
  return request("POST", "v1/jobs", { form, signal, seconds: FILE_SECONDS });
}

export const jobStatus = (id, signal) => request("GET", `v1/jobs/${id}`, { signal });

// The first request cancels a job that is active. One that we fail to delete expires by itself.
export async function deleteJob(id) {
  try {
    const { state } = await request("DELETE", `v1/jobs/${id}`);
    if (state === "cancelled") await request("DELETE", `v1/jobs/${id}`);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}

export function jobRows(id, verdicts, offset, limit, signal) {
  const query = new URLSearchParams({ offset, limit });
  for (const verdict of verdicts) query.append("verdict", verdict);
  return request("GET", `v1/jobs/${id}/rows?${query}`, { signal });
}

export const decide = (id, keys) => request("PATCH", `v1/jobs/${id}/decisions`, { json: { keys } });

export function jobFile(id, signal) {
  return request("GET", `v1/jobs/${id}/file`, { as: "blob", signal, seconds: FILE_SECONDS });
}
