export { createApp } from './app.ts';
export { type Problem, problemOf } from './problem.ts';
