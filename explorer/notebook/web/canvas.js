// The graph viewer as a widget. Clicks go to Python, which says what is chosen.

function render({ model, el }) {
  const [stage, legend] = [element("div", ""), element("div", "")];
  el.append(stage, legend);
  const report = (action) => (at) => {
    model.send({ action, at, version: model.get("picture").version });
  };
  const viewer = new GraphViewer(stage, {
    onArrow: report("arrow"),
    onBox: report("box"),
    onOpen: report("open"),
  });

  function choose() {
    const { arrows = [], boxes = [] } = model.get("chosen");
    viewer.select(arrows, boxes);
  }

  function show() {
    const picture = model.get("picture");
    legend.innerHTML = picture.legend ?? "";
    const parsed = picture.svg && new DOMParser().parseFromString(picture.svg, "image/svg+xml");
    viewer.show(parsed && document.adoptNode(parsed.documentElement), picture, picture.keepView);
    choose();
  }

  model.on("change:picture", show);
  model.on("change:chosen", choose);
  show();
  return () => viewer.close();
}

export default { render };
