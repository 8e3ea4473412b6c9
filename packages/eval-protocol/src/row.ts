import type { Case } from '@exgen/protocol';
import type { Message } from './reward/result.ts';

/** A case, with what rewards and result files need of the row that it was. */
export type RowCase = Case & {
  row: {
    id: string | number;
    /** False for a ground truth that became text only so that its numbers stay exact. */
    has_text_truth: boolean;
    /** What came before a reply that is stored in `messages`. */
    history?: Message[];
  };
};

export function groundTruth(fields: Readonly<Record<string, unknown>>): unknown {
  return fields.ground_truth_for_eval ?? fields.ground_truth ?? fields.input_output ?? fields.tests ?? null;
}

/** The ground truth as the row had it, with no number rounded. */
export function groundTruthJson(rowCase: RowCase): string {
  const truth = groundTruth(rowCase);
  return typeof truth === 'string' && !rowCase.row.has_text_truth ? truth : JSON.stringify(truth);
}

export function messagesOf({ row, system_prompt, brief }: RowCase, reply: string): Message[] {
  const system = system_prompt?.trim() ? [{ role: 'system', content: system_prompt }] : [];
  return [...(row.history ?? [...system, { role: 'user', content: brief }]), { role: 'assistant', content: reply }];
}

/** A JSON object of `fields`, and one more whose value is JSON already. */
export function jsonWith(fields: object, key: string, json: string): string {
  return `${JSON.stringify(fields).slice(0, -1)},${JSON.stringify(key)}:${json.replaceAll(/[\r\n]/g, ' ')}}`;
}
