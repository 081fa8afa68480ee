// Asks before a form that warns, ignores a second click, and keeps what an agent has typed through any page load.
const SECOND_CLICK = 1000;
const KEPT = "candor typed";
const desk = document.querySelector(".thread");
const nameOf = (box) => `${desk.dataset.conversation} ${box.id}`;
const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
const save = () => sessionStorage.setItem(KEPT, JSON.stringify(kept));

// For text whose own box has gone, as when a colleague deals with the draft.
function moveToTheComposer(name) {
  const composer = document.getElementById("reply");
  if (!composer || !kept[name]) return;
  composer.value = [composer.value, kept[name].text].filter(Boolean).join("\n\n");
  delete kept[name];
  keep(composer);
}

function keep(box) {
  if (box.value === box.defaultValue) delete kept[nameOf(box)];
  else kept[nameOf(box)] = { text: box.value, noteMark: box.form.elements.is_a_note?.value };
  save();
}

// The conversation may have become this agent's since, and the box then sends to the shopper.
function stillANote(typed, box) {
  const { text, noteMark } = typed;
  if (noteMark && !box.form.elements.is_a_note && !text.startsWith(noteMark)) typed.text = `${noteMark} ${text}`;
  return typed.text;
}

function restore() {
  for (const name of Object.keys(kept).filter((each) => each.startsWith(`${desk.dataset.conversation} `))) {
    const box = document.getElementById(name.split(" ")[1]);
    if (!box) moveToTheComposer(name);
    else if (box.value !== kept[name].text) {
      box.value = stillANote(kept[name], box);
      box.closest("details")?.setAttribute("open", "");
    }
  }
}

// What was sent is forgotten once the server has taken it and redirected, unless that was to the sign-in page.
const isSignedOut = Boolean(document.querySelector('[action="/admin/sign-in"]'));
const hasArrived = performance.getEntriesByType("navigation")[0].redirectCount > 0;
for (const [name, each] of Object.entries(kept)) {
  if (each.isSent && hasArrived && !isSignedOut) delete kept[name];
  each.isSent = false;
}
save();

if (desk) {
  restore();
  addEventListener("candor:refreshed", restore);
  desk.addEventListener("input", ({ target }) => target.matches("textarea[id]") && keep(target));
  document.getElementById("saved-replies")?.addEventListener("change", ({ target }) => {
    const composer = document.getElementById("reply");
    composer.setRangeText(target.value, composer.selectionStart, composer.selectionEnd, "end");
    target.value = "";
    composer.focus();
    keep(composer);
  });
}

addEventListener("change", ({ target }) => {
  const { ticks, megabytes } = target.dataset;
  for (const box of ticks ? target.form.querySelectorAll(`[name=${ticks}]:enabled`) : []) box.checked = target.checked;
  if (!megabytes) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  target.setCustomValidity(size > megabytes ? `That is ${Math.ceil(size)} MB, and at most ${megabytes} MB can be sent at once.` : "");
  target.reportValidity();
});

// A page with several forms loses what was typed in the others. The desk keeps it.
function isTypedElsewhere(form) {
  const boxes = desk ? [] : document.querySelectorAll("form[method=post] :is(textarea, input:not([type]))");
  return [...boxes].some((box) => box.form !== form && box.value !== box.defaultValue);
}

function warningFor(form, button) {
  const warning = [button, form.querySelector("option[data-warning]:checked"), form].find((each) => each?.dataset.warning)?.dataset.warning;
  return warning ?? (form.method === "post" && isTypedElsewhere(form) && "What you typed elsewhere on this page has not been saved, and will be lost.");
}

let last = { at: -Infinity };
addEventListener("submit", (event) => {
  const { target: form, timeStamp: at } = event;
  const isRepeated = form === last.form && at - last.at < SECOND_CLICK;
  const warning = warningFor(form, event.submitter);
  if (isRepeated || (warning && !confirm(warning))) return event.preventDefault();
  last = { form, at };
  if (form.getAttribute("action") === "/admin/sign-out") return sessionStorage.removeItem(KEPT);
  for (const box of desk ? form.querySelectorAll("textarea[id]") : []) Object.assign(kept[nameOf(box)] ?? {}, { isSent: true });
  save();
});
