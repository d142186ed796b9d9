// A page that has only the signal viewer.

run.traces = Object.fromEntries(run.parts.map((part, index) => [index, part.preview]));
document.title = run.title;
document.getElementById("page").append(element("h2", {}, run.title), ...run.parts.map(({preview, signals}, index) => {
  const described = preview.columns.map(({name}) => signals.find(signal => signal.name === name) ?? {name, role: "output"});
  return traceView({signals: described}, String(index), run.times);
}));
