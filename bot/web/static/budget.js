// The slider shows what each budget would have meant, and fills in the field that is saved.
const slider = document.querySelector("[data-estimates]");
const estimates = JSON.parse(slider.dataset.estimates);
const field = slider.form.elements.percent;
const inPercent = (budget) => Math.round(budget * 100000) / 1000;

function show() {
  const { budget, ...figures } = estimates[slider.value];
  slider.ariaValueText = document.getElementById("budget").textContent = `${inPercent(budget)}%`;
  for (const [id, count] of Object.entries(figures)) {
    document.getElementById(id).textContent = count.toLocaleString("en", { signDisplay: id === "extra_handoffs" ? "exceptZero" : "auto" });
  }
}

slider.addEventListener("input", () => {
  show();
  field.value = parseFloat(slider.ariaValueText);
});
field.addEventListener("input", () => {
  slider.value = estimates.findLastIndex(({ budget }) => inPercent(budget) <= field.valueAsNumber);
  show();
});
show();
