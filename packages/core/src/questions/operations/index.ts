export * from './answer-question.ts';
export * from './ask-question.ts';
export * from './questions.ts';
export * from './resuming.ts';
