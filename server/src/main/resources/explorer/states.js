// The graph of states. A large one is shown only around the chosen state.

const WHOLE_UP_TO = 150;
const NEIGHBOURS = 40;
const STATE = { width: 104, height: 26, across: 124, down: 48 };
const EXITS = {
  return: "returned",
  throw: "threw",
  crash: "crashed",
  pass_on: "threw",
  stop: "stopped",
};

function predecessorsOf(space) {
  if (!space.predecessors) {
    space.predecessors = space.states.map(() => []);
    space.states.forEach(({ next }, id) => next.forEach((to) => space.predecessors[to].push(id)));
  }
  return space.predecessors;
}

/** The states to draw, and whether they are all of the procedure's. */
function neighbourhood(space, chosen) {
  const reach = (roots, most, around) => {
    const found = new Set(roots.slice(0, most + 1));
    for (const id of found) {
      around(id).forEach((other) => found.size <= most && found.add(other));
    }
    return found;
  };
  const { starts } = space.procedures[space.states[chosen].procedure];
  const whole = reach(starts, WHOLE_UP_TO, (id) => space.states[id].next);
  if (whole.size <= WHOLE_UP_TO) {
    return [whole, true];
  }
  const around = (id) => [...space.states[id].next, ...predecessorsOf(space)[id]];
  return [reach([chosen], NEIGHBOURS, around), false];
}

function drawStates(parent, space, shown, chosen, go) {
  const ids = d3.sort(shown);
  const parentOf = new Map(
    ids.map((id) => [id, predecessorsOf(space)[id].find((it) => it < id && shown.has(it))]),
  );
  const places = new Map();
  for (const [id, { depth, across }] of tidy(ids, parentOf)) {
    places.set(id, [STATE.across * (across + 0.5), STATE.down * (depth + 0.5)]);
  }
  const pane = add(parent, "div", "graph");
  const svg = pane.append("svg");
  svg.attr("width", d3.max(places.values(), ([x]) => x) + STATE.across);
  svg.attr("height", d3.max(places.values(), ([, y]) => y) + STATE.down);
  for (const [id, [x, y]] of places) {
    for (const to of space.states[id].next.filter((it) => shown.has(it))) {
      const [toX, toY] = places.get(to);
      const [side, toSide, half] = [x + STATE.width / 2, toX + STATE.width / 2, STATE.height / 2];
      const path =
        toY > y
          ? d3.linkVertical()({ source: [x, y + half], target: [toX, toY - half] })
          : `M${side},${y} C${side + 36},${y} ${toSide + 36},${toY - 6} ${toSide},${toY - 6}`;
      const kind = id === chosen || to === chosen ? "changed" : "plain";
      const link = add(svg, "path", `arrow ${kind}`).classed("faded", kind === "plain");
      link.attr("d", path).attr("marker-end", `url(#head-${kind})`);
    }
  }
  for (const [id, [x, y]] of places) {
    const { line, exit, gap, next } = space.states[id];
    const group = add(svg, "g", "state").attr("transform", `translate(${x},${y})`);
    group.classed("chosen", id === chosen).classed("final", exit !== undefined);
    group.classed("wrong", gap !== undefined || exit === "crash");
    group.attr("role", "button").attr("tabindex", 0).attr("data-state", id);
    group.on("click", () => go(id)).on("keydown", ({ key }) => key === "Enter" && go(id));
    const box = group.append("rect").attr("width", STATE.width).attr("height", STATE.height);
    box.attr("x", -STATE.width / 2).attr("y", -STATE.height / 2);
    const more = next.some((it) => !shown.has(it)) ? " …" : "";
    add(group, "text", "", (exit ? EXITS[exit] : `line ${line}`) + more).attr("y", 4);
    add(group, "title", "", `State ${id}`);
  }
  const [x, y] = places.get(chosen);
  pane.node().scrollTo(x - pane.node().clientWidth / 2, y - pane.node().clientHeight / 2);
}

function showStates(parent, run, space, start = 0) {
  if (space.states.length === 0) {
    add(parent, "p", "quiet", "There is no start heap, so there are no states.");
    return;
  }
  let chosen = start;
  const controls = add(parent, "div", "controls");
  const number = add(add(controls, "label", "", "State "), "input").attr("type", "number");
  number.attr("min", 0).attr("max", space.states.length - 1);
  number.on("change", () => go(number.property("valueAsNumber")));
  const find = (fits) => {
    const size = space.states.length;
    const step = d3.range(1, size + 1).find((it) => fits((chosen + it) % size));
    go((chosen + (step ?? 0)) % size);
  };
  const { starts, finals } = space.procedures[0];
  const among = (ids) => () => go(ids.find((id) => id > chosen) ?? ids[0]);
  button(controls, `Start states (${starts.length})`, among(starts), "Go to the next one");
  button(controls, `Final states (${finals.length})`, among(finals), "Go to the next one");
  const scope = add(controls, "span", "position");
  const columns = add(parent, "div", "columns");
  const [graph, details] = [add(columns, "section"), add(columns, "section")];

  function go(id) {
    chosen = space.states[id] ? id : chosen;
    const state = space.states[chosen];
    const functionOf = (it) => space.procedures[it.procedure].function;
    const [shown, whole] = neighbourhood(space, chosen);
    number.property("value", chosen);
    const all = count(space.states.length, "state");
    scope.text(`${whole ? "This call's" : "The nearest"} ${shown.size} of ${all}`);
    drawStates(cleared(graph), space, shown, chosen, go);
    const when = state.exit ? `it has ${EXITS[state.exit]}` : `before line ${state.line}`;
    add(cleared(details), "h3", "caption", `State ${chosen}: ${when}`);
    if (state.gap) {
      add(details, "p", "banner doubtful", `The analysis stops here: ${state.gap}.`);
    }
    showHeap(details, heapOf(space, chosen), run.rules);
    showAtoms(details, space.parts.atoms[state.atoms]);
    for (const callee of (state.calls ?? []).map((it) => space.procedures[it])) {
      button(details, `Go into ${run.functions[callee.function].name}`, () => go(callee.starts[0]));
    }
    showSource(details, run.functions[functionOf(state)], state.line, "current", (line) =>
      find(
        (it) =>
          space.states[it].line === line && functionOf(space.states[it]) === functionOf(state),
      ),
    );
    add(details, "p", "quiet", "Click a line to go to its next state.");
  }
  go(chosen);
}
