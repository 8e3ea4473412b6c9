export async function retry(task, { attempts, delay, maxDelay, sleep }) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      if (attempt >= attempts) throw error;
    }
    await sleep(Math.min(delay, maxDelay));
    delay *= 2;
  }
}
