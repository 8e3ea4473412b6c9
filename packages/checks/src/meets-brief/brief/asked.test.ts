import { expect, test } from 'vitest';
import { readBrief } from './brief.ts';

test.for([
  ['An exercise on recursion for beginners.', 'demanded recursion'],
  ['Write an exercise on while loops. No recursion.', 'demanded while, forbidden recursion'],
  ['The solution uses streams, and no for or while loops.', 'forbidden for, forbidden while, demanded streams'],
  ['It must be solved with loops, not recursion.', 'demanded loops, forbidden recursion'],
  ['A ferry fare. They have not met loops yet.', 'forbidden loops'],
  ['A fare. Loops and recursion are not allowed.', 'forbidden loops, forbidden recursion'],
  ["A fare. Don't use regular expressions or the built-in sort.", 'forbidden regex, forbidden sorting'],
  ['Classes and inheritance, about a loyalty card.', 'demanded inheritance, demanded classes'],
  ['A fare. Students should use a `while` loop.', 'demanded while'],
  ['A fare. Avoid nested loops if possible.', 'discouraged nested-loops'],
  ['Two functions. `total` must not use loops.', 'discouraged loops'],
  // Choices, what students know, and other parts of the exercise.
  ['A fare. Students may use loops or streams.', ''],
  ['An exercise on recursion or loops.', ''],
  ['A fare. Students already know loops, classes and exceptions.', ''],
  ['A fare. Last week was on recursion.', ''],
  ['A fare. No recursion is needed.', ''],
  ['A fare. The tests must not use loops.', ''],
  ['A fare. Students who have been taught inheritance will find it easy.', ''],
  ['A sum. Solve it once with loops, and once without loops.', 'discouraged loops'],
  ['A fare that prepares for recursion.', ''],
  ['Rewrite a recursive function so that it uses a while loop.', 'demanded while'],
  // Everyday senses.
  ['An exercise about a class election, for my class of 30.', ''],
  ['An exercise on sets of tennis, in which a switch turns on password generators.', ''],
  ['An exercise about maps of cities and their user interfaces.', ''],
  ['An exercise about fitness classes at a gym.', ''],
  ['An exercise on planting trees in a park.', ''],
])('%s', ([brief, asked]) => {
  const plain = readBrief(brief).asked.filter(({ stance }) => stance !== 'wanted');
  expect(plain.map(({ stance, topic }) => `${stance} ${topic.name}`).join(', ')).toBe(asked);
});
