// What the buttons and keys do, and the page's start.

const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
const MOST_MARKS_REVEALED = 12;

function showTab(name) {
  for (const tab of ["details", "try"]) {
    byId(tab).hidden = tab !== name;
    byId(`${tab}-tab`).setAttribute("aria-pressed", tab === name);
  }
}

function select(node, { keepsTab = false } = {}) {
  rearrange(state.selected, () => reveal(node));
  state.selected = node;
  bringIntoView(node);
  showDetails(node);
  if (!keepsTab) showTab("details");
  redraw();
}

function toggle(node) {
  if (!isLeaf(node)) rearrange(node, () => (node.isOpen = !node.isOpen));
  if (node.isOpen) bringIntoView(node.children[node.children.length >> 1]);
  select(node, { keepsTab: true });
}

function openAll(isOpen) {
  for (const node of state.nodes) node.isOpen = !isLeaf(node) && (isOpen || !node.parent);
  if (!isOpen && state.selected.depth > 1) showDetails((state.selected = pathTo(state.selected)[0]));
  arrange();
  fit();
}

// Swaps the finished tree and the grown one, keeping the place and what is unfolded.
function showCut(isShown) {
  const before = state.selected;
  let now = isShown ? grown[before.place] : before;
  if (!isShown) {
    while (now.twin === undefined) now = now.parent;
    now = finished[now.twin];
  }
  const swap = () => {
    state.nodes = isShown ? grown : finished;
    state.selected = now;
    for (const node of finished) {
      const origin = grown[node.origin];
      if (!isShown) node.isOpen = !isLeaf(node) && origin.isOpen;
      else if (node.parent?.isOpen ?? true) origin.isOpen = node.isOpen || (isLeaf(node) && node.nCut > 0);
    }
    if (isShown) for (const node of layout.shown) reveal(grown[node.origin]);
    reveal(now);
  };
  rearrange(before, swap, now);
  byId("show-cut").checked = isShown;
  findMatches();
  select(now, { keepsTab: true });
}

// A name finds the tests on it and the leaves that predict it; a label, the branches for it.
function findMatches() {
  const wanted = byId("search").value.trim().toLowerCase();
  const has = (text) => text.toLowerCase().includes(wanted);
  const spansCondition = /[=<>]/.test(wanted);
  const matches = (node) => has(titleOf(node)) || has(spansCondition ? node.condition : node.edge);
  state.found = new Set(wanted ? state.nodes.filter(matches) : []);
  byId("next").hidden = !wanted;
  byId("next").textContent = `${amount(state.found.size)} found`;
}

function goToMatch(step) {
  const found = [...state.found];
  if (!found.length) return redraw();
  const at = step ? (found.indexOf(state.selected) + step + found.length) % found.length : 0;
  byId("next").textContent = `${amount(at + 1)} of ${amount(found.length)} ›`;
  select(found[at]);
}

function neighbour(node, step) {
  const column = layout.shown.filter((other) => other.depth === node.depth);
  return column[column.indexOf(node) + step] ?? node;
}

function actionFor({ key, shiftKey }) {
  const node = state.selected;
  const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  if (pan && shiftKey) return () => panBy(PAN_STEP * pan[0], PAN_STEP * pan[1]);
  return {
    ArrowLeft: () => select(node.parent ?? node),
    ArrowRight: () => select(node.children[0] ?? node),
    ArrowUp: () => select(neighbour(node, -1)),
    ArrowDown: () => select(neighbour(node, 1)),
    Home: () => select(state.nodes[0]),
    Enter: () => toggle(node),
    " ": () => toggle(node),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    0: () => fit(),
    "/": () => byId("search").focus(),
  }[key];
}

function savePicture() {
  const href = URL.createObjectURL(new Blob([pictureText()], { type: "image/svg+xml" }));
  html("a", { href, download: "tree.svg" }).click();
}

function listen() {
  const clicks = {
    unfold: () => openAll(true),
    fold: () => openAll(false),
    in: () => zoomBy(ZOOM_STEP),
    out: () => zoomBy(1 / ZOOM_STEP),
    fit: () => fit(),
    save: savePicture,
    next: () => goToMatch(1),
    "details-tab": () => showTab("details"),
    "try-tab": () => showTab("try"),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("show-cut").addEventListener("change", (event) => showCut(event.target.checked));
  byId("search").addEventListener("input", () => {
    findMatches();
    goToMatch(0);
  });
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter") goToMatch(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") board.focus();
  });
  board.addEventListener("keydown", (event) => {
    const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  followPointers((node, isOnHandle) => (isOnHandle ? toggle(node) : select(node)));
  new ResizeObserver(redraw).observe(board);
}

function start() {
  byId("summary").textContent = page.summary;
  const keys = page.legend.map(([label], shade) => html("li", {}, swatch(shade), label));
  refill(byId("legend"), html("li", {}, page.target), keys);
  byId("pruned").hidden = !grown?.some((node) => node.isCut);
  byId("tabs").hidden = !page.form;
  const marked = page.marked ? listRemarks() : [];
  openAtFirst(() => wholeScale() >= ZOOM.comfortable);
  marked.slice(0, MOST_MARKS_REVEALED).forEach(reveal);
  arrange();
  if (page.form) buildForm();
  fit(ZOOM.small);
  select(marked[0] ?? finished[0]);
  listen();
}

start();
