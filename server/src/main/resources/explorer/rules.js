// The contracts that were worked out, the grammar's rules, and what the run cost.

const PAGE = 10;
const SMALL = { zoom: 0.75 };
const RESULTS_SHOWN = 6;

/** Shows a long list a page at a time. */
function showPaged(parent, items, show) {
  const list = add(parent, "div");
  let shown = 0;
  const more = button(parent, "", showMore);
  function showMore() {
    items.slice(shown, (shown += PAGE)).forEach((item) => show(add(list, "article"), item));
    more.text(`Show more of ${items.length}`).property("hidden", shown >= items.length);
  }
  showMore();
}

function showContracts(parent, run, space, goToState) {
  const contracts = space.procedures.slice(1);
  const words = "Each function that is called is analysed once for each heap that it is given.";
  add(parent, "p", "quiet", contracts.length > 0 ? words : "No call was followed.");
  showPaged(parent, contracts, (card, { function: code, readsOnly, starts, finals }) => {
    add(card, "h3", "", run.functions[code].name);
    const row = add(card, "div", "pair");
    const picture = (title, id) => {
      const cell = add(row, "div");
      button(cell, title, () => goToState(id), `Show state ${id}`);
      showHeap(cell, heapOf(space, id), run.rules, SMALL);
    };
    picture("Given", starts[0]);
    if (finals.length === 0) {
      add(row, "p", "", "it does not end");
    } else if (readsOnly) {
      add(row, "p", "", "it leaves the heap as it is");
    } else {
      finals.slice(0, RESULTS_SHOWN).forEach((id, at) => picture(at ? "or" : "it leaves", id));
      if (finals.length > RESULTS_SHOWN) {
        add(row, "p", "", `or one of ${count(finals.length - RESULTS_SHOWN, "other heap")}`);
      }
    }
  });
}

function showGrammar(parent, run) {
  const words =
    "A dashed box stands for a part of the heap of any size. Each rule is one way that the " +
    "part may look: the analysis opens it when the code reads a field inside, and closes it again.";
  add(parent, "p", "quiet", run.rules.length > 0 ? words : "There are no rules.");
  showPaged(parent, run.rules, (card, { nonterminal, index, ends, heap }) => {
    add(card, "h3", "", nonterminal + (index ? ` of height ${index}` : ""));
    const nodes = heap.nodes.filter(({ id }) => ends.includes(id));
    const closed = {
      variables: heap.variables,
      nodes: nodes.map((node) => ({ ...node, fields: {} })),
      edges: [{ label: nonterminal, index, ends }],
    };
    const row = add(card, "div", "pair");
    showHeap(add(row, "div"), closed, run.rules, SMALL);
    add(row, "p", "", "may be");
    showHeap(add(row, "div"), heap, run.rules, SMALL);
  });
}

function showFigures(parent, run, space) {
  const table = add(parent, "table");
  const { states, transitions, finalStates, contracts } = space.sizes;
  const rows = [
    ["states", states],
    ["transitions", transitions],
    ["final states", finalStates],
    ["contracts", contracts],
    ...Object.entries(run.milliseconds).map(([phase, time]) => [`${phase}, in ms`, time]),
  ];
  for (const [name, figure] of rows) {
    const row = add(table, "tr");
    add(row, "th", "", name);
    add(row, "td", "", figure.toLocaleString("en"));
  }
}
