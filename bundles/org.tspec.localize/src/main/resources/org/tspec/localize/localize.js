// The section of a fault localization.

const SCORES = ["blame", "repair", "retune", "blur", "sbi1", "ochiai1", "sbi2", "ochiai2", "muse"];

/** The rank, with "=" if it is shared. */
function rankOf(suspect, ranking) {
  return `${suspect.rank}${ranking.filter(other => other.rank === suspect.rank).length > 1 ? "=" : ""}`;
}

function repairText({change, mended, broken}) {
  const tests = (number, kind) => number === 0 ? `no ${kind} test` : count(number, `${kind} test`);
  const gain = mended === 0 ? "only brings failing tests closer to passing" : `fixes ${tests(mended, "failing")}`;
  return `${change} ${gain} and breaks ${tests(broken, "passing")}`;
}

/** Neurons have no blame score, and go by their repair score instead. */
function rankedBy(job, ranking) {
  return job.formula in ranking[0].scores ? job.formula : "repair";
}

function rankingTable(job, heading, ranking) {
  const order = rankedBy(job, ranking);
  const others = SCORES.filter(score => score !== order && score in ranking[0].scores);
  const scores = [order, ...others].map((score, place) =>
    [score, ({scores: {[score]: value}}) => place === 0 ? element("b", {}, brief(value)) : brief(value), "number"]);
  const best = ({name, best: repair}) => !repair || repair.score <= 0
    ? "none helps"
    : (repair.element === name ? "" : `${repair.element}, `) + repairText(repair);
  return table([
    ["Rank", suspect => rankOf(suspect, ranking), "number"],
    ...(ranking[0].index === undefined ? [] : [["Index", suspect => suspect.index, "number"]]),
    [heading, suspect => suspect.name, "name"],
    ["Kind", suspect => suspect.kind],
    ...scores,
    ["Mutants", suspect => suspect.mutants, "number"],
    ["Best mutant", best, "text"],
  ], ranking);
}

/** A failing test without and with a suspect's best mutant: its margin, then each output. */
function mutantEvidenceView(job, {best, evidence}) {
  const {time, columns} = readTrace(evidence.trace);
  const key = `trace-${traceViews++}`;
  const margin = {name: "(margin)", label: "margin", unit: evidence.unit, floor: true};
  const plots = [margin, ...job.signals.filter(signal => signal.role === "output")]
    .filter(({name}) => columns.has(name) || columns.has(`${name}.mutant`))
    .map(({name, label, unit, tracks, items, floor}) => {
      const lines = [
        [series(`reference (${tracks})`, COLOURS.reference, {paths: uPlot.paths.stepped({align: 1})}), columns.get(tracks)],
        [series("violated below", COLOURS.reference, {dash: [5, 4], width: 1}), floor && time.map(() => 0)],
        [series("before", COLOURS.alarm), columns.get(name)],
        [series("with the mutant", COLOURS.actual), columns.get(`${name}.mutant`)],
      ].filter(line => line[1]);
      const panel = {name: `${label ?? name} before and after`, label: withUnit(label ?? name, unit), lines, items};
      return timePlot(job, {...panel, height: floor ? 170 : 220}, time, key);
    });
  return element("div", {class: "trace"},
    element("p", {}, `After ${best.change}, the margin of “${evidence.test}” goes from `,
      `${brief(evidence.marginBefore)} to ${marginText({robustness: evidence.marginAfter, unit: evidence.unit})}.`),
    plots,
    note(ZOOM_HELP, " A run that did not complete has no line. Data: ", fileLink(evidence.trace)));
}

/** A ranking of which only the top is shown at first. */
function longRanking(job, heading, ranking) {
  const shown = 12;
  const whole = rankingTable(job, heading, ranking);
  const rest = [...whole.tBodies[0].rows].slice(shown);
  rest.forEach(row => row.hidden = true);
  const more = folded(`The other ${rest.length}`, () => {
    rest.forEach(row => row.hidden = false);
    more.hidden = true;
    return [];
  });
  return [whole, rest.length > 0 ? more : null];
}

sections.localize = job => {
  if (!job.ranking) {
    return [];
  }
  const figures = element("div", {class: "figures"}, [
    [job.failing, "failing tests"], [job.passing, "passing tests"], [job.mutants, "mutants"], [job.nonViable, "not viable"],
  ].map(([value, label]) => element("div", {}, element("b", {}, value), label)));
  const part = (title, items, build) => items?.length > 0 ? [element("h3", {}, title), build(items)] : null;
  const network = job.ranking[0]?.index !== undefined;
  const shown = job.ranking.filter(suspect => suspect.evidence);
  return [
    figures,
    part(`${network ? "Layers" : "Parameters and connections"}, by ${job.formula}`, job.ranking,
      ranking => longRanking(job, network ? "Layer" : "Element", ranking)),
    part("Evidence", shown, suspects => suspects.map((suspect, place) =>
      linked(job, {group: "ranking", item: suspect.name},
        folded(`${rankOf(suspect, job.ranking)} ${suspect.name}`, () => mutantEvidenceView(job, suspect), place === 0)))),
    part("FMUs", job.fmus, ranking => longRanking(job, "FMU", ranking)),
    part("Neurons", job.neurons, ranking => ranking.some(neuron => neuron.scores[rankedBy(job, ranking)] > 0)
      ? longRanking(job, "Neuron", ranking)
      : note(`No neuron scores above 0 by ${rankedBy(job, ranking)}.`)),
    part("Possible fixes", job.repairs, repairs => table([
      ["Element", repair => repair.element, "text"],
      ["Change", repair => repair.change, "text"],
      ["Fixes", repair => repair.mended, "number"],
      ["Breaks", repair => repair.broken, "number"],
      ["repair", repair => brief(repair.score), "number"],
    ], repairs)),
    job.notes.map(text => note(`Note: ${text}.`)),
  ];
};
