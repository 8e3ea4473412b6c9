export { renderMarkdown } from './markdown.ts';
export { OUTCOME_MEANINGS, outcomeLabel, SIGNS, type Tone, toneOf } from './outcomes.ts';
export { attemptPage, type CandidateFile, loadSite } from './site.ts';
