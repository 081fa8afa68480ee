// Follow a stream of server-sent events through outages and sleep. EventSource cannot send a token.

const SILENCE = 40000; // The server says something every 15 s, so a stream this quiet is dead.
const LONGEST_PAUSE = 8000;

// Returns a function that reconnects now. `open(signal)` gives a response, or nothing if there is nothing to follow.
export function follow({ open, onEvent, onOpen, onFailure }) {
  let current, timer, failures = 0;

  async function connect() {
    clearTimeout(timer);
    current?.abort();
    const own = (current = new AbortController());
    if (document.hidden) return; // A browser allows few connections to one server, so only tabs in view hold one.
    const watch = () => (clearTimeout(timer), (timer = setTimeout(connect, SILENCE)));
    try {
      watch();
      const response = await open(own.signal);
      if (!response) return clearTimeout(timer);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      failures = 0;
      onOpen();
      for (let buffer = "", part; !(part = await reader.read()).done && own === current; watch()) {
        const lines = (buffer + part.value).split("\n");
        buffer = lines.pop();
        for (const line of lines) if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
      }
    } catch {}
    if (own !== current) return;
    if (++failures > 2) onFailure();
    clearTimeout(timer);
    // At random, so that a restarted server does not get everyone back at once.
    timer = setTimeout(connect, Math.min(250 * 2 ** failures, LONGEST_PAUSE) * (0.5 + Math.random() / 2));
  }

  // A phone that slept may hold a connection that looks open and is not.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  return connect;
}
