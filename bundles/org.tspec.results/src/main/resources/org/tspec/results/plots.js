// Plots on uPlot: drag to zoom, double-click to zoom out, hover for values.

const COLOURS = {reference: "#6b7683", expected: "#d97706", actual: "#0b62b3", alarm: "#c62a1c"};
const ZOOM_HELP = "Drag to zoom, double-click to zoom out, hover for values.";
const FONT = "12px system-ui, sans-serif";
const RULER = Object.assign(document.createElement("canvas").getContext("2d"), {font: FONT});

/** In characters. The cursor shows the whole name. */
const LONGEST_TICK = 24;

/** Of an enumeration with more items, the axis has only those that occur. */
const FEW_ITEMS = 12;

/** A signal that takes more values than this is plotted as numbers. */
const MOST_LEVELS = 40;

function axis(label) {
  return {
    label,
    labelSize: 20,
    font: FONT,
    labelFont: FONT,
    grid: {stroke: "#edf0f3", width: 1},
    ticks: {stroke: "#dde2e8", width: 1},
    values: (_, ticks) => ticks.map(tick => brief(tick, 9)),
  };
}

/** A y axis that is as wide as the longest name of an item in the job needs, so that stacked plots line up. */
function valueAxis(label, job) {
  const names = (job?.signals ?? []).flatMap(signal => signal.items ?? []).map(item => tickText(item.name));
  return {...axis(label), size: names.reduce((most, name) => Math.max(most, 18 + textWidth(name)), 62)};
}

function tickText(name) {
  return name.length > LONGEST_TICK ? `${name.slice(0, LONGEST_TICK / 2)}…${name.slice(1 - LONGEST_TICK / 2)}` : name;
}

function textWidth(text) {
  return Math.ceil(RULER.measureText(text).width);
}

function series(label, stroke, more = {}) {
  return {label, stroke, width: 1.5, points: {show: false}, value: (_, value) => brief(value, 6), ...more};
}

/** An element that holds a plot as wide as itself. The plot is drawn once the element has a size. */
function plot(name, options, data) {
  const holder = element("div", {class: "plot", "data-plot": name, role: "img", "aria-label": name});
  const observer = new ResizeObserver(() => requestAnimationFrame(() => {
    const width = holder.clientWidth;
    if (!holder.isConnected) {
      observer.disconnect();
      holder.chart?.destroy();
    } else if (!holder.chart && width > 0) {
      holder.chart = new uPlot({width, ...options}, data, holder);
    } else if (holder.chart && width > 0 && width !== holder.chart.width) {
      holder.chart.setSize({width, height: options.height});
    }
  }));
  observer.observe(holder);
  return holder;
}

/** A draw hook that marks places on the x axis with dashed lines. */
function marks(positions) {
  return chart => {
    const {ctx, bbox} = chart;
    ctx.save();
    ctx.strokeStyle = COLOURS.alarm;
    ctx.lineWidth = devicePixelRatio;
    ctx.setLineDash([5, 4]);
    ctx.beginPath();
    for (const position of positions.filter(x => x >= chart.scales.x.min && x <= chart.scales.x.max)) {
      ctx.moveTo(chart.valToPos(position, "x", true), bbox.top);
      ctx.lineTo(chart.valToPos(position, "x", true), bbox.top + bbox.height);
    }
    ctx.stroke();
    ctx.restore();
  };
}

/** The time and the columns of a saved trace. A value that is not finite becomes a gap. */
function readTrace(path) {
  const bytes = base64 => Uint8Array.from(atob(base64), character => character.charCodeAt(0)).buffer;
  const preview = run.traces[path];
  const columns = new Map(preview.columns.map(column => [
    column.name,
    Array.from(new Float32Array(bytes(column.values)), value => Number.isFinite(value) ? column.base + value : null),
  ]));
  const rows = preview.rows ? new Int32Array(bytes(preview.rows)) : (columns.values().next().value ?? []).keys();
  return {time: Array.from(rows, row => row * preview.step), columns, thinned: Boolean(preview.rows)};
}

