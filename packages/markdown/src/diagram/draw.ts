import { Graph, layout, type Point } from '@dagrejs/dagre';
import { escapeHtml } from '../parse.ts';
import { type ClassBox, type ClassDiagram, type End, type Relation, readClassDiagram } from './read.ts';

type Placed = Point & { width: number; height: number };

const [MOST_CLASSES, MOST_RELATIONS] = [30, 60];
/** In pixels, for the monospace font of statement.css. */
const [LETTER, LINE, PADDING] = [7.3, 17, 8];
/** Each points to the origin, from the right. */
const HEADS: Record<string, string> = {
  '<|': '<path class="hollow" d="M0 0 13-7V7Z"/>',
  '<': '<path d="M10-5 0 0 10 5"/>',
  '*': '<path class="solid" d="M0 0 8-5 16 0 8 5Z"/>',
  o: '<path class="hollow" d="M0 0 8-5 16 0 8 5Z"/>',
};

/** A class diagram in PlantUML as a picture, over its folded source. Undefined for any other diagram. */
export function drawDiagram(source: string): string | undefined {
  const diagram = readClassDiagram(source);
  if (!diagram || diagram.classes.size > MOST_CLASSES || diagram.relations.length > MOST_RELATIONS) return undefined;
  const graph = place(diagram);
  if (!graph) return undefined;
  const boxes = [...diagram.classes].map(([id, box]) => drawClass(box, graph.node(`class ${id}`)));
  const lines = diagram.relations.map((relation, at) => drawRelation(relation, route(graph, edgeOf(relation, at))));
  const [width, height] = [graph.graph().width, graph.graph().height].map(Math.ceil);
  const label = escapeHtml(`A class diagram of ${[...diagram.classes.keys()].join(', ')}`);
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" style="min-width:${Math.round(0.7 * (width ?? 0))}px"`;
  const svg = `<svg role="img" aria-label="${label}" ${size}>${[...boxes, ...lines].join('')}</svg>`;
  return `<figure class="diagram" tabindex="0">${svg}</figure>\n<details class="source"><summary>The diagram as text</summary><pre><code>${escapeHtml(source)}</code></pre></details>`;
}

function place({ classes, relations }: ClassDiagram): Graph | undefined {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 24, ranksep: 72, marginx: 8, marginy: 8 });
  for (const [id, box] of classes) {
    const parts = compartments(box);
    const width = LETTER * Math.max(...parts.flat().map(({ length }) => length)) + 2 * PADDING;
    graph.setNode(`class ${id}`, { width, height: LINE * parts.flat().length + PADDING * parts.length });
  }
  for (const [at, relation] of relations.entries())
    graph.setEdge(edgeOf(relation, at), { width: LETTER * relation.label.length, height: relation.label ? LINE : 0 });
  try {
    layout(graph);
    return graph;
  } catch {
    // It finds no place for some edges that run side by side.
    return undefined;
  }
}

/** A line aims at the middle of a class, and would cross its neighbours. It gets the nearest place on the top or bottom. */
function route(graph: Graph, edge: ReturnType<typeof edgeOf>): Point & { points: Point[] } {
  const placed = graph.edge(edge);
  const middle: Point[] = placed.points.slice(1, -1);
  const [first, last] = [middle[0], middle.at(-1)];
  if (edge.v === edge.w || !first || !last) return placed;
  const nearest = ({ x, y, width, height }: Placed, to: Point): Point => ({
    x: x + 0.4 * width * Math.tanh((to.x - x) / (0.4 * width)),
    y: y + (Math.sign(to.y - y) * height) / 2,
  });
  return { ...placed, points: [nearest(graph.node(edge.v), first), ...middle, nearest(graph.node(edge.w), last)] };
}

function edgeOf({ ends: [upper, lower] }: Relation, at: number): { v: string; w: string; name: string } {
  return { v: `class ${upper.name}`, w: `class ${lower.name}`, name: `${at}` };
}

/** The name, the fields and the methods. */
function compartments({ name, kind, members }: ClassBox): string[][] {
  const { fields = [], methods = [] } = Object.groupBy(members, (each) => (each.includes('(') ? 'methods' : 'fields'));
  return [kind ? [`«${kind}»`, name] : [name], fields, methods].filter(({ length }) => length > 0);
}

function drawClass(box: ClassBox, { x, y, width, height }: Placed): string {
  const left = x - width / 2;
  let top = y - height / 2;
  return compartments(box)
    .map((lines, part) => {
      const tall = LINE * lines.length + PADDING;
      const frame = `<rect x="${round(left)}" y="${round(top)}" width="${round(width)}" height="${tall}"/>`;
      const texts = lines.map((line, at) =>
        text(line, { x: part === 0 ? x : left + PADDING, y: top + LINE * (at + 1) }, part === 0 ? 'title' : 'member'),
      );
      top += tall;
      return frame + texts.join('');
    })
    .join('');
}

function drawRelation({ ends, label, isDashed }: Relation, { points, x, y }: Point & { points: Point[] }): string {
  const path = points.map((point) => `${round(point.x)} ${round(point.y)}`).join(' ');
  return [
    `<path${isDashed ? ' class="dashed"' : ''} d="M${path}"/>`,
    drawEnd(ends[0], points),
    drawEnd(ends[1], points.toReversed()),
    text(label, { x, y: y + 4 }, 'label'),
  ].join('');
}

function drawEnd({ head, label }: End, [tip, next]: Point[]): string {
  if (!tip || !next) return '';
  const angle = Math.atan2(next.y - tip.y, next.x - tip.x);
  const turned = `translate(${round(tip.x)} ${round(tip.y)}) rotate(${round((angle * 180) / Math.PI)})`;
  const aside = (LETTER * label.length) / 2 + 10;
  const beside = { x: tip.x + (next.x > tip.x ? -aside : aside), y: tip.y + (next.y > tip.y ? 15 : -6) };
  return (head && `<g transform="${turned}">${HEADS[head]}</g>`) + text(label, beside, 'label');
}

function text(content: string, { x, y }: Point, kind: string): string {
  return content && `<text class="${kind}" x="${round(x)}" y="${round(y)}">${escapeHtml(content)}</text>`;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
