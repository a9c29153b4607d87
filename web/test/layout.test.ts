import { expect, test } from "vitest";
import { asCSV } from "../src/export/formats.ts";
import { captionHeight, gap, layOut, rowAt, shownAspect } from "../src/grid/layout.ts";

test.each([280, 1100, 2500])("rows hold each photo once, never overlap, and fit a width of %i", (width) => {
  const aspects = Array.from({ length: 900 }, (_, i) => [1.5, 0.67, 1.33, 30, 1, 0.01, 1.78][(i * i) % 7] as number);
  const sections = [1, 2, 597, 300].map((photos) => ({ title: "A month", photos }));
  const { rows } = layOut(aspects, sections, width, 180);
  expect(rows.filter((row) => row.opens).map((row) => row.start)).toEqual([0, 1, 3, 600]);
  expect(rows.at(-1)?.end).toBe(aspects.length);
  for (const [place, { start, end, top, height }] of rows.entries()) {
    const next = rows[place + 1];
    const used = aspects.slice(start, end).reduce((sum, aspect) => sum + shownAspect(aspect) * height + gap, -gap);
    // Heights are whole pixels.
    const slack = width / height;
    expect(used).toBeLessThanOrEqual(width + slack);
    if (next && !next.opens) expect(used).toBeGreaterThanOrEqual(width - slack);
    if (next) expect([next.start, next.top >= top + height + captionHeight]).toEqual([end, true]);
    expect([rowAt(rows, "top", top + 1), rowAt(rows, "start", end - 1)]).toEqual([place, place]);
  }
});

test("a file's name stays text in a spreadsheet", async () => {
  const photo = { id: "a", path: '=SUM(1,"2").jpg', width: 4, height: 3, colours: [], names: ["sky"], model: "" };
  expect((await asCSV([photo]).text()).split("\r\n")[1]).toBe(`"'=SUM(1,""2"").jpg","","",4,3,"sky","a"`);
});
