// The sections of merges and plays: contracts, coverage, and replays that go step by step.

const PIECE_COLOURS = ["#c62a1c", "#0b62b3", "#12804a", "#b45f06", "#7a3fb0", "#5b6675"];
const LARGEST_CELL = 56;
const MOST_COLUMNS_SHOWN = 24;
const MOST_ROWS_SHOWN = 12;

function svgElement(tag, attributes, ...children) {
  const created = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => created.setAttribute(name, value));
  created.append(...children.flat(Infinity));
  return created;
}

/** The cells of one axis that are shown: all, or those around the first piece. */
function cellsShown([low, high], most, centre) {
  const length = Math.min(high - low + 1, most);
  const first = Math.max(low, Math.min(high - length + 1, Math.round(centre - length / 2)));
  return Array.from({length}, (_, index) => first + index);
}

/** The grid, with each piece as a lettered disc. Pieces in one cell fan out. */
function boardView(board, valueOf) {
  const places = board.pieces.map(({x, y}) => [valueOf(x), valueOf(y)]);
  const columns = cellsShown(board.columns, MOST_COLUMNS_SHOWN, places[0][0]);
  const rows = cellsShown(board.rows, MOST_ROWS_SHOWN, places[0][1]);
  const text = (x, y, fill, size, words) =>
    svgElement("text", {x, y, fill, "font-size": size, "text-anchor": "middle", "dominant-baseline": "central"}, String(words));
  const pieces = board.pieces.map(({name}, index) => {
    const sharing = places.flatMap((place, other) => String(place) === String(places[index]) ? [other] : []);
    const shift = (sharing.indexOf(index) - (sharing.length - 1) / 2) * 8 / sharing.length;
    const [x, y] = places[index];
    return x === null || y === null ? [] : svgElement("g", {"data-piece": name, "data-at": `${x},${y}`},
      svgElement("title", {}, name),
      svgElement("circle", {cx: 10 * x + shift, cy: 10 * y, r: sharing.length > 1 ? 2.6 : 3.8, fill: PIECE_COLOURS[index % PIECE_COLOURS.length]}),
      text(10 * x + shift, 10 * y, "#fff", 3.6, [...name][0]));
  });
  const cell = Math.min(LARGEST_CELL, 440 / (rows.length + 1));
  return svgElement("svg", {
    viewBox: `${10 * columns[0] - 11} ${10 * rows[0] - 11} ${10 * columns.length + 7} ${10 * rows.length + 7}`,
    width: cell * (columns.length + 0.7),
    role: "img",
    "aria-label": "board",
  },
  columns.map(x => rows.map(y =>
    svgElement("rect", {x: 10 * x - 5, y: 10 * y - 5, width: 10, height: 10, fill: "#f4f6f8", stroke: "#c9d0d9", "stroke-width": 0.2}))),
  columns.map(x => text(10 * x, 10 * rows[0] - 8, "#5b6675", 2.6, x)),
  rows.map(y => text(10 * columns[0] - 8, 10 * y, "#5b6675", 2.6, y)),
  pieces);
}

/** Steps through the samples of a trace at which someone moved. The variables of a play have a prefix. */
function replay(job, item, prefix = "") {
  if (!run.traces[item.trace]) {
    return note("Only the first runs are replayed. Data: ", fileLink(item.trace));
  }
  const {time, columns} = readTrace(item.trace);
  const step = run.traces[item.trace].step;
  const rows = [...item.steps.keys()].filter(row => row === 0 || item.steps[row] !== "");
  const placing = (job.board?.pieces ?? []).flatMap(({x, y}) => [x, y]);
  const variables = [...columns.keys()].filter(name => name.startsWith(prefix) && !placing.includes(name));
  const slider = element("input", {type: "range", min: 0, max: rows.length - 1, value: 0, "aria-label": "Step"});
  const scene = element("div", {});
  const show = index => {
    slider.value = index;
    const row = rows[slider.value];
    // A long trace is thinned, and the next sample that was kept is shown.
    const kept = time.findIndex(moment => moment >= (row - 0.5) * step);
    const valueOf = name => columns.get(name)[kept];
    scene.replaceChildren(element("div", {},
      job.board ? boardView(job.board, valueOf) : null,
      element("p", {}, element("b", {}, prefix ? `${brief(row * step, 9)} s: ` : `Turn ${row}: `), item.steps[row] || "start"),
      note(variables.map(name => `${name.slice(prefix.length)} = ${brief(valueOf(name), 9)}`).join(", "))));
  };
  const button = (label, by) => Object.assign(element("button", {}, label), {onclick: () => show(Number(slider.value) + by)});
  slider.oninput = () => show(slider.value);
  show(0);
  const legend = (job.board?.pieces ?? []).map(({name}, index) =>
    element("b", {style: `color: ${PIECE_COLOURS[index % PIECE_COLOURS.length]}`}, `● ${name} `));
  return element("div", {class: "replay"},
    element("p", {}, button("Back", -1), slider, button("Next", 1), legend), scene, note("Data: ", fileLink(item.trace)));
}

