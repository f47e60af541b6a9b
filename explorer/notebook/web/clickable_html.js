// Shows HTML that Python made, with all text escaped, and reports clicks on its marked parts.

const STEPS = { ArrowDown: "1", ArrowUp: "-1" };

function bringIntoView(scroller, row) {
  const [room, part] = [scroller, row].map((node) => node.getBoundingClientRect());
  if (part.top < room.top + part.height || part.bottom > room.bottom) {
    scroller.scrollTop += part.top - room.top - room.height / 3;
  }
}

function render({ model, el }) {
  let selected = null;

  // Only a new selection, or the first fix, moves the view; otherwise the reader keeps their place.
  function follow() {
    const row = el.querySelector('.ie-scroll :is(.ie-selected, [data-action="apply"])');
    if (row && !row.offsetHeight) return;
    if (row && row.textContent !== selected) bringIntoView(row.closest(".ie-scroll"), row);
    selected = row?.textContent;
  }

  function show() {
    const old = el.querySelector(".ie-scroll");
    const [top, left, key] = [old?.scrollTop, old?.scrollLeft, old?.dataset.key];
    const hadFocus = el.contains(document.activeElement);
    el.innerHTML = model.get("html");
    const scroller = el.querySelector(".ie-scroll");
    if (old && scroller && scroller.dataset.key === key) scroller.scrollTo(left, top);
    else selected = null;
    if (hadFocus) el.focus({ preventScroll: true });
    follow();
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
  // A tab that is hidden has no size, and cannot be scrolled until it is shown.
  const resizes = new ResizeObserver(follow);
  resizes.observe(el);
  model.on("change:html", show);
  show();
  return () => resizes.disconnect();
}

export default { render };
