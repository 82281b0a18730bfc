// The model's answer to a row: a label, number or null for each of the form's fields.

// One step of the model's filters. page_filters.py writes them.
function changed(value, { fill, cuts, labels, scale, numbers, from, to }) {
  if (value === null) return fill ?? null;
  if (cuts) return labels[cuts.filter((cut) => Number(cut) < value).length];
  if (from) return to[from.indexOf(value)] ?? null;
  if (numbers) return numbers.find((label) => Number(label) === Number(Number(value).toFixed(6))) ?? null;
  if (!scale) return value;
  const [origin, unit, factor, shift] = scale;
  return unit ? ((value - origin) / unit) * factor + shift : 0;
}

// −1 where the test has no branch for the value.
function branchFor(column, sign, operand, value) {
  const { slack } = page.form;
  const [number, threshold] = [Number(value), Number(operand)];
  if (sign === "<=") return (slack ? number - threshold >= slack : number > threshold) ? 1 : 0;
  if (sign === "<") return number >= threshold ? 1 : 0;
  const code = column.branches.indexOf(value);
  if (sign === "=") return code === operand ? 0 : 1;
  return code;
}

// Sums are nested as the model's are, so that even their last bits agree. A row's parts are
// weighed at the leaves or, by a model that has `shares`, at each fork.
function distributionFrom(id, part, values, ends) {
  const { columns, tests, shares, answers, answerOf } = page.form;
  while (tests[id]) {
    const [column, sign, operand, firstChild, waysIfMissing] = tests[id];
    if (values[column] === null) {
      const ways = shares ? finished[id].children.map((child) => [child.id, shares[child.id]]) : waysIfMissing;
      if (!ways.length) break;
      let total = answers[0].map(() => 0);
      for (const [child, share] of ways) {
        const more = distributionFrom(child, part * share, values, ends);
        total = total.map((sum, label) => sum + (shares ? share : 1) * more[label]);
      }
      return total;
    }
    const branch = branchFor(columns[column], sign, operand, values[column]);
    if (branch < 0) break;
    id = firstChild + branch;
  }
  ends.push({ id, part });
  return answers[answerOf[id]].map((chance) => (shares ? 1 : part) * Number(chance));
}

// `answer` is a label or a number, or null if the row is unclassified. `ends` are where it rests.
function predict(row) {
  const values = page.form.columns.map(({ field, changes }) => changes.reduce(changed, row[field]));
  let ends = [];
  const distribution = distributionFrom(0, 1, values, ends);
  if (ends.some((end) => end.part)) ends = ends.filter((end) => end.part);
  const most = Math.max(...distribution);
  if (!page.classes.length) return { answer: Number.isNaN(most) ? null : most, distribution, ends };
  return { answer: most > 0 ? page.classes[distribution.indexOf(most)] : null, distribution, ends };
}
