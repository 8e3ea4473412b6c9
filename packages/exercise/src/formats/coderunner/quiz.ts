import { ExgenError } from '@exgen/protocol';
import { XMLParser } from 'fast-xml-parser';
import { SyntaxValidator } from 'fast-xml-validator';

const METADATA = XMLParser.getMetaDataSymbol() as unknown as symbol;

/** An element of a Moodle XML file. */
export interface Element {
  /** Its own, or that of its `<text>`. */
  text: string;
  /** Where that text starts. */
  line: number;
  attribute(name: string): string | undefined;
  /** A missing element is empty. */
  child(name: string): Element;
  children(name: string): Element[];
}

type Parsed = Record<string | symbol, unknown>;

export function readQuestions(xml: string, file: string): Element[] {
  try {
    SyntaxValidator.validate(xml);
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    throw new ExgenError('input', `${file}${line ? `:${line}` : ''} is not well-formed XML: ${message}`);
  }
  const parser = new XMLParser({
    ignoreAttributes: false,
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
    alwaysCreateTextNode: true,
    captureMetaData: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const breaks = [...xml.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => breaks.findLastIndex((index) => index < offset) + 2;
  return toElement(parser.parse(xml), lineAt).child('quiz').children('question');
}

function toElement(node: Parsed, lineAt: (offset: number) => number): Element {
  const children = (name: string): Element[] => ((node[name] ?? []) as Parsed[]).map((each) => toElement(each, lineAt));
  const [own = node] = (node.text ?? []) as Parsed[];
  return {
    text: `${own['#text'] ?? ''}`.replace(/\r\n?/g, '\n'),
    get line() {
      return lineAt((own[METADATA] as { startIndex?: number } | undefined)?.startIndex ?? 0);
    },
    attribute: (name) => node[`@_${name}`] as string | undefined,
    child: (name) => children(name)[0] ?? toElement({}, lineAt),
    children,
  };
}
