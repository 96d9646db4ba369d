import { Processor } from '@throughline/pipeline';
import type { DynamoDBStreamHandler } from 'aws-lambda';
import { createServices } from './services.ts';
import { deployedSettings } from './settings.ts';

const processor = new Processor(createServices(deployedSettings()));

export const handler: DynamoDBStreamHandler = (event) => processor.handle(event);
