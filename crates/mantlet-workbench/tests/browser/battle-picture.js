// Draws the manual's picture of the Battle view, into the folder that SCREENSHOTS names.

import { workbench } from "./harness.js";

await workbench({ address: "#/battle?time=28.65" }, async ({ page, settled, screenshot }) => {
  await settled();
  await page.getByRole("button", { name: "Next hit" }).click();
  await page.locator(".flags a").first().waitFor();
  await page.mouse.move(0, 0);
  await screenshot("workbench-battle");
});
