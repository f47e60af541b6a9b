// The exported page. The explanations are in it already, as templates.

const scene = JSON.parse(document.getElementById("scene").textContent);
const stage = document.getElementById("stage");
const details = document.getElementById("details");
const search = document.getElementById("search");
const ranked = document.getElementById("ranked");
const rows = [...ranked.querySelectorAll(".site")];
const templates = document.querySelectorAll("template");

function mark(sites) {
  for (const row of rows) row.classList.toggle("chosen", sites.includes(row.dataset.site));
  ranked.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

function show(panels, notes) {
  const parts = panels.map((number) => templates[number].content.cloneNode(true));
  details.replaceChildren(...parts, ...notes.map((text) => element("p", "ie-notes", text)));
  details.scrollTop = 0;
}

function explain(at) {
  const { panels, sites, more, tip } = scene.arrows[at];
  const notes = panels.length ? [] : [...tip, "No site of the build stands for this arrow."];
  if (more) notes.push(`This arrow stands for ${more} more, which this page does not explain here.`);
  show(panels, notes);
  mark(sites);
  viewer.select([at]);
}

function choose(row) {
  const arrows = JSON.parse(row.dataset.arrows);
  show([row.dataset.panel], arrows.length ? [] : ["This call is not in the graph."]);
  mark([row.dataset.site]);
  viewer.select(arrows);
  viewer.approach(arrows[0]);
}

function describe(at) {
  const { tip: [name, ...rest], instances } = scene.boxes[at];
  show([], rest);
  details.prepend(element("h2", "", name));
  // The product made this markup, with every name escaped.
  details.insertAdjacentHTML("beforeend", instances);
  const ends = instances ? [["Calls from any of them", "tail"]] : [["Called from", "head"], ["Calls", "tail"]];
  for (const [title, end] of ends) {
    const calls = scene.arrows.flatMap((arrow, n) => {
      const row = element("button", "call", arrow.tip.join("   "));
      return arrow[end] === at ? [Object.assign(row, { onclick: () => explain(n) })] : [];
    });
    if (calls.length) details.append(element("h3", "", title), ...calls);
  }
  mark([]);
  viewer.select([], [at]);
}

document.addEventListener("click", (event) => {
  const row = event.target.closest("[data-panel]");
  if (row) choose(row);
});
ranked.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const listed = rows.filter((row) => !row.hidden);
  const next = step && listed[listed.indexOf(document.activeElement) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  choose(next);
});

const viewer = new GraphViewer(stage, { onArrow: explain, onBox: describe, ownsWheel: true });
viewer.show(stage.querySelector("svg"), scene);
if (rows.length) choose(rows[0]);

let skipped = 0;
function find(skip) {
  const count = viewer.find(search.value, (skipped = skip));
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  document.getElementById("found").textContent = wanted && `${count} found in the graph`;
}
search.addEventListener("input", () => find(0));
search.addEventListener("keydown", (event) => event.key === "Enter" && find(skipped + 1));
