// The slider shows what each budget would have meant, and fills in the field that is saved.
const slider = document.querySelector("[data-estimates]");
const estimates = JSON.parse(slider.dataset.estimates);
const field = slider.form.elements.percent;

function show() {
  const { budget, ...figures } = estimates[slider.value];
  slider.ariaValueText = `${Math.round(budget * 1000) / 10}%`;
  for (const [id, count] of Object.entries(figures)) {
    document.getElementById(id).textContent = count.toLocaleString("en", { signDisplay: id === "extra_handoffs" ? "exceptZero" : "auto" });
  }
}

slider.addEventListener("input", () => {
  show();
  field.value = parseFloat(slider.ariaValueText);
});
field.addEventListener("input", () => {
  slider.value = estimates.findLastIndex(({ budget }) => budget <= field.value / 100);
  show();
});
show();
