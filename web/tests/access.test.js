// Every view passes axe's checks and fits its screen, in light and dark, wide and narrow.

import assert from "node:assert/strict";
import axe from "axe-core";
import { site, visit } from "./kit.js";

const VIEWS = {
  "browse?item=iron_ingot": "article",
  "craft?cell=coal&cell=stick&have=9*planks": ".menu .row",
  "plan?goal=2*piston": ".tree",
  check: ".tabs",
  open: ".drop-zone",
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 340],
]) {
  visit(
    `every view is accessible in ${colorScheme} at ${width} pixels`,
    "",
    async (page) => {
      await page.evaluate(axe.source);
      for (const [view, ready] of Object.entries(VIEWS)) {
        await page.goto(`${site}#/${view}`);
        await page.locator(ready).first().waitFor();
        const { violations } = await page.evaluate(() => axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${view}: ${id} in ${nodes[0].html}`),
          [],
        );
        const overflows = (element) => element.scrollWidth > element.clientWidth;
        for (const part of ["html", "main"])
          assert.ok(!(await page.locator(part).evaluate(overflows)), view);
      }
    },
    { colorScheme, viewport: { width, height: 720 } },
  );
}
