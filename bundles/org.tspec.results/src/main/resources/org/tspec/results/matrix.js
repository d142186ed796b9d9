// The requirement-to-test matrix.

/** With more jobs than this, a requirement lists its jobs in one cell, as a column for each would not fit. */
const MOST_MATRIX_COLUMNS = 8;

function matrixCell(requirement, {job, verdict, robustness, unit, cases, passed}) {
  const share = cases > 1 ? ` (${passed} of ${cases} passed)` : "";
  return element("a", {href: linkTo(run.jobs[job], {requirement}), class: "cell"}, badge(verdict), ` ${marginText({verdict, robustness, unit})}${share}`);
}

function matrixVerdict({cells}) {
  const worst = ["error", "failed", "untested", "passed"].find(verdict => cells.some(cell => cell.verdict === verdict));
  return worst ? badge(worst) : element("span", {class: "verdict untested"}, "in no job");
}

function matrix() {
  if (run.matrix.length === 0) {
    return null;
  }
  const rows = run.matrix.toSorted((one, other) => one.name.localeCompare(other.name, "en", {numeric: true}));
  const jobs = [...new Set(rows.flatMap(row => row.cells.map(cell => cell.job)))].sort((one, other) => one - other);
  const columns = jobs.length <= MOST_MATRIX_COLUMNS
    ? jobs.map(job => [run.jobs[job].name, row => row.cells.filter(cell => cell.job === job).map(cell => matrixCell(row.name, cell))])
    : [["Jobs", row => row.cells.map(cell => element("div", {}, `${run.jobs[cell.job].name} `, matrixCell(row.name, cell)))]];
  const grid = table([["Verdict", matrixVerdict], ["Requirement", row => [row.name, anchor(null, {requirement: row.name})], "text"], ...columns], rows);
  onLink(null, link => grid.tBodies[0].rows[rows.findIndex(row => row.name === link.requirement)]);
  return element("section", {id: "requirements"},
    element("h2", {}, "Requirements"),
    note("Each requirement that has a name, with its verdict and its least robustness in each job."),
    grid);
}
