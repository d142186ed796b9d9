// The section of an audit.

const LEVEL_COLOURS = ["#0b62b3", "#0e8a7d", "#6b7683", "#d97706", "#8e44ad"];

/** The job with only the signals that matter in a symptom's trace. */
function withoutConstants(job, {trace, output}) {
  const {columns} = readTrace(trace);
  const matters = ({name}) => name === output || columns.get(name)?.some((value, _, all) => value !== all[0]);
  return {...job, signals: job.signals.filter(matters)};
}

function symptomView(job, found, index) {
  const save = `tspec save FOLDER --job ${job.name} --finding ${index + 1} --spec ${job.file}`;
  const verdict = found.severity === "defect" ? "failed" : "completed";
  const sentence = found.message.slice(found.symptom.length + 2);
  const name = `${found.symptom} of ${found.output}`;
  const part = found.symptom === "saturation" ? {group: "notes", item: name} : {finding: name};
  return linked(job, part,
    element("h3", {}, `${index + 1}. ${name} `, element("span", {class: `verdict ${verdict}`}, found.severity), anchor(job, part)),
    element("p", {}, sentence.startsWith(found.output) ? sentence : sentence[0].toUpperCase() + sentence.slice(1), "."),
    found.reason ? note(`Why this is ${found.severity === "defect" ? "a" : "no"} defect: ${found.reason}.`) : null,
    found.severity === "defect" ? element("p", {}, `The usual cause is ${found.usualCause}.`) : null,
    found.effects.length > 0 ? [note("It also explains:"), element("ul", {class: "note"}, found.effects.map(effect => element("li", {}, effect)))] : null,
    found.replay ? note("To keep it as a test: ", element("code", {}, save)) : null,
    folded("Trace", () => traceView(withoutConstants(job, found), found.trace, found.severity === "note" ? [] : [found.start]), found.severity === "defect"));
}

/** One line for each operating point. `columns` gives a curve's x and y. */
function levelPlot(name, curves, columns, xAxis, yLabel, more = {}) {
  return element("div", {class: "plot"}, element("h3", {}, name), plot(name, {
    height: 260,
    cursor: {y: false},
    scales: {x: {time: false}},
    axes: [xAxis, valueAxis(yLabel)],
    series: [series(xAxis.label), ...curves.map((curve, index) =>
      series(curve.label, LEVEL_COLOURS[index % LEVEL_COLOURS.length], {spanGaps: true}))],
    ...more,
  }, uPlot.join(curves.map(columns))));
}

function bodePlots(subject, curves, crossover) {
  const drawn = curves.filter(curve => curve.frequency.length > 1);
  const frequency = {...axis("frequency (Hz)"), values: (_, ticks) => ticks.map(tick => tick === null ? "" : brief(tick))};
  const options = {scales: {x: {time: false, distr: 3}}, hooks: {draw: [marks(crossover ? [crossover] : [])]}};
  return drawn.length === 0 ? null : element("div", {class: "pair"},
    levelPlot(`Gain of ${subject}`, drawn, curve => [curve.frequency, curve.gain], frequency, "gain (dB)", options),
    levelPlot(`Phase of ${subject}`, drawn, curve => [curve.frequency, curve.phase], frequency, "phase (degrees)", options));
}

function linearView(job) {
  const figure = (value, unit, label) => value === undefined ? null
    : element("div", {}, element("b", {}, `${brief(value, 3)} ${unit}`), element("span", {class: "note"}, label));
  const stepColumns = curve => [curve.values.map((_, row) => row * curve.interval), curve.values];
  return [
    element("div", {class: "figures"},
      job.responses.map(({output, bandwidth}) => figure(bandwidth, "Hz", `least bandwidth of ${output}`)),
      job.margins.map(loop => [
        figure(loop.phaseMargin, "°", `least phase margin at ${loop.at}`),
        figure(loop.crossover, "Hz", `crossover at ${loop.at}`),
        figure(loop.gainMargin, "dB", `least gain margin at ${loop.at}`),
      ])),
    job.responses.filter(response => response.steps.length > 0).map(({output, steps, curves, bandwidth}) => [
      levelPlot(`Small steps of ${output} across its range`, steps, stepColumns, axis("time (s)"), "response / step"),
      bodePlots(`${output} from its reference`, curves, bandwidth),
    ]),
    job.margins.map(loop => bodePlots(`the loop at ${loop.at}`, loop.curves, loop.crossover)),
  ];
}

sections.audit = job => !job.symptoms ? [] : [
  expectationTable(job.cases[0].expectations),
  job.remarks.map(remark => note(`${remark}.`)),
  job.symptoms.map((found, index) => symptomView(job, found, index)),
  linearView(job),
];
