// The demo's suggested questions, and its panel that shows why the bot decided as it did.
const DECISIONS = { answer: "Answered", hedge: "Hedged", clarify: "Asked back", decline: "Declined", escalate: "Handed off" };
const panel = document.querySelector(".why");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const percent = (share) => `${Math.round(share * 100)}%`;

for (const button of document.querySelectorAll("[data-ask]")) {
  button.addEventListener("click", () => {
    button.classList.add("asked");
    window.Candor.ask(button.dataset.ask);
  });
}

function row(name, value) {
  const shown = make("dd");
  typeof value === "number" ? shown.append(make("meter", { value, ariaLabel: name }), percent(value)) : shown.append(value);
  return [make("dt", { textContent: name }), shown];
}

async function explain() {
  const { id, token } = JSON.parse(localStorage.getItem(`candor:${location.origin}/`));
  const response = await fetch(`/demo/conversations/${id}/why`, { headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) return;
  const why = await response.json();
  const scores = why.confidence === null ? {} : { ...why.signals, Confidence: why.confidence, "Needed to answer": why.threshold };
  panel.querySelector("q").textContent = why.question;
  Object.assign(panel.querySelector(".decision"), { textContent: DECISIONS[why.decision], className: `decision ${why.decision}` });
  panel.querySelector(".reason").textContent = why.reason;
  panel.querySelector("dl").replaceChildren(...Object.entries({ Intent: why.intent, Risk: why.risk, ...scores }).flatMap((each) => row(...each)));
  panel.querySelector(".next").hidden = why.decision !== "escalate";
  panel.hidden = false;
}

let timer;
addEventListener("candor:message", ({ detail }) => {
  if (detail.role !== "bot") return;
  clearTimeout(timer); // A page that has just loaded replays every message.
  timer = setTimeout(() => explain().catch(() => {}), 50);
});
