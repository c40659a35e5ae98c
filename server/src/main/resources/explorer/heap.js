// Draws a heap as boxes and arrows. An edge of the hypergraph is a dashed box for "more of these".

const ROW = 22;
const CHARACTER = 7.9;
const GAP = 62;
const SMALLEST_SCALE = 0.6;
const TALLEST = 520;
const AS_PASSED = " (as passed)";
const BACKWARD = /prev|pred|parent|before|back/i;

/** What the predefined nonterminals stand for, and what their ends are called. */
const FOLDS = {
  RefSLList: ["any number of cells", ["", "then"]],
  RefDLList: ["any number of cells", ["before", "", "", "after"]],
  RefBT: ["any subtrees", []],
  RefTP: ["any part of a tree", ["", "down to"]],
  RefSubtree: ["any subtrees", []],
  RefPBT: ["the rest of the tree", []],
  RefContext: ["any part of a tree", []],
};

const targetOf = (value) => /^&?(#\d+|@[\d.]*\d)/.exec(value)?.[1];

/** Boxes for a heap's nodes and edges. A row has a name, and a text or the box that it points to. */
function boxesOf(heap, rules) {
  const boxes = new Map();
  const row = (name, value) =>
    targetOf(value) ? { name, to: targetOf(value) } : { name, text: value };
  for (const { id, type, fields } of heap.nodes) {
    const rows = Object.entries(fields).map(([name, value]) => row(name, value));
    boxes.set(id, { id, title: id.startsWith("#") ? `${id} ${type}` : type, rows, labels: [] });
  }
  heap.edges.forEach(({ label, index, ends }, position) => {
    const id = `fold ${position}`;
    const { owns = [], family = "" } = rules.find((it) => it.nonterminal === label) ?? {};
    const known = family ? FOLDS[label.replace(/\d+$/, "")] : undefined;
    const title = known?.[0] ?? (index ? `${label} of height ${index}` : `any ${label}`);
    const box = { id, title, rows: [], labels: [], fold: label };
    ends.forEach((end, at) => {
      const name = known ? known[1][at] : `end ${at + 1}`;
      if (at === owns[0] && boxes.has(end)) {
        boxes.get(end).rows.push({ name: "…", to: id });
      } else if (owns.includes(at)) {
        box.rows.push(row(name || "up to", end));
      } else if (name && (known || targetOf(end))) {
        box.rows.push(row(name, end));
      }
    });
    boxes.set(id, box);
  });
  for (const [name, value] of Object.entries(heap.variables)) {
    if (name.endsWith(AS_PASSED) && heap.variables[name.replace(AS_PASSED, "")] === value) {
      continue;
    }
    const field = value.slice((targetOf(value)?.length ?? 0) + 2);
    const text = value.startsWith("&") ? `${name} = &.${field}` : name;
    boxes.get(targetOf(value))?.labels.push({ name, text });
  }
  return boxes;
}

/** Gives each box that has no place yet a parent, so that links run from left to right. */
function span(boxes, parentOf) {
  const links = [...boxes.values()].flatMap(({ id, rows }) =>
    rows
      .filter(({ to }) => boxes.has(to) && to !== id)
      .map(({ name, to }) => (BACKWARD.test(name) ? [to, id] : [id, to])),
  );
  const pointedAt = new Set(links.map(([, to]) => to));
  const rank = (id) => (parentOf.has(id) ? 0 : !pointedAt.has(id) ? 1 : boxes.get(id).fold ? 3 : 2);
  for (const root of d3.sort(boxes.keys(), rank, (id) => Number(id.slice(1)) || 0)) {
    parentOf.set(root, parentOf.get(root) ?? null);
    for (const queue = [root]; queue.length > 0; queue.shift()) {
      for (const [from, to] of links) {
        if (from === queue[0] && !parentOf.has(to)) {
          parentOf.set(to, from);
          queue.push(to);
        }
      }
    }
  }
}

/** One layout for several heaps, so that an object keeps its place from step to step. */
function layOut(heaps, rules) {
  const all = heaps.map((heap) => boxesOf(heap, rules));
  const parentOf = new Map();
  all.forEach((boxes) => span(boxes, parentOf));
  const every = all.flatMap((boxes) => [...boxes.values()]);
  const texts = (box) => [
    box.title,
    ...box.labels.map(({ text }) => text),
    ...box.rows.map(({ name, text }) => `${name}  ${text ?? "  "}`),
  ];
  const width = 16 + CHARACTER * (d3.max(every.flatMap(texts), (text) => text.length) ?? 0);
  const above = 16 + ROW * (d3.max(every, (box) => box.labels.length) ?? 0);
  const height = above + ROW * (1 + (d3.max(every, (box) => box.rows.length) ?? 0)) + 34;
  const places = new Map();
  for (const [id, { depth, across }] of tidy([...parentOf.keys()], parentOf)) {
    places.set(id, { x: 34 + depth * (width + GAP), y: above + across * height });
  }
  const right = (d3.max(places.values(), (it) => it.x) ?? 0) + width + 48;
  const bottom = (d3.max(places.values(), (it) => it.y) ?? 0) + height - above + 8;
  return { places, width, right, bottom };
}

/**
 * The curve of an arrow from a row, and where its dot is. One that would cross a box, or lie on an
 * arrow that comes the other way, goes below.
 */
function arrow({ places, width }, boxes, id, rowIndex) {
  const toBox = boxes.get(boxes.get(id).rows[rowIndex].to);
  const [from, to] = [places.get(id), places.get(toBox.id)];
  const [x, y] = [from.x + width - 10, from.y + ROW * (rowIndex + 1.5)];
  const [end, level, backward] = [to.x + width, from.y === to.y, to.x < from.x];
  const fromRight = (curve) => ({ dot: width - 10, path: `M${x},${y} ${curve}` });
  if (from.x === to.x) {
    return fromRight(`C${x + 58},${y} ${end + 48},${to.y + ROW / 2} ${end},${to.y + ROW / 2}`);
  }
  const meets = backward && places.get(toBox.rows[rowIndex]?.to)?.x >= from.x;
  if (level && (meets || Math.abs(from.x - to.x) > width + GAP + 1)) {
    const [middle, floor] = [to.x + width / 2, to.y + ROW * (toBox.rows.length + 1)];
    const low = Math.max(floor, y + ROW / 2) + 46;
    return fromRight(`C${x + (backward ? 40 : 70)},${low} ${middle},${low} ${middle},${floor}`);
  }
  const endY = to.y + ROW * (level ? Math.min(rowIndex + 1, toBox.rows.length) + 0.5 : 0.5);
  const link = { source: [backward ? from.x : x, y], target: [backward ? end : to.x, endY] };
  return { dot: backward ? 0 : width - 10, path: d3.linkHorizontal()(link) };
}

/**
 * @param before the heap of the step before; what differs from it is stressed
 * @param culprits the nodes that show what is wrong
 * @param complaint what is wrong; the links that it names are stressed
 */
function showHeap(
  parent,
  heap,
  rules,
  { layout, before, culprits = [], complaint = "", zoom = 1 } = {},
) {
  const grid = layout ?? layOut([heap], rules);
  const { places, width, right, bottom } = grid;
  const boxes = boxesOf(heap, rules);
  const earlier = before && boxesOf(before, rules);
  const faded = new Set(heap.faded);
  const moved = (name) => before !== undefined && before.variables[name] !== heap.variables[name];
  const figure = add(parent, "figure", "heap");
  const loose = add(figure, "div", "loose");
  for (const [name, value] of Object.entries(heap.variables)) {
    if (!boxes.has(targetOf(value)) && !name.endsWith(AS_PASSED)) {
      const chip = add(loose, "code", "", `${name} = ${value}`).classed("faded", faded.has(name));
      chip.classed("changed", moved(name)).classed("wrong", value === "freed");
    }
  }
  if (boxes.size === 0) {
    add(figure, "p", "quiet", "There are no objects.");
    return;
  }
  const svg = figure.append("svg").attr("viewBox", [0, 0, right, bottom]).attr("role", "img");
  svg.attr("aria-label", count(heap.nodes.length, "object"));
  const scale = Math.max(SMALLEST_SCALE, Math.min(zoom, TALLEST / bottom));
  svg.style("width", `${right * scale}px`).style("min-width", `${right * SMALLEST_SCALE}px`);
  const [shapes, arrows] = [svg.append("g"), svg.append("g")];
  for (const box of boxes.values()) {
    const place = places.get(box.id);
    const group = add(shapes, "g", box.fold ? "fold" : "object").attr("data-id", box.id);
    group.attr("transform", `translate(${place.x},${place.y})`);
    const isCulprit = culprits.includes(box.id);
    group.classed("faded", faded.has(box.id) && !isCulprit).classed("wrong", isCulprit);
    drawBox(group, box, width, heap.marked === box.id, faded.has(box.id));
    box.labels.forEach(({ name, text }, level) => {
      const label = add(group, "text", "variable", text).attr("x", width / 2);
      label.attr("y", -17 - level * (ROW - 4)).classed("changed", moved(name));
      label.classed("faded", faded.has(name));
    });
    box.rows.forEach((row, index) => {
      const old = earlier?.get(box.id)?.rows.find(({ name }) => name === row.name);
      const changed = old !== undefined && (old.to !== row.to || old.text !== row.text);
      const curve = boxes.has(row.to) ? arrow(grid, boxes, box.id, index) : undefined;
      drawRow(group, row, index, width, curve?.dot).classed("changed", changed);
      if (curve) {
        const isNamed = complaint.includes(`${box.id}.${row.name} `);
        const inCycle = complaint.includes(`${box.id} → ${row.to}`);
        const wrong = isNamed || inCycle;

        const kind = wrong ? "wrong" : changed ? "changed" : "plain";
        add(arrows, "path", `arrow ${kind}`)
          .attr("d", curve.path)
          .attr("marker-end", `url(#head-${kind})`)
          .attr("data-link", `${box.id}.${row.name} ${row.to}`)
          .classed("faded", faded.has(box.id));
      }
    });
  }
}

function drawBox(group, box, width, isMarked, isLost) {
  const height = ROW * (box.rows.length + 1);
  group
    .append("rect")
    .attr("width", width)
    .attr("height", height)
    .attr("rx", box.fold ? 14 : 5);
  add(group, "text", "title", box.title).attr("x", 8).attr("y", 16);
  if (box.fold) {
    add(group, "title", "", `Stands for every heap that ${box.fold} derives: see Grammar.`);
  }
  if (box.labels.length > 0) {
    const pointer = add(group, "path", "arrow plain").attr("d", `M${width / 2},-13 v12`);
    pointer.attr("marker-end", "url(#head-plain)");
  }
  if (isMarked || isLost) {
    add(group, "text", "note", isLost ? "unreachable" : "marked").attr("y", height + 14);
  }
}

function drawRow(group, { name, text }, index, width, dotX = width - 10) {
  const y = ROW * (index + 1);
  const row = add(group, "g", "row").classed("wrong", text === "freed" || text === "unset");
  add(row, "path", "rule").attr("d", `M0,${y} h${width}`);
  add(row, "text", "", name)
    .attr("x", 8)
    .attr("y", y + 16);
  if (text === undefined) {
    const dot = row.append("circle").attr("r", 3.5);
    dot.attr("cx", dotX).attr("cy", y + ROW / 2);
  } else {
    const value = add(row, "text", "value", text);
    value.attr("x", width - 8).attr("y", y + 16);
  }
  return row;
}
