export * from './export-project.ts';
export * from './import-plan.ts';
