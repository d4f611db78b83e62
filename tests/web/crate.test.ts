// four-board's `tally` example against the reference server. Each command is a process of its own, so every
// step also shows that the session survives a restart. The tests run in order, and build on each other.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { approve, deny, launch } from './lib/browser.ts';
import { type Account, COLLECTION, relayFor, startNetwork } from './lib/network.ts';
import { PROGRAMS } from './lib/site.ts';

const program = join(PROGRAMS, 'examples/tally');
const network = await startNetwork();
const browser = await launch();
const folder = await mkdtemp(join(tmpdir(), 'tally-'));
const ann = await network.createAccount('ann');
const bob = await network.createAccount('bob');
const eve = await network.createAccount('eve');
after(() => Promise.all([browser.close(), network.close(), rm(folder, { recursive: true })]));

function start(player: string, ...command: string[]) {
  const servers = ['--relay', network.relay, '--directory', network.directory, '--allow', network.pds];
  const options = ['--folder', join(folder, player), ...servers];
  return promisify(execFile)(program, [...options, ...command], { timeout: 90_000 });
}

async function tally(player: string, ...command: string[]): Promise<string> {
  return (await start(player, ...command)).stdout.trim();
}

async function signIn(player: string, who: string, account: Account, answer = approve): Promise<URL> {
  const running = start(player, 'sign-in', who);
  using child = running.child;
  assert(child.stdout);
  const [line] = await Promise.race([once(child.stdout, 'data'), running.then(() => [''])]);
  const url = new URL(`${line}`.replace('Open ', ''));
  await using page = await browser.newPage();
  await Promise.all([answer(page, url.href, account), running]);
  return url;
}

const sessionFile = (player: string) => join(folder, player, 'session.json');
const refreshes = () => network.requests.filter((request) => request === 'POST /oauth/token').length;
const marks = (account: Account, count: number) => Buffer.from(account.did + '|'.repeat(count));
const claim = (value: number) => ({
  site: 'tally',
  game: 'open',
  value,
  createdAt: new Date().toISOString(),
});

async function changeTokens(player: string, change: object) {
  const saved = JSON.parse(await readFile(sessionFile(player), 'utf8'));
  Object.assign(saved.content.tokens, change);
  await writeFile(sessionFile(player), JSON.stringify(saved));
}

test('starting touches no network', async () => {
  const before = network.requests.length;
  assert.equal(await tally('ann', 'account'), 'signed out');
  assert.equal(network.requests.length, before);
});

test('a sign-in that is declined, or is for nobody, says so', async () => {
  await assert.rejects(signIn('eve', eve.did, eve, deny), /the sign-in was declined/);
  await assert.rejects(tally('eve', 'sign-in', 'nobody.test'), /the handle nobody.test was not found/);
  assert.equal(await tally('eve', 'account'), 'signed out');
});

test('players sign in by handle and by server, for scores and blobs alone', async () => {
  const url = await signIn('ann', '@Ann.test', ann);
  const scope = new URL(url.searchParams.get('client_id') ?? '').searchParams.get('scope');
  assert.equal(scope, `atproto repo:${COLLECTION} blob:application/octet-stream`);
  await signIn('bob', network.pds, bob);
  assert.equal(await tally('ann', 'account'), 'ann.test');
  assert.equal(await tally('bob', 'account'), 'bob.test');
  assert.equal((await stat(sessionFile('ann'))).mode & 0o777, 0o600);
});

test('a third client sees both scores in order', async () => {
  assert.equal(await tally('ann', 'post', 'open', '30'), 'posted');
  assert.equal(await tally('bob', 'post', 'open', '3000000'), 'posted');
  assert.equal(
    await tally('reader', 'read', 'open'),
    '3000000 bob.test\n30 ann.test\n0 refused, 0 unreachable',
  );
});

test('neither an inflated record nor a copied replay ranks', async () => {
  for (const [value, replay] of [[9_000_000, marks(eve, 5)] as const, [30, marks(ann, 30)] as const]) {
    await network.putRecord(eve, 'tally-open', claim(value), replay);
    assert.equal(
      await tally('reader', 'read', 'open'),
      '3000000 bob.test\n30 ann.test\n1 refused, 0 unreachable',
    );
  }
});

test('a post replaces only a lower or a false score, under one key', async () => {
  assert.equal(await tally('ann', 'post', 'open', '20'), 'kept 30');
  assert.equal(await tally('ann', 'post', 'open', '30'), 'posted');
  assert.equal(await tally('ann', 'post', 'open', '40'), 'posted');
  await network.putRecord(ann, 'tally-open', claim(999), marks(ann, 1));
  assert.equal(await tally('ann', 'post', 'open', '35'), 'posted');
  const records = await network.records(ann);
  assert.deepEqual(Object.keys(records), ['tally-open']);
  assert.equal(records['tally-open']?.value, 35);
});

test('games that post at once renew an expired token once, and leave the best score', async () => {
  await changeTokens('ann', { expires: 0 });
  const before = refreshes();
  await Promise.all(['52', '51', '50'].map((points) => tally('ann', 'post', 'open', points)));
  // The server may first ask for a new nonce.
  assert([1, 2].includes(refreshes() - before), `${refreshes() - before} requests for tokens`);
  assert.equal((await network.records(ann))['tally-open']?.value, 52);
  await changeTokens('ann', { expires: 0 });
  assert.equal(await tally('ann', 'post', 'open', '60'), 'posted');
  assert.equal((await stat(sessionFile('ann'))).mode & 0o777, 0o600);
});

test('a deleted score leaves the board', async () => {
  assert.equal(await tally('bob', 'delete', 'open'), 'deleted');
  assert.equal(await tally('bob', 'delete', 'open'), 'deleted');
  assert.equal(await tally('reader', 'read', 'open'), '60 ann.test\n1 refused, 0 unreachable');
});

const onLinux = { skip: process.platform !== 'linux' && 'only Linux reads SSL_CERT_FILE' };

test('a relay is read over TLS only if the system trusts its certificate', onLinux, async () => {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=relay -addext subjectAltName=IP:127.0.0.1';
  const leaf = ['-addext', 'basicConstraints=CA:FALSE', '-keyout', key, '-out', cert];
  await promisify(execFile)('openssl', [...request.split(' '), ...leaf]);
  const identity = { key: await readFile(key), cert: await readFile(cert) };
  await using relay = createServer(identity, relayFor(network.pds));
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const address = `https://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  const servers = ['--relay', address, '--directory', network.directory, '--allow', network.pds];
  const read = (env: NodeJS.ProcessEnv) =>
    promisify(execFile)(program, ['--folder', join(folder, 'tls'), ...servers, 'read', 'open'], {
      env: { ...process.env, ...env },
      timeout: 90_000,
    });
  await assert.rejects(read({}), /could not be reached/);
  assert.match((await read({ SSL_CERT_FILE: cert })).stdout, /^60 ann.test/);
});

test('signing out forgets the tokens, and a copy of them is void', async () => {
  await mkdir(join(folder, 'copy'));
  await copyFile(sessionFile('ann'), sessionFile('copy'));
  assert.equal(await network.oauthSessions(ann), 1);
  await tally('ann', 'sign-out');
  await assert.rejects(stat(sessionFile('ann')), { code: 'ENOENT' });
  assert.equal(await network.oauthSessions(ann), 0);
  await assert.rejects(tally('copy', 'post', 'open', '70'), /sign in again/);
  assert.equal(await tally('copy', 'account'), 'signed out');
});
