// Puts the page together: the verdicts first, then a section for each job.

function overview() {
  const tally = ["completed", "passed", "untested", "failed", "error"]
    .map(verdict => [verdict, run.jobs.filter(job => job.verdict === verdict).length])
    .filter(([, jobs]) => jobs > 0)
    .map(([verdict, jobs]) => `${jobs} ${verdict}`);
  return element("section", {id: "overview"},
    element("h1", {}, "TSpec report ", badge(run.verdict)),
    note(`${count(run.jobs.length, "job")}: ${tally.join(", ")}. Seed ${run.seed}.`,
      run.warnings.length > 0 ? [" ", element("a", {href: "#tested"}, count(run.warnings.length, "warning")), "."] : null),
    (run.documents ?? []).map(({file, uncovered}, index) => uncovered.length === 0 ? null
      : note(element("a", {href: `#document-${index}`}, count(uncovered.length, "requirement")), ` of ${file} not covered.`)),
    table([
      ["Verdict", job => badge(job.verdict)],
      ["Job", job => linkElement(job, {}, job.name), "text"],
      ["Kind", job => job.kind],
      ...(run.jobs.some(job => job.tags) ? [["Tags", job => job.tags?.join(", "), "text"]] : []),
      ["Source", job => `${job.file}:${job.line}`, "text"],
      ["Simulations", job => job.simulations, "number"],
    ], run.jobs));
}

function jobSection(job) {
  linkResolvers.delete(job);
  return element("section", {id: `job-${run.jobs.indexOf(job)}`},
    element("h2", {}, `${job.kind} ${job.name} `, badge(job.verdict), anchor(job)),
    message(job.message),
    sections[job.kind]?.(job));
}

const page = document.getElementById("page");

/** The section of each job, once the whole page is built. */
let jobSections = null;

function missingPart({job, ...link}) {
  const name = link.case ?? link.finding ?? link.requirement;
  return element("p", {class: "missing", role: "alert"}, "This report has no ",
    [name && `“${name}”`, job && `job “${job}”`].filter(Boolean).join(" in a "), ". The link may be from another run.");
}

function showWhole(link) {
  if (!jobSections) {
    linkResolvers.clear();
    jobSections = new Map(run.jobs.map(job => [job, jobSection(job)]));
    page.replaceChildren(
      ...[overview(), provenance(), ...(run.documents ?? []).map(documentSection), matrix(), ...jobSections.values()].filter(Boolean));
  }
  page.querySelector(".missing")?.remove();
  const job = linkedJob(link);
  const part = link.job === undefined ? linkedPart(null, link) ?? document.getElementById(location.hash.slice(1)) : job && linkedPart(job, link);
  let target = part ?? jobSections.get(job);
  if (!part && (link.case ?? link.finding ?? (job ? undefined : link.job ?? link.requirement)) !== undefined) {
    (target ?? page).prepend(target = missingPart(link));
  }
  if (target) {
    land(reveal(target, link));
  }
}

/** Only the job of the link is built. */
function showEmbedded(link) {
  releaseLanding();
  jobSections = null;
  const job = linkedJob(link);
  const section = job ? jobSection(job) : link.job === undefined ? link.requirement === undefined ? overview() : matrix() : null;
  const target = (job && linkedPart(job, link)) ?? section ?? missingPart(link);
  page.replaceChildren(target);
  reveal(target, link);
  scrollTo(0, 0);
}

function show() {
  const link = currentLink();
  document.documentElement.toggleAttribute("data-embedded", link.view === "embedded");
  (link.view === "embedded" ? showEmbedded : showWhole)(link);
  document.documentElement.dataset.shown = location.hash;
}

document.title = `TSpec report: ${run.verdict}`;
addEventListener("hashchange", show);
// A second click on a link changes no fragment.
addEventListener("click", ({target}) => target.closest?.("a")?.getAttribute("href") === location.hash && show());
show();
