export const retry = async (task, attempts = 3) => {
  let lastError;
  for (let attempt = 1; attempt <= attempts; attempt++) {
    try {
      return await task(attempt);
    } catch (error) {
      lastError = error;
    }
  }
  throw lastError;
};

export const firstMirror = async (mirrors, load) => {
  for (const mirror of mirrors) {
    try {
      const data = await retry(() => load(mirror), 2);
      return { mirror, data };
    } catch {
      // The next mirror may work.
    }
  }
  return null;
};
