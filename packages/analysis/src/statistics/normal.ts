// A simulation asks for the same one thousands of times.
let last: { confidence: number; z: number } | undefined;

/** The z for which a standard normal value lies within ±z with probability `confidence`. */
export function criticalValue(confidence: number): number {
  if (last?.confidence !== confidence) last = { confidence, z: search(confidence) };
  return last.z;
}

function search(confidence: number): number {
  let [low, high] = [0, 9];
  for (let step = 0; step < 64; step++) {
    const middle = (low + high) / 2;
    if (centralMass(middle) < confidence) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

// The series z + z³/3 + z⁵/15 + ... has only positive terms, so it loses no precision.
export function centralMass(z: number): number {
  let [sum, term] = [0, z];
  for (let n = 3; sum + term > sum; n += 2) {
    sum += term;
    term *= (z * z) / n;
  }
  return (2 * sum * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}
