// The panel's frame: a dialog beside the page on a laptop, and the whole screen above the keyboard on a phone.
import { element } from "./dom.js";

const SMALL = matchMedia("(max-width: 480px), (max-height: 480px)");

// On a phone the open chat is a step in the history. Back closes it, and Back from a link in it returns to it.
export const wasLeftOpen = () => Boolean(history.state?.candor);

export function panel({ launcher, label, input, isPage, onToggle }, ...children) {
  const dialog = element("dialog", { className: `panel ${isPage ? "page" : ""}`, ariaLabel: label, tabIndex: -1 }, ...children);

  function open({ quietly = false } = {}) {
    if (quietly && SMALL.matches) return; // It would cover the page that the shopper has just chosen to look at.
    if (quietly) dialog.open = true;
    else if (!dialog.open) SMALL.matches ? dialog.showModal() : dialog.show();
    if (SMALL.matches && !isPage && !wasLeftOpen()) history.pushState({ ...history.state, candor: true }, "");
    launcher.hidden = true;
    if (!quietly) (matchMedia("(pointer: coarse)").matches ? dialog : input).focus(); // No keyboard before it is wanted.
    onToggle();
  }

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (wasLeftOpen()) history.back();
    launcher.hidden = false;
    launcher.focus();
    onToggle();
  });
  addEventListener("popstate", () => SMALL.matches && !isPage && (wasLeftOpen() ? open() : dialog.close()));
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && !isPage && dialog.close());
  // To the page these come from no text field, so its own shortcuts would swallow them.
  for (const type of ["keydown", "keyup", "keypress"]) dialog.addEventListener(type, (event) => event.stopPropagation());

  // A phone's keyboard covers the page without resizing it.
  const fit = () => {
    const { height, offsetTop, scale } = visualViewport;
    dialog.classList.toggle("short", height < 480 && dialog.querySelector("textarea:focus") !== null);
    dialog.style.setProperty("--height", scale > 1.01 ? "100dvh" : `${height}px`);
    dialog.style.setProperty("--top", scale > 1.01 ? "0" : `${offsetTop}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);
  fit();

  return { dialog, open };
}
