import { functions } from './functions.ts';
import { notifyQueue, resumeQueue } from './queues.ts';

const batch = { size: 10, partialResponses: true };

resumeQueue.subscribe(functions.resume, { batch });
notifyQueue.subscribe(functions.notify, { batch });
