import { stemOf } from '../words.ts';

const stems = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/).map(stemOf));

/** Grammar, and the words in which anything at all can be asked for. */
const GENERAL = `a about above across actual after afterwards again against all almost alone along already also alternative although always
among an and another any anything anywhere appear appropriate are aren around as ask aspect at attention available avoid away awkward back
bad be because become been before behind being below best better between beyond big bit both bring but by came can cannot care careful
certain chance choice choose classic clean clear come common compact complete complex concise concrete consider could couple cover creative
cute daily detail did different difficult do does doesn doing don done down during each early easier easy eight either else emphasis end engaging enjoy
enough especially essential etc ever every everyday everything exact except explicit extra fair familiar far feel few fine first fit five
flavor flavour focus follow for four free friendly from full fun further general gentle get give given go goes good got great had half
hand happen hard has have heavy help her here high him his hold how idea ideal if important in include inside instead interest into involve is
isn issue it its itself just keep kind know known large last late later least leave less let life light like little long look lot low made main major
make manage manner many matter may maybe me mean meaning medium met might mind mini minimal modern more most much must my natural near necessary need
neither never new next nice nine no non none nor normal not note nothing now obvious of off often old on once one only onto or ordinary original other otherwise our
out outside over own part particular people per perhaps pick plain playful please plus popular possible prefer present pretty proper provide put quick quite
rather real realistic really reason relatable relevant require respective right said same say second see seen sensible seven several shall she short should
show shown side similar simple simpler since single situation six small so some somebody someone something sometimes somewhat special specific standard still
straightforward style subtle such suggest suit suitable sure take taken ten than thank that the their them themselves then there these they thing think third this those
though three through tiny to today together too toward tricky true try twelve twenty twice two typical under unless until unusual up upon us use useful usual various
versus very via want was way we well were what whatever when where whether which while who whole whose why wide will wish with within without work world would
wrong you your yet`;

/** Of courses, and of exercises as such. */
const TEACHING = `ability absolute activity adult advanced answer apply apprentice approach assess assignment assume audience author auto autograder
bachelor background basic beginner bonus bootcamp brief build capstone challenge chapter classroom code coding cohort college competitive computer concept confidence
context course create cs curriculum deadline demonstrate describe design develop developer difficulty discover domain draft drill duration education elective elementary
engineer exam example exercise experience explain explanation explore feedback final freshman freshmen fundamental goal grade graduate guide hidden hint homework
illustrate implement instruction instructor intermediate interview intro introduce introduction introductory junit jest kata knowledge lab language learn learner
lecture lesson level master material midterm misconception mistake module motivate novice objective outcome participant pitfall practical practice practise
preparation prepare problem program programmer programming project pupil puzzle pytest question quiz realise recap reference reinforce requirement review revision
scenario school science semester session setting sheet skill software solution solve sophomore specification starter statement story struggle student study
subject submission task taught teach teacher technique term test theme topic train tutor tutorial undergraduate understand unit unittest university vitest warm
warmup week worksheet workshop write written`;

/** Any program has these. */
const BASICS = `argument arithmetic assign body call calculation expression function helper input integer int method number numeric operator output
parameter print result return signature syntax type value variable`;

/** Ways to program, and wide fields. An exercise on one need not say so. */
const ABSTRACT = `abstract abstraction access accumulate accumulation accumulator aggregate aggregation algebra algorithm algorithmic alias allocation analysis annotation
api application architecture backtrack base behavior behaviour big boolean bound boundary brute bug built builtin cache case cast chain class closure collection
combination combinatorics comparison comparator complexity composition compound computation concurrency condition conquer const constant constraint constructor contract control
conversion copy corner correct correctness coupling data debug decision decomposition decorator default defensive delegation dependency destructure divide division
dictionary documentation dynamic edge efficiency efficient encapsulate encapsulation equality error evaluation factory failure fencepost field filter float flow fold force format functional
getter greedy guard handle hash heap hierarchical hierarchy higher idiom idiomatic immutable immutability import index indices initialise instance internal invalid invariant
iterate iterator keyword lazy library linear literal logic logical lookup manipulate manipulation math mathematical mathematics maths mechanism memoisation memoization memory model modular
modulo mutable mutate mutation nest notation null object observer oop operation optimisation optimization optional oriented overflow overload override
paradigm parallel pass pattern performance pipeline polymorphism precision prefix primitive principle private procedural process property protect public pure
readable raise recursive refactor remainder representation responsibility reuse robust rule runtime safe scope search sentinel separation setter simulation slice slide specify state stateful
static strategy structure system theory thread throw transform traversal traverse tuple unpack update validate validation window wrap
block box branch callee caller compiler component console container debugger editor fail flag framework hardware hide ide interface interpreter keyboard laptop loop
misuse modify package page paper pointer scanner screen server shell template terminal toolchain wrapper
animal art biology business chemistry commerce cooking economics education entertainment environment fantasy finance food game gaming geography geometry health history hobby
household medicine money music nature outdoor physics shopping society space sport statistics technology transport travel weather web`;

/** Tasks of every kind are told in these, so sharing one says little. */
const COMMON = `accept add allow amount average begin calculate change character check close column combine command compare compute consecutive contain content convert correspond count current
day decide define delete depend detect determine digit double duplicate element empty entry equal even execute extract false figure file find fix form generate greater group highest
identify ignore increase information initial insert item key largest left length letter limit line list lower lowest machine mark match max maximum message min minimum minute missing move multiple name negative
occur odd open order pair parse perform person place point position positive produce range read receive record reject remove repeat replace report represent reverse
round row run select sequence series service set size smallest sort split start step stop store string sum summary support table text time tool top total track turn
unique user valid word year zero`;

export const [EMPTY_WORDS, BASIC_WORDS] = [stems(`${GENERAL} ${TEACHING}`), stems(BASICS)];
export const [ABSTRACT_WORDS, COMMON_WORDS] = [stems(ABSTRACT), stems(COMMON)];

export function isListed(stem: string): boolean {
  return [EMPTY_WORDS, BASIC_WORDS, ABSTRACT_WORDS, COMMON_WORDS].some((list) => list.has(stem));
}
