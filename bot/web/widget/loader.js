// The one script that a storefront embeds. It draws the launcher, and fetches the chat only when it is needed.
((shop) => {
  if (window.Candor) return;
  const script = document.currentScript;
  const base = new URL(".", script.src).href;
  const page = { identity: script.dataset.identity, product: script.dataset.product, isChat: "page" in script.dataset };
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const host = make("candor-chat");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet(); // A constructed sheet needs no 'unsafe-inline' in the shop's content security policy.
  sheet.replaceSync(`
    :host { all: initial !important; }
    :host::before, :host::after { content: none !important; }
    [hidden] { display: none !important; }
    .candor { all: initial; position: fixed; z-index: 2147483000; bottom: 20px; ${shop.position}: 20px;
      display: grid; gap: 10px; justify-items: ${shop.position}; font: 15px/1.45 Inter, system-ui, sans-serif;
      color-scheme: ${shop.theme === "auto" ? "light dark" : shop.theme}; --accent: ${shop.colour}; --on-accent: ${shop.ink}; }
    .launcher { position: relative; height: 52px; padding: 0 22px; border: 0; border-radius: 26px; cursor: pointer;
      background: var(--accent); color: var(--on-accent); box-shadow: 0 6px 20px #0003; font: inherit; font-weight: 600; }
    .launcher:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
    .down { max-width: 260px; margin: 0; padding: 12px 16px; border-radius: 14px; background: Canvas; color: CanvasText;
      box-shadow: 0 6px 20px #0003; }
    @media print { .candor { display: none; } }`);
  root.adoptedStyleSheets = [sheet];
  const launcher = make("button", { className: "launcher", textContent: shop.words.launcher, ariaHasPopup: "dialog" });
  const down = make("p", { className: "down", role: "alert", hidden: true, textContent: shop.words.offline });
  if (shop.contact) down.append(` ${shop.words.contact} `, make("a", { href: `mailto:${shop.contact}`, textContent: shop.contact }));
  const frame = make("div", { className: "candor", popover: "manual" });
  frame.append(down, launcher);
  root.append(frame);

  let chat, failures = 0;
  const load = () => (chat ??= import(`${base}widget/chat.js${failures ? `?${failures}` : ""}`) // A failed address is never fetched again.
    .then((module) => module.mount({ root, frame, launcher, base, page, contact: shop.contact }))
    .catch(() => { chat = null; failures++; }));
  const use = async (action) => {
    const loaded = await load();
    down.hidden = Boolean(loaded);
    if (loaded) action(loaded);
  };

  window.Candor = {
    open: () => use((loaded) => loaded.open()),
    close: async () => (await chat)?.close(),
    ask: (text) => use((loaded) => loaded.ask(String(text))),
    setProduct: (handle) => void (page.product = handle),
    identify: async (token) => {
      page.identity = token ?? "";
      (await chat)?.identify();
    },
  };
  launcher.addEventListener("click", window.Candor.open);

  const start = () => {
    document.body.append(host);
    frame.dir = getComputedStyle(document.documentElement).direction;
    frame.showPopover?.(); // In the top layer, no transform or overflow on the page can move or clip it.
    dispatchEvent(new Event("candor:ready"));
    if (page.isChat) return window.Candor.open();
    const resume = () => {
      try {
        if (history.state?.candor || localStorage.getItem(`candor:${base}`)) load(); // A reply may be on its way.
      } catch {} // Storage is blocked, so there is nothing to resume.
    };
    resume();
    addEventListener("storage", resume); // Another tab may start the conversation.
  };
  document.body ? start() : addEventListener("DOMContentLoaded", start);
})(/* shop */);
