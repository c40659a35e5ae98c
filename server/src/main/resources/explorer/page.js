// The frame: which function, which property, which view.

function unpack(script) {
  const bytes = Uint8Array.from(atob(script.textContent), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

const runs = await Promise.all([...document.querySelectorAll("script[type$='gzip']")].map(unpack));
const body = d3.select(document.body);
const hasFailed = (property) => property.counterexamples.length > 0;

function showRun(main, run) {
  document.title = `Heaps of ${run.functions[0].name}`;
  const list = add(cleared(main), "div", "properties");
  const below = add(main, "div");
  const rows = run.properties.map((property) => {
    const row = button(list, null, () => choose(property));
    const doubtful = hasFailed(property) && !property.confirmed;
    const verdict = doubtful ? "perhaps violated" : property.verdict;
    add(row, "span", `verdict ${doubtful ? "unknown" : verdict}`, verdict);
    add(row, "code", "", property.formula);
    return row;
  });
  function choose(property) {
    rows.forEach((row, at) => row.attr("aria-pressed", run.properties[at] === property));
    showProperty(cleared(below), run, property);
  }
  choose(run.properties.find(hasFailed) ?? run.properties[0]);
}

function showProperty(parent, run, property) {
  const { reason, assumptions, counterexamples } = property;
  d3.select(window).on("keydown.steps", null);
  if (reason) {
    add(parent, "p", "banner doubtful", `${reason[0].toUpperCase()}${reason.slice(1)}.`);
  }
  if (assumptions.length > 0) {
    add(parent, "p", "quiet", `Assuming: ${assumptions.join("; ")}.`);
  }
  const space = run.spaces[property.space];
  if (!space) {
    return;
  }
  const tabs = add(parent, "nav").attr("role", "tablist");
  const view = add(parent, "div").attr("role", "tabpanel");
  const views = new Map([
    ...counterexamples.map((story, at) => [
      counterexamples.length > 1 ? `Counterexample ${at + 1}` : "Counterexample",
      () => showCounterexample(view, run, story),
    ]),
    ["States", (state) => showStates(view, run, space, state)],
    ["Contracts", () => showContracts(view, run, space, (state) => open("States", state))],
    ["Grammar", () => showGrammar(view, run)],
    ["Figures", () => showFigures(view, run, space)],
  ]);
  const names = [...views.keys()];
  const buttons = names.map((name) => button(tabs, name, () => open(name)).attr("role", "tab"));
  function open(name, state = undefined) {
    buttons.forEach((tab, at) => tab.attr("aria-selected", names[at] === name));
    d3.select(window).on("keydown.steps", null);
    cleared(view);
    views.get(name)(state);
  }
  open(names[0]);
}

function switchTheme() {
  const scheme = getComputedStyle(document.body).colorScheme;
  const isDark =
    scheme === "dark" || (scheme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
  body.style("color-scheme", isDark ? "light" : "dark");
}

addArrowHeads(body);
const header = add(body, "header");
const main = add(body, "main");
if (runs.length === 0) {
  add(main, "p", "quiet", "No heap property was checked.");
} else {
  const names = runs.map((run) => run.functions[0].name);
  const failing = runs.map((run) => run.properties.some(hasFailed));
  const first = Math.max(0, failing.indexOf(true));
  add(header, "h1", "", runs.length > 1 ? "Heaps of" : `Heaps of ${names[0]}`);
  if (runs.length > 1) {
    const entries = names.map((name, at) => (failing[at] ? `${name} (violated)` : name));
    chooser(header, "Function", entries, first, (at) => showRun(main, runs[at]));
  }
  button(header, "Light or dark", switchTheme);
  showRun(main, runs[first]);
}
