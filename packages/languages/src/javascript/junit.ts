import { XMLParser } from 'fast-xml-parser';

/** One `testcase` of Bun's JUnit report. */
export interface JunitCase {
  file: string;
  /** The names of its `describe` blocks, outermost first, and then its own. */
  names: string[];
  line: number | undefined;
  skipped: boolean;
  failure: { message: string; trace: string } | undefined;
}

interface Element {
  '@name'?: string;
  '@file'?: string;
  '@line'?: string;
  '@message'?: string;
  '#text'?: string;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: Element[];
  skipped?: Element[];
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** Undefined when `xml` is not a report. */
export function readJunit(xml: string): JunitCase[] | undefined {
  try {
    const [root] = (parser.parse(xml) as Element).testsuites ?? [];
    return root && (root.testsuite ?? []).flatMap((file) => readCases(file, file['@file'] ?? '', []));
  } catch {
    return undefined;
  }
}

function readCases(suite: Element, file: string, above: string[]): JunitCase[] {
  const own = (suite.testcase ?? []).map(({ '@name': name = '', '@line': line, skipped, failure: [failure] = [] }) => ({
    file,
    names: [...above, name],
    line: Number(line) || undefined,
    skipped: skipped !== undefined,
    failure:
      failure === undefined
        ? undefined
        : { message: failure['@message'] ?? 'It failed.', trace: failure['#text'] ?? '' },
  }));
  return [
    ...own,
    ...(suite.testsuite ?? []).flatMap((inner) => readCases(inner, file, [...above, inner['@name'] ?? ''])),
  ];
}
