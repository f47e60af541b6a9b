// One typed line. Python hears of it only when it is entered.

function render({ model, el }) {
  const [input, list, button] = ["input", "datalist", "button"].map((tag) => document.createElement(tag));
  list.id = `ie-${Math.random().toString(36).slice(2)}`;
  Object.assign(input, { type: "text", spellcheck: false, placeholder: model.get("placeholder") });
  input.setAttribute("list", list.id);
  input.setAttribute("aria-label", model.get("label"));
  button.textContent = model.get("button");
  el.append(input, list, ...(button.textContent ? [button] : []));

  function send() {
    model.send({ text: input.value });
    if (model.get("empties")) input.value = "";
  }
  const showValue = () => (input.value = model.get("value") ?? "");
  const suggest = () => list.replaceChildren(...model.get("suggestions").map(([text, note]) => new Option(note, text)));

  let known = model.get("handed_back").length;
  model.on("change:handed_back", () => {
    // Whatever has been typed since then stays too.
    const lines = model.get("handed_back").slice(known);
    known += lines.length;
    input.value = [...lines, input.value].join(" ").trim();
  });
  model.on("change:value", showValue);
  model.on("change:suggestions", suggest);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.repeat || event.isComposing) return;
    event.stopPropagation();
    send();
  });
  input.addEventListener("blur", () => (model.get("value") ?? input.value) !== input.value && send());
  button.addEventListener("click", send);
  showValue();
  suggest();
}

export default { render };
