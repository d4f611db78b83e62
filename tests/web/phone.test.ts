// Both apps under fingers: upright at three pixels a point, and on its side.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { inflateRawSync } from 'node:zlib';
import { App, difference, eventually, LANDSCAPE, launchFor, PORTRAIT, serve } from './lib/site.ts';

const site = await serve();
after(site.close);

type Point = [number, number];
const PHONES = [
  {
    name: 'portrait',
    backend: 'webgl2',
    density: 3,
    screen: PORTRAIT,
    at: { fly: [195, 420], twist: [330, 558], look: [330, 620], panel: [220, 742], tabs: [20, 383] },
  },
  {
    name: 'landscape',
    backend: 'webgpu',
    density: 1,
    screen: LANDSCAPE,
    at: { fly: [560, 100], twist: [445, 295], look: [710, 295], panel: [575, 355], tabs: [448, 32] },
  },
] as const;

for (const { name, backend, density, screen, at } of PHONES) {
  describe(`${name}, ${backend}`, async () => {
    const browser = await launchFor(backend, [`--force-device-scale-factor=${density}`]);
    after(() => browser.close());
    const { width, height } = screen.viewport;
    const options = { ...screen, deviceScaleFactor: density };
    const open = (path: string) =>
      App.open(browser, options, `${site.url}${path}&res=${0.15 / density ** 2}&dt=10`);
    const place = (which: keyof typeof at): Point => [at[which][0], at[which][1]];

    /** Taps one of the buttons along the top of a panel, of which the first closes it. */
    const tab = (app: App, index: number, count: number) =>
      app.tap(at.tabs[0] + ((index + 0.5) / count) * (width - 20 - at.tabs[0]), at.tabs[1]);

    test('PLATEAU: the stick and a roll button work at once', async () => {
      const app = await open('plateau/?mode=kelvin&seed=7');
      await app.title(/Start/);
      await app.drawn(`${name}-start`);
      assert.equal(await app.page.evaluate("document.querySelector('canvas').width"), width * density);
      await app.tap(...place('fly'));
      await app.title(/Crystal/);
      const [stick, roll]: [Point, Point] = [
        [90, height - 100],
        [width - 50, height - 58],
      ];
      await app.touch('touchStart', stick, roll);
      await app.touch('touchMove', [stick[0], stick[1] - 80], roll);
      await app.drawn(`${name}-flying`);
      await app.title(/Crashed/);
      await app.touch('touchEnd');
      await app.drawn(`${name}-crashed`);
      // The replay holds the inputs: each axis in turn as its changes, after a header of 54 bytes.
      const kept = "localStorage[Object.keys(localStorage).find((key) => key.endsWith('.replay'))]";
      const changes = inflateRawSync(
        Buffer.from(await app.page.evaluate<string>(kept), 'latin1').subarray(54, -4),
      );
      const last = (axis: number) =>
        changes
          .subarray((axis * changes.length) / 3, ((axis + 1) * changes.length) / 3)
          .reduce((a, b) => (a + b) % 256);
      assert.deepEqual([0, 1, 2].map(last), [40, 0, 40]);
      assert.deepEqual(await app.page.evaluate('[scrollX, scrollY, visualViewport.scale]'), [0, 0, 1]);
      await app.close();
    });

    test('Explore slides, and the Labyrinth is flown with the hint', async () => {
      const app = await open('plateau/?open=explore&mode=kelvin&seed=1');
      await app.title(/Explore, 0 born/);
      const third: Point = [width - 50, height - 194];
      await app.touch('touchStart', third);
      await app.title(/Explore, [1-9]/);
      await app.touch('touchEnd');
      await app.drawn(`${name}-explore`);
      await app.tap(width - 40, 34);
      let last = await app.drawn(`${name}-explore-panel`);
      for (const page of [2, 3, 4, 0]) {
        await tab(app, page, 5);
        const now = await app.pixels(`${name}-explore-${page}`);
        assert.ok(difference(now, last) > 1);
        last = now;
      }
      await app.tap(40, 34);
      await app.title(/Start/);
      await app.page.goto(`${app.page.url()}&open=maze`);
      await app.title(/beacon 1/);
      await app.touch('touchStart', [90, height - 100], third);
      await app.touch('touchMove', [90, height - 180], third);
      await app.title(/beacon 2/);
      await app.touch('touchEnd');
      await app.pixels(`${name}-maze`);
      await app.close();
    });

    test('IRIS⁴: the stick walks while a drag turns, and the buttons twist and look', async () => {
      const app = await open('iris4/?grain=tesseract');
      await app.title(/Ellipse/);
      const first = await app.drawn(`${name}-iris4`);
      const start = await eventually('a place', async () => app.parameter('at'));
      await app.touch('touchStart', [80, height - 70], [width - 170, 130]);
      await app.touch('touchMove', [80, height - 10], [width - 10, 130]);
      await app.title(/Hyperbola/);
      await eventually('a step', async () => app.parameter('at') !== start);
      await app.touch('touchEnd');
      await app.touch('touchStart', place('twist'), place('look'));
      await eventually('both turns', async () => app.parameter('twist') && app.parameter('look'));
      await app.touch('touchEnd');
      await app.tap(...place('panel'));
      assert.ok(difference(await app.pixels(`${name}-iris4-panel`), first) > 8);
      for (const page of [2, 4, 5, 3]) {
        await tab(app, page, 6);
        await app.pixels(`${name}-iris4-${page}`);
      }
      // The sun's first slider is under the plot.
      await app.tap(at.tabs[0] + 200, at.tabs[1] + 130);
      await eventually('a higher sun', async () => Number(app.parameter('sun-height')) > 25);
      await app.close();
    });
  });
}
