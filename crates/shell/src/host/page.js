// The page round an app: see page.rs. It needs elements with the ids `stage`, `status` and `said`.

const FILE_LIMIT = 16 << 20;

/** @type {HTMLCanvasElement | undefined} */
let canvas;
/** @type {(what: "lost" | "hidden" | "wake" | "mouse" | "windowed") => void} */
let on = () => {};
/** @type {Uint8Array | undefined} */
let file;
let motion = [0, 0];
let lockWanted = false;
let fullscreenWanted = false;
let quickestFrame = 1000 / 30;

const opening = new URLSearchParams(location.search);
// Only a tab that left to sign in takes an answer, so that no link can pass for one and start the network.
const LEFT = 'left to sign in';
const answer = opening.has('state') && hasLeft() ? location.search.slice(1) : undefined;
if (answer) {
  sessionStorage.removeItem(LEFT);
  history.replaceState(null, '', location.pathname);
}

function hasLeft() {
  try {
    return sessionStorage.getItem(LEFT) !== null;
  } catch {
    // Storage is turned off, and then no sign-in could have begun.
    return false;
  }
}

/** @param {string} address */
export function leave_to_sign_in(address) {
  sessionStorage.setItem(LEFT, '');
  location.assign(address);
}

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** A browser may refuse a lock or full screen, and is asked again at the next click. */
const refused = () => {};

/** @param {File | undefined} chosen */
async function read(chosen) {
  if (chosen) file = new Uint8Array(await chosen.slice(0, FILE_LIMIT).arrayBuffer());
  on('wake');
}

function askAgain() {
  if (lockWanted && !is_locked()) canvas?.requestPointerLock?.()?.catch(refused);
  if (fullscreenWanted && !document.fullscreenElement)
    document.documentElement.requestFullscreen?.().catch(refused);
}

const capture = { capture: true };
addEventListener(
  'mousemove',
  (event) => {
    if (!is_locked()) return;
    motion = [motion[0] + event.movementX, motion[1] + event.movementY];
    on('wake');
  },
  capture,
);
addEventListener('pointerup', (event) => event.pointerType === 'mouse' && askAgain(), capture);
addEventListener('keydown', (event) => /^F(1|2|3|11)$/.test(event.key) && event.preventDefault(), capture);
addEventListener('dragover', (event) => event.preventDefault(), capture);
addEventListener(
  'drop',
  (event) => {
    event.preventDefault();
    event.stopPropagation();
    void read(event.dataTransfer?.files[0]);
  },
  capture,
);
addEventListener('pagehide', () => on('hidden'));
addEventListener('gamepadconnected', () => on('wake'));
document.addEventListener('visibilitychange', () => on(document.hidden ? 'hidden' : 'wake'));
document.addEventListener('pointerlockchange', () => on('wake'));
document.addEventListener('fullscreenchange', () => document.fullscreenElement || on('windowed'));
addEventListener('pointermove', (event) => event.pointerType === 'mouse' && on('mouse'), capture);

// While the app loads, nothing holds up the frames, so their spacing is the display's.
/** @param {number[]} times */
function timeFrames(times) {
  if (times.length < 12) return void requestAnimationFrame((now) => timeFrames([...times, now]));
  const gaps = times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
  quickestFrame = Math.min(quickestFrame, Math.max(gaps[2], 2));
}
timeFrames([]);

/** A canvas keeps its first context for good, so each GPU gets a new one. @param {typeof on} listener */
export function fresh_canvas(listener) {
  on = listener;
  const fresh = document.createElement('canvas');
  fresh.addEventListener('webglcontextlost', () => fresh === canvas && on('lost'));
  element('stage').replaceChildren(fresh);
  canvas = fresh;
  return fresh;
}

/** @param {number} mostPixels the longest side that the GPU can draw */
export function started(mostPixels) {
  const fit = () => {
    if (canvas)
      canvas.style.maxWidth = canvas.style.maxHeight = `${Math.floor(mostPixels / devicePixelRatio) - 1}px`;
  };
  fit();
  window.onresize = fit;
  element('status').hidden = true;
  setTimeout(() => canvas?.focus({ preventScroll: true }));
}

/** @param {string} message */
export function fail(message) {
  element('stage').replaceChildren();
  element('status').textContent = message;
  element('status').hidden = false;
}

/** Gives a screen reader what the canvas says. @param {string} message */
export function say(message) {
  element('said').textContent = message;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const refresh_rate = () => 1000 / quickestFrame;
export const is_touch_screen = () => matchMedia('(pointer: coarse)').matches;
export const wants_less_motion = () => matchMedia('(prefers-reduced-motion: reduce)').matches;
/** @param {string} title */
export function set_title(title) {
  document.title = title;
}

/** @param {boolean} wanted */
export function set_fullscreen(wanted) {
  fullscreenWanted = wanted;
  if (!wanted && document.fullscreenElement) void document.exitFullscreen();
  if (navigator.userActivation?.isActive) askAgain();
}

/** @param {boolean} wanted */
export function lock(wanted) {
  const changed = wanted !== lockWanted;
  lockWanted = wanted;
  if (wanted && changed) askAgain();
  if (!wanted && is_locked()) document.exitPointerLock();
}

export const is_locked = () => canvas !== undefined && document.pointerLockElement === canvas;

export function take_motion() {
  const moved = new Float32Array(motion);
  motion = [0, 0];
  return moved;
}

export const parameters = () => (answer ? [] : [...opening].slice(0, 64).flat());

/** @param {string[]} flat names and values in turn */
export function set_parameters(flat) {
  const pairs = flat.flatMap((name, index) => (index % 2 ? [] : [[name, flat[index + 1] || '1']]));
  const address = new URL(location.pathname, location.href);
  address.search = new URLSearchParams(pairs).toString().replaceAll('%2C', ',');
  const link = address.href;
  for (const name of ['hud', 'dt', 'res']) {
    const value = opening.get(name);
    if (value !== null) address.search += `${address.search ? '&' : ''}${name}=${encodeURIComponent(value)}`;
  }
  if (address.href !== location.href) history.replaceState(null, '', address);
  return link;
}

export const sign_in_answer = () => answer;
/** @param {string} name */
export const beside = (name) => new URL(name, location.href).href;
/** @param {string} name */
export const meta = (name) =>
  document.querySelector(`meta[name="${name}"]`)?.getAttribute('content') || undefined;

/** Storage holds text, so each byte is one character. @param {string} key */
export function kept(key) {
  const text = localStorage.getItem(key);
  return text === null ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** @param {string} prefix */
export const kept_under = (prefix) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
/** @param {string} key @param {Uint8Array} bytes */
export const keep = (key, bytes) =>
  localStorage.setItem(key, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
/** @param {string} key */
export const forget = (key) => localStorage.removeItem(key);

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function choose_file() {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.addEventListener('change', () => void read(input.files?.[0]));
  input.click();
}

export function take_file() {
  const taken = file;
  file = undefined;
  return taken;
}
