export * from './claims.ts';
export * from './complete-task.ts';
export * from './dev-context.ts';
export * from './sessions.ts';
