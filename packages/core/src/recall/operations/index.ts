export * from './get-history.ts';
export * from './search.ts';