function contractTable({units, merged}) {
  const lines = formulas => element("code", {}, formulas.join("\n"));
  return [
    element("div", {class: "contracts"}, table([
      ["Contract", contract => contract === merged ? element("b", {}, `${contract.name} (strong merge)`) : contract.name],
      ["Assumes", contract => lines(contract.assumes), "text"],
      ["Guarantees", contract => lines(contract.guarantees), "text"],
    ], [...units, merged])),
    note("G is always, and F is eventually. The merge assumes all that its scenarios assume, and guarantees all that they guarantee."),
  ];
}

/** A column for each group of scenarios, headed by its first run. */
function coverageTable(job) {
  const groups = job.runs.filter((one, index) => String(one.scenarios) !== String(job.runs[index - 1]?.scenarios));
  const covers = (row, group) => job.runs.some(one => row.runs.includes(one.name) && String(one.scenarios) === String(group.scenarios));
  return table([
    ["Scenario", row => [row.scenario, row.runs.length === 0 ? [" ", badge("untested")] : null], "text"],
    ...groups.map(group => [group.name, row => covers(row, group) ? "✓" : ""]),
  ], job.coverage);
}

function runList(job) {
  const detail = element("div", {});
  const select = one => detail.replaceChildren(element("div", {},
    element("h3", {}, `Replay of ${one.name}`), message(one.message), replay(job, one)));
  select(job.runs[0]);
  onLink(job, link => {
    const named = job.runs.find(one => one.name === (link.group === "runs" ? link.item : link.case));
    if (named) {
      select(named);
      return detail;
    }
  });
  return [
    element("div", {class: "runs"}, table([
      ["Verdict", one => badge(one.verdict)],
      ["Run", one => Object.assign(element("button", {}, one.name), {onclick: () => select(one)})],
      ["Subject", one => one.subject, "text"],
      ["Scenarios", one => one.scenarios.join(", "), "text"],
      ["Turns", one => one.turns, "number"],
      ...job.objective ? [["Achieved", one => brief(one.objective, 9), "number"], ["Guaranteed", one => brief(one.guaranteed, 9), "number"]] : [],
    ], job.runs)),
    detail,
  ];
}

sections.merge = job => {
  if (!job.contracts) {
    return null;
  }
  const figure = (value, label) => element("div", {}, element("b", {}, value), label);
  const groups = new Set(job.runs.map(one => String(one.scenarios))).size;
  return [
    element("div", {class: "figures"},
      figure(job.realizable ? "yes" : "no", "realizable"),
      figure(job.positions.toLocaleString("en"), "positions"),
      figure(job.moves.toLocaleString("en"), "moves"),
      job.objective ? figure(brief(job.guaranteed, 9), `guaranteed (${job.objective})`) : null,
      job.leastRuns === undefined ? null
        : figure(groups, job.fewest ? "runs, the fewest" : `runs, an upper bound; the fewest is at least ${job.leastRuns}`)),
    job.warnings.map(warning => message(`warning: ${warning}`)),
    job.runs.length > 0 ? runList(job) : null,
    job.counterPlays.map(counterPlay => linked(job, {group: "counterPlays", item: counterPlay.name},
      element("h3", {}, `Counter-play against ${counterPlay.scenarios.join(", ")}`), replay(job, counterPlay))),
    job.leastRuns === undefined ? null : folded("Coverage", () => coverageTable(job), true),
    folded("Contracts", () => contractTable(job.contracts), true),
    job.graphs.map(({scenarios, dot}) => folded(`Graph of ${scenarios.join(", ")}, as DOT`, () => element("pre", {}, dot))),
  ];
};

sections.play = job => job.cases.map(result => casePart(job, result,
  job.cases.length > 1 ? [element("h3", {}, `${result.name} `, badge(result.verdict)), message(result.message)] : null,
  result.scenarios?.length > 0
    ? note(`Covered ${result.scenarios.join(", ")}.`,
      result.objective === undefined ? null : ` Achieved ${brief(result.objective, 9)}; guaranteed ${brief(result.guaranteed, 9)}.`)
    : null,
  result.steps?.length > 0 ? replay(job, result, "game.") : null,
  caseView(job, result, job.verdict !== "passed" || run.jobs.length <= FEW_JOBS)));
