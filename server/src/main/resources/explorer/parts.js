// What the views share. The files of this folder are joined into one module.
// Text from the analysed program goes in through text() alone, so it is never read as markup.

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const add = (parent, tag, classes = "", text = null) =>
  parent
    .append(tag)
    .attr("class", classes || null)
    .text(text);

const button = (parent, text, action, title = null) =>
  add(parent, "button", "", text).attr("type", "button").attr("title", title).on("click", action);

const cleared = (parent) => parent.call((it) => it.selectChildren().remove());

function chooser(parent, label, names, chosen, choose) {
  const select = add(parent, "select").attr("aria-label", label);
  names.forEach((name) => add(select, "option", "", name));
  select.property("selectedIndex", chosen);
  select.on("change", () => choose(select.property("selectedIndex")));
}

function addArrowHeads(parent) {
  const defs = add(parent, "svg", "definitions").append("defs");
  for (const kind of ["plain", "changed", "wrong"]) {
    const marker = defs.append("marker").attr("id", `head-${kind}`).attr("orient", "auto");
    marker.attr("markerUnits", "userSpaceOnUse").attr("refX", 9).attr("refY", 5);
    marker.attr("markerWidth", 10).attr("markerHeight", 10);
    add(marker, "path", kind).attr("d", "M0,0 L10,5 L0,10 z");
  }
}

/** Gives each id a depth and a place across, as a tidy tree of each id's first parent. */
function tidy(ids, parentOf) {
  const children = d3.group(ids, (id) => parentOf.get(id) ?? null);
  const root = d3.hierarchy({ id: null }, ({ id }) => children.get(id)?.map((it) => ({ id: it })));
  d3
    .tree()
    .nodeSize([1, 1])
    .separation(() => 1)(root);
  const placed = root.descendants().slice(1);
  const least = d3.min(placed, (it) => it.x);
  return new Map(placed.map((it) => [it.data.id, { depth: it.depth - 1, across: it.x - least }]));
}

function showSource(parent, code, line, kind, pick = null) {
  add(parent, "h3", "", `${code.name} in ${code.file.split(/[\\/]/).pop()}`).attr(
    "title",
    code.file,
  );
  const list = add(parent, "ol", "source").attr("start", code.firstLine);
  const lines = code.lines.map((text) => text.replaceAll("\t", "  "));
  const indent = d3.min(lines, (text) => (text.trim() ? text.search(/\S/) : undefined));
  lines.forEach((text, offset) => {
    const number = code.firstLine + offset;
    const item = add(list, "li", number === line ? kind : "", text.slice(indent) || " ");
    item.attr("aria-current", number === line ? "step" : null);
    item.classed("pickable", pick !== null).on("click", pick && (() => pick(number)));
  });
  const current = list.select("[aria-current]").node();
  list.node().scrollTop = current ? current.offsetTop - list.node().clientHeight / 2 : 0;
}

function heapOf({ states, parts }, id) {
  const { variables, nodes, edges, marked } = states[id];
  return {
    variables: parts.variables[variables],
    nodes: nodes.map((it) => parts.nodes[it]),
    edges: edges.map((it) => parts.edges[it]),
    marked,
  };
}

function showAtoms(parent, atoms) {
  const list = add(parent, "ul", "atoms");
  for (const [atom, truth] of Object.entries(atoms)) {
    const item = add(list, "li");
    add(item, "code", "", atom);
    add(item, "span", "", truth === null ? " may be either" : ` is ${truth}`);
  }
}
