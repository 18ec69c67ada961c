import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { initSync, Pack } from "mantlet";

/** @type {(path: string) => string} */
export const text = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

initSync({ module: readFileSync(new URL(import.meta.resolve("mantlet/wasm"))) });
export const pack = new Pack(text("../../range.toml"));

/** @type {import("mantlet").Frame} */
export const home = { origin: [0, 0, 0], rotation: [0, 0, 0, 1] };

/** @type {import("mantlet").Shot} */
export const dart = { shell: "dart", ray: { origin: [0, 1, 100], direction: [0, 0, -3] } };

/** @type {(value: number, expected: number) => void} */
export const near = (value, expected) => assert.ok(Math.abs(value - expected) < 1e-6, `${value} is not ${expected}`);
