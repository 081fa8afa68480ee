// The chat: it puts the parts together, and keeps them in step with the conversation.
import { contactBar } from "./contact.js";
import { Conversation, Refusal } from "./conversation.js";
import { element, icon, iconButton } from "./dom.js";
import { draw, painted, speaker, stars } from "./messages.js";
import { panel, wasLeftOpen } from "./panel.js";
import { shrunk } from "./photos.js";
import { Storage } from "./storage.js";

const FILE_TYPES = "image/jpeg,image/png,image/gif,image/webp,application/pdf";
const IME = 229; // Safari ends a composition before its Enter arrives, and marks the key with this instead.

function handleInAddress() {
  const [, handle = ""] = location.pathname.match(/\/products?\/([^/]+)/) ?? [];
  try {
    return decodeURIComponent(handle);
  } catch {
    return handle; // It has a bare %.
  }
}

export async function mount({ root, frame, launcher, base, page, contact }) {
  const get = (path) => fetch(base + path).then((response) => (response.ok ? response : Promise.reject(response)));
  const [css, settings] = await Promise.all([get("widget/chat.css").then((r) => r.text()), get("v1/widget").then((r) => r.json())]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  const { words } = settings;
  const tab = new Storage(`candor:${base}`, "sessionStorage");
  const conversation = new Conversation(base, page, { onMessage, onUnsent, onRefusal, onReset, onReach });
  const context = { words, conversation, send, get };
  let received = [];
  let reported = 0;
  let isAtEnd = true;

  const avatar = element("span", { className: "avatar" });
  const status = element("small", { role: "status" });
  const badge = element("span", { className: "badge", role: "img", hidden: true });
  const announcer = element("div", { className: "unseen", ariaLive: "polite" });
  const stored = element("div");
  const unsent = element("div");
  const typing = element("div", { className: "typing", role: "img", ariaLabel: words.typing }, element("i"), element("i"), element("i"));
  const rating = stars(words, conversation);
  const starters = element("div", { className: "starters" });
  const thread = element("div", {}, draw({ role: "bot", text: words.greeting }, context), starters, stored, unsent, typing, rating);
  // The announcer speaks only what is new. A live log would read out the whole history on every page.
  const log = element("div", { className: "log", role: "log", ariaLive: "off", ariaLabel: words.title, tabIndex: 0 }, thread);
  const problem = element("p", { className: "bar problem", role: "alert", hidden: true });
  const down = element("p", { className: "bar down-bar", role: "alert", hidden: true }, words.offline,
    contact && ` ${words.contact} `, contact && element("a", { href: `mailto:${contact}` }, contact));
  const email = contactBar(words, conversation, { onDone: () => log.focus(), onFailure: complain });
  const input = element("textarea", { rows: 1, maxLength: settings.longest_message, placeholder: words.placeholder, ariaLabel: words.message, enterKeyHint: "send" });
  const picker = element("input", { type: "file", accept: FILE_TYPES, hidden: true, onchange: () => (attach(picker.files[0]), (picker.value = "")) });
  const form = element("form", { className: "composer", onsubmit: submit }, picker,
    iconButton("clip", words.attach, { onclick: () => picker.click() }), input,
    iconButton("send", words.send, { type: "submit", onpointerdown: (event) => event.preventDefault() })); // The keyboard stays up.
  const person = element("button", { onclick: () => send(words.person, { wants_person: true }) }, icon("person"), words.person);
  const end = element("button", { onclick: () => conversation.tell("end").then(onToggle, complain) }, words.end);
  const restart = element("button", { onclick: () => (conversation.forget(), input.focus()) }, words.restart);
  const { dialog, open } = panel({ launcher, label: words.title, input, isPage: page.isChat, onToggle },
    element("div", { className: "head" }, avatar, element("div", {}, element("strong", { dir: "auto" }, settings.shop), status),
      iconButton("close", words.close, { hidden: page.isChat, onclick: () => dialog.close() })),
    log, down, problem, email, form, element("div", { className: "foot" }, person, end, restart), announcer);
  frame.append(dialog);
  launcher.append(badge);

  function send(text, { product, file, ...fields } = {}) {
    const onPage = page.product ?? handleInAddress();
    conversation.send({ text, product: product || onPage || null, pressed: true, ...fields }, file);
    if (!fields.address) removeChoices(); // A form stays until the server has taken it.
    problem.hidden = true;
    onToggle();
  }

  function removeChoices() {
    if (stored.querySelector(".choices:focus-within")) log.focus();
    stored.querySelector(".choices")?.remove();
  }

  function submit(event) {
    event.preventDefault();
    if (input.value.trim()) send(input.value.trim(), { pressed: false });
    input.value = "";
  }

  async function attach(chosen) {
    const file = chosen?.size > settings.largest_file ? await shrunk(chosen) : chosen;
    if (file?.size > settings.largest_file) complain(new Refusal(words.too_large));
    else if (file) send(file.name, { file });
  }

  function complain(error) {
    problem.textContent = error instanceof Refusal ? error.message : words.offline;
    problem.hidden = false;
  }

  function onRefusal({ text, isFile, address }, cause) {
    if (!isFile && !address) input.value ||= text;
    complain(new Refusal(isFile ? `${text}: ${cause || words.attach_again}` : cause));
  }

  function onReach(isReachable) {
    down.hidden = isReachable;
  }

  function onMessage(message) {
    const at = (seq) => stored.querySelector(`[data-seq="${seq}"]`);
    const shown = Object.assign(draw(message, context), { hidden: !message.text });
    shown.dataset.seq = message.replaces ?? message.seq;
    if (!message.replaces && (message.role !== "system" || message.state !== "waiting")) removeChoices();
    at(message.replaces) ? at(message.replaces).replaceWith(shown) : stored.insertBefore(shown, at(message.before));
    if (isNews(message)) announcer.append(element("p", {}, `${speaker(message, words)} ${message.text}`));
    received.push(message);
    rating.show(message.rating);
    refresh();
    dispatchEvent(new CustomEvent("candor:message", { detail: { role: message.role, seq: message.seq } }));
  }

  function onUnsent() {
    const messages = conversation.unsent;
    const state = JSON.stringify(messages.map(({ client_id, progress }) => [client_id, progress === "failed"]));
    if (unsent.state !== state) {
      if (unsent.matches(":focus-within")) log.focus();
      unsent.replaceChildren(...messages.map(({ text, progress }) => {
        const shown = draw({ role: "shopper", text }, context);
        if (progress === "failed") shown.append(element("button", { className: "failed", onclick: () => conversation.flush() }, words.retry));
        return shown;
      }));
      unsent.state = state;
    }
    refresh();
  }

  function onReset() {
    if (!conversation.exists) {
      input.value = "";
      for (const name of tab.names()) tab.set(name);
    }
    [received, reported] = [[], 0];
    email.clear();
    stored.replaceChildren();
    announcer.replaceChildren();
  }

  function onToggle() {
    if (conversation.exists) tab.set("open", dialog.open);
    isAtEnd = true;
    refresh();
  }

  function isNews({ role, seq, text, replaces }) {
    return role !== "shopper" && text && !replaces && seq > conversation.read;
  }

  function refresh() {
    const { state = "bot", seq = 0, role, email: address } = received.at(-1) ?? {};
    const isWithTeam = state === "waiting" || state === "human";
    const heading = words[isWithTeam ? state : "assistant"];
    if (status.textContent !== heading) {
      status.textContent = heading;
      if (!avatar.querySelector("canvas")) avatar.replaceChildren(icon(isWithTeam ? "person" : "spark"));
    }
    if (conversation.exists && starters.matches(":focus-within")) log.focus();
    starters.hidden = conversation.exists;
    typing.hidden = role !== "shopper" || state === "human" || state === "closed";
    email.hidden = !isWithTeam || !settings.can_mail;
    email.show(address, { isUrgent: state === "waiting" });
    const hasAsked = conversation.unsent.some((message) => message.wants_person) || received.at(-1)?.wants_person;
    person.disabled = isWithTeam || Boolean(hasAsked);
    end.hidden = state !== "bot" || !seq;
    rating.hidden = restart.hidden = state !== "closed";

    const isInView = dialog.open && !document.hidden;
    if (isInView) conversation.read = seq;
    if (isInView && seq > reported && received.some((message) => message.role === "agent" || message.request)) {
      reported = seq; // Or the reply would be mailed too.
      conversation.tell("seen", { seq }).catch(() => (reported = 0));
    }
    const unread = received.filter(isNews).length;
    Object.assign(badge, { hidden: !unread, textContent: unread, ariaLabel: words.unread.replace("{count}", unread) });
    keepAtEnd();
  }

  // A shopper who has scrolled up to read is left there.
  function keepAtEnd() {
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  let lastTop = 0;
  log.addEventListener("scroll", () => {
    isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40 || (isAtEnd && log.scrollTop >= lastTop);
    lastTop = log.scrollTop;
  });
  const resizing = new ResizeObserver(keepAtEnd);
  for (const part of [log, thread]) resizing.observe(part);
  input.addEventListener("input", () => (input.dir = input.value ? "auto" : ""));
  input.addEventListener("paste", (event) => attach(event.clipboardData.files[0]));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== IME) submit(event);
  });
  document.addEventListener("visibilitychange", refresh);
  addEventListener("pagehide", () => conversation.exists && tab.set("typed", input.value));

  // The chat works without these two, so it does not wait for them.
  get("v1/widget/starters").then((r) => r.json()).then((questions) => starters.append(
    ...questions.map((question) => element("button", { onclick: () => send(question) }, question))), () => {});
  if (settings.has_logo) get("v1/widget/logo").then((r) => r.blob()).then((blob) => painted(blob, settings.shop))
    .then((logo) => avatar.replaceChildren(logo), () => {});

  conversation.identify();
  if (conversation.exists) input.value = tab.get("typed") ?? "";
  if (wasLeftOpen()) open();
  else if (conversation.exists && tab.get("open")) open({ quietly: true });

  return {
    open: () => open(),
    close: () => dialog.close(),
    ask: (text) => (open(), send(text)),
    identify: () => conversation.identify(),
  };
}
