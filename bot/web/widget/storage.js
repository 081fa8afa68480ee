// Named values that this site's tabs share. Where storage is blocked or full, they last as long as the page.

export class Storage {
  #prefix;
  #area;
  #fallback = new Map();

  // `area` is "localStorage", "sessionStorage", or nothing.
  constructor(prefix, area) {
    [this.#prefix, this.#area] = [prefix, area];
  }

  get(name) {
    try {
      return this.#fallback.get(name) ?? JSON.parse(window[this.#area].getItem(this.#prefix + name));
    } catch {
      return null;
    }
  }

  // With no value, it removes.
  set(name, value) {
    this.#fallback.delete(name);
    try {
      const area = window[this.#area];
      value ? area.setItem(this.#prefix + name, JSON.stringify(value)) : area.removeItem(this.#prefix + name);
    } catch {
      if (value) this.#fallback.set(name, value);
    }
  }

  names() {
    let keys = [];
    try {
      keys = Object.keys(window[this.#area]).filter((key) => key.startsWith(this.#prefix));
    } catch {}
    return [...keys.map((key) => key.slice(this.#prefix.length)), ...this.#fallback.keys()];
  }
}
