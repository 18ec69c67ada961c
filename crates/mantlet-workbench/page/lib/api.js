// The server's API, as docs/api.md describes it.

/**
 * One mistake, with its place if it is in a pack file.
 * @typedef {object} Diagnostic
 * @property {string} message
 * @property {string | null} [fix]
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [text]
 */

/**
 * @template [Report=any]
 * @typedef {object} Answer
 * @property {Report} report What `--json` prints.
 * @property {string} text
 * @property {string} command
 * @property {"done" | "unmet" | "cancelled" | "failed"} ending
 * @property {Diagnostic[]} errors
 * @property {string | null} [picture] A PNG in Base64.
 * @property {string[]} [charts] As SVG.
 * @property {import("./curves.js").Lines[]} [curves] The numbers of those that are line charts.
 * @property {string | null} [html]
 * @property {any} [layout] The words and tables of a balance report.
 */

/**
 * @template [Report=any]
 * @typedef {object} JobStatus
 * @property {number} id
 * @property {string} command
 * @property {boolean} running
 * @property {{played: number, planned: number}} progress
 * @property {Answer<Report> | null} answer
 * @property {Diagnostic[]} errors
 */

/** @typedef {{signal?: AbortSignal, with?: ("picture" | "charts" | "curves" | "html" | "layout")[]}} AskOptions */

export const OFFLINE = [{ message: "the server does not answer", fix: "start `mantlet serve` again" }];

/** The server's reasons for not meeting a request. */
export class Refusal extends Error {
  /** @param {Diagnostic[]} errors */
  constructor(errors) {
    super(errors[0]?.message);
    this.errors = errors;
  }
}

/**
 * Sends a request under /api. A body is JSON, unless it is a file. With one, the method is POST.
 * @param {string} path
 * @param {unknown} [body]
 * @param {{signal?: AbortSignal, method?: string}} [options]
 */
export async function send(path, body, { signal, method } = {}) {
  const response = await fetch(`/api/${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal(OFFLINE);
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Refusal(isJson ? (await response.json()).errors : [{ message: await response.text() }]);
}

/**
 * The same, for a reply in JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {{signal?: AbortSignal, method?: string}} [options]
 * @returns {Promise<any>}
 */
export async function call(path, body, options) {
  return (await send(path, body, options)).json();
}

/**
 * Asks a question of the command line, such as "swing" or "character check".
 * @param {string} question
 * @param {Record<string, unknown>} [fields]
 * @param {AskOptions} [options]
 * @returns {Promise<Answer>}
 */
export function ask(question, fields = {}, options = {}) {
  return call(pathOf("ask", question, options), fields, options);
}

/**
 * Starts a long question. It goes on until it is over or cancelled, even if the page is left.
 * @param {string} question
 * @param {Record<string, unknown>} fields
 * @param {AskOptions} [options]
 * @returns {Promise<JobStatus>}
 */
export function startJob(question, fields, options = {}) {
  return call(pathOf("jobs", question, options), fields, options);
}

/**
 * Follows a job to its answer. The signal only ends the following.
 * @param {number} id
 * @param {(status: JobStatus) => void} onProgress
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function followJob(id, onProgress, signal) {
  for (;;) {
    /** @type {JobStatus} */
    const status = await call(`job/${id}`, undefined, { signal });
    onProgress(status);
    if (status.answer) return status.answer;
    if (!status.running) throw new Refusal(status.errors);
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
}

/**
 * Stops a job, whose answer then tells what was finished.
 * @param {number} id
 * @returns {Promise<JobStatus>}
 */
export function cancelJob(id) {
  return call(`job/${id}`, undefined, { method: "DELETE" });
}

/**
 * @param {string} route
 * @param {string} question
 * @param {AskOptions} options
 */
function pathOf(route, question, options) {
  const extras = options.with ? `?with=${options.with.join(",")}` : "";
  return `${route}/${question.replace(" ", "/")}${extras}`;
}
