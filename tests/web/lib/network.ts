// An AT Protocol network on loopback: the reference directory and data server, and a stand-in for a relay.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PDS } from '@atproto/pds';
import plc from '@did-plc/server';

export const COLLECTION = 'com.minomobi.lab.score';

export interface Account {
  did: string;
  handle: string;
  password: string;
  /** A password session, for writing behind the game's back. */
  accessJwt: string;
}

export interface Network {
  relay: string;
  directory: string;
  /** The data server. A client must allow it, and then resolves `.test` handles through it. */
  pds: string;
  /** Creates `name.test`. The name has at least three letters. */
  createAccount(name: string): Promise<Account>;
  /** Writes any score record, with `replay` uploaded and attached if it is given. */
  putRecord(account: Account, key: string, record: object, replay?: Uint8Array): Promise<void>;
  /** The account's score records, by key. */
  records(account: Account): Promise<Record<string, Record<string, unknown>>>;
  /** How many OAuth sessions the server holds for the account. */
  oauthSessions(account: Account): Promise<number>;
  /** Every request so far to any of the three servers, as `METHOD /path?query`. */
  requests: string[];
  close(): Promise<void>;
}

export async function startNetwork(): Promise<Network> {
  const requests: string[] = [];
  const servers: Server[] = [];
  // Their own `start` methods would listen on every interface.
  const listen = async (handler: RequestListener) => {
    const server = createServer((request, response) => {
      requests.push(`${request.method} ${request.url}`);
      handler(request, response);
    });
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  };

  const directory = `http://127.0.0.1:${await listen(plc.PlcServer.create({ db: plc.Database.mock() }).app)}`;
  const folder = await mkdtemp(join(tmpdir(), 'pds-'));
  const secret = () => randomBytes(32).toString('hex');
  const port = await listen((request, response) => server.app(request, response));
  const pds = `http://localhost:${port}`;
  const server = await PDS.fromEnv({
    port,
    hostname: 'localhost',
    devMode: true,
    dataDirectory: folder,
    blobstoreDiskLocation: join(folder, 'blobs'),
    didPlcUrl: directory,
    serviceHandleDomains: ['.test'],
    inviteRequired: false,
    crawlers: [],
    adminPassword: secret(),
    jwtSecret: secret(),
    dpopSecret: secret(),
    plcRotationKeyK256PrivateKeyHex: secret(),
  });
  await server.ctx.sequencer.start();
  const relay = `http://127.0.0.1:${await listen(relayFor(pds))}`;

  return {
    relay,
    directory,
    pds,
    requests,
    async createAccount(name) {
      const form = { handle: `${name}.test`, email: `${name}@mail.test`, password: secret() };
      return { ...(await call<Account>(pds, 'server.createAccount', form)), password: form.password };
    },
    async putRecord(account, rkey, fields, replay) {
      const upload = replay && (await call<{ blob: unknown }>(pds, 'repo.uploadBlob', replay, account));
      const record = { $type: COLLECTION, ...fields, ...(upload && { replay: upload.blob }) };
      await call(pds, 'repo.putRecord', { repo: account.did, collection: COLLECTION, rkey, record }, account);
    },
    async records(account) {
      const { records } = await call<{ records: { uri: string; value: Record<string, unknown> }[] }>(
        pds,
        `repo.listRecords?repo=${account.did}&collection=${COLLECTION}&limit=100`,
      );
      return Object.fromEntries(records.map(({ uri, value }) => [uri.split('/').at(-1), value]));
    },
    async oauthSessions(account) {
      const tokens = await server.ctx.accountManager.db.db.selectFrom('token').select('did').execute();
      return tokens.filter(({ did }) => did === account.did).length;
    },
    async close() {
      for (const each of servers) each.close().closeAllConnections();
      await server.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** Answers `listReposByCollection` from the data server's own list, two accounts a page so that clients page. */
export function relayFor(pds: string): RequestListener {
  const list = async (query: URLSearchParams) => {
    const cursor = query.get('cursor');
    const page = await call<{ repos: { did: string }[]; cursor?: string }>(
      pds,
      `sync.listRepos?${new URLSearchParams({ limit: '2', ...(cursor && { cursor }) })}`,
    );
    const repos = [];
    for (const { did } of page.repos) {
      const filter = new URLSearchParams({
        repo: did,
        collection: query.get('collection') ?? '',
        limit: '1',
      });
      const { records } = await call<{ records: unknown[] }>(pds, `repo.listRecords?${filter}`);
      if (records.length > 0) repos.push({ did });
    }
    return { repos, cursor: page.cursor };
  };
  return (request, response) => {
    const url = new URL(request.url ?? '/', pds);
    const send = (status: number, body: object) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'access-control-allow-origin': '*' })
        .end(JSON.stringify(body));
    if (url.pathname !== '/xrpc/com.atproto.sync.listReposByCollection') {
      send(501, { error: 'MethodNotImplemented' });
      return;
    }
    list(url.searchParams).then(
      (page) => send(200, page),
      (error) => send(500, { error: 'InternalServerError', message: String(error) }),
    );
  };
}

/** An XRPC query, or a procedure if there is a body. */
async function call<T>(server: string, method: string, body?: object, account?: Account): Promise<T> {
  const isBlob = body instanceof Uint8Array;
  const response = await fetch(`${server}/xrpc/com.atproto.${method}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      ...(body && { 'content-type': isBlob ? 'application/octet-stream' : 'application/json' }),
      ...(account && { authorization: `Bearer ${account.accessJwt}` }),
    },
    body: isBlob ? new Uint8Array(body) : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}
