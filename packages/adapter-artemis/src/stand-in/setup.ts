import { z } from 'zod';
import { Repository } from '../journal.ts';
import { blankRepositories } from './author.ts';
import { parseBody } from './body.ts';
import { type RouteRequest, type RouteResponse, refuse } from './http.ts';
import { COURSE_ID, type Exercise, type World } from './world.ts';

const PROJECT_TYPES = ['PLAIN_MAVEN', 'MAVEN_MAVEN', 'PLAIN_GRADLE', 'GRADLE_GRADLE', 'MAVEN_BLACKBOX'];
const RESERVED = `_ abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true try
  void volatile while`.split(/\s+/);

const text = z.string().default('');

const Setup = z.looseObject({
  type: z.literal('programming'),
  course: z.object({ id: z.number() }),
  title: text,
  shortName: text,
  packageName: text,
  projectType: text,
  problemStatement: text,
  releaseDate: z.iso.datetime({ offset: true }).optional(),
});

/** Creates an exercise by Artemis's rules. */
export function setUp(world: World, call: RouteRequest): RouteResponse {
  const body = parseBody(call, Setup);
  const { title, shortName, packageName, projectType, problemStatement, releaseDate } = body;
  if (body.course.id !== COURSE_ID) refuse(404);
  const others = [...world.exercises.values()];
  const isIdentifier = (word: string): boolean => /^[A-Za-z_]\w*$/.test(word) && !RESERVED.includes(word);
  const broken = {
    idexists: body.id !== undefined,
    aiGenerationUnsupportedLanguage: body.programmingLanguage !== 'JAVA',
    programmingExerciseTitleInvalid: title.length < 3,
    titleInvalid: !/^[\w\s-]*$/.test(title),
    programmingExerciseShortnameInvalid: shortName.length < 3,
    shortnameInvalid: !/^[A-Za-z][A-Za-z0-9]*$/.test(shortName),
    programmingExerciseShortnameTooLong: shortName.length > 36,
    packagenameInvalid: !packageName.split('.').every(isIdentifier),
    projectTypeNotSet: projectType === '',
    projectTypeNotSupported: !PROJECT_TYPES.includes(projectType),
    noParticipationModeAllowed: !body.allowOnlineEditor && !body.allowOfflineIde && !body.allowOnlineIde,
    buildConfigMissing: !body.buildConfig,
    titleAlreadyExists: others.some((each) => each.title === title),
    shortnameAlreadyExists: others.some((each) => each.shortName === shortName),
    vcsProjectExists: others.some((each) => each.shortName.toUpperCase() === shortName.toUpperCase()),
  };
  const key = Object.entries(broken).find(([, isBroken]) => isBroken)?.[0];
  if (key) refuse(400, key);
  const settings = { title, shortName, packageName, projectType, problemStatement, releaseDate };
  const exercise: Exercise = { id: world.nextId(), ...settings, testCases: [], repositories: {}, versions: new Map() };
  const blank = blankRepositories();
  for (const name of Repository.options) world.commit(exercise, name, blank[name]);
  world.exercises.set(exercise.id, exercise);
  world.options.log?.(`Created the exercise ${exercise.id} (${shortName}).`);
  const headers = { location: `/api/programming/programming-exercises/${exercise.id}` };
  return { status: 201, headers, body: { id: exercise.id, ...settings } };
}
