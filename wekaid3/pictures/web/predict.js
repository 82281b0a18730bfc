// The model's answer to a row: a label, number or null for each of the form's fields.

function prepared(field, value) {
  for (const [fill, cuts, labels] of field.steps) {
    if (value === null) value = fill;
    else if (cuts) value = labels[cuts.filter((cut) => Number(cut) < value).length];
  }
  return value;
}

// −1 where the test has no branch for the value.
function branchFor(field, sign, operand, value) {
  const { slack } = page.form;
  const [number, threshold] = [Number(value), Number(operand)];
  if (sign === "<=") return (slack ? number - threshold >= slack : number > threshold) ? 1 : 0;
  if (sign === "<") return number >= threshold ? 1 : 0;
  const code = field.branches.indexOf(value);
  if (sign === "=") return code === operand ? 0 : 1;
  return code;
}

// Sums are nested as the model's are, so that even their last bits agree.
function distributionFrom(id, part, values, ends) {
  const { fields, tests, answers, answerOf } = page.form;
  while (tests[id]) {
    const [field, sign, operand, firstChild, waysIfMissing] = tests[id];
    if (values[field] === null) {
      if (!waysIfMissing.length) break;
      let total = answers[0].map(() => 0);
      for (const [child, share] of waysIfMissing) {
        const more = distributionFrom(child, part * share, values, ends);
        total = total.map((sum, label) => sum + more[label]);
      }
      return total;
    }
    const branch = branchFor(fields[field], sign, operand, values[field]);
    if (branch < 0) break;
    id = firstChild + branch;
  }
  ends.push({ id, part });
  return answers[answerOf[id]].map((chance) => part * Number(chance));
}

// `answer` is a label or a number, or null if the row is unclassified. `ends` are where it rests.
function predict(row) {
  const values = page.form.fields.map((field, index) => prepared(field, row[index]));
  const ends = [];
  const distribution = distributionFrom(0, 1, values, ends);
  const most = Math.max(...distribution);
  if (!page.classes.length) return { answer: Number.isNaN(most) ? null : most, distribution, ends };
  return { answer: most > 0 ? page.classes[distribution.indexOf(most)] : null, distribution, ends };
}
