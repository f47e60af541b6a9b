// Pan, zoom, hover and selection for a graph that Graphviz laid out.
// Text from the input reaches the page only through textContent, or inside Graphviz's own SVG.

const LARGEST_FIT = 1.5;
const SMALLEST_READABLE = 0.75;
const ZOOM_STEP = 1.3;
const DRAG_PIXELS = 4;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

class GraphViewer {
  // Unless `ownsWheel`, the wheel scrolls the page until the graph has been clicked.
  constructor(stage, { onArrow, onBox, onOpen = () => {}, ownsWheel = false }) {
    Object.assign(this, { stage, onArrow, onBox, onOpen, boxes: [], arrows: [] });
    this.view = { x: 0, y: 0, scale: 1 };
    this.tip = element("div", "ie-tip");
    this.tip.hidden = true;
    stage.classList.add("ie-stage");
    stage.tabIndex = 0;
    stage.append(this.tip, this.buttons());
    this.followPointer();
    stage.addEventListener("keydown", (event) => this.press(event));
    stage.addEventListener("wheel", (event) => {
      if (!ownsWheel && !event.ctrlKey && !stage.contains(document.activeElement)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
      this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002)), this.pointIn(event));
    }, { passive: false });
    this.resizes = new ResizeObserver(() => this.moved || this.fit());
    this.resizes.observe(stage);
  }

  close() {
    this.resizes.disconnect();
  }

  // `keepView` is for another layout of nearly the same graph.
  show(svg, scene, keepView = false) {
    this.svg?.remove();
    Object.assign(this, { svg, scene, boxes: [], arrows: [] });
    this.tip.hidden = true;
    if (!svg) return;
    this.size = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
    svg.setAttribute("width", this.size.width);
    svg.setAttribute("height", this.size.height);
    for (const title of svg.querySelectorAll("title")) title.remove();
    for (const link of svg.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    this.stage.prepend(svg);
    this.boxes = scene.boxes.map((_, at) => this.adoptBox(at));
    this.arrows = scene.arrows.map((_, at) => this.adoptArrow(at));
    if (keepView && this.moved) this.place();
    else this.fit();
  }

  adoptBox(at) {
    const group = this.svg.querySelector(`.box-${at}`);
    const touching = this.scene.arrows.flatMap((a, n) => (a.tail === at || a.head === at ? [n] : []));
    this.adopt(group, this.scene.boxes[at].tip, touching, [at], () => this.onBox(at));
    group.addEventListener("dblclick", () => this.onOpen(at));
    return group;
  }

  adoptArrow(at) {
    const group = this.svg.querySelector(`.arrow-${at}`);
    const line = group?.querySelector("path");
    if (!line) return undefined;
    const halo = line.cloneNode();
    halo.removeAttribute("stroke-dasharray");
    halo.setAttribute("class", "ie-halo");
    group.prepend(halo);
    this.adopt(group, this.scene.arrows[at].tip, [at], [], () => this.onArrow(at));
    return group;
  }

  adopt(group, tip, arrows, boxes, choose) {
    group.setAttribute("tabindex", "0");
    group.setAttribute("role", "button");
    group.setAttribute("aria-label", tip.join(", "));
    group.addEventListener("click", () => this.dragged || choose());
    group.addEventListener("keydown", (event) => event.key === "Enter" && choose());
    group.addEventListener("pointerenter", () => {
      const ends = arrows.flatMap((at) => [this.scene.arrows[at].tail, this.scene.arrows[at].head]);
      this.mark("ie-near", arrows, [...boxes, ...ends]);
      this.svg.classList.add("ie-hovering");
      this.tip.replaceChildren(...tip.map((text) => element("div", "", text)));
      this.tip.hidden = false;
    });
    group.addEventListener("pointerleave", () => {
      this.svg.classList.remove("ie-hovering");
      this.tip.hidden = true;
    });
  }

  mark(name, arrows, boxes) {
    this.arrows.forEach((group, at) => group?.classList.toggle(name, arrows.includes(at)));
    this.boxes.forEach((group, at) => group.classList.toggle(name, boxes.includes(at)));
  }

  select(arrows, boxes = []) {
    this.mark("ie-chosen", arrows, boxes);
    const group = this.arrows[arrows[0]] ?? this.boxes[boxes[0]];
    if (group && this.moved && !this.inSight(group)) this.centre(group, this.view.scale);
  }

  // Goes to an arrow, and close enough to read it.
  approach(at) {
    const isSmall = this.view.scale < SMALLEST_READABLE * 0.8;
    if (this.arrows[at] && isSmall) this.centre(this.arrows[at], SMALLEST_READABLE);
  }

  // Marks the boxes whose names contain the text, goes to the `skip`th, and counts them.
  find(text, skip = 0) {
    const wanted = text.trim().toLowerCase();
    const has = (box) => wanted && box.tip.some((line) => line.toLowerCase().includes(wanted));
    const found = this.scene.boxes.flatMap((box, at) => (has(box) ? [at] : []));
    this.mark("ie-found", [], found);
    const scale = Math.max(this.view.scale, SMALLEST_READABLE);
    if (found.length) this.centre(this.boxes[found[skip % found.length]], scale);
    return found.length;
  }

  inSight(group) {
    const [part, room] = [group, this.stage].map((node) => node.getBoundingClientRect());
    const [x, y] = [part.x + part.width / 2, part.y + part.height / 2];
    return !room.width || (x > room.left && x < room.right && y > room.top && y < room.bottom);
  }

  centre(group, scale) {
    this.zoom(scale / this.view.scale);
    const [part, room] = [group, this.stage].map((node) => node.getBoundingClientRect());
    this.pan(
      room.x + room.width / 2 - part.x - part.width / 2,
      room.y + room.height / 2 - part.y - part.height / 2,
    );
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (!this.svg || !width) return;
    const scale = Math.min(width / this.size.width, height / this.size.height, LARGEST_FIT);
    const [x, y] = [width - this.size.width * scale, height - this.size.height * scale];
    this.view = { x: x / 2, y: y / 2, scale };
    this.moved = false;
    this.place();
  }

  zoom(factor, [x, y] = [this.stage.clientWidth / 2, this.stage.clientHeight / 2]) {
    const { view } = this;
    factor = Math.min(Math.max(view.scale * factor, 0.02), 6) / view.scale;
    view.scale *= factor;
    this.pan((x - view.x) * (1 - factor), (y - view.y) * (1 - factor));
  }

  pan(right, down) {
    this.view.x += right;
    this.view.y += down;
    this.moved = true;
    this.place();
  }

  place() {
    const { x, y, scale } = this.view;
    if (this.svg) this.svg.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  pointIn(event) {
    const room = this.stage.getBoundingClientRect();
    return [event.clientX - room.x, event.clientY - room.y];
  }

  followPointer() {
    let last = null;
    this.stage.addEventListener("pointerdown", (event) => {
      this.dragged = false;
      last = event.button === 0 ? this.pointIn(event) : null;
    });
    this.stage.addEventListener("pointermove", (event) => {
      const [x, y] = this.pointIn(event);
      const { clientWidth, clientHeight } = this.stage;
      const left = Math.min(x + 14, clientWidth - this.tip.offsetWidth - 4);
      const fitsBelow = y + 22 + this.tip.offsetHeight < clientHeight;
      this.tip.style.left = `${Math.max(left, 0)}px`;
      this.tip.style.top = `${fitsBelow ? y + 18 : Math.max(y - 10 - this.tip.offsetHeight, 0)}px`;
      if (!last || !event.buttons) return;
      if (!this.dragged && Math.hypot(x - last[0], y - last[1]) < DRAG_PIXELS) return;
      this.dragged = true;
      this.stage.setPointerCapture(event.pointerId);
      this.pan(x - last[0], y - last[1]);
      last = [x, y];
    });
    this.stage.addEventListener("pointerup", () => (last = null));
  }

  press(event) {
    const action = {
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      0: () => this.fit(),
      ArrowLeft: () => this.pan(60, 0),
      ArrowRight: () => this.pan(-60, 0),
      ArrowUp: () => this.pan(0, 60),
      ArrowDown: () => this.pan(0, -60),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  buttons() {
    const row = element("div", "ie-zoom");
    for (const [text, title, action] of [
      ["+", "Zoom in", () => this.zoom(ZOOM_STEP)],
      ["−", "Zoom out", () => this.zoom(1 / ZOOM_STEP)],
      ["Fit", "Show the whole graph", () => this.fit()],
    ]) {
      row.append(Object.assign(element("button", "", text), { title, onclick: action }));
    }
    return row;
  }
}
