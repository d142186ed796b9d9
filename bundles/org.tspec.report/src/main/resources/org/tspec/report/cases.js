// The section of a job that is a list of judged runs.

/** With more jobs than this, only the plots of what did not pass are unfolded. */
const FEW_JOBS = 6;

function expectationTable(expectations) {
  if (expectations.length === 0) {
    return null;
  }
  return table([
    ["Verdict", expectation => badge(expectation.verdict)],
    ["Expectation", ({name, formula}) => [name === formula ? null : `${name}\n`, element("code", {}, formula)], "text"],
    ["Robustness", expectation => brief(expectation.robustness), "number"],
    ["Remark", expectation => expectation.message, "text"],
  ], expectations);
}

sections.test = job => job.cases.map(result => {
  const times = result.expectations.map(expectation => expectation.violationTime).filter(time => time !== undefined);
  const open = result.verdict !== "passed" || run.jobs.length <= FEW_JOBS;
  return [
    expectationTable(result.expectations) ?? note("This test has no expectation; it only simulates."),
    result.trace ? folded("Trace", () => traceView(job, result.trace, times), open) : null,
  ];
});
