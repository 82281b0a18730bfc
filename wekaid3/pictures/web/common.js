// The page's data, and small tools. Users' text enters the page only as text nodes.

const page = JSON.parse(document.getElementById("payload").textContent);
const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(byId("tree").namespaceURI, tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

const amount = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
const counted = (number, noun) => `${amount(number)} ${noun}${amount(number) === "1" ? "" : "s"}`;
const colourOf = (shade) => (shade < 0 ? "#9aa5b1" : page.legend[shade][1]);
const swatch = (shade) => html("span", { class: "swatch", style: `background:${colourOf(shade)}` });
const isLeaf = (node) => node.attribute < 0;
const titleOf = (node) => (isLeaf(node) ? node.answer : page.attributes[node.attribute]);
const hasFault = (node) => Boolean(node.remarks?.some((remark) => remark.isFault));

// Nodes come with each parent before its children. This links them, and counts the tests below.
function linked(nodes) {
  nodes.forEach((node, id) => {
    Object.assign(node, { id, children: [], isOpen: false, nTests: isLeaf(node) ? 0 : 1 });
    node.parent = id ? nodes[node.parent] : null;
    node.depth = id ? node.parent.depth + 1 : 0;
    node.parent?.children.push(node);
  });
  for (let id = nodes.length - 1; id > 0; id--) nodes[id].parent.nTests += nodes[id].nTests;
  return nodes;
}

// From just below the root down to the node.
function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

// Each node before its subtrees, going below only those that pass the test.
function preorder(root, goesBelow) {
  const order = [];
  for (const pending = [root]; pending.length; ) {
    const node = pending.pop();
    order.push(node);
    if (goesBelow(node)) for (const child of [...node.children].reverse()) pending.push(child);
  }
  return order;
}

const finished = linked(page.nodes);
const grown = page.grown && linked(page.grown);
const state = {
  // `finished` or `grown`.
  nodes: finished,
  selected: finished[0],
  // The nodes that the search finds, and those of the finished tree that the row reaches.
  found: new Set(),
  route: new Set(),
};
