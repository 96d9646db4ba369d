import { parseSettings } from './parse-settings.ts';

export const settings = parseSettings(process.env);

/** The metrics have no dimensions, so only the namespace keeps stages apart. */
export const metricsNamespace = `Throughline/${$app.stage}`;
