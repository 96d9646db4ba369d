export * from './impact.ts';
