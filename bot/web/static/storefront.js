for (const button of document.querySelectorAll(".asks button")) {
  button.addEventListener("click", () => window.Candor.ask(button.textContent));
}
