// Panning and zooming. Only what is near the screen is drawn, so the size of a tree costs little.

const board = byId("tree");
const ZOOM = { readable: 0.3, small: 0.6, comfortable: 0.85, most: 3, atFit: 1.3 };
const MARGIN = 20;
// A point of the layout is at (x + across × its x, y + scale × its y) on the board.
const camera = { x: 0, y: 0, scale: 1 };
// The shapes on the board and the heights that they cover; null if they must be made afresh.
let drawn = null;
let isPaintDue = false;

const boardSize = () => board.getBoundingClientRect();
const isSketch = () => camera.scale < ZOOM.readable;
const scaleToFit = (room, length) => Math.max(room - 2 * MARGIN, 1) / length;
const wholeScale = () =>
  Math.min(scaleToFit(boardSize().width, layout.width), scaleToFit(boardSize().height, layout.height));

// A tall tree is squeezed only in height, or from afar it would be a thread.
function across() {
  return Math.max(camera.scale, Math.min(ZOOM.readable, scaleToFit(boardSize().width, layout.width)));
}

function placer() {
  const scale = across();
  return (node) => [camera.x + scale * node.x, camera.y + camera.scale * node.y];
}

function paint() {
  isPaintDue = false;
  if (isSketch()) {
    drawn = null;
    return board.replaceChildren(sketch(placer()), sketchHint());
  }
  const [top, height] = [-camera.y / camera.scale, boardSize().height / camera.scale];
  if (!drawn || top - CARD.pitch < drawn.top || top + height + CARD.pitch > drawn.bottom) {
    const spare = height / 2 + 2 * CARD.pitch;
    drawn = { top: top - spare, bottom: top + height + spare };
    drawn.shapes = treeShapes(drawn.top, drawn.bottom, true);
    board.replaceChildren(drawn.shapes);
    board.setAttribute("aria-activedescendant", `node-${state.selected.id}`);
  }
  drawn.shapes.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
}

function redraw() {
  drawn = null;
  paint();
}

function panBy(dx, dy) {
  camera.x += dx;
  camera.y += dy;
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

// The point (x, y) of the board stays where it is.
function zoomBy(factor, x = boardSize().width / 2, y = boardSize().height / 2) {
  const [fixedX, fixedY] = [(x - camera.x) / across(), (y - camera.y) / camera.scale];
  const least = Math.min(wholeScale(), ZOOM.readable, camera.scale);
  camera.scale = Math.max(least, Math.min(ZOOM.most, camera.scale * factor));
  panBy(x - fixedX * across() - camera.x, y - fixedY * camera.scale - camera.y);
}

// The whole tree or, if that needs a scale below `least`, as much as there is room for by its root.
function fit(least = 0) {
  const { width, height } = boardSize();
  camera.scale = Math.max(least, Math.min(ZOOM.atFit, wholeScale()));
  camera.x = Math.max(MARGIN, (width - across() * layout.width) / 2);
  const middle = camera.scale * layout.height > height ? state.nodes[0].y : layout.height / 2;
  camera.y = height / 2 - camera.scale * middle;
  redraw();
}

// By the shortest move if the node is near, or else to the middle.
function bringIntoView(node) {
  const { width, height } = boardSize();
  const wasTooSmall = camera.scale < ZOOM.small;
  if (wasTooSmall) camera.scale = ZOOM.comfortable;
  const [x, y] = placer()(node);
  const shift = (low, high, room) => {
    const shortest = Math.max(MARGIN - low, Math.min(0, room - MARGIN - high));
    return wasTooSmall || Math.abs(shortest) > room / 2 ? (room - low - high) / 2 : shortest;
  };
  const [before, after] = [node.parent ? node.card.edgeWidth + 8 : 0, node.card.width + 10];
  camera.x += shift(x - camera.scale * before, x + camera.scale * after, width);
  camera.y += shift(y - (camera.scale * CARD.height) / 2, y + (camera.scale * CARD.height) / 2, height);
}

// Lays the tree out after a change, with `now` at the place on the board that `before` had.
function rearrange(before, change, now = before) {
  const [x, y] = placer()(before);
  change();
  arrange();
  camera.x = x - across() * now.x;
  camera.y = y - camera.scale * now.y;
}

function pointOf(event) {
  const { left, top } = boardSize();
  return [event.clientX - left, event.clientY - top];
}

function nearestNode([x, y]) {
  const placeOf = placer();
  const distance = (node) => Math.hypot(placeOf(node)[0] - x, placeOf(node)[1] - y);
  return layout.shown.reduce((best, node) => (distance(node) < distance(best) ? node : best));
}

// One pointer pans, two pinch, and one that hardly moves is a tap on a node or on its handle.
function followPointers(onTap) {
  const pointers = new Map();
  let press = null;
  board.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, pointOf(event));
    press = pointers.size === 1 ? { target: event.target, travel: 0 } : null;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [[oldX, oldY], [x, y]] = [pointers.get(event.pointerId), pointOf(event)];
    pointers.set(event.pointerId, [x, y]);
    if (press) press.travel += Math.hypot(x - oldX, y - oldY);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return panBy(x - oldX, y - oldY);
    const gap = (fromX, fromY) => Math.hypot(fromX - other[0], fromY - other[1]) || 1;
    zoomBy(gap(x, y) / gap(oldX, oldY), ...other);
  });
  board.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  board.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !press || press.travel > 8) return;
    const shape = press.target.closest("[data-node]");
    if (shape) onTap(state.nodes[shape.dataset.node], Boolean(press.target.closest("[data-fold]")));
    else if (isSketch()) onTap(nearestNode(pointOf(event)), false);
  });
  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode ? 30 : 1;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      return panBy(-pixels * event.deltaX, -pixels * event.deltaY);
    }
    // A pinch on a touchpad comes as Ctrl and small turns of the wheel.
    const turn = Math.max(-60, Math.min(60, pixels * event.deltaY * (event.ctrlKey ? 4 : 1)));
    zoomBy(Math.exp(-turn / 300), ...pointOf(event));
  };
  board.addEventListener("wheel", onWheel, { passive: false });
}
