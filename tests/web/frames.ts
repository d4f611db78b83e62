// Prints the browser's frame times: `node frames.ts`, after `scripts/web`.

import { App, launchFor, serve } from './lib/site.ts';

/** Each scene's address, and the keys that start it and keep it turning through w. */
const SCENES = [
  ['PLATEAU, autopilot', 'plateau/?mode=kelvin', []],
  ['Explore', 'plateau/?mode=kelvin&seed=1&open=explore', ['e']],
  ['Labyrinth', 'plateau/?mode=kelvin&seed=1&open=maze', ['e']],
  ['IRIS⁴, tesseracts', 'iris4/?grain=tesseract', ['c']],
  ['IRIS⁴, Kelvin', 'iris4/?grain=kelvin', ['c']],
] as const;

/** Notes when each animation frame begins, and how long its script takes. */
const TIMER = `window.timed = [];
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((time) => {
  const start = performance.now();
  callback(time);
  timed.push([start, performance.now() - start]);
});`;

const site = await serve();
console.log('| back end | scene | start, s | frame, ms | of which script |\n|---|---|---|---|---|');
for (const backend of ['webgl2', 'webgpu'] as const) {
  const browser = await launchFor(backend);
  for (const [name, path, keys] of SCENES) {
    const began = performance.now();
    const app = await App.open(
      browser,
      { viewport: { width: 960, height: 540 } },
      `${site.url}${path}&res=0.35`,
      TIMER,
    );
    await app.title(/ - /);
    const start = (performance.now() - began) / 1000;
    for (const key of keys) await app.page.keyboard.down(key);
    await app.page.waitForTimeout(3000);
    await app.page.evaluate('timed.length = 0');
    await app.page.waitForTimeout(4000);
    const timed = await app.page.evaluate<[number, number][]>('timed');
    const frame = ((timed.at(-1)?.[0] ?? 0) - (timed[0]?.[0] ?? 0)) / (timed.length - 1);
    const script = timed.map(([, ms]) => ms).sort((a, b) => a - b)[timed.length >> 1] ?? 0;
    console.log(
      `| ${backend} | ${name} | ${start.toFixed(1)} | ${frame.toFixed(0)} | ${script.toFixed(1)} |`,
    );
    await app.close();
  }
  await browser.close();
}
site.close();