/** The rows of the axis of a signal with items, ascending. A value that is no item has its number as its name. */
function levelsOf(items, columns) {
  const values = new Set([...items.length <= FEW_ITEMS ? items.map(item => item.value) : [], ...columns.flat()]);
  values.delete(null);
  return values.size > MOST_LEVELS ? null : [...values].sort((one, other) => one - other)
    .map(value => ({value, name: items.find(item => item.value === value)?.name ?? brief(value, 6)}));
}

/**
 * A plot over time, of `lines` that are each a series and its values. With `items` they are steps between named levels,
 * which are evenly spaced whatever their numbers. Plots with one `key` share their cursor and zoom.
 */
function timePlot(job, {name, label, height, lines, items}, time, key, hooks = []) {
  const levels = items && levelsOf(items, lines.map(line => line[1]));
  const options = {
    height,
    cursor: {sync: {key}, y: false},
    scales: {x: {time: false}},
    axes: [axis("time (s)"), valueAxis(label, job)],
    series: [series("time"), ...lines.map(line => line[0])],
    hooks: {draw: hooks},
  };
  if (!levels) {
    return plot(name, options, [time, ...lines.map(line => line[1])]);
  }
  const rows = new Map(levels.map((level, row) => [level.value, row]));
  options.height = 100 + 22 * Math.max(2, levels.length);
  options.scales.y = {range: [-0.4, levels.length - 0.6]};
  Object.assign(options.axes[1], {splits: () => [...levels.keys()], values: () => levels.map(level => tickText(level.name))});
  options.series.slice(1).forEach(line =>
    Object.assign(line, {paths: uPlot.paths.stepped({align: 1}), value: (_, row) => levels[row]?.name ?? "–"}));
  return plot(name, options, [time, ...lines.map(line => line[1].map(value => rows.get(value) ?? null))]);
}

/** The panels for a trace: each output with its reference and expectation, the derived signals, and the other inputs. */
function panels(signals, columns) {
  const outputs = signals.filter(signal => signal.role === "output" && columns.has(signal.name));
  const held = {paths: uPlot.paths.stepped({align: 1})};
  const result = [];
  for (const {name, unit, tracks, items} of outputs) {
    const expected = columns.get(`${name}.expected`);
    const lines = [];
    if (tracks) {
      lines.push([series(`reference (${tracks})`, COLOURS.reference, held), columns.get(tracks)]);
    }
    if (expected) {
      lines.push([series("expected", COLOURS.expected, {dash: [6, 3], width: 2}), expected]);
    }
    lines.push([series(`actual (${name})`, COLOURS.actual), columns.get(name)]);
    result.push({name, label: withUnit(name, unit), height: 270, lines, items});
    if (expected && !items) {
      const gap = columns.get(name).map((value, row) => value === null || expected[row] === null ? null : value - expected[row]);
      const line = series("actual − expected", COLOURS.alarm, {fill: "rgba(198, 42, 28, 0.12)", fillTo: 0});
      result.push({name: `${name} deviation`, label: withUnit("deviation", unit), height: 170, lines: [[line, gap]]});
    }
  }
  const others = [
    ...signals.filter(({name, role}) => role === "derived" && columns.has(name)),
    ...signals.filter(({name, role}) => role === "input" && !outputs.some(output => output.tracks === name)),
  ];
  for (const {name, unit, role, items} of others) {
    const line = role === "input" ? series(name, COLOURS.reference, held) : series(name, COLOURS.actual);
    result.push({name, label: withUnit(name, unit), height: 170, lines: [[line, columns.get(name)]], items});
  }
  return result;
}

let traceViews = 0;

/** Stacked plots of a trace that share their cursor and zoom. `times` are marked on each. */
function traceView(job, path, times = []) {
  const {time, columns, thinned} = readTrace(path);
  const key = `trace-${traceViews++}`;
  const plots = panels(job.signals, columns).map(panel => timePlot(job, panel, time, key, [marks(times)]));
  const marked = times.length > 0 ? " A red line marks a first violation." : "";
  const full = thinned ? " The plots are thinned, with their peaks kept; every sample is in " : " Data: ";
  return element("div", {class: "trace"}, plots, note(ZOOM_HELP, marked, full, fileLink(path)));
}
