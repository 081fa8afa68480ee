// A form that is refused with a bare message goes back on the screen, as it was filled in, with that message.
{
  const KEPT = "candor sent";
  const sent = JSON.parse(sessionStorage.getItem(KEPT));
  const keep = (value) => sessionStorage.setItem(KEPT, JSON.stringify(value));
  const postsTo = (action) => [...document.forms].filter((form) => form.method === "post" && form.getAttribute("action") === action);
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !["hidden", "password", "file", "submit"].includes(field.type));
  const isABox = (field) => ["checkbox", "radio"].includes(field.type);
  const keyOf = (field) => `${field.name} ${isABox(field) ? field.value : fieldsOf(field.form).filter((each) => each.name === field.name).indexOf(field)}`;
  // Only edits come back, so that a colleague's change to another field is not undone.
  const isEdited = (field) => field.options ? [...field.options].some((each) => each.selected !== each.defaultSelected)
    : isABox(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const stateOf = (field) => (isABox(field) ? { checked: field.checked } : { value: field.value });
  const refusal = document.querySelector("[data-refusal]");
  keep(null);

  if (refusal && sent?.to === location.pathname && !sent.message) {
    keep({ ...sent, message: refusal.textContent });
    location.replace(sent.from);
  } else if (sent?.message) {
    const form = postsTo(sent.action)[sent.place];
    const alert = Object.assign(document.createElement("p"), { className: "alert", role: "alert", textContent: sent.message });
    for (const field of form ? fieldsOf(form) : []) Object.assign(field, sent.fields[keyOf(field)]);
    form?.closest("details")?.setAttribute("open", "");
    (form && !form.closest("[data-live]") ? form : document.querySelector("main")).prepend(alert);
    alert.scrollIntoView({ block: "center" });
  }

  addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
    if (defaultPrevented || form.method !== "post") return;
    const action = form.getAttribute("action");
    const to = new URL(submitter?.getAttribute("formaction") ?? action ?? "", location).pathname;
    const fields = Object.fromEntries(fieldsOf(form).filter(isEdited).map((field) => [keyOf(field), stateOf(field)]));
    keep({ from: location.pathname + location.search, to, action, place: postsTo(action).indexOf(form), fields });
  });
}
