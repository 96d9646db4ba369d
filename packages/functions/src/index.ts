export type { SendMail } from '@throughline/pipeline';
export { createHandlers, type Handlers } from './handlers.ts';
export type { Connections } from './services.ts';
export type { Settings } from './settings.ts';
