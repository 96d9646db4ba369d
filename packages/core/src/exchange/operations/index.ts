export * from './import-plan.ts';
