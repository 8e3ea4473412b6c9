import { retry } from "./retry.js";

async function play(failures, options = {}, sync = false) {
  const log = [], errors = [];
  const task = () => {
    log.push("try");
    if (errors.length >= failures) return Promise.resolve(0);
    const error = new Error("failed");
    errors.push(error);
    if (sync) throw error;
    return Promise.reject(error);
  };
  const sleep = async (ms) => {
    for (let i = 0; i < 20; i++) await null;
    log.push(ms);
  };
  try {
    const value = await retry(task, { attempts: 5, delay: 100, maxDelay: 500, sleep, ...options });
    return { log, value };
  } catch (error) {
    return { log, thrown: errors.indexOf(error) };
  }
}

test("succeeds at once", async () => {
  expect(await play(0)).toEqual({ log: ["try"], value: 0 });
});
test("doubles up to the cap", async () => {
  expect(await play(4)).toEqual({ log: ["try", 100, "try", 200, "try", 400, "try", 500, "try"], value: 0 });
});
test("rethrows the last error", async () => {
  expect(await play(9, { attempts: 2 })).toEqual({ log: ["try", 100, "try"], thrown: 1 });
});
test("one attempt", async () => {
  expect(await play(9, { attempts: 1 })).toEqual({ log: ["try"], thrown: 0 });
});
test("caps the first wait", async () => {
  expect(await play(1, { maxDelay: 30 })).toEqual({ log: ["try", 30, "try"], value: 0 });
});
test("synchronous throw", async () => {
  expect(await play(1, { delay: 7 }, true)).toEqual({ log: ["try", 7, "try"], value: 0 });
});
