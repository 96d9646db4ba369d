export { type Engines, type EnginesOptions, startEngines } from './engines/start-engines.ts';
export { StartError } from './start-error.ts';
