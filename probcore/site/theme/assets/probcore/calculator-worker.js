// Runs probcore in Pyodide, away from the page's thread. The first message starts it; the rest are requests.

let respond = null;

onmessage = async ({ data }) => {
  try {
    if (respond) return postMessage({ reply: respond(data) });
    respond = await start(data);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};

async function start({ name, pyodide, bundle }) {
  watchDownloads();
  const [python, archive] = await Promise.all([
    import(`${pyodide}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: pyodide })),
    fetch(bundle).then((response) => response.arrayBuffer()),
  ]);
  postMessage({ warming: true });
  python.FS.writeFile("/probcore.zip", new Uint8Array(archive));
  python.pyimport("sys").path.insert(0, "/probcore.zip");
  const requests = python.pyimport("probcore.browser.requests");
  requests.start(name, (task, done, total) => postMessage({ progress: { task, done: Number(done), total: Number(total) } }));
  return (request) => JSON.parse(requests.respond(name, JSON.stringify(request)));
}

/** Pyodide reports no progress, and waits for ever on some failed downloads. */
function watchDownloads() {
  const plainFetch = self.fetch;
  let downloaded = 0;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    const reader = response.clone().body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) postMessage({ downloaded: (downloaded += chunk.value.length) });
  }
  self.fetch = (...request) => {
    const answered = plainFetch(...request);
    answered.then(count).catch((error) => postMessage({ failed: String(error) }));
    return answered;
  };
}
