// One conversation with the server: starting it, sending to it and following it across reloads and outages.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const SILENCE = 40000; // The server says something every 15 s, so a stream this quiet is dead.

export class Conversation {
  #base; #key; #onMessage; #onReset; #saved; #starting;
  #seen = 0;
  #following = false;

  constructor(base, key, onMessage, onReset, given) {
    [this.#base, this.#key, this.#onMessage, this.#onReset] = [base, key, onMessage, onReset];
    this.#saved = given;
    this.#resume();
    addEventListener("storage", () => this.#resume()); // Another tab may have started it.
  }

  recall(name) {
    return this.#saved?.[name];
  }

  // Nothing is stored in the browser until the first message has started a conversation.
  remember(values) {
    if (!this.#saved) return;
    Object.assign(this.#saved, values);
    this.#store();
  }

  // The body is a file, or else JSON. A RangeError is a refusal that trying again would not mend.
  async send(path, body, mayStartOver = true) {
    if (!this.#saved) await (this.#starting ??= this.#start().finally(() => (this.#starting = null)));
    const isFile = body instanceof Blob;
    const response = await this.#call(path, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(isFile ? 120000 : 15000),
    });
    if (response.status === 401 && mayStartOver) return this.send(path, body, false);
    if ([403, 413, 422].includes(response.status)) throw new RangeError((await response.json()).detail);
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
  }

  async file(id) {
    const response = await this.#call(`attachments/${id}`, {});
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    return response.blob();
  }

  async #start() {
    const response = await fetch(`${this.#base}v1/conversations`, { method: "POST" });
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    this.#saved = { ...(await response.json()), open: true };
    this.#store();
    this.#follow();
  }

  #resume() {
    try {
      this.#saved ??= JSON.parse(localStorage.getItem(this.#key));
    } catch {} // With storage blocked, the conversation lasts as long as the page.
    if (this.#saved) this.#follow();
  }

  #store() {
    try {
      this.#saved ? localStorage.setItem(this.#key, JSON.stringify(this.#saved)) : localStorage.removeItem(this.#key);
    } catch {}
  }

  async #call(path, options) {
    const { id, token } = this.#saved;
    const headers = { ...options.headers, Authorization: `Bearer ${token}` };
    const response = await fetch(`${this.#base}v1/conversations/${id}/${path}`, { ...options, headers });
    if (response.status === 401 && this.#saved?.id === id) { // The server no longer has it.
      [this.#saved, this.#seen] = [null, 0];
      this.#store();
      this.#onReset();
    }
    return response;
  }

  async #follow() {
    if (this.#following) return;
    this.#following = true;
    for (let failures = 0; this.#saved; await pause(Math.min(500 * 2 ** failures++, 8000))) {
      await this.#stream(() => (failures = 0)).catch(() => {});
    }
    this.#following = false;
  }

  // EventSource cannot send a token, so the stream is read by hand.
  async #stream(onAlive) {
    const stop = new AbortController();
    const response = await this.#call(`events?after=${this.#seen}`, { signal: stop.signal });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let buffer = ""; ; ) {
      const watchdog = setTimeout(() => stop.abort(), SILENCE);
      const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
      if (done) return;
      onAlive();
      const lines = (buffer + value).split("\n");
      buffer = lines.pop();
      for (const line of lines.filter((each) => each.startsWith("data: "))) {
        const message = JSON.parse(line.slice(6));
        this.#seen = message.seq;
        this.#onMessage(message);
      }
    }
  }
}
