// The plots of one expectation: the bands of its baselines, and its margin over time.

/** A draw hook that shades a stretch of the x axis. */
function shade(start, end) {
  return chart => {
    const {ctx, bbox} = chart;
    const [left, right] = [Math.max(start, chart.scales.x.min), Math.min(end, chart.scales.x.max)]
      .map(x => chart.valToPos(x, "x", true));
    if (right >= left) {
      ctx.save();
      ctx.fillStyle = "rgba(198, 42, 28, 0.10)";
      ctx.fillRect(left, bbox.top, Math.max(right - left, 2), bbox.height);
      ctx.restore();
    }
  };
}

/** A draw hook for the line between holding and failing. */
function zeroLine(chart) {
  const {ctx, bbox} = chart;
  ctx.save();
  ctx.fillStyle = COLOURS.reference;
  ctx.fillRect(bbox.left, chart.valToPos(0, "y", true), bbox.width, devicePixelRatio);
  ctx.restore();
}

/** The two traces may be thinned to different samples, so the signal keeps its own and the band is joined to it. */
function bandPanel(name, unit, own, whole) {
  const source = own.columns.has(name) ? own : whole;
  const band = ["upper", "lower", "expected"].map(edge => own.columns.get(`${name}.${edge}`));
  const edge = label => series(label, COLOURS.expected, {width: 0.5});
  return {
    name: `${name} band`,
    label: withUnit(name, unit),
    options: {height: 270, bands: [{series: [1, 2], fill: "rgba(217, 119, 6, 0.2)"}]},
    lines: [
      edge("upper"),
      edge("lower"),
      series("baseline", COLOURS.expected, {dash: [6, 3]}),
      series(`actual (${name})`, COLOURS.actual),
    ],
    data: uPlot.join([[own.time, ...band], [source.time, source.columns.get(name)]]),
  };
}

function marginPanel({time, columns}, unit) {
  const range = (_, low, high) => uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.1, true);
  return {
    name: "margin",
    label: withUnit("margin", unit),
    options: {height: 190, scales: {x: {time: false}, y: {range}}},
    lines: [series("margin (below 0 it fails)", COLOURS.actual)],
    hooks: [zeroLine],
    data: [time, columns.get("margin")],
  };
}

function evidenceView(job, result, {trace, cause, violationTime, unit}) {
  const own = readTrace(trace);
  const shown = [...own.columns.keys()]
    .filter(column => column.endsWith(".lower") && own.columns.has(column.replace(/lower$/, "upper")))
    .map(column => column.replace(/\.lower$/, ""))
    .map(name => bandPanel(name, job.signals.find(signal => signal.name === name)?.unit, own, readTrace(result.trace)));
  if (own.columns.get("margin")?.some(value => value !== null)) {
    shown.push(marginPanel(own, unit));
  }
  const key = `trace-${traceViews++}`;
  const hooks = [...cause ? [shade(cause.start, cause.end)] : [], marks(violationTime === undefined ? [] : [violationTime])];
  const plots = shown.map(panel => plot(panel.name, {
    cursor: {sync: {key}, y: false},
    scales: {x: {time: false}},
    axes: [axis("time (s)"), valueAxis(panel.label, job)],
    series: [series("time"), ...panel.lines],
    hooks: {draw: [...hooks, ...panel.hooks ?? []]},
    ...panel.options,
  }, panel.data));
  const remark = shown.length === 0
    ? "The margin is infinite throughout, as that of a Boolean is. "
    : cause ? "The stretch that caused the failure is shaded. " : "";
  return element("div", {class: "trace"}, plots, note(remark, "Data: ", fileLink(trace)));
}

/** The plots of a case of a job. Those of the expectation with the name `expectation` come first. */
function caseViewer(job, result, {expectation} = {}) {
  if (!run.traces[result.trace]) {
    const files = [result, ...result.expectations].filter(holder => holder.trace).map(({trace}) => [" ", fileLink(trace)]);
    return element("div", {}, files.length > 0 ? note("Only the worst cases are plotted. Data:", files) : null);
  }
  const times = result.expectations.map(one => one.violationTime).filter(time => time !== undefined);
  const explained = result.expectations.filter(one => one.trace).sort((one, other) => (other.name === expectation) - (one.name === expectation));
  return element("div", {}, explained.map(one => evidenceView(job, result, one)), traceView(job, result.trace, times));
}
