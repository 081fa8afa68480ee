// Keeps each [data-live] part of a page current, and leaves the rest, such as a half-typed reply, alone.
const parts = [...document.querySelectorAll("[data-live]")];
const shown = new Map(parts.map((part) => [part.id, part.innerHTML]));
const address = parts.find((part) => part.dataset.live)?.dataset.live ?? location.href;
const formId = document.querySelector("[name=form_id]")?.value;
document.querySelector("#signed-out a")?.setAttribute("href", address);

async function refresh() {
  const response = await fetch(address);
  document.getElementById("signed-out").hidden = response.status !== 401;
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const field of fresh.getElementsByName("form_id")) field.value = formId; // Or every form would count as changed.
  const atEnd = scrollY > 0 && innerHeight + scrollY >= document.body.scrollHeight - 40;
  if (new URL(address, location).pathname === location.pathname) document.title = fresh.title;
  for (const part of [...parts]) {
    const next = fresh.getElementById(part.id);
    if (!next || next.innerHTML === shown.get(part.id)) continue;
    shown.set(part.id, next.innerHTML);
    const unfolded = [...part.querySelectorAll("details[open]")].map((details) => details.id);
    const typed = [...part.querySelectorAll("textarea[id], input[id]")];
    const focused = document.activeElement;
    part.replaceChildren(...next.childNodes);
    if (next.hasAttribute("data-final")) parts.splice(parts.indexOf(part), 1);
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    for (const box of typed) document.getElementById(box.id)?.replaceWith(box);
    (document.getElementById(focused?.id) ?? focused)?.focus({ preventScroll: true });
    if (atEnd) scrollTo(0, document.body.scrollHeight);
    dispatchEvent(new Event("candor:refreshed"));
  }
}

// A part that is slow to make comes once, from a page of its own. Until then it holds a link to that page.
document.querySelectorAll("[data-loaded]").forEach(async (part) => {
  const text = await fetch(part.dataset.loaded).then((response) => response.text(), () => "");
  const loaded = new DOMParser().parseFromString(text, "text/html").getElementById(part.id);
  if (loaded) part.replaceChildren(...loaded.childNodes);
});

(async () => {
  while (parts.length) {
    await new Promise((resolve) => setTimeout(resolve, document.hidden ? 10000 : 1500));
    await refresh().catch(() => {}); // The server may be restarting; the next round tries again.
  }
})();
