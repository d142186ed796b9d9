// The section of a metamorphic search.

/** Breaks a program into lines: a call that is too long gets a line for each argument. */
function outline(text, indent = "") {
  const open = text.search(/[({]/);
  if (indent.length + text.length <= 84 || open < 0) {
    return indent + text;
  }
  const parts = [""];
  let depth = 0;
  for (const character of text.slice(open + 1, -1)) {
    depth += "({".includes(character) ? 1 : ")}".includes(character) ? -1 : 0;
    if (character === "," && depth === 0) {
      parts.push("");
    } else {
      parts[parts.length - 1] += character;
    }
  }
  const lines = parts.map(part => outline(part.trim(), `${indent}  `)).join(",\n");
  return `${indent}${text.slice(0, open + 1)}\n${lines}${text.at(-1)}`;
}

function headline(job) {
  const unit = job.unit ?? "";
  const tracking = job.evaluated.filter(test => test.controlError <= job.settings.errorThreshold);
  const largest = tracking.length > 0 ? tracking.reduce((most, test) => Math.max(most, test.falsification), 0) : undefined;
  const figures = [
    [`${brief(largest)} ${unit}`, "largest falsification under the error threshold"],
    [`${brief(job.settings.errorThreshold)} ${unit}`, "error threshold"],
    [job.evaluated.length, "programs evaluated"],
    [brief(job.meanFitness), "mean fitness"],
    ...job.rSquared === undefined ? [] : [[brief(job.rSquared, 2), "R² of falsification on control error"]],
    ...job.lost > 0 ? [[job.lost, "tests that lost the reference"]] : [],
    ...job.trivial > 0 ? [[job.trivial, "trivial failures, not judged"]] : [],
    [job.crashes, "failed simulations"],
  ];
  return element("div", {class: "figures"},
    figures.map(([value, label]) => element("div", {}, element("b", {}, value), element("span", {class: "note"}, label))));
}

/** The row of a plot whose point is nearest to the cursor, on the screen. */
function nearestPoint(chart) {
  let nearest = null;
  let least = Infinity;
  chart.data[0].forEach((x, row) => {
    const y = chart.data.slice(1).map(column => column[row]).find(value => value !== null);
    const distance = Math.hypot(chart.valToPos(x, "x") - chart.cursor.left, chart.valToPos(y, "y") - chart.cursor.top);
    if (distance < least) {
      [nearest, least] = [row, distance];
    }
  });
  return nearest;
}

/** Falsification against control error. A click on an archived test calls `select` with its rank. */
function scatter(job, select) {
  const unit = job.unit ?? "";
  const threshold = job.settings.errorThreshold;
  const key = test => `${test.controlError} ${test.falsification}`;
  const ranks = new Map(job.archive.map((test, rank) => [key(test), rank]));
  const random = new Set(job.baseline?.evaluated);
  const group = test => random.has(test) ? "random" : ranks.has(key(test)) ? "archived" : "evaluated";
  const groups = [["evaluated", "rgba(107, 118, 131, 0.4)", 4], ["archived", COLOURS.actual, 7]];
  if (job.baseline) {
    groups.splice(1, 0, ["random", "rgba(217, 119, 6, 0.45)", 4]);
  }
  const tests = [...job.evaluated, ...random]
    .filter(test => typeof test.controlError === "number" && typeof test.falsification === "number")
    .sort((first, second) => first.controlError - second.controlError);
  // Tests above the threshold can be off by orders of magnitude, and would squeeze all else into a corner.
  const shown = tests.filter(test => test.controlError <= 10 * Math.max(threshold, tests[0].controlError));
  const dots = (label, colour, size) =>
    series(label, colour, {paths: () => null, points: {show: true, size, width: 0, fill: colour}});
  const onClick = chart => chart.over.addEventListener("click", () => {
    const rank = ranks.get(key(shown[nearestPoint(chart)]));
    if (rank !== undefined) {
      select(rank);
    }
  });
  const right = 1.05 * Math.max(threshold, shown.at(-1)?.controlError ?? 0);
  const drawn = plot("falsification against control error", {
    height: 300,
    cursor: {drag: {x: true, y: true}, dataIdx: nearestPoint},
    scales: {x: {time: false}},
    axes: [axis(withUnit("control error", unit)), valueAxis(withUnit("falsification", unit))],
    series: [series("control error"), ...groups.map(style => dots(...style))],
    hooks: {draw: [marks([threshold])], ready: [onClick]},
  }, [
    // The first and last x only stretch the axis, from zero to past the threshold.
    [0, ...shown.map(test => test.controlError), right],
    ...groups.map(([name]) => [null, ...shown.map(test => group(test) === name ? test.falsification : null), null]),
  ]);
  shown.unshift({});
  const hidden = job.evaluated.length + random.size - shown.length + 1;
  return element("div", {class: "plot"}, element("h3", {}, "Falsification against control error"), drawn,
    note("Subtle failures are high up and left of the threshold (red). Click an archived test to see it.",
      hidden > 0 ? ` Not shown: ${count(hidden, "test")} far beyond the threshold.` : ""));
}

function fitnessByGeneration(job) {
  const column = field => job.generations.map(generation => generation[field]);
  const dotted = {points: {show: true, size: 4}};
  return element("div", {class: "plot"}, element("h3", {}, "Fitness by generation"), plot("fitness by generation", {
    height: 300,
    cursor: {y: false},
    scales: {x: {time: false}},
    axes: [{...axis("generation"), incrs: [1, 2, 5, 10, 20, 50, 100, 1000, 10000]}, valueAxis("fitness")],
    series: [series("generation"), series("best so far", COLOURS.actual, dotted), series("mean", COLOURS.reference, dotted)],
  }, [column("generation"), column("bestFitness"), column("meanFitness")]),
  note("Fitness is the falsification, discounted as the control error grows. The mean is of the new programs."));
}

/** The list of archived tests beside the plots of the selected one. */
function archiveBrowser(job) {
  const list = table([
    ["#", (_, rank) => rank + 1, "number"],
    ["Fitness", test => brief(test.fitness), "number"],
    ["Falsification", test => brief(test.falsification), "number"],
    ["Control error", test => brief(test.controlError), "number"],
    ["Finding", test => job.findings.findIndex(finding => finding.name === test.kind) + 1 || "–", "number"],
  ], job.archive);
  const rows = [...list.tBodies[0].rows];
  const detail = element("div", {class: "selected"});
  const select = rank => {
    rows.forEach((row, index) => row.setAttribute("aria-selected", index === rank));
    const test = job.archive[rank];
    const trace = test.trace ? traceView(job, test.trace)
      : note("Its trace was not saved. To see it, run the search again ", element("code", {}, `with traces = ${rank + 1}`), ".");
    detail.replaceChildren(trace, ...test.input ? [element("h3", {}, `Input of test ${rank + 1}`), element("p", {}, element("code", {}, test.input))] : [],
      element("h3", {}, `Relations behind test ${rank + 1}`),
      element("pre", {class: "program"}, outline(test.program)));
  };
  rows.forEach((row, rank) => {
    row.tabIndex = 0;
    row.addEventListener("focus", () => select(rank));
    row.addEventListener("keydown", event => {
      const next = rows[rank + {ArrowDown: 1, ArrowUp: -1}[event.key]];
      if (next) {
        event.preventDefault();
        next.focus();
      }
    });
  });
  select(0);
  onLink(job, ({group, item}) => {
    const rank = job.archive.findIndex(test => group === "archive" && (test.input ?? test.program) === item);
    if (rank >= 0) {
      select(rank);
      return detail;
    }
  });
  return {view: element("div", {class: "archive"}, element("div", {class: "list"}, list), detail), rows};
}

function findingView(job, finding, index) {
  const save = `tspec save FOLDER --job ${job.name} --finding ${index + 1} --spec ${job.file}`;
  const archived = finding.tests.length > 0 ? ` (${finding.tests.length} of the archive)` : "";
  const title = `Finding ${index + 1}: ${finding.name}${archived}`;
  return linked(job, {finding: finding.name},
    element("h3", {}, title, anchor(job, {finding: finding.name})),
    element("p", {}, `${finding.message}.`),
    finding.program === finding.derivation ? null : element("p", {}, element("code", {}, finding.program)),
    folded("Relations behind it", () => element("pre", {}, outline(finding.derivation)), finding.program === finding.derivation),
    note(`Shrunk from ${count(finding.relationsBefore, "relation")} to ${finding.relations}.`,
      finding.replay ? [" To keep it as a test: ", element("code", {}, save)] : null),
    folded("Trace", () => traceView(job, finding.trace, [finding.violationTime]), index === 0));
}

function crashTable(job) {
  return table([
    ["Input", crash => fileLink(crash.trace)],
    ["What happened", crash => crash.message, "text"],
    ["Program", crash => element("code", {}, crash.program), "text"],
  ], job.crashed);
}

sections.search = job => {
  if (!job.archive) {
    return [];
  }
  const [{expectations, trace}] = job.cases;
  const contents = [
    expectationTable(expectations) ?? note("This search explores: it has no expectation, and reports what it finds."),
    trace ? folded("The worst test for the first expectation that failed", () => traceView(job, trace), true) : null,
  ];
  if (job.archive.length > 0) {
    const {view, rows} = archiveBrowser(job);
    contents.push(headline(job),
      job.findings.map((finding, index) => findingView(job, finding, index)),
      element("div", {class: "pair"}, scatter(job, rank => rows[rank].focus()), fitnessByGeneration(job)),
      job.baseline ? baselineComparison(job, job.unit ?? "") : null,
      job.repeats ? repeatsTable(job.repeats) : null,
      element("h3", {}, `Archive: ${count(job.archive.length, "test")}, fittest first`),
      note("Falsification is the mean distance of the actual output from what the relations expect. "
        + "Control error is its mean distance from the reference."),
      view);
  }
  if (job.crashes > 0) {
    contents.push(folded(`Failed simulations: ${job.crashed.length} saved of ${job.crashes}`, () => crashTable(job)));
  }
  const settings = Object.entries(job.settings).map(([name, value]) => `${name} = ${value}`).join("\n");
  const pins = job.derived ? note("Derived from probe runs; to pin them, add: ", element("code", {}, job.derived)) : null;
  return [contents, pins, folded("Settings", () => element("pre", {}, settings))];
};
