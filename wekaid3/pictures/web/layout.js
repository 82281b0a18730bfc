// Where the unfolded nodes stand. The tree runs from left to right, with a line for each leaf.

const FONT = "system-ui, sans-serif";
const CARD = { height: 44, pitch: 54, padding: 10, narrowest: 72 };
const BRANCH = { bend: 54, widest: 24, thinnest: 1.5 };
const LONGEST_LABEL = 32;
// A tree of up to so many nodes is shown whole. In a larger one, so many tests are tried for size.
const OPENS_WHOLE = 24;
const MOST_TRIES = 40;

// On one line, without the characters that XML forbids, and short enough to show.
function shortened(text) {
  const letters = [...text.replace(/[\0-\x1f\ud800-\udfff\ufffe\uffff]/gu, " ")];
  if (letters.length <= LONGEST_LABEL) return letters.join("");
  return [...letters.slice(0, LONGEST_LABEL / 2), "…", ...letters.slice(1 - LONGEST_LABEL / 2)].join("");
}

const ruler = document.createElement("canvas").getContext("2d");
const measured = new Map();

function textWidth(text, font) {
  const key = `${font} ${text}`;
  if (!measured.has(key)) {
    ruler.font = `${font} ${FONT}`;
    measured.set(key, Math.ceil(ruler.measureText(text).width));
  }
  return measured.get(key);
}

// A branch's text as it is drawn. The label after the sign is the user's, and stays as it is.
function withSign(edge) {
  return edge.replace(/^[<>!]?= /, (sign) => ({ "= ": "", "<= ": "≤ ", ">= ": "≥ ", "!= ": "≠ " })[sign]);
}

function wrongRows(node) {
  const right = node.counts.find(([label]) => label === node.shade)?.[1] ?? 0;
  return node.counts.length ? node.rows - right : 0;
}

function cardOf(node) {
  const title = shortened(titleOf(node));
  const wrong = isLeaf(node) ? wrongRows(node) : 0;
  let rows = counted(node.rows, "row") + (wrong >= 0.005 ? `, ${amount(wrong)} wrong` : "");
  if (!page.classes.length && !isLeaf(node)) rows += `, mean ${node.answer}`;
  const edge = shortened(withSign(node.edge));
  const inside = Math.max(textWidth(title, "600 13px"), textWidth(rows, "11px"));
  const width = Math.max(CARD.narrowest, inside + 2 * CARD.padding + (isLeaf(node) ? 0 : 6));
  return { title, rows, edge, width, edgeWidth: textWidth(edge, "12px") + 12 };
}

const thickness = (node) => (BRANCH.widest * node.rows) / (state.nodes[0].rows || 1);

// The unfolded nodes in printing order, the x at which each level's branches start to run level,
// and the size of the whole. Each of those nodes has the x of its left side and the y of its middle.
const layout = { shown: [], straights: [], width: 0, height: 0 };

function arrange() {
  const shown = preorder(state.nodes[0], (node) => node.isOpen);
  const [cards, edges] = [[], []];
  let nLines = 0;
  for (const node of shown) {
    node.card ??= cardOf(node);
    if (node.isOpen) cards[node.depth] = Math.max(cards[node.depth] ?? 0, node.card.width);
    else node.y = CARD.pitch * (nLines++ + 0.5);
    edges[node.depth] = Math.max(edges[node.depth] ?? 0, node.card.edgeWidth);
  }
  const [lefts, straights] = [[0], [0]];
  for (let depth = 1; depth < edges.length; depth++) {
    straights[depth] = lefts[depth - 1] + cards[depth - 1] + BRANCH.bend;
    lefts[depth] = straights[depth] + edges[depth] + 12;
  }
  let width = 0;
  for (const node of [...shown].reverse()) {
    node.x = lefts[node.depth];
    const isFolded = !node.isOpen && !isLeaf(node);
    const beyond = isFolded ? textWidth(counted(node.nTests, "test"), "11px") + 16 : 0;
    width = Math.max(width, node.x + node.card.width + beyond);
    if (!node.isOpen) continue;
    node.y = (node.children[0].y + node.children.at(-1).y) / 2;
    // The branches leave side by side, as parts of one stream.
    let top = node.y - thickness(node) / 2;
    for (const child of node.children) {
      child.startY = top + thickness(child) / 2;
      top += thickness(child);
    }
  }
  Object.assign(layout, { shown, straights, width, height: CARD.pitch * nLines });
}

function reveal(node) {
  for (let above = node.parent; above; above = above.parent) above.isOpen = true;
}

// To the depth that was asked for; or else the tests with the most rows, while `hasRoom` holds.
function openAtFirst(hasRoom) {
  if (Number.isInteger(page.depth) || finished.length <= OPENS_WHOLE) {
    for (const node of finished) node.isOpen = !isLeaf(node) && node.depth < (page.depth ?? Infinity);
    return;
  }
  let closed = [finished[0]];
  for (let tries = 0; closed.length && tries < MOST_TRIES; tries++) {
    const node = closed.sort((one, other) => one.rows - other.rows).pop();
    node.isOpen = true;
    arrange();
    if (!node.parent && !hasRoom()) return;
    node.isOpen = hasRoom();
    if (node.isOpen) closed = closed.concat(node.children.filter((child) => !isLeaf(child)));
  }
}
