// The chat panel. Everything that anyone wrote goes in as text nodes, never as markup.
import { Conversation } from "./conversation.js";

const STATUS = {
  bot: "AI assistant",
  waiting: "Waiting for a person",
  human: "You're talking to a person",
  closed: "AI assistant",
};

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function link(href, text) {
  const url = URL.canParse(href, location.href) && href ? new URL(href, location.href) : null;
  if (!/^https?:$/.test(url?.protocol)) return element("span", {}, text);
  return element("a", { href: url.href, rel: "noopener noreferrer", target: url.origin === location.origin ? "" : "_blank" }, text);
}

function card(product) {
  const shown = link(product.url, "");
  shown.className = "card";
  const picture = product.image && element("img", { src: product.image, alt: "", loading: "lazy", onerror: () => picture.remove() });
  const facts = [product.price, product.stock].filter(Boolean).join(" · ");
  shown.append(picture || "", element("span", {}, element("strong", {}, product.title), element("small", {}, facts)));
  return shown;
}

const withLinks = (text) => text.split(/(https?:\/\/[^\s<>"]*[\w/])/).map((part, i) => (i % 2 ? link(part, part) : part));
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export async function mount({ root, launcher, base, storageKey, product, given }) {
  const [css, settings] = await Promise.all([
    fetch(`${base}widget/chat.css`).then((response) => response.text()),
    fetch(`${base}v1/widget`).then((response) => response.json()),
  ]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  const status = element("small", {}, STATUS.bot);
  const stored = element("div");
  const unsent = element("div");
  const typing = element("div", { className: "typing", hidden: true, ariaLabel: "The assistant is typing", role: "img" },
    element("i"), element("i"), element("i"));
  const greeting = `Hi! I'm ${settings.shop}'s AI assistant. I answer from the shop's own pages, and ask a person when I'm not sure.`;
  const log = element("div", { className: "log", role: "log", tabIndex: 0 }, bubble({ role: "bot", text: greeting }), stored, unsent, typing);
  const input = element("textarea", { rows: 1, maxLength: settings.longest_message, placeholder: "Ask a question", ariaLabel: "Your message", dir: "auto" });
  const form = element("form", {}, input, element("button", { className: "send" }, "Send"));
  const person = element("button", { className: "person", onclick: () => send("Talk to a person") }, "Talk to a person");
  const picker = element("input", { type: "file", accept: "image/jpeg,image/png,image/gif,image/webp,application/pdf", hidden: true });
  picker.onchange = () => (send(picker.files[0].name, { file: picker.files[0] }), (picker.value = ""));
  form.prepend(picker, element("button", { type: "button", className: "attach", ariaLabel: "Attach a photo or PDF", onclick: () => picker.click() }, "+"));
  const panel = element("section", { className: "panel", role: "dialog", ariaLabel: `Chat with ${settings.shop}`, hidden: true },
    element("header", {},
      element("div", {}, element("strong", {}, settings.shop), status),
      element("button", { ariaLabel: "Close the chat", onclick: close }, "×")),
    log, form, person);
  root.append(panel);

  const conversation = new Conversation(base, storageKey, receive, () => stored.replaceChildren(), given);
  let sending = Promise.resolve();

  function bubble(message) {
    if (message.role === "system") return element("p", { className: "note" }, message.text);
    const speaker = { bot: "AI assistant", agent: message.name }[message.role];
    const products = message.products ?? [];
    const sources = new Map((message.sources ?? []).map((source) => [source.title, source]));
    for (const shown of products) sources.delete(shown.title); // Its card says as much.
    return element("div", { className: `message ${message.role} ${message.decision ?? ""}` },
      speaker && element("small", {}, message.decision === "hedge" ? `${speaker} · not sure` : speaker),
      message.attachment ? attachment(message.attachment) : element("p", { dir: "auto" }, ...withLinks(message.text)),
      ...products.map(card),
      ...[...sources.values()].map((source) => element("small", { className: "source" }, "Source: ", link(source.url, source.title))),
      message.asks_for_email && element("form", { className: "email", onsubmit: leaveEmail },
        element("input", { type: "email", required: true, placeholder: "you@example.com", ariaLabel: "Your email" }),
        element("button", { className: "send" }, "Save")),
      message.choices?.length > 0 && element("div", { className: "choices" },
        ...message.choices.map((choice) => element("button", { onclick: () => send(choice.text, { about: choice.product }) }, choice.text))));
  }

  function leaveEmail(event) {
    event.preventDefault();
    const [field] = event.target.elements;
    conversation.send("email", { email: field.value }).then(() => event.target.remove(), () => field.focus());
  }

  function attachment({ id, name, type }) {
    const shown = element("a", { download: name }, name);
    conversation.file(id).then((blob) => {
      shown.href = URL.createObjectURL(blob);
      if (type.startsWith("image/")) shown.replaceChildren(element("img", { src: shown.href, alt: name }));
    }, () => {});
    return element("p", {}, shown);
  }

  function place(message) {
    const at = (seq) => stored.querySelector(`[data-seq="${seq}"]`);
    const shown = bubble(message);
    shown.dataset.seq = message.replaces ?? message.seq;
    shown.hidden = !message.text;
    if (at(message.replaces)) at(message.replaces).replaceWith(shown);
    else stored.insertBefore(shown, at(message.before));
  }

  function reportSeen() {
    const seq = Number(stored.dataset.seq);
    if (seq && !panel.hidden && !document.hidden && stored.querySelector(".agent")) conversation.send("seen", { seq }, false).catch(() => {});
  }

  function receive(message) {
    [...unsent.children].find((pending) => pending.dataset.id === message.client_id)?.remove();
    stored.querySelector(".choices")?.remove();
    place(message);
    status.textContent = STATUS[message.state];
    typing.hidden = message.role !== "shopper" || message.state === "human";
    person.hidden = message.state === "waiting" || message.state === "human";
    if (!panel.hidden) conversation.remember({ read: message.seq });
    else if (message.role !== "shopper" && message.seq > (conversation.recall("read") ?? 0)) launcher.classList.add("unread");
    stored.dataset.seq = message.seq;
    reportSeen();
    log.scrollTop = log.scrollHeight;
  }

  function send(text, { about, file, pressed = true } = {}) {
    const message = { text, pressed, client_id: newId(), product: about || product() || null };
    const request = file ? [`attachments?${new URLSearchParams({ client_id: message.client_id, name: text })}`, file] : ["messages", message];
    const pending = bubble({ role: "shopper", text });
    pending.dataset.id = message.client_id;
    unsent.append(pending);
    log.scrollTop = log.scrollHeight;
    // One after another, so that messages arrive in the order they were typed. A retry keeps its id.
    const attempt = () => {
      pending.querySelector(".failed")?.remove();
      sending = sending.then(() => conversation.send(...request)).catch((error) => {
        pending.append(error instanceof RangeError
          ? element("small", { className: "failed" }, error.message)
          : element("button", { className: "failed", onclick: attempt }, "Not sent. Try again"));
        log.scrollTop = log.scrollHeight;
      });
    };
    attempt();
  }

  function show(open) {
    [panel.hidden, launcher.hidden] = [!open, open];
    launcher.classList.remove("unread");
    conversation.remember(stored.dataset.seq ? { open, read: Number(stored.dataset.seq) } : { open });
    reportSeen();
    log.scrollTop = log.scrollHeight;
  }

  function open() {
    show(true);
    input.focus();
  }

  function close() {
    show(false);
    launcher.focus();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) send(input.value.trim(), { pressed: false });
    input.value = "";
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  document.addEventListener("visibilitychange", reportSeen);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && close());
  // On a phone the panel covers the page, which the shopper has just chosen to look at.
  if (conversation.recall("open") && matchMedia("(min-width: 481px)").matches) show(true);

  return { open, close, ask: (text) => (open(), send(text)) };
}
