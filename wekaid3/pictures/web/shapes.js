// The tree as SVG. Looks are attributes, not styles, so that a saved picture keeps them.

const INK = { text: "#1c2530", soft: "#586574", frame: "#aab4c0", accent: "#1a56b0", fault: "#b3261e", found: "#ffd23f" };

// A colour mixed with white.
function tint(colour, strength) {
  const parts = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${parts.map((part) => Math.round(255 - strength * (255 - part)))})`;
}

const isOffRoute = (node) => state.route.size > 0 && state.nodes === finished && !state.route.has(node);
// The branch to a cut node stays if a leaf or a raised test takes the node's place.
const isCutOff = (node) => node.isCut && node.twin === undefined;

function branchShape(node) {
  const { parent, y, startY } = node;
  const [from, to] = [parent.x + parent.card.width, layout.straights[node.depth]];
  const [bend, middle] = [to - BRANCH.bend, to - BRANCH.bend / 2];
  const isOnRoute = state.route.has(node);
  return svg("path", {
    d: `M${from} ${startY}H${bend}C${middle} ${startY} ${middle} ${y} ${to} ${y}H${node.x}`,
    fill: "none",
    stroke: isCutOff(node) ? "#c5ccd5" : tint(colourOf(node.shade), isOnRoute ? 0.9 : 0.5),
    "stroke-width": Math.max(isOnRoute ? 3 : BRANCH.thinnest, thickness(node)),
    "stroke-dasharray": node.rows ? undefined : "4 3",
    opacity: isOffRoute(node) ? 0.3 : undefined,
  });
}

function edgeLabel({ card }) {
  const left = -card.edgeWidth - 8;
  return [
    svg("rect", { x: left, y: -9, width: card.edgeWidth, height: 18, rx: 9, fill: "#fff", stroke: "#d9dfe6" }),
    svg("text", { x: left + 6, y: 4, "font-size": 12 }, card.edge),
  ];
}

function classBar(node) {
  const length = node.card.width - 2 * CARD.padding;
  let x = CARD.padding;
  return node.counts.map(([label, count]) => {
    const width = (length * count) / (node.rows || 1);
    x += width;
    return svg("rect", { x: x - width, y: 14, width, height: 4, fill: colourOf(label) });
  });
}

function badge(x, text, colour) {
  const width = Math.max(18, textWidth(text, "600 11px") + 10);
  return [
    svg("rect", { x: x - width, y: -31, width, height: 15, rx: 7.5, fill: colour }),
    svg("text", { x: x - width / 2, y: -19.5, "text-anchor": "middle", "font-size": 11, "font-weight": 600, fill: "#fff" }, text),
  ];
}

function foldHandle(node) {
  const x = node.card.width;
  return svg(
    "g",
    { "data-fold": "" },
    svg("circle", { cx: x, r: 16, "fill-opacity": 0 }),
    svg("circle", { cx: x, r: 8, fill: "#fff", stroke: INK.soft }),
    svg("path", { d: `M${x - 4} 0h8` + (node.isOpen ? "" : `M${x} -4v8`), stroke: INK.text, "stroke-width": 1.5 }),
    !node.isOpen && svg("text", { x: x + 13, y: 4, "font-size": 11, fill: INK.soft }, counted(node.nTests, "test")),
  );
}

function nodeShape(node, showsSelection) {
  const { card } = node;
  const frame = (margin, look) =>
    svg("rect", {
      x: -margin, y: -CARD.height / 2 - margin, rx: 7 + margin,
      width: card.width + 2 * margin, height: CARD.height + 2 * margin,
      ...look,
    });
  const isSelected = showsSelection && node === state.selected;
  const isTinted = isLeaf(node) && !node.isCut;
  const outline = hasFault(node) ? INK.fault : isTinted ? tint(colourOf(node.shade), 0.8) : INK.frame;
  const isCutHere = node.isCut && !isLeaf(node) && !isCutOff(node);
  const attributes = {
    id: `node-${node.id}`,
    "data-node": node.id,
    transform: `translate(${node.x} ${node.y})`,
    opacity: isOffRoute(node) ? 0.4 : isCutOff(node) ? 0.62 : undefined,
    role: "treeitem",
    "aria-level": node.depth + 1,
    "aria-selected": isSelected,
    "aria-expanded": isLeaf(node) ? undefined : node.isOpen,
  };
  return svg(
    "g",
    attributes,
    svg("title", {}, [node.parent && shortened(node.condition), card.title, card.rows].filter(Boolean).join("; ")),
    node.parent && edgeLabel(node),
    state.found.has(node) && frame(5, { fill: INK.found }),
    isSelected && frame(3, { fill: "none", stroke: INK.accent, "stroke-width": 2 }),
    frame(0, {
      fill: isTinted ? tint(colourOf(node.shade), 0.16) : "#fff",
      stroke: node.isCut ? INK.soft : outline,
      "stroke-width": hasFault(node) ? 2.5 : 1,
      "stroke-dasharray": node.isCut ? "4 3" : undefined,
    }),
    svg("text", { x: CARD.padding, y: -5, "font-size": 13, "font-weight": 600 }, card.title),
    svg("text", { x: CARD.padding, y: 9, "font-size": 11, fill: INK.soft }, card.rows),
    classBar(node),
    !isLeaf(node) && foldHandle(node),
    node.nCut > 0 && badge(card.width + 6, `${amount(node.nCut)} cut`, INK.soft),
    isCutHere && badge(card.width + 6, "cut", INK.soft),
    node.number && badge(card.width + 8, `${node.number}`, hasFault(node) ? INK.fault : INK.accent),
  );
}

// All that lies between two heights.
function treeShapes(top, bottom, showsSelection) {
  const crosses = (node) => Math.max(node.y, node.startY) > top && Math.min(node.y, node.startY) < bottom;
  const isNeeded = (node) => (node.y > top && node.y < bottom) || node === state.selected;
  return svg(
    "g",
    { "font-family": FONT, fill: INK.text },
    svg("g", { "aria-hidden": true }, layout.shown.filter((node) => node.parent && crosses(node)).map(branchShape)),
    layout.shown.filter(isNeeded).map((node) => nodeShape(node, showsSelection)),
  );
}

// From afar, where no text could be read: bare lines, as a few paths, in the screen's pixels.
function sketch(placeOf) {
  const paths = new Map();
  const add = (colour, width, piece) => {
    const key = `${colour} ${width}`;
    paths.set(key, (paths.get(key) ?? "") + piece);
  };
  const dots = [];
  for (const node of layout.shown) {
    const [x, y] = placeOf(node);
    if (node.parent) {
      const [fromX, fromY] = placeOf(node.parent);
      const middle = (fromX + x) / 2;
      const colour = isCutOff(node) || isOffRoute(node) ? "#d3d9e0" : colourOf(node.shade);
      const width = Math.max(0.75, Math.round(thickness(node) / 3));
      add(colour, width, `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${y} ${x} ${y}`);
    }
    const mark = node === state.selected ? INK.accent : hasFault(node) ? INK.fault : state.found.has(node) && INK.found;
    if (mark) dots.push(svg("circle", { cx: x, cy: y, r: 4, fill: mark, stroke: INK.text, "stroke-width": 0.5 }));
  }
  const lines = [...paths].map(([key, d]) => {
    const [stroke, width] = key.split(" ");
    return svg("path", { d, stroke, "stroke-width": width, fill: "none", opacity: 0.8 });
  });
  return svg("g", {}, lines, dots);
}

const sketchHint = () => svg("text", { x: 16, y: 18, "font-size": 12, fill: INK.soft }, "Click a branch, or zoom in, to read it.");

// The tree as it is now folded, under its legend, as the text of a file.
function pictureText() {
  const [margin, line] = [20, 20];
  const width = Math.max(layout.width, 360);
  let [x, y] = [textWidth(shortened(page.target), "12px") + 16, 0];
  const keys = page.legend.map(([label, colour]) => {
    const needed = textWidth(shortened(label), "12px") + 28;
    if (x + needed > width) [x, y] = [0, y + line];
    x += needed;
    return [
      svg("rect", { x: x - needed, y: y + 1, width: 10, height: 10, rx: 2, fill: colour }),
      svg("text", { x: x - needed + 14, y: y + 10 }, shortened(label)),
    ];
  });
  const top = y + 1.5 * line;
  const size = { width: width + 2 * margin, height: top + layout.height + 2 * margin };
  const picture = svg(
    "svg",
    { ...size, viewBox: `${-margin} ${-margin} ${size.width} ${size.height}` },
    svg("rect", { x: -margin, y: -margin, ...size, fill: "#fff" }),
    svg("g", { "font-family": FONT, "font-size": 12, fill: INK.text }, svg("text", { y: 10 }, `${shortened(page.target)}:`), keys),
    svg("g", { transform: `translate(0 ${top})` }, treeShapes(-Infinity, Infinity, false)),
  );
  return new XMLSerializer().serializeToString(picture);
}
