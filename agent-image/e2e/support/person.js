import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** The browser of the person, which is not the session's. */
export function launchPerson(args = []) {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--no-proxy-server', ...args] });
}

/** What a person does with the viewer in a page or a frame. Points are in the remote page's pixels. */
export function viewerIn(page, frame = page) {
  const canvas = frame.locator('canvas');
  const viewer = {
    page,
    button: (name) => frame.getByRole('button', { name, exact: true }),
    sees: (text) => frame.getByText(text).first().waitFor(),
    ready: () => frame.locator('.ph-input').waitFor(),
    /** Where a point of the remote page is on the person's screen. */
    async at({ x, y }) {
      await viewer.ready();
      const [box, width] = await Promise.all([canvas.boundingBox(), canvas.evaluate((picture) => picture.width)]);
      return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
    },
    click: async (point, options) => page.mouse.click(...(await viewer.at(point)), options),
    tap: async (point) => page.touchscreen.tap(...(await viewer.at(point))),
    /** Waits until the picture has that colour, as [red, green, blue], at the point. */
    async shows(colour, point = { x: 5, y: 5 }) {
      for (const end = Date.now() + 30_000; ; await pause(40)) {
        const seen = await canvas.evaluate((picture, { x, y }) => {
          const copy = new OffscreenCanvas(1, 1).getContext('2d');
          copy.drawImage(picture, -x, -y);
          return [...copy.getImageData(0, 0, 1, 1).data];
        }, point);
        if (seen[3] && colour.every((value, i) => Math.abs(value - seen[i]) < 24)) return;
        assert.ok(Date.now() < end, `the picture shows ${seen}, not ${colour}`);
      }
    },
  };
  return viewer;
}

/** By default it is just wide enough for a hand-off to leave the page its size. */
export async function openViewer(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 560 }, ...options });
  await page.goto(url);
  return viewerIn(page);
}
