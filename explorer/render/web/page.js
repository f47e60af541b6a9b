// The exported page. The explanations are in it already, as templates.

const scene = JSON.parse(document.getElementById("scene").textContent);
const stage = document.getElementById("stage");
const details = document.getElementById("details");
const search = document.getElementById("search");
const templates = document.querySelectorAll("template");

function explain(at) {
  const { panels: numbers, more, tip } = scene.arrows[at];
  const panels = numbers.map((number) => templates[number].content.cloneNode(true));
  const notes = panels.length ? [] : [...tip, "No site of the build stands for this arrow."];
  if (more) notes.push(`This arrow stands for ${more} more; the command "why" explains them.`);
  details.replaceChildren(...panels, ...notes.map((text) => element("p", "ie-notes", text)));
  details.scrollTop = 0;
  viewer.select([at]);
}

function describe(at) {
  const [name, ...rest] = scene.boxes[at].tip;
  details.replaceChildren(element("h2", "", name), ...rest.map((t) => element("p", "ie-notes", t)));
  for (const [title, end] of [["Called from", "head"], ["Calls", "tail"]]) {
    const rows = scene.arrows.flatMap((arrow, n) => {
      const row = element("button", "call", arrow.tip.join("   "));
      return arrow[end] === at ? [Object.assign(row, { onclick: () => explain(n) })] : [];
    });
    if (rows.length) details.append(element("h3", "", title), ...rows);
  }
  viewer.select([], [at]);
}

const viewer = new GraphViewer(stage, { onArrow: explain, onBox: describe, ownsWheel: true });
viewer.show(stage.querySelector("svg"), scene);
if (scene.first !== null) explain(scene.first);

let skipped = 0;
function find(skip) {
  const count = viewer.find(search.value, (skipped = skip));
  document.getElementById("found").textContent = search.value.trim() && `${count} found`;
}
search.addEventListener("input", () => find(0));
search.addEventListener("keydown", (event) => event.key === "Enter" && find(skipped + 1));
