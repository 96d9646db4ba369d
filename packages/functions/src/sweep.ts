import { Processor, sweep } from '@throughline/pipeline';
import { createServices } from './services.ts';
import { deployedSettings } from './settings.ts';

const services = createServices(deployedSettings());
const processor = new Processor(services);

export const handler = (): Promise<void> => sweep(services, processor);
