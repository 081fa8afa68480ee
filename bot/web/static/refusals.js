// A form that is refused with a bare message goes back on the screen, as it was filled in, with that message.
{
  const KEPT = "candor sent";
  const sent = JSON.parse(sessionStorage.getItem(KEPT));
  const keep = (value) => sessionStorage.setItem(KEPT, JSON.stringify(value));
  const postsTo = (action) => [...document.forms].filter((form) => form.method === "post" && form.getAttribute("action") === action);
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !["hidden", "password", "file", "submit"].includes(field.type));
  const refusal = document.querySelector("[data-refusal]");
  keep(null);

  if (refusal && sent?.to === location.pathname && !sent.message) {
    keep({ ...sent, message: refusal.textContent });
    location.replace(sent.from);
  } else if (sent?.message) {
    const form = postsTo(sent.action)[sent.place];
    const alert = Object.assign(document.createElement("p"), { className: "alert", role: "alert", textContent: sent.message });
    for (const [place, field] of (form ? fieldsOf(form) : []).entries()) {
      if (sent.fields[place]?.name === field.name) Object.assign(field, sent.fields[place]);
    }
    form?.closest("details")?.setAttribute("open", "");
    (form && !form.closest("[data-live]") ? form : document.querySelector("main")).prepend(alert);
    alert.scrollIntoView({ block: "center" });
  }

  addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
    if (defaultPrevented || form.method !== "post") return;
    const action = form.getAttribute("action");
    const to = new URL(submitter?.getAttribute("formaction") ?? action ?? "", location).pathname;
    const fields = fieldsOf(form).map(({ name, value, checked }) => ({ name, value, checked }));
    keep({ from: location.pathname + location.search, to, action, place: postsTo(action).indexOf(form), fields });
  });
}
