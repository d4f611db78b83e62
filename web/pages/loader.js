// Fetches an app's WebAssembly behind a progress bar, and starts it.

const bar = /** @type {HTMLProgressElement} */ (document.querySelector('progress'));
const build = new URL(`${bar.dataset.build}/`, location.href);

try {
  const [response, app] = await Promise.all([
    fetch(new URL('app_bg.wasm', build)),
    import(new URL('app.js', build).href),
  ]);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counted = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  // Not every static host knows this type, and compiling while it loads needs it.
  const headers = { 'Content-Type': 'application/wasm' };
  await app.default({ module_or_path: new Response(response.body.pipeThrough(counted), { headers }) });
} catch (error) {
  bar.replaceWith(`This could not be loaded: ${error instanceof Error ? error.message : String(error)}.`);
}

export {};
