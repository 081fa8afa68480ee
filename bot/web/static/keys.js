// A key presses the control that names it. A held key does not, or it would label drafts that nobody has read.
// What a shopper would notice has an accesskey instead, so that words typed outside their box set nothing off.
const TYPED_IN = "textarea, select, input:not([type=checkbox])";

function moveAlongTheQueue(step) {
  const entries = [...document.querySelectorAll("#queue .entry")];
  const here = document.activeElement.closest(".listed")?.querySelector(".entry") ?? document.activeElement;
  const from = entries.includes(here) ? here : document.querySelector("#queue .entry[aria-current]");
  entries[entries.indexOf(from) + step]?.focus();
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) return target.form.requestSubmit();
  if (key === "Escape") return target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches(TYPED_IN)) return;
  if (key === "j" || key === "k") return moveAlongTheQueue(key === "j" ? 1 : -1);
  if (event.repeat) return;
  if (key === "x") return target.closest(".listed")?.querySelector("input").click();
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
  if (!control?.matches(TYPED_IN)) return control?.click();
  event.preventDefault();
  control.focus();
});
