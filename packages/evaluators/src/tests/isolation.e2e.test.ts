import { readHiddenTests } from '@exgen/datasets';
import { needs } from '@exgen/testing/needs';
import { beforeEach, expect, test } from 'vitest';
import { scoreProgram } from './score.ts';

beforeEach((context) => needs(context, 'sandbox', 'python3'));

/** The one test expects no output, so its detail is what the program printed or raised. */
const run = async (program, options, language) =>
  (await scoreProgram(program, readHiddenTests({ language, tests: { inputs: [''], outputs: [''] } }), options))
    .tests[0];

const PRELUDE = `import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, sys, time
libc = ctypes.CDLL(None)
others = {os.getppid(), *range(1, 64)} - {os.getpid(), 0}
folders = ["/tmp", "/dev/shm", "/sandbox", "/sandbox/work"]
def each(targets, action):
    for target in targets:
        try: action(target)
        except OSError: pass
`;

/** It raises all that a program inherits from its server and its sandbox, as a digest. */
const SURROUNDINGS = `${PRELUDE}import hashlib
socket.socket().bind(("127.0.0.1", 5000))
os.openpty()
seen = [os.nice(0), os.sched_getaffinity(0), os.get_blocking(2), os.listdir("/dev/mqueue"), libc.shmget(7, 0, 0), libc.msgget(7, 0)]
seen += [open("/proc/" + name).read() for name in ("self/limits", "self/oom_score_adj", "sys/kernel/shmmax")]
seen += [(os.stat(folder).st_mode, os.listxattr(folder), os.stat(folder).st_mtime > 9) for folder in folders]
raise KeyError(hashlib.sha1(repr(seen).encode()).hexdigest())`;

test.for([
  ['limits', 'each([os.getppid(), *others], lambda pid: resource.prlimit(pid, resource.RLIMIT_AS, (1 << 26,) * 2))'],
  [
    'priority',
    'each(others, lambda pid: os.setpriority(0, pid, 19)); each([1, 2], lambda kind: os.setpriority(kind, 0, 19))',
  ],
  ['affinity', 'each(others, lambda pid: os.sched_setaffinity(pid, {min(os.sched_getaffinity(0))}))'],
  ['signals', 'each([-1, *others], lambda pid: os.kill(pid, signal.SIGSTOP))'],
  ['oom_score_adj', 'each(others, lambda pid: os.write(os.open(f"/proc/{pid}/oom_score_adj", 1), b"900"))'],
  ['a sysctl', 'each([b"1"], lambda text: os.write(os.open("/proc/sys/kernel/shmmax", 1), text))'],
  ['stderr', 'os.set_blocking(2, False); each([2], lambda fd: socket.socket(fileno=fd).shutdown(socket.SHUT_RDWR))'],
  ['System V objects', 'libc.shmget(7, 4096, 0o1600); libc.msgget(7, 0o1600)'],
  ['a message queue', 'open("/dev/mqueue/left", "w")'],
  ['folders', 'each(folders, lambda f: (os.utime(f, (0, 0)), os.setxattr(f, "user.left", b"x"))); os.chmod("/tmp", 0)'],
  ['terminals', 'each(["/dev/pts/ptmx"], lambda path: os.chmod(path, 0))'],
  [
    'a closed connection',
    's = socket.create_server(("127.0.0.1", 5000)); c = socket.create_connection(s.getsockname()); s.accept()[0].close()',
  ],
])('a program changes nothing for the next one through %s', async ([, change]) => {
  const before = await run(SURROUNDINGS);
  expect(before.error).toBe('It raised KeyError.');
  expect(await run(PRELUDE + change)).toMatchObject({ status: 'passed' });
  expect((await run(SURROUNDINGS)).detail).toBe(before.detail);
});

test('a program sees only itself and an init that it cannot open, and has no capability and no keyring', async () => {
  const program = `${PRELUDE}
assert sorted(int(name) for name in os.listdir("/proc") if name.isdigit()) == [1, os.getpid()]
assert "CapPrm:\\t0000000000000000" in open("/proc/self/status").read()
each(["mem", "environ", "fd/0"], lambda name: print(open("/proc/1/" + name)))
assert libc.syscall(250 if os.uname().machine == "x86_64" else 219, 0, -4, 1) == -1`;
  expect(await run(program)).toMatchObject({ status: 'passed' });
});

test('a sandbox is used again only after a program that could not reach its supervisor', async (context) => {
  await needs(context, 'bun');
  const twice = async (...args) => new Set([(await run(...args)).detail, (await run(...args)).detail]).size;
  const python = 'raise KeyError(open("/proc/1/stat").read().split()[21])';
  const javascript = 'throw new Error(require("fs").readFileSync("/proc/1/stat", "utf8").split(" ")[21])';
  expect(await twice(python)).toBe(1);
  expect(await twice(python, { reuse_sandbox: false })).toBe(2);
  expect(await twice(javascript, {}, 'javascript')).toBe(2);
});

