import { createSite } from '@throughline/web';
import { handle } from 'hono/aws-lambda';
import { createServices } from './services.ts';
import { deployedSettings } from './settings.ts';

const { instance, log } = createServices(deployedSettings());

export const handler = handle(createSite(instance, log));
