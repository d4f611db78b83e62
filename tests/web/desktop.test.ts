// Both apps in Chromium with keys, a mouse and a gamepad, on each back end.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  App,
  DESKTOP,
  difference,
  eventually,
  launchFor,
  PROGRAMS,
  plateau,
  REPLAYS,
  ROOT,
  serve,
} from './lib/site.ts';

const site = await serve();
after(site.close);

const SMALL = { viewport: { width: 400, height: 400 } };
/** Keeps each GPU device that the page is given, so that it can be lost. */
const KEEP_DEVICES = `if (window.GPUAdapter) {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (...all) { return (window.device = await request.apply(this, all)); };
}`;
const GAMEPAD = `window.pad = { id: 'pad', index: 0, connected: true, mapping: 'standard', timestamp: 0, axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [window.pad];`;

for (const backend of ['webgl2', 'webgpu'] as const) {
  describe(backend, async () => {
    const browser = await launchFor(backend);
    after(() => browser.close());
    const open = (path: string, options: object = DESKTOP, before?: string) =>
      App.open(browser, options, site.url + path, before);

    test('PLATEAU draws, locks the mouse, pauses when hidden, and outlives its GPU', async () => {
      const app = await open('plateau/?mode=kelvin&seed=7&res=0.1&dt=240', DESKTOP, KEEP_DEVICES);
      await app.title(/Kelvin - Start/);
      await app.drawn(`${backend}-start`);
      assert.ok(
        await app.page.evaluate(`document.querySelector('canvas').getContext('${backend}') !== null`),
      );
      await app.press('Space');
      await app.title(/Crystal/);
      await eventually('the lock', () => app.page.evaluate('document.pointerLockElement !== null'));
      // Only a turn tips the nose into w, which the gauge at the right shows.
      const gauge = () => app.pixels(undefined, { x: 760, y: 286, width: 4, height: 8 });
      await eventually('the mouse steer', async () => {
        await app.page.evaluate("dispatchEvent(new MouseEvent('mousemove', { movementY: -200 }))");
        return (await gauge()).slice(0, 3).join() === '255,150,96';
      });
      await app.page.evaluate(`Object.defineProperty(document, 'hidden', { value: true, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
        delete document.hidden;`);
      const [paused] = await app.title(/Paused at \d+ m/);
      const before = await app.drawn(`${backend}-paused`);

      // The browser itself reports the loss.
      app.ignored = /lost|destroyed/i;
      const canvas = await app.page.$('canvas');
      await app.page.evaluate(
        backend === 'webgpu'
          ? 'device.destroy()'
          : "document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
      );
      await eventually('a new canvas', async () => !(await canvas?.evaluate((old) => old.isConnected)));
      await eventually('the same picture', async () => difference(await app.pixels(), before) < 1);
      assert.equal((await app.title(/Paused at \d+ m/))[0], paused);
      await app.press('Space');
      await app.title(/Crystal/);
      await app.close();
    });

    test('IRIS⁴ draws, turns and walks, and its link gives the same view', async () => {
      const options = {
        ...DESKTOP,
        permissions: ['clipboard-read', 'clipboard-write'],
        reducedMotion: 'reduce' as const,
      };
      const app = await open('iris4/?grain=kelvin&sun-height=15&res=0.1&dt=10', options);
      await app.title(/Kelvin - Ellipse/);
      await app.press('n');
      const first = await app.drawn(`${backend}-iris4`);
      const start = await eventually('a place', async () => app.parameter('at'));
      await app.page.keyboard.down('ArrowRight');
      await app.title(/Hyperbola/);
      await app.page.keyboard.up('ArrowRight');
      // However short, a tap moves a scene that has come to rest.
      await app.frames(10);
      await app.press('s', 's', 'c', 'e');
      await eventually('a step', async () => app.parameter('at') !== start && app.parameter('look'));
      await app.frames(15);
      const view = { x: 0, y: 0, width: 440, height: 560 };
      const here = await app.pixels(undefined, view);
      await app.page.mouse.move(700, 300);
      await app.page.mouse.wheel(0, 1000);
      await app.frames(15);
      await app.page.mouse.click(720, 578, { delay: 50 });
      const link = await eventually('a link', () =>
        app.page.evaluate<string>('navigator.clipboard.readText()'),
      );
      assert.ok(link.startsWith(`${site.url}iris4/?`) && !link.includes('res='));
      await app.close();

      const other = await App.open(browser, options, `${link}&res=0.1`);
      await other.title(/Kelvin/);
      await other.press('n');
      assert.ok(difference(await other.drawn(), first) > 8);
      await eventually(
        'the same view',
        async () => difference(await other.pixels(undefined, view), here) < 1.5,
      );
      const [download] = await Promise.all([other.page.waitForEvent('download'), other.press('p')]);
      const file = readFileSync(await download.path());
      // The view beside the panel is 448 × 600, and a PNG has its size at byte 16.
      assert.deepEqual([file.readUInt32BE(16), file.readUInt32BE(20)], [672, 900]);
      const whole = await other.pixels(undefined, { x: 0, y: 0, width: 448, height: 600 });
      assert.ok(difference(await other.shrunk(file), whole) < 12);
      await other.close();
    });

    test('Explore and the Labyrinth run', async () => {
      const app = await open('plateau/?open=explore&mode=cell24&seed=1&res=0.05&dt=10');
      await app.title(/Explore, 0 born/);
      await app.drawn(`${backend}-explore`);
      await app.page.keyboard.down('o');
      await app.title(/Explore, [1-9]/);
      await app.page.keyboard.up('o');
      await app.page.setViewportSize(SMALL.viewport);
      await app.press('Escape', 'y');
      await app.title(/beacon 1/);
      await app.page.keyboard.down('h');
      await app.page.keyboard.down('w');
      await app.title(/beacon 2/);
      await app.close();
    });
  });
}

