export * from './accept-proposal.ts';
export * from './discoveries.ts';
export * from './findings.ts';
