// The built site under a sub-path of a plain static server, and an app in a page of it.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launch } from './browser.ts';

export const ROOT = join(import.meta.dirname, '../../..');
export const PROGRAMS = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'), 'debug');
export const REPLAYS = join(ROOT, 'apps/plateau/tests/replays');

export type Backend = 'webgl2' | 'webgpu';
const FLAGS = {
  webgl2: ['--enable-unsafe-swiftshader'],
  webgpu: [
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
    '--use-angle=swiftshader',
  ],
};

export const DESKTOP = { viewport: { width: 800, height: 600 } };
export const PORTRAIT = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PORTRAIT, viewport: { width: 780, height: 390 } };

export const launchFor = (backend: Backend, flags: string[] = []) => launch([...FLAGS[backend], ...flags]);

/** Serves the site that `scripts/web` has built. */
export async function serve(): Promise<{ url: string; close(): void }> {
  const server = spawn(join(PROGRAMS, 'site'), ['serve', '--port', '0', '--under', 'some/where'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(createInterface(server.stdout), 'line');
  return { url: String(line).replace('Serving ', ''), close: () => server.kill() };
}

export function plateau(...words: string[]): string {
  return execFileSync(join(PROGRAMS, 'plateau'), words, { encoding: 'utf8' });
}

export async function eventually<T>(
  what: string | (() => string),
  look: () => Promise<T>,
): Promise<NonNullable<T>> {
  for (
    const deadline = Date.now() + Number(process.env.PATIENCE_MS ?? 90_000);
    Date.now() < deadline;
    await sleep(50)
  ) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${typeof what === 'string' ? what : what()}`);
}

/** The red, green and blue of a screenshot, shrunk to 64 × 64. */
export type Pixels = number[];

export const difference = (a: Pixels, b: Pixels) =>
  a.reduce((sum, level, index) => sum + Math.abs(level - (b[index] ?? 0)), 0) / a.length;

/** An app in a tab of its own. */
export class App {
  readonly page: Page;
  /** Every error and warning that the page has logged. */
  readonly errors: string[] = [];

  /** Messages that the test expects. */
  ignored?: RegExp;

  private constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (message) => {
      // The software driver remarks on its own speed when a screenshot is taken.
      const ours = ![/GPU stall due to ReadPixels|No available adapters/, this.ignored].some((other) =>
        other?.test(message.text()),
      );
      if (ours && ['error', 'warning'].includes(message.type())) this.errors.push(message.text());
    });
  }

  static async open(browser: Browser, options: BrowserContextOptions, url: string, before?: string) {
    const app = new App(await (await browser.newContext(options)).newPage());
    if (before) await app.page.addInitScript(before);
    await app.page.goto(url);
    return app;
  }

  /**
   * Waits until the title matches, and gives the match. The title changes a frame before its screen is drawn,
   * and a card takes the pointer only from its second frame, so this waits for those too.
   */
  async title(pattern: RegExp): Promise<RegExpMatchArray> {
    let title = '';
    const match = await eventually(
      () => `${pattern} in the title, which is "${title}"`,
      async () => {
        assert.equal(this.errors[0], undefined);
        title = await this.page.title().catch(() => '');
        return title.match(pattern);
      },
    );
    await this.frames();
    return match;
  }

  parameter(name: string): string | null {
    return new URL(this.page.url()).searchParams.get(name);
  }

  /** Lets the app draw a few frames. */
  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++)
      await this.page.evaluate('new Promise(requestAnimationFrame)');
  }

  async press(...keys: string[]) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Puts fingers down, or moves them; with none, lifts them all. */
  async touch(type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: [number, number][]) {
    this.devtools ??= this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await (await this.devtools).send('Input.dispatchTouchEvent', { type, touchPoints });
    await this.frames(1);
  }
  private devtools?: ReturnType<ReturnType<Page['context']>['newCDPSession']>;

  async tap(x: number, y: number) {
    await this.page.touchscreen.tap(x, y);
    await this.frames();
  }

  /** What is on the screen. With `SHOTS` set to a folder, it is also kept there under `name`. */
  async pixels(
    name?: string,
    clip?: { x: number; y: number; width: number; height: number },
  ): Promise<Pixels> {
    const png = await this.page.screenshot({ clip, timeout: 90_000 });
    if (name && process.env.SHOTS) {
      mkdirSync(process.env.SHOTS, { recursive: true });
      writeFileSync(join(process.env.SHOTS, `${name}.png`), png);
    }
    return this.shrunk(png);
  }

  shrunk(png: Buffer): Promise<Pixels> {
    return this.page.evaluate(async (text) => {
      const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
      const paper = new OffscreenCanvas(64, 64).getContext('2d', { willReadFrequently: true });
      paper?.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 64, 64);
      return [...(paper?.getImageData(0, 0, 64, 64).data ?? [])].filter((_, index) => index % 4 < 3);
    }, png.toString('base64'));
  }

  /** Checks that a scene shows, which no menu alone could pass for: it has hundreds of colours. */
  async drawn(name?: string): Promise<Pixels> {
    return eventually('a scene', async () => {
      assert.equal(this.errors[0], undefined);
      const pixels = await this.pixels(name);
      const colour = (index: number) => [0, 1, 2].map((part) => (pixels[3 * index + part] ?? 0) >> 3).join();
      return new Set(Array.from({ length: 64 * 64 }, (_, index) => colour(index))).size > 250 ? pixels : null;
    });
  }

  async close() {
    assert.equal(this.errors[0], undefined);
    await this.page.context().close();
  }
}
