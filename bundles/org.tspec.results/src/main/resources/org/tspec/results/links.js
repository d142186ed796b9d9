// Links by name, as in #job=Step&case=load%3D30. ReportLink.java spells the same for other programs.

const LINK_KEYS = ["job", "occurrence", "case", "finding", "group", "item", "requirement", "view", "theme"];

/** For each job, and under null for the whole run, the functions that find the element which a link names. */
const linkResolvers = new Map();

function currentLink() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The fragment of a job, or of a `part` of it such as {case: name}. It keeps the page's view and theme. */
function linkTo(job, part = {}) {
  const occurrence = job ? run.jobs.filter(other => other.name === job.name).indexOf(job) + 1 : 1;
  const {view, theme} = currentLink();
  const link = {job: job?.name, occurrence: occurrence > 1 ? occurrence : undefined, ...part, view, theme};
  return `#${new URLSearchParams(LINK_KEYS.filter(key => link[key] !== undefined).map(key => [key, link[key]]))}`;
}

function linkElement(job, part, ...children) {
  return element("a", {href: linkTo(job, part)}, children);
}

/** The mark beside a heading, from which the reader can copy its link. */
function anchor(job, part = {}) {
  return element("a", {href: linkTo(job, part), class: "anchor screen-only", title: "Link to this", "aria-label": "Link to this"});
}

/** `resolve` takes a link into the job, and returns the element that it names, if it knows it. It may select it first. */
function onLink(job, resolve) {
  linkResolvers.set(job, [...linkResolvers.get(job) ?? [], resolve]);
}

/** An element on which the links to a `part` of a job land. It must make sense when it is shown alone. */
function linked(job, part, ...children) {
  const target = element("div", {class: "part"}, children);
  onLink(job, link => Object.entries(part).every(([key, name]) => link[key] === name) ? target : undefined);
  return target;
}

function linkedJob(link) {
  return run.jobs.filter(job => job.name === link.job)[(link.occurrence ?? 1) - 1];
}

/** The element of the part of a job that a link names, if it has one. */
function linkedPart(job, link) {
  let target;
  (linkResolvers.get(job) ?? []).some(resolve => target = resolve(link));
  return target;
}

/** Unfolds a linked element, and tells the views of the link's requirement. Returns the element to show. */
function reveal(target, link) {
  document.querySelectorAll(".linked").forEach(earlier => earlier.classList.remove("linked"));
  for (let outer = target; outer; outer = outer.parentElement) {
    outer.unfold?.();
  }
  target.querySelector(":scope.part > details:only-child")?.unfold();
  if (link.requirement !== undefined) {
    for (const view of target.querySelectorAll("[data-requirement], [data-any-requirement]")) {
      if ((view.dataset.requirement ?? link.requirement) === link.requirement) {
        view.unfold?.();
        view.classList.add("linked");
        view.dispatchEvent(new CustomEvent("linked", {detail: link}));
      }
    }
  }
  return target;
}

let releaseLanding = () => {};

/** Scrolls to an element and stays there while the plots above it take their room, until the reader moves on. */
function land(target) {
  releaseLanding();
  const scroll = () => target.scrollIntoView({block: "start"});
  const observer = new ResizeObserver(scroll);
  const reader = new AbortController();
  releaseLanding = () => {
    observer.disconnect();
    reader.abort();
  };
  for (const type of ["wheel", "pointerdown", "keydown", "touchstart", "beforeprint"]) {
    addEventListener(type, releaseLanding, {signal: reader.signal, capture: true, passive: true});
  }
  observer.observe(document.body);
  if (!target.hasAttribute("tabindex")) {
    target.tabIndex = -1;
  }
  target.focus({preventScroll: true});
  scroll();
}
