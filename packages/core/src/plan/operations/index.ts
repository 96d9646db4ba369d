export * from './build-hierarchy.ts';
export * from './docs.ts';
export * from './nodes.ts';
export * from './projects.ts';
export * from './releases.ts';
export * from './requirements.ts';
export * from './story-map.ts';
