// Chooses the light or the dark theme: the one that the link names, or else the system's. Paper is always light.

const DARK_SYSTEM = matchMedia("(prefers-color-scheme: dark)");

/** The present value of a colour of theme.css, for a canvas. */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Has all that is on a canvas drawn again at once, in the present colours and widths. */
function redraw() {
  document.dispatchEvent(new Event("redraw"));
}

function applyTheme() {
  const {dataset} = document.documentElement;
  const named = new URLSearchParams(location.hash.slice(1)).get("theme");
  const dark = !("printing" in dataset) && (named ? named === "dark" : DARK_SYSTEM.matches);
  if (dataset.theme !== (dark ? "dark" : "light")) {
    dataset.theme = dark ? "dark" : "light";
    redraw();
  }
}

DARK_SYSTEM.addEventListener("change", applyTheme);
addEventListener("hashchange", applyTheme);
applyTheme();
