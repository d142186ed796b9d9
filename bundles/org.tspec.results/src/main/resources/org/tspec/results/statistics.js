// What the samples of a Monte Carlo test show: the pass rate, the margins, and the parameters behind the failures.

function percent(share) {
  return `${brief(100 * share, share > 0.999 ? 6 : 4)} %`;
}

/** The bars of negative margins have the colour of failures. */
function histogramView({expectation, unit, start, width, counts}) {
  const centres = counts.map((_, bin) => start + (bin + 0.5) * width);
  const bars = (label, colour, wanted) => [
    series(label, colour, {fill: colour, paths: uPlot.paths.bars({size: [0.9, 60]})}),
    counts.map((samples, bin) => wanted(centres[bin]) ? samples : null),
  ];
  const sides = [bars("negative", COLOURS.alarm, margin => margin < 0), bars("positive", COLOURS.actual, margin => margin >= 0)];
  return element("div", {}, element("h3", {}, `Margins of ${expectation}`), plot(`Margins of ${expectation}`, {
    height: 200,
    scales: {x: {time: false, range: [start, start + counts.length * width]}, y: {range: [0, 1.05 * Math.max(...counts)]}},
    axes: [axis(withUnit("robustness", unit)), valueAxis("samples")],
    series: [{label: "robustness", value: (_, value) => brief(value)}, ...sides.map(([look]) => look)],
  }, [centres, ...sides.map(([, data]) => data)]));
}

function statisticsView({estimate, lower, upper, samples, required, parameters, margins}) {
  const figure = (value, label) => element("div", {}, element("b", {}, value), label);
  const spread = values => values ? `${brief(values.least)} to ${brief(values.most)}, median ${brief(values.median)}` : "–";
  return [
    element("div", {class: "figures"},
      figure(percent(estimate), `pass rate in ${count(samples, "sample")}`),
      figure(`${percent(lower)} to ${percent(upper)}`, "with 95 % confidence"),
      required === undefined ? null : figure(percent(required), "required")),
    element("div", {class: "pair"}, margins.map(histogramView)),
    table([
      ["Parameter", parameter => parameter.name, "text"],
      ["Drives the failures", parameter => parameter.drivesFailures ? "yes" : "not shown"],
      ["Separation", parameter => brief(parameter.separation, 2), "number"],
      ["In the failed samples", parameter => spread(parameter.failed)],
      ["In all samples", parameter => spread(parameter.all)],
    ], parameters),
    note("The separation is 0 if a parameter is spread alike in the failed and the passed samples, and 1 if a threshold on it tells them apart."),
  ];
}