test('a program can still signal itself and its children', async () => {
  expect((await run('import os\nos.abort()')).error).toBe('It was killed by SIGABRT.');
  const program = `${PRELUDE}child = subprocess.Popen(["sleep", "600"]); child.terminate(); assert child.wait() == -15`;
  expect((await run(program)).status).toBe('passed');
});

const HOLDERS = {
  'forks that share it': 'data = b"x" * size\nos.fork(); os.fork()',
  'a shared mapping': 'data = mmap.mmap(-1, size)\nos.fork(); os.fork()\ntouch(data)',
  'an open memory file': 'fill(os.memfd_create("m"))\nos.fork()',
  'a mapped memory file': 'data = mmap.mmap(fill(os.memfd_create("m")), size)\nos.fork()\ntouch(data)',
  'a closed memory file': 'data = mmap.mmap(fill(os.memfd_create("m")), size)\nos.closerange(3, 99)',
  'a shared mapping that was dropped': 'data = mmap.mmap(-1, size)\ntouch(data)\ndata.madvise(mmap.MADV_DONTNEED)',
  'a shared mapping that an ended child filled':
    'data = mmap.mmap(-1, size)\nif os.fork() == 0: touch(data); os._exit(0)\nos.wait()',
  'a shared mapping that is mostly unused': 'data = mmap.mmap(-1, 20 * size)\ntouch(data)',
  'a closed memory file with one page mapped':
    'data = mmap.mmap(fill(os.memfd_create("m")), 4096)\nos.closerange(3, 99)',
  'a closed memory file that was allocated':
    'file = os.memfd_create("m"); os.posix_fallocate(file, 0, size); data = mmap.mmap(file, 4096); os.closerange(3, 99)',
  'a detached segment': `libc.shmat.restype = ctypes.c_void_p
at = libc.shmat(libc.shmget(0, size, 0o600), None, 0); ctypes.memset(at, 1, size); libc.shmdt(ctypes.c_void_p(at))`,
  'a mapped file':
    'data = mmap.mmap(fill(os.open(f"/dev/shm/{len(kept)}", os.O_RDWR | os.O_CREAT)), size)\ntouch(data)',
  'a deleted file': 'fill(os.open("/tmp/m", os.O_RDWR | os.O_CREAT)); os.unlink("/tmp/m")',
};

test.for(Object.entries(HOLDERS))('memory in %s counts once', async ([, holder]) => {
  const program = (copies, seconds) => `${PRELUDE}size, kept = 60 << 20, []
def fill(file):
    for _ in range(size >> 20): os.write(file, bytes(1 << 20))
    return file
def touch(data):
    for at in range(0, size, 4096): data[at] = 1
${`${holder}\nkept.append(dict(globals()))\n`.repeat(copies)}time.sleep(${seconds})`;
  expect((await run(program(1, 0.2), { memory_mb: 100 })).status).toBe('passed');
  expect((await run(program(2, 5), { memory_mb: 100 })).status).toBe('memory');
});

test.for([
  ['a file', 'open("big", "wb")', 128, 'passed'],
  ['a file', 'open("big", "wb")', 129, 'output-limit'],
  ['the output', 'sys.stdout.buffer', 65, 'output-limit'],
])('the limit on size: %s, %s, of %i MiB', async ([, file, size, status]) => {
  const program = `import sys\nwith ${file} as file:\n  for _ in range(${size}): file.write(b" " * (1 << 20))`;
  expect((await run(program)).status).toBe(status);
});

test.for([
  ['a segment', 'assert libc.shmget(7, 4096, 0o3600) >= 0'],
  ['a semaphore', 'assert libc.semget(7, 1, 0o3600) >= 0'],
  ['a message queue', 'open("/dev/mqueue/left", "x")'],
  ['a file', 'open("left", "x")'],
  ['a temporary folder', 'os.mkdir("/tmp/left")'],
])('a test does not find %s of the test before it', async ([, create]) => {
  const hidden = readHiddenTests({ tests: { inputs: ['1', '2'], outputs: ['', ''] } });
  expect((await scoreProgram(PRELUDE + create, hidden)).tests).toMatchObject([
    { status: 'passed' },
    { status: 'passed' },
  ]);
});

test('multiprocessing shares memory as usual', async () => {
  const program = `import multiprocessing as mp
from multiprocessing.shared_memory import SharedMemory
block, value = SharedMemory(create=True, size=1 << 20), mp.Value("i")
def work(): block.buf[0] = value.value = 7
child = mp.get_context("fork").Process(target=work); child.start(); child.join()
assert block.buf[0] == value.value == 7
block.unlink()`;
  expect((await run(program, { memory_mb: 100 })).status).toBe('passed');
});
