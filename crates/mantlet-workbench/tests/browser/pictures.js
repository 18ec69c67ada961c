// Takes the manual's pictures of the workbench. `docs/images/redraw` runs it.

import { workbench } from "./harness.js";

await workbench(
  { address: "#/armor?yaw=38&pitch=12&turret=7&zoom=1.08" },
  async ({ page, settled, screenshot }) => {
    await settled();
    await page.mouse.click(560, 420);
    await page.locator(".verdict").waitFor();
    await page.mouse.move(738, 530);
    await page.locator(".tip").getByText("Tracks").waitFor();
    await settled();
    await screenshot("workbench-armor");
  },
);
