// Steps through a counterexample beside its source. It opens at the end, where the fault shows.

function showCounterexample(parent, run, story) {
  const { steps, confirmed } = story;
  const last = steps.length - 1;
  const banner = add(parent, "p", confirmed ? "banner" : "banner doubtful");
  add(banner, "strong", "", `${story.message[0].toUpperCase()}${story.message.slice(1)}. `);
  const evidence = confirmed
    ? "This really happens, with the input shown below."
    : "This may be spurious: no concrete heap that was tried does it. " +
      "A dashed box stands for a part of any size.";
  add(banner, "span", "", evidence);

  const controls = add(parent, "div", "controls");
  const columns = add(parent, "div", "columns");
  const [source, pictures] = [add(columns, "section"), add(columns, "section")];
  const now = add(pictures, "div", "now");
  const heaps = steps.map((step) => step.heap);
  const layout = confirmed ? layOut(heaps, run.rules) : undefined;
  const input = add(pictures, "div", "input");
  add(input, "h3", "", "The input");
  showHeap(input, heaps[0], run.rules);
  add(input, "p", "quiet", story.inputs.join(", "));

  let at = last;
  const first = button(controls, "⇤ Start", () => go(0), "Home");
  const back = button(controls, "← Back", () => go(at - 1), "Left arrow");
  const next = button(controls, "Next →", () => go(at + 1), "Right arrow");
  const end = button(controls, "End ⇥", () => go(last), "End");
  const slider = add(controls, "input").attr("type", "range").attr("max", last);
  slider.attr("aria-label", "Step").on("input", () => go(slider.property("valueAsNumber")));
  const position = add(controls, "span", "position");
  d3.select(window).on("keydown.steps", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to !== undefined && !event.target.matches("input, select")) {
      event.preventDefault();
      go(to);
    }
  });

  function go(to) {
    at = Math.max(0, Math.min(last, to));
    const step = steps[at];
    [first, back].forEach((it) => it.attr("aria-disabled", at === 0));
    [next, end].forEach((it) => it.attr("aria-disabled", at === last));
    slider.property("value", at);
    const repeats = step.repeats ? ", in the part that repeats for ever" : "";
    position.text(`Step ${at} of ${last}${repeats}`);
    const kind = at === last ? "wrong" : "current";
    showSource(cleared(source), run.functions[step.function], step.line, kind);
    const caption = step.text ? `Line ${step.line}: ${step.text}` : `At line ${step.line}`;
    add(cleared(now), "h3", "caption", at === 0 ? "At the start" : caption).attr("role", "status");
    showHeap(now, step.heap, run.rules, {
      layout,
      before: confirmed ? heaps[at - 1] : undefined,
      culprits: at === last ? story.culprits : [],
      complaint: at === last ? story.message : "",
    });
    showAtoms(now, step.atoms);
  }
  go(last);
}
