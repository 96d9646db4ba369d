export * from './claims.ts';
export * from './complete-task.ts';
export * from './dev-context.ts';
export * from './runs.ts';
export * from './sessions.ts';
export * from './submit-verdict.ts';
