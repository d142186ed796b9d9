// The section of a job that is a list of judged runs.

/** With more jobs than this, only the plots of what did not pass are unfolded. */
const FEW_JOBS = 6;

const CASES_PER_PAGE = 20;

function causeLine({formula, cause}) {
  return cause ? ["\n", cause.formula === formula ? "it" : element("code", {}, cause.formula), ` ${cause.message}`] : null;
}

function expectationTable(expectations) {
  if (expectations.length === 0) {
    return null;
  }
  const rows = table([
    ["Verdict", expectation => badge(expectation.verdict)],
    ["Expectation", ({name, formula}) => [name === formula ? null : `${name}\n`, element("code", {}, formula)], "text"],
    ["Robustness", marginText, "number"],
    ["Remark", expectation => [expectation.message, causeLine(expectation)], "text"],
  ], expectations);
  expectations.forEach(({name}, index) => rows.tBodies[0].rows[index].dataset.requirement = name);
  return rows;
}

/** One case: its expectations, its trace, and the evidence on each expectation. */
function caseView(job, result, open) {
  const expectations = expectationTable(result.expectations) ?? (result.verdict === "error" ? null : note("This test has no expectation, so nothing was judged."));
  if (!run.traces[result.trace]) {
    const files = [result, ...result.expectations].filter(holder => holder.trace).map(({trace}) => [" ", fileLink(trace)]);
    return [expectations, files.length > 0 ? note("Only the worst cases are plotted. Data:", files) : null];
  }
  const times = result.expectations.map(expectation => expectation.violationTime).filter(time => time !== undefined);
  return [
    expectations,
    folded("Trace", () => traceView(job, result.trace, times), open),
    result.expectations.filter(expectation => expectation.trace).map(expectation =>
      folded(expectation.name, () => evidenceView(job, result, expectation), open)),
  ];
}

/** The expectation that decides a case: the worst verdict, and then the least robustness. */
function decisive({verdict, expectations}) {
  const margin = ({robustness}) => ({"inf": Infinity, "-inf": -Infinity})[robustness] ?? robustness ?? Infinity;
  return expectations.filter(expectation => expectation.verdict === verdict && verdict !== "error")
    .reduce((least, next) => least && margin(least) <= margin(next) ? least : next, undefined);
}

/** The case that a link names, or the first in which its requirement has its worst verdict. */
function linkedCase(job, link) {
  if (link.case !== undefined) {
    return job.cases.find(result => result.name === link.case);
  }
  return ["error", "failed", "untested", "passed"]
    .map(verdict => job.cases.find(result => result.expectations.some(one => one.name === link.requirement && one.verdict === verdict)))
    .find(Boolean);
}

/** The view of a case, on which the links to it and to its requirements land. */
function casePart(job, result, ...children) {
  const target = element("div", {class: "part"}, children);
  onLink(job, link => linkedCase(job, link) === result ? target : undefined);
  return target;
}

/** What the first expectation that passed with a message has left open. */
function noteOnPass({expectations}) {
  const noted = expectations.find(expectation => expectation.verdict === "passed" && expectation.message);
  return noted && `${noted.name}: ${noted.message}`;
}

/** The cases of a sweep as a list with pages and a filter, above the one that is selected. */
function sweepView(job, open) {
  const list = element("div", {class: "cases"});
  const detail = element("div", {});
  const filter = element("input", {type: "search", placeholder: "Filter by name or verdict", "aria-label": "Filter"});
  let selected = job.cases[0];
  const showCase = unfold => detail.replaceChildren(element("div", {},
    element("h3", {}, `${selected.name} `, badge(selected.verdict), anchor(job, {case: selected.name})), message(selected.message), caseView(job, selected, unfold)));
  const showPage = first => {
    const found = job.cases.filter(result => `${result.name} ${result.verdict}`.includes(filter.value.trim()));
    const page = found.slice(first, first + CASES_PER_PAGE);
    const button = (label, action, enabled = true) => Object.assign(element("button", {}, label), {onclick: action, disabled: !enabled});
    const select = result => () => {
      selected = result;
      showCase(true);
      showPage(first);
    };
    const rows = table([
      ["Verdict", result => badge(result.verdict)],
      ["Case", result => button(result.name, select(result)), "text"],
      ["Robustness", result => marginText(decisive(result) ?? {}), "number"],
      ["Decided by", result => decisive(result)?.name ?? result.message?.split("\n")[0], "text"],
      ...page.some(noteOnPass) ? [["Remark", noteOnPass, "text"]] : [],
    ], page);
    rows.tBodies[0].rows[page.indexOf(selected)]?.setAttribute("aria-selected", "true");
    const pager = found.length <= CASES_PER_PAGE ? [] : [note(
      button("Previous", () => showPage(first - CASES_PER_PAGE), first > 0),
      ` ${first + 1} to ${first + page.length} of ${found.length} `,
      button("Next", () => showPage(first + CASES_PER_PAGE), first + page.length < found.length))];
    list.replaceChildren(rows, ...pager);
  };
  onLink(job, link => {
    const named = linkedCase(job, link);
    if (named) {
      selected = named;
      filter.value = "";
      showCase(true);
      showPage(job.cases.indexOf(named) - job.cases.indexOf(named) % CASES_PER_PAGE);
    }
    return named && detail;
  });
  filter.addEventListener("input", () => showPage(0));
  showPage(0);
  showCase(open);
  const cut = job.caseCount > job.cases.length ? ` The worst ${job.cases.length} are listed; results.json has all.` : "";
  return [note(job.summary?.slice(0, 1).map(line => `${line}.`), cut), job.cases.length > CASES_PER_PAGE ? filter : null, list, detail];
}

sections.test = job => {
  const open = !["completed", "passed"].includes(job.verdict) || run.jobs.length <= FEW_JOBS;
  return job.cases.some(result => result.name !== job.name)
    ? [job.passRate ? statisticsView(job.passRate) : null, sweepView(job, open)]
    : job.cases.map(result => casePart(job, result, caseView(job, result, open)));
};
