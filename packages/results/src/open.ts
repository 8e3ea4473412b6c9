import { countingIdentities, deriveResults, observe, type Side } from '@exgen/analysis';
import { findRun, isRun, Ledger } from '@exgen/ledger';
import { ExgenError, primaryIds, publicCase, publicEvaluator, publicIdentity } from '@exgen/protocol';
import { deriveAgain, isRelease, openRelease, RELEASE_FILES } from '@exgen/release';

/** The results in the folder of a release, or in a run that is given by its folder or its id. */
export function openResults(source: string): Side {
  return isRelease(source) && !isRun(source) ? releaseResults(source) : openRun(findRunOrExplain(source), source);
}

function findRunOrExplain(source: string): string {
  try {
    return findRun(source);
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    throw new ExgenError('input', `${error.message}\nNor is it a release: a folder with a ${RELEASE_FILES.manifest}.`);
  }
}

function openRun(folder: string, path: string): Side {
  using ledger = new Ledger(folder);
  const [{ plan, identities }, observed] = ledger.scan((scan) => [scan, observe(scan)] as const);
  const primary = countingIdentities({ plan, identities }).filter(({ evaluator }) =>
    primaryIds(plan.analysis).includes(evaluator.id),
  );
  const cases = new Map(
    plan.cases.map(({ id }) => {
      const whole = ledger.case(id);
      return [id, { shown: publicCase(whole, plan.task), labels: whole.labels }];
    }),
  );
  return {
    kind: 'run',
    salt: ledger.caseSalt(),
    path,
    publicFields: (id) => cases.get(id)?.shown,
    labels: (id) => cases.get(id)?.labels ?? {},
    run: ledger.info.id,
    plan: { ...plan, evaluators: plan.evaluators.map(publicEvaluator) },
    identities: primary.map((each) => publicIdentity(each)),
    definitions: plan.evaluators,
    tries: observed.tries,
    evaluations: observed.evaluations,
    ...deriveResults(observed),
  };
}

function releaseResults(folder: string): Side {
  const release = openRelease(folder);
  const { manifest, plan, tries, evaluations } = release;
  const cases = new Map(release.cases.map((each) => [each.id, each]));
  const labels = new Map(release.wholeCases?.map(({ id, labels }) => [id, labels]));
  return {
    kind: 'release',
    path: folder,
    releaseKind: manifest.kind,
    labels: (id) => labels.get(id) ?? {},
    saltId: manifest.salt_id,
    publicFields: (id) => cases.get(id),
    run: manifest.run,
    plan,
    identities: manifest.identities.filter(({ id }) => primaryIds(plan.analysis).includes(id)),
    tries,
    evaluations,
    // Derived again, so that the rows come in their order.
    ...deriveAgain(release),
  };
}
