// The panel for one node: its rule, counts, working and pruning.

const MOST_SCORES_AT_FIRST = 100;

const heading = (text) => html("h3", {}, text);
const aside = (text) => html("p", { class: "aside" }, text);
const link = (text, click) => html("button", { class: "link", click }, text);
const cells = (tag, contents) => contents.map((content) => html(tag, {}, content));

function ruleOf(node) {
  const line = (word, content) => html("li", {}, html("span", {}, word), content);
  const lines = pathTo(node).map((step, index) =>
    line(index ? "and" : "If", link(step.condition, () => (select(step), board.focus()))),
  );
  const outcome = isLeaf(node) ? `${page.target} = ${node.answer}` : `test ${titleOf(node)}`;
  return html("ul", { class: "rule" }, lines, line(node.parent ? "then" : "First", html("b", {}, outcome)));
}

// A line for each pair of a class and its amount, with that amount's share of the whole.
function shareTable(pairs, whole, showsAmounts) {
  const rows = pairs.map(([label, count]) => {
    const percent = (100 * count) / (whole || 1);
    const bar = html("span", { style: `width:${percent}%;background:${colourOf(label)}` });
    return html(
      "tr",
      {},
      html("td", {}, swatch(label), page.classes[label]),
      html("td", { class: "bar" }, bar),
      showsAmounts && html("td", {}, amount(count)),
      html("td", {}, `${percent.toFixed(1)}%`),
    );
  });
  return html("table", {}, rows);
}

function scoreTable(node, most = MOST_SCORES_AT_FIRST) {
  const { gain, uncharged, split, ratio, test, remark, best, average } = node.scores;
  const { inputs, remarks, impurity, note } = page.working;
  const merit = (index) => (gain[index] < 0 ? -1 : (ratio ?? gain)[index]);
  const shown = (value) => (impurity === "variance" ? `${Number(value.toPrecision(6))}` : value.toFixed(4));
  const isTie = best.length > 1 && !isLeaf(node);
  const ranked = [...inputs].sort((one, other) => merit(other) - merit(one));
  const rows = ranked.filter((index, place) => place < most || index === node.attribute).map((index) => {
    const isChosen = index === node.attribute;
    const name = [
      `${page.attributes[index]} ${test[index].replace(/^<=/, "≤").replace(" ", "\xa0")}`.trim(),
      isChosen && html("span", { class: "tag" }, "chosen"),
      isTie && best.includes(index) && html("span", { class: "tag tie" }, "tie"),
      remark[index] > 0 && html("small", {}, remarks[remark[index]], uncharged?.[index] > 0 && ` (${shown(uncharged[index])} before it)`),
    ];
    if (gain[index] < 0) return html("tr", {}, html("td", { colspan: ratio ? 4 : 2 }, name));
    const figures = [shown(gain[index])];
    if (ratio) figures.push(split[index] ? shown(split[index]) : "–", shown(ratio[index]));
    return html("tr", { class: isChosen ? "chosen" : undefined }, cells("td", [name, ...figures]));
  });
  const names = ratio ? ["Attribute", "Gain", "Split info", "Ratio"] : ["Attribute", "Gain"];
  const showAll = () => part.replaceWith(scoreTable(node, Infinity));
  const part = html(
    "div",
    { id: "gains" },
    note && aside(note),
    html("table", { id: "scores" }, html("tr", {}, cells("th", names)), rows),
    rows.length < inputs.length && link(`Show all ${counted(inputs.length, "attribute")}`, showAll),
    average !== null && aside(`The average gain is ${shown(average)}.`),
  );
  return part;
}

// `source` is the node as it was grown, which is where its test was chosen.
function workingOf(node, source) {
  if (!page.working) return page.verdict ? [] : aside("Draw the tree with its training rows to see the gains.");
  const made = isLeaf(source) ? "A leaf" : `${isLeaf(node) ? "It grew a test on" : "It tests"} ${titleOf(source)}`;
  const isRecounted = Math.abs(source.rows - node.rows) > 0.005;
  if (!source.reason && !source.scores && !source.isTooDeep) return [];
  return [
    heading("Working"),
    isRecounted && aside(`As grown, with ${counted(source.rows, "row")}. Pruning has sent more rows this way since.`),
    source.reason && html("p", {}, `${made}, because ${source.reason}.`),
    source.scores && aside(`Before any test, the ${page.working.impurity} is ${source.impurity}.`),
    source.scores && scoreTable(source),
    source.isTooDeep && aside("The tree is too large to hold gains this deep. --explain prints them."),
  ];
}

function pruningOf(node) {
  const isGrown = state.nodes === grown;
  const place = isGrown ? node : grown?.[node.place];
  if (!place?.pruning && !node.isCut && !node.nCut) return [];
  const line = (text) => html("li", { class: text.startsWith(" ") ? "part" : undefined }, text.trim());
  return [
    heading("Pruning"),
    node.isCut && html("p", {}, `The finished tree lacks this ${isLeaf(node) ? "leaf" : "test"}.`),
    node.nCut > 0 && html("p", {}, `${counted(node.nCut, "test")} cut here. `, link("Show what was cut", () => showCut(true))),
    (place.pruning ?? []).map((lines) => html("ul", { class: "sums" }, lines.map(line))),
    place.pruning && aside(page.pruningRule),
  ];
}

function showDetails(node) {
  const source = node.origin === undefined ? node : grown[node.origin];
  const pruning = pruningOf(node);
  const working = workingOf(node, source);
  refill(
    byId("details"),
    ruleOf(node),
    (node.remarks ?? []).map(({ text, isFault }) => html("p", { class: isFault ? "remark fault" : "remark" }, text)),
    heading(counted(node.rows, "training row")),
    page.classes.length ? shareTable(node.counts, node.rows, true) : html("p", {}, `Mean ${page.target}: ${node.answer}`),
    node.nCut || node.isCut ? [pruning, working].flat() : [working, pruning].flat(),
  );
  for (const button of byId("marked").querySelectorAll("button")) {
    button.setAttribute("aria-current", button.value === `${node.id}`);
  }
}

function listRemarks() {
  const nodes = page.marked.map((id) => finished[id]);
  // Faults come first; both kinds keep the order of the tree.
  nodes.sort((one, other) => Number(hasFault(other)) - Number(hasFault(one)));
  const items = nodes.map((node, index) => {
    node.number = index + 1;
    const number = html("span", { class: hasFault(node) ? "number fault" : "number" }, `${node.number}`);
    const place = pathTo(node).map((step) => step.condition).join(" and ") || "The root";
    const text = html("span", {}, `${hasFault(node) ? "Fault" : "Note"}: ${place}`);
    return html("li", {}, html("button", { value: node.id, click: () => select(node) }, number, text));
  });
  byId("verdict").textContent = page.verdict;
  refill(byId("marked"), items);
  byId("marks").hidden = false;
  return nodes;
}
