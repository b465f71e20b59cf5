
// The sheet component's transport in a notebook: letters go to the kernel as a widget's messages.

const POLICY = { hints: true, instant: true, finishes: true, counts: false };
const PATIENCE = 4000;
const WAITING = "Waiting for the kernel. If it has been restarted, run this cell again.";

function render({ model, el }) {
  // In a shadow root, the notebook's styles and the sheet's ids leave each other alone.
  const host = el.appendChild(element("div"));
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = model.get("_frame");
  const { title, story, credit, trouble, sheet: frame } = partsOf(root);
  // To a notebook, typed letters and digits are commands.
  host.dataset.lmSuppressShortcuts = "true";
  host.addEventListener("keydown", (event) => event.stopPropagation());

  let letters = [];
  let timer;
  const own = Math.random().toString(36);
  let sent = 0;

  function post(contents) {
    const letter = { ...contents, request: `${own} ${sent++}`, layout: view.sheet?.layout ?? "" };
    letters.push(letter);
    model.send(letter);
    timer ??= setTimeout(() => write(trouble, WAITING), PATIENCE);
    view.paint();
    return letter;
  }

  function receive({ request, after, whole, warning = "" }) {
    const letter = letters.find((each) => each.request === request);
    letters = letters.filter((each) => each !== letter);
    timer = clearTimeout(timer);
    write(trouble, warning);
    // A reply to another view of this cell brings this one up to date too.
    if (after) view.delivered(letter ?? { action: "draft" }, after);
    if (whole) {
      frame.hidden = false;
      write(title, whole.title);
      write(story, whole.story);
      write(credit, whole.credit);
      view.show(whole, POLICY);
      for (const still of findAll(`.${model.get("_still")}`)) still.hidden = true;
    }
    view.paint();
  }

  const pending = (sheet) => letters.filter((letter) => letter.sheet === sheet);
  const view = new SheetView(frame, { post, pending });
  frame.hidden = true;
  model.on("msg:custom", receive);
  post({ action: "look" });
  return () => model.off("msg:custom", receive);
}

export default { render };
