export { consume } from './consumer.ts';
export { Processor } from './processor.ts';
export { Queues, type QueueUrls } from './queues.ts';
export type { SendMail, Services } from './services.ts';
export { sweep } from './sweep.ts';
