import { type Claim, inStatement } from '../claim.ts';
import { readSignature, type Signature } from './signature.ts';

const START = /^\s*(@startuml|classDiagram)\b/;
const END = /^\s*(@enduml|```|~~~)/;
const TYPE = /^(?:abstract class|abstract|class|interface|enum|record) "?(?:\w+\.)*([A-Za-z_]\w*)/;

/** The types and members of PlantUML and Mermaid class diagrams, and the text with those diagrams blanked. */
export function readDiagrams(lines: string[]): { claims: Claim[]; rest: string; text: string } {
  const claims: Claim[] = [];
  const drawn: string[] = [];
  let [isInside, owner] = [false, undefined as string | undefined];
  const rest = lines.map((source, index) => {
    if (START.test(source)) [isInside, owner] = [true, undefined];
    if (!isInside) return source;
    if (END.test(source)) {
      isInside = false;
      return source.includes('@') ? '' : source;
    }
    const text = withoutMarkup(source);
    const common = inStatement('declared', index + 1);
    const type = owner ? undefined : TYPE.exec(text)?.[1];
    const [, outer, written] = (!owner && /^(\w+) ?: ?([-+#~].*|\w+\(.*)$/.exec(text)) || [text, owner, text];
    const member = outer && readMember(written ?? '', outer);
    if (type) claims.push({ ...common, kind: 'type', name: type });
    else if (member) claims.push({ ...common, ...member });
    if (type && text.includes('{') && !text.endsWith('}')) owner = type;
    else if (text.startsWith('}')) owner = undefined;
    drawn.push(text);
    return '';
  });
  return { claims, rest: rest.join('\n'), text: drawn.join('\n') };
}

function withoutMarkup(line: string): string {
  return line
    .slice(0, 1000)
    .replace(/<\/?(color|b|i|u)\b[^>]*>|<<[^>]*>>|\{(abstract|field|method|readOnly)\}|^\s*('|%%).*/g, '')
    .replace(/(?<=\w)~([^~]+)~/g, '<$1>')
    .replace(/\s+/g, ' ')
    .trim();
}

function readMember(text: string, owner: string): Signature | undefined {
  const plain = text.replace(/\{(static|classifier)\}|\$$/g, '');
  const member = readSignature(plain.replace(/\)\*/, ')').replace(/[,;]$/, ''), true);
  if (!member) return undefined;
  if (member.kind === 'function' && [owner, '__init__', 'constructor'].includes(member.name))
    return { ...member, kind: 'constructor', name: owner, owner, type: undefined };
  return { ...member, owner, isStatic: member.isStatic || plain !== text || undefined };
}
