// Starts `mantlet serve` on a pack in a new folder, and Chromium on its page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BUILT = fileURLToPath(new URL("../../../../target/debug/mantlet", import.meta.url));
const MANTLET = process.env.MANTLET ?? BUILT;
export const LAPTOP = { width: 1366, height: 768 };
export const NARROW = { width: 420, height: 860 };

/** The browser logs every refusal of the API, though the page expects and shows those. */
const REFUSAL = /^Failed to load resource: the server responded with a status of (409|413|422|429)/;

/**
 * Opens the workbench at `address`, such as "#/armor", and calls `use` with it. Any error in the
 * browser's console fails. `files` are the pack's, by name; with none, no pack is given.
 */
export async function workbench({ address = "", files = {}, viewport = LAPTOP, scale = 1 }, use) {
  const root = mkdtempSync(join(tmpdir(), "mantlet-"));
  const hasPack = Object.keys(files).length > 0;
  const pack = join(root, hasPack ? "my-pack" : "workbench-pack");
  const write = (name, contents) => {
    mkdirSync(dirname(join(pack, name)), { recursive: true });
    writeFileSync(join(pack, name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  const words = ["serve", ...(hasPack ? ["my-pack"] : []), "--port=0", "--library=traits.sqlite", "--json"];
  const server = spawn(MANTLET, words, { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  process.once("exit", () => server.kill());
  let browser;
  try {
    const ended = once(server, "exit").then(() => []);
    const started = Promise.race([once(createInterface(server.stdout), "line"), ended]);
    browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    const [line] = await started;
    const url = JSON.parse(line ?? assert.fail("the server did not start")).address;
    const page = await browser.newPage({ viewport, deviceScaleFactor: scale });
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (it) => it.type() === "error" && !REFUSAL.test(it.text()) && errors.push(it.text()));
    await page.goto(`${url}/${address}`);

    const bench = {
      page,
      url,
      pack,
      write,
      read: (name) => readFileSync(join(pack, name), "utf8"),
      /** Types a value into a picker, and takes it. */
      async pick(label, value) {
        await page.getByRole("combobox", { name: label, exact: true }).fill(value);
        await page.keyboard.press("Enter");
      },
      /** Types a slider's value. */
      async slide(label, value) {
        await page.getByLabel(`${label} value`, { exact: true }).fill(String(value));
        await page.keyboard.press("Enter");
      },
      /** Waits until nothing is loading. */
      async settled() {
        await page.locator("main > h1").waitFor({ state: "attached" });
        await page.waitForFunction(() => !document.querySelector(".loading, [aria-busy=true]"));
      },
      /** Runs the command that the page shows, and gives its report. */
      async runCommand() {
        const command = await page.getByRole("group", { name: "Command" }).textContent();
        const line = command.replace(/^mantlet/, '"$0" --json');
        return JSON.parse(execFileSync("sh", ["-c", line, MANTLET], { cwd: root, maxBuffer: 1 << 28 }));
      },
      /** Saves NAME.png, if SCREENSHOTS names a folder. */
      async screenshot(name) {
        const folder = process.env.SCREENSHOTS;
        if (folder) await page.screenshot({ path: resolve(folder, `${name}.png`) });
      },
    };
    try {
      await use(bench);
    } catch (error) {
      await bench.screenshot("failure");
      throw errors.length > 0 ? new Error(errors.join("\n"), { cause: error }) : error;
    }
    assert.deepEqual(errors, []);
  } finally {
    await browser?.close();
    server.kill();
    rmSync(root, { recursive: true, force: true });
  }
}
