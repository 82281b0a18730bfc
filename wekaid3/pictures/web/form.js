// The panel for trying a row.

const MOST_ENDS_SHOWN = 12;
const controls = [];

function controlFor(field) {
  if (field.kind === "date") return html("input", { type: "datetime-local", step: "any" });
  if (field.kind === "numeric") return html("input", { type: "text", placeholder: "unknown", autocomplete: "off" });
  const options = field.labels.map((label, code) => html("option", { value: code }, label));
  return html("select", {}, html("option", { value: "" }, "(unknown)"), options);
}

// null if it is left empty, and NaN if it is no number.
function valueIn(control, field) {
  const text = control.value.trim();
  if (!text) return null;
  if (field.kind === "date") return control.valueAsNumber;
  return field.kind === "numeric" ? Number(text) : field.labels[text];
}

function putValue(control, field, value) {
  if (value === null) control.value = "";
  else if (field.kind === "date") control.valueAsNumber = value;
  else control.value = field.kind === "numeric" ? value : field.labels.indexOf(value);
}

function answerParts({ answer, distribution, ends }, actual) {
  const shown = typeof answer === "number" ? Number(answer.toPrecision(6)) : answer;
  const chances = [...distribution.entries()].filter(([, chance]) => chance > 0);
  return [
    html("h2", {}, answer === null ? "Unclassified" : `${page.target} = ${shown}`),
    actual !== undefined && html("p", {}, `This row's ${page.target} is ${actual}.`),
    page.classes.length > 0 && shareTable(chances, 1, false),
    ends.length > 1
      ? aside(`Unknown values divide the row among ${ends.length} leaves.`)
      : ruleOf(finished[ends[0].id]),
  ];
}

function tryRow(actual) {
  const { fields, columns, tests } = page.form;
  const row = controls.map((control, index) => valueIn(control, fields[index]));
  controls.forEach((control, index) => control.setAttribute("aria-invalid", Number.isNaN(row[index])));
  const invalid = row.findIndex(Number.isNaN);
  state.route = new Set();
  if (invalid >= 0) {
    refill(byId("answer"), `${fields[invalid].name} takes a number, such as 12.5.`);
  } else if (actual === undefined && row.every((value) => value === null)) {
    refill(byId("answer"), aside("Fill in a row to see its path and its prediction."));
  } else {
    const result = predict(row);
    const ends = [...result.ends].sort((one, other) => other.part - one.part).map(({ id }) => finished[id]);
    state.route = new Set([finished[0], ...ends.flatMap(pathTo)]);
    refill(byId("answer"), answerParts(result, actual));
    if (state.nodes !== finished) showCut(false);
    rearrange(state.selected, () => ends.slice(0, MOST_ENDS_SHOWN).forEach(reveal));
    select(ends[0], { keepsTab: true });
  }
  const asked = new Set([...state.route].map((node) => columns[tests[node.id]?.[0]]?.field));
  controls.forEach((control, index) => control.parentNode.classList.toggle("asked", asked.has(index)));
  redraw();
}

function putRow(row) {
  page.form.fields.forEach((field, index) => putValue(controls[index], field, row ? row.values[index] : null));
  tryRow(row?.actual);
}

function buildForm() {
  const { fields, columns, rows, caption, isFiltered } = page.form;
  const picker = byId("wrong");
  for (const field of fields) {
    controls.push(controlFor(field));
    byId("fields").append(html("label", {}, html("span", {}, field.name), controls.at(-1)));
  }
  const options = rows.map((row, index) => html("option", { value: index }, `Row ${row.number}, really ${row.actual}`));
  refill(picker, html("option", { value: "" }, "Pick one…"), options);
  byId("caption").textContent = caption;
  byId("picker").hidden = !caption;
  picker.hidden = !rows.length;
  byId("filtered").hidden = !isFiltered;
  byId("scaled").hidden = !columns.some(({ changes }) => changes.some(({ scale }) => scale));
  picker.addEventListener("change", () => putRow(rows[picker.value]));
  const onEdit = () => {
    picker.value = "";
    tryRow();
  };
  for (const control of controls) control.addEventListener(control.options ? "change" : "input", onEdit);
  byId("fields").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    picker.value = "";
    putRow();
  });
  putRow();
}
