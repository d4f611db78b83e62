// PLATEAU's world boards against the reference server: from its commands, from a page and from its window.

import assert from 'node:assert/strict';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { approve } from './lib/browser.ts';
import { type Account, startNetwork } from './lib/network.ts';
import { App, eventually, launchFor, PROGRAMS, REPLAYS, serve } from './lib/site.ts';

const [network, browser, site] = await Promise.all([startNetwork(), launchFor('webgl2'), serve()]);
const scratch = mkdtempSync(join(tmpdir(), 'boards-'));
after(async () => {
  site.close();
  await Promise.all([browser.close(), network.close()]);
  rmSync(scratch, { recursive: true });
});

const BOARD = 'open-v1-kelvin';
const SHORT = join(REPLAYS, 'kelvin-134m-802.replay');
const LONG = join(REPLAYS, 'kelvin-322m-1906.replay');
const DAILY = join(REPLAYS, 'kelvin-61m-368.replay');
const KEPT = 'replays/open-v1-kelvin_134m_20270102T120000Z_player_00000000.replay';
const servers = { relay: network.relay, directory: network.directory, allowed: [network.pds] };
const settings = (changed = {}) => JSON.stringify({ version: 1, ...servers, ...changed });

/** One player's copy of the game. */
function copy(name: string) {
  const folder = join(scratch, name);
  const configure = (changed = {}) => writeFileSync(join(folder, 'servers.json'), settings(changed));
  mkdirSync(folder);
  configure();
  const [program, common] = [join(PROGRAMS, 'plateau'), ['--mode', 'kelvin', '--data-dir', folder, 'board']];
  const board = async (...words: string[]) =>
    (await promisify(execFile)(program, [...common, ...words])).stdout;
  return {
    folder,
    board,
    configure,
    async signIn(account: Account) {
      const process = spawn(program, [...common, 'sign-in', account.handle]);
      const [exit, page] = [once(process, 'exit'), await (await browser.newContext()).newPage()];
      for await (const line of createInterface(process.stdout)) {
        if (line.startsWith('http')) await approve(page, line, account);
      }
      assert.deepEqual(await exit, [0, null]);
      await page.context().close();
    },
    async world(...words: string[]): Promise<[string, number][][]> {
      const boards: { rows: { handle: string; metres: number }[] }[] = JSON.parse(
        await board('--world', '--json', ...words),
      );
      return boards.map(({ rows }) => rows.map((row) => [row.handle, row.metres]));
    },
  };
}

/** A replay as a forger would write it: with this player's DID, and claiming these metres. */
function forged(file: string, did: string, metres?: number): Buffer {
  const bytes = readFileSync(file);
  const out = Buffer.concat([bytes.subarray(0, 54), Buffer.from(did), bytes.subarray(54)]);
  out.writeUInt32LE(out.length, 8);
  out.writeUInt16LE(did.length, 52);
  if (metres) out.writeBigUInt64LE(BigInt(metres), 36);
  out.writeUInt32LE(crc32(out.subarray(0, -4)), out.length - 4);
  return out;
}

const alice = await network.createAccount('alice');
const bob = await network.createAccount('bob');
const [alices, bobs, reader] = [copy('alice'), copy('bob'), copy('reader')];

test('two players sign in and post, and a third sees both in order', async () => {
  network.requests.length = 0;
  await reader.board();
  assert.deepEqual(network.requests, []);
  await alices.signIn(alice);
  await bobs.signIn(bob);
  assert.match(await alices.board('post', SHORT), /Posted/);
  await bobs.board('post', LONG);
  assert.match(await bobs.board('post', DAILY), /Your 322 m stays/);
  assert.deepEqual((await reader.world())[1], [
    ['bob.test', 322],
    ['alice.test', 134],
  ]);
  assert.deepEqual(await reader.world('--day', '2027-01-02'), [[['bob.test', 61]]]);
  await assert.rejects(
    alices.board('post', join(REPLAYS, 'kelvin-11008m-46272.replay')),
    /autopilot runs are not/,
  );
});

test('an inflated value, an inflated replay and a stolen one never rank', async () => {
  const post = async (name: string, value: number, replay: (did: string) => Buffer) => {
    const account = await network.createAccount(name);
    const record = { site: 'plateau-rs', game: BOARD, value, createdAt: new Date().toISOString() };
    await network.putRecord(account, `plateau-rs-${BOARD}`, record, replay(account.did));
  };
  await post('boaster', 9000, (did) => forged(LONG, did));
  await post('forger', 9000, (did) => forged(LONG, did, 9000));
  await post('thief', 322, () => forged(LONG, bob.did));
  // The same steps with nothing false do rank.
  await post('honest', 61, (did) => forged(DAILY, did));
  assert.deepEqual(
    (await reader.world())[1]?.map(([name]) => name),
    ['bob.test', 'alice.test', 'honest.test'],
  );
  assert.match(await reader.board('--world'), /Refused: 3/);
});

