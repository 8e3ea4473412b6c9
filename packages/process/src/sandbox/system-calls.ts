import { constants } from 'node:os';

const { ENOSYS, ENOTSUP, EPERM } = constants.errno;

/** Each call's number on x86-64 and on AArch64, the two that Bun runs on. */
const NUMBERS = {
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  setxattr: [188, 5],
  lsetxattr: [189, 6],
  fsetxattr: [190, 7],
  ioctl: [16, 29],
  fcntl: [72, 25],
  fallocate: [285, 47],
  prctl: [157, 167],
  prlimit64: [302, 261],
  io_uring_setup: [425, 425],
  memfd_secret: [447, 447],
} as const;
const ARCHITECTURES = [0xc000003e, 0xc00000b7] as const;
/** The first call of Linux 6.13. Programs do without these on older kernels, and some of them set attributes. */
const FIRST_UNKNOWN = 463;

const [FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, F_SETLEASE, PR_SET_DUMPABLE] = [0x40086602, 0x401c5820, 1024, 4];

type Refusal = [call: keyof typeof NUMBERS, errno: number, when?: [argument: number, value: number]];

const REFUSALS: Refusal[] = [
  // The keyring of exgen's session is inherited, and all sandboxes have one quota of keys.
  ['add_key', ENOSYS],
  ['request_key', ENOSYS],
  ['keyctl', ENOSYS],
  // A folder's attributes and access lists would outlast its wipe. io_uring can set them past this filter.
  ['setxattr', ENOTSUP],
  ['lsetxattr', ENOTSUP],
  ['fsetxattr', ENOTSUP],
  ['ioctl', ENOTSUP, [1, FS_IOC_SETFLAGS]],
  ['ioctl', ENOTSUP, [1, FS_IOC_FSSETXATTR]],
  ['io_uring_setup', ENOSYS],
  // A lease on a file of a toolchain holds up every sandbox that opens it.
  ['fcntl', EPERM, [1, F_SETLEASE]],
  // The limits of an init and of the supervisor. All else that could change them takes their capability.
  ['prlimit64', EPERM, [0, 1]],
  ['prlimit64', EPERM, [0, 2]],
  // These hide memory from the meter.
  ['prctl', EPERM, [0, PR_SET_DUMPABLE]],
  ['memfd_secret', ENOSYS],
  // It fills a file with no fault and no write for the meter to see. The C library then writes instead.
  ['fallocate', ENOTSUP],
];

// Classic BPF over `struct seccomp_data`, as seccomp(2) describes it. A jump counts the instructions that it skips.
type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];
const [NUMBER_AT, ARCHITECTURE_AT, ARGUMENTS_AT] = [0, 4, 16];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const skipIfEqual = (value: number): Instruction => [0x15, 1, 0, value];
const skipUnlessEqual = (value: number, count: number): Instruction => [0x15, 0, count, value];
const skipIfBelow = (value: number): Instruction => [0x35, 0, 1, value];
const refuse = (errno: number): Instruction => [0x06, 0, 0, 0x50000 | errno];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];

/** The program for bubblewrap's `--seccomp`. It refuses the few calls whose effects no namespace confines. */
export function systemCallFilter(): Uint32Array {
  const column = process.arch === 'x64' ? 0 : 1;
  const refusals = REFUSALS.flatMap(([call, errno, when]) => {
    const condition = when ? [load(ARGUMENTS_AT + 8 * when[0]), skipUnlessEqual(when[1], 1)] : [];
    return [load(NUMBER_AT), skipUnlessEqual(NUMBERS[call][column], condition.length + 1), ...condition, refuse(errno)];
  });
  const program = [
    ...[load(ARCHITECTURE_AT), skipIfEqual(ARCHITECTURES[column]), refuse(ENOSYS)],
    ...[load(NUMBER_AT), skipIfBelow(FIRST_UNKNOWN), refuse(ENOSYS)],
    ...refusals,
    ALLOW,
  ];
  const words = program.flatMap(([code, ifTrue, ifFalse, operand]) => [
    code | (ifTrue << 16) | (ifFalse << 24),
    operand,
  ]);
  return Uint32Array.from(words);
}
