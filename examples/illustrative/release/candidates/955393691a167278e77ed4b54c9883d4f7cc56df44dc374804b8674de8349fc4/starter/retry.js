export async function retry(task, { attempts, delay, maxDelay, sleep }) {
  // TODO
}
