// Places the graph's tasks and links, which the server has drawn, where dagre says.
"use strict";

document.addEventListener("drawn", () => {
  const canvas = document.querySelector(".graph");
  const links = [...canvas.querySelectorAll(".link")];
  const linked = new Set(links.flatMap((link) => [link.dataset.from, link.dataset.to]));
  const cards = [...canvas.querySelectorAll("[data-task]")].filter((card) => linked.has(card.dataset.task));
  if (cards.length === 0) return;

  const layout = new dagre.graphlib.Graph({ multigraph: true }).setGraph({ rankdir: "LR", align: "UL", nodesep: 12, ranksep: 48, edgesep: 8 });
  cards.forEach((card) => layout.setNode(card.dataset.task, { width: card.offsetWidth, height: card.offsetHeight }));
  links.forEach((link, i) => layout.setEdge(link.dataset.from, link.dataset.to, { weight: link.matches(".critical") ? 5 : 1 }, i));
  dagre.layout(layout);

  for (const card of cards) {
    const { x, y, width, height } = layout.node(card.dataset.task);
    Object.assign(card.style, { position: "absolute", left: `${x - width / 2}px`, top: `${y - height / 2}px` });
  }
  links.forEach((link, i) => {
    const [from, to] = [layout.node(link.dataset.from), layout.node(link.dataset.to)];
    const between = layout.edge(link.dataset.from, link.dataset.to, i).points.slice(1, -1);
    const points = [{ x: from.x + from.width / 2, y: from.y }, ...(between.length > 1 ? between : []), { x: to.x - to.width / 2, y: to.y }];
    link.setAttribute("d", points.map(({ x, y }, n) => {
      const before = points[n - 1];
      return n === 0 ? `M${x} ${y}` : `C${(before.x + x) / 2} ${before.y} ${(before.x + x) / 2} ${y} ${x} ${y}`;
    }).join(""));
  });
  // Tasks without links stay in the flow, below the drawing.
  Object.assign(canvas.style, { minWidth: `${layout.graph().width}px`, paddingTop: `${layout.graph().height + 32}px` });
  // Once, on arriving: a large drawing opens where its critical path begins.
  if (!document.body.dataset.placed) canvas.querySelector("[data-first]")?.scrollIntoView({ block: "center", inline: "nearest" });
  document.body.dataset.placed = "true";
});
