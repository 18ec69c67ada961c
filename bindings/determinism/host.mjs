// Runs a wasm32 build of this program, and prints what it prints: node host.mjs FILE
import { readFileSync } from "node:fs";

/** @type {(start: number, length: number) => void} */
const print = (start, length) => console.log(Buffer.from(memory.buffer, start, length).toString());

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } });
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
process.exitCode = /** @type {() => number} */ (instance.exports.main)();
