/**
 * @param {(attempt: number) => Promise<any>} task
 * @param {number} [attempts]
 */
export const retry = async (task, attempts = 3) => {
  // TODO: step 1
};

/**
 * @param {string[]} mirrors
 * @param {(name: string) => Promise<any>} load
 */
export const firstMirror = async (mirrors, load) => {
  // TODO: step 2
};
