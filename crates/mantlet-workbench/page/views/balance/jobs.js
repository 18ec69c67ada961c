// The jobs that this tab has started. They outlive the view, and a reload of the page.

import { call, cancelJob, Refusal, startJob } from "../../lib/api.js";
import { pack } from "../../lib/pack.js";

/** @import { Request } from "./question.js" */
/** @typedef {{key: string, id: number, command: string, version: number}} Started */

const STORE = "balance jobs";
const MOST_KEPT = 16;

/** @returns {Started[]} The latest first. */
export function started() {
  return JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
}

/**
 * Its status, unless the server has forgotten it or has been started anew.
 * @param {Started | undefined} job
 * @returns {Promise<import("../../lib/api.js").JobStatus | undefined>}
 */
export async function statusOf(job) {
  const status = await (job && call(`job/${job.id}`))?.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  return status?.command === job?.command ? status : undefined;
}

/**
 * The job that has answered `request`, or is at it.
 * @param {Request} request
 */
export async function find(request) {
  const job = started().find((it) => it.key === JSON.stringify(request));
  return (await statusOf(job)) && job;
}

/**
 * Starts a job, in place of the last one if that still runs.
 * @param {Request} request
 */
export async function start(request) {
  const [earlier, key] = [started(), JSON.stringify(request)];
  if ((await statusOf(earlier[0]))?.running) await cancelJob(earlier[0].id);
  const { id, command } = await startJob(request.question, request.fields, { with: ["charts", "layout"] });
  const job = { key, id, command, version: pack.version };
  const kept = [job, ...earlier.filter((it) => it.key !== key)].slice(0, MOST_KEPT);
  sessionStorage.setItem(STORE, JSON.stringify(kept));
  return job;
}