test('a post that fails is kept, and goes out with the next; deleting and signing out work', async () => {
  await bobs.board('delete', '--day', '2027-01-02');
  bobs.configure({ allowed: [] });
  await assert.rejects(bobs.board('post', DAILY), /kept for another try/);
  bobs.configure();
  await bobs.board('post');
  assert.equal(Object.keys(await network.records(bob)).length, 2);

  await alices.board('delete');
  alices.configure({ relay: 7 });
  for (const _ of ['first', 'second'])
    await assert.rejects(alices.board('delete'), /servers.json: it is damaged/);
  alices.configure();
  await alices.board('sign-out');
  assert.deepEqual([await network.records(alice), await network.oauthSessions(alice)], [{}, 0]);
  await assert.rejects(alices.board('post'), /not signed in/);
});

test('a page is silent until asked, then reads the board, signs in, posts and watches the best', async () => {
  const carol = await network.createAccount('carol');
  const stored = { 'plateau/servers.json': settings(), [`plateau/${KEPT}`]: readFileSync(SHORT, 'latin1') };
  const before = `if (location.href.startsWith('${site.url}') && !localStorage.length) Object.assign(localStorage, ${JSON.stringify(stored)})`;
  const options = { viewport: { width: 480, height: 640 }, reducedMotion: 'reduce' } as const;
  network.requests.length = 0;
  const app = await App.open(
    browser,
    options,
    `${site.url}plateau/?mode=kelvin&res=0.1&state=a&error=b`,
    before,
  );
  await app.title(/Start/);
  await app.press('b');
  await app.title(/Open board, 1 ranked/);
  await app.pixels('own-board');
  assert.deepEqual(network.requests, []);
  // The browser logs each answer that is not a success, such as a record that is not there. The rest
  // is from the server's own pages.
  app.ignored = /Failed to load resource|Permissions-Policy|Uncompiled message/;
  await app.press('n');
  await app.title(/world board, 2 ranked/);
  await app.press('o');
  await app.page.keyboard.type(carol.handle, { delay: 30 });
  await app.pixels('sign-in');
  await app.page.keyboard.press('Enter');
  await approve(app.page, undefined, carol);
  await eventually(
    'the post',
    async () => (await network.records(carol))[`plateau-rs-${BOARD}`]?.value === 134,
  );
  await app.title(/Kelvin - Open world board, 3 ranked/);
  await app.pixels('world-board');
  await app.press('v');
  await app.title(/Replay of 322 m/);
  await app.pixels('watch');
  await app.close();
});

test('the window opens a browser to sign in, and then posts', async (context) => {
  const [dave, { folder }] = [await network.createAccount('dave'), copy('dave')];
  cpSync(SHORT, join(folder, KEPT));
  const [opener, opened] = [join(folder, 'open'), join(folder, 'opened')];
  writeFileSync(opener, '#!/bin/sh\necho "$1" >"$0.part" && mv "$0.part" "$0"ed\n', { mode: 0o755 });
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset']);
  context.after(() => screen.kill());
  const [display] = await once(createInterface(screen.stdout), 'line');
  const env = { ...process.env, DISPLAY: `:${display}`, WAYLAND_DISPLAY: '', BROWSER: opener };
  const game = spawn(join(PROGRAMS, 'plateau'), ['--mode', 'kelvin', '--res', '0.02', '--data-dir', folder], {
    env,
  });
  context.after(() => game.kill());
  const send = (words: string) =>
    spawnSync('xdotool', words.split(' '), { env, encoding: 'utf8' }).stdout.trim();
  const window = await eventually('a window', async () => send(`search --onlyvisible --pid ${game.pid}`));
  const title = (pattern: RegExp) =>
    eventually(`${pattern}`, async () => pattern.test(send(`getwindowname ${window}`)));

  await title(/Start/);
  send(`windowfocus ${window} key b`);
  await title(/Open board, 1 ranked/);
  send('key o');
  await title(/world board, 3 ranked/);
  send(`type --delay 30 ${dave.handle}`);
  send('key Return');
  await eventually('the browser open', async () => existsSync(opened));
  await approve(await (await browser.newContext()).newPage(), readFileSync(opened, 'utf8').trim(), dave);
  await title(/world board, 4 ranked/);
  assert.equal((await network.records(dave))[`plateau-rs-${BOARD}`]?.value, 134);
});
