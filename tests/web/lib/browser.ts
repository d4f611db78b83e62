// The system's Chromium, kept to loopback.

import { execFileSync } from 'node:child_process';
import { type Browser, chromium, type Page } from 'playwright-core';
import type { Account } from './network.ts';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
];

/** Launches `$CHROMIUM`, or else the `chromium` on PATH, headless and with any further flags. */
export function launch(flags: string[] = []): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: [...OFFLINE, ...flags] });
}

/**
 * Signs in on the server's page at `url`, approves the client, and waits until the browser has left for it.
 * With no `url`, the page is there already or on its way. The server must not know this browser context yet.
 */
export function approve(page: Page, url: string | undefined, account: Account): Promise<void> {
  return answer(page, url, account, /^Authorize$/);
}

/** As `approve`, but turns the client down. */
export function deny(page: Page, url: string | undefined, account: Account): Promise<void> {
  return answer(page, url, account, /^Deny/);
}

async function answer(page: Page, url: string | undefined, account: Account, button: RegExp) {
  if (url) await page.goto(url);
  const password = page.locator('input[name=password]');
  const signIn = page.getByRole('button', { name: 'Sign in', exact: true });
  // With no hint of the account, the server first offers to create one.
  await password.or(signIn).first().waitFor();
  const server = new URL(page.url()).origin;
  if (!(await password.isVisible())) await signIn.click();
  const username = page.locator('input[name=username]');
  if (await username.isEditable()) await username.fill(account.handle);
  await password.fill(account.password);
  await password.press('Enter');
  await page.getByRole('button', { name: button }).click();
  await page.waitForURL((now) => now.origin !== server, { waitUntil: 'commit' });
}
