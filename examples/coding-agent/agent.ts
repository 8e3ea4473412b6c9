// An adapter for any coding agent with a command line. The agent works in an empty scratch folder, and is told
// neither where the dataset lies nor where its files go. It is not confined.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

interface Request {
  task: 'exercise' | 'solution';
  case: { brief: string; title?: string; language?: string; starter?: string };
  output_dir: string;
  parameters: {
    /** An argument `{prompt}` stands for the prompt. Without one, the prompt goes to stdin. */
    command: string[];
    /** The file that describes a bundle. */
    bundle: string;
    /** A regular expression for the output of an agent that failed through no fault of its own. */
    outage?: string;
  };
}

const PARTS = { exercise: ['statement.md', 'exercise.json', 'starter', 'solution', 'tests'], solution: ['solution'] };

function promptFor({ task, case: { brief, title, language, starter }, parameters }: Request): string {
  const asked = [title && `Title: ${title}`, language && `Language: ${language}`, `Brief: ${brief}`];
  const paragraphs =
    task === 'exercise'
      ? [
          'Write a programming exercise for this brief, in the current folder.',
          ...asked,
          readFileSync(parameters.bundle, 'utf8'),
        ]
      : [
          'Solve this problem. Put the program into the folder solution/.',
          ...asked,
          starter && `Start from:\n${starter}`,
        ];
  return paragraphs.filter(Boolean).join('\n\n');
}

/** Passes the agent's output on to the log, and gives its end. */
async function follow(stream: ReadableStream<Uint8Array>): Promise<string> {
  let end = '';
  for await (const chunk of stream) {
    process.stderr.write(chunk);
    end = (end + Buffer.from(chunk).toString()).slice(-2000);
  }
  return end;
}

async function generate(request: Request, scratch: string): Promise<object> {
  const { command, outage } = request.parameters;
  const [name = '', ...args] = command;
  const [prompt, excuse] = [promptFor(request), outage ? new RegExp(outage, 'i') : undefined];
  const agent = Bun.spawn(
    [name.includes('/') ? resolve(name) : name, ...args.map((arg) => (arg === '{prompt}' ? prompt : arg))],
    {
      cwd: scratch,
      env: { ...process.env, PWD: scratch, OLDPWD: undefined },
      stdio: [args.includes('{prompt}') ? 'ignore' : new Blob([prompt]), 'pipe', 'pipe'],
    },
  );
  const ends = [follow(agent.stdout), follow(agent.stderr)];
  const code = await agent.exited;
  // A server that the agent left running may hold the pipes open.
  const said = (await Promise.all(ends.map((end) => Promise.race([end, Bun.sleep(2000).then(() => '')]))))
    .join('\n')
    .trim();
  if (code !== 0) {
    const status = excuse?.test(said) ? 'infrastructure_error' : 'failed';
    return { status, message: `${name} exited with code ${code}. ${said.slice(-300)}` };
  }
  for (const part of PARTS[request.task].filter((each) => existsSync(join(scratch, each))))
    cpSync(join(scratch, part), join(request.output_dir, part), { recursive: true, verbatimSymlinks: true });
  return { status: 'completed' };
}

const scratch = mkdtempSync(join(tmpdir(), 'agent-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGTERM', () => process.exit(143));
// What is thrown here is a mistake in the set-up, such as an agent that is not installed, and no result of the agent's.
const response = await generate(JSON.parse(readFileSync(0, 'utf8')), scratch).catch((error) => ({
  status: 'infrastructure_error',
  halt: true,
  message: String(error),
}));
await Bun.write(Bun.stdout, `${JSON.stringify(response)}\n`);
process.exit(0);
