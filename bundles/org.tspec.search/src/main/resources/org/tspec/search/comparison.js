// How a search compares with random programs, and with itself over several seeds.

const HISTOGRAM_BINS = 30;

/** The share of the values in each bin, in percent. The last bin also takes all beyond `right`. */
function binned(values, right) {
  const shares = new Array(HISTOGRAM_BINS).fill(0);
  for (const value of values) {
    const bin = typeof value === "number" ? Math.floor(value / right * HISTOGRAM_BINS) : HISTOGRAM_BINS;
    shares[Math.min(bin, HISTOGRAM_BINS - 1)] += 100 / values.length;
  }
  return shares;
}

/** The search's values and the random programs' side by side, up to `limit` at most. */
function histogram(name, label, ofSearch, ofRandom, limit = Infinity, marked = []) {
  const largest = [...ofSearch, ...ofRandom].reduce((most, value) => value > most ? value : most, 0);
  const right = Math.min(largest, limit) || 1;
  const bars = (title, colour, align) =>
    series(title, colour, {fill: colour, width: 0, paths: uPlot.paths.bars({size: [0.45], align})});
  const middles = Array.from({length: HISTOGRAM_BINS}, (_, bin) => (bin + 0.5) * right / HISTOGRAM_BINS);
  return plot(`histogram of ${name}`, {
    height: 220,
    cursor: {y: false, drag: {x: false}, points: {show: false}},
    scales: {x: {time: false, range: [0, right]}, y: {range: (_, __, most) => [0, most * 1.05 || 1]}},
    axes: [axis(label), valueAxis("share (%)")],
    series: [series(name), bars("random", COLOURS.expected, -1), bars("search", COLOURS.actual, 1)],
    hooks: {draw: [marks(marked)]},
  }, [middles, binned(ofRandom, right), binned(ofSearch, right)]);
}

function baselineComparison(job, unit) {
  const {baseline, settings: {errorThreshold}} = job;
  const measures = [["fitness", "fitness"], ["falsification", "falsification"], ["controlError", "control error"]];
  const column = (tests, field) => tests.map(test => test[field]);
  return [
    element("h3", {}, `Against ${count(baseline.evaluated.length, "random program")}`),
    table([
      ["Measure", ([, name]) => name],
      ["Mean of the search", ([field]) => brief(baseline[field].search), "number"],
      ["Mean at random", ([field]) => brief(baseline[field].random), "number"],
      ["Ratio", ([field]) => baseline[field].random > 0 ? brief(baseline[field].search / baseline[field].random, 3) : "–", "number"],
      ["Mann-Whitney U", ([field]) => baseline[field].u, "number"],
      ["p", ([field]) => baseline[field].p < 1e-300 ? "< 1e-300" : brief(baseline[field].p, 2), "number"],
      ["Effect size A12", ([field]) => brief(baseline[field].a12, 3), "number"],
    ], measures),
    note("A12 is the chance that a program of the search has the larger value than a random one; 0.5 is no effect. "
      + "The search's programs descend from each other, so p overstates the evidence; repeats show the spread."),
    element("div", {class: "pair"},
      measures.map(([field, name]) => histogram(
        name,
        field === "fitness" ? name : withUnit(name, unit),
        column(job.evaluated, field),
        column(baseline.evaluated, field),
        field === "fitness" ? Infinity : 4 * errorThreshold,
        field === "controlError" ? [errorThreshold] : [])),
      histogram("distance", withUnit("distance between archived inputs", unit), job.distances, baseline.distances)),
    note("The last bin also holds all larger values."),
  ];
}

function repeatsTable({seeds, ...spreads}) {
  const measures = [
    ["Mean fitness", spreads.meanFitness],
    ["Archive: falsification", spreads.falsification],
    ["Archive: control error", spreads.controlError],
    ["Largest falsification under the threshold", spreads.largestFalsification],
  ];
  const cell = (spread, row) =>
    row < seeds.length ? brief(spread.values[row]) : element("b", {}, `${brief(spread.mean)} ± ${brief(spread.deviation, 2)}`);
  return [
    element("h3", {}, `Over ${count(seeds.length, "seed")}`),
    table([
      ["Seed", (_, row) => row < seeds.length ? String(BigInt(run.seed) + BigInt(row)) : "mean ± standard deviation"],
      ...measures.map(([name, spread]) => [name, (_, row) => cell(spread, row), "number"]),
    ], [...seeds, null]),
  ];
}
