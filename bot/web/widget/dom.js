// Everything that anyone wrote goes into the page as text nodes, never as markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const ICONS = {
  close: "m6 9 6 6 6-6",
  send: "M12 19V5m-6 6 6-6 6 6",
  clip: "m20 11-8.5 8.5a5 5 0 0 1-7-7L13 4a3.3 3.3 0 0 1 4.7 4.7l-8.4 8.4a1.7 1.7 0 0 1-2.4-2.4L14.5 7",
  thumb: "M4 11h4v9H4zm4 0 4-7c2 0 2.5 1.5 2 3.5L13.5 10H19c1 0 1.6 1 1.4 2l-1.5 6.5c-.2.9-1 1.5-2 1.5H8",
  spark: "M12 3c.6 5.4 3.6 8.4 9 9-5.4.6-8.4 3.6-9 9-.6-5.4-3.6-8.4-9-9 5.4-.6 8.4-3.6 9-9z",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 20c.5-3 3-5 7-5s6.5 2 7 5",
  page: "M6 3h8l4 4v14H6zm3 9h6m-6 4h6",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export const iconButton = (name, label, properties) =>
  element("button", { type: "button", className: `icon ${name}`, ariaLabel: label, title: label, ...properties }, icon(name));

// Anything but a web address, a mailbox or a phone number stays text.
export function link(href, ...children) {
  const anchor = element("a", { href, rel: "noopener noreferrer" }, ...children);
  if (!href || !/^(https?|mailto|tel):$/.test(anchor.protocol)) return element("span", {}, ...anchor.childNodes);
  if (anchor.protocol.startsWith("http") && anchor.origin !== location.origin) anchor.target = "_blank";
  return anchor;
}

export const withLinks = (text) =>
  text.split(/(https?:\/\/[^\s<>"]*[\w/])/).map((part, place) => (place % 2 ? link(part, part) : part));

// A source's link goes on its own words where the reply has them just once. The others follow the reply.
export function withSourceLinks(text, links) {
  const parts = [text];
  const rest = [];
  for (const { text: label, url } of new Map(links.map((each) => [each.url, each])).values()) {
    if (text.includes(url)) continue;
    const words = new RegExp(`(?<![\\p{L}\\p{N}])${label.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u");
    const place = parts.findIndex((part) => typeof part === "string" && words.test(part));
    if (place < 0 || text.split(words).length > 2) {
      rest.push("\n", link(url, label));
      continue;
    }
    const [before, after] = parts[place].split(words);
    parts.splice(place, 1, before, link(url, label), after);
  }
  return [...parts.flatMap((part) => (typeof part === "string" ? withLinks(part) : part)), ...rest];
}
