import { ExgenError, type Overrides, type Plan, suggest } from '@exgen/protocol';
import type { Study } from './config.ts';

/** The part of a study that `--cases` and `--systems` name, with the contrasts that are left. */
export function narrow(study: Study, overrides: Overrides): Study & Pick<Plan, 'left_out'> {
  const all = study.dataset.cases;
  const first = amountIn(overrides.cases, all);
  const cases = first ? all.slice(0, first) : select(all, overrides.cases, 'case');
  const systems = select(study.systems, overrides.systems, 'system');
  const left_out = { cases: all.length - cases.length, systems: study.systems.length - systems.length };
  if (left_out.cases + left_out.systems === 0) return study;
  const contrasts = study.analysis.contrasts.filter((pair) =>
    pair.every((id) => systems.some((each) => each.id === id)),
  );
  return {
    ...study,
    dataset: { ...study.dataset, cases },
    systems,
    analysis: { ...study.analysis, contrasts },
    left_out,
  };
}

/** A lone number counts cases, unless it is the id of one. */
function amountIn(names: readonly string[] = [], cases: readonly { id: string }[]): number | undefined {
  const [name = ''] = names;
  return names.length === 1 && /^\d+$/.test(name) && cases.every(({ id }) => id !== name) ? Number(name) : undefined;
}

/** In their own order, so that the order of the names changes nothing. */
function select<T extends { id: string }>(all: T[], names: readonly string[] | undefined, kind: string): T[] {
  if (!names) return all;
  const ids = all.map(({ id }) => id);
  const chosen = new Set(
    names.flatMap((name) => {
      const pattern = new RegExp(`^${name.split('*').map(RegExp.escape).join('.*')}$`);
      const found = ids.includes(name) ? [name] : ids.filter((id) => pattern.test(id));
      if (found.length > 0) return found;
      throw new ExgenError('input', `--${kind}s: there is no ${kind} "${name}". ${suggest(name, ids)}`);
    }),
  );
  return all.filter(({ id }) => chosen.has(id));
}
