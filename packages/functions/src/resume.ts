import { consume } from '@throughline/pipeline';
import type { SQSHandler } from 'aws-lambda';
import { createServices } from './services.ts';
import { deployedSettings } from './settings.ts';

const services = createServices(deployedSettings());

export const handler: SQSHandler = (event) => consume(services, event);
