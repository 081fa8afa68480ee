// How each kind of message is drawn.
import { addressForm } from "./address.js";
import { cartButton } from "./cart.js";
import { element, icon, iconButton, link, withLinks, withSourceLinks } from "./dom.js";

const WIDEST_PICTURE = 520;

export function draw(message, { words, conversation, send, get }) {
  const { role, text, decision, attachment, address_form, products = [], choices = [] } = message;
  const buttons = choices.map((choice) => element("button", { dir: "auto", onclick: () => send(choice.text, { product: choice.product }) },
    ...choice.card?.map((line) => element("span", {}, line)) ?? [choice.text]));
  if (role === "system" && !message.request) return element("p", { className: "note", dir: "auto" }, text);
  if (role === "system") return element("div", { className: "note news", dir: "auto" },
    ...withLinks(text), buttons.length > 0 && element("div", { className: "choices" }, ...buttons));
  const isAnswer = decision === "answer" || decision === "hedge";
  const sources = new Map(message.sources?.map((source) => [source.title, source]));
  const links = message.sources?.flatMap((source) => source.links ?? []) ?? [];
  for (const product of products) sources.delete(product.title); // Its card says as much.
  return element("div", { className: `message ${role} ${decision ?? ""}` },
    element("small", { className: "speaker" },
      element("bdi", {}, speaker(message, words)),
      decision === "hedge" && element("b", {}, words.unsure),
      message.replaces && element("i", {}, words.edited)),
    element("p", { dir: "auto" }, ...(attachment ? [file(attachment, conversation)] : withSourceLinks(text, links))),
    ...products.flatMap((product) => [card(product), cartButton(product, words)]),
    (sources.size > 0 || isAnswer) && element("div", { className: "under" },
      element("span", { className: "sources" }, ...[...sources.values()].map((source) => cite(source, words))),
      isAnswer && thumbs(message, words, conversation)),
    (choices.length > 0 || address_form) && element("div", { className: "choices" },
      address_form && addressForm(address_form, { words, send, get }),
      ...buttons));
}

export const speaker = ({ role, name }, words) => ({ bot: words.assistant, shopper: words.you, agent: name })[role] ?? "";

export function stars(words, conversation) {
  const question = element("p", { role: "status" }, words.rate);
  const buttons = [1, 2, 3, 4, 5].map((score) => iconButton("star", words.stars.replace("{count}", score), {
    onclick: () => conversation.tell("rating", { score }).then(() => show(score), () => {}),
  }));
  function show(score) {
    question.textContent = score ? words.rated : words.rate;
    buttons.forEach((button, place) => {
      button.classList.toggle("lit", place < score);
      button.ariaPressed = place + 1 === score;
    });
  }
  return Object.assign(element("div", { className: "rating", hidden: true }, question, element("div", {}, ...buttons)), { show });
}

function cite({ title, url, quote }, words) {
  const shown = link(url, icon("page"), element("span", { className: "unseen" }, `${words.source}: `), element("bdi", {}, title));
  return Object.assign(shown, { className: "source", title: quote });
}

function thumbs(message, words, conversation) {
  const buttons = [true, false].map((helpful) => iconButton("thumb", helpful ? words.helpful : words.unhelpful, {
    onclick: () => conversation.tell("thumb", { seq: message.seq, helpful }).then(() => show(helpful), () => {}),
  }));
  const show = (helpful) => buttons.forEach((button, place) => (button.ariaPressed = helpful === (place === 0)));
  show(message.helpful);
  return element("span", { className: "thumbs" }, ...buttons);
}

function card({ title, url, image, price, stock }) {
  const picture = image && element("img", { src: image, alt: "", onerror: () => picture.remove() });
  const facts = element("small", {}, [price, stock].filter(Boolean).join(" · "));
  return Object.assign(link(url, picture, element("span", { dir: "auto" }, element("strong", {}, title), facts)), { className: "card" });
}

// A canvas needs nothing of the shop's content security policy, as an <img> would.
export async function painted(blob, name) {
  const picture = await createImageBitmap(blob);
  const scale = Math.min(1, WIDEST_PICTURE / Math.max(picture.width, picture.height));
  const canvas = element("canvas", { role: "img", ariaLabel: name, width: picture.width * scale, height: picture.height * scale });
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function file({ id, name, type }, conversation) {
  const shown = element("a", { className: "file", download: name }, icon("page"), name);
  conversation.file(id).then(async (blob) => {
    shown.href = URL.createObjectURL(blob);
    if (!type.startsWith("image/")) return;
    shown.replaceChildren(await painted(blob, name));
  }).catch(() => {}); // Its name still shows.
  return shown;
}
