// One term's rankings, with the fields side by side. Every figure comes ready from skewlens.

function rankingRow([pair, score, joint, sources, p, holds]) {
  const word = element("button", { class: "word", "data-pair": pair }, data.pairs[pair][2]);
  const figures = [score, count(joint), count(sources), p];
  return element(
    "tr", { class: holds ? "holds" : "noise" },
    element("td", { class: "l" }, word),
    ...figures.map((figure) => element("td", { class: "r" }, figure)),
  );
}

function rankingView(field, list, scoreName) {
  if (!list) {
    const why = `Too rare here: a term and a word each need ${data.minCount} documents.`;
    const title = element("p", { class: "panel-title" }, field.name);
    return element("div", {}, title, element("p", { class: "absent" }, why));
  }
  const headers = ["Word", scoreName, "Both", "Sources", "p"].map((name, at) =>
    element("th", { scope: "col", class: at ? "r" : "l" }, name),
  );
  const table = element(
    "table", {},
    element("caption", {}, field.name, " ", element("small", {}, list.size)),
    element("thead", {}, element("tr", {}, ...headers)),
    element("tbody", {}, ...list.rows.map(rankingRow)),
  );
  return element("div", { class: "scroll" }, table);
}

function showRankings() {
  const [term, label, measure] = ["term", "label", "measure"].map((id) => byId(id).value);
  const [measureName, scoreName, hint] = data.measures[measure];
  const views = data.fields.map((field, at) =>
    rankingView(field, data.lists[`${term} ${at} ${label} ${measure}`], scoreName),
  );
  byId("rankings").replaceChildren(...views);
  byId("measure-hint").textContent = hint;
  const [chosen, scope] = [data.choices[term], data.labels[label]];
  byId("explorer-command").textContent = command(
    "rank", chosen.shell, "--measure", measureName, scope && `--label ${scope.shell}`, data.threshold,
  );
  byId("explorer-query").textContent =
    `from rank_words([${chosen.sql}], label := ${scope?.sql ?? "null"}, ` +
    `measure := '${measureName}', min_count := ${data.minCount});`;
}

if (byId("rankings")) {
  document.querySelector(".controls").addEventListener("change", showRankings);
  // A browser may bring back the choices of an earlier visit after this script has run.
  addEventListener("pageshow", showRankings);
  showRankings();
}
