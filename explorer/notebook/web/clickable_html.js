// Shows HTML that Python made, with all text escaped, and reports clicks on its marked parts.

const STEPS = { ArrowDown: "1", ArrowUp: "-1" };

const TARGET = '.ie-selected, [data-action="apply"]';

function isInSight(scroller, row) {
  const [room, part] = [scroller, row].map((node) => node.getBoundingClientRect());
  const titles = scroller.querySelector("th")?.offsetHeight ?? 0;
  return part.top >= room.top + titles - 1 && part.bottom <= room.bottom + 1;
}

function bringIntoView(scroller, row) {
  if (isInSight(scroller, row)) return;
  const [room, part] = [scroller, row].map((node) => node.getBoundingClientRect());
  scroller.scrollTop += part.top - room.top - Math.max(room.height - part.height, 0) / 3;
}

// A scrolling area says which `list` it is, and which `page` of it. Each page keeps its offset, and
// a new list starts at its top. The selection is brought into view when `follow` changes, and is
// kept there if it was in sight.
function render({ model, el }) {
  const offsets = new Map();
  let [list, page, followed, isPlaced, wasInSight] = [null, null, "0", false, false];

  // A tab that is hidden has no size, and cannot be scrolled until it is shown.
  function shownScroller() {
    const scroller = el.querySelector(".ie-scroll");
    return scroller?.offsetHeight ? scroller : null;
  }

  function remember() {
    const scroller = isPlaced && shownScroller();
    if (!scroller) return;
    const row = scroller.querySelector(".ie-selected");
    offsets.set(page, scroller.scrollTop);
    wasInSight = Boolean(row) && isInSight(scroller, row);
  }

  function place() {
    const scroller = shownScroller();
    if (scroller) {
      const { dataset } = scroller;
      if (dataset.list !== list) offsets.clear();
      const stays = wasInSight && dataset.list === list && dataset.page === page;
      if (!isPlaced) scroller.scrollTop = offsets.get(dataset.page) ?? 0;
      const row = scroller.querySelector(TARGET);
      if (row && (stays || dataset.follow !== followed)) bringIntoView(scroller, row);
      ({ list, page, follow: followed } = dataset);
    }
    isPlaced = Boolean(scroller);
    remember();
  }

  function show() {
    const hadFocus = el.contains(document.activeElement);
    remember();
    el.innerHTML = model.get("html");
    isPlaced = false;
    if (hadFocus) el.focus({ preventScroll: true });
    place();
  }

  el.tabIndex = -1;
  // Progress can replace a button between the press and the release, which loses the click.
  el.addEventListener("pointerdown", (event) => event.button === 0 && act(event));
  el.addEventListener("click", (event) => event.detail === 0 && act(event));
  function act(event) {
    const target = event.target.closest("[data-action]");
    if (target && !target.disabled) model.send({ ...target.dataset });
  }
  el.addEventListener("keydown", (event) => {
    if (!el.querySelector('[data-action="pick"]')) return;
    const fold = el.querySelector(".ie-selected .ie-fold");
    if (event.key in STEPS) model.send({ action: "step", value: STEPS[event.key] });
    else if (fold && ["ArrowLeft", "ArrowRight"].includes(event.key)) model.send({ ...fold.dataset });
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  el.addEventListener("scroll", remember, true);
  const resizes = new ResizeObserver(place);
  resizes.observe(el);
  model.on("change:html", show);
  show();
  return () => resizes.disconnect();
}

export default { render };
