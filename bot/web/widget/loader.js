// The one script that a storefront embeds. It draws the launcher, and fetches the chat only when it is needed.
(() => {
  if (window.Candor) return;
  const script = document.currentScript;
  const base = new URL(".", script.src).href;
  const storageKey = `candor:${base}`;
  const product = () => script.dataset.product || decodeURIComponent(location.pathname.match(/\/products?\/([^/]+)/)?.[1] ?? "");

  const host = document.createElement("candor-chat");
  const root = host.attachShadow({ mode: "open" });
  // A constructed sheet needs no 'unsafe-inline' in the shop's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; --accent: #1f5c4d; }
    .launcher { position: fixed; z-index: 2147483000; right: 20px; bottom: 20px; height: 52px; padding: 0 22px;
      border: 0; border-radius: 26px; background: var(--accent); color: #fff; box-shadow: 0 6px 20px #0003;
      font: 600 15px Inter, system-ui, sans-serif; cursor: pointer; }
    .launcher.unread::after { content: ""; position: absolute; top: -2px; right: -2px; width: 12px; height: 12px;
      border: 2px solid #fff; border-radius: 50%; background: #d9482b; }`);
  root.adoptedStyleSheets = [sheet];
  const launcher = Object.assign(document.createElement("button"), { className: "launcher", textContent: "Ask us" });
  root.append(launcher);

  const [id, token] = "page" in script.dataset ? location.hash.slice(1).split(".") : []; // From a link in a mail.
  const given = token && { id, token };
  let chat;
  const load = () => (chat ??= import(`${base}widget/chat.js`).then((m) => m.mount({ root, launcher, base, storageKey, product, given })));
  window.Candor = {
    open: async () => (await load()).open(),
    close: async () => (await load()).close(),
    ask: async (text) => (await load()).ask(text),
  };
  launcher.addEventListener("click", window.Candor.open);

  const start = () => {
    document.body.append(host);
    if ("page" in script.dataset) return window.Candor.open();
    try {
      if (localStorage.getItem(storageKey)) load(); // A reply may be on its way.
    } catch {} // Storage is blocked, so there is no earlier conversation to resume.
  };
  document.body ? start() : addEventListener("DOMContentLoaded", start);
})();
