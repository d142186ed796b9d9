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
      ["Job", (job, index) => element("a", {href: `#job-${index}`}, job.name), "text"],
      ["Kind", job => job.kind],
      ...(run.jobs.some(job => job.tags) ? [["Tags", job => job.tags?.join(", "), "text"]] : []),
      ["Source", job => `${job.file}:${job.line}`, "text"],
      ["Simulations", job => job.simulations, "number"],
    ], run.jobs));
}

function jobSection(job, index) {
  return element("section", {id: `job-${index}`},
    element("h2", {}, `${job.kind} ${job.name} `, badge(job.verdict)),
    message(job.message),
    sections[job.kind]?.(job));
}

document.title = `TSpec report: ${run.verdict}`;
document.getElementById("page").append(
  ...[overview(), provenance(), ...(run.documents ?? []).map(documentSection), matrix(), ...run.jobs.map(jobSection)].filter(Boolean));
