// The section of a metamorphic job.

const rowAxis = label => ({...axis(label), incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500]});

function windowLossView({lengths, losses, recommended, window}) {
  const only = length => lengths.map((other, index) => other === length ? losses[index] : null);
  const dot = (label, colour) => series(label, colour, {width: 2, points: {show: true, size: 10, fill: colour}});
  return [
    plot("Fourier loss", {
      height: 260,
      scales: {x: {time: false}},
      axes: [rowAxis("window length"), valueAxis("loss")],
      series: [series("length"), series("loss", COLOURS.actual), dot("recommended", COLOURS.alarm), dot("yours", COLOURS.expected)],
    }, [lengths, losses.map(loss => typeof loss === "number" ? loss : null), only(recommended), only(window)]),
    note("What a window loses with its two highest frequencies. The recommended length is the knee of the curve."),
  ];
}

function adversarialView({method, original, changed, forecast, changedForecast}) {
  const line = (label, colour) => series(label, colour, {points: {show: true, size: 5, fill: colour}});
  return [
    plot("adversarial input", {
      height: 260,
      scales: {x: {time: false}},
      axes: [rowAxis("row"), valueAxis("target")],
      series: [series("row"), line("original", COLOURS.reference), line("changed", COLOURS.alarm)],
      hooks: {draw: [marks([original.length + 0.5])]},
    }, [Array.from({length: original.length + 1}, (_, row) => row + 1), [...original, forecast], [...changed, changedForecast]]),
    note(`The window whose forecast moved furthest, and past the dashed line that forecast. Searched ${method}.`),
  ];
}

function relationView(job, relation) {
  const plots = {
    "forecasting.8": () => job.windowLoss && windowLossView(job.windowLoss),
    "forecasting.9": () => job.adversarial && adversarialView(job.adversarial),
  };
  return element("div", {},
    relation.checks.length === 0 ? message(relation.message) : table([
      ["Verdict", check => badge(check.verdict)],
      ["Change", check => check.change, "text"],
      ["Expected", check => check.expected, "text"],
      ["Observed", check => check.observed, "text"],
      ["Band", check => check.band ?? "–", "number"],
    ], relation.checks),
    plots[relation.id]?.(),
    note("Repeat it, in the folder of the spec: ", element("code", {}, relation.command)),
    relation.calls.length === 0 ? null : [
      note("After that, these calls of the program run in the same folder. Their tables also lie beside this report."),
      message(relation.calls.join("\n")),
    ]);
}

/** A relation is both a case and an item. */
function relationPart(job, {id}, view) {
  const target = linked(job, {group: "relations", item: id}, view);
  onLink(job, link => link.case === id ? target : undefined);
  return target;
}

sections.metamorphic = job => job.randomness === undefined ? null : element("div", {class: "relations"},
  note(`Program: ${job.program}; ${count(job.calls, "call")}`, job.trainings > 0 ? `, ${job.trainings} of them to train.` : "."),
  note(`Data: ${job.data}.`),
  note(`Randomness: ${job.randomness}.`),
  job.skipped.length > 0 ? note(`Skipped: ${job.skipped.join(", ")}.`) : null,
  job.relations.map(relation => relationPart(job, relation, folded(
    [badge(relation.verdict), ` ${relation.id}: ${relation.title}`, relation.advice ? " (advice)" : ""],
    () => relationView(job, relation),
    !["passed", "completed"].includes(relation.verdict) || relation.advice))));
