// What the run has covered of each imported document of requirements.

function documentCover({name, job, verdict}) {
  if (job === undefined) {
    return element("div", {}, name, " ", element("span", {class: "verdict untested"}, "in no job"));
  }
  const link = linkElement(run.jobs.find(other => other.name === job), {requirement: name}, job);
  return element("div", {}, name, " in ", link, " ", badge(verdict));
}

function documentSection({file, requirements}, index) {
  const covered = requirements.filter(item => item.verdict);
  const uncovered = requirements.filter(item => !item.verdict);
  const columns = [["Identifier", item => item.id, "identifier"], ["Text", item => item.text, "text"]];
  return element("section", {id: `document-${index}`, class: "document"},
    element("h2", {}, `Requirements of ${file}`),
    note(`${count(requirements.length, "requirement")}: ${covered.length} covered, ${uncovered.length} not covered.`),
    uncovered.length === 0 ? null : [element("h3", {}, "Not covered"), table(columns, uncovered)],
    covered.length === 0 ? null : [
      element("h3", {}, "Covered"),
      table([...columns, ["Verdict", item => badge(item.verdict)], ["Covered by", item => item.coveredBy.map(documentCover), "name"]], covered),
    ]);
}