describe('on either', async () => {
  const browser = await launchFor('webgl2');
  after(() => browser.close());

  test('replays recorded natively end on the same step and the same bits, and download whole', async () => {
    const app = await App.open(browser, SMALL, `${site.url}plateau/?res=0.02`);
    await app.title(/Start/);
    app.page.on('filechooser', () => {});
    await app.press('b');
    await app.title(/board/);
    for (const name of readdirSync(REPLAYS).filter((name) => name.includes('m-46'))) {
      const [, metres, steps] = name.split(/m?[-.]/).slice(-4);
      const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.press('f')]);
      await chooser.setFiles(join(REPLAYS, name));
      // The game opens no replay whose end differs from the recorded one by a bit.
      await app.title(new RegExp(`Replay of ${metres} m`));
      await app.page.mouse.move(200, 336);
      await app.page.mouse.down();
      await app.frames();
      await app.page.mouse.move(399, 336);
      await app.title(new RegExp(`paused at step ${steps}$`));
      await app.page.mouse.up();
      const [download] = await Promise.all([app.page.waitForEvent('download'), app.press('f')]);
      assert.deepEqual(readFileSync(await download.path()), readFileSync(join(REPLAYS, name)));
      await app.press('Escape');
      await app.title(/board/);
    }
    await app.close();
  });

  test('a run flown here is kept, with the settings, and verifies natively', async () => {
    const app = await App.open(browser, SMALL, `${site.url}plateau/?res=0.02&dt=20&seed=3`);
    await app.title(/Tesseract - Start/);
    await app.press('ArrowRight', 'Space');
    await app.page.keyboard.down('d');
    await app.page.keyboard.down('ArrowUp');
    const [, metres] = await app.title(/Crashed at (\d+) m/);
    await app.page.keyboard.up('ArrowUp');
    await app.press('v');
    const [download] = await Promise.all([app.page.waitForEvent('download'), app.press('f')]);
    assert.match(plateau('verify', await download.path()), new RegExp(`slowed game, reached ${metres} m`));
    await app.page.goto(`${site.url}plateau/?res=0.02`);
    await app.title(/Kelvin - Start/);
    const kept = await app.page.evaluate<string>('Object.keys(localStorage).join()');
    assert.match(kept, new RegExp(`plateau/replays/open-v1-kelvin_${metres}m_`));
    await app.close();
  });

  test('full storage gives up the runs that no board shows, and no others', async () => {
    const name = (kind: string, metres: string) =>
      `plateau/replays/open-v1-kelvin_${metres}m_20270101T000000Z_${kind}_0.replay`;
    const fill = `localStorage['${name('player', '5')}'] = 'kept';
      for (let size = 1 << 20, count = 0; size > 0; count++) {
        try { localStorage[\`${name('practice', '#').replace('#', '` + count + `')}\`] = 'x'.repeat(size); } catch { size >>= 1; }
      }`;
    const app = await App.open(browser, SMALL, `${site.url}plateau/?res=0.02&dt=10&seed=3`, fill);
    await app.title(/Start/);
    await app.press('Space');
    await app.page.keyboard.down('ArrowUp');
    const [, metres] = await app.title(/Crashed at (\d+) m/);
    const kept = await app.page.evaluate<string[]>('Object.keys(localStorage).sort()');
    assert.deepEqual(
      kept.map((key) => key.split('_')[1]),
      ['5m', `${metres}m`],
    );
    await app.close();
  });

  test('keys go by position, and can be rebound', async () => {
    const rebound = `localStorage['iris4/preferences.json'] = '{"version":1,"keys":{"look-ana":["M"]}}'`;
    const app = await App.open(browser, SMALL, `${site.url}iris4/?res=0.02&dt=10`, rebound);
    await app.title(/Ellipse/);
    const start = await eventually('a place', async () => app.parameter('at'));
    // On AZERTY the key above S is Z, which on QWERTY twists.
    const devtools = await app.page.context().newCDPSession(app.page);
    await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
    await app.page.keyboard.down('e');
    await eventually('a step', async () => app.parameter('at') !== start);
    assert.deepEqual([app.parameter('twist'), app.parameter('look')], [null, null]);
    await app.page.keyboard.down('m');
    await app.title(/Lost in w/);
    await app.close();
  });

  test('a gamepad works the menu and steers, outside its dead zone', async () => {
    const app = await App.open(browser, SMALL, `${site.url}iris4/?res=0.02&dt=20`, GAMEPAD);
    await app.title(/Ellipse/);
    await app.page.evaluate('pad.axes[2] = 0.12');
    await app.frames(30);
    await app.page.evaluate('pad.axes[2] = 0; pad.buttons[7] = { pressed: true, value: 1 }');
    await app.title(/Lost in w/);
    await eventually('the look', async () => app.parameter('look'));
    assert.equal(app.parameter('turn'), null);
    await app.page.evaluate('pad.buttons[0] = { pressed: true, value: 1 }');
    await app.title(/Goal 1/);
    await app.close();
  });

  test('a bad parameter is named and ignored, and any size of page will do', async () => {
    const app = await App.open(browser, SMALL, `${site.url}plateau/?mode=cell24&seed=lots&res=0.01`);
    await app.title(/24-cell - Start/);
    assert.match(
      await app.page.locator('#said').innerText(),
      /Ignored seed in the address: give a whole number/,
    );
    for (const width of [9000, 1, 400]) {
      await app.page.setViewportSize({ width, height: width > 400 ? 120 : width });
      await app.frames();
    }
    await app.press('Space');
    await app.title(/Crystal/);
    await app.close();
  });

  test('each app loads at most 3.5 MB, gzipped, from the front page', async () => {
    for (const name of ['PLATEAU', 'IRIS']) {
      const app = await App.open(browser, SMALL, site.url);
      const addresses: string[] = [];
      app.page.on('request', (request) => addresses.push(request.url()));
      await app.page.getByRole('link', { name }).click();
      await app.title(/ - /);
      await app.close();
      const files = await Promise.all(addresses.map(async (address) => (await fetch(address)).arrayBuffer()));
      const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
      assert.ok(bytes > 1e6 && bytes < 3.5e6, `${bytes}`);
    }
  });

  test('a site built for an address has the metadata that its page names', () => {
    using folder = mkdtempDisposableSync(join(tmpdir(), 'site-'));
    const out = folder.path;
    const wasm = join(ROOT, 'target/wasm/wasm32-unknown-unknown/web');
    execFileSync(
      join(PROGRAMS, 'site'),
      ['--wasm', wasm, '--out', out, '--site', 'https://toys.example/4d'],
      { stdio: 'ignore' },
    );
    const metadata = JSON.parse(readFileSync(join(out, 'plateau/client-metadata.json'), 'utf8'));
    assert.equal(metadata.client_id, 'https://toys.example/4d/plateau/client-metadata.json');
    assert.deepEqual(metadata.redirect_uris, ['https://toys.example/4d/plateau/']);
    assert.ok(
      readFileSync(join(out, 'plateau/index.html'), 'utf8').includes(`content="${metadata.client_id}"`),
    );
  });

  test('with neither back end, the page says so', async () => {
    const none = 'delete Navigator.prototype.gpu; HTMLCanvasElement.prototype.getContext = () => null;';
    const app = await App.open(browser, SMALL, `${site.url}iris4/`, none);
    await app.page.getByText('This needs WebGPU or WebGL2').waitFor();
    await app.close();
  });
});
