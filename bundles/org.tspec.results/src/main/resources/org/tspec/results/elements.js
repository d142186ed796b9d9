// Builds the page's elements. Text only ever becomes a text node, so a user's text cannot turn into markup.

const run = JSON.parse(document.getElementById("data").textContent);

/** For each kind of job, a function from the job's result to the contents of its section. */
const sections = {};

function element(tag, attributes, ...children) {
  const created = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => created.setAttribute(name, value));
  created.append(...children.flat(Infinity).filter(child => child !== null && child !== undefined));
  return created;
}

function badge(verdict) {
  return element("span", {class: `verdict ${verdict}`}, verdict);
}

function note(...children) {
  return element("p", {class: "note"}, children);
}

function message(text) {
  return text ? element("pre", {class: "message"}, text) : null;
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Spells a number of the results, where an infinity is a string and a missing one is undefined. */
function brief(value, digits = 4) {
  if (typeof value !== "number") {
    return {"inf": "∞", "-inf": "−∞"}[value] ?? "–";
  }
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e9)
    ? rounded.toExponential()
    : String(rounded);
}

/** A robustness with its unit. An infinite one says nothing of what was not tested. */
function marginText({verdict, robustness, unit}) {
  return verdict === "untested" && typeof robustness !== "number" ? "–" : `${brief(robustness)}${unit ? `\u00a0${unit}` : ""}`;
}

function withUnit(label, unit) {
  return unit ? `${label} (${unit})` : label;
}

function fileLink(path) {
  return element("a", {href: path.split("/").map(encodeURIComponent).join("/")}, path);
}

/** Each column is [heading, a function from an item and its index to the cell's contents, a class]. */
function table(columns, items) {
  const cells = (tag, contents) =>
    element("tr", {}, columns.map(column => element(tag, {class: column[2] ?? ""}, contents(column))));
  return element("table", {},
    element("thead", {}, cells("th", column => column[0])),
    element("tbody", {}, items.map((item, index) => cells("td", column => column[1](item, index)))));
}

/** Contents that are built when they are first unfolded, so that a large report opens quickly. `unfold` does it at once. */
function folded(title, build, open = false) {
  const details = element("details", {}, element("summary", {}, title));
  let built = false;
  details.unfold = () => {
    details.open = true;
    if (!built) {
      built = true;
      details.append(element("div", {}, build()));
    }
  };
  details.addEventListener("toggle", () => details.open && details.unfold());
  details.open = open;
  return details;
}
