export interface ClassBox {
  name: string;
  /** Such as `interface`. */
  kind?: string;
  members: string[];
}

/** `head` is as PlantUML spells it on the left: `<|`, `<`, `*`, `o`, or nothing. */
export interface End {
  name: string;
  head: string;
  label: string;
}

export interface Relation {
  /** The upper one first. */
  ends: [End, End];
  label: string;
  isDashed: boolean;
}

export interface ClassDiagram {
  classes: Map<string, ClassBox>;
  relations: Relation[];
}

const LONGEST_LINE = 400;
const LAYOUT =
  /^(?:$|'|@(?:start|end)uml|hide |show |skinparam [^{]*$|scale |!theme |(?:left to right|top to bottom) direction|together ?\{$|\}$)/;
const CLASS =
  /^(abstract class|abstract|class|interface|enum) +([\w.]+)(<[^<>]+>)?(?: *<<([^<>]+)>>)?(?: +extends +([\w., ]+?))?(?: +implements +([\w., ]+?))?(?: *#[^\s{]+)? *(\{ *\}|\{)?$/;
const RELATION =
  /^(\w+(?:\.\w+)*) *(?:"([^"]*)" *)?(<\||<|\*|(?<=[ "])o)?([-.]{1,8}(?:\[[^\]]*\])?(?:(?:up|down|left|right|[udlr])[-.])?[-.]{0,8})(\|>|>|\*|o(?=[ "]))? *(?:"([^"]*)" *)?(\w+(?:\.\w+)*)(?: *#\S+)?(?: *: *(.*))?$/;
const HEADS: Record<string, string> = { '|>': '<|', '>': '<' };

/** A class diagram in PlantUML. Undefined when any line says something else, since a part of a diagram would mislead. */
export function readClassDiagram(source: string): ClassDiagram | undefined {
  const diagram: ClassDiagram = { classes: new Map(), relations: [] };
  let open: ClassBox | undefined;
  for (const written of source.split('\n')) {
    if (written.length > LONGEST_LINE) return undefined;
    const line = withoutColours(written);
    const [declared, related] = open ? [] : [CLASS.exec(line), RELATION.exec(line)];
    if (open && line === '}') open = undefined;
    else if (open) open.members.push(...(/^(?:$|'|[-.=_]{2})/.test(line) ? [] : [line]));
    else if (declared) open = addClass(diagram, declared);
    else if (related) addRelation(diagram, related);
    else if (!LAYOUT.test(line)) return undefined;
  }
  // Arrows alone are a sequence diagram.
  if (diagram.classes.size === 0) return undefined;
  for (const { name } of diagram.relations.flatMap(({ ends }) => ends))
    if (!diagram.classes.has(name)) diagram.classes.set(name, { name, members: [] });
  return diagram;
}

/** Artemis colours each part by the result of a test. */
function withoutColours(line: string): string {
  return line
    .replace(/testsColor\((?:[^()]|\([^()]*\))*\)/g, 'grey')
    .replace(/<\/?color[^<>]*>|\{(?:field|method)\}/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Gives the class if its members follow. */
function addClass({ classes, relations }: ClassDiagram, match: RegExpExecArray): ClassBox | undefined {
  const [, keyword = '', id = '', generics = '', stereotype, extended, implemented, brace] = match;
  const kind = stereotype ?? (keyword.replace(/ ?class/, '') || undefined);
  const box = { name: id + generics, kind, members: classes.get(id)?.members ?? [] };
  classes.set(id, box);
  for (const [at, parents] of [extended, implemented].entries())
    for (const parent of parents?.split(',') ?? []) {
      const ends: Relation['ends'] = [
        { name: parent.trim(), head: '<|', label: '' },
        { name: id, head: '', label: '' },
      ];
      relations.push({ ends, label: '', isDashed: at === 1 });
    }
  return brace === '{' ? box : undefined;
}

function addRelation({ relations }: ClassDiagram, match: RegExpExecArray): void {
  const [
    ,
    left = '',
    leftLabel = '',
    leftHead = '',
    line = '',
    rightHead = '',
    rightLabel = '',
    right = '',
    label = '',
  ] = match;
  if (line.includes('hidden')) return;
  const one = { name: left, head: leftHead, label: leftLabel };
  const other = { name: right, head: HEADS[rightHead] ?? rightHead, label: rightLabel };
  relations.push({
    ends: rightHead === '|>' ? [other, one] : [one, other],
    label,
    isDashed: /\.|dashed|dotted/.test(line),
  });
}
