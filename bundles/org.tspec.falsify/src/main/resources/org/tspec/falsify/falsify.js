// The section of a falsification.

/** The lowest margin of one expectation so far, from the first simulation that tested it to the last of all. */
function marginProgress(job, {name, tested, steps}) {
  const finite = steps.filter(step => typeof step.robustness === "number");
  const heading = element("h3", {}, `Lowest margin so far: ${name}`);
  const decided = `${tested} of ${count(job.simulations, "simulation")} decided it.`;
  if (finite.length === 0) {
    return [heading, note(decided, tested > 0 ? " Its margin is not finite, so nothing guided the search." : "")];
  }
  const last = steps.at(-1);
  const rest = last.simulation < job.simulations && finite.includes(last) ? [{...last, simulation: job.simulations}] : [];
  const line = series("margin", COLOURS.actual, {
    paths: uPlot.paths.stepped({align: 1}),
    points: {show: true, size: 6, fill: COLOURS.actual, filter: () => [...finite.keys()]},
  });
  const judged = job.cases.flatMap(result => result.expectations).find(result => result.name === name && result.unit);
  const label = withUnit("margin", judged?.unit);
  const drawn = plot(`progress of ${name}`, {
    height: 220,
    scales: {x: {time: false, range: (_, from, to) => from === to ? [from - 1, to + 1] : [from, to]}},
    axes: [{...axis("simulation"), incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap(n => [n, 2 * n, 5 * n])}, valueAxis(label)],
    series: [series("simulation"), line, series("violated below", COLOURS.alarm, {dash: [5, 4], width: 1})],
  }, [
    [...finite, ...rest].map(step => step.simulation),
    [...finite, ...rest].map(step => step.robustness),
    [...finite, ...rest].map(() => 0),
  ]);
  return [heading, drawn, note(`${decided} The lowest came from simulation ${last.simulation} (${last.method}).`)];
}

function parameterTable({parameters}) {
  const entries = Object.entries(parameters);
  return entries.length === 0 ? null : table([
    ["Parameter", entry => entry[0], "text"],
    ["Value", entry => entry[1], "number"],
  ], entries);
}

function replayView({replay, trace}) {
  return replay ? folded("Repeat it as a test", () => [
    note("Copy ", fileLink(trace), " beside the spec, and add:"),
    element("pre", {class: "message"}, replay),
  ]) : null;
}

function origin({simulation, method, shrinking}) {
  const found = `Simulation ${simulation}, chosen by the method ${method}`;
  return shrinking
    ? note(`${found}, and simplified in ${count(shrinking.simulations, "further simulation")} from `, fileLink(shrinking.found), ".")
    : note(`${found}.`);
}

sections.falsify = job => {
  const inputs = (job.inputs ?? []).map((input, index) => casePart(job, job.cases[index], linked(job, {group: "inputs", item: `simulation ${input.simulation}`},
    element("h3", {}, index === 0 ? "Worst input " : "Further input ", badge(job.cases[index].verdict), anchor(job, {case: job.cases[index].name})),
    input.description ? element("p", {}, input.description) : null,
    origin(input),
    parameterTable(input),
    index === 0 ? null : message(job.cases[index].message),
    caseView(job, job.cases[index], index === 0 && (job.verdict !== "passed" || run.jobs.length <= FEW_JOBS)),
    replayView(input))));
  const crashes = (job.crashed ?? [])
    .filter(({input}) => input.simulation !== job.inputs[0].simulation)
    .map(({message: cause, input}) => folded(`Simulation ${input.simulation} did not complete`, () =>
      element("div", {}, message(cause), parameterTable(input), traceView(job, input.trace), replayView(input))));
  return [inputs[0], (job.progress ?? []).map(margins => linked(job, {group: "progress", item: margins.name}, marginProgress(job, margins))), inputs.slice(1), crashes];
};
